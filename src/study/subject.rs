//! One variant of a study with its tallies.

use super::plan::Plan;
use crate::measures::luck::{self, LedgerSizes};
use crate::measures::people::PEOPLE_IN_DETAIL;
use crate::measures::weakness::{Model, Rung};
use crate::measures::{
    Breakdown, Detail, DuelSpec, DuelTallies, Measure, SELF_PLAY, SkillLevel, balance, ladder,
    pace, skill,
};
use crate::stats::Estimate;
use crate::variant::Variant;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub variant: &'a Variant,
    pub duels: &'a DuelTallies,
    pub plan: &'a Plan,
    /// Its place among the study's variants.
    pub place: usize,
}

impl Subject<'_> {
    pub fn get(&self, measure: &Measure) -> Option<Estimate> {
        measure.of(self.duels)
    }

    /// Whether it has the expert's figures.
    pub fn has_expert(&self) -> bool {
        self.duels.self_play().is_some()
    }

    /// The label of the rules on which the expert met perfect play.
    pub fn checked_on(&self) -> Option<String> {
        match self.duels.check {
            Some(check) => check.checked_on(self.variant),
            None => self.duels.solved.map(|_| self.variant.label().into()),
        }
    }

    /// Why the expert's figures are left out, if they are.
    pub fn expert_fault(&self) -> Option<String> {
        self.duels.check?.fault(self.variant)
    }

    /// Whether it has figures of a trained expert, with intervals that cover only the dice.
    #[cfg(feature = "reports")]
    pub fn is_unchecked(&self) -> bool {
        self.has_expert() && self.duels.solved.is_none() && self.duels.trial.is_none()
    }

    /// The games of a duel.
    pub fn games(&self, duel: DuelSpec) -> Option<u64> {
        Some(self.duels.of(duel)?.games())
    }

    /// Whether an undertrained bot took the measure.
    pub fn is_rough(&self, measure: &Measure) -> bool {
        let is_biased = measure.depends_on_expert() && self.plan.is_rough(self.variant)
            || measure.needs_counters_bot() && self.plan.is_undertrained(self.variant);
        is_biased && self.has_expert()
    }

    /// Each pair of players with its ledger. People come last, if they were watched in detail.
    pub fn ledgers(&self) -> impl Iterator<Item = ([&str; 2], LedgerSizes)> {
        let experts =
            luck::PAIRINGS.map(|levels| (levels.map(SkillLevel::name), luck::ledger_duel(levels)));
        let people = self
            .plan
            .players
            .iter()
            .map(|players| ([&*players.strong, &*players.weak], PEOPLE_IN_DETAIL));
        let duels = experts.into_iter().chain(people);
        duels.filter_map(|(names, duel)| Some((names, LedgerSizes::of(self.duels, duel)?)))
    }

    /// The expert's figures and then people's, if they were measured, each after its name in
    /// `details.csv`.
    pub fn details(&self, breakdown: &Breakdown) -> Vec<(String, Detail)> {
        let mut all = Vec::new();
        for (prefix, duel) in [("", SELF_PLAY), ("played-", PEOPLE_IN_DETAIL)] {
            let details = breakdown.details(self.duels, duel).into_iter();
            all.extend(details.map(|detail| (format!("{prefix}{}", breakdown.name), detail)));
        }
        all
    }

    /// A weaker player's level, or its label if it is on the user's ladder.
    pub fn level_text(&self, model: Model, rung: &Rung) -> String {
        let mut ladder = self.plan.players.iter().flat_map(|players| &players.ladder);
        let bot = ladder.nth(rung.level as usize).cloned().filter(|_| model == Model::Ladder);
        bot.unwrap_or(rung.level.to_string())
    }
}

/// The measure of skill that a report leads with. A stored run may lack the ladder's.
pub fn lead_skill(subjects: &[Subject<'_>]) -> &'static Measure {
    let has_ladder = subjects.iter().any(|subject| subject.plan.has_ladder());
    if has_ladder { &ladder::DEPTH_ELO } else { &skill::SKILL_ELO }
}

/// What a study with an expert leads with.
pub fn headlines(subjects: &[Subject<'_>]) -> [&'static Measure; 3] {
    [&balance::LIGHT_WIN, &pace::ROLLS_MEAN, lead_skill(subjects)]
}

/// The models besides blunders that some variant has games for.
pub fn other_models(subjects: &[Subject<'_>]) -> Vec<Model> {
    let is_measured =
        |model: &Model| subjects.iter().any(|subject| !model.rungs(subject.duels).is_empty());
    Model::ALL.into_iter().filter(|&model| model != Model::Blunder).filter(is_measured).collect()
}
