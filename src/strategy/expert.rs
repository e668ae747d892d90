//! The one strong player by which a study measures all its variants.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::search::{Leaves, Search};
use super::{Kind, Strategy};
use crate::error::{Remedy, Result};
use crate::game::{Demand, Objective, Position, Rules, Seat};
use crate::learn::{Network, Training};
use crate::progress::Progress;
use crate::sim::{Evaluator, Prospect};
use crate::solver::{DEFAULT_TOLERANCE, Solution, SolveLimit, SolveTask};
use crate::store::Cache;

use crate::variant::Variant;

/// Up to this many positions in each variant, a study plays perfectly.
pub const PERFECT_POSITIONS: u64 = 10_000_000;

/// How the expert is made, for any variant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExpertSpec {
    pub perfect: bool,
    /// Positions that a learned evaluator trains on. `None` scales with the variant.
    pub budget: Option<u64>,
    /// The multiple of that budget which is spent. It is above 0.
    pub effort: f64,
}

/// Which kind of expert measures a run's games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum YardstickKind {
    /// Perfect play where every variant has up to 10 million positions, or 1 million under rules
    /// that are slow to solve. Otherwise it is a learned bot.
    #[default]
    Automatic,
    /// Perfect play, from each variant's solved table.
    Perfect,
    /// A bot that is trained on each variant.
    Learned,
}

impl YardstickKind {
    pub(crate) fn is_perfect(self, variants: &[Variant], most_positions: u64) -> bool {
        match self {
            Self::Automatic => ExpertSpec::can_solve(variants, most_positions),
            Self::Perfect => true,
            Self::Learned => false,
        }
    }
}

/// An expert's values for one variant.
#[derive(Clone, Debug)]
pub enum Expert {
    Table(Solution),
    Network(Arc<Network>),
}

pub(super) fn task(variant: &Variant) -> SolveTask<'_> {
    SolveTask::best_play(variant, Objective::Win, DEFAULT_TOLERANCE)
        .expect("the default tolerance is allowed")
}

impl ExpertSpec {
    /// A study's training budget for each piece and step of the route, since longer games have more
    /// to learn.
    pub const BUDGET_A_STEP: u64 = 100_000;

    /// One with its whole training.
    pub fn new(perfect: bool, budget: Option<u64>) -> Self {
        Self { perfect, budget, effort: 1.0 }
    }

    /// Whether these are small enough for perfect play. It depends on the rules alone, never on the
    /// cache or the machine.
    pub fn can_solve(variants: &[Variant], most_positions: u64) -> bool {
        variants.iter().all(|variant| {
            !variant.rules().demands(Demand::DeclinesProgress)
                && task(variant).cost().weighted_positions <= most_positions as f64
        })
    }

    /// The positions that a full study trains on.
    pub fn usual_budget(rules: &Rules) -> u64 {
        let steps = Seat::BOTH.map(|seat| {
            u64::from(rules.track(seat).pieces()) * u64::from(rules.route(seat).length())
        });
        Self::BUDGET_A_STEP * steps[0].max(steps[1])
    }

    /// The share of a full study's training that a learned bot gets.
    pub fn training_fraction(&self, rules: &Rules) -> f64 {
        self.training(rules).budget as f64 / Self::usual_budget(rules) as f64
    }

    pub fn training(&self, rules: &Rules) -> Training {
        let budget = self.budget.unwrap_or(Self::usual_budget(rules));
        let budget = (budget as f64 * self.effort).ceil() as u64;
        Training { budget, ..Training::default() }
    }

    /// Refuses at once a variant that it could not be made for.
    pub fn check(&self, variant: &Variant, cache: &Cache) -> Result<()> {
        if self.perfect {
            task(variant).check_unless_solved(cache, SolveLimit::Unlimited { memory: None })
        } else {
            Ok(())
        }
    }

    /// Those of a variant's table.
    pub fn positions(variant: &Variant) -> f64 {
        task(variant).cost().positions
    }

    /// The work of solving a variant.
    pub fn solving_core_seconds(variant: &Variant) -> f64 {
        task(variant).cost().core_seconds
    }

    pub fn expert(
        &self,
        variant: &Variant,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Expert> {
        if !self.perfect {
            return self.learn(variant, Objective::Win, cache, progress);
        }
        let solution =
            task(variant).solution(cache, SolveLimit::Unlimited { memory: None }, progress);
        solution.map(Expert::Table).map_err(|cause| match cause.is_bad_input() {
            true => cause.with_remedy(Remedy::LearnedExpert),
            false => cause,
        })
    }

    pub fn learn(
        &self,
        variant: &Variant,
        objective: Objective,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Expert> {
        Ok(Expert::Network(
            self.training(variant.rules()).obtain(variant, objective, cache, progress)?.network,
        ))
    }
}

impl Strategy {
    /// Whether it may think for long, so that it should play no more games than were asked for.
    pub(crate) fn is_slow(&self) -> bool {
        !matches!(
            self.kind,
            Kind::Priority(_) | Kind::Habits(..) | Kind::Learned(_) | Kind::Perfect
        )
    }

    /// Whether its play depends on a trained network.
    pub fn is_trained(&self) -> bool {
        matches!(
            self.kind,
            Kind::Learned(_) | Kind::Search(Search { leaves: Leaves::Learned(_), .. })
        )
    }
}

impl fmt::Display for ExpertSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.perfect { "perfect" } else { "learned" })
    }
}

impl Evaluator for &Expert {
    fn objective(&self) -> Objective {
        match self {
            Expert::Table(solution) => solution.objective(),
            Expert::Network(network) => network.objective(),
        }
    }

    #[inline]
    fn movers_equity(&mut self, rules: &Rules, position: &Position) -> f64 {
        match self {
            Expert::Table(solution) => { solution }.movers_equity(rules, position),
            Expert::Network(network) => (&**network).movers_equity(rules, position),
        }
    }

    #[inline]
    fn rate(&mut self, rules: &Rules, position: &Position, prospects: &mut [Prospect]) {
        match self {
            Expert::Table(solution) => { solution }.rate(rules, position, prospects),
            Expert::Network(network) => (&**network).rate(rules, position, prospects),
        }
    }
}

impl Evaluator for Expert {
    fn objective(&self) -> Objective {
        Evaluator::objective(&self)
    }

    fn movers_equity(&mut self, rules: &Rules, position: &Position) -> f64 {
        Evaluator::movers_equity(&mut &*self, rules, position)
    }

    fn rate(&mut self, rules: &Rules, position: &Position, prospects: &mut [Prospect]) {
        Evaluator::rate(&mut &*self, rules, position, prospects);
    }
}
