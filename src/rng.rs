//! Keyed random streams. Every draw is built from raw ChaCha8 words, so a seed means the same in
//! every release.

use rand_chacha::ChaCha8Core;
use rand_chacha::rand_core::SeedableRng;
use rand_chacha::rand_core::block::Generator;
use xxhash_rust::xxh3::Xxh3;

/// ChaCha yields this many bytes at a time.
pub(crate) const BLOCK: usize = 256;
/// Bounds below this one are drawn from single bytes.
const SMALL_BOUND: u32 = 16;
/// For each small bound, how many of a byte's 256 values are rejected so that the rest divide
/// evenly by it.
pub(crate) const REJECTED: [u8; SMALL_BOUND as usize] = {
    let mut rejected = [0; _];
    let mut bound = 1;
    while bound < SMALL_BOUND {
        rejected[bound as usize] = (256 % bound) as u8;
        bound += 1;
    }
    rejected
};

/// Identifies the random streams of one game. Different keys give independent streams.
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
    Coin = 1,
    Bot = 2,
    CatchUp = 3,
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

    /// A key whose streams have nothing to do with this one's.
    pub fn other(self) -> Self {
        Self { context: !self.context, ..self }
    }

    pub fn numbered(self, number: u64) -> Self {
        Self { number, ..self }
    }

    fn generator(self, stream: u64) -> ChaCha8Core {
        let mut seed = [0; 32];
        for (bytes, word) in
            seed.chunks_exact_mut(8).zip([self.seed, self.context, self.number, stream])
        {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        ChaCha8Core::from_seed(seed)
    }
}

#[inline(always)]
fn generate(generator: &mut ChaCha8Core) -> [[u8; 4]; BLOCK / 4] {
    let mut words = [0; BLOCK / 4];
    generator.generate(&mut words);
    words.map(u32::to_le_bytes)
}

/// A probability in units of 2⁻³², so that testing it takes no floating point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Odds(u64);

impl Odds {
    pub fn new(probability: f64) -> Self {
        Self((probability * 4_294_967_296.0).round() as u64)
    }

    /// The top byte of the odds. A random byte below it succeeds, one above it fails, and one equal
    /// to it needs more random bits.
    pub fn borderline(self) -> u32 {
        (self.0 >> 24) as u32
    }

    pub fn is_zero(self) -> bool {
        self.0 == 0
    }
}

/// A seeded stream of random numbers. A bot that draws only from the one it is handed plays
/// repeatably.
#[derive(Clone, Debug)]
pub struct Rng {
    used: usize,
    /// Padded, so that four bytes can be read from anywhere in the block.
    bytes: [u8; BLOCK + 4],
    key: Key,
    /// Tells one key's streams apart: the purpose, shifted left by a byte, and then the seat.
    stream: u64,
    /// Made when the first block is needed, which for many streams is never.
    generator: Option<ChaCha8Core>,
}

impl Rng {
    /// A stream of its own for each seed.
    pub fn new(seed: u64) -> Self {
        Self::keyed(Key { seed, ..Key::default() }, Purpose::Bot)
    }

    pub(crate) fn keyed(key: Key, purpose: Purpose) -> Self {
        Self { used: BLOCK, bytes: [0; _], key, stream: (purpose as u64) << 8, generator: None }
    }

    /// Restarts both seats' streams for a game. Each starts with half of one shared block, since a
    /// seat seldom needs more.
    #[inline(always)]
    pub(crate) fn restart_both([first, second]: [&mut Self; 2], key: Key, purpose: Purpose) {
        let stream = (purpose as u64) << 8;
        let block = generate(&mut key.generator(stream));
        for ((seat, rng), half) in
            (1..).zip([first, second]).zip(block.as_flattened().chunks_exact(BLOCK / 2))
        {
            rng.bytes[BLOCK / 2..BLOCK].copy_from_slice(half);
            rng.used = BLOCK / 2;
            rng.key = key;
            rng.stream = stream | seat;
            rng.generator = None;
        }
    }

