//! Round robins: who meets whom, on which dice, and what comes of it.

mod bracket;
mod contest;
mod duel;
mod exact;
mod journal;
mod lanes;
mod prepared;
mod recall;
mod results;
mod schedule;
mod standings;
mod tally;

pub(crate) use bracket::{Bracket, GameRow};
pub(crate) use contest::Contest;
pub(crate) use duel::Duel;
pub(crate) use journal::{Journal, MAX_SHARDS, Shard};
pub use results::Results;
pub(crate) use results::{Entrant, Settings, VariantTallies};
pub(crate) use schedule::{Fixture, play_all};
pub(crate) use standings::{Pairing, SkillCurve};
pub use standings::{Standing, VariantResults};
pub(crate) use tally::{Seating, Tally};

use crate::cache::Cache;
use crate::error::Result;
use crate::play::DEFAULT_MAX_ROLLS;
use crate::progress::on_threads;
use crate::strategy::Strategy;
use crate::variant::Variant;

pub(crate) const DEFAULT_GAMES: u64 = 20_000;
pub(crate) const DEFAULT_SEED: u64 = 1;
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;
pub(crate) const BLUNDER_RATES: [f64; 8] = [0.0, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0];

/// A round robin on each variant. The same settings give the same results on any machine and thread count.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tournament {
    pub(crate) variants: Vec<Variant>,
    pub(crate) strategies: Vec<Strategy>,
    pub(crate) settings: Settings,
    threads: Option<usize>,
    cache: Cache,
    /// What measures luck, where the user chose: whether it is perfect, and its training budget.
    pub(crate) yardstick: (Option<bool>, Option<u64>),
}

impl Tournament {
    /// Each strategy meets each other on each variant. One strategy alone plays itself.
    pub fn new(variants: impl IntoIterator<Item = Variant>, strategies: impl IntoIterator<Item = Strategy>) -> Self {
        let settings = Settings {
            games: DEFAULT_GAMES,
            seed: DEFAULT_SEED,
            max_rolls: DEFAULT_MAX_ROLLS,
            skill_curve: true,
            ..Settings::default()
        };
        Self {
            variants: variants.into_iter().collect(),
            strategies: strategies.into_iter().collect(),
            settings,
            threads: None,
            cache: Cache::default(),
            yardstick: (None, None),
        }
    }

    /// Games for each pairing, half in each seating; an odd number is rounded up. The default is 20,000.
    pub fn games(mut self, games: u64) -> Self {
        self.settings.games = if self.strategies.len() > 1 { games.saturating_add(games % 2) } else { games };
        self
    }

    /// The seed of all dice and all bots' draws. The default is 1.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// A game is stopped as unfinished after this many rolls. The default is 100,000.
    pub fn max_rolls(mut self, max_rolls: u32) -> Self {
        self.settings.max_rolls = max_rolls;
        self
    }

    /// Whether each variant's best bot also plays its blundering self, for the luck-versus-skill chart. It does by default.
    pub fn skill_curve(mut self, play: bool) -> Self {
        self.settings.skill_curve = play;
        self
    }

    /// Whether win rates and ratings are solved for rather than sampled. All strategies must be priority bots, and each
    /// pairing takes about as much as solving the variant. Games are still played, for the other figures.
    pub fn exact(mut self, exact: bool) -> Self {
        self.settings.exact = exact;
        self
    }

    /// Whether what the dice gave is taken out of each result. That leaves win rates unbiased, and between strong bots
    /// makes their intervals several times narrower. It needs each variant solved or learned first.
    pub fn luck_adjust(mut self, adjust: bool) -> Self {
        self.settings.luck_adjust = adjust;
        self
    }

    /// The folder for tables and trained bots, as for [`Solver::cache`](crate::Solver::cache).
    pub fn cache(mut self, folder: impl Into<std::path::PathBuf>) -> Self {
        self.cache = Cache(Some(folder.into()));
        self
    }

    /// How many threads play. The default, and 0, is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Plays every game, unless an outside bot faults so often that the run is [stopped](Results::stopped).
    ///
    /// # Errors
    /// If there is nothing to play, two entries share a label, or a bot cannot be made ready.
    pub fn run(&self) -> Result<Results> {
        on_threads(self.threads, || {
            let (prepared, journal) = (self.prepare(&())?, Journal::default());
            let stopped = prepared.play(&journal, &())?;
            Ok(prepared.bracket().results(&journal, stopped.as_deref()))
        })
    }
}
