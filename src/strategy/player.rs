//! A strategy made ready for one variant, and its bots.

use std::sync::Arc;

use super::batched::BatchedBot;
use super::external::{Conduct, ExternalBot, ProcessPool};
use super::features::Weighted;
use super::habits::HabitsBot;
use super::mcts::Mcts;
use super::perfect::Perfect;
use super::search::Leaves;
use super::{Expert, Factory, Kind, Priority, Strategy};
use crate::error::Result;
use crate::game::lanes::LaneRules;
use crate::game::{Choice, Objective, Rules, Seat, Turn};
use crate::progress::Progress;
use crate::rng::{Odds, Rng};
use crate::sim::{Bot, Fault, LaneBot, Stateless, Tempered, greedy};
use crate::solver::{DEFAULT_TOLERANCE, Solution, SolveTask};
use crate::store::Cache;
use crate::variant::Variant;

/// Shared between threads, each of which seats its own bot.
#[derive(Clone, Debug)]
pub struct Player {
    pub blunder: f64,
    kind: BotKind<Solution, Arc<ProcessPool>, Factory>,
}

/// The first three are called directly, so that the game loop can inline them.
#[derive(Clone, Debug)]
enum BotKind<P, O, T> {
    Priority(Priority),
    Perfect(P),
    Habits(Box<HabitsBot>),
    Batched(Box<BatchedBot>),
    Outside(O),
    Other(T),
}

impl Player {
    /// Solves or trains first, if the strategy needs that and the cache lacks it.
    pub fn new(
        strategy: &Strategy,
        variant: &Variant,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let objective = strategy.objective.under(variant.rules());
        let temperature = strategy.temperature;
        let kind = match strategy.kind.clone() {
            Kind::Priority(_) | Kind::Habits(..) => Self::of(strategy).kind,
            Kind::Search(search) => BotKind::Other(match search.leaves.clone() {
                Leaves::Features(weights) => Factory::new(move || {
                    let leaves = Weighted { weights: weights.clone(), objective };
                    Tempered { evaluator: search.over(leaves), temperature }
                }),
                Leaves::Learned(training) => {
                    let network = training.obtain(variant, objective, cache, progress)?.network;
                    Factory::new(move || Tempered {
                        evaluator: search.over(Arc::clone(&network)),
                        temperature,
                    })
                }
            }),
            Kind::Rollout(rollout) => {
                let variant = variant.clone();
                BotKind::Other(Factory::new(move || {
                    rollout.bot(variant.rules(), objective, temperature)
                }))
            }
            Kind::Learned(_) | Kind::Perfect => {
                let expert = strategy.expert(variant, cache, progress)?;
                Self::tempered(expert.expect("these kinds have one"), temperature).kind
            }
            Kind::Mcts { iterations } => Self::searching(iterations, objective).kind,
            Kind::External(external) => {
                BotKind::Outside(ProcessPool::new(strategy.label(), &external, variant.rules())?)
            }
            Kind::Batched(chooser) => BotKind::Batched(Box::new(BatchedBot::new(chooser))),
            Kind::Custom(factory) => BotKind::Other(factory),
        };
        Ok(Self { blunder: strategy.blunder, kind })
    }

    /// For a `priority` or a `habits` strategy, which needs no getting ready.
    pub fn of(strategy: &Strategy) -> Self {
        let temperature = strategy.temperature;
        let kind = match strategy.kind.clone() {
            Kind::Priority(priority) => BotKind::Priority(priority),
            Kind::Habits(habits, _) => BotKind::Habits(Box::new(habits.bot(temperature))),
            _ => unreachable!("{} needs a variant", strategy.label()),
        };
        Self { blunder: strategy.blunder, kind }
    }

    /// An expert that makes a choice the less often, the more it costs.
    pub fn tempered(expert: Expert, temperature: f64) -> Self {
        if temperature == 0.0 {
            return expert.into();
        }
        let make = move || Tempered { evaluator: expert.clone(), temperature };
        Self { blunder: 0.0, kind: BotKind::Other(Factory::new(make)) }
    }

    /// A tree search with this many iterations for each legal choice.
    pub fn searching(iterations: u32, objective: Objective) -> Self {
        Self {
            blunder: 0.0,
            kind: BotKind::Other(Factory::new(move || Mcts::new(iterations, objective))),
        }
    }

