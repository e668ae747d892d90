//! Exact equities by value iteration over every position.
//!
//! docs/proof.md argues the bounds.
//!
//! - `answer` looks for a `task` in the cache, `run` solves stage after stage, and `table` stores the
//!   result.
//! - `endgame`, `shape`, `roster` and `index` number the positions.
//! - `rows` and `general` are the two kinds of `stage`. Both compile `terms` for the `kernel`.
//! - `converge` sweeps a stage until it has proven `bounds`.
//! - `values`, `spool`, `layer` and `checkpoint` keep things in memory or on the disk.
//! - `census` and `cost` say what a solve takes.
//!
//! | Term | Meaning |
//! |---|---|
//! | Equity | What a position is worth to a side, from 0 to 1. The two sides' equities add up to 1. |
//! | Layer | The positions with one side to move and given counts of pieces home and supplies spent. |
//! | Stage | A layer and its twin, which has the other side to move. They depend on each other, so they are solved together. |
//! | Endgame | The layers with enough pieces home. Play never leaves them, so they can be solved and stored alone. |
//! | Roster | Every arrangement of one side's pieces. |
//! | Group | The arrangements in a roster that hold the same contested squares. With a purse, a group is called a party. |
//! | Block | One of the mover's parties against one of the opponent's, as a matrix with a cell for each position. |
//! | Row | One of the mover's arrangements against every arrangement in the opponent's group. |
//! | Program | The moves of some rows, compiled once by the engine into lists of the rows that they lead to. |
//! | Plane | One number for each position of a stage. A stage has one plane of estimates, and then two of bounds. |
//! | Values | A stage's planes. As much as fits is in memory, and the rest is in a file. |
//! | Sweep | One Gauss-Seidel pass over a stage, which replays the programs on SIMD vectors. |
//! | Batch, wave | A batch is the positions that one thread updates together. A wave is the batches that run at the same time. |
//!
//! The mover has the same moves against every arrangement in a group, so a move leads from a whole
//! row to a whole row.
//!
//! ```text
//! A layer                     the opponent's groups
//!                             X         Y      Z
//!                          +---------+------+------+
//!                       A  | . . . . | . .  | . .  |   Each box is a block, and each dot a position.
//!   the mover's groups     | r r r r | . .  | . .  |   A move takes the row r to the row s.
//!                          +---------+------+------+
//!                       B  | s s s s | none | . .  |   B and Y need the same square, so they have
//!                          +---------+------+------+   no block.
//! ```
//!
//! Pieces never leave home, so stages are solved from the end of the game. Stages with the same
//! total of pieces home are independent, and run in parallel if they fit in memory together.
//!
//! ```text
//! Pieces home (light, dark) with three a side, in the order of solving:
//!
//!   (2,2)  ->  (2,1)  ->  (2,0)  ->  (1,0)  ->  (0,0)
//!              (1,2)      (1,1)      (0,1)
//!                         (0,2)
//! ```
//!
//! The *row sweep* visits a block and its twin together. It reads the other blocks that their moves
//! lead to once, from memory or from the file, and then updates the pair a few times in the
//! processor's cache. No block of a wave reads another, so the result is that of visiting them one
//! by one, whatever the threads and the memory.
//!
//! Some rules make a move depend on more of the opponent than its contested squares, or send a
//! captured piece elsewhere than to waiting. They demand the *general sweep*, in which the engine
//! compiles a program for each position, and eight positions share a vector. It also serves where
//! blocks are too small or too large for the row sweep. It uses the same index and stages. Debug
//! builds try a second column of the row programs, to catch a rule that should have demanded it.
//!
//! After every fourth sweep the estimates leap ahead along their last change, which saves up to a
//! third of the sweeps. Nothing rests on the estimates being right, since the proof checks the
//! bounds that are guessed from them.
//!
//! | Choice | Reason |
//! |---|---|
//! | 31-bit fixed point | Single floats are too coarse for long games, and integer arithmetic is the same on every instruction set. |
//! | Fixed waves, each batch on a copy | No result depends on timing, and the threads need no `unsafe`. |
//! | One side's progress orders the waves before the other's | That side's captures are then followed within a sweep, which saves about a quarter of the sweeps. |
//! | A large block is updated several times in a sweep | Most moves there are on private squares and stay inside the block. |
//! | No over-relaxation or momentum | Over-relaxation diverges, and momentum costs as much as it saves. |

mod answer;
mod bounds;
mod census;
mod checkpoint;
mod converge;
mod cost;
mod endgame;
mod extrapolate;
mod general;
mod index;
mod kernel;
mod layer;
mod length;
mod roster;
mod rows;
mod run;
mod shape;
mod spool;
mod stage;
mod table;
mod task;
mod terms;
#[cfg(test)]
mod tests;
mod units;
mod values;

pub(crate) use answer::SolveLimit;
pub(crate) use index::CellLookup;
pub use table::Solution;
pub(crate) use task::{DEFAULT_TOLERANCE, Policy, SolveTask};

