//! Rounds of self-play on frozen weights, each followed by one step of Adam.

use crate::simd::dispatch;
use rayon::prelude::*;

use super::actor::Actor;
use super::network::{Network, split_weights};
use crate::game::Rules;
use crate::rng::{Key, Purpose, Rng};

const PEAK_LEARNING_RATE: f32 = 0.005;
const WARM_UP_ROUNDS: f32 = 20.0;
/// Adam's ε, which bounds the step of a weight whose gradients are tiny.
const ADAM_EPSILON: f32 = 1e-4;
/// Added to both moments, so that those of unused weights do not decay into subnormal floats, which
/// are slow.
const MOMENT_FLOOR: f32 = 1e-20;
/// Above this share of long games, the output needs calibrating.
const MAX_LONG_SHARE: f64 = 0.2;

pub struct SelfPlay<'a> {
    rules: &'a Rules,
    pub network: Network,
    pub weights: Vec<f32>,
    /// Their number is fixed, and their gradients are added in order, so that the result does not
    /// depend on the number of threads.
    actors: Vec<Actor>,
    /// Adam's running means of each weight's gradient and of its square.
    first_moments: Vec<f32>,
    second_moments: Vec<f32>,
}

impl<'a> SelfPlay<'a> {
    pub fn new(rules: &'a Rules, mut network: Network, seed: u64, actors: usize) -> Self {
        let key = Key::new(seed, &["training"]);
        let zeros = vec![0.0; network.weight_count()];
        let mut rng = Rng::keyed(key, Purpose::Bot);
        let mut weights = zeros.clone();
        let mut noise = |size: f32| size * (rng.next_u32() as i32 as f32) / 2_147_483_648.0;
        let (hidden, output, linear) = split_weights(&mut weights);
        hidden.as_flattened_mut().fill_with(|| noise(0.2));
        network.inputs.refinements.iter().for_each(|&[refined, _]| hidden[refined].fill(0.0));
        output.fill_with(|| noise(0.01));
        linear.copy_from_slice(&network.inputs.initial_linear_weights(rules));
        network.set_weights(&mut weights);
        let actors = (0..actors as u64)
            .map(|actor| Actor::new(rules, &network, key.numbered(actor)))
            .collect();
        Self {
            rules,
            network,
            weights,
            actors,
            first_moments: zeros.clone(),
            second_moments: zeros,
        }
    }

    /// Whether so many games run long that judging them by progress has biased the equities.
    pub fn has_long_games(&self) -> bool {
        self.actors.iter().map(Actor::long_fraction).sum::<f64>()
            > MAX_LONG_SHARE * self.actors.len() as f64
    }

    /// Plays one round and updates the weights. The learning rate warms up over the first rounds,
    /// and decays linearly to 0.
    pub fn round(&mut self, round: u64, rounds: u64) {
        let output = *split_weights(&mut self.weights).1;
        self.actors
            .par_iter_mut()
            .for_each(|actor| actor.play_round(self.rules, &self.network, &output));
        let warm_up = ((round + 1) as f32 / WARM_UP_ROUNDS).min(1.0);
        let decay = 1.0 - round as f32 / rounds as f32;
        let rate = PEAK_LEARNING_RATE * warm_up * decay;
        dispatch!(self.network.level, _simd => self.adam_step(rate));
    }

    /// Sums the actors' gradients and takes one step of Adam, without bias correction.
    #[inline(always)]
    fn adam_step(&mut self, rate: f32) {
        let (first, others) = self.actors.split_first_mut().expect("there are actors");
        for actor in others {
            first.gradient.iter_mut().zip(&actor.gradient).for_each(|(sum, part)| *sum += part);
        }
        let (hidden, _, linear) = split_weights(&mut first.gradient);
        for &[refined, plain] in &self.network.inputs.refinements {
            let part = hidden[refined];
            hidden[plain].iter_mut().zip(part).for_each(|(sum, part)| *sum += part);
            linear[plain] += linear[refined];
        }
        let moments = self.first_moments.iter_mut().zip(&mut self.second_moments);
        for ((weight, &gradient), (mean, square)) in
            self.weights.iter_mut().zip(&first.gradient).zip(moments)
        {
            // The decay rates are β₁ = 0.9 and β₂ = 0.99.
            *mean = 0.9 * *mean + 0.1 * gradient + MOMENT_FLOOR;
            *square = 0.99 * *square + 0.01 * gradient * gradient + MOMENT_FLOOR;
            *weight -= rate * *mean / (square.sqrt() + ADAM_EPSILON);
        }
        self.network.set_weights(&mut self.weights);
    }
}
