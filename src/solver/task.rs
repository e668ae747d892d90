//! One thing to solve, and getting its answer through the cache.

use std::path::Path;
use std::time::Duration;

use fearless_simd::Level;

use super::cost::{Cost, Resources};
use super::index::Index;
use super::kernel::ONE;
use super::length::MAX_ROLLS;
use super::run::SolveRun;
use super::{DEFAULT_TOLERANCE, Shape, Solution, checkpoint, table};
use crate::error::{Error, Remedy, Result};
use crate::game::{Choice, Objective, Rules, Seat, Turn};
use crate::progress::Progress;
use crate::store::{Cache, Sealed, Slot};
use crate::text::shell_word;
use crate::variant::Variant;

/// A fixed way of playing for both seats.
pub trait Policy: Sync {
    /// Reports each choice that may be made, with its probability.
    fn chances(&self, turn: &Turn<'_>, report: &mut dyn FnMut(Choice, f64));
    /// Text that differs for policies that differ.
    fn key(&self) -> String;
    /// Whether choices depend on the purses.
    fn sees_counters(&self) -> bool;
    /// Whether they depend on more of the opponent's pieces than which contested squares they hold.
    fn sees_whole_opponent(&self) -> bool;
}

/// How large a solve may be started.
#[derive(Clone, Copy, Debug)]
pub enum SolveLimit {
    Quick,
    /// Whatever can be done within these bytes, or within what is free.
    Unlimited {
        memory: Option<u64>,
    },
}

impl SolveLimit {
    fn memory(self) -> f64 {
        match self {
            Self::Unlimited { memory: Some(bytes) } => bytes as f64,
            _ => Resources::memory(),
        }
    }
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// The mover's equity.
    Equity,
    /// The rolls that are still to come, as a fraction of [`MAX_ROLLS`].
    Rolls,
}

impl Quantity {
    pub fn first_guess(self) -> u32 {
        if self == Self::Equity { ONE / 2 } else { 0 }
    }

    /// What each roll adds to a cell.
    pub fn per_roll(self) -> u32 {
        if self == Self::Equity { 0 } else { ONE / MAX_ROLLS }
    }
}

/// Openings that are less sure than this are not worth the name of exact.
const MAX_OPENING_ERROR: f64 = 1e-4;

/// Nor is a table, unless its tolerance asked for less.
const MAX_TABLE_ERROR: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct SolveTask<'a> {
    pub(super) variant: &'a Variant,
    pub(super) objective: Objective,
    pub(super) tolerance: f64,
    /// `None` for best play.
    pub(super) policy: Option<&'a dyn Policy>,
    pub(super) shape: Shape,
    pub(super) quantity: Quantity,
    pub(super) level: Level,
    pub(super) checkpoint_interval: Duration,
}

impl<'a> SolveTask<'a> {
    pub fn best_play(variant: &'a Variant, objective: Objective, tolerance: f64) -> Result<Self> {
        if !(1e-8..=1e-2).contains(&tolerance) {
            return Err(Error::input(format!(
                "the tolerance must be from 1e-8 to 0.01, not {tolerance:e}"
            )));
        }
        let rules = variant.rules();
        let objective = objective.under(variant.rules());
        let counters = objective == Objective::Counters;
        let shape = Shape::new(rules, rules.has_like_seats(), counters);
        Ok(Self { objective, tolerance, ..Self::new(variant, shape) })
    }

    /// A task that finds each side's chance of winning when both follow a policy.
    pub fn fixed_play(variant: &'a Variant, policy: &'a dyn Policy) -> Self {
        let counters = policy.sees_counters() && variant.rules().counters() > 0;
        let shape = Shape::new(variant.rules(), false, counters);
        Self { policy: Some(policy), ..Self::new(variant, shape) }
    }

    fn new(variant: &'a Variant, shape: Shape) -> Self {
        Self {
            variant,
            objective: Objective::Win,
            tolerance: DEFAULT_TOLERANCE,
            policy: None,
            shape,
            quantity: Quantity::Equity,
            level: crate::simd::level(),
            checkpoint_interval: checkpoint::INTERVAL,
        }
    }

    /// The cell of a finished game whose winner has this purse.
    pub(super) fn ending(&self, purse: u32) -> u32 {
        match (self.quantity, self.objective) {
            (Quantity::Rolls, _) => 0,
            (_, Objective::Win) => ONE,
            (_, Objective::Counters) => {
                let equity = (f64::from(purse) / f64::from(self.rules().counters())).min(1.0);
                (f64::from(ONE) * equity).round() as u32
            }
        }
    }

