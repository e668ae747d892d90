//! Getting a task's answer from the cache, or else solving for it.

use super::cost::{Cost, Resources};
use super::endgame::Endgame;
use super::index::Index;
use super::run::SolveRun;
use super::table::{self, Solution};
use super::task::{DEFAULT_TOLERANCE, SolveTask};
use crate::error::{Error, Remedy, Result};
use crate::game::{Objective, Seat};
use crate::progress::Progress;
use crate::store::{Cache, Location, Slot};
use crate::text::shell_word;

/// Openings that are less sure than this are not worth the name of exact.
const MAX_OPENING_ERROR: f64 = 1e-4;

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

impl SolveTask<'_> {
    fn slot(&self, cache: &Cache) -> Result<Slot> {
        cache.slot("table", self.key())
    }

    /// Where the cache lacks this task's table but has one of a smaller tolerance or of more of the
    /// game, the task of that.
    pub fn or_finer(self, cache: &Cache) -> Self {
        let task_of = |key: &String| {
            let field = |name: &str| key.lines().find_map(|line| line.strip_prefix(name));
            let endgame = field("from = ").map_or(Some(Endgame::WHOLE_GAME), Endgame::parse)?;
            let task =
                Self { tolerance: field("tolerance = ")?.parse().ok()?, ..self.only(endgame) };
            let serves = task.tolerance <= self.tolerance && endgame.includes(&self.shape.endgame);
            (serves && task.key() == *key).then_some(task)
        };
        let mut keys = cache.keys("table");
        keys.sort();
        let tasks = keys.iter().filter_map(task_of);
        tasks.max_by(|a, b| a.tolerance.total_cmp(&b.tolerance)).unwrap_or(self)
    }

    /// The table that a bot plays from, which may be a [finer](Self::or_finer) one. Two tables can
    /// order all but equal choices differently, so a run keeps to the one that it began with.
    pub fn for_play(self, cache: &Cache, progress: &dyn Progress) -> Result<Solution> {
        let name = self.slot(cache)?.name("tolerance");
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
        let slot = task.slot(cache).ok()?;
        let cells = slot.open().ok()?;
        Solution::new(&task, Index::new(self.rules(), task.shape), cells, slot.file.path).ok()
    }

    /// Refuses a solve that is too large.
    pub fn check(&self, cache: &Cache, limit: SolveLimit) -> Result<Cost> {
        let cost = self.cost();
        let disk = self.slot(cache)?.file.room();
        self.check_fits(&cost, Resources { memory: limit.memory(), disk })?;
        if matches!(limit, SolveLimit::Quick) && !cost.is_quick() {
            let objective =
                if self.objective == Objective::Win { "" } else { " --objective counters" };
            let tolerance = (self.tolerance != DEFAULT_TOLERANCE)
                .then(|| format!(" --tolerance {:e}", self.tolerance));
            let label = self.label();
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
        if self.slot(cache)?.file.open().is_err() {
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
        let slot = self.slot(cache)?;
        let index = std::cell::OnceCell::new();
        let new_index = || Index::new(self.rules(), self.shape);
        let announce = || {
            let cost = self.check(cache, limit)?.within(limit.memory());
            progress.note(&format!("{}: {cost}.", self.label()));
            Ok(())
        };
        let cells = slot.obtain(progress, announce, |workspace| {
            let run = self.run(index.get_or_init(new_index), &slot, workspace, limit);
            run.solve(progress)?;
            // Without locks another run may have finished first, and be reading its table.
            if slot.open().is_ok() { Ok(()) } else { table::write(&run, &slot.file) }
        })?;
        Solution::new(self, index.into_inner().unwrap_or_else(new_index), cells, slot.file.path)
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
        let slot = self.slot(cache)?;
        slot.work(progress, |workspace| {
            let index = Index::new(self.rules(), self.shape);
            let run = self.run(&index, &slot, workspace, limit);
            run.solve(progress)?;
            let start = self.rules().start();
            let opening = |mover: Seat| match run.opening(&start.with_mover(mover))? {
                (value, ..=MAX_OPENING_ERROR) => Ok(value),
                _ => Err(self.unsettled()),
            };
            Ok([opening(Seat::Light)?, opening(Seat::Dark)?])
        })
    }

    fn run<'b>(
        &'b self,
        index: &'b Index,
        slot: &'b Slot,
        workspace: &'b Location,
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
