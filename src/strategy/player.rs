//! A strategy made ready for one variant, and its bots.

use super::perfect::Perfect;
use super::{Factory, Kind, Priority, Strategy};
use crate::cache::Cache;
use crate::error::Result;
use crate::game::{Choice, Rules, Seat, Turn};
use crate::play::{Bot, Fault, Stateless};
use crate::progress::Progress;
use crate::rng::{Odds, Rng};
use crate::solver::{DEFAULT_TOLERANCE, Patience, Problem, Solution};
use crate::variant::Variant;

/// Shared between threads, each of which seats its own bot.
#[derive(Clone, Debug)]
pub struct Player {
    pub blunder: f64,
    mind: Mind<Solution, Factory>,
}

/// The first two are called directly, so that the game loop can inline them.
#[derive(Clone, Debug)]
enum Mind<P, T> {
    Priority(Priority),
    Perfect(P),
    Other(T),
}

impl Player {
    /// Solves or trains first, if the strategy needs that and the cache lacks it.
    pub fn new(strategy: &Strategy, variant: &Variant, cache: &Cache, progress: &dyn Progress) -> Result<Self> {
        let mind = match &strategy.kind {
            Kind::Priority(priority) => Mind::Priority(priority.clone()),
            Kind::Perfect => {
                let problem = Problem::best_play(variant, strategy.objective, DEFAULT_TOLERANCE)?;
                Mind::Perfect(problem.solution(cache, Patience::Quick, progress)?)
            }
            Kind::Custom(factory) => Mind::Other(factory.clone()),
        };
        Ok(Self { blunder: strategy.blunder, mind })
    }

    /// The same player, with this further chance of a random choice.
    pub fn blundering(&self, rate: f64) -> Self {
        Self { blunder: self.blunder + (1.0 - self.blunder) * rate, mind: self.mind.clone() }
    }

    pub fn priority(&self) -> Option<&Priority> {
        if let Mind::Priority(priority) = &self.mind { Some(priority) } else { None }
    }

    /// Whether one of its bots can play many games at once.
    pub fn is_stateless(&self) -> bool {
        !matches!(self.mind, Mind::Other(_))
    }

    pub fn seat(&self) -> Seated {
        let mind = match &self.mind {
            Mind::Priority(priority) => Mind::Priority(priority.clone()),
            Mind::Perfect(solution) => Mind::Perfect(Box::new(Perfect::new(solution.clone()))),
            Mind::Other(factory) => Mind::Other(factory.0()),
        };
        Seated { blunder: Odds::new(self.blunder), mind }
    }
}

#[cfg(test)]
impl Player {
    /// For a strategy that needs no getting ready.
    pub fn of(strategy: &Strategy) -> Self {
        Self::new(strategy, &Variant::load("finkel").unwrap(), &Cache::default(), &()).unwrap()
    }
}

/// A player's bot, blunders included.
pub struct Seated {
    blunder: Odds,
    mind: Mind<Box<Perfect>, Box<dyn Bot>>,
}

impl Bot for Seated {
    #[inline(always)]
    fn choose(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Fault> {
        let blunders = !self.blunder.is_zero() && rng.beats(self.blunder);
        let choices = match &mut self.mind {
            Mind::Perfect(perfect) => {
                // Asked even when it blunders, since it expects this turn.
                let best = perfect.choose(turn);
                return Ok(if blunders { turn.choices.random(rng) } else { best });
            }
            _ if blunders => turn.choices,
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

impl Stateless for Seated {
    #[inline(always)]
    fn expect(&mut self, turn: &Turn<'_>) {
        if let Mind::Perfect(perfect) = &mut self.mind {
            perfect.expect(turn);
        }
    }
}
