//! A game in progress, advanced a step at a time. Tournaments, interactive play and the learner all
//! use it.

use crate::game::{Choice, Choices, Objective, Position, Roll, Rules, Seat, Turn};

/// Where a game's randomness comes from. Each caller has its own implementation, because its stored
/// results depend on exactly how it draws.
pub trait DiceSource {
    /// A throw of the dice that the mover has in this position.
    fn throw(&mut self, rules: &Rules, position: &Position) -> Roll;

    /// Whether the gamble die says yes.
    fn gamble(&mut self, rules: &Rules, seat: Seat) -> bool;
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
    pub fn has_ended(&self) -> bool {
        self.position.is_over() | (self.outcome.rolls == self.max_rolls)
    }

    /// The roll that waits to be played.
    #[inline(always)]
    pub fn turn<'a>(&'a self, rules: &'a Rules) -> Turn<'a> {
        Turn::with_choices(rules, &self.position, self.roll, self.choices)
    }

    /// Throws the main dice.
    #[inline(always)]
    pub fn throw(&mut self, rules: &Rules, dice: &mut impl DiceSource) {
        self.outcome.rolls += 1;
        self.set_roll(rules, dice.throw(rules, &self.position));
    }

    /// Makes this the roll that waits to be played.
    #[inline(always)]
    pub fn set_roll(&mut self, rules: &Rules, roll: Roll) {
        self.roll = roll;
        self.choices = rules.choices(&self.position, roll);
    }

    /// Plays a choice, and tells whether that ended the roll. After a gamble, another roll waits.
    #[inline(always)]
    pub fn play(&mut self, rules: &Rules, choice: Choice, dice: &mut impl DiceSource) -> bool {
        if choice == Choice::GAMBLE {
            self.gamble(rules, dice);
            self.find_converted_choices(rules);
        } else {
            self.apply(rules, choice);
        }
        choice != Choice::GAMBLE
    }

    /// Throws the gamble die, and tells whether the new roll is above 0.
    #[inline(always)]
    pub(super) fn gamble(&mut self, rules: &Rules, dice: &mut impl DiceSource) -> bool {
        self.roll = rules.gambled(self.roll, dice.gamble(rules, self.position.mover()));
        self.roll.value() > 0
    }

    #[inline(always)]
    pub(super) fn find_converted_choices(&mut self, rules: &Rules) {
        self.choices = rules.choices(&self.position, Roll::converted(self.roll.value()));
    }

    /// Plays any choice but the gamble.
    #[inline(always)]
    pub(super) fn apply(&mut self, rules: &Rules, choice: Choice) {
        self.outcome.captures +=
            u32::from(rules.play(&mut self.position, self.roll, choice).captures);
    }

    /// The side to move loses by a fault.
    #[cold]
    pub(super) fn forfeit(&mut self) {
        self.position.forfeit();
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
