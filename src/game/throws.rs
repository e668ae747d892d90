//! Turning a random stream into rolls.

use super::{Dice, ROLLS};
use crate::rng::{Key, Purpose, Rng};

/// The dice, arranged for throwing. A throw is four bits, which pick one of 16 faces.
#[derive(Clone, Debug)]
pub struct Cup {
    /// The roll that each face shows.
    pub faces: [u8; ROLLS],
    /// Running totals of the weights, where they do not divide 16. Each face is then its own roll, and is drawn by weight.
    totals: Option<[u32; ROLLS]>,
}

impl Cup {
    pub fn new(dice: &Dice) -> Self {
        let up_to = |roll: usize| {
            dice.weights().filter(|&(other, _)| usize::from(other) <= roll).map(|(_, weight)| weight).sum()
        };
        let totals = std::array::from_fn(up_to);
        if 16_u32.is_multiple_of(dice.total()) {
            Self { faces: std::array::from_fn(|face| roll_at(&totals, face as u32 % dice.total())), totals: None }
        } else {
            Self { faces: std::array::from_fn(|face| face as u8), totals: Some(totals) }
        }
    }
}

fn roll_at(totals: &[u32; ROLLS], ticket: u32) -> u8 {
    totals.iter().map(|&total| u32::from(total <= ticket)).sum::<u32>() as u8
}

/// Bytes of faces added at a time: raw bits are cheap, and weighted draws are not.
const RAW_BATCH: usize = 64;
const WEIGHTED_BATCH: usize = 16;
/// Bytes kept from the batch before, which hold the faces not yet used.
const KEPT: usize = 4;
/// A power of two, so that an index needs masking rather than checking.
const BUFFER: usize = (KEPT + RAW_BATCH).next_power_of_two();

/// One seat's rolls in one game. They do not depend on what either side plays.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Throws {
    /// Counted in faces, two to a byte.
    next: usize,
    end: usize,
    faces: [u8; BUFFER + 8],
    rng: Rng,
}

impl Throws {
    pub fn unkeyed() -> Self {
        Self { next: 2 * KEPT, end: 2 * KEPT, faces: [0; _], rng: Rng::new(0) }
    }

    #[inline(always)]
    pub fn restart([light, dark]: [&mut Self; 2], key: Key, cup: &Cup) {
        Rng::restart_both([&mut light.rng, &mut dark.rng], key, Purpose::Dice);
        for throws in [light, dark] {
            throws.next = 2 * KEPT;
            throws.fill(cup);
        }
    }

    #[inline(always)]
    pub fn next(&mut self, cup: &Cup) -> u8 {
        if self.next == self.end {
            self.top_up(self.next, cup);
        }
        let face = self.faces[self.next / 2 % BUFFER] >> (self.next % 2 * 4) & 15;
        self.next += 1;
        cup.faces[usize::from(face)]
    }

    /// For vector code that keeps its own place: the next face's, and the last from which eight can be read.
    #[inline(always)]
    pub fn places(&self) -> (i32, i32) {
        (self.next as i32, self.end as i32 - 8)
    }

    /// The first is in the lowest four bits.
    #[inline(always)]
    pub fn eight_faces(&self, place: usize) -> u32 {
        let bytes = self.faces[place / 2 % BUFFER..].first_chunk().expect("the buffer is padded");
        (u64::from_le_bytes(*bytes) >> (place % 2 * 4)) as u32
    }

    /// Adds faces, when fewer than eight are left after `next`.
    #[cold]
    pub fn top_up(&mut self, next: usize, cup: &Cup) {
        self.faces.copy_within(self.end / 2 - KEPT..self.end / 2, 0);
        self.next = next + 2 * KEPT - self.end;
        self.fill(cup);
    }

    #[inline(always)]
    fn fill(&mut self, cup: &Cup) {
        match &cup.totals {
            None => {
                self.faces[KEPT..KEPT + RAW_BATCH].copy_from_slice(&self.rng.next_bytes::<RAW_BATCH>());
                self.end = 2 * (KEPT + RAW_BATCH);
            }
            Some(totals) => self.fill_weighted(totals),
        }
    }

    fn fill_weighted(&mut self, totals: &[u32; ROLLS]) {
        let mut roll = || roll_at(totals, self.rng.below(totals[ROLLS - 1]));
        self.faces[KEPT..KEPT + WEIGHTED_BATCH].fill_with(|| roll() | roll() << 4);
        self.end = 2 * (KEPT + WEIGHTED_BATCH);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rolls_come_as_often_as_their_weights_say() {
        const THROWS: usize = 200_000;
        for name in ["4-binary", "3-binary-zero-is-4", "d6", "2d6", "9-binary"] {
            let dice: Dice = name.parse().unwrap();
            let (cup, mut throws, mut counts) = (Cup::new(&dice), [Throws::unkeyed(), Throws::unkeyed()], [0.0; ROLLS]);
            Throws::restart(throws.each_mut(), Key::new(5, &[name]), &cup);
            (0..THROWS).for_each(|_| counts[usize::from(throws[1].next(&cup))] += 1.0);
            for (roll, weight) in dice.weights() {
                let expected = THROWS as f64 * f64::from(weight) / f64::from(dice.total());
                assert!((counts[usize::from(roll)] - expected).abs() < 4.5 * expected.sqrt(), "{name}, roll {roll}");
            }
        }
    }
}