use crate::error::{Error, Result};
use crate::game::{BySeat, Objective, Position};
use crate::host::on_threads;
use crate::progress::Progress;
use crate::store::Cache;
use crate::variant::Variant;

/// Solves a variant, or opens its table if the cache has one. The table is the same on any machine,
/// thread count and memory.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// let variant = urlab::Variant::load("finkel+pieces=2")?;
/// let solution = urlab::Solver::new(&variant).cache(folder.path()).solve()?;
/// assert!((solution.start_value() - 0.518573).abs() < 2e-6);
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    variant: Variant,
    objective: Objective,
    tolerance: f64,
    threads: Option<usize>,
    cache: Cache,
    limit: SolveLimit,
    /// The pieces home from which it solves.
    from: BySeat<u8>,
}

impl Solver {
    /// A solver of this variant for the win.
    pub fn new(variant: &Variant) -> Self {
        Self {
            variant: variant.clone(),
            objective: Objective::Win,
            tolerance: DEFAULT_TOLERANCE,
            threads: None,
            cache: Cache::default(),
            limit: SolveLimit::Unlimited { memory: None },
            from: BySeat([0, 0]),
        }
    }

    /// What both sides play for.
    pub fn objective(mut self, objective: Objective) -> Self {
        self.objective = objective;
        self
    }

    /// The error allowed in a value, as a share of all that is played for: from 1e-8 to 0.01. The
    /// default is 1e-6. Anything less doubles the table, whose cells then have 32 bits.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.tolerance = tolerance;
        self
    }

    /// How many threads solve. The default, and 0, is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Where tables are kept: a folder, or any [`Cache`].
    pub fn cache(mut self, cache: impl Into<Cache>) -> Self {
        self.cache = cache.into();
        self
    }

    /// The bytes of memory that it works within, using the disk for the rest. The default is most of
    /// what is free.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.limit = SolveLimit::Unlimited { memory: Some(bytes) };
        self
    }

    /// Solves only the endgame that has at least this position's pieces home, which may be a tiny
    /// part of the game. The solution has no values for the other positions.
    ///
    /// ```
    /// let variant = urlab::Variant::load("finkel")?;
    /// let position = variant.rules().parse_position("14,15,15,15,15,15,15/14,15,15,15,15,15,15/L")?;
    /// let solver = urlab::Solver::new(&variant).cache(urlab::Cache::in_memory());
    /// let endgame = solver.endgame(&position).solve()?;
    /// // Each side needs a 1, which comes one time in four.
    /// assert!((endgame.value(&position).unwrap() - 4.0 / 7.0).abs() < 1e-5);
    /// assert_eq!(endgame.value(&variant.rules().start()), None);
    /// # Ok::<(), urlab::Error>(())
    /// ```
    pub fn endgame(mut self, position: &Position) -> Self {
        // Nothing follows a finished game, so the least of all endgames will do.
        let last = |seat| self.variant.rules().track(seat).to_win() - 1;
        self.from = if position.is_over() { BySeat::from_fn(last) } else { position.homes() };
        self
    }

    /// Refuses a solve that would keep a user waiting. A table that is in the cache is still
    /// opened, and so is one of a smaller tolerance or of a larger endgame.
    pub fn only_if_quick(mut self) -> Self {
        self.limit = SolveLimit::Quick;
        self
    }

    /// Solves, however long that takes.
    ///
    /// # Errors
    /// If it does not fit this machine, play can go on for ever, or the cache cannot be written.
    pub fn solve(&self) -> Result<Solution> {
        self.solve_with(&())
    }

    /// As [`Self::solve`], reporting progress. A cancelled solve continues later from its last
    /// finished layer or checkpoint.
    ///
    /// # Errors
    /// As [`Self::solve`], or if it is cancelled.
    pub fn solve_with(&self, progress: &dyn Progress) -> Result<Solution> {
        let task = SolveTask::best_play(&self.variant, self.objective, self.tolerance)?;
        let is_quick = matches!(self.limit, SolveLimit::Quick);
        let task = task.endgame_from(self.from);
        let task = if is_quick { task.or_finer(&self.cache) } else { task };
        on_threads(self.threads, || task.solution(&self.cache, self.limit, progress))
    }

    /// The mean rolls of a game in which both sides play by this solver's solution.
    ///
    /// # Errors
    /// As [`Self::solve_with`], if the games are too long to count, or if the solution is only an
    /// endgame's.
    pub fn rolls_mean(&self, solution: &Solution, progress: &dyn Progress) -> Result<f64> {
        if !solution.covers(&self.variant.rules().start()) {
            return Err(Error::input("the length of a game needs the whole game's solution"));
        }
        let task = SolveTask::best_play(&self.variant, self.objective, self.tolerance)?;
        on_threads(self.threads, || task.rolls_mean(solution, &self.cache, self.limit, progress))
    }
}
