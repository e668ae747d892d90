//! One seat's turn in every lane.

use fearless_simd::prelude::*;

use super::plan::{Filter, Plan, SeatPlan, Spread};
use super::{LANES, Row, State, WON, lanes_in};
use crate::game::{Seat, mask};

type Vector<S> = <S as Simd>::i32s;
type Mask<S> = <S as Simd>::mask32s;

impl Row {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, first: usize) -> Vector<S> {
        Vector::<S>::from_slice(simd, &self.0[first..first + Vector::<S>::LEN])
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, _: S, first: usize, vector: Vector<S>) {
        vector.store_slice(&mut self.0[first..first + Vector::<S>::LEN]);
    }
}

/// The first lane of each vector.
#[inline(always)]
fn vectors<S: Simd>(_: S) -> impl Iterator<Item = usize> {
    (0..LANES / Vector::<S>::LEN).map(|vector| vector * Vector::<S>::LEN)
}

/// A bit for each lane whose game goes on.
#[inline(always)]
pub fn live_lanes<S: Simd>(simd: S, state: &State) -> u64 {
    let mut live = 0;
    for first in vectors(simd) {
        let goes_on = state.turn.load(simd, first).simd_lt(WON) & state.rolls_left.load(simd, first).simd_ne(0);
        live |= goes_on.to_bitmask() << first;
    }
    live
}

#[inline(always)]
pub fn take_turn<S: Simd>(simd: S, state: &mut State, plan: &Plan<'_>, seat: Seat) {
    let mine = &plan.seats[seat];
    for first in vectors(simd) {
        narrow(simd, state, plan, seat, first);
    }
    // Draws are made lane by lane from the streams that the game loop uses, in the same order.
    if !mine.blunder.is_zero() {
        for lane in lanes_in(several(simd, &state.legal)) {
            let blunders = state.minds[lane][seat].beats(mine.blunder);
            state.kept.0[lane] = std::hint::select_unpredictable(blunders, state.legal.0[lane], state.kept.0[lane]);
        }
    }
    if mine.draws {
        for lane in lanes_in(several(simd, &state.kept)) {
            let kept = state.kept.0[lane];
            state.kept.0[lane] = 1 << mask::nth(kept as u64, state.minds[lane][seat].below(kept.count_ones()));
        }
    }
    for first in vectors(simd) {
        apply(simd, state, mine, seat, first);
    }
}

/// A bit for each lane that has more than one bit set.
#[inline(always)]
fn several<S: Simd>(simd: S, row: &Row) -> u64 {
    let mut lanes = 0;
    for first in vectors(simd) {
        let steps = row.load(simd, first);
        lanes |= (steps & (steps - 1)).simd_ne(0).to_bitmask() << first;
    }
    lanes
}

#[inline(always)]
fn has_turn<S: Simd>(simd: S, state: &State, seat: Seat, first: usize) -> Mask<S> {
    state.turn.load(simd, first).simd_eq(seat as i32) & state.rolls_left.load(simd, first).simd_ne(0)
}

#[inline(always)]
fn spread<S: Simd>(_: S, map: &Spread, steps: Vector<S>) -> Vector<S> {
    let mut spread = steps & map.still;
    for &(moved, distance) in &map.up {
        spread |= (steps & moved) << distance;
    }
    for &(moved, distance) in &map.down {
        spread |= (steps & moved) >> distance;
    }
    spread
}

/// Finds the legal moves, and those that the bot's words keep.
#[inline(always)]
fn narrow<S: Simd>(simd: S, state: &mut State, plan: &Plan<'_>, seat: Seat, first: usize) {
    let (mine, zero) = (&plan.seats[seat], Vector::<S>::splat(simd, 0));
    let (at, roll) = (state.at[seat].load(simd, first), state.dice[seat].load(simd, first) & 15);
    let foe = spread(simd, &plan.seats[seat.other()].cross, state.at[seat.other()].load(simd, first));
    let closed = spread(simd, &mine.twins, at) | foe & mine.safe | mine.too_far;
    let movers = at | state.waiting[seat].load(simd, first).min(1);
    let legal = (has_turn(simd, state, seat, first) & roll.simd_ne(0)).select(movers & !(closed >> roll), zero);
    let mut kept = legal;
    for &filter in &mine.filters {
        let suited = match filter {
            Filter::From(steps) => kept & steps,
            Filter::To { steps, enemies, flip } => kept & ((foe & enemies | steps) ^ flip) >> roll,
            Filter::Front => highest_bit(simd, kept),
            Filter::Back => kept & (zero - kept),
        };
        kept = suited.simd_eq(0).select(kept, suited);
    }
    state.legal.store(simd, first, legal);
    state.kept.store(simd, first, kept);
}

/// A float with its fraction cleared is the highest bit. Clearing the bit below that first keeps it from rounding up.
#[inline(always)]
fn highest_bit<S: Simd>(_: S, steps: Vector<S>) -> Vector<S> {
    let float: S::f32s = (steps & !(steps >> 1_u32)).to_float();
    (float.bitcast::<Vector<S>>() & 0x7f80_0000).bitcast::<S::f32s>().to_int()
}

/// Plays the one move kept in each lane. With none, every update below changes nothing but the turn.
#[inline(always)]
fn apply<S: Simd>(simd: S, state: &mut State, mine: &SeatPlan, seat: Seat, first: usize) {
    let (zero, one) = (Vector::<S>::splat(simd, 0), Vector::<S>::splat(simd, 1));
    let rolled = has_turn(simd, state, seat, first);
    let (from, dice) = (state.kept.load(simd, first), state.dice[seat].load(simd, first));
    let to = from << (dice & 15) & mine.board;
    let at = state.at[seat].load(simd, first) & !from | to;
    let waiting = state.waiting[seat].load(simd, first) - (from & 1);
    let enemies = state.at[seat.other()].load(simd, first);
    let victim = enemies & spread(simd, &mine.cross, to);
    let captured = victim.min(1);
    let again = (to & mine.extra_roll | victim & -i32::from(mine.capture_extra_roll)).simd_ne(0);
    let next = again.select(zero + seat as i32, zero + seat.other() as i32);
    let next = (at | waiting).simd_eq(0).select(zero + (WON + seat as i32), next);
    let thrown = rolled.select(one, zero);
    state.at[seat].store(simd, first, at);
    state.at[seat.other()].store(simd, first, enemies ^ victim);
    state.waiting[seat].store(simd, first, waiting);
    state.dice[seat].store(simd, first, rolled.select(dice >> 4_u32, dice));
    state.turn.store(simd, first, rolled.select(next, state.turn.load(simd, first)));
    add(simd, &mut state.waiting[seat.other()], first, captured);
    add(simd, &mut state.captures, first, captured);
    add(simd, &mut state.thrown[seat], first, thrown);
    add(simd, &mut state.rolls_left, first, zero - thrown);
}

#[inline(always)]
fn add<S: Simd>(simd: S, row: &mut Row, first: usize, amount: Vector<S>) {
    row.store(simd, first, row.load(simd, first) + amount);
}
