//! One seat's random draws in every SIMD lane, from the streams that the game loop uses.
//!
//! One random byte settles nearly every draw, and those draws are vectorised. A draw that needs
//! more bytes, or that reaches the end of a ChaCha block, falls back to the lane's scalar [`Rng`].

use fearless_simd::prelude::*;

use crate::bits;
use crate::game::BySeat;
use crate::game::lanes::{LANES, LaneArray, Mask, Vector, ZEROS, lanes_in, look_up, vectors};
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

    /// Keeps one of each lane's choices, uniformly at random, as [`Rng::below`] would pick it. The
    /// moves backward come last, if there can be any.
    #[inline(always)]
    pub fn pick<S: Simd, const BACKWARD: bool>(
        &mut self,
        simd: S,
        [kept, kept_backward]: [&mut LaneArray; 2],
    ) {
        let mut unsettled = 0;
        self.reserve_byte();
        for first in vectors(simd) {
            let forward = kept.load(simd, first);
            let zero = Vector::<S>::splat(simd, 0);
            let backward = if BACKWARD { kept_backward.load(simd, first) } else { zero };
            let forward_count = forward.count_ones();
            let count =
                if BACKWARD { forward_count + backward.count_ones() } else { forward_count };
            // Both factors fit in 16 bits, whose product is the quicker.
            let byte: S::i16s = (self.windows.load(simd, first) & 0xff).bitcast();
            let product: Vector<S> = (byte * count.bitcast::<S::i16s>()).bitcast();
            let settles = (product & 0xff).simd_ge(look_up(simd, &REJECTED, count));
            let drawn = self.consume_byte(simd, first, count.simd_gt(1), settles, &mut unsettled);
            let mut rank = product >> 8_u32;
            let mut rest = forward;
            let goes_back = rank.simd_ge(forward_count);
            if BACKWARD {
                rest = goes_back.select(backward, forward);
                rank = goes_back.select(rank - forward_count, rank);
            }
            // Adding all ones takes 1 off, so each step clears the lowest bit where the rank is high
            // enough. Few ranks are above 4.
            for skipped in 0..4 {
                rest &= rest + rank.simd_gt(skipped).to_vector();
            }
            let mut skipped = 4;
            while rank.simd_gt(skipped).any_true() {
                rest &= rest + rank.simd_gt(skipped).to_vector();
                skipped += 1;
            }
            let mut picked = rest & (zero - rest);
            if BACKWARD {
                kept_backward.store(
                    simd,
                    first,
                    drawn.select(goes_back.select(picked, zero), backward),
                );
                picked = goes_back.select(zero, picked);
            }
            kept.store(simd, first, drawn.select(picked, forward));
        }
        for lane in lanes_in(unsettled) {
            let both =
                u64::from(kept.0[lane] as u32) | u64::from(kept_backward.0[lane] as u32) << 32;
            let rank = self.draw_scalar(lane, |rng| rng.below(both.count_ones()));
            let picked = bits::bit(bits::nth(both, rank));
            kept.0[lane] = picked as i32;
            kept_backward.0[lane] = (picked >> 32) as i32;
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
    pub fn draw_scalar<T>(&mut self, lane: usize, draw: impl FnOnce(&mut Rng) -> T) -> T {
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
        self.used.store(simd, first, used - drawn.to_vector());
        drawn
    }
}
