//! The evaluator behind hints and reviews, chosen so that nobody waits long for it.

use crate::cache::Cache;
use crate::error::Result;
use crate::game::Objective;
use crate::progress::Progress;
use crate::solver::{DEFAULT_TOLERANCE, SolveLimit, SolveTask};
use crate::strategy::{Judge, Yardstick};
use crate::variant::Variant;

/// Both take a few seconds.
const MOST_POSITIONS: u64 = 3_000_000;
const BUDGET: u64 = 3_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Adviser {
    /// Positions to learn from, where there is no table.
    pub budget: Option<u64>,
}

impl Adviser {
    /// The solved table if it is small or already in the cache, and otherwise a briefly trained
    /// network.
    pub fn judge(self, variant: &Variant, cache: &Cache, progress: &dyn Progress) -> Result<Judge> {
        let perfect = Yardstick::can_solve(std::slice::from_ref(variant), MOST_POSITIONS);
        // With no memory to solve in, only a table that is already there can be had.
        let cached = SolveTask::best_play(variant, Objective::Win, DEFAULT_TOLERANCE)?.solution(
            cache,
            SolveLimit::Unlimited { memory: Some(0) },
            &(),
        );
        let yardstick =
            Yardstick { perfect, budget: Some(self.budget.unwrap_or(BUDGET)), effort: 1.0 };
        match cached.map(Judge::Table).or_else(|_| yardstick.judge(variant, cache, progress)) {
            // Its games need not end, or its table does not fit this machine.
            Err(error) if perfect && error.is_bad_input() => {
                yardstick.learn(variant, Objective::Win, cache, progress)
            }
            judge => judge,
        }
    }
}

/// How far its figures can be trusted.
pub fn basis(judge: &Judge) -> &'static str {
    match judge {
        Judge::Table(_) => "exact, from the solved table",
        Judge::Network(_) => "estimated by a briefly trained network",
    }
}
