//! `least-risk` in the lanes, under plain rules.

use fearless_simd::prelude::*;

use super::{LaneRules, Lanes, Vector, vectors};
use crate::game::Seat;

impl Lanes {
    /// Keeps the moves after which the fewest of the opponent's throws can capture.
    #[inline(always)]
    pub(super) fn keep_least_risk<S: Simd>(&mut self, simd: S, rules: &LaneRules<'_>, seat: Seat) {
        let [track, other] = [seat, seat.other()].map(|seat| &rules.seats[seat]);
        let zero = Vector::<S>::splat(simd, 0);
        for first in vectors(simd) {
            let mut rest = self.kept.load(simd, first);
            if (rest & (rest - 1)).simd_eq(0).all_true() {
                continue;
            }
            let roll = self.roll.load(simd, first) & 15;
            let occupied = self.occupied[seat].load(simd, first);
            let opponents = self.occupied[seat.other()].load(simd, first);
            let entering = self.waiting[seat.other()].load(simd, first).min(1);
            let mut least = zero + i32::MAX;
            let mut kept = zero;
            // Each pass tries every lane's lowest move that is left. A move that wins has no risk,
            // but it is also the only one.
            while rest.simd_ne(0).any_true() {
                let from = rest & (zero - rest);
                rest ^= from;
                let to = from << roll & track.board;
                let victim = opponents & track.to_enemy_steps.apply(simd, to);
                let attackers = opponents ^ victim | entering | victim.min(1);
                let targets = track.to_enemy_steps.apply(simd, occupied & !from | to) & !other.safe;
                let mut risk = zero;
                for &(throw, weight) in &other.throws {
                    risk += (attackers << throw & targets).simd_eq(0).select(zero, zero + weight);
                }
                risk = from.simd_eq(0).select(zero + i32::MAX, risk);
                kept =
                    risk.simd_lt(least).select(zero, kept) | risk.simd_le(least).select(from, zero);
                least = least.min(risk);
            }
            self.kept.store(simd, first, kept);
        }
    }
}
