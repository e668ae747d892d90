//! A solved variant: the mover's share in every position, mapped from the cache.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::simd::dispatch_narrow;
use fearless_simd::Level;
use serde::{Deserialize, Serialize};

use super::SolveTask;
use super::index::{CellLookup, Index};
use super::kernel::ONE;
use super::run::Run;
use crate::cache::{Header, Sealed};
use crate::error::{FileContext, Result};
use crate::game::{Objective, Position, Rules, Seat, Turn};
use crate::sim::{Evaluator, RankedChoice};
use crate::text::counted;
use crate::variant::Variant;

const REACHABLE: &str = "play stays within the index";

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Details {
    /// Light's share at the start, which the cells would round.
    start: f64,
    error: f64,
    cell_bytes: usize,
}

/// The value of every position of a variant under perfect play. Cloning one is cheap.
///
/// A value is light's chance of winning, or for [`Objective::Counters`] the counters that light can
/// expect to have won when the game ends.
#[derive(Clone, Debug)]
pub struct Solution {
    variant: Variant,
    objective: Objective,
    details: Details,
    index: Arc<Index>,
    cells: Arc<Sealed>,
    path: PathBuf,
}

/// Joins a run's layers into a table.
pub fn write(run: &Run<'_>, path: &Path) -> Result<()> {
    let task = run.task;
    let rules = run.task.rules();
    let (start, error) = run.opening(&rules.start())?;
    let cell_bytes = task.cell_bytes();
    let positions = counted(run.index.cells(), "position");
    let about =
        format!("table for `{}`, {positions}, tolerance {:e}", task.objective, task.tolerance);
    Header::new(run.key, task.variant.label(), &about, &Details { start, error, cell_bytes }).write(
        path,
        |payload| {
            for id in run.index.shape.layers(rules) {
                for shares in
                    run.layer(id).map_err(io::Error::other)?.0.payload::<u32>().chunks(1 << 16)
                {
                    let narrow = |&share: &u32| {
                        ((u64::from(share) * u64::from(u16::MAX) + u64::from(ONE / 2)) >> 31) as u16
                    };
                    match cell_bytes {
                        2 => payload.add(&shares.iter().map(narrow).collect::<Vec<_>>())?,
                        _ => payload.add(shares)?,
                    }
                }
            }
            Ok(())
        },
    )
}

impl Solution {
    pub(super) fn new(
        task: &SolveTask<'_>,
        index: Index,
        cells: Sealed,
        path: PathBuf,
    ) -> Result<Self> {
        let fits = |details: &Details| {
            cells.payload::<u8>().len() as u64 == index.cells() * details.cell_bytes as u64
        };
        let details = cells
            .details()
            .filter(fits)
            .ok_or("it is not a table of these rules")
            .cannot("use", &path)?;
        let variant = task.variant.clone();
        let objective = task.objective;
        Ok(Self {
            variant,
            objective,
            details,
            index: Arc::new(index),
            cells: Arc::new(cells),
            path,
        })
    }

    /// The unfinished positions, with one side to move where the seats mirror each other.
    pub fn positions(&self) -> u64 {
        self.index.cells()
    }

    /// The value before the first roll.
    pub fn start_value(&self) -> f64 {
        self.objective.amount(self.variant.rules(), self.details.start)
    }

    /// The estimated error of [`Self::start_value`].
    pub fn start_error(&self) -> f64 {
        self.span(self.details.error)
    }

    /// The estimated error of [`Self::value`], which the table's cells add their rounding to.
    pub fn value_error(&self) -> f64 {
        self.span(
            self.details.error
                + if self.details.cell_bytes == 2 { 0.5 / f64::from(u16::MAX) } else { 0.0 },
        )
    }

    /// The estimated error as a share of all that is played for, which is what the tolerance
    /// limits.
    pub(crate) fn equity_error(&self) -> f64 {
        self.details.error
    }

    fn span(&self, shares: f64) -> f64 {
        self.objective.amount(self.variant.rules(), shares)
            - self.objective.amount(self.variant.rules(), 0.0)
    }

    /// `None` if the position has a piece where no roll can take it.
    pub fn value(&self, position: &Position) -> Option<f64> {
        let rules = self.variant.rules();
        if *position == rules.start() {
            return Some(self.start_value());
        }
        let is_known = position.is_over() || self.index.cell(position).is_some();
        is_known.then(|| {
            self.objective.amount(rules, (&mut &*self).equity(rules, position, Seat::Light))
        })
    }

    /// Every choice of a turn of this variant, best first. `None` where [`Self::value`] is.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// let variant = urlab::Variant::load("finkel+pieces=2")?;
    /// let solution = urlab::Solver::new(&variant).cache(folder.path()).solve()?;
    /// let rules = variant.rules();
    /// let position = rules.parse_position("0,13/14,15/L")?;
    /// let turn = rules.turn(&position, rules.roll(1).unwrap()).unwrap();
    /// let best = solution.rank(&turn).unwrap()[0];
    /// assert_eq!(best.cost, 0.0);
    /// # Ok::<(), urlab::Error>(())
    /// ```
    pub fn rank(&self, turn: &Turn<'_>) -> Option<Vec<RankedChoice>> {
        let is_known = turn.rules().cache_key(true) == self.variant.rules().cache_key(true);
        (is_known && self.index.cell(turn.position()).is_some())
            .then(|| Evaluator::rank(&mut &*self, turn))
    }

    /// The table's file in the cache.
    pub fn path(&self) -> &Path {
        &self.path
    }

    #[inline(always)]
    pub(crate) fn search(&self, position: &Position) -> CellLookup {
        self.index.search(position)
    }

    /// The mover's share in each of some unfinished positions that play can reach. Many at once
    /// take far less time each.
    pub(crate) fn read_all(&self, searches: &mut [CellLookup], shares: &mut Vec<f64>) {
        dispatch_narrow!(Level::new(), _simd => {
            self.index.find(searches).expect(REACHABLE);
            shares.extend(searches.iter().map(|search| self.read(search.cell as usize)));
        });
    }

    #[inline(always)]
    fn read(&self, cell: usize) -> f64 {
        match self.details.cell_bytes {
            2 => f64::from(self.cells.payload::<u16>()[cell]) * (1.0 / f64::from(u16::MAX)),
            _ => f64::from(self.cells.payload::<u32>()[cell]) * (1.0 / f64::from(ONE)),
        }
    }
}

impl Evaluator for &Solution {
    fn objective(&self) -> Objective {
        self.objective
    }

    #[inline]
    fn movers_equity(&mut self, _: &Rules, position: &Position) -> f64 {
        self.read(self.index.cell(position).expect(REACHABLE) as usize)
    }
}
