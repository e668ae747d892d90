//! A study's results as files.

mod breakdowns;
mod check;
mod compare;
mod design;
mod explanation;
mod findings;
mod ladder;
mod opening;
mod overview;
mod people;

mod subject;
mod sweep;
mod weakness;

use self::check::with_expert;
use self::subject::{hedge, is_any_rough, players, table};
use super::{Block, Opening, Page, Report};
use crate::error::Result;
use crate::measures::Seating;
use crate::run::Manifest;
use crate::study::{Layout, StudyTallies, Subject};
use crate::text::grouped;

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
        let Body { title, headlines, mut findings, mut blocks } = match &self.layout {
            _ if subjects.is_empty() => Body { title: "A study".into(), ..Body::default() },
            Layout::Compare => compare::body(&subjects, &manifest.variants),
            Layout::Sweep(grid) => sweep::body(grid, &subjects),
            Layout::Design(design) => design::body(design, &subjects),
        };
        let experts = &with_expert(&subjects);
        let (disagreement, ranks) = ladder::disagreement(experts).unzip();
        findings.extend(disagreement);
        findings.extend(weakness::findings(experts));
        let skill = ranks
            .map(Block::Table)
            .into_iter()
            .chain(overview::skill_curves(experts).map(Block::Chart));
        // They go at the end of the first section, which is on skill.
        let second = blocks.iter().skip(1).position(|block| matches!(block, Block::Heading(_)));
        let end = second.map_or(blocks.len(), |place| place + 1);
        blocks.splice(end..end, skill);
        let expert =
            self.plan.expert.filter(|_| subjects.iter().any(Subject::has_expert)).map(|expert| {
                format!("The expert that measures the variants is {}. ", expert.in_words())
            });
        findings
            .push(format!("{}Figures in brackets are 95% intervals.", expert.unwrap_or_default()));
        findings.extend(check::findings(&subjects));
        let skipped = self.unsolvable.iter().map(|(label, reason)| {
            format!("Left out {label}: {reason} `--yardstick learned` can measure it.")
        });
        let unfinished = subjects.iter().filter_map(|subject| self.unfinished(subject));
        let has_experts = self.plan.expert.is_none() || subjects.iter().any(Subject::has_expert);
        let warnings = findings::flaws(&subjects)
            .into_iter()
            .chain(check::warnings(&subjects))
            .chain(self.plan.warning(&manifest.variants).filter(|_| has_experts))
            .chain(skipped)
            .chain(unfinished)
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
            charts: ladder::charts(experts),
            ..Opening::default()
        };
        let mut page = Page {
            title,
            opening,
            findings,
            warnings,
            blocks,
            method: self.method(&subjects),
            manifest: manifest.clone(),
        };
        if is_any_rough(&subjects) {
            mark_rough(&mut page);
        }
        Ok(Report::new(self.sheets(&subjects), page).partial(self.stopped.as_deref()))
    }

    fn unfinished(&self, subject: &Subject<'_>) -> Option<String> {
        let total =
            |count: fn(&Seating) -> u64| subject.duels.all().map(|tally| tally.total(count)).sum();
        let counts = [total(|seating| seating.unfinished()), total(|seating| seating.games)];
        super::phrase::unfinished(subject.variant, counts, self.plan.max_rolls)
    }

    fn method(&self, subjects: &[Subject<'_>]) -> Vec<String> {
        let mut method = vec![
            format!(
                "Balance, pace, drama and the maps come from games of the expert against itself. A \
                 figure is sampled unless it is marked exact. Two figures are called different \
                 only if their 95% intervals do not overlap and the difference is large enough to \
                 matter. The CSV files give each duel's games. A game stops after {} rolls.",
                grouped(self.plan.max_rolls)
            ),
            "On the ladder, each player meets the expert directly, and takes each seat in half their \
             games. The rules of thumb are weighted habits that are tuned to the variant, so an option \
             that is simply bad adds nothing to their gap, which is the variant's depth. A blunder is a \
             choice made at random: the casual player makes one in five, and the novice always. The \
             summed Elo adds up seven steps of the blunder rate, and is left out if fewer blunders \
             surely lose on one. Scaling it to 100 rolls divides by the root of the game's length."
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
        if !subjects.iter().any(Subject::has_expert) {
            method.clear();
        }
        method.extend(
            subjects.iter().any(|subject| subject.duels.check.is_some()).then(check::method),
        );
        method.extend(self.plan.players.as_ref().map(people::method));
        method
    }
}

/// Says in the title, the first finding and each chart that an undertrained bot measured the figures.
fn mark_rough(page: &mut Page) {
    let text = "Rough: an undertrained bot measured this.";
    page.title += " (rough)";
    page.lead_with(text.into());
    page.warn_on_charts(text, |chart| chart.may_need_expert);
}
