//! The versions of the training algorithm. A stored run keeps the one that it began with.

use serde::{Deserialize, Serialize};

/// Add one whenever the same settings would train other weights, and keep the older ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recipe {
    First = 1,
    /// It has inputs for the danger that pieces are in, and updates the weights more often.
    Second = 2,
}

/// The rounds that the second recipe aims for. Many small steps learn more than a few large ones.
const ROUNDS: u64 = 20_000;

/// How self-play is cut into rounds, and how far each moves the weights.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub actors: usize,
    pub peak_learning_rate: f32,
    pub warm_up_rounds: f32,
}

impl Recipe {
    pub const NEWEST: Self = Self::Second;

    /// That of a stored run which does not say.
    pub fn unstated() -> Option<Self> {
        Some(Self::First)
    }

    pub fn schedule(self, budget: u64, positions_per_actor: u64) -> Schedule {
        match self {
            Self::First => {
                Schedule { actors: 16, peak_learning_rate: 0.005, warm_up_rounds: 100.0 }
            }
            Self::Second => Schedule {
                actors: (budget / (ROUNDS * positions_per_actor)).next_power_of_two().clamp(2, 8)
                    as usize,
                peak_learning_rate: 0.005,
                warm_up_rounds: 20.0,
            },
        }
    }
}
