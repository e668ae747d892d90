//! One plane of a block in a thread's scratch space, where rows are whole vectors.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::blocks::{Import, StoredBlock};
use super::lookahead::Lookahead;
use super::transpose::Matrix;
use crate::solver::bounds::Plane;
use crate::solver::kernel::{self, Code, Lanes, Rounding, Sources, Strip};
use crate::solver::units::LANES;
use crate::solver::values::at_least;

/// The most vectors of a row that are worked on at once.
pub const MAX_STRIP_VECTORS: usize = 4;

/// One plane of a block while it is updated.
#[derive(Clone, Copy)]
pub struct Half<'a> {
    pub block: StoredBlock,
    pub plane: Plane,
    pub imports: &'a [Import],
    /// The reads of the imports, and once those are done the rows' terms.
    pub code: Code<'a>,
    pub reads_ahead: bool,
    /// The vectors of a row.
    pub width: usize,
    /// Where its local rows start and end, in vectors.
    pub start: usize,
    pub end: usize,
    /// Where it is among the pair's stored cells.
    pub offset: usize,
}

/// The local rows, from a strip's first vector on.
#[derive(Clone, Copy)]
struct LocalRows<'a> {
    vectors: &'a [Lanes],
    width: u32,
}

impl<S: Simd, const N: usize> Sources<S, N> for LocalRows<'_> {
    type Source = u32;

    #[inline(always)]
    fn load(self, simd: S, &row: &u32) -> Strip<S, N> {
        let start = row as usize * self.width as usize;
        let mut strip = [u32x8::splat(simd, 0); N];
        for (vector, lanes) in strip.iter_mut().zip(&self.vectors[start..start + N]) {
            *vector = u32x8::from_slice(simd, lanes);
        }
        strip
    }
}

impl Half<'_> {
    /// The vectors of its equities, and those of its passed form.
    #[inline(always)]
    pub fn forms(&self) -> [Range<usize>; 2] {
        let size = self.block.rows as usize * self.width;
        [self.start..self.start + size, self.start + size..self.start + 2 * size]
    }

    #[inline(always)]
    pub fn packed(&self) -> Matrix {
        Matrix::packed(self.block.rows, self.block.columns)
    }

    /// Updates every row's equities once.
    #[inline(always)]
    pub fn update<S: Simd>(
        &self,
        simd: S,
        local: &mut [Lanes],
        rounding: Rounding,
        lookahead: &mut Lookahead<'_>,
    ) {
        for first in (0..self.width).step_by(MAX_STRIP_VECTORS) {
            let vectors = &mut local[self.start + first..self.end];
            match self.width - first {
                1 => self.update_strip::<S, 1>(simd, vectors, rounding, lookahead),
                2 => self.update_strip::<S, 2>(simd, vectors, rounding, lookahead),
                3 => self.update_strip::<S, 3>(simd, vectors, rounding, lookahead),
                _ => self.update_strip::<S, MAX_STRIP_VECTORS>(simd, vectors, rounding, lookahead),
            }
        }
    }

    #[inline(always)]
    fn update_strip<S: Simd, const N: usize>(
        &self,
        simd: S,
        vectors: &mut [Lanes],
        rounding: Rounding,
        lookahead: &mut Lookahead<'_>,
    ) {
        let mut code = self.code;
        for row in (0..self.block.rows as usize).rev() {
            lookahead.step(simd);
            let sources = LocalRows { vectors, width: self.width as u32 };
            let strip = kernel::bellman::<S, N>(simd, sources, &mut code, rounding);
            for (vector, lanes) in strip.into_iter().zip(&mut vectors[row * self.width..][..N]) {
                vector.store_slice(lanes);
            }
        }
    }
}

/// Local rows without their padding.
#[inline(always)]
pub fn pack<'a>(rows: &[Lanes], half: &Half<'_>, buffer: &'a mut Vec<u32>) -> &'a [u32] {
    let packed = at_least(buffer, half.block.cells() + LANES);
    // Each row's last vector runs into the next row, which then overwrites it.
    for (row, vectors) in rows.chunks_exact(half.width).enumerate() {
        let target = &mut packed[row * half.block.columns as usize..][..half.width * LANES];
        target.copy_from_slice(vectors.as_flattened());
    }
    &packed[..half.block.cells()]
}

/// Vectors that do not straddle cache lines.
#[inline(always)]
pub fn aligned(buffer: &mut Vec<u32>, vectors: usize) -> &mut [Lanes] {
    let cells = at_least(buffer, (vectors + 2) * LANES);
    let start = cells.as_ptr().align_offset(2 * size_of::<Lanes>()).min(2 * LANES);
    &mut cells[start..].as_chunks_mut().0[..vectors]
}
