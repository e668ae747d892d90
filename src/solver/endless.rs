//! Proving that games end. Otherwise one side's equity is not 1 minus the other's.
//!
//! A *seeker* makes only choices that are as good as its best, and tries to end the game. A
//! *staller* does anything to keep it going. If the seeker can end the game from every position,
//! then each side can secure its equity against any opponent.
//!
//! The check finds a greatest fixed point. Every position starts out marked as possibly endless,
//! and sweeps clear the marks of positions from which the game can end, until nothing changes.

use fearless_simd::prelude::*;
use fearless_simd::u32x4;
use rayon::prelude::*;

use super::index::Block;
use super::kernel::{self, Code, Flip, ONE, PlainEquities, RowSources, Strip};
use super::stage::Stage;
use super::sweep::{Sweeper, Update};
use crate::game::Position;

/// The two lowest bits of a cell are marks that play may go on for ever. This one applies if the
/// mover is the seeker, and the next if it is the staller.
const SEEKER: u32 = 1;
const STALLER: u32 = 2;
const MARKS: u32 = SEEKER | STALLER;
/// A thread sets or clears the marks of this many cells at a time.
const CHUNK_CELLS: usize = 1 << 16;
/// The slack is twice the stage's error, up to this error, plus some units for rounding.
const MAX_SLACK_ERROR: f64 = 1e-4;
const ROUNDING_SLACK: u32 = 64;

/// The sweep that clears marks and leaves equities as they are.
struct MarkElimination {
    /// Equities this close count as equal. It is a multiple of 4, so adding it keeps the marks.
    slack: u32,
}

/// The choices of one roll so far.
struct RollChoices<S: Simd, const N: usize> {
    /// The cell of the seeker's choice. An unmarked choice gets the slack as a bonus.
    picked: Strip<S, N>,
    /// The union of the choices' bits, since the staller takes any choice that keeps play going.
    any_marks: Strip<S, N>,
}

impl<S: Simd, const N: usize> RollChoices<S, N> {
    #[inline(always)]
    fn new(simd: S, elimination: &MarkElimination, rows: RowSources<'_>, sources: &[u32]) -> Self {
        let mut choices =
            Self { picked: [S::u32s::splat(simd, 0); N], any_marks: [S::u32s::splat(simd, 0); N] };
        for &source in sources {
            choices.add(elimination, rows.load(simd, source));
        }
        choices
    }

    #[inline(always)]
    fn add(&mut self, elimination: &MarkElimination, strip: Strip<S, N>) {
        for ((picked, any_marks), cells) in
            self.picked.iter_mut().zip(&mut self.any_marks).zip(strip)
        {
            // The subtraction gives all ones where the seeker's mark is clear, and 0 where it is
            // set.
            *picked = picked.max(cells + (((cells & SEEKER) - 1) & elimination.slack));
            *any_marks |= cells;
        }
    }

    /// Clears the marks that this roll does not keep. Play is endless only if it is after every
    /// roll.
    #[inline(always)]
    fn intersect_marks(self, marks: &mut Strip<S, N>) {
        for ((marks, picked), any_marks) in marks.iter_mut().zip(self.picked).zip(self.any_marks) {
            *marks &= picked & SEEKER | any_marks & STALLER;
        }
    }
}

#[inline(always)]
fn with_marks<S: Simd, const N: usize>(
    mut equities: Strip<S, N>,
    marks: Strip<S, N>,
) -> Strip<S, N> {
    for (equities, marks) in equities.iter_mut().zip(marks) {
        *equities = *equities & !MARKS | marks;
    }
    equities
}

impl Flip for MarkElimination {
    #[inline(always)]
    fn flip<S: Simd>(cells: u32x4<S>) -> u32x4<S> {
        PlainEquities::flip(cells & !MARKS) | (cells & SEEKER) << 1 | (cells & STALLER) >> 1
    }
}

impl Update for MarkElimination {
    fn visits(&self, _: &Block) -> usize {
        2
    }

    #[inline(always)]
    fn row<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: RowSources<'_>,
        code: &mut Code<'_>,
        terms: u32,
    ) -> Strip<S, N> {
        let equities = kernel::row(simd, rows, &mut code.clone(), terms);
        let mut marks = [S::u32s::splat(simd, MARKS); N];
        for _ in 0..terms {
            let (sources, _, gambles) = code.term();
            let mut choices = RollChoices::new(simd, self, rows, sources);
            if gambles {
                let equities = kernel::gamble(simd, rows, &mut code.clone());
                let mut marks = [S::u32s::splat(simd, MARKS); N];
                for _ in 0..code.word() {
                    RollChoices::new(simd, self, rows, code.term().0).intersect_marks(&mut marks);
                }
                choices.add(self, with_marks::<S, N>(equities, marks));
            }
            choices.intersect_marks(&mut marks);
        }
        with_marks::<S, N>(equities, marks)
    }

    /// Restores the equities, keeps cleared marks clear, and returns the sum of the marks left.
    #[inline(always)]
    fn finish_batch(&self, old: &[u32], new: &mut [u32]) -> u32 {
        let mut left = 0;
        for (new, &old) in new.iter_mut().zip(old) {
            *new = old & (*new | !MARKS);
            left += *new & MARKS;
        }
        left
    }
}

/// How close two equities of a stage with this error must be to count as equal.
pub fn slack(error: f64) -> u32 {
    (2.0 * error.min(MAX_SLACK_ERROR) * f64::from(ONE)) as u32 + ROUNDING_SLACK
}

/// A position from which play may go on for ever, if there is one. It overwrites the two lowest
/// bits of every cell in the arena.
pub fn find(
    stage: &Stage<'_>,
    sweeper: &mut Sweeper<'_>,
    arena: &mut [u32],
    error: f64,
) -> Option<Position> {
    let (own, known) = arena.split_at_mut(stage.own_cells());
    own.par_chunks_mut(CHUNK_CELLS)
        .for_each(|cells| cells.iter_mut().for_each(|cell| *cell |= MARKS));
    known
        .par_chunks_mut(CHUNK_CELLS)
        .for_each(|cells| cells.iter_mut().for_each(|cell| *cell &= !MARKS));
    let elimination = MarkElimination { slack: slack(error) & !MARKS };
    let mut summaries = vec![1; stage.batches.len()];
    let mut before = u64::MAX;
    loop {
        sweeper.sweep(arena, &elimination, &mut summaries);
        match summaries.iter().copied().map(u64::from).sum() {
            0 => return None,
            left if left == before => break,
            left => before = left,
        }
    }
    stage.halves().find_map(|half| {
        stage.equities(half).find_map(|(block, cells)| {
            let cell = arena[cells].iter().position(|cell| cell & MARKS != 0)?;
            let columns = block.columns as usize;
            Some(stage.index.position(
                stage.rules,
                stage.layers[half],
                &block,
                cell / columns,
                cell % columns,
            ))
        })
    })
}
