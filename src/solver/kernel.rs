//! The Bellman update on SIMD vectors, which both kinds of sweep use.

use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x4};

use super::bounds::Plane;
use super::terms::FOLLOW_UP;
use super::units::{LANES, ONE, WEIGHT_BITS};

/// The cells of one vector, in memory.
pub type Lanes = [u32; LANES];
/// `N` vectors that are updated together.
pub type Strip<S, const N: usize> = [u32x8<S>; N];

/// A place in a program's code.
#[derive(Clone, Copy)]
pub struct Code<'a>(pub &'a [u32]);

impl<'a> Code<'a> {
    #[inline(always)]
    pub fn take(&mut self, words: usize) -> &'a [u32] {
        let (taken, rest) = self.0.split_at(words);
        self.0 = rest;
        taken
    }

    #[inline(always)]
    pub fn words<const N: usize>(&mut self) -> [u32; N] {
        let (taken, rest) = self.0.split_first_chunk().expect("the program is whole");
        self.0 = rest;
        *taken
    }

    #[inline(always)]
    pub fn word(&mut self) -> u32 {
        self.words::<1>()[0]
    }
}

/// How a weighted sum becomes a cell.
#[derive(Clone, Copy, Debug)]
pub struct Rounding {
    /// Added to the sum before its fraction is dropped.
    bias: u64,
    /// Taken off afterwards, which spares the sum from going below 0.
    lift: u32,
}

impl Rounding {
    /// An estimate rounds to nearest. A bound rounds to strictly beyond the exact sum, from which
    /// the rounded weights move the sum by less than `weight_error` units.
    pub fn new(plane: Plane, weight_error: f64) -> Self {
        let unit = 1 << WEIGHT_BITS;
        let slack = (weight_error * unit as f64).ceil() as u64;
        match plane {
            Plane::Estimate => Self { bias: unit / 2, lift: 0 },
            Plane::Upper => Self { bias: unit + slack, lift: 0 },
            Plane::Lower => {
                let lift = slack.div_ceil(unit);
                Self { bias: lift * unit - slack, lift: lift as u32 }
            }
        }
    }

    /// Also adds these units to every result.
    pub fn plus(self, units: u32) -> Self {
        Self { bias: self.bias + (u64::from(units) << WEIGHT_BITS), ..self }
    }
}

/// A weighted sum in 64 bits. Even and odd lanes are summed apart, so that widening them needs no
/// shuffles.
struct WeightedSum<S: Simd, const N: usize>([[u64x4<S>; 2]; N]);

impl<S: Simd, const N: usize> WeightedSum<S, N> {
    #[inline(always)]
    fn new(simd: S, rounding: Rounding) -> Self {
        Self([[u64x4::splat(simd, rounding.bias); 2]; N])
    }

    #[inline(always)]
    fn add(&mut self, strip: Strip<S, N>, weight: u32) {
        for ([even, odd], vector) in self.0.iter_mut().zip(strip) {
            let pairs: u64x4<S> = vector.bitcast();
            *even += (pairs & u64::from(u32::MAX)) * u64::from(weight);
            *odd += (pairs >> 32) * u64::from(weight);
        }
    }

    #[inline(always)]
    fn rounded(self, simd: S, rounding: Rounding) -> Strip<S, N> {
        let mut strip = [u32x8::splat(simd, 0); N];
        let lift = u32x8::splat(simd, rounding.lift);
        for (vector, [even, odd]) in strip.iter_mut().zip(self.0) {
            let whole: u32x8<S> = (even >> WEIGHT_BITS | odd & u64::MAX << WEIGHT_BITS).bitcast();
            *vector = (whole.max(lift) - lift).min(u32x8::splat(simd, ONE));
        }
        strip
    }
}

/// Where a program's sources are.
pub trait Sources<S: Simd, const N: usize>: Copy {
    /// The words of code that make one source.
    type Source: Pod;

    fn load(self, simd: S, source: &Self::Source) -> Strip<S, N>;
}

#[inline(always)]
fn max_assign<S: Simd, const N: usize>(best: &mut Strip<S, N>, other: Strip<S, N>) {
    for (best, other) in best.iter_mut().zip(other) {
        *best = best.max(other);
    }
}

#[inline(always)]
fn best_of<S: Simd, const N: usize, T: Sources<S, N>>(
    simd: S,
    sources: T,
    code: &mut Code<'_>,
    count: u32,
) -> Strip<S, N> {
    let mut best = [u32x8::splat(simd, 0); N];
    let words = code.take(count as usize * (size_of::<T::Source>() / size_of::<u32>()));
    for source in bytemuck::cast_slice(words) {
        max_assign(&mut best, sources.load(simd, source));
    }
    best
}

/// The weighted mean, over the [terms](super::terms) that are next in `code`, of each term's best
/// source.
#[inline(always)]
pub fn bellman<S: Simd, const N: usize>(
    simd: S,
    sources: impl Sources<S, N>,
    code: &mut Code<'_>,
    rounding: Rounding,
) -> Strip<S, N> {
    let mut sum = WeightedSum::new(simd, rounding);
    for _ in 0..code.word() {
        let [head, weight] = code.words();
        let mut best = best_of(simd, sources, code, head % FOLLOW_UP);
        if head >= FOLLOW_UP {
            max_assign(&mut best, follow_up(simd, sources, code, rounding));
        }
        sum.add(best, weight);
    }
    sum.rounded(simd, rounding)
}

/// As [`bellman`] for a follow-up's own terms, none of which has another.
#[inline(always)]
fn follow_up<S: Simd, const N: usize>(
    simd: S,
    sources: impl Sources<S, N>,
    code: &mut Code<'_>,
    rounding: Rounding,
) -> Strip<S, N> {
    let mut sum = WeightedSum::new(simd, rounding);
    for _ in 0..code.word() {
        let [count, weight] = code.words();
        sum.add(best_of(simd, sources, code, count), weight);
    }
    sum.rounded(simd, rounding)
}
