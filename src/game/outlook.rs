//! How a side stands, in the terms in which bots judge a position without looking ahead.

use super::{Blocked, Move, Position, Roll, Rules, Seat, StackMoves, Step, StepSet};

/// What a side's next throw offers it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prospects {
    /// The chance of a move that earns another roll.
    pub extra_roll: f64,
    /// The chance that no piece can move.
    pub stuck: f64,
}

impl Rules {
    /// What this side could do if it threw next.
    pub(crate) fn prospects(&self, position: &Position, seat: Seat) -> Prospects {
        if position.over {
            return Prospects::default();
        }
        let position = &Position { mover: seat, ..*position };
        let cup = self.next_cup(position);
        // The weights stay whole until the end, so that equal chances compare equal.
        let mut extra_roll = 0;
        let mut moving = 0;
        for &(roll, weight) in cup.moving_weights() {
            let [can_move, can_roll_again] = self.offers(position, roll);
            moving += weight * i64::from(can_move);
            extra_roll += weight * i64::from(can_roll_again);
        }
        let chance = |weight: i64| weight as f64 / f64::from(cup.tickets());
        Prospects { extra_roll: chance(extra_roll), stuck: 1.0 - chance(moving) }
    }

    /// Whether a roll has a move, and whether it has one that earns another roll.
    #[inline(always)]
    fn offers(&self, position: &Position, roll: Roll) -> [bool; 2] {
        if self.is_general || self.has_named() {
            let mut moves =
                self.narrow_choices(position, roll).iter().filter(|choice| choice.is_move());
            let can_move = moves.clone().next().is_some();
            return [
                can_move,
                moves.any(|choice| self.landing::<true>(position, roll, choice).extra_roll),
            ];
        }
        let track = &self.tracks[position.mover];
        let side = &position.sides[position.mover];
        let closed = side.friends | self.sheltered::<false>(position);
        let reached = (side.in_play() & track.sources[roll.index()]).ahead(roll.value()) & !closed;
        let rewarded = track.extra_roll
            | side.enemies.when(track.capture_extra_roll)
            | reached.when(self.repeat_rolls.contains(roll));
        [!reached.is_empty(), !(reached & rewarded).is_empty()]
    }

    /// The opponent's pieces that have yet to pass the square at a step of this side's.
    #[inline]
    pub(crate) fn pursuers(&self, position: &Position, seat: Seat, step: Step) -> u32 {
        let Some(last_visit) = self.tracks[seat].place(step).enemy_steps.last() else { return 0 };
        let enemy = &position.sides[seat.other()];
        u32::from(enemy.waiting) + (enemy.occupied & StepSet::before(last_visit)).len()
    }

    /// How far a side's pieces have come in all, in whole routes.
    pub(crate) fn progress(&self, position: &Position, seat: Seat) -> f64 {
        let side = &position.sides[seat];
        let steps: u32 = side.on_board().map(|step| u32::from(step.get())).sum();
        f64::from(side.home) + f64::from(steps) / f64::from(self.home_step(seat))
    }

    /// A side's progress less its opponent's.
    pub(crate) fn lead(&self, position: &Position, seat: Seat) -> f64 {
        self.progress(position, seat) - self.progress(position, seat.other())
    }

    /// The steps that a move gains or loses, with any square's sending. The step by which it slides
    /// past a blocked square is left out, since the people of the recorded games did not seek it.
    #[inline(always)]
    pub(crate) fn steps_gained(&self, position: &Position, roll: Roll, played: &Move) -> i32 {
        let has_slid =
            self.setup.blocked == Blocked::Slide && played.lands == played.from + roll.value() + 1;
        let steps = i32::from(played.to) - i32::from(played.from) - i32::from(has_slid);
        // A piece that wins alone carries the whole side's progress.
        steps
            * i32::from(match self.setup.stack_moves {
                _ if self.is_decisive(played.piece) => self.tracks[position.mover].pieces,
                StackMoves::Together if played.from > 0 => {
                    position.sides[position.mover].count(played.start())
                }
                _ => 1,
            })
    }

    /// The steps in a side's hand, in mean throws.
    #[inline(always)]
    pub(crate) fn throws_in_hand(&self, position: &Position, seat: Seat) -> f64 {
        f64::from(position.held(seat).sum::<u8>()) / self.cup(seat).mean()
    }

    /// The throws that a choice leaves in the mover's hand and the tokens that it earns, less the
    /// opponent's.
    #[inline(always)]
    pub(crate) fn holdings_gained(&self, before: &Position, after: &Position) -> f64 {
        if !self.has_holdings || after.over {
            return 0.0;
        }
        let gain = |seat: Seat| {
            self.throws_in_hand(after, seat) + f64::from(after.rerolls(seat))
                - f64::from(before.rerolls(seat))
        };
        gain(before.mover) - gain(before.mover.other())
    }
}
