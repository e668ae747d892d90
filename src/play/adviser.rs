//! The evaluator behind hints and reviews, chosen so that nobody waits long for it.

use crate::error::Result;
use crate::game::Objective;
use crate::progress::Progress;
use crate::solver::{DEFAULT_TOLERANCE, SolveTask};
use crate::store::Cache;
use crate::strategy::{Expert, ExpertSpec};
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
    pub fn expert(
        self,
        variant: &Variant,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Expert> {
        let perfect = ExpertSpec::can_solve(std::slice::from_ref(variant), MAX_POSITIONS);
        let cached =
            SolveTask::best_play(variant, Objective::Win, DEFAULT_TOLERANCE)?.cached(cache);
        let yardstick = ExpertSpec::new(perfect, Some(self.budget.unwrap_or(BUDGET)));
        match cached
            .map(Expert::Table)
            .map_or_else(|| yardstick.expert(variant, cache, progress), Ok)
        {
            // Solving is refused if the games need not end, or if the table does not fit in memory.
            Err(error) if perfect && error.is_bad_input() => {
                yardstick.learn(variant, Objective::Win, cache, progress)
            }
            expert => expert,
        }
    }
}

/// Says where a judge's figures come from, and so how far they can be trusted.
pub fn basis(expert: &Expert) -> &'static str {
    match expert {
        Expert::Table(_) => "exact, from the solved table",
        Expert::Network(_) => "estimated by a briefly trained network",
    }
}
