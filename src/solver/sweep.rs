//! One Gauss-Seidel sweep over a stage, on all threads.
//!
//! Waves run in a fixed order. Each batch of a wave is updated on a copy, and the copies are
//! written back when the wave ends. The result therefore does not depend on the number of threads
//! or on their timing.

use crate::simd::dispatch;
use fearless_simd::Level;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::SolveTask;
use super::index::Block;
use super::kernel::{self, Code, Flip, OVERRUN, RowSources, Strip};
use super::program::{self, Program, TERM_COUNT_BITS};
use super::stage::{Batch, Stage};

/// The most vectors of a row that are worked on at once.
const MAX_STRIP_VECTORS: usize = 4;

/// Copying back fewer batches than this is not worth waking another thread.
const MIN_COPIES_PER_THREAD: usize = 8;

/// What a sweep computes.
pub trait Update: Flip + Sync {
    /// How many times in a row a block pair is updated in one sweep. Repeats are cheap, because the
    /// pair is in the processor's cache by then, and useful, because many moves stay within it.
    fn visits(&self, block: &Block) -> usize;

    /// The new cells of `N` vectors of a row. It consumes the row's `terms` from `code`.
    fn row<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: RowSources<'_>,
        code: &mut Code<'_>,
        terms: u32,
    ) -> Strip<S, N>;

    /// Adjusts a batch's new cells and returns a summary of what changed. Later sweeps skip a batch
    /// whose summary is 0.
    fn finish_batch(&self, old: &[u32], new: &mut [u32]) -> u32;
}

pub struct Sweeper<'a> {
    stage: &'a Stage<'a>,
    programs: Vec<Program>,
    /// The copies of one wave's batches.
    copies: Vec<u32>,
    level: Level,
}

/// The size of a batch's working copy: its own cells, gathered rows, and one block's new cells.
fn copy_cells(batch: &Batch, program: &Program) -> usize {
    let largest = batch.pairs.iter().map(|pair| pair.block.cells()).max().unwrap_or(0);
    batch.cells.len() + program.spare + largest + 2 * OVERRUN
}

impl<'a> Sweeper<'a> {
    pub fn new(task: &SolveTask<'_>, stage: &'a Stage<'a>) -> Self {
        let programs: Vec<Program> =
            stage.batches.par_iter().map(|batch| program::compile(task, stage, batch)).collect();
        let cells = |batch: usize| copy_cells(&stage.batches[batch], &programs[batch]);
        let wave_cells = stage.waves.iter().map(|wave| wave.clone().map(cells).sum::<usize>());
        let copies = vec![0; wave_cells.max().unwrap_or(0)];
        Self { stage, programs, copies, level: task.level }
    }

    /// Updates the batches whose summary is not 0, and replaces their summaries.
    pub fn sweep(&mut self, arena: &mut [u32], update: &impl Update, summaries: &mut [u32]) {
        let level = self.level;
        for wave in &self.stage.waves {
            let batches = &self.stage.batches[wave.clone()];
            let mut free = &mut self.copies[..];
            let all =
                batches.iter().zip(&self.programs[wave.clone()]).zip(&mut summaries[wave.clone()]);
            let mut jobs = Vec::with_capacity(wave.len());
            for ((batch, program), summary) in all.filter(|(_, summary)| **summary != 0) {
                let copy = free
                    .split_off_mut(..copy_cells(batch, program))
                    .expect("the largest wave fits");
                jobs.push((batch, program, summary, copy));
            }
            jobs.par_iter_mut().with_max_len(1).for_each(|(batch, program, summary, copy)| {
                **summary = dispatch!(level, simd => {
                    update_batch(simd, update, batch, program, arena, copy)
                });
            });
            // Split the arena into a slice for each batch, so that threads can copy back at once.
            let mut rest = &mut *arena;
            let mut rest_start = 0;
            let mut write_backs = Vec::with_capacity(jobs.len());
            for (batch, .., copy) in jobs {
                let cells = rest
                    .split_off_mut(..batch.cells.end - rest_start)
                    .expect("batches are in order");
                write_backs.push((&mut cells[batch.cells.start - rest_start..], copy));
                rest_start = batch.cells.end;
            }
            write_backs
                .into_par_iter()
                .with_min_len(MIN_COPIES_PER_THREAD)
                .for_each(|(cells, copy)| cells.copy_from_slice(&copy[..cells.len()]));
        }
    }
}

