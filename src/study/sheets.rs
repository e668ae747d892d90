//! A study's results as tables.

use super::design::CandidateResult;
use super::subject::{Subject, other_models};
use super::surface::{Surface, turned_knobs};
use super::tallies::{Layout, StudyTallies};
use crate::measures::luck::LedgerSizes;
use crate::measures::weakness::Model;
use crate::measures::{BREAKDOWNS, MEASURES, Row, SELF_PLAY, Sheet, people, skill};
use crate::stats::Estimate;
use crate::variant::Grid;

impl StudyTallies {
    pub fn sheets(&self, subjects: &[Subject<'_>]) -> Vec<Sheet> {
        let mut models = other_models(subjects);
        if !models.is_empty() {
            models.insert(0, Model::Blunder);
        }
        let mut sheets = vec![
            Sheet::new("balance", subjects.iter().map(balance)),
            Sheet::new("skill", subjects.iter().flat_map(skill)),
            Sheet::new("ledger", subjects.iter().flat_map(ledger)),
            Sheet::new("details", subjects.iter().flat_map(details)),
        ];
        match &self.layout {
            _ if subjects.is_empty() => {}
            Layout::Compare => {}
            Layout::Sweep(grid) => sheets.push(Sheet::new("effects", effects(grid, subjects))),
            Layout::Design(design) => {
                sheets.push(Sheet::new("candidates", design.results.iter().map(candidate)))
            }
        }
        sheets.push(Sheet::new(
            "weakness",
            subjects.iter().flat_map(|subject| weakness(subject, &models)),
        ));
        sheets.push(Sheet::new("skipped", self.skipped()));
        sheets.into_iter().map(|sheet| sheet.marked(self.stopped.is_some())).collect()
    }

    /// The combinations that are no game, and the variants that have no perfect play.
    fn skipped(&self) -> impl Iterator<Item = Row> {
        let impossible =
            if let Layout::Sweep(grid) = &self.layout { &grid.skipped[..] } else { &[] };
        impossible.iter().chain(&self.unsolvable).map(|(label, reason)| {
            Row::default().with("variant", label.as_str()).with("reason", reason.as_str())
        })
    }
}

fn start(subject: &Subject<'_>) -> Row {
    Row::of(subject.variant).with("yardstick", subject.plan.expert_name())
}

/// The last columns of a row whose figures come from the expert's games.
fn end(row: Row, subject: &Subject<'_>) -> Row {
    row.with("rough", subject.plan.is_rough(subject.variant)).varied(subject.variant)
}

fn balance(subject: &Subject<'_>) -> Row {
    let Subject { variant, duels, plan, .. } = subject;
    let players = plan.players.as_ref();
    MEASURES
        .iter()
        .fold(start(subject), |row, measure| row.estimate(measure.name, subject.get(measure)))
        .varied(variant)
        .with("light_win_is_exact", duels.solved.is_some())
        .with("games", subject.games(SELF_PLAY).unwrap_or(plan.games))
        .with("rough", plan.is_undertrained(variant))
        .with("strong", players.map(|players| players.strong.as_str()))
        .with("weak", players.map(|players| players.weak.as_str()))
        .with("played_games", subject.games(people::PEOPLE))
        .with("expert_checked_on", subject.checked_on())
        .with("expert_fault", subject.expert_fault())
}

fn skill(subject: &Subject<'_>) -> Vec<Row> {
    let row = |(blunder, win_rate): (f64, Estimate)| {
        let row = start(subject).with("blunder", blunder).estimate("win_rate", win_rate);
        end(row.with("games", subject.games(skill::curve_duel(blunder))), subject)
    };
    skill::curve(subject.duels).into_iter().map(row).collect()
}

fn ledger(subject: &Subject<'_>) -> Vec<Row> {
    let row = |([first, second], sizes): ([&str; 2], LedgerSizes)| {
        let row = start(subject)
            .with("first", first)
            .with("second", second)
            .estimate("dice", sizes.dice)
            .estimate("choices", sizes.choices)
            .estimate("drift", sizes.drift)
            .estimate("dice_share", sizes.dice_share);
        end(row, subject)
    };
    subject.ledgers().map(row).collect()
}

fn details(subject: &Subject<'_>) -> Vec<Row> {
    let mut rows = Vec::new();
    for breakdown in BREAKDOWNS {
        for (name, detail) in subject.details(breakdown) {
            let row = start(subject)
                .with("measure", name)
                .with("key", breakdown.keys.text(subject.variant.rules(), detail.key))
                .estimate("value", detail.figure)
                .with("games", detail.games);
            rows.push(end(row, subject));
        }
    }
    rows
}

fn weakness(subject: &Subject<'_>, models: &[Model]) -> Vec<Row> {
    let mut rows = Vec::new();
    for &model in models {
        let is_rough = match model {
            Model::Counters => subject.plan.is_undertrained(subject.variant),
            _ => subject.plan.is_rough(subject.variant),
        };
        rows.extend(model.rungs(subject.duels).iter().map(|rung| {
            start(subject)
                .with("model", model.name())
                .with("level", subject.level_text(model, rung))
                .estimate("win_rate", rung.win_rate)
                .estimate("net_mean", rung.counters)
                .with("games", rung.games)
                .with("rough", is_rough)
                .varied(subject.variant)
        }));
    }
    rows
}

fn effects(grid: &Grid, subjects: &[Subject<'_>]) -> Vec<Row> {
    let surfaces = Surface::all(grid, subjects);
    let mut rows = Vec::new();
    for knob in turned_knobs(grid) {
        for surface in surfaces.iter().flatten() {
            let is_rough = surface.subjects.iter().any(|subject| subject.is_rough(surface.measure));
            rows.extend(surface.effect(knob).into_iter().map(|(value, mean)| {
                Row::default()
                    .with("knob", grid.knobs[knob].key.as_str())
                    .with("measure", surface.measure.name)
                    .with("value", value)
                    .estimate("mean", mean)
                    .with("rough", is_rough)
            }));
        }
    }
    rows
}

fn candidate(result: &CandidateResult) -> Row {
    let row = Row::default()
        .with("variant", result.label.as_str())
        .with("round", result.round as u64)
        .with("games", result.games);
    let row = MEASURES.iter().fold(row, |row, measure| {
        row.estimate(measure.name, result.figures.get(measure.name).copied())
    });
    row.with("rough", true).with("screening", result.is_screening)
}
