//! What named pieces, betting and the gamble add to the lanes. Plain variants compile none of it in.

use fearless_simd::prelude::*;

use super::GAMBLE;
use super::draw::Streams;
use super::plan::{Plan, SeatPlan};
use super::row::{Row, Vector, ZEROS, look_up, vectors};
use crate::game::{BySeat, MAX_NAMED, Seat};
use crate::rng::{Key, Purpose};

pub struct Extras {
    /// Each named piece's step as a bit, or none once it is home.
    named: BySeat<[Row; MAX_NAMED]>,
    /// Counters won since before the ante.
    net: BySeat<Row>,
    dice: BySeat<Streams>,
}

impl Extras {
    pub fn new() -> Self {
        Self {
            named: BySeat([[ZEROS; MAX_NAMED]; 2]),
            net: BySeat([ZEROS; 2]),
            dice: BySeat::from_fn(|_| Streams::new()),
        }
    }

    #[inline(always)]
    pub fn restart(&mut self, lane: usize, plan: &Plan<'_>, key: Key) {
        for seat in Seat::BOTH {
            self.named[seat].iter_mut().for_each(|piece| piece.0[lane] = 1);
            self.net[seat].0[lane] = -plan.rules.setup.betting.map_or(0, |betting| i32::from(betting.ante));
        }
        if plan.rules.gambles != 0 {
            Streams::restart(&mut self.dice, lane, key, Purpose::Gamble);
        }
    }

    /// The winner takes the pot, and so all that the loser is short of.
    #[inline(always)]
    pub fn light_net(&self, lane: usize, winner: Seat) -> i32 {
        if winner == Seat::Light { -self.net[Seat::Dark].0[lane] } else { self.net[Seat::Light].0[lane] }
    }

    /// The steps where the roll would launch a waiting piece.
    #[inline(always)]
    pub fn launches<S: Simd>(&self, simd: S, mine: &SeatPlan, seat: Seat, first: usize, roll: Vector<S>) -> Vector<S> {
        let mut launches = Vector::<S>::splat(simd, 0);
        for (piece, step) in mine.named.iter().zip(&self.named[seat]) {
            let launched = roll.simd_eq(piece.roll) & step.load(simd, first).simd_eq(1);
            launches = launched.select(Vector::<S>::splat(simd, piece.launches), launches);
        }
        launches
    }

    /// Carries a move over to the named pieces and the counters.
    #[inline(always)]
    pub fn follow<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan<'_>,
        seat: Seat,
        first: usize,
        [roll, from, to, victim]: [Vector<S>; 4],
    ) {
        let (mine, zero) = (&plan.seats[seat], Vector::<S>::splat(simd, 0));
        let (mut land, mut skip) = (zero + i32::from(plan.rules.stakes[0].0), zero + i32::from(plan.rules.stakes[0].1));
        for ((piece, row), &(lands, skips)) in mine.named.iter().zip(&mut self.named[seat]).zip(&plan.rules.stakes) {
            let step = row.load(simd, first);
            let moves = (step & from & roll.simd_eq(piece.roll).select(zero - 1, zero - 2)).simd_ne(0);
            row.store(simd, first, moves.select(to, step));
            (land, skip) = (moves.select(zero + i32::from(lands), land), moves.select(zero + i32::from(skips), skip));
        }
        for row in &mut self.named[seat.other()][..plan.seats[seat.other()].named.len()] {
            let step = row.load(simd, first);
            row.store(simd, first, (step & victim).simd_eq(0).select(step, zero + 1));
        }
        let Some(betting) = plan.rules.setup.betting else { return };
        let net = self.net[seat].load(simd, first);
        let (purse, pot) = (net + i32::from(betting.purse), zero - net - self.net[seat.other()].load(simd, first));
        // Bearing off has no `to`, which leaves every step after `from`.
        let passes = (to - from - from & mine.rosettes).simd_ne(0) & from.simd_gt(1);
        let paid = (passes & (to | i32::from(betting.skip_on_exit)).simd_ne(0)).select(skip.min(purse), zero);
        self.net[seat].store(simd, first, (to & mine.rosettes).simd_ne(0).select(net + land.min(pot), net - paid));
    }

    /// Gives the lanes that chose to gamble their new roll, and the others none.
    #[inline(always)]
    pub fn gamble<S: Simd>(&mut self, simd: S, plan: &Plan<'_>, seat: Seat, chosen: &Row, rolls: &mut Row) {
        let mut yes = ZEROS;
        for first in vectors(simd) {
            yes.store(simd, first, chosen.load(simd, first) & GAMBLE);
        }
        self.dice[seat].beat(simd, plan.rules.gamble_odds, &mut yes);
        for first in vectors(simd) {
            let converted =
                look_up(simd, &plan.rules.becomes, rolls.load(simd, first) & 15) & 15 & yes.load(simd, first);
            let gambled = chosen.load(simd, first).simd_eq(GAMBLE);
            rolls.store(simd, first, gambled.select(converted, Vector::<S>::splat(simd, -1)));
        }
    }
}
