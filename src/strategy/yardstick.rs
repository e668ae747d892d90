//! The one strong player by which a study measures all its variants.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::cache::Cache;
use crate::error::Result;
use crate::game::{Backward, Objective, Position, Rules, Seat};
use crate::learn::{Network, Training};
use crate::play::Evaluator;
use crate::progress::Progress;
use crate::solver::{DEFAULT_TOLERANCE, Patience, Problem, Solution};
use crate::text::grouped;
use crate::variant::Variant;

/// Up to this many positions in each variant, a study plays perfectly.
pub const PERFECT_POSITIONS: u64 = 10_000_000;
/// A study's training budget for each piece and step of the route, since longer games have more to learn.
const BUDGET_A_STEP: u64 = 100_000;
/// Measured on the machine in docs/performance.md.
const CORE_SECONDS_A_POSITION: f64 = 2e-6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Yardstick {
    pub perfect: bool,
    /// Positions that a learned evaluator trains on. `None` scales with the variant.
    pub budget: Option<u64>,
    /// The share of that budget which is spent.
    pub effort: f64,
}

/// A yardstick's values for one variant.
#[derive(Clone, Debug)]
pub enum Judge {
    Table(Solution),
    Network(Arc<Network>),
}

fn problem(variant: &Variant) -> Problem<'_> {
    Problem::best_play(variant, Objective::Win, DEFAULT_TOLERANCE).expect("the default tolerance is allowed")
}

impl Yardstick {
    /// Whether these are small enough for perfect play. It depends on the rules alone, never on the cache or the machine.
    pub fn can_solve(variants: &[Variant], most_positions: u64) -> bool {
        variants.iter().all(|variant| {
            let house = &variant.rules().setup.house;
            !house.pass
                && house.backward == Backward::Never
                && problem(variant).cost().positions <= most_positions as f64
        })
    }

    /// The positions that a full study trains on.
    fn usual_budget(rules: &Rules) -> u64 {
        let steps =
            Seat::BOTH.map(|seat| u64::from(rules.tracks[seat].pieces) * u64::from(rules.tracks[seat].home - 1));
        BUDGET_A_STEP * steps[0].max(steps[1])
    }

    /// The share of a full study's training that a learned bot gets.
    pub fn training_share(&self, rules: &Rules) -> f64 {
        self.training(rules).budget as f64 / Self::usual_budget(rules) as f64
    }

    pub fn training(&self, rules: &Rules) -> Training {
        let budget = self.budget.unwrap_or(Self::usual_budget(rules));
        Training { budget: (budget as f64 * self.effort).ceil() as u64, ..Training::default() }
    }

    /// Refuses at once a variant that it could not be made for.
    pub fn check(&self, variant: &Variant, cache: &Cache) -> Result<()> {
        if self.perfect { problem(variant).check_unless_solved(cache) } else { Ok(()) }
    }

    /// The work of making it with nothing in the cache.
    pub fn core_seconds(&self, variant: &Variant) -> f64 {
        if self.perfect {
            problem(variant).cost().core_seconds
        } else {
            self.training(variant.rules()).budget as f64 * CORE_SECONDS_A_POSITION
        }
    }

    pub fn judge(&self, variant: &Variant, cache: &Cache, progress: &dyn Progress) -> Result<Judge> {
        if !self.perfect {
            return self.learn(variant, Objective::Win, cache, progress);
        }
        let solution = problem(variant).solution(cache, Patience::Unlimited { memory: None }, progress);
        solution.map(Judge::Table).map_err(|cause| cause.advised(" `--yardstick learned` needs no table."))
    }

    pub fn learn(
        &self,
        variant: &Variant,
        objective: Objective,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Judge> {
        Ok(Judge::Network(self.training(variant.rules()).obtain(variant, objective, cache, progress)?.network))
    }

    /// What a chart calls it.
    pub fn player(&self) -> &'static str {
        if self.perfect { "a perfect player" } else { "a trained bot" }
    }

    pub fn in_words(&self) -> String {
        let (budget, each) =
            self.budget.map_or((BUDGET_A_STEP, " for each piece and step of a variant's route"), |budget| (budget, ""));
        match self.perfect {
            true => "perfect play, from each variant's solved table".into(),
            false => format!(
                "a learned bot, trained by self-play on {} positions{each}",
                grouped((budget as f64 * self.effort).ceil())
            ),
        }
    }
}

impl fmt::Display for Yardstick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.perfect { "perfect" } else { "learned" })
    }
}

impl Evaluator for &Judge {
    fn objective(&self) -> Objective {
        match self {
            Judge::Table(solution) => solution.objective(),
            Judge::Network(network) => network.objective(),
        }
    }

    #[inline]
    fn movers_share(&mut self, rules: &Rules, position: &Position) -> f64 {
        match self {
            Judge::Table(solution) => { solution }.movers_share(rules, position),
            Judge::Network(network) => (&**network).movers_share(rules, position),
        }
    }
}
