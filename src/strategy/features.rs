//! An evaluator made by hand: a weighted sum of named features, through a logistic curve.

use crate::game::{Marker, Objective, Position, Rules, Seat, Step, StepSet};
use crate::sim::Evaluator;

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
        let lead =
            |count: &dyn Fn(Seat) -> f64| count(position.mover()) - count(position.mover().other());
        let progress = |seat: Seat, on: StepSet| {
            let side = position.side(seat);
            let made = |step: Step| u32::from(step.get()) * u32::from(side.count(step));
            f64::from((side.occupied() & on).iter().map(made).sum::<u32>())
                / f64::from(rules.home_step(seat))
        };
        let track = |seat: Seat| rules.track(seat);
        match self {
            Self::Progress => {
                lead(&|seat| f64::from(position.home(seat)) + progress(seat, track(seat).board()))
            }
            Self::Home => lead(&|seat| position.home(seat).into()),
            Self::Entered => lead(&|seat| (track(seat).pieces() - position.waiting(seat)).into()),
            Self::Stronghold => lead(&|seat| {
                (position.side(seat).occupied() & track(seat).strongholds()).len().into()
            }),
            Self::Exposed => lead(&|seat| progress(seat, rules.exposed_pieces(position, seat))),
            Self::Threat => rules.capture_chance(position, position.mover()),
            Self::Risk => rules.capture_chance(position, position.mover().other()),
            // Being the mover counts 1 and being the other -1, so a whole turn is worth 2.
            Self::Turn => {
                let turns = |seat: Seat| {
                    let worth = |marker: Marker| {
                        marker.definition().turns * f64::from(position.markers(seat)[marker])
                    };
                    Marker::ALL.map(worth).iter().sum::<f64>()
                        + rules.throws_in_hand(position, seat) / 2.0
                };
                1.0 + 2.0 * lead(&turns)
            }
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

    fn movers_equity(&mut self, rules: &Rules, position: &Position) -> f64 {
        let score: f64 = self
            .weights
            .iter()
            .map(|&(feature, weight)| weight * feature.value(rules, position))
            .sum();
        self.objective.equity_by_race(rules, position, 1.0 / (1.0 + libm::exp(-score)))
    }
}
