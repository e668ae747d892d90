//! A strategy made ready for one variant, and its bots.

use std::sync::Arc;

use super::external::{ExternalBot, ProcessPool};
use super::features::Weighted;
use super::perfect::Perfect;
use super::search::Leaves;
use super::{Factory, Judge, Kind, Priority, Strategy};
use crate::cache::Cache;
use crate::error::Result;
use crate::game::{Choice, Rules, Seat, Turn};
use crate::learn::Training;
use crate::play::{Bot, Fault, Greedy, Stateless};
use crate::progress::Progress;
use crate::rng::{Odds, Rng};
use crate::solver::{DEFAULT_TOLERANCE, Patience, Problem, Solution};
use crate::variant::Variant;

/// Shared between threads, each of which seats its own bot.
#[derive(Clone, Debug)]
pub struct Player {
    pub blunder: f64,
    mind: Mind<Solution, Arc<ProcessPool>, Factory>,
}

/// The first two are called directly, so that the game loop can inline them.
#[derive(Clone, Debug)]
enum Mind<P, O, T> {
    Priority(Priority),
    Perfect(P),
    Outside(O),
    Other(T),
}

impl Player {
    /// Solves or trains first, if the strategy needs that and the cache lacks it.
    pub fn new(strategy: &Strategy, variant: &Variant, cache: &Cache, progress: &dyn Progress) -> Result<Self> {
        let objective = strategy.objective.under(variant.rules());
        let network =
            |training: &Training| training.obtain(variant, objective, cache, progress).map(|trained| trained.network);
        let mind = match strategy.kind.clone() {
            Kind::Priority(priority) => Mind::Priority(priority),
            Kind::Search(search) => Mind::Other(match search.leaves.clone() {
                Leaves::Features(weights) => {
                    Factory::new(move || Greedy(search.over(Weighted { weights: weights.clone(), objective })))
                }
                Leaves::Learned(training) => {
                    let network = network(&training)?;
                    Factory::new(move || Greedy(search.over(Arc::clone(&network))))
                }
            }),
            Kind::Rollout(rollout) => {
                let variant = variant.clone();
                Mind::Other(Factory::new(move || rollout.bot(variant.rules(), objective)))
            }
            Kind::Learned(training) => Self::from(Judge::Network(network(&training)?)).mind,
            Kind::Perfect => {
                let problem = Problem::best_play(variant, objective, DEFAULT_TOLERANCE)?;
                Mind::Perfect(problem.solution(cache, Patience::Quick, progress)?)
            }
            Kind::External(external) => Mind::Outside(ProcessPool::new(strategy.label(), &external, variant.rules())?),
            Kind::Custom(factory) => Mind::Other(factory),
        };
        Ok(Self { blunder: strategy.blunder, mind })
    }

    fn pool(&self) -> Option<&ProcessPool> {
        if let Mind::Outside(pool) = &self.mind { Some(pool) } else { None }
    }

    pub fn is_outside(&self) -> bool {
        self.pool().is_some()
    }

    /// Why it must not play on, if so.
    pub fn halt(&self) -> Option<String> {
        self.pool()?.halt()
    }

    /// What went wrong in its first faults.
    pub fn fault_reports(&self) -> Vec<String> {
        self.pool().map(ProcessPool::reports).unwrap_or_default()
    }

    /// The same player, with this further chance of a random choice.
    pub fn blundering(&self, rate: f64) -> Self {
        Self { blunder: self.blunder + (1.0 - self.blunder) * rate, ..self.clone() }
    }

    pub fn priority(&self) -> Option<&Priority> {
        if let Mind::Priority(priority) = &self.mind { Some(priority) } else { None }
    }

    /// Whether one of its bots can play many games at once.
    pub fn is_stateless(&self) -> bool {
        matches!(self.mind, Mind::Priority(_) | Mind::Perfect(_))
    }

    pub fn seat(&self) -> Seated {
        let mind = match &self.mind {
            Mind::Priority(priority) => Mind::Priority(priority.clone()),
            Mind::Perfect(solution) => Mind::Perfect(Box::new(Perfect::new(solution.clone()))),
            Mind::Outside(pool) => Mind::Outside(Box::new(pool.bot())),
            Mind::Other(factory) => Mind::Other(factory.0()),
        };
        Seated { blunder: Odds::new(self.blunder), mind }
    }
}

impl From<Judge> for Player {
    fn from(judge: Judge) -> Self {
        let mind = match judge {
            Judge::Table(solution) => Mind::Perfect(solution),
            Judge::Network(network) => Mind::Other(Factory::new(move || Greedy(Arc::clone(&network)))),
        };
        Self { blunder: 0.0, mind }
    }
}

impl From<Priority> for Player {
    fn from(priority: Priority) -> Self {
        Self { blunder: 0.0, mind: Mind::Priority(priority) }
    }
}

/// A player's bot, blunders included.
pub struct Seated {
    blunder: Odds,
    mind: Mind<Box<Perfect>, Box<ExternalBot>, Box<dyn Bot>>,
}

impl Seated {
    /// Gives the next game's number, for an outside bot's faults and log.
    pub fn number_game(&mut self, number: Option<u64>) {
        if let Mind::Outside(bot) = &mut self.mind {
            bot.game_number = number;
        }
    }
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
            Mind::Outside(bot) => return bot.choose(turn, rng),
            Mind::Other(bot) => return bot.choose(turn, rng),
        };
        Ok(choices.random(rng))
    }

    #[inline(always)]
    fn begin(&mut self, rules: &Rules, seat: Seat) {
        match &mut self.mind {
            Mind::Outside(bot) => bot.begin(rules, seat),
            Mind::Other(bot) => bot.begin(rules, seat),
            Mind::Priority(_) | Mind::Perfect(_) => {}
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

#[cfg(test)]
impl Player {
    /// For a strategy that needs no getting ready.
    pub fn of(strategy: &Strategy) -> Self {
        Self::new(strategy, &Variant::load("finkel").unwrap(), &Cache::default(), &()).unwrap()
    }
}
