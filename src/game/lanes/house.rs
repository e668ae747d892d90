//! House rules and twists in the lanes, for identical pieces with no betting or gamble.
//!
//! A choice is the step that a move leaves, in `kept` if it goes forward and in `kept_backward` if
//! not, or it is `PASS` or `REROLL`. A turn that may bring something rare, such as a capture of a stack,
//! is *deferred* to the scalar engine. `TWISTS` is false where no rule needs tokens, rides or a catch-up,
//! which spares the others those tests.

use fearless_simd::prelude::*;

use super::filter::{Filter, highest_bit};
use super::plan::{LaneRules, LaneTrack, Send, lane_bits};
use super::steps::LaneSteps;
use super::{LaneArray, Lanes, Vector, ZEROS, vectors};
use crate::game::generator::{Situation, with_neighbour};
use crate::game::{Blocked, BySeat, MAX_PIECES, Seat};

/// The bit for the choice to pass, which is above every step that a move can leave.
pub(super) const PASS: i32 = i32::MIN;
/// That for the choice to reroll. Rules that have it are left to the scalar engine if a step needs it.
pub(super) const REROLL: i32 = 1 << 30;
pub(super) const MAX_SENDS: usize = 4;
const MAX_PILES: usize = MAX_PIECES as usize - 1;

pub(super) struct House {
    /// The steps with more than one piece, those with more than two, and so on.
    pub piles: BySeat<[LaneArray; MAX_PILES]>,
    pub home: BySeat<LaneArray>,
    pub rerolls: BySeat<LaneArray>,
    /// The mover's steps that a move would slide on from.
    pub slides: LaneArray,
    /// For each of the mover's steps that send a piece on, where this roll's piece would end up.
    pub sent: [LaneArray; MAX_SENDS],
}

/// Both sides' pieces, with those of the side that is to throw first.
#[derive(Clone, Copy)]
pub(super) struct Pieces<S: Simd> {
    pub occupied: [Vector<S>; 2],
    pub waiting: [Vector<S>; 2],
    pub home: [Vector<S>; 2],
}

impl House {
    pub fn new() -> Self {
        Self {
            piles: BySeat([[ZEROS; MAX_PILES]; 2]),
            home: BySeat([ZEROS; 2]),
            rerolls: BySeat([ZEROS; 2]),
            slides: ZEROS,
            sent: [ZEROS; MAX_SENDS],
        }
    }
}

impl LaneTrack {
    #[inline(always)]
    pub(super) fn sends<const TWISTS: bool>(&self) -> &[Send] {
        if TWISTS { &self.sends } else { &[] }
    }

    /// Puts each step before home as far beyond it. A bounce then seems a plain move forward.
    #[inline(always)]
    fn mirrored<S: Simd>(&self, simd: S, steps: Vector<S>) -> Vector<S> {
        let mut beyond = Vector::<S>::splat(simd, 0);
        for &(step, distance) in &self.mirror {
            beyond |= (steps & step) << distance;
        }
        beyond
    }

    /// Where a piece ends up that a step sends on, if these other steps are held.
    #[inline(always)]
    fn sent<S: Simd>(&self, simd: S, send: Send, held: Vector<S>) -> Vector<S> {
        let target = Vector::<S>::splat(simd, send.target);
        if send.target & self.board == 0 {
            return target;
        }
        let fallen = highest_bit(simd, !held & (send.target | (send.target - 1)));
        fallen
            .simd_eq(target)
            .select(target, if send.stays { Vector::<S>::splat(simd, send.step) } else { fallen })
    }

    /// The steps from which the roll leads to one of `ends`, forward and backward. Steps beyond
    /// home must be in `ends` just if home is.
    #[inline(always)]
    fn starts<S: Simd>(
        &self,
        simd: S,
        ends: Vector<S>,
        slides: Vector<S>,
        roll: Vector<S>,
    ) -> [Vector<S>; 2] {
        let reached =
            ends & !slides & !self.bounced | ends >> 1_u32 & slides | self.mirrored(simd, ends);
        let forward = match self.enter_step {
            None => reached >> roll,
            Some(step) => reached >> roll & !1 | reached >> step & 1,
        };
        [forward & !PASS, ends << roll]
    }
}

