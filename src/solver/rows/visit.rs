//! A *visit* updates a block and its twin in turn, a few times, between one read of their imports
//! and one write.

use std::io;
use std::ops::Range;

use fearless_simd::Simd;

use super::blocks::{BlockPair, CompiledBlock};
use super::half::{Half, MAX_STRIP_VECTORS, aligned, pack};
use super::imports::{OwnCells, Visitor};
use super::lookahead::Lookahead;
use super::transpose::{Matrix, transpose};
use crate::simd::prefetch;
use crate::solver::bounds::{Changes, Plane};
use crate::solver::kernel::{Code, Rounding};
use crate::solver::units::LANES;

/// A block and its twin are each updated once for each of these sizes, in cells, that they reach.
/// The larger a block, the more of its pieces are on private squares, where moves stay within it.
const VISIT_THRESHOLDS: [usize; 3] = [0, 400, 20_000];

/// How many updates a visit makes of a block of this size and of its twin, in all.
#[inline(always)]
fn updates(cells: usize) -> usize {
    2 * VISIT_THRESHOLDS.into_iter().filter(|&least| cells >= least).count()
}

#[derive(Default)]
pub struct Scratch {
    /// The [local rows](super::program) of both halves.
    local: Vec<u32>,
    programs: [Vec<u32>; 2],
    /// An import from the disk, and one that has been transposed.
    fetched: Vec<u32>,
    turned: Vec<u32>,
}

impl<'a> Visitor<'a> {
    /// Updates some pairs, which are stored in `cells`.
    #[inline(always)]
    pub fn batch<S: Simd>(
        &self,
        simd: S,
        pairs: Range<usize>,
        mut cells: &mut [u32],
        scratch: &mut Scratch,
    ) -> io::Result<Changes> {
        let mut changes = Changes::default();
        let mut lookahead = Lookahead::default();
        for number in pairs {
            let pair = &self.plan.pairs[number];
            for half in self.plan.pairs.get(number + 2).into_iter().flat_map(BlockPair::halves) {
                prefetch(simd, &half.imports);
            }
            let block = self.plan.blocks[pair.first.number as usize];
            let block_cells = block.cells();
            let cells = cells.split_off_mut(..self.planes * pair.halves().count() * block_cells);
            let cells = cells.expect("pairs make up the batch");
            // Each visit takes one plane of the block and the opposite plane of its twin.
            let visits = if pair.twin.is_some() { self.planes } else { 1 };
            let planes = &Plane::all(self.planes)[..visits];
            for (visit, &plane) in planes.iter().enumerate() {
                let (next, next_plane) = match planes.get(visit + 1) {
                    Some(&plane) => (pair, plane),
                    None => (self.plan.pairs.get(number + 1).unwrap_or(pair), planes[0]),
                };
                let strips = (block.columns as usize).div_ceil(MAX_STRIP_VECTORS * LANES);
                let steps = updates(block_cells) * block.rows as usize * strips;
                lookahead.plan(self.wanted(next, next_plane), steps);
                changes = changes.merged(self.visit(
                    simd,
                    pair,
                    plane,
                    cells,
                    scratch,
                    &mut lookahead,
                )?);
            }
            for bounds in cells.chunks_exact(2 * block_cells).filter(|_| self.planes == 2) {
                let (upper, lower) = bounds.split_at(block_cells);
                for (upper, &lower) in upper.iter().zip(lower) {
                    changes.width = changes.width.max(upper.abs_diff(lower));
                }
            }
        }
        Ok(changes)
    }

    #[inline(always)]
    fn visit<S: Simd>(
        &self,
        simd: S,
        pair: &BlockPair,
        plane: Plane,
        cells: &mut [u32],
        scratch: &mut Scratch,
        lookahead: &mut Lookahead<'_>,
    ) -> io::Result<Changes> {
        let Scratch { local, programs: [first_code, twin_code], fetched, turned } = scratch;
        let first = self.half(&pair.first, plane, first_code)?;
        let mut twin =
            self.half(pair.twin.as_ref().unwrap_or(&pair.first), plane.opposite(), twin_code)?;
        twin.offset += self.planes * (twin.block.start() - first.block.start());
        let count = if twin.offset == first.offset { 1 } else { 2 };
        (twin.start, twin.end) = (first.end, first.end + twin.end);
        let local = aligned(local, twin.end);
        let halves = &mut [first, twin][..count];

        let own = OwnCells { cells, start: self.planes * first.block.start() };
        for half in &mut *halves {
            self.read_imports(simd, half, own, local, fetched, turned)?;
        }
        for (half, other) in
            halves.iter().zip(halves.iter().rev()).filter(|(half, _)| half.reads_ahead)
        {
            let equities = local[half.forms()[0].clone()].as_flattened_mut();
            transpose(simd, &cells[other.offset..], other.packed(), equities, half.width * LANES);
        }
        // The twin's passed form is not loaded, since the first update makes it.
        let columns = first.block.columns as usize;
        let passed = local[first.forms()[1].clone()].chunks_exact_mut(first.width);
        for (row, stored) in passed.zip(cells[first.offset..].chunks_exact(columns)) {
            row.as_flattened_mut()[..columns].copy_from_slice(stored);
        }
        for step in 0..updates(first.block.cells()) {
            let half = &halves[step % count];
            let other = &halves[(step + 1) % count];
            half.update(
                simd,
                local,
                Rounding::new(half.plane, self.plan.library.weight_error),
                lookahead,
            );
            let forms = [half.forms()[0].clone(), other.forms()[1].clone()];
            let [equities, passed] = local.get_disjoint_mut(forms).expect("the forms are apart");
            let matrix = Matrix { stride: half.width * LANES, ..half.packed() };
            transpose(
                simd,
                equities.as_flattened(),
                matrix,
                passed.as_flattened_mut(),
                other.width * LANES,
            );
        }
        let mut changes = Changes::default();
        for half in &*halves {
            let packed = pack(&local[half.forms()[1].clone()], half, turned);
            changes.replace(half.plane, &mut cells[half.offset..][..packed.len()], packed);
        }
        Ok(changes)
    }

    #[inline(always)]
    fn half<'b>(
        &self,
        compiled: &'b CompiledBlock,
        plane: Plane,
        buffer: &'b mut Vec<u32>,
    ) -> io::Result<Half<'b>>
    where
        'a: 'b,
    {
        let library = &self.plan.library;
        let block = self.plan.blocks[compiled.number as usize];
        let mut code =
            Code(library.spool.code(&library.programs[compiled.program as usize], buffer)?);
        let [outside_rows, reads_ahead] = code.words();
        let width = (block.columns as usize).div_ceil(LANES);
        Ok(Half {
            block,
            plane,
            imports: &compiled.imports,
            code,
            reads_ahead: reads_ahead != 0,
            width,
            start: 0,
            end: (2 * block.rows + outside_rows) as usize * width,
            offset: plane.index() * block.cells(),
        })
    }
}
