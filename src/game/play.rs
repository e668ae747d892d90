//! Playing a choice, in the order of the rules: landing, victims, the square's effect, payments, and
//! the next turn.
//!
//! There is one way to do it, compiled three times. `GENERAL` is false where every move is a plain
//! shift forward. `FULL` is false where there are no stacks and no rule demands the aftermath, which
//! leaves a path with no branches.

use std::hint::select_unpredictable;

use super::pieces::Pieces;
use super::{
    Action, Choice, Hand, Marker, Move, Position, Roll, Rules, Seat, StepSet, Turn, Unused,
};
use crate::simd::{self, dispatch_narrow};

/// What a move did to the opponent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Captures {
    pub count: u8,
    /// The opponent's steps on the square where its pieces stood.
    pub victims: StepSet,
}

/// One piece's change of place during a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shift {
    /// The piece's owner, along whose route the steps count.
    pub seat: Seat,
    /// Which named piece it is, counting from 0 in the file's order.
    pub piece: Option<u8>,
    /// The step that it leaves.
    pub from: u8,
    /// The step that it reaches.
    pub to: u8,
}

impl Rules {
    /// The position after a legal choice.
    #[inline(always)]
    pub(crate) fn after(&self, position: &Position, roll: Roll, choice: Choice) -> Position {
        let mut next = *position;
        self.play(&mut next, roll, choice);
        next
    }

    /// Plays a legal choice. One that calls for a follow-up leaves the position as it is.
    #[inline(always)]
    pub(crate) fn play(&self, position: &mut Position, roll: Roll, choice: Choice) -> Captures {
        if !choice.is_move() {
            self.move_nothing(position, roll, choice);
            Captures::default()
        } else if self.is_general {
            self.general_move(position, roll, choice)
        } else {
            self.make_move::<false, false>(position, roll, choice, None).1
        }
    }

    #[inline(always)]
    fn move_nothing(&self, position: &mut Position, roll: Roll, choice: Choice) {
        let repeats = self.repeat_rolls.contains(roll);
        match choice {
            Choice::PASS if !self.has_aftermath => position.end_roll::<false>(repeats),
            Choice::GAMBLE => {}
            Choice::HOLD => {
                let side = &mut position.sides[position.mover];
                side.hand = side.hand.with(roll.value());
            }
            _ if self.has_holdings => self.change_holdings(position, roll, choice),
            Choice::REROLL => position.sides[position.mover].markers[Marker::Rerolls] -= 1,
            _ => position.end_roll::<true>(repeats && !self.setup.repeat_needs_move),
        }
    }

    /// A choice that moves nothing, under rules with hands, first dice or earned tokens.
    #[inline(never)]
    fn change_holdings(&self, position: &mut Position, roll: Roll, choice: Choice) {
        let side = &mut position.sides[position.mover];
        match choice {
            Choice::REROLL => {
                side.markers[Marker::Rerolls] -= 1;
                side.hand = Hand::new(side.hand.values(), side.hand.played());
            }
            _ => {
                let (roll, _) = self.take(position, roll, choice);
                let is_chosen = self.setup.unused != Unused::Play || self.has_move(position, roll);
                let repeats = self.repeat_rolls.contains(roll) && !self.setup.repeat_needs_move;
                self.earn(position, None);
                self.end_roll_of_hand(position, repeats && is_chosen);
            }
        }
    }

    /// Out of line, so that plain variants do not pay for the other rules in registers and code.
    #[inline(never)]
    fn general_move(&self, position: &mut Position, roll: Roll, choice: Choice) -> Captures {
        dispatch_narrow!(simd::level(), _simd => if self.has_aftermath || self.has_stacks {
            self.make_move::<true, true>(position, roll, choice, None).1
        } else {
            self.make_move::<true, false>(position, roll, choice, None).1
        })
    }

    /// A move with all that comes of it. Each piece's change of place is added to `shifts`.
    #[inline(never)]
    pub(super) fn whole_move(
        &self,
        mut position: Position,
        roll: Roll,
        choice: Choice,
        shifts: Option<&mut Vec<Shift>>,
    ) -> Move {
        self.make_whole_move(&mut position, roll, choice, shifts)
    }

