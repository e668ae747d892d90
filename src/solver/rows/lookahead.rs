//! Loading the next visit's imports while this one computes. They are scattered and short, so the
//! processor would otherwise wait for each in turn.

use fearless_simd::Simd;

use crate::simd::prefetch;

/// The most cells that are loaded ahead, which is a part of a second-level cache.
const MAX_CELLS: usize = 1 << 16;
/// The cells of a cache line.
const LINE_CELLS: usize = 16;

#[derive(Default)]
pub struct Lookahead<'a> {
    /// What is still to be loaded, with the next last.
    waiting: Vec<&'a [u32]>,
    current: &'a [u32],
    cells_per_step: usize,
}

impl<'a> Lookahead<'a> {
    /// Spreads the loading of these over so many steps.
    #[inline(always)]
    pub fn plan(&mut self, wanted: impl Iterator<Item = &'a [u32]>, steps: usize) {
        self.waiting.clear();
        self.waiting.extend(wanted);
        self.waiting.reverse();
        self.current = &[];
        let most = MAX_CELLS / self.waiting.len().max(1);
        self.waiting.iter_mut().for_each(|cells| *cells = &cells[..cells.len().min(most)]);
        let total: usize = self.waiting.iter().map(|cells| cells.len()).sum();
        self.cells_per_step = total.div_ceil(steps).next_multiple_of(LINE_CELLS);
    }

    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S) {
        let mut left = self.cells_per_step;
        while left > self.current.len() {
            prefetch(simd, self.current);
            left -= self.current.len();
            self.current = &[];
            let Some(next) = self.waiting.pop() else { return };
            self.current = next;
        }
        prefetch(simd, self.current.split_off(..left).unwrap_or_default());
    }
}
