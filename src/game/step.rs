//! Places along a route, singly and as sets.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::bits;

/// A distance along one side's route. 0 is waiting, and one past the last square is home.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step(u8);

impl Step {
    pub const WAITING: Self = Self(0);
    pub const FIRST: Self = Self(1);

    #[inline(always)]
    pub const fn new(number: u8) -> Self {
        Self(number)
    }

    #[inline(always)]
    pub const fn get(self) -> u8 {
        self.0
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn ahead(self, distance: u8) -> Self {
        Self(self.0 + distance)
    }

    /// It wraps below 0, so that branchless code may work out a step that it then discards.
    #[inline(always)]
    pub(super) fn behind(self, distance: u8) -> Self {
        Self(self.0.wrapping_sub(distance))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Some steps of one side's route, as a bitboard. Moving them all is one shift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StepSet(u64);

impl StepSet {
    pub const EMPTY: Self = Self(0);

    #[inline(always)]
    pub fn of(step: Step) -> Self {
        Self(bits::bit(step.0))
    }

    /// The steps before this one, waiting included.
    #[inline(always)]
    pub fn before(step: Step) -> Self {
        Self(bits::below(step.0))
    }

    /// The steps strictly between two, in either order.
    #[inline(always)]
    pub fn between(a: Step, b: Step) -> Self {
        (Self::before(a) ^ Self::before(b)) & !(Self::of(a) | Self::of(b))
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Bit N is step N.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn contains(self, step: Step) -> bool {
        bits::has(self.0, step.0)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Ascending.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Step> + Clone {
        bits::members(self.0).map(Step)
    }

    #[inline(always)]
    pub fn last(self) -> Option<Step> {
        self.0.checked_ilog2().map(|step| Step(step as u8))
    }

    /// Each step moved this far forward.
    #[inline(always)]
    pub fn ahead(self, distance: u8) -> Self {
        Self(self.0 << distance)
    }

    /// Each step moved this far back. Those that would pass waiting are dropped.
    #[inline(always)]
    pub fn behind(self, distance: u8) -> Self {
        Self(self.0 >> distance)
    }

    /// The set if the condition holds and otherwise nothing, without a branch.
    #[inline(always)]
    pub fn when(self, condition: bool) -> Self {
        Self(self.0 * u64::from(condition))
    }

    /// The steps up to and including the first of these, or every step if there is none.
    #[inline(always)]
    pub(super) fn up_to_first(self) -> Self {
        Self(self.0 ^ self.0.wrapping_sub(1))
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, $assigning:ident, $assigning_method:ident) => {
        impl $operator for StepSet {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assigning for StepSet {
            #[inline(always)]
            fn $assigning_method(&mut self, other: Self) {
                self.0.$assigning_method(other.0);
            }
        }
    };
}

set_operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
set_operator!(BitOr, bitor, BitOrAssign, bitor_assign);
set_operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);

impl Not for StepSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl FromIterator<Step> for StepSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(bits::of(steps.into_iter().map(Step::get)))
    }
}

/// The union.
impl FromIterator<Self> for StepSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}
