//! One seat's random draws in every lane, from the streams that the game loop uses.
//!
//! Nearly every draw is settled by one byte, and those are done as vectors. The rest, at the end of
//! a block or on a borderline, go through [`Rng`] itself.

use fearless_simd::prelude::*;

use crate::bits;
use crate::game::BySeat;
use crate::game::lanes::{LANES, LaneArray, Mask, ZEROS, lanes_in, look_up, vectors};
use crate::rng::{BLOCK, Key, Odds, Purpose, REJECTED, Rng};

pub struct LaneDraws {
    used: LaneArray,
    /// Each lane's next bytes, of which at least `held` are left.
    windows: LaneArray,
    held: u32,
    streams: [Rng; LANES],
}

impl LaneDraws {
    pub fn new() -> Self {
        Self { used: ZEROS, windows: ZEROS, held: 0, streams: std::array::from_fn(|_| Rng::new(0)) }
    }

    #[inline(always)]
    pub fn restart(seats: &mut BySeat<Self>, lane: usize, key: Key, purpose: Purpose) {
        Rng::restart_both(seats.0.each_mut().map(|seat| &mut seat.streams[lane]), key, purpose);
        for seat in &mut seats.0 {
            (seat.used.0[lane], seat.held) = (seat.streams[lane].used(), 0);
        }
    }

    /// Draws in the lanes that are not 0, and leaves all ones in those that beat the odds.
    #[inline(always)]
    pub fn beat<S: Simd>(&mut self, simd: S, odds: Odds, lanes: &mut LaneArray) {
        let borderline = odds.borderline() as i32;
        let mut unsettled = 0;
        self.fetch();
        for first in vectors(simd) {
            let byte = self.windows.load(simd, first) & 0xff;
            let draws = lanes.load(simd, first).simd_ne(0);
            let drawn = self.take(simd, first, draws, byte.simd_ne(borderline), &mut unsettled);
            lanes.store(simd, first, (drawn & byte.simd_lt(borderline)).to_vector());
        }
        for lane in lanes_in(unsettled) {
            lanes.0[lane] = -i32::from(self.settle(lane, |rng| rng.beats(odds)));
        }
    }

    /// Keeps one move in each lane, uniformly. No lane has more than `most`.
    #[inline(always)]
    pub fn pick<S: Simd>(&mut self, simd: S, most: i32, kept: &mut LaneArray) {
        let mut unsettled = 0;
        self.fetch();
        for first in vectors(simd) {
            let moves = kept.load(simd, first);
            let count = moves.count_ones();
            let product = (self.windows.load(simd, first) & 0xff) * count;
            let settles = (product & 0xff).simd_ge(look_up(simd, &REJECTED, count));
            let drawn = self.take(simd, first, count.simd_gt(1), settles, &mut unsettled);
            let mut rest = moves;
            // The usual seven pieces are unrolled.
            for skipped in 1..7 {
                rest = product.simd_ge(skipped << 8).select(rest & (rest - 1), rest);
            }
            for skipped in 7..most {
                rest = product.simd_ge(skipped << 8).select(rest & (rest - 1), rest);
            }
            kept.store(simd, first, drawn.select(rest & !(rest - 1), moves));
        }
        for lane in lanes_in(unsettled) {
            let moves = kept.0[lane];
            let rank = self.settle(lane, |rng| rng.below(moves.count_ones()));
            kept.0[lane] = 1 << bits::nth(moves as u64, rank);
        }
    }

    /// Makes sure of a byte in every lane.
    #[inline(always)]
    fn fetch(&mut self) {
        if self.held == 0 {
            (0..LANES).for_each(|lane| {
                self.windows.0[lane] = self.streams[lane].window(self.used.0[lane])
            });
            self.held = 4;
        }
        self.held -= 1;
    }

    #[inline(always)]
    fn settle<T>(&mut self, lane: usize, draw: impl FnOnce(&mut Rng) -> T) -> T {
        let drawn = self.streams[lane].draw_at(&mut self.used.0[lane], draw);
        self.windows.0[lane] = self.streams[lane].window(self.used.0[lane]);
        drawn
    }

    /// Uses a byte in the lanes that draw and that it settles. The others that draw are noted.
    #[inline(always)]
    fn take<S: Simd>(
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