/// Updates a batch in `copy`, and returns its summary.
#[inline(always)]
fn update_batch<S: Simd, U: Update>(
    simd: S,
    update: &U,
    batch: &Batch,
    program: &Program,
    arena: &[u32],
    copy: &mut [u32],
) -> u32 {
    let (local, new_cells) = copy.split_at_mut(batch.cells.len() + program.spare + OVERRUN);
    let old = &arena[batch.cells.clone()];
    local[..old.len()].copy_from_slice(old);
    let mut scratch =
        SweepScratch { arena, local, new_cells, spare: old.len(), maps: &program.maps };
    let mut code = Code(&program.code);
    let mut start = 0;
    for pair in &batch.pairs {
        let pair_code = code;
        let cells = pair.block.cells();
        for _ in 0..update.visits(&pair.block) {
            code = pair_code;
            for half in 0..pair.halves() {
                let block = if half == 0 { pair.block } else { pair.block.twin() };
                code = scratch.block(simd, update, &block, code);
                let own = start + 2 * half * cells;
                let twin = start + 2 * (pair.halves() - 1 - half) * cells;
                scratch.local[own..own + cells].copy_from_slice(&scratch.new_cells[..cells]);
                // The twin's flipped form shows these same positions from the other side.
                kernel::transpose::<S, U>(
                    simd,
                    scratch.new_cells,
                    &mut scratch.local[twin + cells..],
                    &block,
                );
            }
        }
        start += pair.cells();
    }
    update.finish_batch(old, &mut scratch.local[..old.len()])
}

/// What a thread works with during a visit.
struct SweepScratch<'a> {
    arena: &'a [u32],
    /// The batch's own cells, followed by scratch space for gathered rows.
    local: &'a mut [u32],
    /// The new cells of one block.
    new_cells: &'a mut [u32],
    /// Where in `local` gathered rows go.
    spare: usize,
    maps: &'a [u32],
}

impl SweepScratch<'_> {
    /// Fills `new_cells`, and returns the code that follows the block's.
    #[inline(always)]
    fn block<'c, S: Simd>(
        &mut self,
        simd: S,
        update: &impl Update,
        block: &Block,
        code: Code<'c>,
    ) -> Code<'c> {
        // Strips go from the last columns to the first. The last strip's vectors overrun into the
        // next row, and the first strip then overwrites what they left there.
        let strip_columns = MAX_STRIP_VECTORS * S::u32s::LEN;
        let mut first = (block.columns as usize - 1) / strip_columns * strip_columns;
        loop {
            let rest = match (block.columns as usize - first).div_ceil(S::u32s::LEN) {
                1 => self.strips::<S, 1>(simd, update, block, code, first),
                2 => self.strips::<S, 2>(simd, update, block, code, first),
                3 => self.strips::<S, 3>(simd, update, block, code, first),
                _ => self.strips::<S, MAX_STRIP_VECTORS>(simd, update, block, code, first),
            };
            if first == 0 {
                return rest;
            }
            first -= strip_columns;
        }
    }

    /// Computes `N` vectors of every row, from column `first` on.
    #[inline(always)]
    fn strips<'c, S: Simd, const N: usize>(
        &mut self,
        simd: S,
        update: &impl Update,
        block: &Block,
        mut code: Code<'c>,
        first: usize,
    ) -> Code<'c> {
        let columns = block.columns as usize;
        for row in 0..block.rows as usize {
            let head = code.word();
            let gathers = head >> TERM_COUNT_BITS;
            let terms = head & ((1 << TERM_COUNT_BITS) - 1);
            if gathers != 0 {
                let wanted = first..columns.min(first + N * S::u32s::LEN);
                self.gather(code.take(2 * gathers as usize), columns, wanted);
            }
            let rows = RowSources { arena: &self.arena[first..], local: &self.local[first..] };
            let strip = update.row::<S, N>(simd, rows, &mut code, terms);
            let target = &mut self.new_cells[row * columns + first..][..N * S::u32s::LEN];
            for (vector, cells) in strip.into_iter().zip(target.chunks_exact_mut(S::u32s::LEN)) {
                vector.store_slice(cells);
            }
        }
        code
    }

    /// Copies the `wanted` columns of each gather's source to scratch space, through its column
    /// map.
    #[inline(never)]
    fn gather(&mut self, gathers: &[u32], columns: usize, wanted: std::ops::Range<usize>) {
        let (local, spare) = self.local.split_at_mut(self.spare);
        let rows = RowSources { arena: self.arena, local };
        for (gather, target) in gathers.chunks_exact(2).zip(spare.chunks_mut(columns)) {
            let map = &self.maps[gather[1] as usize..][wanted.clone()];
            for (cell, &column) in target[wanted.clone()].iter_mut().zip(map) {
                *cell = rows.cells(gather[0] + column, 1)[0];
            }
        }
    }
}
