//! Round robins: who meets whom, on which dice, and what comes of it.

#[cfg_attr(
    not(feature = "reports"),
    allow(dead_code, reason = "a contest is played into a folder")
)]
mod contest;
mod duel;
mod entry_names;
mod exact;
mod faults;
mod game;
pub(crate) mod kept;
mod prepared;
mod recall;
mod results;
mod round_robin;
mod scale;
mod schedule;
mod setters;
mod sheets;
mod sprt;
mod standings;

pub(crate) use duel::Duel;
pub(crate) use entry_names::EntryNames;
pub(crate) use game::check_max_rolls;
pub use game::{Game, GameLog, PlayedTurn};
pub(crate) use kept::{Kept, KeptDuel};
pub(crate) use recall::Recall;
pub use recall::Recalled;
pub use results::Results;
pub(crate) use results::{Entrant, Settings, VariantTallies};
pub(crate) use round_robin::RoundRobin;
pub(crate) use schedule::{Fixture, play_all};
pub(crate) use setters::setters;
pub use sprt::{MatchResult, SprtMatch};
pub use standings::{Standing, VariantResults};
#[cfg(feature = "reports")]
pub(crate) use {
    round_robin::EXPERT,
    standings::{Method, SkillCurve},
};

use std::sync::Arc;

use crate::error::Result;
use crate::game::Objective;
use crate::host::on_threads;
use crate::journal::{Journal, Shard};
use crate::progress::Progress;
use crate::sim::DEFAULT_MAX_ROLLS;
use crate::store::{Cache, RunCopies};
use crate::strategy::{Strategy, YardstickKind};
use crate::variant::{Grid, Knob, Variant, Varied};

pub(crate) const DEFAULT_GAMES: u64 = 20_000;
pub(crate) const DEFAULT_SEED: u64 = 1;
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;

/// A round robin on each variant. The same settings give the same results on any machine and thread
/// count.
///
/// ```
/// use urlab::{Strategy, Tournament, Variant};
///
/// let bots = [Strategy::load("greedy")?, Strategy::load("random")?];
/// let results = Tournament::new([Variant::load("blitz")?], bots).games(500).run()?;
/// let cross_table = &results.variants()[0];
/// assert!(cross_table.win_rate("greedy", "random").unwrap().low > 0.5);
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tournament {
    /// The variants that were given, and the knobs that make `variants` of them.
    pub(crate) bases: Vec<Variant>,
    pub(crate) knobs: Vec<Knob>,
    skipped: Vec<(String, String)>,
    pub(crate) variants: Vec<Variant>,
    pub(crate) strategies: Vec<Strategy>,
    left_out: Vec<contest::LeftOut>,
    pub(crate) settings: Settings,
    pub(crate) threads: Option<usize>,
    pub(crate) cache: Cache,
    pub(crate) expert: YardstickKind,
    pub(crate) budget: Option<u64>,
}

impl Tournament {
    /// Each strategy meets each other on each variant. One strategy alone plays itself. Files of
    /// one name in different folders are labelled by their paths.
    pub fn new(
        variants: impl IntoIterator<Item = Variant>,
        strategies: impl IntoIterator<Item = Strategy>,
    ) -> Self {
        let settings = Settings {
            games: DEFAULT_GAMES,
            seed: DEFAULT_SEED,
            max_rolls: DEFAULT_MAX_ROLLS,
            skill_curve: true,
            ..Settings::default()
        };
        let variants = Variant::told_apart(variants);
        Self {
            bases: variants.clone(),
            knobs: Vec::new(),
            skipped: Vec::new(),
            variants,
            strategies: Strategy::told_apart(strategies),
            left_out: Vec::new(),
            settings,
            threads: None,
            cache: Cache::default(),
            expert: YardstickKind::Automatic,
            budget: None,
        }
    }

    /// Plays every combination of some keys' values on each variant. One that is no game is
    /// [skipped](Self::skipped).
    ///
    /// # Errors
    /// If a key is varied twice, there are over 1,000 combinations, or none is a game.
    pub fn vary(mut self, knobs: impl IntoIterator<Item = Knob>) -> Result<Self> {
        self.knobs.extend(knobs);
        if self.knobs.is_empty() {
            return Ok(self);
        }
        self.variants.clear();
        self.skipped.clear();
        for base in &self.bases {
            let (grid, variants) = Grid::new(base, self.knobs.clone())?;
            for (number, variant) in variants.into_iter().enumerate() {
                let varied = grid.varied(base.label(), number);
                let caption = match self.bases.len() {
                    1 => varied.caption,
                    _ => format!("{}, {}", base.label(), varied.caption),
                };
                self.variants.push(variant.with_varied(Some(Varied { caption, ..varied })));
            }
            self.skipped.extend(grid.skipped);
        }
        Ok(self)
    }