    pub(super) fn rules(&self) -> &'a Rules {
        self.variant.rules()
    }

    pub(super) fn cell_bytes(&self) -> usize {
        if self.tolerance < DEFAULT_TOLERANCE { 4 } else { 2 }
    }

    fn key(&self) -> String {
        let policy =
            self.policy.map(|policy| format!("policy = {}\n", policy.key())).unwrap_or_default();
        format!(
            "objective = {}\ntolerance = {:e}\n{policy}{}",
            self.objective,
            self.tolerance,
            self.rules().cache_key(self.shape.counters)
        )
    }

    /// Refuses values whose bounds are too far apart to be called exact.
    pub(super) fn check_settled(&self, error: f64) -> Result<()> {
        if error <= MAX_TABLE_ERROR.max(2.0 * self.tolerance) {
            Ok(())
        } else {
            Err(self.unsettled())
        }
    }

    fn unsettled(&self) -> Error {
        Error::unsolvable(format!(
            "cannot solve {}: its games are so long that the values do not settle.",
            self.variant.label()
        ))
    }

    /// Where the cache lacks this task's table but has one of a smaller tolerance, the task of that.
    pub fn or_finer(self, cache: &Cache) -> Self {
        let tolerance_of = |key: &String| {
            let tolerance = key.lines().find_map(|line| line.strip_prefix("tolerance = "))?;
            let task = Self { tolerance: tolerance.parse().ok()?, ..self };
            (task.tolerance <= self.tolerance && task.key() == *key).then_some(task.tolerance)
        };
        let nearest = cache.keys("table").iter().filter_map(tolerance_of).reduce(f64::max);
        Self { tolerance: nearest.unwrap_or(self.tolerance), ..self }
    }

    /// The table that a bot plays from, which may be a [finer](Self::or_finer) one. Two tables can
    /// order all but equal choices differently, so a run keeps to the one that it began with.
    pub fn for_play(self, cache: &Cache, progress: &dyn Progress) -> Result<Solution> {
        let name = format!("{}.tolerance", cache.slot("table", self.key())?.id());
        let copies = cache.copies.as_deref();
        let kept =
            copies.and_then(|copies| str::from_utf8(&copies.read(&name)?).ok()?.parse().ok());
        let task = match kept {
            Some(tolerance) => Self::best_play(self.variant, self.objective, tolerance)?,
            None if copies.is_some_and(|copies| copies.earlier.is_some()) => self,
            None => self.or_finer(cache),
        };
        if let Some(copies) = copies.filter(|_| task.tolerance != self.tolerance) {
            copies.keep(&name, task.tolerance.to_string().into())?;
        }
        task.solution(cache, SolveLimit::Quick, progress).map(Solution::rounded)
    }

    /// This table or a finer one, if the cache has it.
    pub fn cached(self, cache: &Cache) -> Option<Solution> {
        let task = self.or_finer(cache);
        let slot = cache.slot("table", task.key()).ok()?;
        let cells = Sealed::open(&slot.path, &slot.key).ok()?;
        Solution::new(&task, Index::new(self.rules(), self.shape), cells, slot.path).ok()
    }

    /// Refuses a solve that is too large.
    pub fn check(&self, cache: &Cache, limit: SolveLimit) -> Result<Cost> {
        let cost = self.cost();
        // What an interrupted run has finished will not take room again.
        let finished = cache.slot("table", self.key())?.unfinished_bytes() as f64;
        let disk = Resources::disk(&cache.folder()?) + finished;
        self.check_fits(&cost, Resources { memory: limit.memory(), disk })?;
        if matches!(limit, SolveLimit::Quick) && !cost.is_quick() {
            let objective =
                if self.objective == Objective::Win { "" } else { " --objective counters" };
            let tolerance = (self.tolerance != DEFAULT_TOLERANCE)
                .then(|| format!(" --tolerance {:e}", self.tolerance));
            let label = self.variant.label();
            let name = shell_word(self.variant.name());
            let tolerance = tolerance.unwrap_or_default();
            let error = Error::too_large(format!(
                "{label} is not solved yet, and is too large to solve in passing: {cost}."
            ));
            return Err(error.with_remedy(Remedy::SolveFirst(format!(
                "urlab solve {name}{objective}{tolerance}"
            ))));
        }
        Ok(cost)
    }

    pub fn check_unless_solved(&self, cache: &Cache, limit: SolveLimit) -> Result<()> {
        if !cache.slot("table", self.key())?.path.exists() {
            self.check(cache, limit)?;
        }
        Ok(())
    }

    pub fn solution(
        &self,
        cache: &Cache,
        limit: SolveLimit,
        progress: &dyn Progress,
    ) -> Result<Solution> {
        let slot = cache.slot("table", self.key())?;
        let index = std::cell::OnceCell::new();
        let new_index = || Index::new(self.rules(), self.shape);
        let announce = || {
            let cost = self.check(cache, limit)?.within(limit.memory());
            progress.note(&format!("{}: {cost}.", self.variant.label()));
            Ok(())
        };
        let cells = slot.obtain(progress, announce, |workspace| {
            let run = self.run(index.get_or_init(new_index), &slot, workspace, limit);
            run.solve(progress)?;
            // Without locks another run may have finished first, and be reading its table.
            if slot.is_filled() { Ok(()) } else { table::write(&run, &slot.path) }
        })?;
        Solution::new(self, index.into_inner().unwrap_or_else(new_index), cells, slot.path)
    }

    /// The first mover's cell, as a fraction of 1, when light moves first and when dark does. No
    /// table is kept.
    pub fn openings(
        &self,
        cache: &Cache,
        limit: SolveLimit,
        progress: &dyn Progress,
    ) -> Result<[f64; 2]> {
        self.check(cache, limit)?;
        let slot = cache.slot("table", self.key())?;
        let claim = slot.claim(progress)?;
        let index = Index::new(self.rules(), self.shape);
        let run = self.run(&index, &slot, claim.workspace(), limit);
        let opening = |mover: Seat| match run.opening(&self.rules().start().with_mover(mover))? {
            (value, ..=MAX_OPENING_ERROR) => Ok(value),
            _ => Err(self.unsettled()),
        };
        let openings =
            run.solve(progress).and_then(|()| Ok([opening(Seat::Light)?, opening(Seat::Dark)?]));
        claim.release(openings)
    }

    fn run<'b>(
        &'b self,
        index: &'b Index,
        slot: &'b Slot,
        workspace: &'b Path,
        limit: SolveLimit,
    ) -> SolveRun<'b> {
        SolveRun {
            task: self,
            index,
            key: &slot.key,
            workspace,
            cost: self.cost(),
            memory: limit.memory(),
        }
    }
}
