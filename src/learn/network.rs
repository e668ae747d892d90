//! The evaluator: one hidden layer of squared ReLUs, a linear skip connection, and a logistic
//! output.
//!
//! The hidden layer is in integers, and floats are added in a fixed order, so that every
//! instruction set makes the same choices.

use crate::simd::dispatch;
use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16, i16x32, i32x16};

use super::Recipe;
use super::inputs::{ActiveInputs, Inputs};
use crate::game::{Objective, Position, Rules};
use crate::sim::{Evaluator, Prospect, exp_of_negative};

pub const HIDDEN: usize = 128;
/// The fixed-point scale of hidden units and their weights.
pub const HIDDEN_ONE: f32 = 2048.0;
/// The fixed-point scale of the output layer's weights.
const OUTPUT_ONE: f32 = 2048.0;
/// The units that are taken at a time, whatever the width of the machine's vectors.
const VECTOR: usize = 32;
/// The most positions that are evaluated together.
const BATCH: usize = 24;

/// A number for each hidden unit: its activation, or one of its weights.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct HiddenLayer(pub [i16; HIDDEN]);

#[derive(Clone, Debug)]
pub struct Network {
    pub(super) objective: Objective,
    pub(super) inputs: Inputs,
    pub(super) level: Level,
    /// A factor on the log-odds.
    pub(super) sharpness: f32,
    /// Each input's weights into the hidden layer.
    hidden: Vec<HiddenLayer>,
    /// Each input's weight in the skip connection.
    linear: Vec<i32>,
    output: OutputLayer,
}

#[derive(Clone, Debug)]
enum OutputLayer {
    /// The weights of the hidden units' squares, which let a unit express a product of inputs.
    /// Each vector's even units come first, and then its odd ones.
    OfSquares(Box<[f32; HIDDEN]>),
    /// The weights of the units themselves, in the bots of older recipes.
    OfUnits(Box<HiddenLayer>),
}

/// Adding 1.5 × 2²³ leaves the nearest whole number in a float's lowest bits, and unlike `round` it
/// vectorises.
#[inline(always)]
fn quantise(weight: f32) -> i16 {
    (weight.clamp(-32_767.0, 32_767.0) + 12_582_912.0).to_bits() as i16
}

/// Splits a flat list of weights into the hidden layer's row for each input, the output layer's
/// row, and the skip connection.
pub fn split_weights(
    weights: &mut [f32],
) -> (&mut [[f32; HIDDEN]], &mut [f32; HIDDEN], &mut [f32]) {
    let inputs = (weights.len() - HIDDEN) / (HIDDEN + 1);
    let (rows, linear) = weights.split_at_mut((inputs + 1) * HIDDEN);
    let (output, hidden) = rows.as_chunks_mut().0.split_last_mut().expect("there is an output row");
    (hidden, output, linear)
}

#[inline(always)]
fn weighted_squares<S: Simd>(
    simd: S,
    units: [i16x32<S>; HIDDEN / VECTOR],
    weights: &[f32; HIDDEN],
) -> f32 {
    let mut sum = f32x16::splat(simd, 0.0);
    for (units, weights) in units.into_iter().zip(weights.as_chunks::<VECTOR>().0) {
        let pairs: i32x16<S> = units.bitcast();
        let even: f32x16<S> = (pairs & 0xffff).to_float();
        let odd: f32x16<S> = (pairs >> 16_u32).to_float();
        let (of_even, of_odd) = weights.split_at(VECTOR / 2);
        sum += even * even * f32x16::from_slice(simd, of_even)
            + odd * odd * f32x16::from_slice(simd, of_odd);
    }
    // Halves are added to halves, in the same order on every machine.
    let (low, high) = sum.split();
    let (low, high) = (low + high).split();
    let [a, b, c, d] = *(low + high);
    (a + c) + (b + d)
}

#[inline(always)]
fn logistic(log_odds: f32) -> f32 {
    let odds = exp_of_negative(-f64::from(log_odds.abs())) as f32;
    std::hint::select_unpredictable(log_odds < 0.0, odds, 1.0) / (1.0 + odds)
}

