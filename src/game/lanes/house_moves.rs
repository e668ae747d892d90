//! Making moves in the lanes under house rules, to play them or to judge their risk.

use fearless_simd::prelude::*;

use super::filter::highest_bit;
use super::house::{Pieces, REROLL, has_several};
use super::steps::LaneSteps;
use super::{LaneRules, Lanes, Vector, WON, vectors};
use crate::game::generator::Steps;
use crate::game::{Captured, Seat};

/// A move in each lane of a vector. Each step is a single bit, or 0 if there is none on the board.
#[derive(Clone, Copy)]
struct HouseMove<S: Simd> {
    from: Vector<S>,
    lands: Vector<S>,
    /// Where the piece ends up, which may be waiting.
    to: Vector<S>,
}

impl Lanes {
    /// The move that leaves a step forward or backward.
    #[inline(always)]
    fn house_move<S: Simd, const TWISTS: bool>(
        &self,
        simd: S,
        first: usize,
        rules: &LaneRules<'_>,
        seat: Seat,
        [forward, backward]: [Vector<S>; 2],
    ) -> HouseMove<S> {
        let track = &rules.seats[seat];
        let roll = self.roll.load(simd, first).max(0);
        let mut reached = forward << roll;
        if let Some(step) = track.enter_step {
            reached = forward.simd_eq(1).select(forward << step, reached);
        }
        reached += reached & self.house.slides.load(simd, first);
        let mut lands = reached & track.board | backward >> roll;
        for &(step, distance) in &track.mirror {
            lands |= reached >> distance & step;
        }
        let mut to = lands;
        for (send, sent) in track.sends::<TWISTS>().iter().zip(&self.house.sent) {
            to = lands.simd_eq(send.step).select(sent.load(simd, first) & (track.board | 1), to);
        }
        HouseMove { from: forward | backward, lands, to }
    }

    /// Moves a piece between stacks, and returns the steps that are then occupied.
    #[inline(always)]
    fn move_in_piles<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        rules: &LaneRules<'_>,
        seat: Seat,
        played: HouseMove<S>,
    ) -> Vector<S> {
        let track = &rules.seats[seat];
        let HouseMove { from, to, .. } = played;
        let piles = &mut self.house.piles[seat][..track.piles];
        let occupied = self.occupied[seat].load(simd, first);
        // The highest pile that has a piece at `from` loses it, and the lowest that has none at `to` gains it.
        let mut above = Vector::<S>::splat(simd, 0);
        for number in (0..piles.len()).rev() {
            let pile = piles[number].load(simd, first);
            let below = if number == 0 { occupied } else { piles[number - 1].load(simd, first) };
            piles[number].store(simd, first, pile & (!from | above) | to & below);
            above = pile;
        }
        occupied & (!from | above) | to
    }

    /// As [`Self::play`].
    #[inline(always)]
    pub fn play_house<S: Simd, const TWISTS: bool>(
        &mut self,
        simd: S,
        rules: &LaneRules<'_>,
        seat: Seat,
    ) {
        let track = &rules.seats[seat];
        let other = seat.other();
        let zero = Vector::<S>::splat(simd, 0);
        let repeat_rolls = zero + rules.rules.repeat_rolls.bits() as i32;
        for first in vectors(simd) {
            let thrown = self.roll.load(simd, first);
            let kept = self.kept.load(simd, first);
            let played = self.house_move::<S, TWISTS>(
                simd,
                first,
                rules,
                seat,
                [kept & !rules.idle, self.kept_backward.load(simd, first)],
            );
            let piled = if track.piles > 0 {
                Some(self.move_in_piles(simd, first, rules, seat, played))
            } else {
                None
            };
            let (after, victim) =
                rules.after(simd, seat, self.pieces(simd, first, seat), played, piled);
            let mut repeats = repeat_rolls >> thrown.max(0) & 1;
            if rules.rules.setup.repeat_needs_move {
                repeats &= played.from.min(1);
            }
            if TWISTS && rules.has_rerolls() {
                repeats |= kept & REROLL;
                self.house.rerolls[seat].add(simd, first, zero - (kept & REROLL).min(1));
            }
            let again = (played.lands & track.extra_roll
                | victim & track.capture_extra_roll_mask
                | repeats)
                .simd_ne(0);
            let next = again.select(zero + seat as i32, zero + other as i32);
            let next = after.home[0].simd_eq(track.to_win).select(zero + (WON + seat as i32), next);
            self.turn.store(
                simd,
                first,
                thrown.simd_ge(0).select(next, self.turn.load(simd, first)),
            );
            self.house.home[seat].store(simd, first, after.home[0]);
            self.occupied[seat].store(simd, first, after.occupied[0]);
            self.occupied[other].store(simd, first, after.occupied[1]);
            self.waiting[seat].store(simd, first, after.waiting[0]);
            self.waiting[other].store(simd, first, after.waiting[1]);
            self.captures.add(simd, first, victim.min(1));
        }
    }

    /// Those of some moves after which the fewest of the opponent's throws can capture. There must be
    /// no stacks and no bounces.
    #[inline(always)]
    pub(super) fn least_risky<S: Simd, const TWISTS: bool>(
        &self,
        simd: S,
        first: usize,
        rules: &LaneRules<'_>,
        seat: Seat,
        moves: [Vector<S>; 2],
    ) -> [Vector<S>; 2] {
        let zero = Vector::<S>::splat(simd, 0);
        let is_open = has_several(simd, moves).simd_ne(0);
        let mut rest = [is_open.select(moves[0], zero), is_open.select(moves[1], zero)];
        let mut kept = moves;
        let mut least = zero + i32::MAX;
        // Each pass tries one move of every lane that has any left.
        while (rest[0] | rest[1]).simd_ne(0).any_true() {
            let tried = [
                rest[0] & (zero - rest[0]),
                rest[0].simd_eq(0).select(rest[1] & (zero - rest[1]), zero),
            ];
            let played = self.house_move::<S, TWISTS>(simd, first, rules, seat, tried);
            let (after, _) = rules.after(simd, seat, self.pieces(simd, first, seat), played, None);
            let risk = after.home[0]
                .simd_eq(rules.seats[seat].to_win)
                .select(zero, rules.risk(simd, seat, after));
            let risk = played.from.simd_eq(0).select(zero + i32::MAX, risk);
            for way in 0..2 {
                rest[way] ^= tried[way];
                kept[way] = risk.simd_lt(least).select(zero, kept[way])
                    | risk.simd_le(least).select(tried[way], zero);
            }
            least = least.min(risk);
        }
        kept
    }
}

