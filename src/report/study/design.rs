//! The report of `urlab design`.

use super::{Body, Subject, compare, figure, findings, hedge, overview, table};
use crate::error::Result;
use crate::report::charts::{Chart, Heading};
use crate::report::sheet::Row;
use crate::report::{Block, Sheet, Table};
use crate::study::{Design, FIGURES, Look, Study, Topic, Want};
use crate::text::{counted, listed};

pub fn body(study: &Study, design: &Design, subjects: &[Subject<'_>]) -> Result<Body> {
    let goal = &design.goal;
    let base = subjects.first().filter(|subject| subject.place == 0);
    let finalists = &subjects[usize::from(base.is_some())..];
    let verdicts = |subject: &Subject<'_>| {
        let verdict = |want: &Want| {
            let figure = figure(&want.figure);
            format!("{} is {}", want.text, want.verdict(subject.get(figure), subject.is_rough(figure)))
        };
        goal.wants.iter().map(verdict).collect::<Vec<_>>()
    };
    let mut findings = Vec::new();
    if let Some(best) = finalists.first() {
        let wants = Some(listed(verdicts(best), "and"))
            .filter(|wants| !wants.is_empty())
            .map(|wants| format!(" On fresh dice, {wants}."));
        findings.push(format!(
            "The best design is {3}{0}, saved as {0}.toml: {1}.{2}",
            best.label(),
            best.variant.description(),
            wants.unwrap_or_default(),
            hedge(finalists)
        ));
        if let Some(base) = base.filter(|base| goal.rank(base.survey, 0.0) < goal.rank(best.survey, 0.0)) {
            findings.push(format!("No finalist measured better for this goal than {} itself.", base.label()));
        }
        findings.push(findings::portrait(best));
        findings.extend(base.map(|base| findings::contrast(base, best)));
    }
    let [first, second] = [1, 2].map(|round| design.looks.iter().filter(|look| look.round == round).count() as u64);
    findings.push(format!(
        "The search took a rough look at {} and a closer one at {second}, to {} {}. It need not have found the best of all.",
        counted(first, "candidate"),
        if goal.maximize { "maximize" } else { "minimize" },
        goal.figure
    ));
    let rows = finalists.iter().map(|subject| {
        vec![subject.label().into(), subject.variant.description().into(), listed(verdicts(subject), "and")]
    });
    let mut blocks = vec![
        Block::Heading("The finalists".into()),
        Block::Table(Table::new("Their rules", 3, &["File", "Rules", "Wants"], rows)),
    ];
    if goal.figures().iter().any(|figure| figure.topic != Topic::Headline) {
        blocks.push(Block::Table(table("The goal, on fresh dice", subjects, goal.figures())));
    }
    blocks.extend(compare::topic("Balance, length and skill", subjects, Topic::Headline));
    blocks.extend([field(design, subjects)?, overview::skill_curves(study, subjects)?].map(Block::Chart));
    let row = |look: &Look| {
        let row =
            Row::default().with("variant", look.label.as_str()).with("round", look.round).with("games", look.games);
        let row =
            FIGURES.iter().fold(row, |row, figure| row.estimate(figure.name, look.figures.get(figure.name).copied()));
        row.with("rough", true)
    };
    let title = format!("A search for a design from {}", subjects.first().map_or("", Subject::label));
    Ok(Body { title, findings, blocks, sheets: vec![Sheet::new("candidates", design.looks.iter().map(row))] })
}

/// The figure that was pushed, against a game's length or failing that its skill.
fn field(design: &Design, subjects: &[Subject<'_>]) -> Result<Chart> {
    let pushed = design
        .goal
        .figures()
        .into_iter()
        .find(|figure| figure.name == design.goal.figure)
        .unwrap_or(figure("skill_elo"))
        .name;
    let names = [if pushed == "rolls_mean" { "skill_elo" } else { "rolls_mean" }, pushed];
    let mut chart = overview::scatter(subjects, names, |_| true);
    let first_looks = design.looks.iter().filter(|look| look.round == 1);
    chart.points.extend(
        first_looks.filter_map(|look| Some((None, [*look.figures.get(names[0])?, *look.figures.get(names[1])?]))),
    );
    let note = format!(
        "Grey marks are the first round's rough looks, by an undertrained bot. {}",
        overview::scatter_note(subjects, names)
    );
    chart.draw(Heading { name: "candidates".into(), title: "The candidates".into(), note })
}
