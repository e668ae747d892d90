//! Proving that games end, without which one side's chance is not 1 minus the other's.
//!
//! A *seeker* makes only choices that are as good as its best, and tries to end the game. A
//! *staller* does anything to keep it going. If the seeker gets its way from every position, then
//! each side can secure its share against any opponent. The positions where it may not are found by
//! striking out the others until none is left to strike.

use fearless_simd::prelude::*;
use fearless_simd::u32x4;
use rayon::prelude::*;

use super::index::Block;
use super::kernel::{self, Code, Flip, ONE, Rows, Strip};
use super::stage::Stage;
use super::sweep::{Sweeper, Update};
use crate::game::Position;

/// A cell's two lowest bits say that play may go on for ever: if the mover is the seeker, and if it
/// is the staller.
const SEEKER: u32 = 1;
const STALLER: u32 = 2;
const MARKS: u32 = SEEKER | STALLER;

struct Strike {
    /// Shares this close count as equal. A multiple of 4.
    slack: u32,
}

/// The choices of one roll so far.
struct Options<S: Simd, const N: usize> {
    /// The seeker's pick, where a choice that ends the game gets the slack as a bonus.
    picked: Strip<S, N>,
    any: Strip<S, N>,
}

impl<S: Simd, const N: usize> Options<S, N> {
    #[inline(always)]
    fn new(simd: S, strike: &Strike, rows: Rows<'_>, sources: &[u32]) -> Self {
        let mut options =
            Self { picked: [S::u32s::splat(simd, 0); N], any: [S::u32s::splat(simd, 0); N] };
        for &source in sources {
            options.add(strike, rows.load(simd, source));
        }
        options
    }

    #[inline(always)]
    fn add(&mut self, strike: &Strike, strip: Strip<S, N>) {
        for ((picked, any), cells) in self.picked.iter_mut().zip(&mut self.any).zip(strip) {
            *picked = picked.max(cells + (((cells & SEEKER) - 1) & strike.slack));
            *any |= cells;
        }
    }

    /// Play goes on only if it does after every roll.
    #[inline(always)]
    fn narrow(self, marks: &mut Strip<S, N>) {
        for ((marks, picked), any) in marks.iter_mut().zip(self.picked).zip(self.any) {
            *marks &= picked & SEEKER | any & STALLER;
        }
    }
}

#[inline(always)]
fn marked<S: Simd, const N: usize>(mut shares: Strip<S, N>, marks: Strip<S, N>) -> Strip<S, N> {
    for (shares, marks) in shares.iter_mut().zip(marks) {
        *shares = *shares & !MARKS | marks;
    }
    shares
}

impl Flip for Strike {
    #[inline(always)]
    fn flip<S: Simd>(cells: u32x4<S>) -> u32x4<S> {
        <()>::flip(cells & !MARKS) | (cells & SEEKER) << 1 | (cells & STALLER) >> 1
    }
}

impl Update for Strike {
    fn visits(&self, _: &Block) -> usize {
        2
    }

    #[inline(always)]
    fn row<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: Rows<'_>,
        code: &mut Code<'_>,
        terms: u32,
    ) -> Strip<S, N> {
        let shares = kernel::row(simd, rows, &mut code.clone(), terms);
        let mut marks = [S::u32s::splat(simd, MARKS); N];
        for _ in 0..terms {
            let (sources, _, gambles) = code.term();
            let mut options = Options::new(simd, self, rows, sources);
            if gambles {
                let shares = kernel::gamble(simd, rows, &mut code.clone());
                let mut marks = [S::u32s::splat(simd, MARKS); N];
                for _ in 0..code.word() {
                    Options::new(simd, self, rows, code.term().0).narrow(&mut marks);
                }
                options.add(self, marked::<S, N>(shares, marks));
            }
            options.narrow(&mut marks);
        }
        marked::<S, N>(shares, marks)
    }

    /// The marks that are left. Shares are put back, and a mark once struck stays so.
    #[inline(always)]
    fn settle(&self, old: &[u32], new: &mut [u32]) -> u32 {
        let mut left = 0;
        for (new, &old) in new.iter_mut().zip(old) {
            *new = old & (*new | !MARKS);
            left += *new & MARKS;
        }
        left
    }
}

/// A position from which play may go on for ever, if there is one. It spoils the lowest bits of the
/// arena.
pub fn find(
    stage: &Stage<'_>,
    sweeper: &mut Sweeper<'_>,
    arena: &mut [u32],
    error: f64,
) -> Option<Position> {
    let (own, known) = arena.split_at_mut(stage.own_cells());
    own.par_chunks_mut(1 << 16).for_each(|cells| cells.iter_mut().for_each(|cell| *cell |= MARKS));
    known
        .par_chunks_mut(1 << 16)
        .for_each(|cells| cells.iter_mut().for_each(|cell| *cell &= !MARKS));
    let strike = Strike { slack: ((2.0 * error.min(1e-4) * f64::from(ONE)) as u32 + 64) & !MARKS };
    let mut summaries = vec![1; stage.batches.len()];
    let mut before = u64::MAX;
    loop {
        sweeper.sweep(arena, &strike, &mut summaries);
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
                [cell / columns, cell % columns],
            ))
        })
    })
}
