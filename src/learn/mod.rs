//! Learning an evaluator for any rules by self-play, and keeping it in the cache.
//!
//! The network is 128 squared rectified units over one-hot inputs. Its hidden layer is in 16-bit
//! integers, and its floats are added in a fixed order. A position's target is the mean over all
//! rolls, not the one thrown, which removes the dice's noise and so needs about a tenth of the
//! games.
//!
//! | Choice | Reason |
//! |---|---|
//! | An input for every two pieces on contested squares, of either side | On long routes play turns on who can hunt or block whom. Inputs for single pieces cannot express that, even when they are fitted to the exact table. |
//! | Squared units | They multiply inputs, which suits the same relations. |
//! | A reward for progress only after 400 to 2,000 rolls, by the budget | Without it a bot stalls in games whose end is too far off to learn from. But where bearing off first loses, it teaches the wrong game. |
//! | An update after every 256 to 1,024 positions, of only the inputs that were active | A short training with few large updates misjudges the length of a game by a quarter, and most pairs do not come up in a round. |
//! | No exact endgames in training | On long routes nearly all that a bot loses, it loses before any piece is home. |
//! | No start from a related variant's bot | It halves the training for the same strength, which is a tenth of a study's time, and would make a variant's figures depend on what it is swept with. |

mod actor;
mod inputs;
mod network;
mod recipe;
mod self_play;
mod trainer;

use std::sync::Arc;

pub use network::Network;
use rayon::prelude::*;
pub use recipe::Recipe;
use serde::{Deserialize, Serialize};
pub use trainer::{TrainedBot, Trainer, check_budget};

use self::actor::POSITIONS_PER_ACTOR;
use self::self_play::SelfPlay;
use crate::error::{Error, FileContext, Result};
use crate::game::{BySeat, Objective, Rules, Seat};
use crate::host::Stopwatch;
use crate::progress::{Progress, check_cancelled};
use crate::rng::Key;
use crate::sim::{GameLoop, greedy};
use crate::stats::{Estimate, Sample};
use crate::store::{Cache, Durability, Header, Location, Sealed, Slot};
use crate::text::grouped;
use crate::variant::Variant;

pub const DEFAULT_BUDGET: u64 = 40_000_000;
pub const MAX_BUDGET: u64 = 1_000_000_000_000;
/// The shares of the budget after which the learning curve has a point.
const CHECKPOINTS: [f64; 9] = [0.0, 0.002, 0.01, 0.03, 0.1, 0.2, 0.4, 0.7, 1.0];
/// The rounds that training aims for. Many small steps learn more than a few large ones.
const ROUNDS: u64 = 20_000;
/// The limits on the pairs of games behind one point of the learning curve.
const MIN_BENCHMARK_PAIRS: usize = 10;
const MAX_BENCHMARK_PAIRS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Training {
    /// Positions to learn from. Counting games instead would let long or stalled ones take for
    /// ever.
    pub budget: u64,
    pub seed: u64,
}

impl Default for Training {
    fn default() -> Self {
        Self { budget: DEFAULT_BUDGET, seed: 1 }
    }
}

/// A point of a learning curve: how the bot did against its finished self.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The positions that it had learned from.
    pub positions: u64,
    /// Its win rate, or its counters a game.
    pub result: Estimate,
}

#[derive(Serialize, Deserialize)]
struct BotDetails {
    /// A factor on the log-odds, which only older recipes set to anything but 1.
    sharpness: f32,
    curve: Vec<Checkpoint>,
}

fn round_positions(actors: usize) -> u64 {
    (actors * POSITIONS_PER_ACTOR) as u64
}

/// What training on a position of these rules takes on this machine, by a trial of some milliseconds.
pub fn core_seconds_a_position(rules: &Rules) -> f64 {
    const ROUNDS: u64 = 10;
    /// For a browser, which has no clock to read.
    const USUAL: f64 = 3e-6;
    let actors = crate::host::cores();
    let blank = Network::blank(rules, Objective::Win, Recipe::NEWEST);
    let mut self_play = SelfPlay::new(rules, blank, Training::default(), actors);
    let timed = |round: u64| {
        let started = Stopwatch::start();
        self_play.round(round, ROUNDS);
        started.elapsed()
    };
    let mut times: Vec<_> = rayon::scope(|_| (0..ROUNDS).map(timed).collect());
    times.sort();
    let median = times[times.len() / 2].as_secs_f64();
    if median > 0.0 { median / POSITIONS_PER_ACTOR as f64 } else { USUAL }
}

impl Training {
    fn slot(
        self,
        recipe: Recipe,
        rules: &Rules,
        objective: Objective,
        cache: &Cache,
    ) -> Result<Slot> {
        let Self { budget, seed } = self;
        let objective = objective.under(rules);
        let rules_key = rules.cache_key(objective == Objective::Counters);
        let trainer = recipe as u8;
        let key = format!(
            "trainer = {trainer}\nobjective = {objective}\nbudget = {budget}\nseed = \
             {seed}\n{rules_key}"
        );
        cache.slot("bot", key)
    }

    /// The roll from which a game is too long for this much training to learn from its end. Such a
    /// game is partly judged by progress, which is wrong where bearing off first loses.
    pub fn long_game_rolls(self) -> u32 {
        (self.budget / 4000).clamp(400, 2000) as u32
    }

    /// How many games are played side by side in a round.
    fn actors(self) -> usize {
        (self.budget / (ROUNDS * round_positions(1))).next_power_of_two().clamp(2, 8) as usize
    }