    #[inline(always)]
    fn make_whole_move(
        &self,
        position: &mut Position,
        roll: Roll,
        choice: Choice,
        shifts: Option<&mut Vec<Shift>>,
    ) -> Move {
        let seat = position.mover;
        let (mut played, _) = self.make_move::<true, true>(position, roll, choice, shifts);
        played.safe =
            (played.to != 0) & !self.exposed_pieces(position, seat).contains(played.end());
        played
    }

    /// Plays a legal choice and says what it did, for a hot loop that needs both.
    #[inline(always)]
    pub(crate) fn play_action<const GENERAL: bool>(
        &self,
        position: &mut Position,
        roll: Roll,
        choice: Choice,
    ) -> Action {
        if !choice.is_move() {
            self.move_nothing(position, roll, choice);
            return choice.idle_action();
        }
        Action::Move(match GENERAL {
            true => self.make_whole_move(position, roll, choice, None),
            false => self.make_move::<false, false>(position, roll, choice, None).0,
        })
    }

    #[inline(always)]
    fn make_move<const GENERAL: bool, const FULL: bool>(
        &self,
        position: &mut Position,
        roll: Roll,
        choice: Choice,
        shifts: Option<&mut Vec<Shift>>,
    ) -> (Move, Captures) {
        let seat = position.mover;
        let track = &self.tracks[seat];
        let (roll, choice) = if FULL { self.take(position, roll, choice) } else { (roll, choice) };
        let mut played = self.landing::<GENERAL>(position, roll, choice);
        let mut pieces = Pieces::<FULL> { rules: self, position, shifts };
        let movers = pieces.advance(&played);
        let captures = pieces.send_victims(&played);
        if FULL && track.sends.contains(played.landing()) && !choice.declines() {
            played.to = pieces.send_on(&played, movers).get();
            played.exits = played.end() == track.home;
            played.rosette = track.rosettes.contains(played.end());
        }
        let side = &position.sides[seat];
        position.over = if FULL { self.has_won(side, seat) } else { side.home == track.to_win };
        played.counters = self.pay::<FULL>(position, &played, captures.count);
        if FULL {
            position.sides[seat].markers[Marker::OwedTurn] |= u8::from(played.misses_turn);
            if position.over {
                position.clear_flags();
            }
        }
        if FULL && self.has_holdings {
            self.earn(position, Some(&played));
            self.end_roll_of_hand(position, played.extra_roll);
        } else {
            position.end_roll::<FULL>(played.extra_roll | position.over);
        }
        debug_assert!(self.is_consistent(position));
        (played, captures)
    }
}

impl Position {
    /// Hands the turn over, unless the mover keeps it. A side that owes a turn hands it straight back.
    #[inline(always)]
    pub(super) fn end_roll<const FULL: bool>(&mut self, keeps_turn: bool) {
        self.mover = select_unpredictable(keeps_turn, self.mover, self.mover.other());
        while FULL && self.owes_turn(self.mover) && !keeps_turn {
            self.sides[self.mover].markers[Marker::OwedTurn] = 0;
            self.mover = self.mover.other();
        }
    }
}

impl Turn<'_> {
    /// Every piece that a choice moves, in order: the mover's, any that it captures, and the
    /// mover's again if its square sends it on.
    ///
    /// ```
    /// let variant = urlab::Variant::load("finkel+pieces=1")?;
    /// let rules = variant.rules();
    /// let position = rules.parse_position("3/5/L")?;
    /// let turn = rules.turn(&position, rules.roll(2)?).expect("the game goes on");
    /// let shifts = turn.shifts(turn.choices().first());
    /// assert_eq!((shifts[1].seat, shifts[1].from, shifts[1].to), (urlab::Seat::Dark, 5, 0));
    /// # Ok::<(), urlab::Error>(())
    /// ```
    ///
    /// # Panics
    /// If it is not one of this turn's choices.
    pub fn shifts(&self, choice: Choice) -> Vec<Shift> {
        let mut shifts = Vec::new();
        if let Action::Move(_) = self.action(choice) {
            self.rules.whole_move(*self.position, self.roll, choice, Some(&mut shifts));
        }
        shifts
    }
}
