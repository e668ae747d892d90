//! One seat's turn in every lane.

use fearless_simd::prelude::*;

use super::plan::{Plan, SeatPlan, Spread};
use super::row::{Vector, ZEROS, vectors};
use super::words::narrow;
use super::{GAMBLE, State, WON};
use crate::game::Seat;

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
pub fn take_turn<S: Simd, const EXTRAS: bool>(simd: S, state: &mut State, plan: &Plan<'_>, seat: Seat) {
    for first in vectors(simd) {
        let left = state.rolls_left.load(simd, first);
        let rolls = state.turn.load(simd, first).simd_eq(seat as i32) & left.simd_ne(0);
        state.rolls_left.store(simd, first, rolls.select(left - 1, left));
        state.roll.store(simd, first, state.cups[seat].throw(simd, first, rolls));
    }
    let mut gambles = if EXTRAS { plan.rules.gambles as i32 } else { 0 };
    loop {
        choose::<S, EXTRAS>(simd, state, plan, seat, gambles);
        for first in vectors(simd) {
            apply::<S, EXTRAS>(simd, state, plan, seat, first);
        }
        if std::mem::take(&mut gambles) == 0 {
            return;
        }
        state.extras.gamble(simd, plan, seat, &state.kept, &mut state.roll);
    }
}

/// Leaves one choice in each lane that has any. `gambles` has a bit for each roll that may be gambled.
#[inline(always)]
fn choose<S: Simd, const EXTRAS: bool>(simd: S, state: &mut State, plan: &Plan<'_>, seat: Seat, gambles: i32) {
    let mine = &plan.seats[seat];
    for first in vectors(simd) {
        find_choices::<S, EXTRAS>(simd, state, plan, seat, gambles, first);
    }
    for &filter in &mine.filters {
        narrow::<S, EXTRAS>(simd, state, seat, filter);
    }
    if !mine.blunder.is_zero() {
        let mut blunders = ZEROS;
        for first in vectors(simd) {
            let legal = state.legal.load(simd, first);
            blunders.store(simd, first, legal & (legal - 1));
        }
        state.minds[seat].beat(simd, mine.blunder, &mut blunders);
        for first in vectors(simd) {
            let widened = state.kept.load(simd, first) | state.legal.load(simd, first) & blunders.load(simd, first);
            state.kept.store(simd, first, widened);
        }
    }
    if mine.draws {
        state.minds[seat].pick(simd, mine.most_choices, &mut state.kept);
    }
}

#[inline(always)]
fn spread<S: Simd>(_: S, map: &Spread, steps: Vector<S>) -> Vector<S> {
    let mut spread = steps & map.still;
    if map.is_still {
        return spread;
    }
    for &(moved, distance) in &map.up {
        spread |= (steps & moved) << distance;
    }
    for &(moved, distance) in &map.down {
        spread |= (steps & moved) >> distance;
    }
    spread
}

#[inline(always)]
fn find_choices<S: Simd, const EXTRAS: bool>(
    simd: S,
    state: &mut State,
    plan: &Plan<'_>,
    seat: Seat,
    gambles: i32,
    first: usize,
) {
    let (mine, zero) = (&plan.seats[seat], Vector::<S>::splat(simd, 0));
    let (at, thrown) = (state.at[seat].load(simd, first), state.roll.load(simd, first));
    let foe = spread(simd, &plan.seats[seat.other()].cross, state.at[seat.other()].load(simd, first));
    let (closed, roll) = (spread(simd, &mine.twins, at) | foe & mine.safe | mine.too_far, thrown & 31);
    let movers = at | state.waiting[seat].load(simd, first).min(i32::from(!EXTRAS || mine.named.is_empty()));
    let mut legal = thrown.simd_gt(0).select(movers & !(closed >> roll), zero);
    if EXTRAS {
        legal |= state.extras.launches(simd, mine, seat, first, thrown) & !closed;
        legal |= ((zero + gambles) >> roll & 1) << GAMBLE.ilog2();
    }
    state.foe.store(simd, first, foe);
    state.legal.store(simd, first, legal);
    state.kept.store(simd, first, legal);
}

/// Plays the one choice kept in each lane. With no move, every update below changes nothing but the turn.
#[inline(always)]
fn apply<S: Simd, const EXTRAS: bool>(simd: S, state: &mut State, plan: &Plan<'_>, seat: Seat, first: usize) {
    let (mine, zero): (&SeatPlan, _) = (&plan.seats[seat], Vector::<S>::splat(simd, 0));
    let (choice, roll, at) =
        (state.kept.load(simd, first), state.roll.load(simd, first), state.at[seat].load(simd, first));
    let (mut from, mut to) = (choice, choice << (roll & 15) & mine.board);
    let enemies = state.at[seat.other()].load(simd, first);
    if EXTRAS {
        let launch = choice & !at & mine.board;
        (from, to) = (choice & (at | 1) | launch.min(1), launch.simd_eq(0).select(to, launch));
    }
    let victim = enemies & spread(simd, &mine.cross, to);
    if EXTRAS {
        state.extras.follow(simd, plan, seat, first, [roll, from, to, victim]);
    }
    let (at, waiting) = (at & !from | to, state.waiting[seat].load(simd, first) - (from & 1));
    let gambled = if EXTRAS { choice & GAMBLE } else { zero };
    let again = (to & mine.extra_roll | victim & mine.rewarded_victims | gambled).simd_ne(0);
    let next = again.select(zero + seat as i32, zero + seat.other() as i32);
    let next = (at | waiting).simd_eq(0).select(zero + (WON + seat as i32), next);
    state.turn.store(simd, first, roll.simd_ge(0).select(next, state.turn.load(simd, first)));
    state.at[seat].store(simd, first, at);
    state.at[seat.other()].store(simd, first, enemies ^ victim);
    state.waiting[seat].store(simd, first, waiting);
    state.waiting[seat.other()].add(simd, first, victim.min(1));
    state.captures.add(simd, first, victim.min(1));
}
