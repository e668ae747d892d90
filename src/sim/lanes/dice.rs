//! One seat's rolls in every lane, from the streams that the game loop uses.

use fearless_simd::prelude::*;

use crate::game::lanes::{LANES, LaneArray, Mask, Vector, ZEROS, lanes_in, look_up, vectors};
use crate::game::{BySeat, Cup};
use crate::rng::Key;
use crate::sim::throws::Throws;

/// A lane holds this many rolls, and so can take this many turns between loads.
pub const TURNS_PER_ROUND: usize = 8;

pub struct LaneThrows {
    /// Each lane's next eight rolls, in four bits each.
    rolls: LaneArray,
    /// Each lane's two [`Throws::places`].
    next: LaneArray,
    last: LaneArray,
    throws: [Throws; LANES],
}

impl LaneThrows {
    pub fn new() -> Self {
        Self {
            rolls: ZEROS,
            next: ZEROS,
            last: ZEROS,
            throws: std::array::from_fn(|_| Throws::unkeyed()),
        }
    }

    #[inline(always)]
    pub fn restart(seats: &mut BySeat<Self>, lane: usize, key: Key, cups: [&Cup; 2]) {
        Throws::restart(seats.0.each_mut().map(|seat| &mut seat.throws[lane]), key, cups);
        for seat in &mut seats.0 {
            (seat.next.0[lane], seat.last.0[lane]) = seat.throws[lane].places();
        }
    }

    /// Loads the next round's rolls into every lane.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, cup: &Cup) {
        let mut running_out = 0;
        for first in vectors(simd) {
            let is_low = self.next.load(simd, first).simd_gt(self.last.load(simd, first));
            running_out |= is_low.to_bitmask() << first;
        }
        for lane in lanes_in(running_out) {
            self.throws[lane].top_up(self.next.0[lane] as usize, cup);
            (self.next.0[lane], self.last.0[lane]) = self.throws[lane].places();
        }
        for lane in 0..LANES {
            self.rolls.0[lane] = self.throws[lane].eight_faces(self.next.0[lane] as usize) as i32;
        }
        for first in vectors(simd) {
            let faces = self.rolls.load(simd, first);
            let low = look_up(simd, cup.faces(), faces & 0x0f0f_0f0f);
            let high = look_up(simd, cup.faces(), faces >> 4_u32 & 0x0f0f_0f0f);
            self.rolls.store(simd, first, low | high << 4_u32);
        }
    }

    /// Takes the next roll in the selected lanes of one vector. The other lanes get -1.
    #[inline(always)]
    pub fn throw<S: Simd>(&mut self, simd: S, first: usize, lanes: Mask<S>) -> Vector<S> {
        let rolls = self.rolls.load(simd, first);
        let next = self.next.load(simd, first);
        self.rolls.store(simd, first, rolls >> (lanes.to_vector() & 4));
        self.next.store(simd, first, next - lanes.to_vector());
        rolls & 15 | !lanes.to_vector()
    }
}
