//! A set of steps for each of four rolls, so that the move generator does them all at once.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::StepSet;
use super::generator::Steps;

#[derive(Clone, Copy)]
pub(super) struct Quad<S: Simd>(pub u64x4<S>);

impl<S: Simd> Quad<S> {
    #[inline(always)]
    pub fn new(simd: S, sets: [StepSet; 4]) -> Self {
        Self(u64x4::from_slice(simd, &sets.map(StepSet::bits)))
    }

    #[inline(always)]
    pub fn sets(self) -> [StepSet; 4] {
        (*self.0).map(StepSet::from_bits)
    }

    #[inline(always)]
    fn only_in(self, lanes: fearless_simd::mask64x4<S>) -> Self {
        Self(lanes.select(self.0, self.fixed(StepSet::EMPTY).0))
    }
}

impl<S: Simd> BitAnd for Quad<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<S: Simd> BitOr for Quad<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<S: Simd> Not for Quad<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Simd> Steps for Quad<S> {
    type Distance = u64x4<S>;

    #[inline(always)]
    fn fixed(self, steps: StepSet) -> Self {
        Self(u64x4::splat(self.0.token(), steps.bits()))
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
        self.only_in(distance.bitcast::<fearless_simd::i64x4<S>>().simd_gt(i64::from(steps)))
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
