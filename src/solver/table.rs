//! A solved variant: the mover's equity in every position, mapped from the cache.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::index::{CellLookup, Index};
use super::run::SolveRun;
use super::shape::LayerId;
use super::task::SolveTask;
use super::units::ONE;
use crate::error::{Error, FileContext, Result};
use crate::game::{Objective, Position, Rules, Seat, Turn};
use crate::sim::{Evaluator, RankedChoice};
use crate::simd::{self, dispatch_narrow};
use crate::store::{Durability, Header, Location, Sealed};
use crate::text::counted;
use crate::variant::Variant;

const REACHABLE: &str = "play stays within the index";

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct TableDetails {
    /// Light's equity at the start, kept apart because 16-bit cells would round it. An endgame has none.
    start: Option<f64>,
    /// The most by which any equity was wrong before it was rounded to a cell.
    error: f64,
    /// Without it, the error is only an estimate.
    #[serde(default)]
    is_proven: bool,
    cell_bytes: usize,
}

/// The value of every position of a variant under perfect play. Cloning one is cheap.
///
/// A value is light's chance of winning, or for [`Objective::Counters`] the counters that light can
/// expect to have won when the game ends.
#[derive(Clone, Debug)]
pub struct Solution {
    variant: Arc<Variant>,
    objective: Objective,
    details: TableDetails,
    /// Whether cells of 32 bits are read as if they had 16.
    is_rounded: bool,
    index: Arc<Index>,
    cells: Arc<Sealed>,
    path: PathBuf,
}

/// Joins a run's layers into a table.
pub fn write(run: &SolveRun<'_>, file: &Location) -> Result<()> {
    let task = run.task;
    let rules = run.task.rules();
    let start = match task.endgame() {
        Some(_) => None,
        None => Some(run.opening(&rules.start())?.0),
    };
    let layers = run.index.shape.layers(rules);
    let larger_bound =
        |error: f64, &id: &LayerId| Ok::<_, Error>(error.max(run.file(id).open()?.bound));
    let error = layers.iter().try_fold(0.0, larger_bound)?;
    let cell_bytes = task.cell_bytes();
    let positions = counted(run.index.cells(), "position");
    let from = task.endgame().map(|from| format!(" from {from} home")).unwrap_or_default();
    let about = format!(
        "table for `{}`{from}, {positions}, tolerance {:e}",
        task.objective, task.tolerance
    );
    let details = TableDetails { start, error, is_proven: true, cell_bytes };
    let header = Header::new(run.key, task.variant.label(), &about, &details);
    header.write(file, Durability::Synced, |payload| {
        layers.into_iter().try_for_each(|id| {
            let layer = run.file(id).open().map_err(io::Error::other)?;
            layer.view(0).stream(layer.cells, |_, equities| match cell_bytes {
                2 => payload.add(&equities.iter().copied().map(to_u16).collect::<Vec<_>>()),
                _ => payload.add(equities),
            })
        })
    })
}

/// Rounds a fixed-point equity to 16 bits, in which `u16::MAX` stands for 1.
fn to_u16(equity: u32) -> u16 {
    ((u64::from(equity) * u64::from(u16::MAX) + u64::from(ONE / 2)) >> 31) as u16
}

impl Solution {
    pub(super) fn new(
        task: &SolveTask<'_>,
        index: Index,
        cells: Sealed,
        path: PathBuf,
    ) -> Result<Self> {
        let fits = |details: &TableDetails| {
            cells.payload::<u8>().len() as u64 == index.cells() * details.cell_bytes as u64
        };
        let details: TableDetails = cells
            .details()
            .filter(fits)
            .ok_or("it is not a table of these rules")
            .cannot("use", &path)?;
        task.check_settled(details.error)?;
        let variant = task.variant.clone();
        let objective = task.objective;
        Ok(Self {
            variant: Arc::new(variant),
            objective,
            details,
            is_rounded: false,
            index: Arc::new(index),
            cells: Arc::new(cells),
            path,
        })
    }

    /// Rounding makes equal choices tie as they do in the usual table.
    pub(super) fn rounded(self) -> Self {
        Self { is_rounded: true, ..self }
    }

    /// The unfinished positions, with one side to move where the seats mirror each other.
    pub fn positions(&self) -> u64 {
        self.index.cells()
    }

    /// Whether it covers a position. Only the solution of an [endgame](super::Solver::endgame) leaves any out.
    #[inline]
    pub fn covers(&self, position: &Position) -> bool {
        self.index.shape.endgame.contains(position)
    }

