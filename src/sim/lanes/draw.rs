//! One seat's random draws in every SIMD lane, from the streams that the game loop uses.
//!
//! One random byte settles nearly every draw, and those draws are vectorised. A draw that needs
//! more bytes, or that reaches the end of a ChaCha block, falls back to the lane's scalar [`Rng`].

use fearless_simd::prelude::*;

use crate::bits;
use crate::game::BySeat;
use crate::game::lanes::{LANES, LaneArray, Mask, ZEROS, lanes_in, look_up, vectors};
use crate::rng::{BLOCK, Key, Odds, Purpose, REJECTED, Rng};

pub struct LaneDraws {
    /// How many bytes of its current block each lane has used.
    used: LaneArray,
    /// Each lane's next four bytes, of which at least `bytes_left` are still unused.
    windows: LaneArray,
    bytes_left: u32,
    streams: [Rng; LANES],
}

impl LaneDraws {
    pub fn new() -> Self {
        Self {
            used: ZEROS,
            windows: ZEROS,
            bytes_left: 0,
            streams: std::array::from_fn(|_| Rng::new(0)),
        }
    }

    #[inline(always)]
    pub fn restart(seats: &mut BySeat<Self>, lane: usize, key: Key, purpose: Purpose) {
        Rng::restart_both(seats.0.each_mut().map(|seat| &mut seat.streams[lane]), key, purpose);
        for seat in &mut seats.0 {
            seat.used.0[lane] = seat.streams[lane].used();
            seat.bytes_left = 0;
        }
    }

    /// The vector form of [`Rng::beats`]. It draws in each lane that is not 0, and leaves all ones
    /// where the draw succeeds and 0 elsewhere.
    #[inline(always)]
    pub fn beat<S: Simd>(&mut self, simd: S, odds: Odds, lanes: &mut LaneArray) {
        let borderline = odds.borderline() as i32;
        let mut unsettled = 0;
        self.reserve_byte();
        for first in vectors(simd) {
            let byte = self.windows.load(simd, first) & 0xff;
            let draws = lanes.load(simd, first).simd_ne(0);
            let drawn =
                self.consume_byte(simd, first, draws, byte.simd_ne(borderline), &mut unsettled);
            lanes.store(simd, first, (drawn & byte.simd_lt(borderline)).to_vector());
        }
        for lane in lanes_in(unsettled) {
            lanes.0[lane] = -i32::from(self.draw_scalar(lane, |rng| rng.beats(odds)));
        }
    }

    /// Keeps one of each lane's choices, uniformly at random, as [`Rng::below`] would pick it. No
    /// lane has more than `max_choices`.
    #[inline(always)]
    pub fn pick<S: Simd>(&mut self, simd: S, max_choices: i32, kept: &mut LaneArray) {
        let mut unsettled = 0;
        self.reserve_byte();
        for first in vectors(simd) {
            let moves = kept.load(simd, first);
            let count = moves.count_ones();
            let product = (self.windows.load(simd, first) & 0xff) * count;
            let settles = (product & 0xff).simd_ge(look_up(simd, &REJECTED, count));
            let drawn = self.consume_byte(simd, first, count.simd_gt(1), settles, &mut unsettled);
            let mut rest = moves;
            // `product >> 8` is the rank of the pick, so clear that many of the lowest bits. The
            // first loop has a fixed length, so that it unrolls for the usual seven pieces.
            for skipped in 1..7 {
                rest = product.simd_ge(skipped << 8).select(rest & (rest - 1), rest);
            }
            for skipped in 7..max_choices {
                rest = product.simd_ge(skipped << 8).select(rest & (rest - 1), rest);
            }
            kept.store(simd, first, drawn.select(rest & !(rest - 1), moves));
        }
        for lane in lanes_in(unsettled) {
            let moves = kept.0[lane];
            let rank = self.draw_scalar(lane, |rng| rng.below(moves.count_ones()));
            kept.0[lane] = 1 << bits::nth(moves as u64, rank);
        }
    }

    /// Makes sure that every lane's window has an unused byte.
    #[inline(always)]
    fn reserve_byte(&mut self) {
        if self.bytes_left == 0 {
            for lane in 0..LANES {
                self.windows.0[lane] = self.streams[lane].window(self.used.0[lane]);
            }
            self.bytes_left = 4;
        }
        self.bytes_left -= 1;
    }

    /// Makes one lane's draw with its own [`Rng`].
    #[inline(always)]
    fn draw_scalar<T>(&mut self, lane: usize, draw: impl FnOnce(&mut Rng) -> T) -> T {
        let drawn = self.streams[lane].draw_at(&mut self.used.0[lane], draw);
        self.windows.0[lane] = self.streams[lane].window(self.used.0[lane]);
        drawn
    }

    /// Consumes a byte in the lanes that draw and that one byte settles, and returns those lanes.
    /// The other lanes that draw are added to `unsettled`.
    #[inline(always)]
    fn consume_byte<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        draws: Mask<S>,
        settles: Mask<S>,
        unsettled: &mut u64,
    ) -> Mask<S> {
        let used = self.used.load(simd, first);
        let drawn = draws & settles & used.simd_lt(BLOCK as i32);
        let windows = self.windows.load(simd, first);
        self.windows.store(simd, first, drawn.select(windows >> 8_u32, windows));
        *unsettled |= (draws & !drawn).to_bitmask() << first;
        self.used.store(simd, first, drawn.select(used + 1, used));
        drawn
    }
}
