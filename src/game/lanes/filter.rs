//! Narrowing every lane's choices to those that have some property.

use fearless_simd::prelude::*;

use super::house::{PASS, REROLL};
use super::plan::lane_bits;
use super::{GAMBLE, LaneRules, Lanes, Vector, vectors};
use crate::game::{MoveProperty, Seat, Step, StepSet};

const F32_EXPONENT: i32 = 0x7f80_0000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filter {
    /// Moves that leave one of these steps, and the choices that move nothing whose bits are in `other`.
    From {
        steps: i32,
        other: i32,
    },
    /// Moves that end on one of `steps` or on an enemy in `enemies`, or are of a roll in `rolls`. If `flip` is all ones, it
    /// keeps the other choices instead. Unless `is_final`, a move ends where it lands, before any square sends it on.
    To {
        steps: i32,
        enemies: i32,
        rolls: i32,
        flip: i32,
        is_final: bool,
    },
    /// The moves of the most advanced piece that can move.
    Front,
    /// The moves of the least advanced piece that can move.
    Back,
    LeastRisk,
    /// One that only the scalar engine can apply, under house rules.
    Scalar,
}

impl Filter {
    /// Keeps the moves and drops the gamble.
    pub const MOVES: Self = Self::From { steps: !0, other: 0 };
}

impl LaneRules<'_> {
    /// Keeps the choices that have a property, or those that lack it. `None` if no choice can
    /// differ in it.
    pub fn filter(&self, seat: Seat, property: MoveProperty, is_wanted: bool) -> Option<Filter> {
        let track = &self.rules.tracks[seat];
        let flip = -i32::from(!is_wanted);
        let ending_on = |steps: StepSet| Filter::To {
            steps: lane_bits(steps),
            enemies: 0,
            rolls: 0,
            flip,
            is_final: true,
        };
        let no_move = |bit: i32| Filter::From { steps: flip, other: bit ^ flip };
        let leaving = |steps: StepSet| Filter::From { steps: lane_bits(steps) ^ flip, other: flip };
        Some(match property {
            MoveProperty::Capture => {
                Filter::To { steps: 0, enemies: !0, rolls: 0, flip, is_final: false }
            }
            MoveProperty::Rosette => ending_on(track.rosettes),
            MoveProperty::ExtraRoll => Filter::To {
                steps: lane_bits(track.extra_roll),
                enemies: -i32::from(track.capture_extra_roll),
                rolls: self.rules.repeat_rolls.bits() as i32,
                flip,
                is_final: false,
            },
            MoveProperty::Exit => ending_on(!StepSet::before(track.home)),
            MoveProperty::Safe if self.rules.setup.guard => Filter::Scalar,
            MoveProperty::Safe => ending_on(!(track.exposed() | StepSet::of(Step::WAITING))),
            MoveProperty::Enter => leaving(StepSet::of(Step::WAITING)),
            MoveProperty::LeaveSafe => leaving(track.strongholds()),
            MoveProperty::Gamble if self.has_gamble() => no_move(GAMBLE),
            MoveProperty::Pass if self.rules.setup.pass || self.has_rerolls() => no_move(PASS),
            MoveProperty::Reroll if self.has_rerolls() => no_move(REROLL),
            MoveProperty::SentForward | MoveProperty::SentBack if !track.sends.is_empty() => {
                Filter::Scalar
            }
            MoveProperty::Gamble
            | MoveProperty::Pass
            | MoveProperty::Reroll
            | MoveProperty::MissTurn
            | MoveProperty::SentForward
            | MoveProperty::SentBack => return None,
        })
    }
}

impl Lanes {
    /// Keeps the choices that pass a filter, in the lanes where any do.
    #[inline(always)]
    pub fn narrow<S: Simd, const EXTRAS: bool>(
        &mut self,
        simd: S,
        rules: &LaneRules<'_>,
        seat: Seat,
        filter: Filter,
    ) {
        let zero = Vector::<S>::splat(simd, 0);
        // A loop for each kind of filter, so that the kind is tested once and not for each vector.
        macro_rules! keep {
            (|$first:pat_param, $moves:ident, $launches:ident, $gamble:pat_param| $test:expr) => {
                for first in vectors(simd) {
                    let $first = first;
                    let kept = self.kept.load(simd, first);
                    let movers = self.occupied[seat].load(simd, first) | 1;
                    let $moves = if EXTRAS { kept & movers } else { kept };
                    let $launches = if EXTRAS { kept & !$moves & !GAMBLE } else { zero };
                    let $gamble = if EXTRAS { kept & GAMBLE } else { zero };
                    let matching: Vector<S> = $test;
                    self.kept.store(simd, first, matching.simd_eq(0).select(kept, matching));
                }
            };
        }
        match filter {
            Filter::LeastRisk if !EXTRAS => self.keep_least_risk(simd, rules, seat),
            Filter::LeastRisk | Filter::Scalar => unreachable!("such a bot gets no lanes"),
            Filter::From { steps, other } => {
                keep!(|_, moves, launches, gamble| {
                    moves & steps | launches & -(steps & 1) | gamble & other
                })
            }
            Filter::To { steps, enemies, flip, .. } => keep!(|first, moves, launches, gamble| {
                let ends = (self.enemies.load(simd, first) & enemies | steps) ^ flip;
                let starts = ends >> (self.roll.load(simd, first) & 15);
                moves & starts | launches & ends | gamble & flip
            }),
            Filter::Front => {
                keep!(|_, moves, launches, _| {
                    moves.simd_eq(0).select(launches, highest_bit(simd, moves))
                })
            }
            Filter::Back => {
                keep!(|_, moves, launches, _| {
                    launches.simd_eq(0).select((zero - moves) & moves, launches)
                })
            }
        }
    }
}

/// Isolates each lane's highest bit by converting to a float and keeping only the exponent. The bit
/// below the highest is cleared first, so that the conversion cannot round up.
#[inline(always)]
pub(super) fn highest_bit<S: Simd>(_: S, steps: Vector<S>) -> Vector<S> {
    let float: S::f32s = (steps & !(steps >> 1_u32)).to_float();
    (float.bitcast::<Vector<S>>() & F32_EXPONENT).bitcast::<S::f32s>().to_int()
}
