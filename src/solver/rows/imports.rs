//! Reading the other blocks that a block's moves lead to.

use std::io;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::blocks::{BlockPair, Import, StoredBlock};
use super::half::{Half, MAX_STRIP_VECTORS};
use super::plan::Plan;
use super::transpose::{Matrix, transpose};
use crate::solver::bounds::Plane;
use crate::solver::kernel::Lanes;
use crate::solver::units::LANES;
use crate::solver::values::{View, at_least};

/// What the pairs of a wave read.
pub struct Visitor<'a> {
    pub plan: &'a Plan,
    pub own: View<'a>,
    pub exits: &'a [View<'a>],
    pub planes: usize,
}

impl<'a> Visitor<'a> {
    /// All that a visit will read from memory.
    #[inline(always)]
    pub fn wanted(&self, pair: &'a BlockPair, plane: Plane) -> impl Iterator<Item = &'a [u32]> {
        let planes = [plane, plane.opposite()];
        pair.halves().zip(planes).flat_map(move |(half, plane)| {
            let imports = half.imports.iter().filter_map(move |import| {
                let &Import::Block { number, is_transposed, .. } = import else { return None };
                let block = self.plan.blocks[number as usize];
                let (view, start) =
                    self.locate(block, if is_transposed { plane.opposite() } else { plane });
                view.resident(start, block.cells())
            });
            self.plan.library.programs[half.program as usize].resident().into_iter().chain(imports)
        })
    }

    /// Where one plane of a stored block starts.
    #[inline(always)]
    fn locate(&self, block: StoredBlock, plane: Plane) -> (&View<'a>, usize) {
        match block.exit {
            Some(exit) => (&self.exits[usize::from(exit)], block.start()),
            None => (&self.own, self.planes * block.start() + plane.index() * block.cells()),
        }
    }

    /// Fills a half's outside rows.
    #[inline(always)]
    pub fn read_imports<S: Simd>(
        &self,
        simd: S,
        half: &mut Half<'_>,
        own: OwnCells<'_>,
        local: &mut [Lanes],
        fetched: &mut Vec<u32>,
        turned: &mut Vec<u32>,
    ) -> io::Result<()> {
        let width = half.width;
        local[half.forms()[1].end..half.end].as_flattened_mut().fill(0);
        let local = &mut local[half.start..half.end];
        for &import in half.imports {
            let count = half.code.word() as usize;
            let reads = half.code.take(2 * count).as_chunks().0;
            let (cells, stride, map) = match import {
                Import::Ending(equity) => {
                    let row = at_least(turned, width * LANES);
                    row.fill(equity);
                    (&*row, 0, 0)
                }
                Import::Block { number, is_transposed: false, map } => {
                    let block = self.plan.blocks[number as usize];
                    (self.fetch(block, half.plane, own, fetched)?, block.columns as usize, map)
                }
                Import::Block { number, is_transposed: true, map } => {
                    let block = self.plan.blocks[number as usize];
                    let stored = self.fetch(block, half.plane.opposite(), own, fetched)?;
                    let cells = at_least(turned, block.cells() + LANES);
                    let matrix = Matrix::packed(block.rows, block.columns);
                    transpose(simd, stored, matrix, cells, matrix.rows);
                    (&*cells, matrix.rows, map)
                }
            };
            match self.plan.library.maps[map as usize].as_chunks().0 {
                [] => raise(simd, local, width, reads, cells, stride),
                map => raise_mapped(simd, local, map, reads, cells, stride),
            }
        }
        Ok(())
    }

    /// One plane of a stored block, and a vector of padding.
    #[inline(always)]
    fn fetch<'b>(
        &'b self,
        block: StoredBlock,
        plane: Plane,
        own: OwnCells<'_>,
        buffer: &'b mut Vec<u32>,
    ) -> io::Result<&'b [u32]> {
        let length = block.cells();
        let (view, start) = self.locate(block, plane);
        // On routes that cross, a capture can lead to the block's own twin.
        let within_pair = start.checked_sub(own.start).filter(|_| block.exit.is_none());
        let Some(cells) = within_pair.and_then(|start| own.cells.get(start..start + length)) else {
            return view.padded(start, length, buffer);
        };
        let padded = at_least(buffer, length + LANES);
        padded[..length].copy_from_slice(cells);
        Ok(padded)
    }
}

/// The stored cells of the pair that is being updated, and where in the values they start.
#[derive(Clone, Copy)]
pub struct OwnCells<'a> {
    pub cells: &'a [u32],
    pub start: usize,
}

/// Raises local rows to the rows of an import that they read.
#[inline(always)]
fn raise<S: Simd>(
    simd: S,
    local: &mut [Lanes],
    width: usize,
    reads: &[[u32; 2]],
    cells: &[u32],
    stride: usize,
) {
    for first in (0..width).step_by(MAX_STRIP_VECTORS) {
        let local = &mut local[first..];
        let cells = &cells[first * LANES..];
        let strides = [stride as u32, width as u32];
        match width - first {
            1 => raise_strip::<S, 1>(simd, local, reads, cells, strides),
            2 => raise_strip::<S, 2>(simd, local, reads, cells, strides),
            3 => raise_strip::<S, 3>(simd, local, reads, cells, strides),
            _ => raise_strip::<S, MAX_STRIP_VECTORS>(simd, local, reads, cells, strides),
        }
    }
}

#[inline(always)]
fn raise_strip<S: Simd, const N: usize>(
    simd: S,
    local: &mut [Lanes],
    reads: &[[u32; 2]],
    cells: &[u32],
    [stride, width]: [u32; 2],
) {
    for &[from, to] in reads {
        let from = from as usize * stride as usize;
        let to = to as usize * width as usize;
        let row: &[Lanes] = cells[from..from + N * LANES].as_chunks().0;
        for (best, other) in local[to..to + N].iter_mut().zip(row) {
            u32x8::from_slice(simd, best).max(u32x8::from_slice(simd, other)).store_slice(best);
        }
    }
}

/// As [`raise`], through a column map.
#[inline(always)]
fn raise_mapped<S: Simd>(
    simd: S,
    local: &mut [Lanes],
    map: &[Lanes],
    reads: &[[u32; 2]],
    cells: &[u32],
    stride: usize,
) {
    for &[from, to] in reads {
        let row = &cells[from as usize * stride..][..stride];
        for (best, columns) in local[to as usize * map.len()..].iter_mut().zip(map) {
            let mut other = [0; LANES];
            for (cell, &column) in other.iter_mut().zip(columns) {
                *cell = row[column as usize];
            }
            u32x8::from_slice(simd, best).max(u32x8::from_slice(simd, &other)).store_slice(best);
        }
    }
}
