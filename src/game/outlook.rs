//! How a side stands, in the terms in which bots judge a position without looking ahead.

use super::{Blocked, Move, Position, Roll, Rules, Seat, StackMoves, Step, StepSet};

impl Rules {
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
    #[inline(never)]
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
        if !self.has_holdings || after.over { 0.0 } else { self.change_of_holdings(before, after) }
    }

    #[inline(never)]
    fn change_of_holdings(&self, before: &Position, after: &Position) -> f64 {
        let gain = |seat: Seat| {
            self.throws_in_hand(after, seat) + f64::from(after.rerolls(seat))
                - f64::from(before.rerolls(seat))
        };
        gain(before.mover) - gain(before.mover.other())
    }
}
