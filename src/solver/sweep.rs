//! Updating every cell of a stage once, on all threads, with a result that does not depend on their
//! number or timing.

use crate::simd::dispatch;
use fearless_simd::Level;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::SolveTask;
use super::index::Block;
use super::kernel::{self, Code, Flip, OVERRUN, Rows, Strip};
use super::program::{self, Program};
use super::stage::{Batch, Stage};

/// The most vectors of a row that are worked on at once.
const WIDEST: usize = 4;

/// Copying back fewer batches than this is not worth waking another thread.
const COPIES_A_THREAD: usize = 8;

/// What a sweep computes.
pub trait Update: Flip + Sync {
    /// How often a unit is updated in one visit. Many moves stay within it, and it is in the cache
    /// by then.
    fn visits(&self, block: &Block) -> usize;

    fn row<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: Rows<'_>,
        code: &mut Code<'_>,
        terms: u32,
    ) -> Strip<S, N>;

    /// Finishes a batch's new cells, and sums up what happened to it. After 0 it may be skipped.
    fn settle(&self, old: &[u32], new: &mut [u32]) -> u32;
}

pub struct Sweeper<'a> {
    stage: &'a Stage<'a>,
    programs: Vec<Program>,
    /// The copies of one wave's batches.
    copies: Vec<u32>,
    level: Level,
}

fn copy_cells(batch: &Batch, program: &Program) -> usize {
    let largest = batch.units.iter().map(|unit| unit.block.cells()).max().unwrap_or(0);
    batch.cells.len() + program.spare + largest + 2 * OVERRUN
}

impl<'a> Sweeper<'a> {
    pub fn new(task: &SolveTask<'_>, stage: &'a Stage<'a>) -> Self {
        let programs: Vec<Program> =
            stage.batches.par_iter().map(|batch| program::compile(task, stage, batch)).collect();
        let cells = |batch: usize| copy_cells(&stage.batches[batch], &programs[batch]);
        let copies =
            vec![
                0;
                stage.waves.iter().map(|wave| wave.clone().map(cells).sum()).max().unwrap_or(0)
            ];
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
                **summary =
                    dispatch!(level, simd => visit(simd, update, batch, program, arena, copy));
            });
            let mut rest = &mut *arena;
            let mut passed = 0;
            let mut returns = Vec::with_capacity(jobs.len());
            for (batch, .., copy) in jobs {
                let cells =
                    rest.split_off_mut(..batch.cells.end - passed).expect("batches are in order");
                returns.push((&mut cells[batch.cells.start - passed..], copy));
                passed = batch.cells.end;
            }
            returns
                .into_par_iter()
                .with_min_len(COPIES_A_THREAD)
                .for_each(|(cells, copy)| cells.copy_from_slice(&copy[..cells.len()]));
        }
    }
}

#[inline(always)]
fn visit<S: Simd, U: Update>(
    simd: S,
    update: &U,
    batch: &Batch,
    program: &Program,
    arena: &[u32],
    copy: &mut [u32],
) -> u32 {
    let (local, fresh) = copy.split_at_mut(batch.cells.len() + program.spare + OVERRUN);
    let old = &arena[batch.cells.clone()];
    local[..old.len()].copy_from_slice(old);
    let mut scratch = SweepScratch { arena, local, fresh, spare: old.len(), maps: &program.maps };
    let mut code = Code(&program.code);
    let mut start = 0;
    for unit in &batch.units {
        let unit_code = code;
        let cells = unit.block.cells();
        for _ in 0..update.visits(&unit.block) {
            code = unit_code;
            for half in 0..unit.halves() {
                let block = if half == 0 { unit.block } else { unit.block.twin() };
                code = scratch.block(simd, update, &block, code);
                let own = start + 2 * half * cells;
                let twin = start + 2 * (unit.halves() - 1 - half) * cells;
                scratch.local[own..own + cells].copy_from_slice(&scratch.fresh[..cells]);
                kernel::transpose::<S, U>(
                    simd,
                    scratch.fresh,
                    &mut scratch.local[twin + cells..],
                    &block,
                );
            }
        }
        start += unit.cells();
    }
    update.settle(old, &mut scratch.local[..old.len()])
}

/// What a thread works with during a visit.
struct SweepScratch<'a> {
    arena: &'a [u32],
    local: &'a mut [u32],
    /// The new cells of one block.
    fresh: &'a mut [u32],
    /// Where in `local` gathered rows go.
    spare: usize,
    maps: &'a [u32],
}

impl SweepScratch<'_> {
    /// Fills `fresh`, and returns the code that follows the block's.
    #[inline(always)]
    fn block<'c, S: Simd>(
        &mut self,
        simd: S,
        update: &impl Update,
        block: &Block,
        code: Code<'c>,
    ) -> Code<'c> {
        // The last columns go first: their vectors overrun into the next row, which the first
        // columns then put right.
        let mut first =
            (block.columns as usize - 1) / (WIDEST * S::u32s::LEN) * (WIDEST * S::u32s::LEN);
        loop {
            let rest = match (block.columns as usize - first).div_ceil(S::u32s::LEN) {
                1 => self.strips::<S, 1>(simd, update, block, code, first),
                2 => self.strips::<S, 2>(simd, update, block, code, first),
                3 => self.strips::<S, 3>(simd, update, block, code, first),
                _ => self.strips::<S, WIDEST>(simd, update, block, code, first),
            };
            if first == 0 {
                return rest;
            }
            first -= WIDEST * S::u32s::LEN;
        }
    }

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
            if head >> 16 != 0 {
                self.gather(
                    code.take(2 * (head >> 16) as usize),
                    columns,
                    first..columns.min(first + N * S::u32s::LEN),
                );
            }
            let rows = Rows { arena: &self.arena[first..], local: &self.local[first..] };
            let strip = update.row::<S, N>(simd, rows, &mut code, head & 0xffff);
            let target = &mut self.fresh[row * columns + first..][..N * S::u32s::LEN];
            for (vector, cells) in strip.into_iter().zip(target.chunks_exact_mut(S::u32s::LEN)) {
                vector.store_slice(cells);
            }
        }
        code
    }

    #[inline(never)]
    fn gather(&mut self, gathers: &[u32], columns: usize, wanted: std::ops::Range<usize>) {
        let (local, spare) = self.local.split_at_mut(self.spare);
        let rows = Rows { arena: self.arena, local };
        for (gather, target) in gathers.chunks_exact(2).zip(spare.chunks_mut(columns)) {
            let map = &self.maps[gather[1] as usize..][wanted.clone()];
            for (cell, &column) in target[wanted.clone()].iter_mut().zip(map) {
                *cell = rows.cells(gather[0] + column, 1)[0];
            }
        }
    }
}
