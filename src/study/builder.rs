//! A study as a library user asks for it.

use super::{Goal, Request, StudyResults};
use crate::error::{Error, Result};
use crate::game::Seat;
use crate::journal::Shard;
use crate::learn::check_budget;
use crate::measures::weakness::Weakness;
use crate::progress::Progress;
use crate::store::Cache;
use crate::strategy::{Strategy, YardstickKind};
use crate::tournament::{DEFAULT_SEED, MAX_GAMES, check_max_rolls, setters};
use crate::variant::{Grid, Knob, Variant};

/// Measures variants by one strong player: balance, pace, luck against skill, drama and squares.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// use urlab::{Study, Variant};
///
/// let study = Study::sweep(&Variant::load("finkel")?, ["pieces=1..2".parse()?])?;
/// let results = study.games(100).cache(folder.path()).run()?;
/// let [one, two] = [0, 1].map(|place| results.variants()[place].measure("rolls_mean").unwrap());
/// assert!(one.high < two.low);
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Study {
    pub(crate) kind: Kind,
    /// A design has only the variant that it starts from.
    pub(super) variants: Vec<Variant>,
    pub(crate) request: Request,
    pub(crate) shard: Option<Shard>,
    pub(crate) threads: Option<usize>,
    pub(super) candidates: Option<usize>,
    pub(crate) cache: Cache,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Compare,
    Sweep(Grid),
    Design { knobs: Vec<Knob>, goal: Goal },
}

impl Study {
    /// The most candidates that a design may screen.
    pub const MAX_CANDIDATES: usize = 10_000;

    /// The most games of an evening.
    pub const MAX_EVENING: u32 = super::players::LONGEST_EVENING;

    fn new(kind: Kind, variants: Vec<Variant>) -> Self {
        let request = Request { seed: DEFAULT_SEED, ..Request::default() };
        Self {
            kind,
            variants,
            request,
            shard: None,
            threads: None,
            candidates: None,
            cache: Cache::default(),
        }
    }

    /// Sets variants beside the first of them. A label that comes again is numbered.
    pub fn compare(variants: impl IntoIterator<Item = Variant>) -> Self {
        let given: Vec<Variant> = variants.into_iter().collect();
        let numbered = |(place, variant): (usize, &Variant)| match given[..place]
            .iter()
            .filter(|other| other.label() == variant.label())
            .count()
        {
            0 => variant.clone(),
            before => variant.labelled(&format!("{} ({})", variant.label(), before + 1)),
        };
        Self::new(Kind::Compare, given.iter().enumerate().map(numbered).collect())
    }

    /// Measures every combination of some keys' values. One that is no game is
    /// [skipped](Self::skipped).
    ///
    /// # Errors
    /// If a key is varied twice, there are over 1,000 combinations, or none is a game.
    pub fn sweep(base: &Variant, knobs: impl IntoIterator<Item = Knob>) -> Result<Self> {
        let (grid, variants) = Grid::new(base, knobs.into_iter().collect())?;
        Ok(Self::new(Kind::Sweep(grid), variants))
    }

    /// Searches the combinations for the best few. The results hold the starting variant, and then
    /// those.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// use urlab::{Goal, Study, Variant};
    ///
    /// let base = Variant::load("finkel+pieces=1")?;
    /// let study = Study::design(&base, ["dice=d2,d4".parse()?], Goal::minimize("rolls_mean")?);
    /// let results = study.games(40).budget(1000).cache(folder.path()).run()?;
    /// assert!(results.variants()[1].variant().description().contains("d4"));
    /// # Ok::<(), urlab::Error>(())
    /// ```
    pub fn design(base: &Variant, knobs: impl IntoIterator<Item = Knob>, goal: Goal) -> Self {
        Self::new(Kind::Design { knobs: knobs.into_iter().collect(), goal }, vec![base.clone()])
    }