impl LaneRules<'_> {
    /// What the moves of a seat's roll depend on.
    #[inline(always)]
    pub(super) fn situation<S: Simd, const TWISTS: bool>(
        &self,
        simd: S,
        seat: Seat,
        pieces: Pieces<S>,
        roll: Vector<S>,
    ) -> Situation<LaneSteps<S>> {
        let Pieces { occupied: [occupied, opponents], waiting, home } = pieces;
        let setup = &self.rules.setup;
        let track = &self.seats[seat];
        let to_own = &self.seats[seat.other()].to_enemy_steps;
        let enemies = to_own.apply(simd, opponents);
        let mut sheltered = enemies & track.safe;
        if setup.guard {
            sheltered |= to_own.apply(simd, with_neighbour(LaneSteps::<S>(opponents)).0);
        }
        let friends =
            track.to_own_steps.apply(simd, occupied) & !lane_bits(self.rules.tracks[seat].stack);
        let mut sources = track.sources.at(simd, roll);
        if let Some((by, catch_up)) = track.catch_up.as_ref().filter(|_| TWISTS) {
            sources = (home[0] + *by).simd_le(home[1]).select(catch_up.at(simd, roll), sources);
        }
        let launches = if setup.enter_step.is_some() {
            track.launches.at(simd, roll)
        } else {
            Vector::<S>::splat(simd, 0)
        };
        Situation {
            distance: roll,
            longest: track.longest_roll,
            occupied: LaneSteps(occupied),
            in_play: LaneSteps(occupied | waiting[0].min(1)),
            enemies: LaneSteps(enemies),
            sheltered: LaneSteps(sheltered),
            closed: LaneSteps(sheltered | friends),
            sources: LaneSteps(sources),
            launches: LaneSteps(launches),
        }
    }
}

impl Lanes {
    #[inline(always)]
    pub(super) fn pieces<S: Simd>(&self, simd: S, first: usize, seat: Seat) -> Pieces<S> {
        let [own, other] = [seat, seat.other()];
        Pieces {
            occupied: [
                self.occupied[own].load(simd, first),
                self.occupied[other].load(simd, first),
            ],
            waiting: [self.waiting[own].load(simd, first), self.waiting[other].load(simd, first)],
            home: [
                self.house.home[own].load(simd, first),
                self.house.home[other].load(simd, first),
            ],
        }
    }

    /// As [`Self::find_choices`]. Returns the lanes that must be deferred.
    #[inline(always)]
    pub fn find_house_choices<S: Simd, const TWISTS: bool>(
        &mut self,
        simd: S,
        rules: &LaneRules<'_>,
        seat: Seat,
    ) -> u64 {
        let LaneRules { rules: scalar, seats, .. } = rules;
        let setup = &scalar.setup;
        let track = &scalar.tracks[seat];
        let lane_track = &seats[seat];
        let zero = Vector::<S>::splat(simd, 0);
        let mut deferred = 0;
        for first in vectors(simd) {
            let thrown = self.roll.load(simd, first);
            let roll = thrown.max(0);
            let at = rules.situation::<S, TWISTS>(simd, seat, self.pieces(simd, first, seat), roll);
            let [occupied, in_play, enemies, sheltered, closed] =
                [at.occupied.0, at.in_play.0, at.enemies.0, at.sheltered.0, at.closed.0];
            let mut bounces = zero;
            let mut rare = zero;
            if lane_track.bounced != 0 {
                let bouncing = in_play & lane_track.bounces.at(simd, roll);
                bounces = bouncing & !(lane_track.mirrored(simd, closed) >> roll);
                rare = bouncing & -i32::from(scalar.has_obstacles || scalar.has_stacks);
            }
            let moves = scalar.irregular_moves(
                track,
                &at,
                scalar.obstacles(track, &at),
                LaneSteps(bounces),
                true,
            );
            let mut legal = [moves.forward.0, moves.backward.0];
            let slides = sheltered & -i32::from(setup.blocked == Blocked::Slide);
            if scalar.has_stacks || !track.sends.is_empty() {
                let ends = enemies & lane_bits(track.stack) | lane_bits(track.sends);
                let [forward, backward] = lane_track.starts(simd, ends, slides, roll);
                let mut unusual = legal[0] & forward;
                if !lane_track.sends::<TWISTS>().is_empty() {
                    // Two pieces that are sent on may both return, and a victim may be in the way.
                    unusual = unusual & (unusual - 1) | unusual & enemies >> roll;
                }
                rare |= unusual | legal[1] & backward;
            }
            for (send, sent) in lane_track.sends::<TWISTS>().iter().zip(&mut self.house.sent) {
                let others = occupied & !((zero + send.step) >> roll);
                let held = lane_track.to_own_steps.apply(simd, others) | enemies;
                sent.store(simd, first, lane_track.sent(simd, *send, held));
            }
            if setup.must_capture {
                legal = narrowed(simd, legal, lane_track.starts(simd, enemies, slides, roll));
            }
            if setup.pass {
                legal[0] |= (legal[0] | legal[1]).simd_eq(0).select(zero, zero + PASS);
            }
            if TWISTS && rules.has_rerolls() {
                let has_token =
                    self.house.rerolls[seat].load(simd, first).min(thrown + 1).simd_ne(0);
                let idle =
                    (legal[0] | legal[1]).simd_eq(0).select(zero + (PASS | REROLL), zero + REROLL);
                legal[0] |= has_token.select(idle, zero);
            }
            deferred |= rare.simd_ne(0).to_bitmask() << first;
            self.enemies.store(simd, first, enemies);
            self.house.slides.store(simd, first, slides);
            self.legal.store(simd, first, legal[0]);
            self.legal_backward.store(simd, first, legal[1]);
            self.keep(simd, first, legal);
        }
        deferred
    }

