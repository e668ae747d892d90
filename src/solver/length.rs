//! The expected number of rolls in a game between perfect players.

use super::answer::SolveLimit;
use super::table::Solution;
use super::task::{MAX_ROLLS, Policy, Quantity, SolveTask};
use crate::error::{Error, Result};
use crate::game::{Choice, Objective, Turn};
use crate::progress::Progress;
use crate::sim::Evaluator;
use crate::store::Cache;
use crate::text::grouped;

/// As a fraction of a full cell. It is under a hundredth of a roll, and much less could not be proven
/// for a game of Finkel's length.
const TOLERANCE: f64 = 6e-7;

/// Plays as the `perfect` bot does.
struct BestChoice<'a>(&'a Solution);

impl Policy for BestChoice<'_> {
    fn chances(&self, turn: &Turn<'_>, report: &mut dyn FnMut(Choice, f64)) {
        let choices = turn.choices();
        report(
            if choices.is_forced() { choices.first() } else { (&mut &*self.0).best(turn).0 },
            1.0,
        );
    }

    fn key(&self) -> String {
        format!("rolls by table {:016x}", self.0.checksum())
    }

    fn sees_counters(&self) -> bool {
        self.0.objective() == Objective::Counters
    }

    fn sees_whole_opponent(&self) -> bool {
        true
    }
}

impl SolveTask<'_> {
    /// The mean rolls of a game in which both sides play by this task's table.
    pub fn rolls_mean(
        &self,
        solution: &Solution,
        cache: &Cache,
        limit: SolveLimit,
        progress: &dyn Progress,
    ) -> Result<f64> {
        let policy = BestChoice(solution);
        let task = SolveTask {
            quantity: Quantity::Rolls,
            policy: Some(&policy),
            tolerance: TOLERANCE,
            ..*self
        };
        let label = self.variant.label();
        progress.note(&format!("The length of {label}: {}.", task.cost()));
        let [fraction, _] = task.openings(cache, limit, progress)?;
        // The cells stop at 1, so a length near that may have been cut short.
        if fraction > 0.5 {
            return Err(Error::unsolvable(format!(
                "cannot count the rolls of {label}: perfect play takes more than {} on average, or \
                 never ends",
                grouped(MAX_ROLLS / 2)
            )));
        }
        Ok(fraction * f64::from(MAX_ROLLS))
    }
}
