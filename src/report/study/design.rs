//! The report of `urlab design`.

use super::{Body, Subject, compare, findings, hedge, overview, table};
use crate::error::Result;
use crate::measures::{MEASURES, Measure, Topic, pace, skill};
use crate::report::charts::{Chart, Heading};
use crate::report::sheet::Row;
use crate::report::{Block, Sheet, Table};
use crate::study::{Design, Look, StudyTallies, Want};
use crate::text::{counted, listed};

pub fn body(study: &StudyTallies, design: &Design, subjects: &[Subject<'_>]) -> Result<Body> {
    let goal = &design.goal;
    let base = subjects.first().filter(|subject| subject.place == 0);
    let finalists = &subjects[usize::from(base.is_some())..];
    let verdicts = |subject: &Subject<'_>| {
        let verdict = |want: &Want| {
            let measure = Measure::named(&want.figure).ok();
            let is_rough = measure.is_some_and(|measure| subject.is_rough(measure));
            format!(
                "{} is {}",
                want.text,
                want.verdict(measure.and_then(|measure| subject.get(measure)), is_rough)
            )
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
        if let Some(base) =
            base.filter(|base| goal.rank(base.survey, 0.0) < goal.rank(best.survey, 0.0))
        {
            findings.push(format!(
                "No finalist measured better for this goal than {} itself.",
                base.label()
            ));
        }
        findings.push(findings::portrait(best));
        findings.extend(base.map(|base| findings::contrast(base, best)));
    }
    let [first, second] =
        [1, 2].map(|round| design.looks.iter().filter(|look| look.round == round).count() as u64);
    findings.push(format!(
        "The search took a rough look at {} and a closer one at {second}, to {} {}. It need not \
         have found the best of all.",
        counted(first, "candidate"),
        if goal.maximize { "maximize" } else { "minimize" },
        goal.figure
    ));
    let rows = finalists.iter().map(|subject| {
        vec![
            subject.label().into(),
            subject.variant.description().into(),
            listed(verdicts(subject), "and"),
        ]
    });
    let mut blocks = vec![
        Block::Heading("The finalists".into()),
        Block::Table(Table::new("Their rules", 3, &["File", "Rules", "Wants"], rows)),
    ];
    if goal.measures().iter().any(|measure| measure.topic != Topic::Headline) {
        blocks.push(Block::Table(table("The goal, on fresh dice", subjects, &goal.measures())));
    }
    blocks.extend(compare::topic("Balance, length and skill", subjects, Topic::Headline));
    blocks.extend(
        [field(design, subjects)?, overview::skill_curves(study, subjects)?].map(Block::Chart),
    );
    let row = |look: &Look| {
        let row = Row::default()
            .with("variant", look.label.as_str())
            .with("round", look.round)
            .with("games", look.games);
        let row = MEASURES.iter().fold(row, |row, measure| {
            row.estimate(measure.name, look.figures.get(measure.name).copied())
        });
        row.with("rough", true)
    };
    let title =
        format!("A search for a design from {}", subjects.first().map_or("", Subject::label));
    Ok(Body {
        title,
        findings,
        blocks,
        sheets: vec![Sheet::new("candidates", design.looks.iter().map(row))],
    })
}

/// The figure that was pushed, against a game's length or failing that its skill.
fn field(design: &Design, subjects: &[Subject<'_>]) -> Result<Chart> {
    let pushed = Measure::named(&design.goal.figure).unwrap_or(&skill::SKILL_ELO);
    let axes =
        [if *pushed == pace::ROLLS_MEAN { &skill::SKILL_ELO } else { &pace::ROLLS_MEAN }, pushed];
    let mut chart = overview::scatter(subjects, axes, |_| true);
    let first_looks = design.looks.iter().filter(|look| look.round == 1);
    chart.points.extend(first_looks.filter_map(|look| {
        Some((None, [*look.figures.get(axes[0].name)?, *look.figures.get(axes[1].name)?]))
    }));
    let note = format!(
        "Grey marks are the first round's rough looks, by an undertrained bot. {}",
        overview::scatter_note(subjects, axes)
    );
    chart.draw(Heading { name: "candidates".into(), title: "The candidates".into(), note })
}
