//! Playing a choice in the full order of the rules: landing, victims, the square's effect,
//! payments, and the next turn. Plainer variants take the shorter way in `effects.rs`.

use super::effects::Effects;
use super::{Captured, Choice, Move, Position, Roll, Rules, Seat, Shift, Step, StepSet};

impl Rules {
    #[inline(never)]
    pub(super) fn play_with_aftermath(
        &self,
        position: &mut Position,
        roll: Roll,
        choice: Choice,
    ) -> Effects {
        match choice {
            Choice::REROLL => position.sides[position.mover].rerolls -= 1,
            Choice::PASS if self.repeat_rolls.contains(roll) && !self.setup.repeat_needs_move => {}
            Choice::PASS => position.pass_turn(),
            _ => return self.move_with_aftermath(position, roll, choice, None).1,
        }
        Effects::default()
    }

    /// Plays a move under any rules, and tells what it came to. Each piece's change of place is
    /// added to `shifts`.
    pub(super) fn move_with_aftermath(
        &self,
        position: &mut Position,
        roll: Roll,
        choice: Choice,
        shifts: Option<&mut Vec<Shift>>,
    ) -> (Move, Effects) {
        let seat = position.mover;
        let track = &self.tracks[seat];
        let mut played = self.landing::<true>(position, roll, choice);
        let mut pieces = Pieces { rules: self, position, shifts };
        pieces.lift(seat, played.start());
        pieces.put(Shift { seat, piece: played.piece, from: played.from, to: played.lands });
        let victims = track.place(played.landing()).enemy_steps.when(played.captures);
        let captures = pieces.send_victims(&played, victims);
        if track.sends.contains(played.landing()) {
            played.to = pieces.send_on(&played).get();
        }
        position.over = position.sides[seat].home == track.to_win;
        played.exits = played.end() == track.home;
        played.rosette = track.rosettes.contains(played.end());
        played.safe = played.to != 0 && !self.exposed_pieces(position, seat).contains(played.end());
        played.counters = self.pay(position, &played, captures);
        position.sides[seat].owes_turn |= played.misses_turn;
        if position.over {
            position.sides.0.iter_mut().for_each(|side| side.owes_turn = false);
        } else if !played.extra_roll {
            position.pass_turn();
        }
        debug_assert!(self.is_consistent(position));
        (played, Effects { captures, victims })
    }
}

impl Position {
    /// Hands the turn over. A side that owes a turn hands it straight back.
    #[inline(always)]
    fn pass_turn(&mut self) {
        self.mover = self.mover.other();
        while std::mem::take(&mut self.sides[self.mover].owes_turn) {
            self.mover = self.mover.other();
        }
    }
}

/// A position whose pieces are moved one at a time.
struct Pieces<'a> {
    rules: &'a Rules,
    position: &'a mut Position,
    shifts: Option<&'a mut Vec<Shift>>,
}

impl Pieces<'_> {
    /// Takes up a piece that is waiting or on the board.
    #[inline(always)]
    fn lift(&mut self, seat: Seat, step: Step) {
        let place = self.rules.tracks[seat].place(step);
        let (side, enemy) = self.position.sides.split_mut(seat);
        if step == Step::WAITING {
            side.waiting -= 1;
            return;
        }
        side.lift(step);
        let is_emptied = (side.occupied & place.own_steps).is_empty();
        side.friends &= !place.own_steps.when(is_emptied);
        enemy.enemies &= !place.enemy_steps.when(is_emptied);
    }

    /// Puts down the piece that was taken up.
    #[inline(always)]
    fn put(&mut self, shift: Shift) {
        let step = Step::new(shift.to);
        let place = self.rules.tracks[shift.seat].place(step);
        let (side, enemy) = self.position.sides.split_mut(shift.seat);
        match step {
            Step::WAITING => side.waiting += 1,
            _ if place.is_home => side.home += 1,
            _ => side.put(step),
        }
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

    /// Sends away the opponent's pieces on these steps, the most advanced first. Returns how many.
    #[inline(always)]
    fn send_victims(&mut self, played: &Move, victims: StepSet) -> u8 {
        let captor = self.position.mover;
        let seat = captor.other();
        let left_square = self.rules.tracks[captor].place(played.start()).enemy_steps;
        let mut count = 0;
        while let Some(from) = (self.position.sides[seat].occupied & victims).last() {
            let target = match self.rules.setup.captured {
                Captured::Waiting => Step::WAITING,
                Captured::Back(distance) => Step::new(from.get().saturating_sub(distance)),
                Captured::Step(step) => from.min(Step::new(step)),
                Captured::Swap => left_square.iter().next().unwrap_or(Step::WAITING),
            };
            let piece = played.piece.map(|_| self.position.sides[seat].piece_at(from));
            self.lift(seat, from);
            self.put(Shift { seat, piece, from: from.get(), to: self.fall(seat, target).get() });
            count += 1;
        }
        count
    }

    /// Sends the piece that has landed where its square says. Returns where it ends up.
    fn send_on(&mut self, played: &Move) -> Step {
        let seat = self.position.mover;
        let track = &self.rules.tracks[seat];
        let landing = played.landing();
        let target = track.place(landing).target;
        self.lift(seat, landing);
        let fallen = self.fall(seat, target);
        let end = if fallen != target && track.stays.contains(landing) { landing } else { fallen };
        self.put(Shift { seat, piece: played.piece, from: played.lands, to: end.get() });
        end
    }
}
