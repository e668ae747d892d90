//! Keyed random streams. Every draw is built from raw ChaCha8 words, so a seed means the same in every release.

use rand_chacha::ChaCha8Core;
use rand_chacha::rand_core::SeedableRng;
use rand_chacha::rand_core::block::Generator;
use xxhash_rust::xxh3::Xxh3;

const WORDS: usize = 64;
const HALVES: usize = 2 * WORDS;

/// Names the randomness of one game. No two keys share any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key {
    seed: u64,
    context: u64,
    number: u64,
}

/// What a stream is for. The numbers are part of what a seed means.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Dice = 0,
    Gamble = 1,
    Bot = 2,
}

impl Key {
    pub fn new(seed: u64, context: &[&str]) -> Self {
        let mut hasher = Xxh3::new();
        for part in context {
            hasher.update(part.as_bytes());
            hasher.update(&[0xff]);
        }
        Self { seed, context: hasher.digest(), number: 0 }
    }

    pub fn numbered(self, number: u64) -> Self {
        Self { number, ..self }
    }

    #[inline]
    fn generator(self, purpose: Purpose, lane: usize) -> ChaCha8Core {
        let words = [self.seed, self.context, self.number, (purpose as u64) << 8 | lane as u64];
        let mut seed = [0; 32];
        for (bytes, word) in seed.chunks_exact_mut(8).zip(words) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        ChaCha8Core::from_seed(seed)
    }
}

/// A probability as a share of 2³², so that testing it takes no floating point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Odds(u64);

impl Odds {
    pub fn new(probability: f64) -> Self {
        Self((probability * 4_294_967_296.0).round() as u64)
    }

    pub fn is_zero(self) -> bool {
        self.0 == 0
    }
}

/// A seeded stream of random numbers. A bot that draws only from the one it is handed plays repeatably.
#[derive(Clone, Debug)]
pub struct Rng {
    generator: ChaCha8Core,
    words: [u32; WORDS],
    /// Counts 16-bit halves: a choice among a few moves needs no more.
    used: usize,
}

impl Rng {
    /// A stream of its own for each seed.
    pub fn new(seed: u64) -> Self {
        Self::keyed(Key { seed, ..Key::default() }, Purpose::Bot, 0)
    }

    pub(crate) fn keyed(key: Key, purpose: Purpose, lane: usize) -> Self {
        Self { generator: key.generator(purpose, lane), words: [0; WORDS], used: HALVES }
    }

    /// Becomes another stream. Nothing is generated until the first draw.
    #[inline]
    pub(crate) fn restart(&mut self, key: Key, purpose: Purpose, lane: usize) {
        self.generator = key.generator(purpose, lane);
        self.used = HALVES;
    }

    /// Restarts two streams on half a block each. ChaCha yields 256 bytes at a time, and most games need under 128 a seat.
    #[inline]
    pub(crate) fn restart_both([first, second]: [&mut Self; 2], key: Key, purpose: Purpose) {
        first.generator = key.generator(purpose, 0);
        second.generator = key.generator(purpose, 1);
        first.generator.generate(&mut first.words);
        second.words[WORDS / 2..].copy_from_slice(&first.words[..WORDS / 2]);
        first.used = HALVES / 2;
        second.used = HALVES / 2;
    }

    #[inline(never)]
    fn refill(&mut self) {
        self.generator.generate(&mut self.words);
        self.used = 0;
    }

    #[inline(always)]
    fn next_u16(&mut self) -> u32 {
        if self.used >= HALVES {
            self.refill();
        }
        let half = self.words[self.used / 2 % WORDS] >> (self.used % 2 * 16) & 0xffff;
        self.used += 1;
        half
    }

    /// 32 random bits.
    #[inline(always)]
    pub fn next_u32(&mut self) -> u32 {
        if self.used >= HALVES - 1 {
            self.refill();
        }
        let word = self.used.div_ceil(2);
        self.used = 2 * word + 2;
        self.words[word % WORDS]
    }

    /// 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) | u64::from(self.next_u32()) << 32
    }

    /// A number from 0 to `bound - 1`, each exactly as likely.
    ///
    /// # Panics
    /// If `bound` is 0.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        assert!(bound > 0, "there is no number below 0");
        // Lemire's multiply-and-reject, which divides only in the rare case that may need rejecting.
        if bound <= 256 {
            loop {
                let product = self.next_u16() * bound;
                if product & 0xffff >= bound || product & 0xffff >= 0x1_0000 % bound {
                    return product >> 16;
                }
            }
        }
        loop {
            let product = u64::from(self.next_u32()) * u64::from(bound);
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.beats(Odds::new(probability))
    }

    #[inline(always)]
    pub(crate) fn beats(&mut self, odds: Odds) -> bool {
        u64::from(self.next_u32()) < odds.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_zero_key_gives_the_published_chacha8_keystream() {
        let mut rng = Rng::keyed(Key::default(), Purpose::Dice, 0);
        let bytes = [rng.next_u32().to_le_bytes(), rng.next_u32().to_le_bytes()].concat();
        assert_eq!(bytes, [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn bounded_draws_are_even() {
        let mut rng = Rng::new(1);
        for bound in [3, 7, 300] {
            let mut counts = vec![0.0_f64; bound as usize];
            (0..bound * 2000).for_each(|_| counts[rng.below(bound) as usize] += 1.0);
            let chi_square: f64 = counts.iter().map(|count| (count - 2000.0).powi(2) / 2000.0).sum();
            let freedom = f64::from(bound - 1);
            assert!(chi_square < freedom + 5.0 * (2.0 * freedom).sqrt(), "{bound}: {chi_square}");
        }
    }

    #[test]
    fn streams_that_share_a_block_share_no_words() {
        let (mut first, mut second) = (Rng::new(0), Rng::new(0));
        Rng::restart_both([&mut first, &mut second], Key::new(1, &["a"]), Purpose::Dice);
        let words: std::collections::HashSet<_> =
            (0..200).flat_map(|_| [first.next_u32(), second.next_u32()]).collect();
        assert_eq!(words.len(), 400);
    }
}
