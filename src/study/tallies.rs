//! Playing a study's variants into a journal, and all that is read back from it.

use serde::{Deserialize, Serialize};

use super::design::Design;
use super::plan::Plan;
use super::side_duels;
use super::subject::Subject;
use super::variant_study::{self, Resources, VariantStudy};
use crate::error::{Error, Remedy, Result};
use crate::journal::{Journal, Shard};
use crate::measures::DuelTallies;
use crate::pace::Pace;
use crate::text::distinct;

use crate::variant::{Grid, Variant};

/// What kind of study it is, with what only that kind keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Compare,
    Sweep(Grid),
    Design(Design),
}

/// A study's tallies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StudyTallies {
    pub plan: Plan,
    pub layout: Layout,
    /// By variant.
    #[serde(rename = "surveys")]
    pub tallies: Vec<Option<DuelTallies>>,
    /// Why some are missing.
    pub stopped: Option<String>,
    /// The variants that the expert could not be made for, each with the reason.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unsolvable: Vec<(String, String)>,
}

/// The journal's note of a study's plan and layout.
const OUTLINE: &str = "study";

/// Each variant's job, by which shards divide a study. Variants that differ only in their betting
/// have the same one.
fn jobs(variants: &[Variant]) -> Vec<usize> {
    let keys: Vec<String> =
        variants.iter().map(|variant| variant.rules().cache_key(false)).collect();
    let races = distinct(&keys);
    keys.iter().map(|key| races.iter().position(|race| *race == key).unwrap_or(0)).collect()
}

impl StudyTallies {
    /// Plays what the journal lacks. Variants that share a table or a trained bot go to the same
    /// shard. `work` has the core-seconds that were announced for each.
    pub fn play(
        plan: &Plan,
        layout: &Layout,
        variants: &[Variant],
        work: &[f64],
        shard: Option<Shard>,
        journal: &Journal,
        resources: Resources<'_>,
    ) -> Result<()> {
        journal.note(OUTLINE, &(plan, layout))?;
        let jobs = jobs(variants);
        let study = |place: usize| VariantStudy::new(plan, &variants[place], journal);
        let is_left = |&place: &usize| {
            shard.is_none_or(|shard| shard.takes(jobs[place])) && study(place).read().is_none()
        };
        let left: Vec<usize> = (0..variants.len()).filter(is_left).collect();
        if matches!(layout, Layout::Compare) && plan.expert.is_some() {
            left.iter().try_for_each(|&place| side_duels::preview(&study(place), resources))?;
        }
        let mut pace = Pace::new(left.iter().map(|&place| work[place]).sum());
        for place in left {
            let stage = format!(
                "Studying {} ({} of {})",
                variants[place].label(),
                place + 1,
                variants.len()
            );
            study(place).play(&stage, resources)?;
            pace.finish(work[place], resources.progress);
        }
        match &variant_study::unsolvable(plan, variants, journal)[..] {
            all @ [(_, reason), ..] if all.len() == variants.len() && shard.is_none() => {
                Err(Error::unsolvable(reason).with_remedy(Remedy::LearnedExpert))
            }
            _ => Ok(()),
        }
    }

    /// `None` if [`Self::play`] has not begun.
    pub fn gather(variants: &[Variant], journal: &Journal, stopped: Option<&str>) -> Option<Self> {
        let (plan, layout) = journal.noted(OUTLINE)?;
        let tallies = variants
            .iter()
            .map(|variant| VariantStudy::new(&plan, variant, journal).read())
            .collect();
        let unsolvable = variant_study::unsolvable(&plan, variants, journal);
        Some(Self { plan, layout, tallies, stopped: stopped.map(str::to_owned), unsolvable })
    }

    /// The variants that the tallies are of: those that the study began with, and then any designs.
    pub fn variants(&self, given: &[Variant]) -> Result<Vec<Variant>> {
        let mut variants = given.to_vec();
        for (label, text) in self.finalists() {
            variants.push(Variant::from_saved(label, text)?);
        }
        let grid = if let Layout::Sweep(grid) = &self.layout { Some(grid) } else { None };
        let count = self.tallies.len();
        if variants.len() != count || grid.is_some_and(|grid| grid.cells.len() != count) {
            return Err(Error::input("the study's tallies are not those of its run.toml"));
        }
        if let Some(grid) = grid {
            // Not every stored run.toml has its variants' places in the grid.
            for (number, variant) in variants.iter_mut().enumerate() {
                *variant = variant.clone().with_varied(Some(grid.varied("", number)));
            }
        }
        Ok(variants)
    }

    /// Those of [`Self::variants`] that have all their games.
    pub fn subjects<'a>(&'a self, variants: &'a [Variant]) -> Vec<Subject<'a>> {
        let subject = |(place, variant): (usize, _)| {
            Some(Subject { variant, duels: self.tallies[place].as_ref()?, plan: &self.plan, place })
        };
        variants.iter().enumerate().filter_map(subject).collect()
    }

    /// Each design's label and file.
    pub fn finalists(&self) -> &[(String, String)] {
        if let Layout::Design(design) = &self.layout { &design.finalists } else { &[] }
    }
}

/// What only a run's folder needs.
#[cfg(feature = "reports")]
impl StudyTallies {
    /// The plan of the study that a journal is of.
    pub fn plan_of(journal: &Journal) -> Option<Plan> {
        journal.noted::<(Plan, Layout)>(OUTLINE).map(|(plan, _)| plan)
    }

    /// Whether a shard's journal has all that the shard was to play.
    pub fn is_complete(variants: &[Variant], shard: Shard, journal: &Journal) -> bool {
        let Some(study) = Self::gather(variants, journal, None) else { return false };
        let is_skipped =
            |variant: &Variant| study.unsolvable.iter().any(|(label, _)| label == variant.label());
        let done = variants
            .iter()
            .zip(&study.tallies)
            .map(|(variant, duels)| duels.is_some() || is_skipped(variant));
        done.zip(jobs(variants)).all(|(is_done, job)| is_done || !shard.takes(job))
    }
}
