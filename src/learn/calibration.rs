//! Temperature scaling of the network's output, for variants where training had to judge long games
//! by progress. It fits the output to who really wins.

use rayon::prelude::*;

use super::network::Network;
use crate::game::{BySeat, Rules, Seat};
use crate::rng::Key;
use crate::sim::{Evaluator, GameLoop, greedy};

/// The games are split into a fixed number of streams, so that the result does not depend on the
/// number of threads.
const STREAMS: u64 = 16;
const MAX_ROLLS: u32 = 20_000;
/// Neighbouring positions are strongly correlated, so only one in this many is sampled.
const ROLLS_PER_SAMPLE: u32 = 64;
const NEWTON_STEPS: usize = 30;
/// Sampled chances stay this far from 0 and 1, so that their log-odds are finite.
const MARGIN: f64 = 1e-4;

/// The factor on the network's log-odds that best predicts the winners of its own games. It is a
/// logistic regression with one coefficient, on games that total about `rolls` rolls.
pub fn sharpness(rules: &Rules, network: &Network, seed: u64, rolls: u64) -> f32 {
    let streams = (0..STREAMS).into_par_iter().map(|stream| {
        let key = Key::new(seed, &["calibration", &stream.to_string()]);
        samples(rules, network, key, rolls / STREAMS)
    });
    let samples = streams.collect::<Vec<_>>().concat();
    let mut factor = 0.0;
    for _ in 0..NEWTON_STEPS {
        // A weak Gaussian prior holds the factor near 1 where few games end.
        let mut gradient = 1.0 - factor;
        let mut curvature = 1.0;
        for &log_odds in &samples {
            let wrong = 1.0 / (1.0 + libm::exp(factor * log_odds));
            gradient += log_odds * wrong;
            curvature += log_odds * log_odds * wrong * (1.0 - wrong);
        }
        factor += gradient / curvature;
    }
    // A positive factor keeps the order of equities, and so leaves every choice as it was.
    factor.clamp(0.05, 4.0) as f32
}

/// The log-odds that the network gave to the side that went on to win.
fn samples(rules: &Rules, mut network: &Network, key: Key, rolls: u64) -> Vec<f64> {
    let mut game = GameLoop::new(rules, MAX_ROLLS);
    let mut bots = BySeat::from_fn(|_| greedy(network));
    let mut samples = Vec::new();
    let mut played = 0;
    while played < rolls {
        let mut chances = Vec::new();
        let mut turns = 0_u32;
        let outcome = game.play(rules, key.numbered(played), &mut bots, |turn, _| {
            turns += 1;
            if turns.is_multiple_of(ROLLS_PER_SAMPLE) {
                let chance = network.equity(rules, turn.position(), Seat::Light);
                chances.push(chance.clamp(MARGIN, 1.0 - MARGIN));
            }
        });
        played += u64::from(outcome.rolls);
        let sign = outcome.winner.map(|winner| if winner == Seat::Light { 1.0 } else { -1.0 });
        samples.extend(
            chances.into_iter().filter_map(|light| Some(sign? * libm::log(light / (1.0 - light)))),
        );
    }
    samples
}
