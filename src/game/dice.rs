//! Dice as whole weights by roll.

use std::str::FromStr;

use crate::bits;
use crate::text::{folded, quoted};

pub const MAX_ROLL: u8 = 15;
/// The length of a table with an entry for each roll.
pub const ROLLS: usize = MAX_ROLL as usize + 1;
const MAX_TOTAL: u64 = 1_000_000_000;

/// What a side has to play: a throw of the main dice, or what the gamble die made of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    value: u8,
    pub(super) source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Dice,
    Gamble,
    /// Nothing is thrown, and the mover plays on with the rolls that it holds.
    Hand,
}

impl Roll {
    pub(super) const NONE: Self = Self { value: 0, source: Source::Hand };

    #[inline(always)]
    pub(crate) fn thrown(value: u8) -> Self {
        Self { value, source: Source::Dice }
    }

    #[inline(always)]
    pub(crate) fn converted(value: u8) -> Self {
        Self { value, source: Source::Gamble }
    }

    /// The number of steps.
    #[inline(always)]
    pub fn value(self) -> u8 {
        self.value & MAX_ROLL
    }

    /// Its place in a table with an entry for each roll.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.value().into()
    }

    /// Whether it comes from the gamble die, and so cannot be gambled again.
    #[inline(always)]
    pub fn is_converted(self) -> bool {
        self.source == Source::Gamble
    }

    /// Whether it comes from the main dice, and so counts towards a game's length. Where a side plays
    /// all of its hand, a turn with no throw has a roll of 0 that is neither this nor converted.
    #[inline(always)]
    pub fn is_thrown(self) -> bool {
        self.source == Source::Dice
    }
}

/// Some values of a roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct RollSet(u64);

impl RollSet {
    pub fn of<'a>(values: impl IntoIterator<Item = &'a u8>) -> Self {
        Self(bits::of(values.into_iter().copied()))
    }

    #[inline(always)]
    pub fn contains(self, roll: Roll) -> bool {
        bits::has(self.0, roll.value())
    }

    /// Bit N is a roll of N.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }
}

/// Weights in lowest terms, so that equal dice compare equal however they were written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dice {
    weights: [u32; ROLLS],
}

impl Dice {
    pub fn from_weights(weights: [u64; ROLLS]) -> Result<Self, String> {
        fn gcd(a: u64, b: u64) -> u64 {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        let common = weights.iter().copied().fold(0, gcd);
        if common == 0 {
            return Err("the dice have no roll with a weight above 0".into());
        }
        let weights = weights.map(|weight| weight / common);
        if weights.iter().fold(0_u64, |sum, &weight| sum.saturating_add(weight)) > MAX_TOTAL {
            return Err("the dice's weights add up to more than the limit of 1,000,000,000".into());
        }
        Ok(Self { weights: weights.map(|weight| weight as u32) })
    }

    pub fn total(&self) -> u32 {
        self.weights.iter().sum()
    }

    /// Each possible roll with its weight, ascending.
    pub fn weights(&self) -> impl Iterator<Item = (u8, u32)> + Clone {
        (0..).zip(self.weights).filter(|&(_, weight)| weight > 0)
    }

    #[inline(always)]
    pub(super) fn weight(&self, roll: Roll) -> u32 {
        self.weights[roll.index()]
    }

    pub fn can_throw(&self, roll: u8) -> bool {
        self.weights.get(usize::from(roll)).is_some_and(|&weight| weight > 0)
    }

    /// The weights of the sum of `count` dice whose faces run from `low` to `high`.
    fn sum_of(count: u64, low: u64, high: u64) -> Result<[u64; ROLLS], String> {
        if count == 0 || high == 0 {
            return Err("dice need a count and a number of sides of at least 1".into());
        }
        let highest = count.saturating_mul(high);
        if highest > MAX_ROLL.into() {
            return Err(format!("these dice can throw {highest}, and the limit is {MAX_ROLL}"));
        }
        let mut weights = [0; ROLLS];
        weights[0] = 1;
        for _ in 0..count {
            let ways = |sum: usize| {
                (low..=high)
                    .filter_map(|face| sum.checked_sub(face as usize))
                    .map(|rest| weights[rest])
                    .sum()
            };
            weights = std::array::from_fn(ways);
        }
        Ok(weights)
    }
}

impl FromStr for Dice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unknown = || {
            let forms = "`4-binary`, `3-binary-zero-is-4`, `d6`, `2d4`, or weights like `{ 0 = 1, \
                         1 = 3, 4 = 2 }`";
            format!("{} is not a kind of dice: did you mean a form like {forms}?", quoted(text))
        };
        let number = |digits: &str| digits.parse::<u64>().map_err(|_| unknown());
        let word = folded(text);
        let weights = if let Some(count) = word.strip_suffix("-binary") {
            Self::sum_of(number(count)?, 0, 1)?
        } else if let Some((count, zero)) = word.split_once("-binary-zero-is-") {
            let mut weights = Self::sum_of(number(count)?, 0, 1)?;
            let zero = number(zero)?;
            let blanks = std::mem::take(&mut weights[0]);
            let weight = usize::try_from(zero).ok().and_then(|zero| weights.get_mut(zero));
            *weight.ok_or_else(|| {
                format!("these dice can throw {zero}, and the limit is {MAX_ROLL}")
            })? += blanks;
            weights
        } else {
            let (count, sides) = word.split_once('d').ok_or_else(unknown)?;
            Self::sum_of(if count.is_empty() { 1 } else { number(count)? }, 1, number(sides)?)?
        };
        Self::from_weights(weights)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn weights(text: &str) -> Vec<(u8, u32)> {
        text.parse::<Dice>().unwrap().weights().collect()
    }

    #[test]
    fn each_form_has_its_textbook_weights() {
        assert_eq!(weights("4-binary"), [(0, 1), (1, 4), (2, 6), (3, 4), (4, 1)]);
        assert_eq!(weights("3-binary-zero-is-4"), [(1, 3), (2, 3), (3, 1), (4, 1)]);
        assert_eq!(weights("3-binary-zero-is-2"), [(1, 3), (2, 4), (3, 1)]);
        assert_eq!(weights("D3"), [(1, 1), (2, 1), (3, 1)]);
        assert_eq!(weights("2d3"), [(2, 1), (3, 2), (4, 3), (5, 2), (6, 1)]);
    }
}
