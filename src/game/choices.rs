//! What a side may do with a roll, as a set of bits.

use super::mask;
use crate::rng::Rng;

/// One thing that the mover may do. [`Turn::action`](super::Turn::action) says what it is.
//
// Below `NAMED` the number is a step: the one that a piece leaves, or the free one where a named piece launches.
// Named pieces that can stack are counted from `NAMED` instead. Adding `BEHIND` makes the move a backward one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Choice(pub(crate) u8);

impl Choice {
    pub(crate) const NAMED: u8 = 52;
    pub(crate) const GAMBLE: Self = Self(62);
    pub(crate) const PASS: Self = Self(63);
    pub(crate) const BEHIND: u8 = 64;
}

/// The legal choices of a turn, in a fixed order. Never empty: a lost turn has the one choice of passing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub(crate) ahead: u64,
    pub(crate) behind: u64,
}

impl Choices {
    /// How many there are.
    #[inline(always)]
    pub fn count(self) -> usize {
        let behind = if self.behind == 0 { 0 } else { self.behind.count_ones() };
        (self.ahead.count_ones() + behind) as usize
    }

    /// Whether this choice is one of them.
    #[inline(always)]
    pub fn contains(self, choice: Choice) -> bool {
        mask::has(if choice.0 < Choice::BEHIND { self.ahead } else { self.behind }, choice.0)
    }

    /// The first in order.
    #[inline(always)]
    pub fn first(self) -> Choice {
        Choice(if self.ahead != 0 { self.ahead.trailing_zeros() } else { 64 + self.behind.trailing_zeros() } as u8)
    }

    /// Each in order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Choice> + Clone {
        let mut rest = self;
        std::iter::from_fn(move || {
            let choice = (rest.ahead | rest.behind != 0).then(|| rest.first())?;
            let half = if rest.ahead != 0 { &mut rest.ahead } else { &mut rest.behind };
            *half &= *half - 1;
            Some(choice)
        })
    }

    /// One of them, uniformly. A sole choice draws nothing.
    #[inline(always)]
    pub fn random(self, rng: &mut Rng) -> Choice {
        if self.is_forced() {
            return self.first();
        }
        let rank = rng.below(self.count() as u32);
        if self.behind != 0 && rank >= self.ahead.count_ones() {
            return Choice(Choice::BEHIND + mask::nth(self.behind, rank - self.ahead.count_ones()));
        }
        Choice(mask::nth(self.ahead, rank))
    }

    #[inline(always)]
    pub(crate) fn is_forced(self) -> bool {
        if self.behind == 0 { self.ahead & self.ahead.wrapping_sub(1) == 0 } else { self.count() == 1 }
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, choice: Choice) {
        *(if choice.0 < Choice::BEHIND { &mut self.ahead } else { &mut self.behind }) |= mask::bit(choice.0);
    }
}
