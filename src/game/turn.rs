//! A roll waiting to be played.

use super::{Action, Choice, Choices, Position, Roll, Rules, Seat};

/// A position, a roll, and what the mover may do with it.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    pub(super) rules: &'a Rules,
    pub(super) position: &'a Position,
    pub(super) roll: Roll,
    pub(super) choices: Choices,
}

impl Rules {
    /// The turn that a roll gives, or `None` if the game is over.
    #[inline(always)]
    pub fn turn<'a>(&'a self, position: &'a Position, roll: Roll) -> Option<Turn<'a>> {
        (!position.over).then(|| Turn::new(self, position, roll))
    }
}

impl<'a> Turn<'a> {
    /// The game must not be over.
    #[inline(always)]
    pub(crate) fn new(rules: &'a Rules, position: &'a Position, roll: Roll) -> Self {
        Self { rules, position, roll, choices: rules.choices(position, roll) }
    }

    /// The same turn, where the choices are already known or have been narrowed.
    #[inline(always)]
    pub(crate) fn with_choices(
        rules: &'a Rules,
        position: &'a Position,
        roll: Roll,
        choices: Choices,
    ) -> Self {
        Self { rules, position, roll, choices }
    }

    /// Whether the roll leaves nothing to do but pass.
    pub(crate) fn is_lost(&self) -> bool {
        self.choices.is_forced() && self.choices.first().is_pass()
    }

    /// The rules being played.
    #[inline(always)]
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The position before the move.
    #[inline(always)]
    pub fn position(&self) -> &'a Position {
        self.position
    }

    /// The side that has to choose.
    #[inline(always)]
    pub fn seat(&self) -> Seat {
        self.position.mover
    }

    /// The roll to play.
    #[inline(always)]
    pub fn roll(&self) -> Roll {
        self.roll
    }

    /// The legal choices. No two lead to the same position.
    #[inline(always)]
    pub fn choices(&self) -> Choices {
        self.choices
    }

    /// What a choice does.
    ///
    /// # Panics
    /// If it is not one of this turn's choices.
    #[inline]
    pub fn action(&self, choice: Choice) -> Action {
        assert!(self.choices.contains(choice), "the choice is not one of this turn's");
        self.rules.action(self.position, self.roll, choice)
    }

    /// The position that a choice leads to. One with a [follow-up](Self::follow_up) gives `None`. A
    /// reroll gives this position with one token fewer, where the mover throws again.
    ///
    /// # Panics
    /// If it is not one of this turn's choices.
    #[inline]
    pub fn after(&self, choice: Choice) -> Option<Position> {
        assert!(self.choices.contains(choice), "the choice is not one of this turn's");
        self.follow_up(choice).is_none().then(|| self.rules.after(self.position, self.roll, choice))
    }

    /// The steps that a choice's piece is seen on, ending where it lands. Empty if nothing moves.
    #[cfg(feature = "app")]
    pub(crate) fn path(&self, choice: Choice) -> Vec<u8> {
        let Action::Move(super::Move { from, lands: to, piece, .. }) = self.action(choice) else {
            return Vec::new();
        };
        let home = self.rules.home_step(self.seat());
        let setup = &self.rules.setup;
        let is_launch =
            piece.is_some_and(|piece| setup.piece[usize::from(piece)].enter_roll.is_some());
        if from == 0 && (is_launch || setup.enter_step.is_some()) {
            vec![to]
        } else if choice.is_backward() {
            (to..from).rev().collect()
        } else if to < home && from + self.roll_of(choice).value() > home {
            (from + 1..home).chain((to..home).rev()).collect()
        } else {
            (from + 1..=to).collect()
        }
    }

    /// How many pieces a choice captures.
    pub(crate) fn captures(&self, choice: Choice) -> u8 {
        self.rules.play(&mut { *self.position }, self.roll, choice).count
    }

    /// The sides that miss a turn straight after this choice, in order.
    pub(crate) fn missed_turns(&self, choice: Choice) -> Vec<Seat> {
        let Some(next) = self.after(choice).filter(|next| !next.over) else { return Vec::new() };
        let incurs = matches!(self.action(choice), Action::Move(played) if played.misses_turn);
        let owes = |seat: Seat| self.position.owes_turn(seat) || (incurs && seat == self.seat());
        let seats = [self.seat().other(), self.seat()].into_iter();
        seats.filter(|&seat| owes(seat) && !next.owes_turn(seat)).collect()
    }

    /// The moves among the choices.
    #[inline]
    pub(crate) fn moves(self) -> impl Iterator<Item = super::Move> {
        self.choices.iter().filter_map(move |choice| {
            match self.rules.action(self.position, self.roll, choice) {
                Action::Move(played) => Some(played),
                _ => None,
            }
        })
    }
}
