//! A priority bot's words, applied in every lane.

use fearless_simd::prelude::*;

use super::plan::Filter;
use super::row::{Vector, vectors};
use super::{GAMBLE, State};
use crate::game::Seat;

/// Keeps the choices that suit a word, in the lanes where any do.
#[inline(always)]
pub fn narrow<S: Simd, const EXTRAS: bool>(simd: S, state: &mut State, seat: Seat, filter: Filter) {
    let zero = Vector::<S>::splat(simd, 0);
    // A loop for each kind of word, so that the kind is tested once rather than for each vector.
    macro_rules! keep {
        (|$first:pat_param, $moves:ident, $launches:ident, $gamble:pat_param| $suited:expr) => {
            for first in vectors(simd) {
                let kept = state.kept.load(simd, first);
                let $moves = if EXTRAS { kept & (state.at[seat].load(simd, first) | 1) } else { kept };
                let ($first, $launches, $gamble) =
                    if EXTRAS { (first, kept & !$moves & !GAMBLE, kept & GAMBLE) } else { (first, zero, zero) };
                let suited: Vector<S> = $suited;
                state.kept.store(simd, first, suited.simd_eq(0).select(kept, suited));
            }
        };
    }
    match filter {
        Filter::From { steps, gambling } => {
            keep!(|_, moves, launches, gamble| moves & steps | launches & -(steps & 1) | gamble & gambling)
        }
        Filter::To { steps, enemies, flip } => keep!(|first, moves, launches, gamble| {
            let ends = (state.foe.load(simd, first) & enemies | steps) ^ flip;
            moves & ends >> (state.roll.load(simd, first) & 15) | launches & ends | gamble & flip
        }),
        Filter::Front => keep!(|_, moves, launches, _| moves.simd_eq(0).select(launches, highest_bit(simd, moves))),
        Filter::Back => keep!(|_, moves, launches, _| launches.simd_eq(0).select((zero - moves) & moves, launches)),
    }
}

/// A float with its fraction cleared is the highest bit. Clearing the bit below that first keeps it from rounding up.
#[inline(always)]
fn highest_bit<S: Simd>(_: S, steps: Vector<S>) -> Vector<S> {
    let float: S::f32s = (steps & !(steps >> 1_u32)).to_float();
    (float.bitcast::<Vector<S>>() & 0x7f80_0000).bitcast::<S::f32s>().to_int()
}
