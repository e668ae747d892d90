//! Finding and playing one seat's moves in every lane.

use fearless_simd::prelude::*;

use super::extras::LaneMove;
use super::plan::{LaneRules, LaneTrack, StepMap};
use super::{GAMBLE, LaneArray, Lanes, Vector, WON, look_up, vectors};
use crate::game::Seat;

impl StepMap {
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, _: S, steps: Vector<S>) -> Vector<S> {
        let mut mapped = steps & self.unmoved;
        if self.has_no_shifts {
            return mapped;
        }
        for &(moved, distance) in &self.forward {
            mapped |= (steps & moved) << distance;
        }
        for &(moved, distance) in &self.backward {
            mapped |= (steps & moved) >> distance;
        }
        mapped
    }

    /// As [`apply`](Self::apply). `SHIFTS` may be false only for a map that has none.
    #[inline(always)]
    fn apply_known<S: Simd, const SHIFTS: bool>(&self, simd: S, steps: Vector<S>) -> Vector<S> {
        if SHIFTS { self.apply(simd, steps) } else { steps & self.unmoved }
    }
}

impl Lanes {
    /// Fills `legal` and `kept` for the rolls in `roll`. A converted roll may not be gambled again.
    #[inline(always)]
    pub fn find_choices<S: Simd, const EXTRAS: bool, const SHIFTS: bool>(
        &mut self,
        simd: S,
        rules: &LaneRules<'_>,
        seat: Seat,
        may_gamble: bool,
    ) {
        let track = &rules.seats[seat];
        // Read once, since the compiler cannot tell that the loop's stores leave the track alone.
        let LaneTrack { safe, overshoot, .. } = *track;
        let other_track = &rules.seats[seat.other()];
        let zero = Vector::<S>::splat(simd, 0);
        let gambles = if may_gamble { rules.rules.gambles.bits() as i32 } else { 0 };
        for first in vectors(simd) {
            let occupied = self.occupied[seat].load(simd, first);
            let thrown = self.roll.load(simd, first);
            let roll = thrown & 31;
            let opponents = self.occupied[seat.other()].load(simd, first);
            let enemies = other_track.to_enemy_steps.apply_known::<S, SHIFTS>(simd, opponents);
            let friends = track.to_own_steps.apply_known::<S, SHIFTS>(simd, occupied);
            let closed = friends | enemies & safe | overshoot;
            // Named pieces launch instead of moving from step 0.
            let entering = self.waiting[seat]
                .load(simd, first)
                .min(i32::from(!EXTRAS || track.named.is_empty()));
            let mut legal =
                thrown.simd_gt(0).select((occupied | entering) & !(closed >> roll), zero);
            if EXTRAS {
                legal |= self.extras.launches(simd, track, seat, first, thrown) & !closed;
                legal |= ((zero + gambles) >> roll & 1) << GAMBLE.ilog2();
            }
            self.enemies.store(simd, first, enemies);
            self.legal.store(simd, first, legal);
            self.kept.store(simd, first, legal);
        }
    }

    /// Plays the one choice kept in each lane. With no move, nothing changes but the turn.
    #[inline(always)]
    pub fn play<S: Simd, const EXTRAS: bool, const SHIFTS: bool>(
        &mut self,
        simd: S,
        rules: &LaneRules<'_>,
        seat: Seat,
    ) {
        let track = &rules.seats[seat];
        let LaneTrack { board, extra_roll, capture_extra_roll_mask, .. } = *track;
        let zero = Vector::<S>::splat(simd, 0);
        for first in vectors(simd) {
            let choice = self.kept.load(simd, first);
            let roll = self.roll.load(simd, first);
            let occupied = self.occupied[seat].load(simd, first);
            let opponents = self.occupied[seat.other()].load(simd, first);
            let mut from = choice;
            let mut to = choice << (roll & 15) & board;
            if EXTRAS {
                let launch = choice & !occupied & board;
                from = choice & (occupied | 1) | launch.min(1);
                to = launch.simd_eq(0).select(to, launch);
            }
            let victim = opponents & track.to_enemy_steps.apply_known::<S, SHIFTS>(simd, to);
            if EXTRAS {
                self.extras.apply_move(
                    simd,
                    rules,
                    seat,
                    first,
                    LaneMove { roll, from, to, victim },
                );
            }
            let occupied = occupied & !from | to;
            let waiting = self.waiting[seat].load(simd, first) - (from & 1);
            let gambled = if EXTRAS { choice & GAMBLE } else { zero };
            let again = (to & extra_roll | victim & capture_extra_roll_mask | gambled).simd_ne(0);
            let next = again.select(zero + seat as i32, zero + seat.other() as i32);
            let next = (occupied | waiting).simd_eq(0).select(zero + (WON + seat as i32), next);
            self.turn.store(simd, first, roll.simd_ge(0).select(next, self.turn.load(simd, first)));
            self.occupied[seat].store(simd, first, occupied);
            self.occupied[seat.other()].store(simd, first, opponents ^ victim);
            self.waiting[seat].store(simd, first, waiting);
            self.waiting[seat.other()].add(simd, first, victim.min(1));
            self.captures.add(simd, first, victim.min(1));
        }
    }

    /// An array that is not 0 in the lanes that chose to gamble.
    #[inline(always)]
    pub fn gamblers<S: Simd>(&self, simd: S) -> LaneArray {
        let mut gamblers = super::ZEROS;
        for first in vectors(simd) {
            gamblers.store(simd, first, self.kept.load(simd, first) & GAMBLE);
        }
        gamblers
    }

    /// Gives the lanes that gambled their new roll, and the others none. `yes` is all ones in the
    /// lanes whose die said so.
    #[inline(always)]
    pub fn convert_rolls<S: Simd>(&mut self, simd: S, rules: &LaneRules<'_>, yes: &LaneArray) {
        for first in vectors(simd) {
            let becomes = look_up(simd, &rules.rules.becomes, self.roll.load(simd, first) & 15);
            let converted = becomes & 15 & yes.load(simd, first);
            let gambled = self.kept.load(simd, first).simd_eq(GAMBLE);
            self.roll.store(simd, first, gambled.select(converted, Vector::<S>::splat(simd, -1)));
        }
    }
}
