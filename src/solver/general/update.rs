//! Running a batch's program on the cells.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::window::Ranks;
use crate::solver::bounds::{Changes, Plane};
use crate::solver::kernel::{self, Code, Lanes, Rounding, Sources, Strip};
use crate::solver::units::{LANES, ONE};

/// The cells that a program reads. A position's planes are next to each other.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub cells: &'a [u32],
    /// `None` if they are all of the stage's, and not a window.
    pub ranks: Option<&'a Ranks>,
}

/// One plane of them.
#[derive(Clone, Copy)]
struct PlaneCells<'a> {
    all: Cells<'a>,
    /// Together they turn a source into a cell. Where there are two planes, the source's last bit
    /// picks the opposite one. Where there is one, it is shifted out.
    plane: u32,
    shift: u32,
}

impl<S: Simd> Sources<S, 1> for PlaneCells<'_> {
    type Source = Lanes;

    #[inline(always)]
    fn load(self, simd: S, sources: &Lanes) -> Strip<S, 1> {
        let Cells { cells, ranks } = self.all;
        let mut gathered = [0; LANES];
        for (cell, &source) in gathered.iter_mut().zip(sources) {
            let source = ranks.map_or(source, |ranks| ranks.of(source >> 1) << 1 | source & 1);
            *cell = cells[((source ^ self.plane) >> self.shift) as usize];
        }
        let equities = u32x8::from_slice(simd, &gathered);
        let is_flipped = (u32x8::from_slice(simd, sources) & 1).simd_eq(1);
        [is_flipped.select(u32x8::splat(simd, ONE) - equities, equities)]
    }
}

/// Runs a batch's program. `roundings` has one for each plane.
#[inline(always)]
pub fn update<S: Simd>(
    simd: S,
    program: &[u32],
    all: Cells<'_>,
    roundings: &[Rounding],
    per_roll: u32,
    new: &mut [u32],
) {
    // A copy of the loop for each case spares it the tests and the shifts by a variable.
    match (all.ranks, roundings) {
        (None, &[rounding]) => {
            run(simd, program, Cells { ranks: None, ..all }, &[rounding], per_roll, new)
        }
        (None, &[upper, lower]) => {
            run(simd, program, Cells { ranks: None, ..all }, &[upper, lower], per_roll, new)
        }
        _ => run(simd, program, all, roundings, per_roll, new),
    }
}

#[inline(always)]
fn run<S: Simd>(
    simd: S,
    program: &[u32],
    all: Cells<'_>,
    roundings: &[Rounding],
    per_roll: u32,
    new: &mut [u32],
) {
    let planes = roundings.len();
    let mut code = Code(program);
    while !code.0.is_empty() {
        let positions: Lanes = code.words();
        let units = per_roll * code.word();
        let terms = code;
        for (plane, &rounding) in roundings.iter().enumerate() {
            code = terms;
            let sources = PlaneCells { all, plane: plane as u32, shift: (planes == 1).into() };
            let [vector] = kernel::bellman(simd, sources, &mut code, rounding.plus(units));
            for (&position, &cell) in positions.iter().zip(vector.as_slice()) {
                new[position as usize * planes + plane] = cell;
            }
        }
    }
}

/// Copies new cells over old ones.
#[inline(always)]
pub fn replace(planes: usize, cells: &mut [u32], new: &[u32], changes: &mut Changes) {
    if planes == 1 {
        return changes.replace(Plane::Estimate, cells, new);
    }
    for (old, &[upper, lower]) in cells.as_chunks_mut().0.iter_mut().zip(new.as_chunks().0) {
        let [old_upper, old_lower] = std::mem::replace(old, [upper, lower]);
        *changes = changes.merged(Changes {
            outward: upper.saturating_sub(old_upper).max(old_lower.saturating_sub(lower)),
            inward: old_upper.saturating_sub(upper).max(lower.saturating_sub(old_lower)),
            width: upper.abs_diff(lower),
        });
    }
}
