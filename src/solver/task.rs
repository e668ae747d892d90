//! One thing to solve, and getting its answer through the cache.

use fearless_simd::Level;

use super::cost::Resources;
use super::index::Index;
use super::run::SolveRun;
use super::{DEFAULT_TOLERANCE, Shape, Solution, table};
use crate::cache::Cache;
use crate::error::{Error, Remedy, Result};
use crate::game::{Choice, Objective, Rules, Seat, Turn};
use crate::progress::Progress;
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
    /// Whatever fits in these bytes, or in what is free.
    Unlimited {
        memory: Option<u64>,
    },
}

pub struct SolveTask<'a> {
    pub(super) variant: &'a Variant,
    pub(super) objective: Objective,
    pub(super) tolerance: f64,
    /// `None` for best play.
    pub(super) policy: Option<&'a dyn Policy>,
    pub(super) shape: Shape,
    pub(super) level: Level,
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
        let shape = Shape::new(rules, rules.has_like_seats(), counters, false);
        Ok(Self { variant, objective, tolerance, policy: None, shape, level: Level::new() })
    }

    /// A task that finds each side's chance of winning when both follow a policy.
    pub fn fixed_play(variant: &'a Variant, policy: &'a dyn Policy) -> Self {
        let counters = policy.sees_counters() && variant.rules().counters() > 0;
        let shape = Shape::new(variant.rules(), false, counters, policy.sees_whole_opponent());
        Self {
            variant,
            objective: Objective::Win,
            tolerance: DEFAULT_TOLERANCE,
            policy: Some(policy),
            shape,
            level: Level::new(),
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

    /// Refuses a solve that is too large, and otherwise says what it will take.
    fn announce(&self, cache: &Cache, limit: SolveLimit, progress: &dyn Progress) -> Result<()> {
        let cost = self.cost();
        let label = self.variant.label();
        self.check(cache, limit)?;
        progress.note(&format!("{label}: {cost}."));
        Ok(())
    }

    pub fn check(&self, cache: &Cache, limit: SolveLimit) -> Result<()> {
        let cost = self.cost();
        let mut available = Resources::here(&cache.folder()?);
        if let SolveLimit::Unlimited { memory: Some(bytes) } = limit {
            available.memory = bytes as f64;
        }
        self.check_fits(&cost, available)?;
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
        Ok(())
    }

    pub fn check_unless_solved(&self, cache: &Cache) -> Result<()> {
        let is_solved = cache.slot("table", self.key())?.path.exists();
        if is_solved { Ok(()) } else { self.check(cache, SolveLimit::Unlimited { memory: None }) }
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
        let cells = slot.obtain(
            progress,
            || self.announce(cache, limit, progress),
            |workspace| {
                let run = SolveRun {
                    task: self,
                    index: index.get_or_init(new_index),
                    key: &slot.key,
                    workspace,
                };
                run.solve(progress)?;
                // Without locks another run may have finished first, and be reading its table.
                if slot.is_filled() { Ok(()) } else { table::write(&run, &slot.path) }
            },
        )?;
        Solution::new(self, index.into_inner().unwrap_or_else(new_index), cells, slot.path)
    }

    /// The first mover's equity when light moves first, and when dark does. No table is kept.
    pub fn openings(&self, cache: &Cache, progress: &dyn Progress) -> Result<[f64; 2]> {
        let slot = cache.slot("table", self.key())?;
        let claim = slot.claim(progress)?;
        let index = Index::new(self.rules(), self.shape);
        let run =
            SolveRun { task: self, index: &index, key: &slot.key, workspace: claim.workspace() };
        let equity =
            |mover: Seat| Ok::<_, Error>(run.opening(&self.rules().start().with_mover(mover))?.0);
        let equities =
            run.solve(progress).and_then(|()| Ok([equity(Seat::Light)?, equity(Seat::Dark)?]));
        claim.release(equities)
    }
}
