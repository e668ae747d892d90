//! A number for each lane, read and written a vector at a time.

use fearless_simd::prelude::*;

use crate::bits;

/// Several vectors are in flight, so that their long chains of dependent instructions overlap.
pub const LANES: usize = 64;
pub const ZEROS: LaneArray = LaneArray([0; LANES]);

pub type Vector<S> = <S as Simd>::i32s;
pub type Mask<S> = <S as Simd>::mask32s;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct LaneArray(pub [i32; LANES]);

impl LaneArray {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize) -> Vector<S> {
        Vector::<S>::from_slice(simd, &self.0[first..first + Vector::<S>::LEN])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, _: S, first: usize, vector: Vector<S>) {
        vector.store_slice(&mut self.0[first..first + Vector::<S>::LEN]);
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, first: usize, amount: Vector<S>) {
        self.store(simd, first, self.load(simd, first) + amount);
    }
}

/// The first lane of each vector.
#[inline(always)]
pub fn vectors<S: Simd>(_: S) -> impl Iterator<Item = usize> {
    (0..LANES / Vector::<S>::LEN).map(|vector| vector * Vector::<S>::LEN)
}

/// The lanes whose bits are set. The remainder lets the compiler drop bounds checks.
#[inline(always)]
pub fn lanes_in(lanes: u64) -> impl Iterator<Item = usize> {
    bits::members(lanes).map(|lane| usize::from(lane) % LANES)
}

/// Replaces each byte, which must be below 16, by its entry in a table.
#[inline(always)]
pub fn look_up<S: Simd>(simd: S, table: &[u8; 16], bytes: Vector<S>) -> Vector<S> {
    let table = S::u8s::block_splat(fearless_simd::u8x16::from_slice(simd, table));
    table.swizzle_dyn_within_blocks(bytes.bitcast::<S::u8s>()).bitcast()
}
