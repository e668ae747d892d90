//! An evaluator made by hand: a weighted sum of named features, through a logistic curve.

use crate::game::{Objective, Position, Rules, Seat, mask};
use crate::play::Evaluator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Progress,
    Home,
    Entered,
    Stronghold,
    Exposed,
    Threat,
    Risk,
    Turn,
}

pub const FEATURES: &[(&str, Feature)] = &[
    ("progress", Feature::Progress),
    ("home", Feature::Home),
    ("entered", Feature::Entered),
    ("stronghold", Feature::Stronghold),
    ("exposed", Feature::Exposed),
    ("threat", Feature::Threat),
    ("risk", Feature::Risk),
    ("turn", Feature::Turn),
];

impl Feature {
    /// From the view of the side to move.
    #[inline]
    fn value(self, rules: &Rules, position: &Position) -> f64 {
        let lead = |count: &dyn Fn(Seat) -> f64| count(position.mover) - count(position.mover.other());
        let holding = |seat: Seat, steps: u64| f64::from((position.sides[seat].at & steps).count_ones());
        let (sides, tracks) = (&position.sides, &rules.tracks);
        let progress = |seat: Seat, on: u64| {
            let steps: u32 =
                mask::steps(sides[seat].at & on).map(|step| u32::from(step) * u32::from(sides[seat].count(step))).sum();
            f64::from(steps) / f64::from(tracks[seat].home)
        };
        match self {
            Self::Progress => lead(&|seat| f64::from(sides[seat].home) + progress(seat, tracks[seat].board)),
            Self::Home => lead(&|seat| sides[seat].home.into()),
            Self::Entered => lead(&|seat| (tracks[seat].pieces - sides[seat].waiting).into()),
            Self::Stronghold => lead(&|seat| holding(seat, tracks[seat].safe & tracks[seat].contested)),
            Self::Exposed => lead(&|seat| progress(seat, !tracks[seat].sheltered())),
            Self::Threat => rules.capture_chance(position, position.mover),
            Self::Risk => rules.capture_chance(position, position.mover.other()),
            Self::Turn => 1.0,
        }
    }
}

pub struct Weighted {
    pub weights: Vec<(Feature, f64)>,
    pub objective: Objective,
}

impl Evaluator for Weighted {
    fn objective(&self) -> Objective {
        self.objective
    }

    fn movers_share(&mut self, rules: &Rules, position: &Position) -> f64 {
        let score: f64 = self.weights.iter().map(|&(feature, weight)| weight * feature.value(rules, position)).sum();
        self.objective.share_by_race(rules, position, 1.0 / (1.0 + libm::exp(-score)))
    }
}
