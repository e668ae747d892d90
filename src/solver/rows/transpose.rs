//! Showing a block from the other side.

use fearless_simd::prelude::*;
use fearless_simd::u32x4;
use itertools::izip;

use crate::solver::units::ONE;

/// How a block lies in memory.
#[derive(Clone, Copy, Debug)]
pub struct Matrix {
    pub rows: usize,
    pub columns: usize,
    /// The cells from the start of one row to the start of the next.
    pub stride: usize,
}

impl Matrix {
    #[inline(always)]
    pub fn packed(rows: u32, columns: u32) -> Self {
        Self { rows: rows as usize, columns: columns as usize, stride: columns as usize }
    }
}

/// Writes one minus each cell, with rows and columns exchanged.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, from: &[u32], matrix: Matrix, to: &mut [u32], to_stride: usize) {
    let Matrix { rows, columns, stride } = matrix;
    if rows < 4 || columns < 4 {
        for row in 0..rows {
            for column in 0..columns {
                to[column * to_stride + row] = ONE - from[row * stride + column];
            }
        }
        return;
    }
    // Strides of 32 bits cannot overflow an index, which spares most checks of bounds.
    let to_stride = to_stride as u32 as usize;
    // The tiles are 4 by 4. The last in each direction overlaps the one before, so that no
    // remainder is left.
    for top in (0..rows.div_ceil(4)).map(|tile| (4 * tile).min(rows - 4)) {
        let row = |row: usize| &from[(top + row) * stride..][..columns];
        let band = [row(0), row(1), row(2), row(3)];
        let [a, b, c, d] = band.map(|row| row.as_chunks().0);
        for (left, a, b, c, d) in izip!((0..).step_by(4), a, b, c, d) {
            tile(simd, [a, b, c, d], &mut to[left * to_stride + top..], to_stride);
        }
        if !columns.is_multiple_of(4) {
            let last = band.map(|row| row.last_chunk().expect("there are four columns"));
            tile(simd, last, &mut to[(columns - 4) * to_stride + top..], to_stride);
        }
    }
}

#[inline(always)]
fn tile<S: Simd>(simd: S, rows: [&[u32; 4]; 4], to: &mut [u32], stride: usize) {
    let mut tile = [u32x4::splat(simd, ONE); 4];
    for (vector, row) in tile.iter_mut().zip(rows) {
        *vector -= u32x4::from_slice(simd, row);
    }
    let (a, b) = tile[0].interleave(tile[2]);
    let (c, d) = tile[1].interleave(tile[3]);
    let (first, second) = a.interleave(c);
    let (third, fourth) = b.interleave(d);
    let to = &mut to[..3 * stride + 4];
    for (column, vector) in [first, second, third, fourth].into_iter().enumerate() {
        vector.store_slice(&mut to[column * stride..column * stride + 4]);
    }
}
