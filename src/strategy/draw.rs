//! The odds by which a bot draws among its choices. Where they are known, the luck of its draws can
//! be taken out of a result, as that of the dice is.

use serde::{Deserialize, Serialize};

use super::{ByHabit, Habits, Kind, Strategy};
use crate::game::Turn;
use crate::sim::chances;
use crate::stats::dot;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Draw {
    #[default]
    Unknown,
    /// The choice that is worth the most, but for blunders.
    Best { blunder: f64 },
    Habits {
        weights: Box<ByHabit>,
        #[serde(default)]
        foresight: bool,
        temperature: f64,
        blunder: f64,
    },
}

impl Draw {
    pub fn of(strategy: &Strategy) -> Self {
        let Strategy { kind: Kind::Habits(habits, _), temperature, blunder, .. } = strategy else {
            return Self::Unknown;
        };
        Self::Habits {
            weights: Box::new(*habits.weights()),
            foresight: habits.has_foresight(),
            temperature: *temperature,
            blunder: *blunder,
        }
    }

    /// The mean worth of what the bot chooses, given the worth of each of the turn's choices.
    pub fn mean_worth(&self, turn: &Turn<'_>, worths: &[f64]) -> Option<f64> {
        let (meant, blunder) = match self {
            Self::Unknown => return None,
            Self::Best { blunder } => {
                (worths.iter().copied().fold(f64::NEG_INFINITY, f64::max), blunder)
            }
            Self::Habits { weights, foresight, temperature, blunder } => {
                let mut scores = Habits::new(**weights, *foresight).scores(turn);
                chances(&mut scores, *temperature);
                (dot(&scores, worths), blunder)
            }
        };
        let at_random = worths.iter().sum::<f64>() / worths.len() as f64;
        Some(meant + blunder * (at_random - meant))
    }
}
