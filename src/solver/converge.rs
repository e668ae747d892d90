//! Sweeping a stage until its shares are as near the truth as asked.

use fearless_simd::prelude::*;

use super::index::Block;
use super::kernel::{self, Code, Flip, ONE, Rows, Strip};
use super::sweep::{Sweeper, Update};
use crate::error::Result;

/// Games too long for this many are as good as endless.
const MOST_SWEEPS: usize = 20_000;
/// The sweeps over which the rate of convergence is measured.
const WINDOW: usize = 4;
/// Changes of this many units are rounding.
const NOISE: u32 = 2;
/// So are changes of up to this many that no longer shrink: rounding can keep a cell and its twin
/// swinging for ever.
const SWING: u32 = 32;

struct Shares;

impl Flip for Shares {}

impl Update for Shares {
    fn visits(&self, block: &Block) -> usize {
        // The larger a block, the more of its pieces are on private squares, where moves stay
        // within it.
        [0, 30, 400, 1500].into_iter().filter(|&cells| block.cells() >= cells).count()
    }

    #[inline(always)]
    fn row<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: Rows<'_>,
        code: &mut Code<'_>,
        terms: u32,
    ) -> Strip<S, N> {
        kernel::row(simd, rows, code, terms)
    }

    /// One more than the largest change, since a batch that stood still may move again.
    #[inline(always)]
    fn settle(&self, old: &[u32], new: &mut [u32]) -> u32 {
        1 + new.iter().zip(old).fold(0, |largest, (new, &old)| new.abs_diff(old).max(largest))
    }
}

/// The error that remains if changes keep shrinking as they have. A small last change alone proves
/// little in long games.
fn remaining(changes: &[u32]) -> f64 {
    let Some(&[earlier, .., last]) = changes.last_chunk::<{ WINDOW + 1 }>() else { return 1.0 };
    let rate = (f64::from(last.max(1)) / f64::from(earlier.max(1))).sqrt().sqrt();
    if rate < 1.0 { f64::from(last.max(1)) / f64::from(ONE) * rate / (1.0 - rate) } else { 1.0 }
}

/// Returns the estimated error, which is above `budget` only if rounding or the cap on sweeps
/// stopped it. `report` is told how far along it is, from 0 to 1, and can stop it.
pub fn converge(
    sweeper: &mut Sweeper<'_>,
    arena: &mut [u32],
    batches: usize,
    budget: f64,
    mut report: impl FnMut(f64) -> Result<()>,
) -> Result<f64> {
    let mut summaries = vec![1; batches];
    let mut changes = Vec::new();
    let mut error = 1.0_f64;
    while error > budget && changes.len() < MOST_SWEEPS {
        sweeper.sweep(arena, &Shares, &mut summaries);
        let change = summaries.iter().max().map_or(0, |summary| summary - 1);
        changes.push(change);
        let is_swinging = change <= SWING
            && changes.iter().rev().nth(30).is_some_and(|&earlier| earlier <= change);
        if change <= NOISE || is_swinging {
            error = error
                .min(remaining(&changes))
                .min(f64::from(change.max(NOISE)) * changes.len() as f64 / f64::from(ONE));
            break;
        }
        error = remaining(&changes);
        report((error.ln() / budget.ln()).clamp(0.0, 1.0))?;
    }
    Ok(error)
}
