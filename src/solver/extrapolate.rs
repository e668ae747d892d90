//! Leaping ahead along the last change of the estimates (Aitken's method). Errors shrink by about
//! the same ratio in every cell, so most of what later sweeps would do can be foreseen.
//!
//! The estimates from before the last sweeps are kept where the second plane will go.

use std::io;

use rayon::prelude::*;

use super::units::ONE;
use super::values::Values;

/// The cells that are taken at a time, and that a thread takes of those.
const PIECE_CELLS: usize = 1 << 19;
const THREAD_CELLS: usize = 1 << 15;

/// Calls `work` with pieces of one half of the values to change, and the same of the other to read.
fn with_halves(
    values: &mut Values,
    [changed, read]: [usize; 2],
    work: impl Fn(&mut [u32], &[u32]) + Sync,
) -> io::Result<()> {
    let positions = values.len();
    let mut buffer = Vec::new();
    (0..positions).step_by(PIECE_CELLS).try_for_each(|start| {
        let length = PIECE_CELLS.min(positions - start);
        let first = changed * positions + start;
        values.update(first..first + length, |view, cells| {
            let other = view.padded(read * positions + start, length, &mut buffer)?;
            let pieces = cells.par_chunks_mut(THREAD_CELLS).zip(other.par_chunks(THREAD_CELLS));
            pieces.for_each(|(cells, other)| work(cells, &other[..cells.len()]));
            Ok(())
        })
    })
}

pub fn remember(values: &mut Values) -> io::Result<()> {
    with_halves(values, [1, 0], |kept, estimates| kept.copy_from_slice(estimates))
}

/// Moves each estimate on by this many times its change since [`remember`].
pub fn leap(values: &mut Values, factor: f32) -> io::Result<()> {
    with_halves(values, [0, 1], |estimates, earlier| {
        for (estimate, &earlier) in estimates.iter_mut().zip(earlier) {
            let step = estimate.wrapping_sub(earlier) as i32 as f32 * factor;
            *estimate = estimate.saturating_add_signed(step as i32).min(ONE);
        }
    })
}