    /// As [`Self::narrow`]. Returns the lanes that must be deferred.
    #[inline(always)]
    pub fn narrow_house<S: Simd, const TWISTS: bool>(
        &mut self,
        simd: S,
        rules: &LaneRules<'_>,
        seat: Seat,
        filter: Filter,
    ) -> u64 {
        let zero = Vector::<S>::splat(simd, 0);
        let idle = rules.idle;
        let track = &rules.seats[seat];
        if filter == Filter::LeastRisk && track.piles == 0 && rules.seats[seat.other()].bounced == 0
        {
            for first in vectors(simd) {
                let kept = [self.kept.load(simd, first), self.kept_backward.load(simd, first)];
                let safest = self.least_risky::<S, TWISTS>(
                    simd,
                    first,
                    rules,
                    seat,
                    [kept[0] & !idle, kept[1]],
                );
                self.keep(simd, first, narrowed(simd, kept, safest));
            }
            return 0;
        }
        let mut deferred = 0;
        for first in vectors(simd) {
            let kept = [self.kept.load(simd, first), self.kept_backward.load(simd, first)];
            let movers = (kept[0] | kept[1]) & !idle;
            let matching = match filter {
                Filter::From { steps, other } => [zero + (steps & !idle | other & idle); 2],
                Filter::To { steps, enemies, rolls, flip, is_final } => {
                    let roll = self.roll.load(simd, first).max(0);
                    let all = zero - ((zero + rolls) >> roll & 1);
                    let mut ends = self.enemies.load(simd, first) & enemies | steps | all;
                    let sends = if is_final { track.sends::<TWISTS>() } else { &[] };
                    for (send, sent) in sends.iter().zip(&self.house.sent) {
                        let is_missed = (sent.load(simd, first) & steps).simd_eq(0);
                        ends = is_missed.select(ends & !send.step, ends | send.step);
                    }
                    let slides = self.house.slides.load(simd, first);
                    let [forward, backward] = track.starts(simd, ends ^ flip, slides, roll);
                    [forward & !idle | flip & idle, backward]
                }
                Filter::Front => [highest_bit(simd, movers); 2],
                Filter::Back => [movers & (zero - movers); 2],
                Filter::LeastRisk | Filter::Scalar => {
                    deferred |= has_several(simd, kept).simd_ne(0).to_bitmask() << first;
                    continue;
                }
            };
            self.keep(simd, first, narrowed(simd, kept, matching));
        }
        deferred
    }

    #[inline(always)]
    fn keep<S: Simd>(&mut self, simd: S, first: usize, [forward, backward]: [Vector<S>; 2]) {
        self.kept.store(simd, first, forward);
        self.kept_backward.store(simd, first, backward);
    }
}

/// The forward and backward choices that match, or all of them where none does.
#[inline(always)]
fn narrowed<S: Simd>(_: S, kept: [Vector<S>; 2], matching: [Vector<S>; 2]) -> [Vector<S>; 2] {
    let [forward, backward] = [kept[0] & matching[0], kept[1] & matching[1]];
    let has_none = (forward | backward).simd_eq(0);
    [has_none.select(kept[0], forward), has_none.select(kept[1], backward)]
}

/// Not 0 in the lanes that have more than one of these choices.
#[inline(always)]
pub fn has_several<S: Simd>(_: S, [forward, backward]: [Vector<S>; 2]) -> Vector<S> {
    let either = forward | backward;
    either & (either - 1) | forward & backward
}