    /// The combinations that are no game, each as its label and the reason.
    pub fn skipped(&self) -> &[(String, String)] {
        &self.skipped
    }

    /// Plays only this bot's pairings, and enters it if it is not entered yet.
    pub fn gauntlet(mut self, bot: Strategy) -> Self {
        let is_it = |other: &Strategy| other.name() == bot.name() || other.label() == bot.name();
        let place = self.strategies.iter().position(is_it).unwrap_or(self.strategies.len());
        if place == self.strategies.len() {
            self.strategies = Strategy::told_apart(self.strategies.into_iter().chain([bot]));
        }
        self.settings.gauntlet = Some(place);
        let games = self.settings.games;
        self.games(games)
    }

    /// Games for each pairing, half in each seating; an odd number is rounded up. The default is
    /// 20,000.
    pub fn games(mut self, games: u64) -> Self {
        self.settings.games =
            if self.strategies.len() > 1 { games.saturating_add(games % 2) } else { games };
        self
    }

    /// What puts the standings of a variant with counters in order. The default is the win.
    pub fn rank_by(mut self, objective: Objective) -> Self {
        self.settings.ranks_by_counters = objective == Objective::Counters;
        self
    }

    setters! {
        /// The seed of all dice and all bots' draws. The default is 1.
        seed(seed: u64) => settings.seed;

        /// A game is stopped as unfinished after this many rolls. The default is 100,000.
        max_rolls(max_rolls: u32) => settings.max_rolls;

        /// Whether each variant's best bot also plays its blundering self, for the
        /// luck-versus-skill chart. It does by default.
        skill_curve(play: bool) => settings.skill_curve;

        /// Whether win rates and ratings are solved for rather than sampled. All strategies must be
        /// priority bots, and each pairing takes about as much as solving the variant. Games are
        /// still played, for the other figures.
        exact(exact: bool) => settings.exact;

        /// Whether what the dice gave is taken out of each result. That leaves win rates unbiased,
        /// and between strong bots makes their intervals several times narrower. It needs each
        /// variant solved or learned first.
        luck_adjust(adjust: bool) => settings.luck_adjust;

        /// Which kind of expert measures the luck that [`Self::luck_adjust`] takes out.
        yardstick(expert: YardstickKind) => expert;

        /// The positions that a learned expert trains on. The default is 100,000 for each piece and
        /// step.
        budget(positions: u64) => budget;

        /// Whether a run's folder also gets `games.csv`, with a row for every game.
        games_csv(write: bool) => settings.games_csv;

        /// Whether a run's folder also gets `moves.csv`, with a row for every roll.
        moves_csv(write: bool) => settings.moves_csv;

        /// Where tables and trained bots are kept: a folder, or any [`Cache`].
        cache(cache: impl Into<Cache>) => cache;

        /// How many threads play. The default, and 0, is one for each core.
        threads(threads: usize) => threads;
    }

    /// Plays only one part of the games, counted from 0. The folders of all parts can then be
    /// merged.
    pub fn shard(mut self, index: u64, count: u64) -> Self {
        self.settings.shard = Some(Shard { index, count });
        self
    }

    /// Plays every game, unless an outside bot faults so often that the run is
    /// [stopped](Results::stopped).
    ///
    /// # Errors
    /// If there is nothing to play, two entries share a label, or a bot cannot be made ready.
    pub fn run(&self) -> Result<Results> {
        self.run_with(&())
    }

    /// As [`Self::run`], reporting progress.
    ///
    /// # Errors
    /// As [`Self::run`], or if it is cancelled.
    pub fn run_with(&self, progress: &dyn Progress) -> Result<Results> {
        let copies = Arc::<RunCopies>::default();
        let tournament = Self { cache: self.cache.for_run(Arc::clone(&copies)), ..self.clone() };
        on_threads(self.threads, || {
            let prepared = tournament.prepare(progress)?;
            let journal = Journal::default();
            let stopped = prepared.play(&journal, progress)?;
            let mut results = prepared.round_robin().results(&journal, stopped.as_deref());
            results.copies = copies;
            for (variant, faults) in results.variants.iter_mut().zip(&prepared.faults) {
                variant.faults = faults.to_vec();
            }
            Ok(results)
        })
    }
}
