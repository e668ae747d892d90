//! A strategy made ready for one variant, and its bots.

use super::{Factory, Kind, Priority, Strategy};
use crate::game::{Choice, Rules, Seat, Turn};
use crate::play::{Bot, Fault, Stateless};
use crate::rng::{Odds, Rng};

/// Shared between threads, each of which seats its own bot.
#[derive(Clone, Debug)]
pub struct Player {
    pub blunder: f64,
    mind: Mind<Factory>,
}

/// Priority bots are called directly, so that the game loop can inline them.
#[derive(Clone, Debug)]
enum Mind<T> {
    Priority(Priority),
    Other(T),
}

impl Player {
    pub fn new(strategy: &Strategy) -> Self {
        let mind = match &strategy.kind {
            Kind::Priority(priority) => Mind::Priority(priority.clone()),
            Kind::Custom(factory) => Mind::Other(factory.clone()),
        };
        Self { blunder: strategy.blunder, mind }
    }

    /// The same player, with this further chance of a random choice.
    pub fn blundering(&self, rate: f64) -> Self {
        Self { blunder: self.blunder + (1.0 - self.blunder) * rate, mind: self.mind.clone() }
    }

    pub fn priority(&self) -> Option<&Priority> {
        match &self.mind {
            Mind::Priority(priority) => Some(priority),
            Mind::Other(_) => None,
        }
    }

    pub fn seat(&self) -> Seated {
        let mind = match &self.mind {
            Mind::Priority(priority) => Mind::Priority(priority.clone()),
            Mind::Other(factory) => Mind::Other(factory.0()),
        };
        Seated { blunder: Odds::new(self.blunder), mind }
    }
}

/// A player's bot, blunders included.
pub struct Seated {
    blunder: Odds,
    mind: Mind<Box<dyn Bot>>,
}

impl Bot for Seated {
    #[inline(always)]
    fn choose(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Fault> {
        let choices = match &mut self.mind {
            _ if !self.blunder.is_zero() && rng.beats(self.blunder) => turn.choices,
            Mind::Priority(priority) => priority.narrow(turn),
            Mind::Other(bot) => return bot.choose(turn, rng),
        };
        Ok(choices.random(rng))
    }

    #[inline(always)]
    fn begin(&mut self, rules: &Rules, seat: Seat) {
        if let Mind::Other(bot) = &mut self.mind {
            bot.begin(rules, seat);
        }
    }
}

impl Stateless for Seated {}
