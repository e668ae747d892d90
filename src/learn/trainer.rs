//! Training as a library user asks for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Checkpoint, MAX_BUDGET, Network, Training};
use crate::error::{Error, Result};
use crate::game::{Objective, Position, Seat, Turn};
use crate::host::on_threads;
use crate::progress::Progress;
use crate::sim::{Evaluator, RankedChoice};
use crate::store::Cache;
use crate::text::grouped;
use crate::variant::Variant;

/// Trains a bot by self-play, or opens it if the cache has one. The bot is the same on any machine
/// and thread count.
///
/// The strategy `learned` with the same objective, budget and seed plays it.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// let variant = urlab::Variant::load("finkel+pieces=2")?;
/// let bot = urlab::Trainer::new(&variant).budget(20_000).cache(folder.path()).train()?;
/// let nearly_home = variant.rules().parse_position("14,15/0,0/L")?;
/// assert!(bot.value(&nearly_home) > 0.5);
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Trainer {
    variant: Variant,
    objective: Objective,
    training: Training,
    threads: Option<usize>,
    cache: Cache,
}

impl Trainer {
    /// A trainer of a bot that plays this variant to win.
    pub fn new(variant: &Variant) -> Self {
        Self {
            variant: variant.clone(),
            objective: Objective::Win,
            training: Training::default(),
            threads: None,
            cache: Cache::default(),
        }
    }

    /// What both sides play for.
    pub fn objective(mut self, objective: Objective) -> Self {
        self.objective = objective;
        self
    }

    /// The positions to learn from. The default is 40 million.
    pub fn budget(mut self, positions: u64) -> Self {
        self.training.budget = positions;
        self
    }

    /// The seed of the first weights and of the games. The default is 1.
    pub fn seed(mut self, seed: u64) -> Self {
        self.training.seed = seed;
        self
    }

    /// How many threads train. The default, and 0, is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Where trained bots are kept: a folder, or any [`Cache`].
    pub fn cache(mut self, cache: impl Into<Cache>) -> Self {
        self.cache = cache.into();
        self
    }

    /// Trains.
    ///
    /// # Errors
    /// If the budget is out of range, or the cache cannot be written.
    pub fn train(&self) -> Result<TrainedBot> {
        self.train_with(&())
    }

    /// As [`Self::train`], reporting progress.
    ///
    /// # Errors
    /// As [`Self::train`], or if it is cancelled.
    pub fn train_with(&self, progress: &dyn Progress) -> Result<TrainedBot> {
        check_budget(self.training.budget)?;
        on_threads(self.threads, || {
            self.training.obtain(&self.variant, self.objective, &self.cache, progress)
        })
    }
}

pub fn check_budget(positions: u64) -> Result<()> {
    if (1..=MAX_BUDGET).contains(&positions) {
        return Ok(());
    }
    Err(Error::input(format!(
        "a training budget must be from 1 to {} positions",
        grouped(MAX_BUDGET)
    )))
}

/// A network that estimates the values of one variant's positions. They mean what a
/// [`Solution`](crate::Solution)'s do.
#[derive(Clone, Debug)]
pub struct TrainedBot {
    pub(super) variant: Variant,
    pub(crate) network: Arc<Network>,
    pub(super) curve: Vec<Checkpoint>,
    pub(super) path: PathBuf,
}

impl TrainedBot {
    /// Light's estimated value in a position of the bot's variant.
    pub fn value(&self, position: &Position) -> f64 {
        let rules = self.variant.rules();
        let mut network = &*self.network;
        let equity = network.equity(rules, position, Seat::Light);
        Evaluator::objective(&network).amount(rules, equity)
    }

    /// Every choice of a turn of the bot's variant, best first.
    pub fn rank(&self, turn: &Turn<'_>) -> Vec<RankedChoice> {
        (&*self.network).rank(turn)
    }

    /// How it improved as it learned.
    pub fn curve(&self) -> &[Checkpoint] {
        &self.curve
    }

    /// Its file in the cache.
    pub fn path(&self) -> &Path {
        &self.path
    }
}
