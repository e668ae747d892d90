//! What a side may do with a roll, as a set of bits.

use crate::bits;
use crate::rng::Rng;

/// One thing that the mover may do. [`Turn::action`](super::Turn::action) says what it is.
//
// Below `NAMED` the number is a step: the one that a piece leaves, or the free one where a named
// piece launches. Named pieces that can stack are counted from `NAMED` instead. Adding `BEHIND`
// makes the move a backward one. Rules with a hand or an optional ride number their moves as `wide.rs`
// says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Choice(pub(super) u8);

impl Choice {
    pub(super) const NAMED: u8 = 52;
    pub(crate) const REROLL: Self = Self(61);
    pub(crate) const GAMBLE: Self = Self(62);
    pub(crate) const PASS: Self = Self(63);
    pub(super) const BEHIND: u8 = 64;
    pub(crate) const HOLD: Self = Self(125);
    /// Spending each of a hand's different rolls with no move.
    pub(super) const PASSES: [Self; 3] = [Self::PASS, Self(126), Self(127)];
    /// The codes of each half, forward and backward, that moves can have.
    pub(super) const MOVES: u8 = 61;

    /// Its number, which is below 128. Journals store these, so they never change.
    #[inline(always)]
    pub(crate) const fn code(self) -> u8 {
        self.0
    }

    /// Its action in a [`Stepper`](crate::Stepper).
    pub fn number(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub(crate) const fn from_code(code: u8) -> Self {
        Self(code)
    }

    #[inline(always)]
    pub(crate) fn is_move(self) -> bool {
        self.0 % Self::BEHIND < Self::MOVES
    }

    #[inline(always)]
    pub(crate) fn is_pass(self) -> bool {
        Self::PASSES.contains(&self)
    }

    #[inline(always)]
    pub(crate) fn is_backward(self) -> bool {
        self.0 & Self::BEHIND != 0 && self.is_move()
    }
}

/// The legal choices of a turn, in a fixed order. Never empty: a lost turn has the one choice of
/// passing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub(super) ahead: u64,
    pub(super) behind: u64,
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
        bits::has(if choice.0 < Choice::BEHIND { self.ahead } else { self.behind }, choice.0)
    }

    /// The first in order.
    #[inline(always)]
    pub fn first(self) -> Choice {
        Choice(if self.ahead != 0 {
            self.ahead.trailing_zeros()
        } else {
            64 + self.behind.trailing_zeros()
        } as u8)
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
            return Choice(Choice::BEHIND + bits::nth(self.behind, rank - self.ahead.count_ones()));
        }
        Choice(bits::nth(self.ahead, rank))
    }

    #[inline(always)]
    pub(crate) fn is_forced(self) -> bool {
        if self.behind == 0 {
            self.ahead & self.ahead.wrapping_sub(1) == 0
        } else {
            self.count() == 1
        }
    }

    /// A turn's own never are.
    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.ahead | self.behind == 0
    }

    /// Adds a choice that is no backward move if the condition holds, without a branch.
    #[inline(always)]
    pub(super) fn offer(&mut self, choice: Choice, condition: bool) {
        self.ahead |= u64::from(condition) << choice.0;
    }

    /// Those for which the condition holds, which may be none.
    #[inline(always)]
    pub(super) fn filtered(self, mut is_kept: impl FnMut(Choice) -> bool) -> Self {
        let mut kept = Self::default();
        self.iter().filter(|&choice| is_kept(choice)).for_each(|choice| kept.insert(choice));
        kept
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, choice: Choice) {
        *(if choice.0 < Choice::BEHIND { &mut self.ahead } else { &mut self.behind }) |=
            bits::bit(choice.0);
    }
}
