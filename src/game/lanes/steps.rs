//! A vector of sets of steps, for the move generator.

use fearless_simd::prelude::*;

use super::Vector;
use super::plan::lane_bits;
use crate::game::StepSet;
use crate::game::generator::Steps;
use crate::simd::bit_operators;

#[derive(Clone, Copy)]
pub(super) struct LaneSteps<S: Simd>(pub Vector<S>);

bit_operators!(LaneSteps);

/// The highest bit is never a step on the board, so shifting right brings in no false steps.
impl<S: Simd> Steps for LaneSteps<S> {
    type Distance = Vector<S>;

    #[inline(always)]
    fn fixed(self, steps: StepSet) -> Self {
        Self(Vector::<S>::splat(self.0.token(), lane_bits(steps)))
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
    fn ahead_by(self, distance: Vector<S>) -> Self {
        Self(self.0 << distance)
    }

    #[inline(always)]
    fn behind_by(self, distance: Vector<S>) -> Self {
        Self(self.0 >> distance)
    }

    #[inline(always)]
    fn if_beyond(self, distance: Vector<S>, steps: u8) -> Self {
        Self(distance.simd_gt(i32::from(steps)).to_vector() & self.0)
    }

    #[inline(always)]
    fn if_empty(self, other: Self) -> Self {
        Self(other.0.simd_eq(0).to_vector() & self.0)
    }

    #[inline(always)]
    fn up_to_first(self) -> Self {
        Self(self.0 ^ (self.0 - 1))
    }
}
