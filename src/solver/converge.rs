//! Value iteration: sweeping a stage until its estimated error is within a budget.

use fearless_simd::prelude::*;

use super::index::Block;
use super::kernel::{self, Code, Flip, ONE, RowSources, Strip};
use super::sweep::{Sweeper, Update};
use crate::error::Result;

/// Games so long that they need more sweeps than this are treated as endless.
const MAX_SWEEPS: usize = 20_000;
/// The sweeps over which the rate of convergence is measured.
const WINDOW: usize = 4;
/// A change of at most this many fixed-point units is only rounding.
const NOISE: u32 = 2;
/// A change of up to this many units is also rounding if it has stopped shrinking, because rounding
/// can make a cell and its twin oscillate for ever.
const OSCILLATION: u32 = 32;
/// A change has stopped shrinking if it is no smaller than it was this many sweeps ago.
const OSCILLATION_SWEEPS: usize = 30;
/// A block gets one visit in a sweep for each of these sizes, in cells, that it reaches.
const VISIT_THRESHOLDS: [usize; 4] = [0, 30, 400, 1500];

struct ValueIteration;

impl Flip for ValueIteration {}

impl Update for ValueIteration {
    fn visits(&self, block: &Block) -> usize {
        // The larger a block, the more of its pieces are on private squares, where moves stay
        // within it.
        VISIT_THRESHOLDS.into_iter().filter(|&cells| block.cells() >= cells).count()
    }

    #[inline(always)]
    fn row<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: RowSources<'_>,
        code: &mut Code<'_>,
        terms: u32,
    ) -> Strip<S, N> {
        kernel::row(simd, rows, code, terms)
    }

    /// Returns the largest change plus one. It is never 0, because a batch that did not change may
    /// change in a later sweep and must not be skipped.
    #[inline(always)]
    fn finish_batch(&self, old: &[u32], new: &mut [u32]) -> u32 {
        1 + new.iter().zip(old).fold(0, |largest, (new, &old)| new.abs_diff(old).max(largest))
    }
}

/// The error left if changes keep shrinking geometrically at their recent rate, or 1 if that is
/// unknown. A small last change alone proves little in long games.
fn remaining_error(changes: &[u32]) -> f64 {
    let Some(&[earlier, .., last]) = changes.last_chunk::<{ WINDOW + 1 }>() else { return 1.0 };
    // The rate for one sweep is the fourth root, since `WINDOW` is 4.
    let rate = (f64::from(last.max(1)) / f64::from(earlier.max(1))).sqrt().sqrt();
    if rate < 1.0 { f64::from(last.max(1)) / f64::from(ONE) * rate / (1.0 - rate) } else { 1.0 }
}

/// One sweep of the row programs. Returns the largest change.
pub fn sweep_rows(sweeper: &mut Sweeper<'_>, arena: &mut [u32], batches: usize) -> u32 {
    let mut summaries = vec![1; batches];
    sweeper.sweep(arena, &ValueIteration, &mut summaries);
    summaries.iter().max().map_or(0, |summary| summary - 1)
}

/// `sweep` returns its largest change. This returns the estimated error, which is above `budget`
/// only if rounding or the cap on sweeps stopped it. `report` is told how far along it is, from 0
/// to 1, and can stop it.
pub fn converge(
    mut sweep: impl FnMut() -> u32,
    budget: f64,
    mut report: impl FnMut(f64) -> Result<()>,
) -> Result<f64> {
    let mut changes = Vec::new();
    let mut error = 1.0_f64;
    while error > budget && changes.len() < MAX_SWEEPS {
        let change = sweep();
        changes.push(change);
        let earlier = changes.iter().rev().nth(OSCILLATION_SWEEPS);
        let is_oscillating =
            change <= OSCILLATION && earlier.is_some_and(|&earlier| earlier <= change);
        if change <= NOISE || is_oscillating {
            // An oscillation is around the true value, so unlike the noise it does not add up.
            let rounding = f64::from(NOISE * changes.len() as u32 + change) / f64::from(ONE);
            error = error.min(remaining_error(&changes)).min(rounding);
            break;
        }
        error = remaining_error(&changes);
        report((error.ln() / budget.ln()).clamp(0.0, 1.0))?;
    }
    Ok(error)
}
