//! The SIMD code that runs a [`Program`](super::program::Program).
//!
//! Equities are fixed-point numbers with 31 fractional bits. An `f32` is too coarse near 1 for long
//! games, and integer arithmetic gives the same result on every instruction set.

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use super::index::Block;
use super::program::LOCAL;
use super::terms::GAMBLE;

/// An equity of 1.
pub const ONE: u32 = 1 << 31;
/// Rows are not padded, so a vector may run this far past a row's end. What it finds there is never
/// used.
pub const OVERRUN: usize = 16;

/// `N` vectors of consecutive columns of one row.
pub type Strip<S, const N: usize> = [<S as Simd>::u32s; N];

/// A place in a program's code.
#[derive(Clone, Copy)]
pub struct Code<'a>(pub &'a [u32]);

impl<'a> Code<'a> {
    #[inline(always)]
    pub fn take(&mut self, words: usize) -> &'a [u32] {
        let (taken, rest) = self.0.split_at(words);
        self.0 = rest;
        taken
    }

    #[inline(always)]
    pub fn word(&mut self) -> u32 {
        self.take(1)[0]
    }

    /// A term's sources, its weight, and whether a gamble follows.
    #[inline(always)]
    pub fn term(&mut self) -> (&'a [u32], u32, bool) {
        let head = self.take(2);
        let sources = self.take((head[0] % GAMBLE) as usize);
        (sources, head[1], head[0] >= GAMBLE)
    }
}

/// The two buffers that a source can point into, each offset to the strip's first column.
#[derive(Clone, Copy)]
pub struct RowSources<'a> {
    pub arena: &'a [u32],
    pub local: &'a [u32],
}

impl<'a> RowSources<'a> {
    #[inline(always)]
    pub fn cells(self, source: u32, count: usize) -> &'a [u32] {
        let cells = std::hint::select_unpredictable(source >= LOCAL, self.local, self.arena);
        let start = (source % LOCAL) as usize;
        &cells[start..start + count]
    }

    #[inline(always)]
    pub fn load<S: Simd, const N: usize>(self, simd: S, source: u32) -> Strip<S, N> {
        let cells = self.cells(source, N * S::u32s::LEN);
        let mut strip = [S::u32s::splat(simd, 0); N];
        for (vector, cells) in strip.iter_mut().zip(cells.chunks_exact(S::u32s::LEN)) {
            *vector = S::u32s::from_slice(simd, cells);
        }
        strip
    }
}

/// A weighted sum in 64 bits. Even and odd lanes are summed apart, so that widening them needs no
/// shuffles. It starts at half a unit, so that the final shift rounds to nearest.
struct WeightedSum<S: Simd, const N: usize>([[S::u64s; 2]; N]);

impl<S: Simd, const N: usize> WeightedSum<S, N> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self([[S::u64s::splat(simd, (ONE / 2).into()); 2]; N])
    }

    #[inline(always)]
    fn add(&mut self, strip: Strip<S, N>, weight: u32) {
        for ([even, odd], vector) in self.0.iter_mut().zip(strip) {
            let pairs: S::u64s = vector.bitcast();
            *even += (pairs & u64::from(u32::MAX)) * u64::from(weight);
            *odd += (pairs >> 32) * u64::from(weight);
        }
    }

    #[inline(always)]
    fn rounded(self, simd: S) -> Strip<S, N> {
        let mut strip = [S::u32s::splat(simd, 0); N];
        for (vector, [even, odd]) in strip.iter_mut().zip(self.0) {
            *vector = (even >> 31 & u64::from(u32::MAX) | odd >> 31 << 32).bitcast();
        }
        strip
    }
}

#[inline(always)]
fn max_assign<S: Simd, const N: usize>(best: &mut Strip<S, N>, other: Strip<S, N>) {
    for (best, other) in best.iter_mut().zip(other) {
        *best = best.max(other);
    }
}

#[inline(always)]
fn best_of<S: Simd, const N: usize>(simd: S, rows: RowSources<'_>, sources: &[u32]) -> Strip<S, N> {
    let mut best = [S::u32s::splat(simd, 0); N];
    for &source in sources {
        max_assign::<S, N>(&mut best, rows.load(simd, source));
    }
    best
}

/// The Bellman update of a strip: the weighted mean, over its terms, of each term's best source.
#[inline(always)]
pub fn row<S: Simd, const N: usize>(
    simd: S,
    rows: RowSources<'_>,
    code: &mut Code<'_>,
    terms: u32,
) -> Strip<S, N> {
    let mut sum = WeightedSum::new(simd);
    for _ in 0..terms {
        let (sources, weight, gambles) = code.term();
        let mut best = best_of(simd, rows, sources);
        if gambles {
            max_assign::<S, N>(&mut best, gamble(simd, rows, code));
        }
        sum.add(best, weight);
    }
    sum.rounded(simd)
}

/// The equities of gambling, from the nested row that follows a term with a gamble.
#[inline(always)]
pub fn gamble<S: Simd, const N: usize>(
    simd: S,
    rows: RowSources<'_>,
    code: &mut Code<'_>,
) -> Strip<S, N> {
    let mut sum = WeightedSum::new(simd);
    for _ in 0..code.word() {
        let (sources, weight, _) = code.term();
        sum.add(best_of(simd, rows, sources), weight);
    }
    sum.rounded(simd)
}

/// Converts cells to the other side's point of view.
pub trait Flip {
    /// Computes `ONE - equity` in two's complement.
    #[inline(always)]
    fn flip<S: Simd>(equities: u32x4<S>) -> u32x4<S> {
        !equities + (ONE + 1)
    }
}

/// Cells that hold only an equity, with no marks.
pub struct PlainEquities;

impl Flip for PlainEquities {}

/// Writes a block's cells, flipped, with rows and columns exchanged.
#[inline(always)]
pub fn transpose<S: Simd, F: Flip>(simd: S, from: &[u32], to: &mut [u32], block: &Block) {
    let rows = block.rows as usize;
    let columns = block.columns as usize;
    if rows < 4 || columns < 4 {
        for row in 0..rows {
            for column in 0..columns {
                to[column * rows + row] =
                    F::flip(u32x4::splat(simd, from[row * columns + column]))[0];
            }
        }
        return;
    }
    // Transpose in 4 by 4 tiles. The last tile in each direction overlaps the one before, so that
    // no remainder is left.
    for top in (0..rows.div_ceil(4)).map(|tile| (4 * tile).min(rows - 4)) {
        for left in (0..columns.div_ceil(4)).map(|tile| (4 * tile).min(columns - 4)) {
            let mut tile = [u32x4::splat(simd, 0); 4];
            for (row, vector) in tile.iter_mut().enumerate() {
                let start = (top + row) * columns + left;
                *vector = F::flip(u32x4::from_slice(simd, &from[start..start + 4]));
            }
            let (a, b) = tile[0].interleave(tile[2]);
            let (c, d) = tile[1].interleave(tile[3]);
            let (first, second) = a.interleave(c);
            let (third, fourth) = b.interleave(d);
            for (column, vector) in [first, second, third, fourth].into_iter().enumerate() {
                let start = (left + column) * rows + top;
                vector.store_slice(&mut to[start..start + 4]);
            }
        }
    }
}
