//! Value iteration that ends in proven bounds. docs/proof.md has the argument.

use std::io;

use serde::{Deserialize, Serialize};

use super::bounds::Changes;
use super::extrapolate;
use super::stage::Stage;
use super::units::ONE;

/// No phase takes more sweeps than this, however long the games are.
const MAX_SWEEPS: usize = 50_000;
/// The sweeps over which the rate of convergence is measured.
const WINDOW: usize = 4;
/// The estimates leap after every so many sweeps, and assume that errors shrink to at most this
/// part in two.
const LEAP_PERIOD: usize = 4;
const MAX_LEAP_RATIO: f32 = 0.7;
/// A change of at most this many fixed-point units is only rounding.
const NOISE: u32 = 2;
/// A change of up to this many units is also rounding if it has stopped shrinking, because rounding
/// can make a cell and its twin oscillate for ever.
const OSCILLATION: u32 = 32;
/// A change has stopped shrinking if it is no smaller than it was this many sweeps ago.
const OSCILLATION_SWEEPS: usize = 30;
/// The guessed bounds are at this part of the budget from the estimates, since the sweeps that prove
/// them may first widen them a little.
const GUESS_BUDGETS: f64 = 0.9;
/// Outward rounding adds up along a game, and a guess must leave room for that. The sweeps that the
/// estimates took stand for the game's length, at this many rolls each.
const ROLLS_PER_SWEEP: f64 = 8.0;
/// A guess gets as many sweeps as the estimates took, and this many more.
const SPARE_SWEEPS: usize = 10;
/// The part of a stage's time that goes to the estimates.
const ESTIMATING_SHARE: f64 = 0.8;

/// How far a stage has come. With its cells, this is all that a checkpoint needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Phase {
    /// Sweeping estimates. It has the largest change of each sweep so far.
    Estimating { changes: Vec<u32> },
    /// Sweeping guessed bounds until none moves outward, which proves them.
    Proving { sweeps_left: usize },
    /// Sweeping proven bounds until they are close enough.
    Narrowing { sweeps_left: usize },
}

/// The proven bounds of a finished stage.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    /// How far a midpoint can be from its bounds.
    pub radius: f64,
    /// No more sweeps would bring the bounds closer.
    pub is_stalled: bool,
}

/// The error left if changes keep shrinking geometrically at their recent rate, or 1 if that is
/// unknown. It is only a guess, since a slow mode can hide behind a fast one.
fn remaining_error(changes: &[u32]) -> f64 {
    let Some(&[earlier, .., last]) = changes.last_chunk::<{ WINDOW + 1 }>() else { return 1.0 };
    // The rate for one sweep is the fourth root, since `WINDOW` is 4.
    let rate = (f64::from(last.max(1)) / f64::from(earlier.max(1))).sqrt().sqrt();
    if rate < 1.0 { f64::from(last.max(1)) / f64::from(ONE) * rate / (1.0 - rate) } else { 1.0 }
}

/// How many times the change of the last two sweeps is still to come. Two are taken together
/// because where the sides mirror each other, errors change their sign with each sweep.
///
/// It is `None` unless the changes have halved since the last leap, so that leaps which do harm
/// stop.
fn leap_factor(changes: &[u32]) -> Option<f32> {
    let &[before, _, last] = changes.last_chunk()?;
    let least_earlier = changes.iter().rev().skip(LEAP_PERIOD).min()?;
    let ratio = (last as f32 / before.max(1) as f32).min(MAX_LEAP_RATIO);
    (last < least_earlier / 2).then(|| ratio / (1.0 - ratio))
}

fn is_only_rounding(changes: &[u32]) -> bool {
    let Some(&last) = changes.last() else { return false };
    let earlier = changes.iter().rev().nth(OSCILLATION_SWEEPS);
    last <= NOISE || last <= OSCILLATION && earlier.is_some_and(|&earlier| earlier <= last)
}

impl Phase {
    pub fn first() -> Self {
        Self::Estimating { changes: Vec::new() }
    }

    /// Makes a sweep or two. It gives the proof once the bounds are within `budget` of their midpoints,
    /// or are as close as they will get.
    pub fn advance(&mut self, stage: &mut dyn Stage, budget: f64) -> io::Result<Option<Proof>> {
        let mut is_leap = false;
        if let Self::Estimating { changes } = self
            && changes.len() % LEAP_PERIOD == LEAP_PERIOD - 2
        {
            is_leap = true;
            extrapolate::remember(stage.values())?;
            changes.push(stage.sweep()?.largest());
        }
        let sweep = stage.sweep()?;
        match self {
            Self::Estimating { changes } => {
                changes.push(sweep.largest());
                let sweeps = changes.len();
                if let Some(factor) = leap_factor(changes).filter(|_| is_leap) {
                    extrapolate::leap(stage.values(), factor)?;
                }
                let is_close = remaining_error(changes) <= budget;
                if is_close || is_only_rounding(changes) || sweeps >= MAX_SWEEPS {
                    let rounding = ROLLS_PER_SWEEP * sweeps as f64 * (0.5 + stage.weight_error());
                    let guess = GUESS_BUDGETS * budget * f64::from(ONE);
                    stage.bracket(guess.max(rounding) as u32)?;
                    *self = Self::Proving { sweeps_left: sweeps + SPARE_SWEEPS };
                }
            }
            Self::Proving { .. } if sweep.outward == 0 => {
                *self = Self::Narrowing { sweeps_left: MAX_SWEEPS };
                return Ok(conclude(sweep, budget, MAX_SWEEPS));
            }
            Self::Proving { sweeps_left: 0 } => {
                // The guess was wrong, but 0 and 1 are bounds that need no proof.
                stage.collapse()?;
                stage.bracket(ONE)?;
                *self = Self::Narrowing { sweeps_left: MAX_SWEEPS };
            }
            Self::Proving { sweeps_left } => *sweeps_left -= 1,
            Self::Narrowing { sweeps_left } => {
                *sweeps_left -= 1;
                return Ok(conclude(sweep, budget, *sweeps_left));
            }
        }
        Ok(None)
    }

    /// Roughly how much of the stage's work is done, from 0 to 1.
    pub fn fraction(&self, budget: f64) -> f64 {
        let Self::Estimating { changes } = self else { return ESTIMATING_SHARE };
        ESTIMATING_SHARE * (remaining_error(changes).ln() / budget.ln()).clamp(0.0, 1.0)
    }
}

fn conclude(sweep: Changes, budget: f64, sweeps_left: usize) -> Option<Proof> {
    let radius = f64::from(sweep.width.div_ceil(2)) / f64::from(ONE);
    let is_stalled = sweep.inward == 0;
    (radius <= budget || is_stalled || sweeps_left == 0).then_some(Proof { radius, is_stalled })
}
