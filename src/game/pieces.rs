//! Moving pieces one at a time, and keeping each side's sets of steps true.

use super::play::Captures;
use super::{Captured, Move, Position, Rules, Seat, Shift, StackMoves, Step, StepSet};
use crate::bits;

/// The pieces that make a move together.
#[derive(Clone, Copy)]
pub(super) struct Movers {
    count: u8,
    /// A bit for each, if they are several and have names.
    named: u64,
}

/// `FULL` is as in `play.rs`.
pub(super) struct Pieces<'a, const FULL: bool> {
    pub rules: &'a Rules,
    pub position: &'a mut Position,
    /// Hears of each change of place.
    pub shifts: Option<&'a mut Vec<Shift>>,
}

impl<const FULL: bool> Pieces<'_, FULL> {
    /// Takes a move's piece to where it lands, with any that go with it.
    #[inline(always)]
    pub fn advance(&mut self, played: &Move) -> Movers {
        let seat = self.position.mover;
        let mut movers = Movers { count: 1, named: 0 };
        if FULL && self.rules.setup.stack_moves == StackMoves::Together && played.from > 0 {
            let side = &self.position.sides[seat];
            let there = (0..).zip(side.named).filter(|&(_, step)| step == played.from);
            movers = Movers {
                count: side.count(played.start()),
                named: bits::of(there.map(|(piece, _)| piece)),
            };
        }
        (0..movers.count).for_each(|_| self.lift(seat, played.start()));
        self.put_all(
            movers,
            Shift { seat, piece: played.piece, from: played.from, to: played.lands },
        );
        movers
    }

    #[inline(always)]
    fn put_all(&mut self, movers: Movers, shift: Shift) {
        if !FULL || movers.count == 1 {
            return self.put(shift);
        }
        let mut named = bits::members(movers.named);
        (0..movers.count).for_each(|_| self.put(Shift { piece: named.next(), ..shift }));
    }

    /// Takes up a piece that is waiting or on the board.
    #[inline(always)]
    fn lift(&mut self, seat: Seat, step: Step) {
        let place = self.rules.tracks[seat].place(step);
        let (side, enemy) = self.position.sides.split_mut(seat);
        let mut is_emptied = true;
        if FULL && self.rules.has_stacks && step != Step::WAITING {
            side.lift(step);
            is_emptied = (side.occupied & place.own_steps).is_empty();
        } else {
            side.occupied ^= place.step;
        }
        side.waiting -= u8::from(step == Step::WAITING);
        side.friends ^= place.own_steps.when(is_emptied);
        enemy.enemies ^= place.enemy_steps.when(is_emptied);
    }

    /// Puts down the piece that was taken up.
    #[inline(always)]
    fn put(&mut self, shift: Shift) {
        let step = Step::new(shift.to);
        let place = self.rules.tracks[shift.seat].place(step);
        let (side, enemy) = self.position.sides.split_mut(shift.seat);
        if FULL && !(side.occupied & place.step).is_empty() {
            side.put(step);
        }
        side.occupied |= place.step;
        side.waiting += u8::from(FULL && step == Step::WAITING);
        side.home += u8::from(place.is_home);
        side.friends |= place.own_steps;
        enemy.enemies |= place.enemy_steps;
        if let Some(piece) = shift.piece {
            side.set_step(piece, step);
        }
        if let Some(shifts) = &mut self.shifts {
            shifts.push(shift);
        }
    }

    /// The highest step up to `target` whose square is empty. Waiting and home always have room.
    #[inline(always)]
    fn fall(&self, seat: Seat, target: Step) -> Step {
        let side = &self.position.sides[seat];
        let free = StepSet::before(target.ahead(1)) & !(side.friends | side.enemies);
        free.last().unwrap_or(Step::WAITING)
    }

    /// Sends away the opponent's pieces where a move has landed, the most advanced first.
    #[inline(always)]
    pub fn send_victims(&mut self, played: &Move) -> Captures {
        let captor = self.position.mover;
        let seat = captor.other();
        let landing = self.rules.tracks[captor].place(played.landing());
        let victims = landing.enemy_steps.when(played.captures);
        if !FULL {
            // There is at most one, and it goes to waiting.
            let (side, enemy) = self.position.sides.split_mut(captor);
            side.enemies &= !landing.own_steps;
            enemy.occupied &= !landing.enemy_steps;
            enemy.friends &= !landing.enemy_steps;
            enemy.waiting += u8::from(played.captures);
            if played.piece.is_some() && played.captures {
                enemy.forget_names(victims);
            }
            return Captures { count: played.captures.into(), victims };
        }
        let mut count = 0;
        while let Some(from) = (self.position.sides[seat].occupied & victims).last() {
            let target = match self.rules.setup.captured {
                Captured::Waiting => Step::WAITING,
                Captured::Back(distance) => Step::new(from.get().saturating_sub(distance)),
                Captured::Step(step) => from.min(Step::new(step)),
                Captured::Swap => {
                    let left = self.rules.tracks[captor].place(played.start()).enemy_steps;
                    left.iter().next().unwrap_or(Step::WAITING)
                }
            };
            let piece = played.piece.map(|_| self.position.sides[seat].piece_at(from));
            self.lift(seat, from);
            self.put(Shift { seat, piece, from: from.get(), to: self.fall(seat, target).get() });
            count += 1;
        }
        Captures { count, victims }
    }

    /// Sends the piece that has landed where its square says. Returns where it ends up.
    #[inline(always)]
    pub fn send_on(&mut self, played: &Move, movers: Movers) -> Step {
        let seat = self.position.mover;
        let track = &self.rules.tracks[seat];
        let landing = played.landing();
        let target = track.place(landing).target;
        (0..movers.count).for_each(|_| self.lift(seat, landing));
        let fallen = self.fall(seat, target);
        let end = if fallen != target && track.stays.contains(landing) { landing } else { fallen };
        self.put_all(
            movers,
            Shift { seat, piece: played.piece, from: played.lands, to: end.get() },
        );
        end
    }
}