impl Network {
    pub(super) fn blank(rules: &Rules, objective: Objective, recipe: Recipe) -> Self {
        let inputs = Inputs::new(rules, objective, recipe);
        let zeros = HiddenLayer([0; _]);
        let hidden = vec![zeros; inputs.count];
        let linear = vec![0; inputs.count];
        Self {
            objective,
            inputs,
            level: crate::simd::level(),
            sharpness: 1.0,
            hidden,
            linear,
            output: match recipe {
                Recipe::Third => OutputLayer::OfSquares(Box::new([0.0; _])),
                Recipe::First | Recipe::Second => OutputLayer::OfUnits(Box::new(zeros)),
            },
        }
    }

    pub(super) fn weight_count(&self) -> usize {
        self.inputs.count * (HIDDEN + 1) + HIDDEN
    }

    /// Quantises one input's float weights into the network.
    #[inline(always)]
    pub(super) fn set_input(&mut self, input: usize, hidden: &[f32; HIDDEN], linear: f32) {
        for (unit, weight) in self.hidden[input].0.iter_mut().zip(hidden) {
            *unit = quantise(weight * HIDDEN_ONE);
        }
        self.linear[input] = (linear * HIDDEN_ONE * OUTPUT_ONE) as i32;
    }

    #[inline(always)]
    pub(super) fn set_output(&mut self, weights: &[f32; HIDDEN]) {
        match &mut self.output {
            OutputLayer::OfSquares(output) => {
                for (unit, &weight) in weights.iter().enumerate() {
                    let within = unit % VECTOR;
                    output[unit - within + within % 2 * VECTOR / 2 + within / 2] = weight;
                }
            }
            OutputLayer::OfUnits(output) => {
                output.0 = weights.map(|weight| quantise(weight * OUTPUT_ONE));
            }
        }
    }

    pub(super) fn set_weights(&mut self, weights: &mut [f32]) {
        let (hidden, output, linear) = split_weights(weights);
        for (input, (row, &linear)) in hidden.iter().zip(&*linear).enumerate() {
            self.set_input(input, row, linear);
        }
        self.set_output(output);
        for &[refined, plain] in &self.inputs.refinements {
            let shared = self.hidden[plain];
            for (unit, weight) in self.hidden[refined].0.iter_mut().zip(shared.0) {
                *unit = unit.saturating_add(weight);
            }
            self.linear[refined] = self.linear[refined].wrapping_add(self.linear[plain]);
        }
    }

    /// The hidden units, and the log-odds of the output.
    #[inline(always)]
    pub(super) fn forward<S: Simd>(&self, simd: S, active: &ActiveInputs) -> (HiddenLayer, f32) {
        let linear = &self.linear[..self.hidden.len()];
        let zero = i16x32::splat(simd, 0);
        let mut sums = [zero; HIDDEN / VECTOR];
        let mut sum = 0_i32;
        active.for_each(
            #[inline(always)]
            |input| {
                for (sum, weights) in
                    sums.iter_mut().zip(self.hidden[input].0.as_chunks::<VECTOR>().0)
                {
                    *sum = sum.saturating_add(i16x32::from_slice(simd, weights));
                }
                sum = sum.wrapping_add(linear[input]);
            },
        );
        let mut units = HiddenLayer([0; _]);
        for (sum, units) in sums.iter_mut().zip(units.0.as_chunks_mut::<VECTOR>().0) {
            *sum = (*sum).max(zero);
            sum.store_slice(units);
        }
        let scale = self.sharpness / (HIDDEN_ONE * OUTPUT_ONE);
        let log_odds = match &self.output {
            OutputLayer::OfSquares(weights) => {
                let squares = weighted_squares(simd, sums, weights) * (OUTPUT_ONE / HIDDEN_ONE);
                sum as f32 + squares
            }
            OutputLayer::OfUnits(weights) => {
                for (&unit, &weight) in units.0.iter().zip(&weights.0) {
                    sum = sum.wrapping_add(i32::from(unit) * i32::from(weight));
                }
                sum as f32
            }
        };
        (units, log_odds * scale)
    }

