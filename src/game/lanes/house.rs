//! House rules and twists in the lanes, for identical pieces with no betting or gamble.
//!
//! A choice is the step that a move leaves, in `kept` if it goes forward and in `kept_backward` if
//! not, or it is `PASS`. A turn that may bring something rare, such as a square that sends a piece
//! on, is *deferred* to the scalar engine.

use fearless_simd::prelude::*;

use super::filter::{Filter, highest_bit};
use super::plan::{LaneRules, LaneTrack, lane_bits};
use super::steps::LaneSteps;
use super::{LaneArray, Lanes, Vector, WON, ZEROS, vectors};
use crate::game::generator::{Situation, with_neighbour};
use crate::game::{Blocked, BySeat, Captured, MAX_PIECES, Seat};

/// The bit for the choice to pass, which is above every step that a move can leave.
pub(super) const PASS: i32 = i32::MIN;
const MAX_PILES: usize = MAX_PIECES as usize - 1;

pub(super) struct House {
    /// The steps with more than one piece, those with more than two, and so on.
    pub piles: BySeat<[LaneArray; MAX_PILES]>,
    pub home: BySeat<LaneArray>,
    /// The mover's steps that a move would slide on from.
    slides: LaneArray,
}

impl House {
    pub fn new() -> Self {
        Self { piles: BySeat([[ZEROS; MAX_PILES]; 2]), home: BySeat([ZEROS; 2]), slides: ZEROS }
    }
}

