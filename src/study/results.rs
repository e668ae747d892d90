//! A study's figures, for a program to read.

use super::{Plan, StudyTallies, Subject};
use crate::error::Result;
use crate::measures::{BREAKDOWNS, DuelTallies, MEASURES, Measure, Sheet};
use crate::stats::Estimate;
use crate::variant::Variant;

/// The results of a [`Study`](super::Study).
#[derive(Clone, Debug)]
pub struct StudyResults {
    variants: Vec<VariantFigures>,
    sheets: Vec<Sheet>,
    unsolvable: Vec<(String, String)>,
}

/// What a study measured of one variant.
#[derive(Clone, Debug)]
pub struct VariantFigures {
    variant: Variant,
    duels: DuelTallies,
    plan: Plan,
}

impl StudyResults {
    /// `given` are the variants that the study began with.
    pub(crate) fn new(given: &[Variant], tallies: StudyTallies) -> Result<Self> {
        let variants = tallies.variants(given)?;
        let subjects = tallies.subjects(&variants);
        let figures = |subject: &Subject<'_>| VariantFigures {
            variant: subject.variant.clone(),
            duels: subject.duels.clone(),
            plan: subject.plan.clone(),
        };
        Ok(Self {
            variants: subjects.iter().map(figures).collect(),
            sheets: tallies.sheets(&subjects),
            unsolvable: tallies.unsolvable,
        })
    }

    /// The tables `balance`, `skill`, `ledger`, `details`, `weakness` and `skipped`, with `effects`
    /// for a sweep and `candidates` for a design.
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    /// One of [`Self::sheets`], by its name.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// let study = urlab::Study::compare([urlab::Variant::load("finkel+pieces=1")?]);
    /// let results = study.games(40).cache(folder.path()).run()?;
    /// let balance = results.sheet("balance").unwrap();
    /// assert!(balance.rows()[0].figure("rolls_mean").unwrap().value > 5.0);
    /// # Ok::<(), urlab::Error>(())
    /// ```
    pub fn sheet(&self, name: &str) -> Option<&Sheet> {
        self.sheets.iter().find(|sheet| sheet.name == name)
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
        Measure::named(name).ok()?.of(&self.duels)
    }

    /// Whether a measure's figure was solved for, and not sampled.
    pub fn is_exact(&self, name: &str) -> bool {
        Measure::named(name).is_ok_and(|measure| measure.is_exact(&self.duels))
    }

    /// Every measure that applies, with its name.
    pub fn measures(&self) -> impl Iterator<Item = (&'static str, Estimate)> {
        MEASURES.iter().filter_map(|measure| Some((measure.name, measure.of(&self.duels)?)))
    }

    /// A measure of `details.csv`, such as `occupancy`, with a figure for each of its keys.
    pub fn breakdown(&self, name: &str) -> Vec<(String, Estimate)> {
        let subject =
            Subject { variant: &self.variant, duels: &self.duels, plan: &self.plan, place: 0 };
        let mut figures = Vec::new();
        for breakdown in BREAKDOWNS {
            for (_, detail) in subject.details(breakdown).iter().filter(|(own, _)| own == name) {
                figures
                    .push((breakdown.keys.text(self.variant.rules(), detail.key), detail.figure));
            }
        }
        figures
    }

    /// Whether an undertrained bot measured some of it, with a bias that the intervals do not
    /// cover.
    pub fn is_rough(&self) -> bool {
        self.plan.is_undertrained(&self.variant)
    }
}
