//! Rounds of self-play on frozen weights, each followed by one step of Adam.

use std::mem::take;

use crate::simd::dispatch;
use rayon::prelude::*;

use super::Training;
use super::actor::Actor;
use super::network::{HIDDEN, Network, split_weights};
use crate::game::Rules;
use crate::rng::{Key, Purpose, Rng};

const PEAK_LEARNING_RATE: f32 = 0.002;
/// A training on fewer positions than this does better at twice that rate.
const SHORT_BUDGET: u64 = 2_000_000;
const WARM_UP_ROUNDS: f32 = 20.0;
/// Adam's ε, which bounds the step of a weight whose gradients are tiny.
const ADAM_EPSILON: f32 = 1e-5;
/// Added to both moments, so that those of unused weights do not decay into subnormal floats, which
/// are slow.
const MOMENT_FLOOR: f32 = 1e-20;

pub struct SelfPlay<'a> {
    rules: &'a Rules,
    peak_rate: f32,
    pub network: Network,
    pub weights: Vec<f32>,
    /// Their number is fixed, and their gradients are added in order, so that the result does not
    /// depend on the number of threads.
    actors: Vec<Actor>,
    /// Adam's running means of each weight's gradient and of its square.
    moments: [Vec<f32>; 2],
}

impl<'a> SelfPlay<'a> {
    pub fn new(rules: &'a Rules, mut network: Network, training: Training, actors: usize) -> Self {
        let key = Key::new(training.seed, &["training"]);
        let zeros = vec![0.0; network.weight_count()];
        let mut rng = Rng::keyed(key, Purpose::Bot);
        let mut weights = zeros.clone();
        let mut noise = |size: f32| size * (rng.next_u32() as i32 as f32) / 2_147_483_648.0;
        let (hidden, output, linear) = split_weights(&mut weights);
        // The inputs for pairs start at 0, so that a rare pair adds no noise.
        hidden[..network.inputs.unpaired_count()].as_flattened_mut().fill_with(|| noise(0.2));
        output.fill_with(|| noise(0.01));
        linear.copy_from_slice(&network.inputs.initial_linear_weights(rules));
        network.set_weights(&mut weights);
        let actors = (0..actors as u64)
            .map(|actor| {
                Actor::new(rules, &network, training.long_game_rolls(), key.numbered(actor))
            })
            .collect();
        let peak_rate = PEAK_LEARNING_RATE * if training.budget < SHORT_BUDGET { 2.0 } else { 1.0 };
        Self { rules, peak_rate, network, weights, actors, moments: [zeros.clone(), zeros] }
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
        let rate = self.peak_rate * warm_up * decay;
        dispatch!(self.network.level, _simd => self.adam_step(rate));
    }

    /// Takes one step of Adam for the output layer, and for each input that was active.
    #[inline(always)]
    fn adam_step(&mut self, rate: f32) {
        let inputs = self.network.inputs.count;
        let first_linear = (inputs + 1) * HIDDEN;
        for input in 0..inputs {
            let mut was_active = false;
            for actor in &mut self.actors {
                was_active |= take(&mut actor.gradient.was_active[input]);
            }
            if was_active {
                let hidden = self.update::<HIDDEN>(input * HIDDEN, rate);
                let [linear] = self.update(first_linear + input, rate);
                self.network.set_input(input, &hidden, linear);
            }
        }
        let output = self.update(inputs * HIDDEN, rate);
        self.network.set_output(&output);
    }

    /// Takes the actors' gradients for some consecutive weights, and returns the new weights. There
    /// is no bias correction.
    #[inline(always)]
    fn update<const N: usize>(&mut self, first: usize, rate: f32) -> [f32; N] {
        let mut gradient = [0.0; N];
        for actor in &mut self.actors {
            for (sum, part) in gradient.iter_mut().zip(&mut actor.gradient.weights[first..][..N]) {
                *sum += take(part);
            }
        }
        let [means, squares] = self.moments.each_mut().map(|all| &mut all[first..][..N]);
        let weights = &mut self.weights[first..][..N];
        for place in 0..N {
            // The decay rates are β₁ = 0.9 and β₂ = 0.99.
            means[place] = 0.9 * means[place] + 0.1 * gradient[place] + MOMENT_FLOOR;
            squares[place] =
                0.99 * squares[place] + 0.01 * gradient[place] * gradient[place] + MOMENT_FLOOR;
            weights[place] -= rate * means[place] / (squares[place].sqrt() + ADAM_EPSILON);
        }
        std::array::from_fn(|place| weights[place])
    }
}
