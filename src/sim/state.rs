//! A game in progress, advanced a step at a time. Tournaments, interactive play and the learner all
//! use it.

use crate::game::{
    Choice, Choices, DiceSource, Objective, Position, Roll, Rules, Seat, Throw, Turn,
};

/// What a game needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// This side throws these dice.
    Throw(Seat, Throw),
    /// This side makes a choice, which may be forced.
    Choice(Seat),
    /// It has been won, or has reached its cap on rolls.
    End,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// None if it was stopped at the cap on rolls.
    pub winner: Option<Seat>,
    /// The loser's bot faulted.
    pub forfeit: bool,
    pub rolls: u32,
    pub captures: u32,
    /// The counters that light won, or 0 if the game is unfinished.
    pub light_net: i32,
}

impl Outcome {
    /// A seat's equity at the end. An unfinished game counts as one half.
    pub fn equity(&self, rules: &Rules, objective: Objective, seat: Seat) -> f64 {
        let light = match objective {
            Objective::Win => self.winner.map_or(0.5, |winner| f64::from(winner == Seat::Light)),
            Objective::Counters => 0.5 + f64::from(self.light_net) / f64::from(rules.counters()),
        };
        if seat == Seat::Light { light } else { 1.0 - light }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GameState {
    position: Position,
    /// `None` while a roll waits to be played.
    due: Option<Throw>,
    /// The roll last thrown, and its choices.
    roll: Roll,
    choices: Choices,
    outcome: Outcome,
    max_rolls: u32,
}

impl GameState {
    /// A game that goes on from this position, for at most this many rolls.
    #[inline(always)]
    pub fn new(position: Position, max_rolls: u32) -> Self {
        Self {
            position,
            due: Some(Throw::USUAL),
            roll: Roll::thrown(0),
            choices: Choices::default(),
            outcome: Outcome::default(),
            max_rolls,
        }
    }

    /// Another game with the same cap on rolls.
    #[inline(always)]
    pub fn restart(&mut self, position: &Position) {
        self.position = *position;
        self.due = Some(Throw::USUAL);
        self.outcome = Outcome::default();
    }

    #[inline(always)]
    pub fn position(&self) -> &Position {
        &self.position
    }

    #[inline(always)]
    pub fn rolls(&self) -> u32 {
        self.outcome.rolls
    }

    #[inline(always)]
    pub fn next(&self) -> Next {
        match self.due {
            None => Next::Choice(self.position.mover()),
            Some(throw) if throw.starts_roll() && self.has_no_more_rolls() => Next::End,
            Some(throw) => Next::Throw(self.position.mover(), throw),
        }
    }

    #[inline(always)]
    pub(super) fn has_no_more_rolls(&self) -> bool {
        self.position.is_over() | (self.outcome.rolls == self.max_rolls)
    }

    /// The roll that waits to be played.
    #[inline(always)]
    pub fn turn<'a>(&'a self, rules: &'a Rules) -> Turn<'a> {
        Turn::with_choices(rules, &self.position, self.roll, self.choices)
    }

    /// Makes the throw that is due.
    #[inline(always)]
    pub fn throw(&mut self, rules: &Rules, throw: Throw, dice: &mut impl DiceSource) {
        self.give(rules, rules.draw(&self.position, throw, dice));
    }

    /// As [`Self::throw`], with the result given.
    #[inline(always)]
    pub fn give(&mut self, rules: &Rules, roll: Roll) {
        self.outcome.rolls += u32::from(roll.is_thrown());
        self.set_roll(rules, roll);
    }

    /// Makes a throw if one is due. Returns whether there is then a choice to make, and not the end.
    #[inline(always)]
    pub fn advance(&mut self, rules: &Rules, dice: &mut impl DiceSource) -> bool {
        match self.next() {
            Next::Throw(_, throw) => self.throw(rules, throw, dice),
            Next::Choice(_) => {}
            Next::End => return false,
        }
        true
    }

    /// Makes this the roll that waits to be played, without counting it.
    #[inline(always)]
    pub fn set_roll(&mut self, rules: &Rules, roll: Roll) {
        self.due = None;
        self.roll = roll;
        self.choices = rules.choices(&self.position, roll);
    }

    /// Plays a legal choice, and returns the throw that follows unless the game has ended.
    #[inline(always)]
    pub fn play(&mut self, rules: &Rules, choice: Choice) -> Throw {
        self.outcome.captures += u32::from(rules.play(&mut self.position, self.roll, choice).count);
        *self.due.insert(choice.next_throw(self.roll))
    }

    /// The side to move loses by a fault.
    #[cold]
    pub(super) fn forfeit(&mut self) {
        self.position.forfeit();
        self.due = Some(Throw::USUAL);
        self.outcome.forfeit = true;
    }

    #[inline(always)]
    pub fn outcome(&self, rules: &Rules) -> Outcome {
        let light_net = if self.position.is_over() {
            rules.net_counters(&self.position, Seat::Light)
        } else {
            0
        };
        Outcome { winner: self.position.winner(), light_net, ..self.outcome }
    }
}
