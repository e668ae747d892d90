//! A solved variant: the mover's share in every position, mapped from the cache.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::Problem;
use super::index::{Index, Search};
use super::kernel::ONE;
use super::run::Run;
use crate::cache::{Header, Sealed};
use crate::error::{FileContext, Result};
use crate::game::{Objective, Position, Rules, Seat};
use crate::play::Evaluator;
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
/// A value is light's chance of winning, or for [`Objective::Counters`] the counters that light can expect to have won
/// when the game ends.
#[derive(Clone, Debug)]
pub struct Solution {
    variant: Variant,
    objective: Objective,
    details: Details,
    index: Arc<Index>,
    cells: Arc<Sealed>,
    pub(crate) path: PathBuf,
}

/// Joins a run's layers into a table.
pub fn write(run: &Run<'_>, path: &Path) -> Result<()> {
    let (problem, rules) = (run.problem, run.problem.rules());
    let ((start, error), cell_bytes) = (run.opening(&rules.start())?, problem.cell_bytes());
    let positions = counted(run.index.cells(), "position");
    let about = format!("table for `{}`, {positions}, tolerance {:e}", problem.objective, problem.tolerance);
    Header::new(run.key, problem.variant.label(), &about, &Details { start, error, cell_bytes }).write(
        path,
        |payload| {
            for id in run.index.shape.layers(rules) {
                for shares in run.layer(id).map_err(io::Error::other)?.0.payload::<u32>().chunks(1 << 16) {
                    let narrow =
                        |&share: &u32| ((u64::from(share) * u64::from(u16::MAX) + u64::from(ONE / 2)) >> 31) as u16;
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
    pub(super) fn new(problem: &Problem<'_>, index: Index, cells: Sealed, path: PathBuf) -> Result<Self> {
        let fits = |details: &Details| cells.payload::<u8>().len() as u64 == index.cells() * details.cell_bytes as u64;
        let details = cells.details().filter(fits).ok_or("it is not a table of these rules").cannot("use", &path)?;
        let (variant, objective) = (problem.variant.clone(), problem.objective);
        Ok(Self { variant, objective, details, index: Arc::new(index), cells: Arc::new(cells), path })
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
        self.span(self.details.error + if self.details.cell_bytes == 2 { 0.5 / f64::from(u16::MAX) } else { 0.0 })
    }

    /// The estimated error as a share of all that is played for, which is what the tolerance limits.
    pub(crate) fn share_error(&self) -> f64 {
        self.details.error
    }

    fn span(&self, shares: f64) -> f64 {
        self.objective.amount(self.variant.rules(), shares) - self.objective.amount(self.variant.rules(), 0.0)
    }

    /// `None` if the position has a piece where no roll can take it.
    pub fn value(&self, position: &Position) -> Option<f64> {
        let rules = self.variant.rules();
        if *position == rules.start() {
            return Some(self.start_value());
        }
        let is_known = position.over || self.index.cell(position).is_some();
        is_known.then(|| self.objective.amount(rules, (&mut &*self).share(rules, position, Seat::Light)))
    }

    #[inline(always)]
    pub(crate) fn search(&self, position: &Position) -> Search {
        self.index.search(position)
    }

    /// The mover's share in each of some unfinished positions that play can reach. Many at once take far less time each.
    pub(crate) fn read_all(&self, searches: &mut [Search], shares: &mut Vec<f64>) {
        dispatch!(Level::new(), _simd => {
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
    fn movers_share(&mut self, _: &Rules, position: &Position) -> f64 {
        self.read(self.index.cell(position).expect(REACHABLE) as usize)
    }
}
