//! Turning a random stream into rolls.

use super::{BySeat, Dice, ROLLS};
use crate::rng::{Key, Purpose, Rng};

/// The dice, arranged for throwing eight at a time. A roll fits in four bits, so eight fit in a word.
#[derive(Clone, Debug)]
pub struct Cup(Method);

#[derive(Clone, Debug)]
enum Method {
    /// The weights divide 16, so four random bits are a roll, and this maps a byte to two.
    Nibbles(Box<[u8; 256]>),
    /// Running totals of the weights.
    Totals([u32; ROLLS]),
}

impl Cup {
    pub fn new(dice: &Dice) -> Self {
        let up_to = |roll: usize| {
            dice.weights().filter(|&(other, _)| usize::from(other) <= roll).map(|(_, weight)| weight).sum()
        };
        let totals = std::array::from_fn(up_to);
        if 16 % dice.total() != 0 {
            return Self(Method::Totals(totals));
        }
        let roll = |nibble: usize| roll_at(&totals, nibble as u32 % dice.total()) as u8;
        Self(Method::Nibbles(Box::new(std::array::from_fn(|byte| roll(byte % 16) | roll(byte / 16) << 4))))
    }

    #[inline(always)]
    fn throw_eight(&self, rng: &mut Rng) -> u32 {
        match &self.0 {
            Method::Nibbles(rolls) => {
                u32::from_le_bytes(rng.next_u32().to_le_bytes().map(|byte| rolls[usize::from(byte)]))
            }
            Method::Totals(totals) => throw_weighted(totals, rng),
        }
    }
}

fn throw_weighted(totals: &[u32; ROLLS], rng: &mut Rng) -> u32 {
    (0..8).fold(0, |rolls, place| rolls | roll_at(totals, rng.below(totals[ROLLS - 1])) << (4 * place))
}

fn roll_at(totals: &[u32; ROLLS], ticket: u32) -> u32 {
    totals.iter().map(|&total| u32::from(total <= ticket)).sum()
}

/// One seat's rolls in one game. They do not depend on what either side plays.
#[derive(Clone, Debug)]
pub struct Throws {
    rng: Rng,
    rolls: u64,
    held: u32,
}

impl Throws {
    pub fn unkeyed() -> BySeat<Self> {
        BySeat::from_fn(|_| Self { rng: Rng::new(0), rolls: 0, held: 0 })
    }

    #[inline(always)]
    pub fn restart(BySeat([light, dark]): &mut BySeat<Self>, key: Key) {
        Rng::restart_both([&mut light.rng, &mut dark.rng], key, Purpose::Dice);
        (light.rolls, light.held, dark.rolls, dark.held) = (0, 0, 0, 0);
    }

    #[inline(always)]
    pub fn next(&mut self, cup: &Cup) -> u8 {
        let roll = self.peek_eight(cup) as u8 & 15;
        self.skip(1);
        roll
    }

    /// The next eight rolls, the first in the lowest four bits.
    #[inline(always)]
    pub fn peek_eight(&mut self, cup: &Cup) -> u32 {
        if self.held < 8 {
            self.rolls |= u64::from(cup.throw_eight(&mut self.rng)) << (4 * self.held);
            self.held += 8;
        }
        self.rolls as u32
    }

    /// Uses up some of the rolls last peeked at.
    #[inline(always)]
    pub fn skip(&mut self, count: u32) {
        self.rolls >>= 4 * count;
        self.held -= count;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Seat;

    #[test]
    fn rolls_come_as_often_as_their_weights_say() {
        const THROWS: usize = 200_000;
        for name in ["4-binary", "3-binary-zero-is-4", "d6", "2d6", "9-binary"] {
            let dice: Dice = name.parse().unwrap();
            let (cup, mut throws, mut counts) = (Cup::new(&dice), Throws::unkeyed(), [0.0; ROLLS]);
            Throws::restart(&mut throws, Key::new(5, &[name]));
            (0..THROWS).for_each(|_| counts[usize::from(throws[Seat::Dark].next(&cup))] += 1.0);
            for (roll, weight) in dice.weights() {
                let expected = THROWS as f64 * f64::from(weight) / f64::from(dice.total());
                assert!((counts[usize::from(roll)] - expected).abs() < 4.5 * expected.sqrt(), "{name}, roll {roll}");
            }
        }
    }
}