    #[cold]
    fn refill(&mut self) {
        let block = generate(self.generator.get_or_insert_with(|| self.key.generator(self.stream)));
        self.bytes[..BLOCK].copy_from_slice(block.as_flattened());
        self.used = 0;
    }

    /// Four bytes from offset `used` in the current block, for SIMD code that keeps its own count
    /// of the bytes used.
    #[inline(always)]
    pub(crate) fn window(&self, used: i32) -> i32 {
        let first = used as usize % BLOCK;
        i32::from_le_bytes(std::array::from_fn(|byte| self.bytes[first + byte]))
    }

    pub(crate) fn used(&self) -> i32 {
        self.used as i32
    }

    /// Makes a scalar draw for such SIMD code, and updates its count of the bytes used.
    #[inline(always)]
    pub(crate) fn draw_at<T>(&mut self, used: &mut i32, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.used = *used as usize;
        let drawn = draw(self);
        *used = self.used();
        drawn
    }

    /// The next `N` bytes, skipping any at the end of a block that has fewer.
    #[inline(always)]
    pub(crate) fn next_bytes<const N: usize>(&mut self) -> [u8; N] {
        if self.used > BLOCK - N {
            self.refill();
        }
        let mut bytes = [0; N];
        bytes.copy_from_slice(&self.bytes[self.used..self.used + N]);
        self.used += N;
        bytes
    }

    #[inline(always)]
    fn next_byte(&mut self) -> u32 {
        self.next_bytes::<1>()[0].into()
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        u32::from_le_bytes(self.next_bytes())
    }

    /// 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        u64::from_le_bytes(self.next_bytes())
    }

    /// A number from 0 to `bound - 1`, each exactly as likely.
    ///
    /// # Panics
    /// If `bound` is 0.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        // Lemire's multiply-and-reject. A choice among a few moves takes one byte.
        if !(1..SMALL_BOUND).contains(&bound) {
            return self.below_large(bound);
        }
        loop {
            let product = self.next_byte() * bound;
            if product as u8 >= REJECTED[bound as usize] {
                return product >> 8;
            }
        }
    }

    fn below_large(&mut self, bound: u32) -> u32 {
        assert!(bound > 0, "there is no number below 0");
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

    /// True with these odds. It usually takes only one byte.
    #[inline(always)]
    pub(crate) fn beats(&mut self, odds: Odds) -> bool {
        let coarse = self.next_byte();
        if coarse == odds.borderline() {
            u64::from(self.next_u32() >> 8) < odds.0 & 0xff_ffff
        } else {
            coarse < odds.borderline()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_zero_key_gives_the_published_chacha8_keystream() {
        let mut rng = Rng::keyed(Key::default(), Purpose::Dice);
        let bytes = [rng.next_u32().to_le_bytes(), rng.next_u32().to_le_bytes()].concat();
        assert_eq!(bytes, [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn bounded_draws_are_even() {
        let mut rng = Rng::new(1);
        for bound in [3, 7, 300] {
            let mut counts = vec![0.0_f64; bound as usize];
            (0..bound * 2000).for_each(|_| counts[rng.below(bound) as usize] += 1.0);
            let chi_square: f64 =
                counts.iter().map(|count| (count - 2000.0).powi(2) / 2000.0).sum();
            let freedom = f64::from(bound - 1);
            assert!(chi_square < freedom + 5.0 * (2.0 * freedom).sqrt(), "{bound}: {chi_square}");
        }
    }

    #[test]
    fn chances_finer_than_one_draw_are_kept() {
        let mut rng = Rng::new(2);
        let hits = (0..20_000_000).filter(|_| rng.chance(5e-6)).count();
        assert!((60..140).contains(&hits), "{hits}");
    }

    #[test]
    fn streams_that_share_a_block_share_no_words() {
        let mut first = Rng::new(0);
        let mut second = Rng::new(0);
        Rng::restart_both([&mut first, &mut second], Key::new(1, &["a"]), Purpose::Dice);
        let words: std::collections::HashSet<_> =
            (0..200).flat_map(|_| [first.next_u32(), second.next_u32()]).collect();
        assert_eq!(words.len(), 400);
    }
}
