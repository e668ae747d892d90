//! The CSV files that every study writes.

use super::Subject;
use super::breakdowns::{BREAKDOWNS, ledger_rows};
use crate::report::Sheet;
use crate::report::sheet::Row;
use crate::study::{FIGURES, Layout, Study};

pub fn common(study: &Study, subjects: &[Subject<'_>]) -> [Sheet; 4] {
    let row = |subject: &Subject<'_>| {
        Row::default().with("variant", subject.label()).with("yardstick", study.plan.yardstick.to_string())
    };
    let balance = |subject: &Subject<'_>| {
        let mut row = FIGURES.iter().fold(row(subject), |row, figure| row.estimate(figure.name, subject.get(figure)));
        if let Layout::Sweep(grid) = &study.layout {
            for (knob, &value) in grid.knobs.iter().zip(&grid.cells[subject.place]) {
                row = row.with(&format!("vary_{}", knob.key), knob.values.get(value).cloned());
            }
        }
        row.with("light_win_is_exact", subject.survey.solved.is_some())
            .with("games", study.plan.games)
            .with("rough", study.plan.is_undertrained(subject.variant))
    };
    let (mut skill, mut ledger, mut details) = (Vec::new(), Vec::new(), Vec::new());
    for subject in subjects {
        let is_rough = study.plan.is_rough(subject.variant);
        for (blunder, win_rate) in subject.survey.skill_curve() {
            let row = row(subject).with("blunder", blunder).estimate("win_rate", win_rate);
            skill.push(row.with("games", study.plan.games).with("rough", is_rough));
        }
        for ([first, second], [dice, choices, drift], share) in ledger_rows(subject) {
            let row = row(subject).with("first", first).with("second", second).estimate("dice", dice);
            let row = row.estimate("choices", choices).estimate("drift", drift).estimate("dice_share", share);
            ledger.push(row.with("rough", is_rough));
        }
        for breakdown in BREAKDOWNS {
            for (key, figure, games) in breakdown.figures(subject) {
                let row = row(subject).with("measure", breakdown.name).with("key", breakdown.key_text(subject, key));
                details.push(row.estimate("value", figure).with("games", games).with("rough", is_rough));
            }
        }
    }
    [
        Sheet::new("balance", subjects.iter().map(balance)),
        Sheet::new("skill", skill),
        Sheet::new("ledger", ledger),
        Sheet::new("details", details),
    ]
}

/// The combinations that are no game, and the variants that have no perfect play.
pub fn skipped(study: &Study) -> Sheet {
    let impossible = if let Layout::Sweep(grid) = &study.layout { &grid.skipped[..] } else { &[] };
    let row = |(label, reason): &(String, String)| {
        Row::default().with("variant", label.as_str()).with("reason", reason.as_str())
    };
    Sheet::new("skipped", impossible.iter().chain(&study.unsolvable).map(row))
}
