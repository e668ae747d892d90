//! A set of steps for each of four rolls, so that the move generator does them all at once.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, i64x4, mask64x4, u64x4};

use super::generator::Steps;
use super::{ROLLS, Roll, RollSet, StepSet};
use crate::simd::bit_operators;

/// Something for each roll from 1 on, in rows of four. The last is for 16, which no dice throw.
pub(super) type Rows<T> = [[T; 4]; ROLLS / 4];

/// The rolls of a row. That of 16 reads as 0, and so has no moves.
#[inline(always)]
pub(super) fn rolls_in(row: usize) -> [Roll; 4] {
    std::array::from_fn(|place| Roll::thrown((4 * row + place + 1) as u8))
}

pub(super) fn by_row<T>(of: impl Fn(Roll) -> T) -> Rows<T> {
    std::array::from_fn(|row| rolls_in(row).map(&of))
}

#[inline(always)]
pub(super) fn distances<S: Simd>(simd: S, row: usize) -> u64x4<S> {
    const ALL: Rows<u64> = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]];
    u64x4::from_slice(simd, &ALL[row % ALL.len()])
}

#[derive(Clone, Copy)]
pub(super) struct Quad<S: Simd>(pub u64x4<S>);

impl<S: Simd> Quad<S> {
    #[inline(always)]
    pub fn new(simd: S, sets: [StepSet; 4]) -> Self {
        Self(u64x4::from_slice(
            simd,
            &[sets[0].bits(), sets[1].bits(), sets[2].bits(), sets[3].bits()],
        ))
    }

    #[inline(always)]
    pub fn each(simd: S, steps: StepSet) -> Self {
        Self(u64x4::splat(simd, steps.bits()))
    }

    /// Every step for those of a row's rolls that are in a set, and none for the others.
    #[inline(always)]
    pub fn with_rolls(simd: S, row: usize, rolls: RollSet) -> Self {
        Self(u64x4::splat(simd, 0) - (u64x4::splat(simd, rolls.bits()) >> distances(simd, row) & 1))
    }

    /// The weights of the sets that are not empty, and 0 for the others.
    #[inline(always)]
    pub fn weigh(self, weights: u64x4<S>) -> u64x4<S> {
        self.0.simd_eq(0).select(self.fixed(StepSet::EMPTY).0, weights)
    }

    /// The number of each set's last step, or 0. It is the exponent of the set as a float.
    #[inline(always)]
    pub fn last_steps(self) -> u64x4<S> {
        /// The steps of a route all fit in the fraction of this float.
        const LARGE: f64 = (1_u64 << 52) as f64;
        let float = (self.0 | (LARGE.to_bits() | 1)).bitcast::<f64x4<S>>() - LARGE;
        (float.bitcast::<u64x4<S>>() >> 52_u32) - 1023 & 63
    }

    #[inline(always)]
    pub fn sets(self) -> [StepSet; 4] {
        (*self.0).map(StepSet::from_bits)
    }

    #[inline(always)]
    fn only_in(self, lanes: mask64x4<S>) -> Self {
        Self(lanes.select(self.0, self.fixed(StepSet::EMPTY).0))
    }
}

bit_operators!(Quad);

impl<S: Simd> Steps for Quad<S> {
    type Distance = u64x4<S>;

    #[inline(always)]
    fn fixed(self, steps: StepSet) -> Self {
        Self::each(self.0.token(), steps)
    }

    #[inline(always)]
    fn ahead(self, steps: u8) -> Self {
        Self(self.0 << u32::from(steps))
    }

    #[inline(always)]
    fn behind(self, steps: u8) -> Self {
        Self(self.0 >> u32::from(steps))
    }

    #[inline(always)]
    fn ahead_by(self, distance: u64x4<S>) -> Self {
        Self(self.0 << distance)
    }

    #[inline(always)]
    fn behind_by(self, distance: u64x4<S>) -> Self {
        Self(self.0 >> distance)
    }

    #[inline(always)]
    fn if_beyond(self, distance: u64x4<S>, steps: u8) -> Self {
        // AVX2 compares only signed numbers of this size.
        self.only_in(distance.bitcast::<i64x4<S>>().simd_gt(i64::from(steps)))
    }

    #[inline(always)]
    fn if_empty(self, other: Self) -> Self {
        self.only_in(other.0.simd_eq(0))
    }

    #[inline(always)]
    fn up_to_first(self) -> Self {
        Self(self.0 ^ (self.0 - 1))
    }
}
