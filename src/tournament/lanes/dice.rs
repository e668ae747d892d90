//! One seat's rolls in every lane, from the streams that the game loop uses.

use fearless_simd::prelude::*;

use super::row::{LANES, Mask, Row, Vector, ZEROS, lanes_in, look_up, vectors};
use crate::game::{BySeat, Cup, Throws};
use crate::rng::Key;

/// A lane holds this many rolls, and so can take this many turns between loads.
pub const TURNS_A_ROUND: usize = 8;

pub struct Cups {
    rolls: Row,
    /// Each lane's place among its faces, and the last place from which eight can be read.
    next: Row,
    last: Row,
    throws: [Throws; LANES],
}

impl Cups {
    pub fn new() -> Self {
        Self { rolls: ZEROS, next: ZEROS, last: ZEROS, throws: std::array::from_fn(|_| Throws::unkeyed()) }
    }

    #[inline(always)]
    pub fn restart(cups: &mut BySeat<Self>, lane: usize, key: Key, cup: &Cup) {
        Throws::restart(cups.0.each_mut().map(|cups| &mut cups.throws[lane]), key, cup);
        for cups in &mut cups.0 {
            (cups.next.0[lane], cups.last.0[lane]) = cups.throws[lane].places();
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, cup: &Cup) {
        let mut short = 0;
        for first in vectors(simd) {
            short |= self.next.load(simd, first).simd_gt(self.last.load(simd, first)).to_bitmask() << first;
        }
        for lane in lanes_in(short) {
            self.throws[lane].top_up(self.next.0[lane] as usize, cup);
            (self.next.0[lane], self.last.0[lane]) = self.throws[lane].places();
        }
        for lane in 0..LANES {
            self.rolls.0[lane] = self.throws[lane].eight_faces(self.next.0[lane] as usize) as i32;
        }
        for first in vectors(simd) {
            let faces = self.rolls.load(simd, first);
            let low = look_up(simd, &cup.faces, faces & 0x0f0f_0f0f);
            let high = look_up(simd, &cup.faces, faces >> 4_u32 & 0x0f0f_0f0f);
            self.rolls.store(simd, first, low | high << 4_u32);
        }
    }

    /// The next roll in these lanes, and -1 in the others.
    #[inline(always)]
    pub fn throw<S: Simd>(&mut self, simd: S, first: usize, lanes: Mask<S>) -> Vector<S> {
        let (rolls, next) = (self.rolls.load(simd, first), self.next.load(simd, first));
        self.rolls.store(simd, first, lanes.select(rolls >> 4_u32, rolls));
        self.next.store(simd, first, lanes.select(next + 1, next));
        lanes.select(rolls & 15, Vector::<S>::splat(simd, -1))
    }
}
