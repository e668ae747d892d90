//! A study as a library user asks for it, and its plan.

use super::{
    DesignSearch, Goal, Layout, Lineup, Plan, Request, Resources, StudyResults, StudyTallies,
};
use crate::error::{Error, Result};
use crate::game::Objective;
use crate::journal::{Journal, Shard};
use crate::learn::check_budget;
use crate::measures::weakness::Weakness;
use crate::progress::{Progress, on_threads};
use crate::store::Cache;
use crate::strategy::{ExpertSpec, PERFECT_POSITIONS, Player, Strategy, YardstickKind};
use crate::text::{counted, duration};
use crate::tournament::{DEFAULT_SEED, MAX_GAMES, check_max_rolls};
use crate::variant::{Grid, Knob, Variant};

pub const MAX_CANDIDATES: usize = 10_000;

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
    variants: Vec<Variant>,
    pub(crate) request: Request,
    pub(crate) shard: Option<Shard>,
    pub(crate) threads: Option<usize>,
    candidates: Option<usize>,
    pub(crate) cache: Cache,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Compare,
    Sweep { base: Variant, grid: Grid },
    Design { knobs: Vec<Knob>, goal: Goal },
}

impl Study {
    fn new(kind: Kind, variants: Vec<Variant>) -> Self {
        let request = Request {
            yardstick: YardstickKind::Automatic,
            budget: None,
            games: None,
            max_rolls: None,
            seed: DEFAULT_SEED,
            quick: false,
            games_csv: false,
            moves_csv: false,
            lineup: Lineup::default(),
        };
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
        Ok(Self::new(Kind::Sweep { base: base.clone(), grid }, variants))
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

    /// Games for each of a variant's duels. The default is 4,000.
    pub fn games(mut self, games: u64) -> Self {
        self.request.games = Some(games);
        self
    }

    /// Whether to take a rough look in a few seconds, with less training and fewer games.
    pub fn quick(mut self, quick: bool) -> Self {
        self.request.quick = quick;
        self
    }

    /// What measures the games.
    pub fn yardstick(mut self, yardstick: YardstickKind) -> Self {
        self.request.yardstick = yardstick;
        self
    }

    /// The positions that a learned yardstick trains on. The default is 100,000 for each piece and
    /// step.
    pub fn budget(mut self, positions: u64) -> Self {
        self.request.budget = Some(positions);
        self
    }

    /// The stronger of the two players whose games give the `played_*` measures. The default is
    /// `human`.
    pub fn strong(mut self, strategy: Strategy) -> Self {
        self.request.lineup.strong = Some(strategy);
        self
    }

    /// The weaker of those two. The default is `human`.
    pub fn weak(mut self, strategy: Strategy) -> Self {
        self.request.lineup.weak = Some(strategy);
        self
    }

    /// The seconds that a roll and its move are assumed to take. The default is 4.
    pub fn seconds_per_roll(mut self, seconds: f64) -> Self {
        self.request.lineup.clock.roll = seconds;
        self
    }

    /// The further seconds where a roll has several choices. The default is 3.
    pub fn seconds_per_choice(mut self, seconds: f64) -> Self {
        self.request.lineup.clock.choice = seconds;
        self
    }

    /// Also measures luck against skill under this model of a weaker player.
    pub fn weakness(mut self, weakness: Weakness) -> Self {
        let weaknesses = &mut self.request.lineup.weaknesses;
        if let Err(place) = weaknesses.binary_search(&weakness) {
            weaknesses.insert(place, weakness);
        }
        self
    }

    /// Also has the yardstick meet these bots.
    pub fn ladder(mut self, strategies: impl IntoIterator<Item = Strategy>) -> Self {
        self.request.lineup.ladder = strategies.into_iter().collect();
        self
    }

    /// Whether to measure `skill_trace`, which takes about a minute of one core for each variant.
    pub fn skill_trace(mut self, measure: bool) -> Self {
        self.request.lineup.skill_trace = measure;
        self
    }

    /// Whether the yardstick also watches the games of the strong and the weak player in detail. Each
    /// [breakdown](super::VariantFigures::breakdown) then has a twin whose name starts with `played-`.
    pub fn played_details(mut self, measure: bool) -> Self {
        self.request.lineup.played_details = measure;
        self
    }

    /// Whether a run's folder also gets `games.csv`, with a row for each of the expert's games
    /// against itself and each of people's.
    pub fn games_csv(mut self, write: bool) -> Self {
        self.request.games_csv = write;
        self
    }

    /// Whether it also gets `moves.csv`, with a row for every roll of those games.
    pub fn moves_csv(mut self, write: bool) -> Self {
        self.request.moves_csv = write;
        self
    }

    /// The candidates that a design screens. The default is 1,000, or 100 in a quick study.
    pub fn candidates(mut self, candidates: usize) -> Self {
        self.candidates = Some(candidates);
        self
    }

    /// The seed of all dice and all bots' draws. The default is 1.
    pub fn seed(mut self, seed: u64) -> Self {
        self.request.seed = seed;
        self
    }

    /// A game is stopped as unfinished after this many rolls. The default is 10,000, or 1,500 in a
    /// quick study.
    pub fn max_rolls(mut self, max_rolls: u32) -> Self {
        self.request.max_rolls = Some(max_rolls);
        self
    }

    /// Measures only one part of the variants, counted from 0. The folders of all parts can then be
    /// merged.
    pub fn shard(mut self, index: u64, count: u64) -> Self {
        self.shard = Some(Shard { index, count });
        self
    }

    /// How many threads work. The default, and 0, is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Where tables and trained bots are kept: a folder, or any [`Cache`].
    pub fn cache(mut self, cache: impl Into<Cache>) -> Self {
        self.cache = cache.into();
        self
    }

    /// The variants that it will measure. For a design, this is the one that it starts from.
    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    /// A sweep's combinations that are no game, each as its label and the reason.
    pub fn skipped(&self) -> &[(String, String)] {
        if let Kind::Sweep { grid, .. } = &self.kind { &grid.skipped } else { &[] }
    }

    /// Solves or trains what it needs, and plays every game.
    ///
    /// # Errors
    /// If a setting is out of range, or the yardstick cannot be made.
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

    /// Checks the settings, and settles those that were left open.
    pub(crate) fn plan(&self) -> Result<Planned<'_>> {
        self.check()?;
        let Kind::Design { knobs, goal } = &self.kind else {
            let plan = match self.kind {
                Kind::Sweep { .. } => self.request.plan_sweep(&self.variants),
                _ => self.request.plan(&self.variants, 0.0),
            };
            return Ok(Planned { study: self, plan, search: None });
        };
        let candidates = self.candidates.unwrap_or(if self.request.quick { 100 } else { 1000 });
        let base = self.variants[0].clone();
        let search =
            DesignSearch::new(base, knobs.clone(), goal.clone(), candidates, self.request.clone())?;
        Ok(Planned { study: self, plan: search.plan(&self.variants), search: Some(search) })
    }

