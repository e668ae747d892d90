//! What named pieces and betting add to the lanes. Plain variants compile none of it in.

use fearless_simd::prelude::*;

use super::array::{LaneArray, Vector, ZEROS};
use super::plan::{LaneRules, LaneTrack};
use crate::game::{BySeat, MAX_NAMED, Seat};

pub(super) struct Extras {
    /// Each named piece's step as a bit, or no bit once it is home.
    named: BySeat<[LaneArray; MAX_NAMED]>,
    /// Each seat's net gain in counters, which starts at minus the ante.
    net: BySeat<LaneArray>,
}

/// A move in each lane of a vector. Each step is a single bit, or 0 if there is none.
pub(super) struct LaneMove<S: Simd> {
    pub roll: Vector<S>,
    pub from: Vector<S>,
    pub to: Vector<S>,
    /// The opponent's step whose piece is captured.
    pub victim: Vector<S>,
}

impl Extras {
    pub fn new() -> Self {
        Self { named: BySeat([[ZEROS; MAX_NAMED]; 2]), net: BySeat([ZEROS; 2]) }
    }

    #[inline(always)]
    pub fn restart(&mut self, lane: usize, rules: &LaneRules<'_>) {
        for seat in Seat::BOTH {
            self.named[seat].iter_mut().for_each(|piece| piece.0[lane] = 1);
            self.net[seat].0[lane] =
                -rules.rules.setup.betting.map_or(0, |betting| i32::from(betting.ante));
        }
    }

    /// The winner takes the pot, so it gains exactly what the loser has lost.
    #[inline(always)]
    pub fn light_net(&self, lane: usize, winner: Seat) -> i32 {
        if winner == Seat::Light {
            -self.net[Seat::Dark].0[lane]
        } else {
            self.net[Seat::Light].0[lane]
        }
    }

    /// The steps where the roll would launch a waiting piece.
    #[inline(always)]
    pub fn launches<S: Simd>(
        &self,
        simd: S,
        track: &LaneTrack,
        seat: Seat,
        first: usize,
        roll: Vector<S>,
    ) -> Vector<S> {
        let mut launches = Vector::<S>::splat(simd, 0);
        for (launch, step) in track.named.iter().zip(&self.named[seat]) {
            let is_launched = roll.simd_eq(launch.roll) & step.load(simd, first).simd_eq(1);
            launches = is_launched.select(Vector::<S>::splat(simd, launch.steps), launches);
        }
        launches
    }

    /// Updates the named pieces and the counters for a move.
    #[inline(always)]
    pub fn apply_move<S: Simd>(
        &mut self,
        simd: S,
        rules: &LaneRules<'_>,
        seat: Seat,
        first: usize,
        played: LaneMove<S>,
    ) {
        let LaneMove { roll, from, to, victim } = played;
        let track = &rules.seats[seat];
        let stakes = &rules.rules.stakes;
        let zero = Vector::<S>::splat(simd, 0);
        let mut land = zero + i32::from(stakes[0].land);
        let mut skip = zero + i32::from(stakes[0].skip);
        for ((launch, row), stake) in track.named.iter().zip(&mut self.named[seat]).zip(stakes) {
            let step = row.load(simd, first);
            // All waiting pieces are at step 0, so there the roll tells which one moves.
            let eligible = roll.simd_eq(launch.roll).select(zero + !0, zero + !1);
            let moves = (step & from & eligible).simd_ne(0);
            row.store(simd, first, moves.select(to, step));
            land = moves.select(zero + i32::from(stake.land), land);
            skip = moves.select(zero + i32::from(stake.skip), skip);
        }
        for row in &mut self.named[seat.other()][..rules.seats[seat.other()].named.len()] {
            let step = row.load(simd, first);
            row.store(simd, first, (step & victim).simd_eq(0).select(step, zero + 1));
        }
        let Some(betting) = rules.rules.setup.betting else { return };
        let net = self.net[seat].load(simd, first);
        let purse = net + i32::from(betting.purse);
        let pot = zero - net - self.net[seat.other()].load(simd, first);
        // Bearing off has no bit in `to`, and the subtraction then leaves every step after `from`.
        let passed_over = to - from - from;
        let passes_rosette = (passed_over & track.rosettes).simd_ne(0) & from.simd_gt(1);
        let is_charged = (to | i32::from(betting.skip_on_exit)).simd_ne(0);
        let paid = (passes_rosette & is_charged).select(skip.min(purse), zero);
        let lands = (to & track.rosettes).simd_ne(0);
        self.net[seat].store(simd, first, lands.select(net + land.min(pot), net - paid));
    }
}
