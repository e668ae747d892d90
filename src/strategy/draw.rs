//! The odds by which a bot draws among its choices. Where they are known, the luck of its draws can
//! be taken out of a result, as that of the dice is.

use serde::{Deserialize, Serialize};

use super::habits::features;
use super::{Kind, Strategy};
use crate::game::Turn;
use crate::sim::relative_odds;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Draw {
    #[default]
    Unknown,
    /// The choice that is worth the most, but for blunders.
    Best { blunder: f64 },
    /// The weights are in the order of the habits, of which new ones go at the end.
    Habits { weights: Vec<f64>, temperature: f64, blunder: f64 },
}

impl Draw {
    pub fn of(strategy: &Strategy) -> Self {
        let Strategy { kind: Kind::Habits(weights), temperature, blunder, .. } = strategy else {
            return Self::Unknown;
        };
        Self::Habits { weights: weights.to_vec(), temperature: *temperature, blunder: *blunder }
    }

    /// The mean worth of what the bot chooses, given the worth of each of the turn's choices.
    pub fn mean_worth(&self, turn: &Turn<'_>, worths: &[f64]) -> Option<f64> {
        let (meant, blunder) = match self {
            Self::Unknown => return None,
            Self::Best { blunder } => (highest(worths), blunder),
            Self::Habits { weights, temperature, blunder } => {
                let score = |values: &[f64]| {
                    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
                };
                let scores: Vec<f64> = features(turn).map(|(_, values)| score(&values)).collect();
                let best = highest(&scores);
                let mut total = 0.0;
                let mut weighted = 0.0;
                for (&score, worth) in scores.iter().zip(worths) {
                    let odds = relative_odds(score, best, *temperature);
                    total += odds;
                    weighted += odds * worth;
                }
                (weighted / total, blunder)
            }
        };
        let at_random = worths.iter().sum::<f64>() / worths.len() as f64;
        Some(meant + blunder * (at_random - meant))
    }
}

fn highest(numbers: &[f64]) -> f64 {
    numbers.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}
