//! A study's figures, for a program to read.

use super::{Plan, StudyTallies};
use crate::error::Result;
use crate::measures::{BREAKDOWNS, MEASURES, Measure, Survey};
use crate::stats::Estimate;
use crate::variant::Variant;

/// The results of a [`Study`](super::Study).
#[derive(Clone, Debug)]
pub struct StudyResults {
    variants: Vec<VariantFigures>,
    unsolvable: Vec<(String, String)>,
}

/// What a study measured of one variant.
#[derive(Clone, Debug)]
pub struct VariantFigures {
    variant: Variant,
    survey: Survey,
    plan: Plan,
}

impl StudyResults {
    /// `given` are the variants that the study began with.
    pub(crate) fn new(given: &[Variant], tallies: StudyTallies) -> Result<Self> {
        let designs =
            tallies.finalists().iter().map(|(label, text)| Variant::from_saved(label, text));
        let variants = given.iter().cloned().map(Ok).chain(designs).collect::<Result<Vec<_>>>()?;
        let StudyTallies { plan, surveys, unsolvable, .. } = tallies;
        let figures = |(variant, survey): (Variant, Option<Survey>)| {
            Some(VariantFigures { variant, survey: survey?, plan: plan.clone() })
        };
        Ok(Self {
            variants: variants.into_iter().zip(surveys).filter_map(figures).collect(),
            unsolvable,
        })
    }

    /// Each variant that was measured, in the study's order.
    pub fn variants(&self) -> &[VariantFigures] {
        &self.variants
    }

    /// The variants that were left out because they have no perfect play, each as its label and the
    /// reason.
    pub fn unsolvable(&self) -> &[(String, String)] {
        &self.unsolvable
    }
}

impl VariantFigures {
    /// The variant.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// A measure, by its column in `balance.csv`. `None` if there is none of that name, or it does
    /// not apply.
    pub fn measure(&self, name: &str) -> Option<Estimate> {
        Measure::named(name).ok()?.of(&self.survey)
    }

    /// Every measure that applies, with its name.
    pub fn measures(&self) -> impl Iterator<Item = (&'static str, Estimate)> {
        MEASURES.iter().filter_map(|measure| Some((measure.name, measure.of(&self.survey)?)))
    }

    /// A measure of `details.csv`, such as `occupancy`, with a figure for each of its keys.
    pub fn breakdown(&self, name: &str) -> Vec<(String, Estimate)> {
        let mut figures = Vec::new();
        for breakdown in BREAKDOWNS {
            let named = breakdown.named_details(&self.survey);
            let details =
                named.iter().filter(|(own, _)| own == name).flat_map(|(_, details)| details);
            let key_text = |key: usize| breakdown.keys.text(self.variant.rules(), key);
            figures.extend(details.map(|detail| (key_text(detail.key), detail.figure)));
        }
        figures
    }

    /// Whether an undertrained bot measured some of it, with a bias that the intervals do not
    /// cover.
    pub fn is_rough(&self) -> bool {
        self.plan.is_undertrained(&self.variant)
    }
}
