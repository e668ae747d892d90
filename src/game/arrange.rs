//! Making positions from their parts.

use super::{BySeat, Position, Rules, Seat, Side, Step, StepSet};

impl Rules {
    /// A side with its pieces at these steps and no enemy in sight.
    pub(crate) fn side(&self, seat: Seat, steps: &[u8]) -> Side {
        let track = &self.tracks[seat];
        let mut side = Side::default();
        for step in steps.iter().copied().map(Step::new) {
            match step {
                Step::WAITING => side.waiting += 1,
                _ if step == track.home => side.home += 1,
                _ => side.put(step),
            }
            side.friends |= track.same_square(step);
        }
        if self.has_named() {
            side.named[..steps.len()].copy_from_slice(steps);
        }
        side
    }

    /// The opponent's steps on the squares of these steps of a seat.
    #[inline(always)]
    pub(crate) fn seen_by_opponent(&self, seat: Seat, steps: StepSet) -> StepSet {
        if self.tracks[seat].is_in_step {
            return steps & self.tracks[seat].contested;
        }
        (steps & self.tracks[seat].contested)
            .iter()
            .map(|step| self.tracks[seat].place(step).enemy_steps)
            .collect()
    }

    /// The same position, with one side's pieces at these steps instead.
    pub(crate) fn with_steps(&self, position: &Position, seat: Seat, steps: &[u8]) -> Position {
        let mut sides = position.sides;
        sides[seat] =
            Side { markers: sides[seat].markers, hand: sides[seat].hand, ..self.side(seat, steps) };
        Position { sides: self.arrange(sides, position.mover).sides, ..*position }
    }

    /// Two sides face to face, with the counters of the start.
    pub(super) fn arrange(&self, mut sides: BySeat<Side>, mover: Seat) -> Position {
        for seat in Seat::BOTH {
            sides[seat.other()].enemies = self.seen_by_opponent(seat, sides[seat].occupied);
        }
        Position { sides, mover, ..self.start() }
    }

    /// Whether the sets that are kept for speed agree with where the pieces are.
    pub(super) fn is_consistent(&self, position: &Position) -> bool {
        Seat::BOTH.into_iter().all(|seat| {
            let side = &position.sides[seat];
            let friends: StepSet =
                side.occupied.iter().map(|step| self.tracks[seat].same_square(step)).collect();
            side.friends == friends | side.occupied
                && position.sides[seat.other()].enemies
                    == self.seen_by_opponent(seat, side.occupied)
        })
    }
}