    setters! {
            /// Games for each of a variant's duels. By default each has as many as its figure needs.
            games(games: u64) => request.games;

            /// Whether to take a rough look in a few seconds, with less training and fewer games.
            quick(quick: bool) => request.quick;

            /// Which kind of expert measures the games.
            yardstick(expert: YardstickKind) => request.expert;

            /// The positions that a learned expert trains on. The default is 100,000 for each piece and
            /// step.
            budget(positions: u64) => request.budget;

            /// The stronger of the two players whose games give the `played_*` measures. The default is
            /// `human`.
            strong(strategy: Strategy) => request.players.strong;

            /// The weaker of those two. The default is `human`.
            weak(strategy: Strategy) => request.players.weak;

            /// The seat that the strong player keeps, as a parent does who gives a child a handicap.
            /// By default the two swap seats.
            strong_seat(seat: Seat) => request.players.strong_seat;

            /// The games of an evening, over which purses are carried. The default is 5.
            evening(games: u32) => request.players.evening;

            /// The seconds that a roll and its move are assumed to take. The default is that of the
            /// players' files, or 4.
            seconds_per_roll(seconds: f64) => request.players.seconds_per_roll;

            /// The further seconds where a roll has several choices. The default is that of the
            /// players' files, or 3.
            seconds_per_choice(seconds: f64) => request.players.seconds_per_choice;

            /// Whether to measure `skill_trace`, which takes about a minute of one core for each
            /// variant.
            skill_trace(measure: bool) => request.players.optional.skill_trace;

            /// Whether the expert also watches the games of the strong and the weak player in detail.
            /// Each [breakdown](super::VariantFigures::breakdown) then has a twin whose name starts
            /// with `played-`.
            played_details(measure: bool) => request.players.optional.played_details;

            /// Whether a run's folder also gets `games.csv`, with a row for each game of every duel.
            games_csv(write: bool) => request.games_csv;

            /// Whether it also gets `moves.csv`, with a row for every roll of the expert's games against
    /// itself and of people's.
            moves_csv(write: bool) => request.moves_csv;

            /// The candidates that a design screens. The default is 1,000, or 100 in a quick study.
            candidates(candidates: usize) => candidates;

            /// The seed of all dice and all bots' draws. The default is 1.
            seed(seed: u64) => request.seed;

            /// A game is stopped as unfinished after this many rolls. The default is 10,000, or 1,500
            /// in a quick study.
            max_rolls(max_rolls: u32) => request.max_rolls;

            /// How many threads work. The default, and 0, is one for each core.
            threads(threads: usize) => threads;

            /// Where tables and trained bots are kept: a folder, or any [`Cache`].
            cache(cache: impl Into<Cache>) => cache;
        }

    /// Also measures luck against skill under this model of a weaker player.
    pub fn weakness(mut self, weakness: Weakness) -> Self {
        let weaknesses = &mut self.request.players.optional.weaknesses;
        if let Err(place) = weaknesses.binary_search(&weakness) {
            weaknesses.insert(place, weakness);
        }
        self
    }

    /// Also has the expert meet these bots.
    pub fn ladder(mut self, strategies: impl IntoIterator<Item = Strategy>) -> Self {
        self.request.players.ladder = strategies.into_iter().collect();
        self
    }

    /// Measures only one part of the variants, counted from 0. The folders of all parts can then be
    /// merged.
    pub fn shard(mut self, index: u64, count: u64) -> Self {
        self.shard = Some(Shard { index, count });
        self
    }

    /// The variants that it will measure. For a design, this is the one that it starts from.
    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    /// A sweep's combinations that are no game, each as its label and the reason.
    pub fn skipped(&self) -> &[(String, String)] {
        if let Kind::Sweep(grid) = &self.kind { &grid.skipped } else { &[] }
    }

    /// Solves or trains what it needs, and plays every game.
    ///
    /// # Errors
    /// If a setting is out of range, or the expert cannot be made.
    pub fn run(&self) -> Result<StudyResults> {
        self.run_with(&())
    }

    /// As [`Self::run`], reporting progress.
    ///
    /// # Errors
    /// As [`Self::run`], or if it is cancelled.
    pub fn run_with(&self, progress: &dyn Progress) -> Result<StudyResults> {
        StudyResults::new(&self.variants, self.plan()?.tallies(progress)?)
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.variants.is_empty() {
            return Err(Error::input("a study needs at least one variant"));
        }
        if self.request.games.is_some_and(|games| !(1..=MAX_GAMES).contains(&games)) {
            return Err(Error::input("a duel must have from 1 to 10¹² games"));
        }
        if self
            .candidates
            .is_some_and(|candidates| !(1..=Self::MAX_CANDIDATES).contains(&candidates))
        {
            return Err(Error::input("a design must try from 1 to 10,000 candidates"));
        }
        if self.shard.is_some() && matches!(self.kind, Kind::Design { .. }) {
            return Err(Error::input("a design search cannot be split into shards"));
        }
        let writes_games = self.request.games_csv || self.request.moves_csv;
        if writes_games && matches!(self.kind, Kind::Design { .. }) {
            return Err(Error::input(
                "a design search writes no single games: compare its finalists for those",
            ));
        }
        self.request.players.check()?;
        self.request.max_rolls.into_iter().try_for_each(check_max_rolls)?;
        self.request.budget.into_iter().try_for_each(check_budget)?;
        self.shard.iter().try_for_each(Shard::check)
    }
}
