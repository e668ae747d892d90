//! The evaluator behind hints and reviews, chosen so that nobody waits long for it.

use crate::cache::Cache;
use crate::error::Result;
use crate::game::Objective;
use crate::progress::Progress;
use crate::solver::{DEFAULT_TOLERANCE, SolveTask};
use crate::strategy::{Judge, Yardstick};
use crate::variant::Variant;

/// Solving this many positions takes a few seconds.
const MAX_POSITIONS: u64 = 3_000_000;
/// Learning from this many positions takes a few seconds.
const BUDGET: u64 = 3_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Adviser {
    /// How many positions a network learns from, where there is no table.
    pub budget: Option<u64>,
}

impl Adviser {
    /// The solved table if it is small or already in the cache, and otherwise a briefly trained
    /// network.
    pub fn judge(self, variant: &Variant, cache: &Cache, progress: &dyn Progress) -> Result<Judge> {
        let perfect = Yardstick::can_solve(std::slice::from_ref(variant), MAX_POSITIONS);
        let cached =
            SolveTask::best_play(variant, Objective::Win, DEFAULT_TOLERANCE)?.cached(cache);
        let yardstick =
            Yardstick { perfect, budget: Some(self.budget.unwrap_or(BUDGET)), effort: 1.0 };
        match cached.map(Judge::Table).map_or_else(|| yardstick.judge(variant, cache, progress), Ok)
        {
            // Solving is refused if the games need not end, or if the table does not fit in memory.
            Err(error) if perfect && error.is_bad_input() => {
                yardstick.learn(variant, Objective::Win, cache, progress)
            }
            judge => judge,
        }
    }
}

/// Says where a judge's figures come from, and so how far they can be trusted.
pub fn basis(judge: &Judge) -> &'static str {
    match judge {
        Judge::Table(_) => "exact, from the solved table",
        Judge::Network(_) => "estimated by a briefly trained network",
    }
}