impl LaneTrack {
    /// Puts each step before home as far beyond it. A bounce then seems a plain move forward.
    #[inline(always)]
    fn mirrored<S: Simd>(&self, simd: S, steps: Vector<S>) -> Vector<S> {
        let mut beyond = Vector::<S>::splat(simd, 0);
        for &(step, distance) in &self.mirror {
            beyond |= (steps & step) << distance;
        }
        beyond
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

impl Lanes {
    /// As [`Self::find_choices`]. Returns the lanes that must be deferred.
    #[inline(always)]
    pub fn find_house_choices<S: Simd>(
        &mut self,
        simd: S,
        rules: &LaneRules<'_>,
        seat: Seat,
    ) -> u64 {
        let LaneRules { rules: scalar, seats, .. } = rules;
        let setup = &scalar.setup;
        let track = &scalar.tracks[seat];
        let lane_track = &seats[seat];
        let to_own = &seats[seat.other()].to_enemy_steps;
        let zero = Vector::<S>::splat(simd, 0);
        let mut deferred = 0;
        for first in vectors(simd) {
            let occupied = self.occupied[seat].load(simd, first);
            let opponents = self.occupied[seat.other()].load(simd, first);
            let roll = self.roll.load(simd, first).max(0);
            let enemies = to_own.apply(simd, opponents);
            let mut sheltered = enemies & lane_track.safe;
            if setup.guard {
                sheltered |= to_own.apply(simd, with_neighbour(LaneSteps::<S>(opponents)).0);
            }
            let closed =
                sheltered | lane_track.to_own_steps.apply(simd, occupied) & !lane_bits(track.stack);
            let in_play = occupied | self.waiting[seat].load(simd, first).min(1);
            let launches =
                if setup.enter_step.is_some() { lane_track.launches.at(simd, roll) } else { zero };
            let at = Situation {
                distance: roll,
                longest: lane_track.longest_roll,
                occupied: LaneSteps::<S>(occupied),
                in_play: LaneSteps(in_play),
                enemies: LaneSteps(enemies),
                sheltered: LaneSteps(sheltered),
                closed: LaneSteps(closed),
                sources: LaneSteps(lane_track.sources.at(simd, roll)),
                launches: LaneSteps(launches),
            };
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
                rare |= legal[0] & forward | legal[1] & backward;
            }
            if setup.must_capture {
                legal = narrowed(simd, legal, lane_track.starts(simd, enemies, slides, roll));
            }
            if setup.pass {
                legal[0] |= (legal[0] | legal[1]).simd_eq(0).select(zero, zero + PASS);
            }
            deferred |= rare.simd_ne(0).to_bitmask() << first;
            self.enemies.store(simd, first, enemies);
            self.house.slides.store(simd, first, slides);
            self.legal.store(simd, first, legal[0]);
            self.kept.store(simd, first, legal[0]);
            self.legal_backward.store(simd, first, legal[1]);
            self.kept_backward.store(simd, first, legal[1]);
        }
        deferred
    }

    /// As [`Self::narrow`]. Returns the lanes that must be deferred.
    #[inline(always)]
    pub fn narrow_house<S: Simd>(
        &mut self,
        simd: S,
        rules: &LaneRules<'_>,
        seat: Seat,
        filter: Filter,
    ) -> u64 {
        let zero = Vector::<S>::splat(simd, 0);
        let mut deferred = 0;
        for first in vectors(simd) {
            let kept = [self.kept.load(simd, first), self.kept_backward.load(simd, first)];
            let movers = (kept[0] | kept[1]) & !PASS;
            let matching = match filter {
                Filter::From { steps, other } => [zero + (steps & !PASS | other & PASS); 2],
                Filter::To { steps, enemies, rolls, flip } => {
                    let roll = self.roll.load(simd, first).max(0);
                    let all = zero - ((zero + rolls) >> roll & 1);
                    let ends = (self.enemies.load(simd, first) & enemies | steps | all) ^ flip;
                    let slides = self.house.slides.load(simd, first);
                    let [forward, backward] = rules.seats[seat].starts(simd, ends, slides, roll);
                    [forward | flip & PASS, backward]
                }
                Filter::Front => [highest_bit(simd, movers); 2],
                Filter::Back => [movers & (zero - movers); 2],
                Filter::LeastRisk | Filter::Scalar => {
                    deferred |= has_several(simd, kept).simd_ne(0).to_bitmask() << first;
                    continue;
                }
            };
            let [forward, backward] = narrowed(simd, kept, matching);
            self.kept.store(simd, first, forward);
            self.kept_backward.store(simd, first, backward);
        }
        deferred
    }

    /// As [`Self::play`].
    #[inline(always)]
    pub fn play_house<S: Simd>(&mut self, simd: S, rules: &LaneRules<'_>, seat: Seat) {
        let setup = &rules.rules.setup;
        let track = &rules.seats[seat];
        let other = seat.other();
        let zero = Vector::<S>::splat(simd, 0);
        let repeat_rolls = zero + rules.rules.repeat_rolls.bits() as i32;
        for first in vectors(simd) {
            let thrown = self.roll.load(simd, first);
            let roll = thrown.max(0);
            let forward = self.kept.load(simd, first) & !PASS;
            let backward = self.kept_backward.load(simd, first);
            let from = forward | backward;
            let mut reached = forward << roll;
            if let Some(step) = track.enter_step {
                reached = forward.simd_eq(1).select(forward << step, reached);
            }
            reached += reached & self.house.slides.load(simd, first);
            let mut to = reached & track.board | backward >> roll;
            for &(step, distance) in &track.mirror {
                to |= reached >> distance & step;
            }

            let mut occupied = self.occupied[seat].load(simd, first);
            let mut emptied = from;
            let mut piled = to & occupied;
            // The highest pile that has a piece at `from` loses it, and the lowest that has none at
            // `to` gains it.
            let mut lower = &mut occupied;
            let mut piles = [zero; MAX_PILES];
            for (pile, stored) in piles.iter_mut().zip(&self.house.piles[seat][..track.piles]) {
                let before = stored.load(simd, first);
                *lower &= !(emptied & !before);
                emptied &= before;
                *pile = before | piled;
                piled &= before;
                lower = pile;
            }
            *lower &= !emptied;
            occupied |= to;
            for (&pile, stored) in piles.iter().zip(&mut self.house.piles[seat][..track.piles]) {
                stored.store(simd, first, pile);
            }

            let mut opponents = self.occupied[other].load(simd, first);
            let victim = opponents & track.to_enemy_steps.apply(simd, to);
            opponents ^= victim;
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
                let held = rules.seats[other].to_own_steps.apply(simd, opponents)
                    | track.to_enemy_steps.apply(simd, occupied);
                let free = (target | (target - 1).max(0)) & !held & rules.seats[other].board;
                sent = highest_bit(simd, free);
            }
            let home =
                self.house.home[seat].load(simd, first) + to.simd_eq(0).select(from.min(1), zero);
            let mut repeats = repeat_rolls >> roll & 1;
            if setup.repeat_needs_move {
                repeats = repeats.min(from);
            }
            let again = (to & track.extra_roll | victim & track.capture_extra_roll_mask | repeats)
                .simd_ne(0);
            let next = again.select(zero + seat as i32, zero + other as i32);
            let next = home.simd_eq(track.to_win).select(zero + (WON + seat as i32), next);
            self.turn.store(
                simd,
                first,
                thrown.simd_ge(0).select(next, self.turn.load(simd, first)),
            );
            self.house.home[seat].store(simd, first, home);
            self.occupied[seat].store(simd, first, occupied);
            self.occupied[other].store(simd, first, opponents | sent);
            self.waiting[seat].add(simd, first, zero - (from & 1));
            self.waiting[other].add(simd, first, victim.min(1) - sent.min(1));
            self.captures.add(simd, first, victim.min(1));
        }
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