    /// A run's own copy of the bot, or else the cache's, which is trained first if it is not there.
    pub fn obtain(
        self,
        variant: &Variant,
        objective: Objective,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<TrainedBot> {
        let rules = variant.rules();
        let Self { budget, seed } = self;
        let objective = objective.under(rules);
        let copies = cache.copies.as_deref();
        let recipe = Recipe::of(cache);
        let slot = self.slot(recipe, rules, objective, cache)?;
        let mut network = Network::blank(rules, objective, recipe);
        let make = |_: &Location| {
            let actors = self.actors();
            let positions = budget.next_multiple_of(round_positions(actors));
            progress.begin(&format!("Training on {}", variant.label()), positions, "positions");
            // The scope moves the work into the pool, where handing out a round is cheap.
            let (weights, details) =
                rayon::scope(|_| self.train(rules, network.clone(), actors, progress))?;
            let about = format!("bot for `{objective}`, budget {}, seed {seed}", grouped(budget));
            Header::new(&slot.key, variant.label(), &about, &details).write(
                &slot.file,
                Durability::Synced,
                |payload| payload.add(&weights),
            )
        };
        let check_recipe = || match recipe {
            Recipe::NEWEST => Ok(()),
            _ => Err(Error::input(format!(
                "this run needs a bot for {} from an older way of training, which urlab no longer \
                 has, and the bot is not in the cache. Its results still open with `urlab plot`, but \
                 it cannot play or replay that bot's games: start a new run",
                variant.label()
            ))),
        };
        let name = slot.name("bot");
        let copy = copies.and_then(|copies| Sealed::open(&copies.file(&name)?, &slot.key).ok());
        let sealed = match copy {
            Some(copy) => copy,
            None => {
                let sealed = slot.obtain(progress, check_recipe, make)?;
                copies.iter().try_for_each(|copies| copies.keep(&name, sealed.bytes().into()))?;
                sealed
            }
        };
        let details =
            sealed.details().filter(|_| sealed.payload::<f32>().len() == network.weight_count());
        let BotDetails { sharpness, curve } =
            details.ok_or("it is not a bot for these rules").cannot("use", &slot.file.path)?;
        network.sharpness = sharpness;
        network.set_weights(&mut sealed.payload().to_vec());
        Ok(TrainedBot {
            variant: variant.clone(),
            network: Arc::new(network),
            curve,
            path: slot.file.path,
        })
    }

    fn train(
        self,
        rules: &Rules,
        blank: Network,
        actors: usize,
        progress: &dyn Progress,
    ) -> Result<(Vec<f32>, BotDetails)> {
        let round_positions = round_positions(actors);
        let all_rounds = self.budget.div_ceil(round_positions);
        let mut self_play = SelfPlay::new(rules, blank, self, actors);
        let mut snapshots = Vec::new();
        let mut done = 0;
        let checkpoints = CHECKPOINTS.map(|share| (share * all_rounds as f64).ceil() as u64);
        for rounds in crate::text::distinct(checkpoints) {
            for round in done..rounds {
                check_cancelled(progress)?;
                self_play.round(round, all_rounds);
                progress.advance(round_positions);
            }
            done = rounds;
            snapshots.push((rounds * round_positions, self_play.network.clone()));
        }
        let benchmark = |(positions, network): &(u64, Network)| Checkpoint {
            positions: *positions,
            result: self.benchmark(rules, [network, &self_play.network]),
        };
        let curve = snapshots.par_iter().map(benchmark).collect();
        Ok((self_play.weights, BotDetails { sharpness: 1.0, curve }))
    }

    /// The first network's result against the second, over pairs of games that take a small share
    /// of the budget.
    fn benchmark(self, rules: &Rules, networks: [&Network; 2]) -> Estimate {
        let max_rolls = (self.budget / 500).clamp(300, 20_000) as u32;
        let roll_budget = self.budget / 100;
        let mut game = GameLoop::new(rules, max_rolls);
        let objective = networks[0].objective;
        let mut scores = Vec::new();
        let mut rolls = 0;
        while (rolls < roll_budget && scores.len() < MAX_BENCHMARK_PAIRS)
            || scores.len() < MIN_BENCHMARK_PAIRS
        {
            let key = Key::new(self.seed, &["examination"]).numbered(scores.len() as u64);
            let results = Seat::BOTH.map(|seat| {
                let mut bots =
                    BySeat::from_fn(|other| greedy(networks[usize::from(other != seat)]));
                let outcome = game.play(rules, key, &mut bots, |_, _| {});
                rolls += u64::from(outcome.rolls);
                objective.amount(rules, outcome.equity(rules, objective, seat))
            });
            scores.push(((results[0] + results[1]) / 2.0, 1.0));
        }
        if objective == Objective::Win {
            Sample::rate(&[Sample::of(scores)])
        } else {
            Sample::mean(&[Sample::of(scores)])
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::on_threads;
    use crate::simd::instruction_sets;

    #[test]
    fn training_gives_the_same_weights_on_every_instruction_set_and_thread_count() {
        let variant = Variant::load("tablet+stack=rosettes+dark_pieces=4").unwrap();
        let runs = instruction_sets().into_iter().zip([1, 3, 2].into_iter().cycle()).map(
            |(level, threads)| {
                let mut blank =
                    Network::blank(variant.rules(), Objective::Counters, Recipe::NEWEST);
                blank.level = level;
                let train = || {
                    let training = Training { budget: 40_000, seed: 3 };
                    Ok(training.train(variant.rules(), blank, 5, &())?.0)
                };
                on_threads(Some(threads), train).unwrap()
            },
        );
        assert_eq!(crate::text::distinct(runs).len(), 1);
    }
}
