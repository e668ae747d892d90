//! A study's results as files.

mod breakdowns;
mod compare;
mod design;
mod findings;
mod opening;
mod overview;
mod people;

mod subject;
mod sweep;
mod weakness;

use self::subject::{hedge, is_any_rough, players, table};
use super::{Block, Opening, Page, Report};
use crate::error::Result;
use crate::learn::LONG_GAME_ROLLS;
use crate::measures::{Seating, pace};
use crate::run::Manifest;
use crate::study::{Layout, StudyTallies, Subject};
use crate::text::{counted, grouped, listed};

/// What one kind of study adds to those of all.
#[derive(Default)]
struct Body {
    title: String,
    /// Empty for the usual sentences on length, skill and fairness.
    headlines: Vec<String>,
    findings: Vec<String>,
    blocks: Vec<Block>,
}

impl StudyTallies {
    pub fn report(&self, mut manifest: Manifest) -> Result<Report> {
        manifest.variants = self.variants(&manifest.variants)?;
        let subjects = self.subjects(&manifest.variants);
        let Body { title, headlines, mut findings, blocks } = match &self.layout {
            _ if subjects.is_empty() => Body { title: "A study".into(), ..Body::default() },
            Layout::Compare => compare::body(&subjects, &manifest.variants),
            Layout::Sweep(grid) => sweep::body(grid, &subjects),
            Layout::Design(design) => design::body(design, &subjects),
        };
        findings.extend(weakness::findings(&subjects));
        let expert = self.plan.expert.map(|expert| {
            format!("The expert that measures the variants is {}. ", expert.in_words())
        });
        findings
            .push(format!("{}Figures in brackets are 95% intervals.", expert.unwrap_or_default()));
        let skipped = self.unsolvable.iter().map(|(label, reason)| {
            format!("Left out {label}: {reason} `--yardstick learned` can measure it.")
        });
        let unfinished = subjects.iter().filter_map(|subject| self.unfinished(subject));
        let warnings = self
            .plan
            .warning(&manifest.variants)
            .into_iter()
            .chain(skipped)
            .chain(unfinished)
            .chain(self.flat_chances(&subjects))
            .chain(subjects.iter().filter_map(people::faults))
            .collect();
        let aims = match &self.layout {
            Layout::Design(design) => design.goal.measures(),
            _ => Vec::new(),
        };
        let (scorecard, key) = opening::scorecard(&subjects, &aims).unzip();
        let opening = Opening {
            headlines: if headlines.is_empty() { opening::headlines(&subjects) } else { headlines },
            scorecard,
            key: key.unwrap_or_default(),
            chart: overview::skill_curves(self, &subjects),
            ..Opening::default()
        };
        let mut page = Page {
            title,
            opening,
            findings,
            warnings,
            blocks,
            method: self.method(),
            manifest: manifest.clone(),
        };
        self.mark_rough(&mut page);
        Ok(Report::new(self.sheets(&subjects), page).partial(self.stopped.as_deref()))
    }

    /// Says in the title, the first finding and each chart that an undertrained bot measured the
    /// figures.
    fn mark_rough(&self, page: &mut Page) {
        let variants = &page.manifest.variants;
        if variants.iter().any(|variant| self.plan.is_rough(variant)) {
            let text = "Rough: an undertrained bot measured this, and the intervals do not cover \
                        its bias.";
            page.title += " (rough)";
            page.lead_with(text.into());
            page.warn_on_charts(text, |chart| chart.may_need_expert);
        }
    }

    fn unfinished(&self, subject: &Subject<'_>) -> Option<String> {
        let total =
            |count: fn(&Seating) -> u64| subject.duels.all().map(|tally| tally.total(count)).sum();
        let counts = [total(|seating| seating.unfinished()), total(|seating| seating.games)];
        super::phrase::unfinished(subject.variant, counts, self.plan.max_rolls)
    }

    /// Training judges very long games by progress, which tells little of who will win.
    fn flat_chances(&self, subjects: &[Subject<'_>]) -> Option<String> {
        let is_long = |subject: &&Subject<'_>| {
            subject.get(&pace::ROLLS_MEAN).is_some_and(|rolls| rolls.value > LONG_GAME_ROLLS.into())
        };
        let long: Vec<&str> = subjects.iter().filter(is_long).map(Subject::label).collect();
        (self.plan.has_learned_expert() && !long.is_empty()).then(|| {
            format!(
                "Under the rules of {}, games are so long that the trained expert rates both sides \
                 near 50% to the end. Figures that rest on its ratings are rough there: the lead, \
                 the dice's share, what choices and pieces are worth, and weak players that are \
                 modelled by a temperature.",
                listed(long, "and")
            )
        })
    }

    fn method(&self) -> Vec<String> {
        let mut method = vec![
            format!(
                "Balance, pace, drama and the maps come from {} of the expert against itself. A \
                 figure is sampled unless it is marked exact. Two figures are called different \
                 only if their 95% intervals do not overlap and the difference is large enough to \
                 matter. The intervals cover the dice, not the gap between a trained bot and \
                 perfect play. A game stops after {} rolls.",
                counted(self.plan.games, "game"),
                grouped(self.plan.max_rolls)
            ),
            "A blunder is a choice made at random. The expert never blunders, the casual player \
             does at one choice in five, and the novice always. Elo from random play to expert adds up the \
             gaps over seven steps of the blunder rate from novice to expert. It is not the direct gap \
             between those two, which is often larger. Scaling it to 100 rolls divides by the \
             root of the game's length. Unlike players take each seat in half their games."
                .into(),
            "A roll's luck is the mover's best chance of winning after it, less the mean of that \
             over all rolls. A choice's cost is the best chance less the chosen one. A game's \
             result less its starting chance is the dice's total, plus the choices' total, plus \
             any error in the estimated chances. The dice's share is the mean size of the first \
             total over that of the first two, between the expert and the casual player unless \
             others are named."
                .into(),
            "A choice matters if the next best is at least 1 point worse. A side leads above 55%, \
             and a game is decided once the winner stays above 75%. Holding a square is worth the \
             chance that would be lost if that piece were waiting instead."
                .into(),
        ];
        if self.plan.expert.is_none() {
            method.clear();
        }
        method.extend(self.plan.players.as_ref().map(people::method));
        method
    }
}
