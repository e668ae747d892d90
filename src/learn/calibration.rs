//! Fitting the output to who really wins, where training had to judge long games by progress
//! instead.

use rayon::prelude::*;

use super::network::Network;
use crate::game::{BySeat, Rules, Seat};
use crate::rng::Key;
use crate::sim::{Evaluator, GameLoop, Greedy};

/// Fixed, so that the result does not depend on the threads.
const STREAMS: u64 = 16;
const LONGEST: u32 = 20_000;
/// Neighbouring positions say much the same.
const ROLLS_A_SAMPLE: u32 = 64;

/// The factor on the network's log-odds that best predicts its own games, from about this many
/// rolls of them.
pub fn sharpness(rules: &Rules, network: &Network, seed: u64, rolls: u64) -> f32 {
    let streams = (0..STREAMS).into_par_iter().map(|stream| {
        samples(
            rules,
            network,
            Key::new(seed, &["calibration", &stream.to_string()]),
            rolls / STREAMS,
        )
    });
    let samples = streams.collect::<Vec<_>>().concat();
    let mut factor = 0.0;
    for _ in 0..30 {
        // A weak prior holds it at 1 where few games end.
        let (slope, bend) = samples.iter().fold((1.0 - factor, 1.0), |(slope, bend), &odds| {
            let wrong = 1.0 / (1.0 + libm::exp(factor * odds));
            (slope + odds * wrong, bend + odds * odds * wrong * (1.0 - wrong))
        });
        factor += slope / bend;
    }
    // It must stay above 0, which leaves every choice as it was.
    factor.clamp(0.05, 4.0) as f32
}

/// The log-odds that the network gave to the side that went on to win.
fn samples(rules: &Rules, mut network: &Network, key: Key, rolls: u64) -> Vec<f64> {
    let mut game = GameLoop::new(rules, LONGEST);
    let mut bots = BySeat::from_fn(|_| Greedy(network));
    let mut samples = Vec::new();
    let mut played = 0;
    while played < rolls {
        let mut chances = Vec::new();
        let mut turns = 0_u32;
        let outcome = game.play(rules, key.numbered(played), &mut bots, |turn, _| {
            turns += 1;
            if turns.is_multiple_of(ROLLS_A_SAMPLE) {
                chances.push(
                    network.equity(rules, turn.position(), Seat::Light).clamp(1e-4, 1.0 - 1e-4),
                );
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