impl LaneRules<'_> {
    /// The pieces after a move, and the step of any victim. `piled` has the mover's occupied steps
    /// afterwards, where there are stacks.
    #[inline(always)]
    fn after<S: Simd>(
        &self,
        simd: S,
        seat: Seat,
        before: Pieces<S>,
        played: HouseMove<S>,
        piled: Option<Vector<S>>,
    ) -> (Pieces<S>, Vector<S>) {
        let setup = &self.rules.setup;
        let track = &self.seats[seat];
        let other = seat.other();
        let zero = Vector::<S>::splat(simd, 0);
        let HouseMove { from, lands, to } = played;
        let occupied = piled.unwrap_or(before.occupied[0] & !from | to & !1);
        let victim = before.occupied[1] & track.to_enemy_steps.apply(simd, lands);
        let opponents = before.occupied[1] ^ victim;
        let mut sent = zero;
        if setup.captured != Captured::Waiting {
            let target = match setup.captured {
                Captured::Back(distance) => victim >> u32::from(distance).min(31),
                Captured::Step(step) => victim.min(1 << step.min(30)),
                Captured::Waiting => zero,
                Captured::Swap => {
                    let left = track.to_enemy_steps.apply(simd, from);
                    victim.simd_eq(0).select(zero, left & (zero - left))
                }
            };
            let held = self.seats[other].to_own_steps.apply(simd, opponents)
                | track.to_enemy_steps.apply(simd, occupied);
            let free = (target | (target - 1).max(0)) & !held & self.seats[other].board;
            sent = highest_bit(simd, free);
        }
        let after = Pieces {
            occupied: [occupied, opponents | sent],
            waiting: [
                before.waiting[0] - (from & 1) + (to & 1),
                before.waiting[1] + victim.min(1) - sent.min(1),
            ],
            home: [before.home[0] + to.simd_eq(0).select(from.min(1), zero), before.home[1]],
        };
        (after, victim)
    }

    /// The weight of the opponent's throws that can capture a piece of this seat's.
    #[inline(always)]
    fn risk<S: Simd>(&self, simd: S, seat: Seat, pieces: Pieces<S>) -> Vector<S> {
        let zero = Vector::<S>::splat(simd, 0);
        let hunter = seat.other();
        let track = &self.rules.tracks[hunter];
        let Pieces { occupied, waiting, home } = pieces;
        let seen = Pieces {
            occupied: [occupied[1], occupied[0]],
            waiting: [waiting[1], waiting[0]],
            home: [home[1], home[0]],
        };
        let mut at = self.situation::<S, false>(simd, hunter, seen, zero);
        let obstacles = self.rules.obstacles(track, &at);
        let mut risk = zero;
        // A side that is behind has other moves only to home, where it captures nothing.
        for &(throw, weight) in &self.seats[hunter].throws {
            at.distance = zero + throw as i32;
            at.longest = throw as u8;
            at.sources = at.sources.fixed(track.sources[throw as usize]);
            at.launches = at.launches.fixed(track.launches[throw as usize]);
            at.launches.0 = waiting[1].simd_eq(0).select(zero, at.launches.0);
            let moves = match self.rules.has_irregular_moves {
                true => self.rules.irregular_moves(track, &at, obstacles, LaneSteps(zero), false),
                false => at.plain_moves(),
            };
            risk += (at.landings(&moves) & at.enemies).0.simd_eq(0).select(zero, zero + weight);
        }
        risk
    }
}