    /// The value before the first roll. It is NaN for an endgame.
    pub fn start_value(&self) -> f64 {
        self.objective.amount(self.variant.rules(), self.details.start.unwrap_or(f64::NAN))
    }

    /// The least and the most that the value before the first roll can be. It is `None` for a table
    /// that is not [proven](Self::is_proven), and for an endgame.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// let variant = urlab::Variant::load("finkel+pieces=2")?;
    /// let solution = urlab::Solver::new(&variant).cache(folder.path()).solve()?;
    /// let [low, high] = solution.start_bounds().unwrap();
    /// assert!(low < 0.51857291 && 0.51857291 < high && high - low <= 2e-6);
    /// # Ok::<(), urlab::Error>(())
    /// ```
    pub fn start_bounds(&self) -> Option<[f64; 2]> {
        let TableDetails { start, error, is_proven, .. } = self.details;
        let value =
            |equity: f64| self.objective.amount(self.variant.rules(), equity.clamp(0.0, 1.0));
        start.filter(|_| is_proven).map(|start| [start - error, start + error].map(value))
    }

    /// Whether the errors are proven bounds. A table that was stored without them has only estimates.
    pub fn is_proven(&self) -> bool {
        self.details.is_proven
    }

    /// The most by which [`Self::start_value`] can be wrong.
    pub fn start_error(&self) -> f64 {
        self.in_value_units(self.details.error)
    }

    /// The most by which [`Self::value`] can be wrong, which the table's cells add their rounding to.
    pub fn value_error(&self) -> f64 {
        let rounding = if self.details.cell_bytes == 2 { 0.5 / f64::from(u16::MAX) } else { 0.0 };
        self.in_value_units(self.details.error + rounding)
    }

    /// The error as an equity, which is what the tolerance limits.
    #[cfg(feature = "cli")]
    pub(crate) fn equity_error(&self) -> f64 {
        self.details.error
    }

    /// Converts a difference between equities to one between values.
    fn in_value_units(&self, equity: f64) -> f64 {
        self.objective.amount(self.variant.rules(), equity)
            - self.objective.amount(self.variant.rules(), 0.0)
    }

    /// `None` if the position is not [covered](Self::covers), or has a piece where no roll can take it.
    pub fn value(&self, position: &Position) -> Option<f64> {
        let rules = self.variant.rules();
        if !self.covers(position) {
            return None;
        } else if *position == rules.start() {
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
        let rules = self.variant.rules();
        // Writing the keys takes far longer than the ranking.
        let is_known = std::ptr::eq(turn.rules(), rules)
            || turn.rules().cache_key(true) == rules.cache_key(true);
        (is_known && self.covers(turn.position()) && self.index.cell(turn.position()).is_some())
            .then(|| Evaluator::rank(&mut &*self, turn))
    }

    /// The table's file in the cache. One in a [cache in memory](crate::Cache::in_memory) has only a
    /// name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Differs for tables whose cells differ.
    pub(super) fn checksum(&self) -> u64 {
        self.cells.header.checksum
    }

    /// Starts a lookup for [`Self::read_all`].
    #[inline(always)]
    pub(crate) fn search(&self, position: &Position) -> CellLookup {
        self.index.begin_lookup(position)
    }

    /// Appends the mover's equity in each of some unfinished positions that play can reach. This is
    /// much faster than reading them one by one, because their cache misses overlap.
    pub(crate) fn read_all(&self, lookups: &mut [CellLookup], equities: &mut Vec<f64>) {
        dispatch_narrow!(simd::level(), _simd => {
            self.index.find(lookups).expect(REACHABLE);
            let cells = self.cells.payload();
            equities.extend(lookups.iter().map(|lookup| self.read(cells, lookup.cell as usize)));
        });
    }

    #[inline(always)]
    fn read(&self, cells: &[u8], cell: usize) -> f64 {
        let narrow = |equity: u16| f64::from(equity) * (1.0 / f64::from(u16::MAX));
        if self.details.cell_bytes == 2 {
            return narrow(u16::from_le_bytes(cells.as_chunks().0[cell]));
        }
        let wide = u32::from_le_bytes(cells.as_chunks().0[cell]);
        if self.is_rounded {
            narrow(to_u16(wide))
        } else {
            f64::from(wide) * (1.0 / f64::from(ONE))
        }
    }
}

impl Evaluator for &Solution {
    fn objective(&self) -> Objective {
        self.objective
    }

    #[inline]
    fn movers_equity(&mut self, _: &Rules, position: &Position) -> f64 {
        self.read(self.cells.payload(), self.index.cell(position).expect(REACHABLE) as usize)
    }
}