    #[inline(always)]
    pub(super) fn output(&self, log_odds: f32) -> f32 {
        match self.output {
            OutputLayer::OfSquares(_) => logistic(log_odds),
            OutputLayer::OfUnits(_) => 1.0 / (1.0 + libm::expf(-log_odds)),
        }
    }

    #[inline(always)]
    fn equity_at(&self, rules: &Rules, position: &Position, log_odds: f32) -> f64 {
        let (lowest, span) = self.output_range(rules, position);
        (lowest + span * f64::from(self.output(log_odds))).clamp(0.0, 1.0)
    }

    /// One evaluation is a long chain in which each step waits for the last. So each step is done
    /// for the whole batch, which lets the processor overlap them.
    #[inline(always)]
    fn rate_batch<S: Simd>(
        &self,
        simd: S,
        rules: &Rules,
        position: &Position,
        prospects: &mut [Prospect],
    ) {
        let mut batch = ArrayVec::<(&mut f64, Position), BATCH>::new();
        for prospect in prospects {
            if prospect.choice.follow_up(prospect.roll).is_some() {
                prospect.rate(&mut { self }, rules, position);
                continue;
            }
            batch.push((&mut prospect.worth, *position));
            let (_, next) = batch.last_mut().expect("it was just added");
            rules.play(next, prospect.roll, prospect.choice);
        }
        let mut inputs = ArrayVec::<ActiveInputs, BATCH>::new();
        for (_, next) in &batch {
            inputs.push(ActiveInputs::EMPTY);
            self.inputs.activate(rules, next, inputs.last_mut().expect("it was just added"));
        }
        let mut log_odds = [0.0; BATCH];
        for (log_odds, active) in log_odds.iter_mut().zip(&inputs) {
            *log_odds = self.forward(simd, active).1;
        }
        for ((worth, next), &log_odds) in batch.iter_mut().zip(&log_odds) {
            let equity = match next.is_over() {
                true => self.objective.winners_equity(rules, next),
                false => self.equity_at(rules, next, log_odds),
            };
            **worth = next.equity_for(position.mover(), equity);
        }
    }

    /// The mover's equity at an output of 0, and how much an output of 1 adds. With counters, the
    /// output predicts only what is still to be won.
    #[inline(always)]
    pub(super) fn output_range(&self, rules: &Rules, position: &Position) -> (f64, f64) {
        let Some((_, in_play)) = self.inputs.stakes else { return (0.0, 1.0) };
        let counters = f64::from(rules.counters());
        let purse = f64::from(position.purse(position.mover()));
        let span = (2 * in_play) as f64 / counters;
        ((purse + f64::from(position.pot()) / 2.0) / counters - span / 2.0, span)
    }
}

impl Evaluator for &Network {
    fn objective(&self) -> Objective {
        self.objective
    }

    #[inline]
    fn movers_equity(&mut self, rules: &Rules, position: &Position) -> f64 {
        dispatch!(self.level, simd => {
            let mut active = ActiveInputs::EMPTY;
            self.inputs.activate(rules, position, &mut active);
            self.equity_at(rules, position, self.forward(simd, &active).1)
        })
    }

    fn rate(&mut self, rules: &Rules, position: &Position, prospects: &mut [Prospect]) {
        for batch in prospects.chunks_mut(BATCH) {
            dispatch!(self.level, simd => self.rate_batch(simd, rules, position, batch));
        }
    }
}

impl Evaluator for std::sync::Arc<Network> {
    fn objective(&self) -> Objective {
        self.objective
    }

    #[inline]
    fn movers_equity(&mut self, rules: &Rules, position: &Position) -> f64 {
        (&**self).movers_equity(rules, position)
    }

    #[inline]
    fn rate(&mut self, rules: &Rules, position: &Position, prospects: &mut [Prospect]) {
        (&**self).rate(rules, position, prospects);
    }
}
