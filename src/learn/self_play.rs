//! Rounds of self-play on frozen weights, each followed by one step of Adam.

use crate::simd::dispatch;
use rayon::prelude::*;

use super::actor::{Actor, POSITIONS};
use super::network::{Network, parts};
use crate::game::Rules;
use crate::rng::{Key, Purpose, Rng};

/// Fixed, and their gradients are added in order, so that the result does not depend on the
/// threads.
const ACTORS: usize = 16;
pub const POSITIONS_A_ROUND: u64 = (ACTORS * POSITIONS) as u64;
const PEAK_RATE: f32 = 0.005;
const WARM_UP_ROUNDS: f32 = 100.0;

pub struct SelfPlay<'a> {
    rules: &'a Rules,
    pub network: Network,
    pub weights: Vec<f32>,
    actors: Vec<Actor>,
    /// Adam's running means of each weight's gradient and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl<'a> SelfPlay<'a> {
    pub fn new(rules: &'a Rules, mut network: Network, seed: u64) -> Self {
        let key = Key::new(seed, &["training"]);
        let zeros = vec![0.0; network.weight_count()];
        let mut rng = Rng::keyed(key, Purpose::Bot);
        let mut weights = zeros.clone();
        let mut noise = |size: f32| size * (rng.next_u32() as i32 as f32) / 2_147_483_648.0;
        let (hidden, output, linear) = parts(&mut weights);
        hidden.as_flattened_mut().fill_with(|| noise(0.2));
        output.fill_with(|| noise(0.01));
        linear.copy_from_slice(&network.inputs.head_start(rules));
        network.set_weights(&mut weights);
        let actors = (0..ACTORS as u64)
            .map(|actor| Actor::new(rules, &network, key.numbered(actor)))
            .collect();
        Self { rules, network, weights, actors, means: zeros.clone(), squares: zeros }
    }

    /// Whether so many games run long that judging them by progress has bent the values.
    pub fn has_long_games(&self) -> bool {
        self.actors.iter().map(Actor::long_fraction).sum::<f64>() > 0.2 * ACTORS as f64
    }

    /// The rate rises over the first rounds, and falls to 0 at the last.
    pub fn round(&mut self, round: u64, rounds: u64) {
        let output = *parts(&mut self.weights).1;
        self.actors.par_iter_mut().for_each(|actor| actor.work(self.rules, &self.network, &output));
        let rate = PEAK_RATE
            * ((round + 1) as f32 / WARM_UP_ROUNDS).min(1.0)
            * (1.0 - round as f32 / rounds as f32);
        dispatch!(self.network.level, _simd => self.step(rate));
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        let (first, others) = self.actors.split_first_mut().expect("there are actors");
        for actor in others {
            first.gradient.iter_mut().zip(&actor.gradient).for_each(|(sum, part)| *sum += part);
        }
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, &gradient), (mean, square)) in
            self.weights.iter_mut().zip(&first.gradient).zip(moments)
        {
            // The tiny terms keep unused weights' moments from fading into subnormal floats, which
            // are slow.
            *mean = 0.9 * *mean + 0.1 * gradient + 1e-20;
            *square = 0.99 * *square + 0.01 * gradient * gradient + 1e-20;
            *weight -= rate * *mean / (square.sqrt() + 1e-4);
        }
        self.network.set_weights(&mut self.weights);
    }
}
