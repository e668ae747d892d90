//! A seat's stream of throws, buffered as faces of four bits each.

use crate::game::{Cup, Roll};
use crate::rng::{Key, Purpose, Rng};

/// The bytes of faces that one refill adds. It adds more where faces are raw random bits, which are
/// cheap, than where each needs a weighted draw.
const RAW_BATCH: usize = 64;
const WEIGHTED_BATCH: usize = 16;
/// The bytes that a refill keeps from the end of the buffer, since they may hold unused faces.
const KEPT: usize = 4;
/// A power of two, so that an index needs masking rather than checking.
const BUFFER: usize = (KEPT + RAW_BATCH).next_power_of_two();

/// One seat's rolls in one game. They do not depend on what either side plays.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Throws {
    /// `next` and `end` are indices of faces, two to a byte.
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
    pub fn restart([light, dark]: [&mut Self; 2], key: Key, cups: [&Cup; 2]) {
        Rng::restart_both([&mut light.rng, &mut dark.rng], key, Purpose::Dice);
        for (throws, cup) in [light, dark].into_iter().zip(cups) {
            throws.next = 2 * KEPT;
            throws.fill(cup);
        }
    }

    #[inline(always)]
    pub fn next(&mut self, cup: &Cup) -> Roll {
        if self.next == self.end {
            self.top_up(self.next, cup);
        }
        let face = self.faces[self.next / 2 % BUFFER] >> (self.next % 2 * 4) & 15;
        self.next += 1;
        Roll::thrown(cup.faces()[usize::from(face)])
    }

    /// The index of the next face, and the last index from which eight faces can be read. SIMD code
    /// takes these and then counts for itself.
    #[inline(always)]
    pub fn places(&self) -> (i32, i32) {
        (self.next as i32, self.end as i32 - 8)
    }

    /// Eight faces from index `place` on, with the first in the lowest four bits.
    #[inline(always)]
    pub fn eight_faces(&self, place: usize) -> u32 {
        let bytes = self.faces[place / 2 % BUFFER..].first_chunk().expect("the buffer is padded");
        (u64::from_le_bytes(*bytes) >> (place % 2 * 4)) as u32
    }

    /// Refills the buffer. At most eight faces may be left from `next` on.
    #[cold]
    pub fn top_up(&mut self, next: usize, cup: &Cup) {
        self.faces.copy_within(self.end / 2 - KEPT..self.end / 2, 0);
        self.next = next + 2 * KEPT - self.end;
        self.fill(cup);
    }

    #[inline(always)]
    fn fill(&mut self, cup: &Cup) {
        if cup.has_even_faces() {
            self.faces[KEPT..KEPT + RAW_BATCH].copy_from_slice(&self.rng.next_bytes::<RAW_BATCH>());
            self.end = 2 * (KEPT + RAW_BATCH);
        } else {
            self.fill_weighted(cup);
        }
    }

    fn fill_weighted(&mut self, cup: &Cup) {
        let mut roll = || cup.roll(self.rng.below(cup.tickets())).value();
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
            let variant =
                crate::Variant::load(&format!("finkel+exit=overshoot+dice={name}")).unwrap();
            let cup = variant.rules().cup(crate::Seat::Light);
            let mut throws = [Throws::unkeyed(), Throws::unkeyed()];
            Throws::restart(throws.each_mut(), Key::new(5, &[name]), [cup; 2]);
            let thrown: Vec<Roll> = (0..THROWS).map(|_| throws[1].next(cup)).collect();
            for (roll, chance) in variant.rules().rolls() {
                let expected = THROWS as f64 * chance;
                let count = thrown.iter().filter(|&&other| other == roll).count() as f64;
                assert!((count - expected).abs() < 4.5 * expected.sqrt(), "{name}, {roll:?}");
            }
        }
    }
}