    fn check(&self) -> Result<()> {
        if self.variants.is_empty() {
            return Err(Error::input("a study needs at least one variant"));
        }
        if self.request.games.is_some_and(|games| !(1..=MAX_GAMES).contains(&games)) {
            return Err(Error::input("a duel must have from 1 to 10¹² games"));
        }
        if self.candidates.is_some_and(|candidates| !(1..=MAX_CANDIDATES).contains(&candidates)) {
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
        self.request.lineup.check()?;
        self.request.max_rolls.into_iter().try_for_each(check_max_rolls)?;
        self.request.budget.into_iter().try_for_each(check_budget)?;
        self.shard.iter().try_for_each(Shard::check)
    }
}

/// A study with every setting settled.
pub struct Planned<'a> {
    pub study: &'a Study,
    pub plan: Plan,
    pub search: Option<DesignSearch>,
}

impl Planned<'_> {
    /// Refuses at once a table that this machine could not hold.
    pub fn check_yardstick(&self) -> Result<()> {
        self.plan.check(&self.study.variants, &self.study.cache)
    }

    /// Gets every trained bot that the study's variants need.
    pub fn obtain_bots(&self, progress: &dyn Progress) -> Result<()> {
        let Study { variants, request, cache, .. } = self.study;
        let yardstick = self.plan.yardstick;
        for variant in variants {
            let objectives = [
                (Objective::Win, !yardstick.perfect),
                (Objective::Counters, variant.rules().counters() > 0),
            ];
            for (objective, is_needed) in objectives {
                if is_needed && !yardstick.is_absent() {
                    yardstick.learn(variant, objective, cache, progress)?;
                }
            }
            for strategy in request.lineup.named() {
                Player::new(strategy, variant, cache, progress)?;
            }
        }
        Ok(())
    }

    /// Plays it all, with no folder.
    pub fn tallies(&self, progress: &dyn Progress) -> Result<StudyTallies> {
        self.check_yardstick()?;
        let journal = Journal::default();
        on_threads(self.study.threads, || self.play(&journal, progress))?;
        self.gather(&journal, None)
    }

    /// A sentence on how long it will take on the current thread pool.
    pub fn estimate(&self) -> String {
        let seconds = self.plan.seconds(&self.study.variants);
        let (work, seconds) = match &self.search {
            Some(search) => (
                counted(search.pool_size() as u64, "candidate"),
                seconds * search.load() + search.screening_seconds(),
            ),
            None => {
                let count = counted(self.study.variants.len() as u64, "variant");
                let players = match self.plan.yardstick.is_absent() {
                    true => "people's games alone".into(),
                    false => format!("`{}`", self.plan.yardstick),
                };
                (format!("{count}, measured by {players}"), seconds)
            }
        };
        let offer = self.exact_offer().unwrap_or_default();
        format!("{work}: roughly {} with an empty cache.{offer}", duration(seconds))
    }

    /// Tells of perfect play where it was passed over only narrowly.
    fn exact_offer(&self) -> Option<String> {
        let Study { variants, request, .. } = self.study;
        let is_open = request.yardstick == YardstickKind::Automatic && !request.quick;
        let is_passed_over = is_open && !self.plan.yardstick.perfect && self.search.is_none();
        (is_passed_over && ExpertSpec::can_solve(variants, 10 * PERFECT_POSITIONS)).then(|| {
            let mut plan = self.plan.clone();
            plan.yardstick.perfect = true;
            let time = duration(plan.seconds(variants));
            format!(" `--yardstick perfect` would solve them instead, in roughly {time}.")
        })
    }

    /// Plays what the journal lacks.
    pub fn play(&self, journal: &Journal, progress: &dyn Progress) -> Result<()> {
        let Study { kind, variants, shard, cache, .. } = self.study;
        self.plan.warning(variants).iter().for_each(|warning| progress.warn(warning));
        progress.note(&self.estimate());
        let resources = Resources { lineup: &self.study.request.lineup, cache, progress };
        if let Some(search) = &self.search {
            return search.run(journal, Some(resources)).map(drop);
        }
        let layout = if let Kind::Sweep { grid, .. } = kind {
            Layout::Sweep(grid.clone())
        } else {
            Layout::Compare
        };
        StudyTallies::play(&self.plan, &layout, variants, *shard, journal, resources)
    }

    /// What the journal has so far.
    pub fn gather(&self, journal: &Journal, stopped: Option<&str>) -> Result<StudyTallies> {
        match &self.search {
            Some(search) => Ok(StudyTallies {
                stopped: stopped.map(str::to_owned),
                ..search.run(journal, None)?
            }),
            None => StudyTallies::gather(&self.study.variants, journal, stopped)
                .ok_or_else(|| Error::failure("the study had not begun")),
        }
    }
}