    fn pool(&self) -> Option<&ProcessPool> {
        if let BotKind::Outside(pool) = &self.kind { Some(pool) } else { None }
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

    /// Nothing unless it is an outside bot.
    pub fn conduct(&self) -> Conduct {
        self.pool().map(ProcessPool::conduct).unwrap_or_default()
    }

    /// The same player, with this further chance of a random choice.
    pub fn blundering(&self, rate: f64) -> Self {
        Self { blunder: self.blunder + (1.0 - self.blunder) * rate, ..self.clone() }
    }

    pub fn priority(&self) -> Option<&Priority> {
        if let BotKind::Priority(priority) = &self.kind { Some(priority) } else { None }
    }

    /// `None` unless it can play in vector lanes.
    pub fn lane_bot(&self, rules: &LaneRules<'_>, seat: Seat) -> Option<LaneBot> {
        let priority = self.priority()?.clone();
        let filters = priority.filters(rules, seat)?;
        LaneBot::new(rules, seat, filters, Odds::new(self.blunder), move |turn| {
            priority.narrow(turn)
        })
    }

    /// Whether one of its bots can play many games at once.
    pub fn is_stateless(&self) -> bool {
        matches!(
            self.kind,
            BotKind::Priority(_) | BotKind::Perfect(_) | BotKind::Habits(_) | BotKind::Batched(_)
        )
    }

    pub fn seat(&self) -> BotInstance {
        let kind = match &self.kind {
            BotKind::Priority(priority) => BotKind::Priority(priority.clone()),
            BotKind::Perfect(solution) => {
                BotKind::Perfect(Box::new(Perfect::new(solution.clone())))
            }
            BotKind::Habits(bot) => BotKind::Habits(bot.clone()),
            BotKind::Batched(bot) => BotKind::Batched(bot.clone()),
            BotKind::Outside(pool) => BotKind::Outside(Box::new(pool.bot())),
            BotKind::Other(factory) => BotKind::Other(factory.0()),
        };
        BotInstance { blunder: Odds::new(self.blunder), kind }
    }
}

impl Strategy {
    /// The values that a `learned` or a `perfect` bot plays by. `None` for any other kind.
    pub(super) fn expert(
        &self,
        variant: &Variant,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Option<Expert>> {
        let objective = self.objective.under(variant.rules());
        Ok(match &self.kind {
            Kind::Learned(training) => {
                Some(Expert::Network(training.obtain(variant, objective, cache, progress)?.network))
            }
            Kind::Perfect => {
                let task = SolveTask::best_play(variant, objective, DEFAULT_TOLERANCE)?;
                Some(Expert::Table(task.for_play(cache, progress)?))
            }
            _ => None,
        })
    }
}

impl From<Expert> for Player {
    fn from(expert: Expert) -> Self {
        let kind = match expert {
            Expert::Table(solution) => BotKind::Perfect(solution),
            Expert::Network(network) => {
                BotKind::Other(Factory::new(move || greedy(Arc::clone(&network))))
            }
        };
        Self { blunder: 0.0, kind }
    }
}

impl From<Priority> for Player {
    fn from(priority: Priority) -> Self {
        Self { blunder: 0.0, kind: BotKind::Priority(priority) }
    }
}

/// A player's bot, blunders included.
pub struct BotInstance {
    blunder: Odds,
    kind: BotKind<Box<Perfect>, Box<ExternalBot>, Box<dyn Bot>>,
}

impl BotInstance {
    /// Gives the next game's number, for an outside bot's faults and log.
    pub fn number_game(&mut self, number: Option<u64>) {
        if let BotKind::Outside(bot) = &mut self.kind {
            bot.game_number = number;
        }
    }
}

impl Bot for BotInstance {
    #[inline(always)]
    fn choose(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Fault> {
        let blunders = !self.blunder.is_zero() && rng.beats(self.blunder);
        let choices = match &mut self.kind {
            BotKind::Perfect(perfect) => {
                // Asked even when it blunders, since it expects this turn.
                let best = perfect.choose(turn);
                return Ok(if blunders { turn.choices().random(rng) } else { best });
            }
            BotKind::Batched(bot) => {
                let own = bot.choose(turn)?;
                return Ok(if blunders { turn.choices().random(rng) } else { own });
            }
            _ if blunders => turn.choices(),
            BotKind::Priority(priority) => priority.narrow(turn),
            BotKind::Habits(bot) => return bot.choose(turn, rng),
            BotKind::Outside(bot) => return bot.choose(turn, rng),
            BotKind::Other(bot) => return bot.choose(turn, rng),
        };
        Ok(choices.random(rng))
    }

    #[inline(always)]
    fn begin(&mut self, rules: &Rules, seat: Seat) {
        match &mut self.kind {
            BotKind::Outside(bot) => bot.begin(rules, seat),
            BotKind::Other(bot) => bot.begin(rules, seat),
            BotKind::Priority(_)
            | BotKind::Perfect(_)
            | BotKind::Habits(_)
            | BotKind::Batched(_) => {}
        }
    }
}

impl Stateless for BotInstance {
    #[inline(always)]
    fn expect(&mut self, turn: &Turn<'_>) {
        match &mut self.kind {
            BotKind::Perfect(perfect) => perfect.expect(turn),
            BotKind::Batched(bot) => bot.expect(turn),
            _ => {}
        }
    }
}
