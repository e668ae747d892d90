//! Charts that set a study's variants side by side.

use super::{Subject, figure, players};
use crate::error::Result;
use crate::report::charts::{Axis, Bars, Chart, Heading, Scatter};
use crate::stats::Estimate;
use crate::study::{Figure, Study};
use crate::tournament::SkillCurve;

pub fn skill_curves(study: &Study, subjects: &[Subject<'_>]) -> Result<Chart> {
    let curve = |subject: &Subject<'_>| SkillCurve {
        yardstick: study.plan.yardstick.player().into(),
        games: study.plan.games,
        points: subject.survey.skill_curve(),
    };
    let curves: Vec<SkillCurve> = subjects.iter().map(curve).collect();
    crate::report::tournament::skill_curves(&subjects.iter().map(Subject::label).zip(&curves).collect::<Vec<_>>())
}

pub fn dots(subjects: &[Subject<'_>], figure: &Figure, name: &str, title: &str) -> Result<Chart> {
    let row = |subject: &Subject<'_>| {
        subject.get(figure).map(|estimate| (subject.label().into(), estimate, figure.brief(estimate.value)))
    };
    let is_exact = subjects.iter().all(|subject| figure.is_exact(subject.survey));
    let precision = if is_exact { "The figures are exact." } else { "Error bars are 95% intervals." };
    let note = format!("{} {precision}", players(subjects, figure));
    Bars { rows: subjects.iter().filter_map(row).collect(), axis: figure.axis(), from_zero: false }.draw(Heading {
        name: name.into(),
        title: title.into(),
        note,
    })
}

/// What each seat wins, beside what playing for counters adds.
pub fn counters(subjects: &[Subject<'_>]) -> Result<Chart> {
    let parts = [
        ("light_net_mean", "first mover"),
        ("dark_net_mean", "second mover"),
        ("counters_edge", "playing for counters"),
    ];
    let row = |subject: &Subject<'_>, (name, part): (&str, &str)| {
        let estimate = subject.get(figure(name))?;
        Some((format!("{}: {part}", subject.label()), estimate, figure(name).brief(estimate.value)))
    };
    let rows = subjects.iter().flat_map(|subject| parts.map(|part| row(subject, part))).flatten().collect();
    let note = format!(
        "{} In the last row of each variant, a bot that plays for counters meets it. Error bars are 95% intervals.",
        players(subjects, figure("light_net_mean"))
    );
    Bars { rows, axis: Axis::plain("Counters won a game").holding([0.0]), from_zero: false }.draw(Heading {
        name: "counters".into(),
        title: "Who wins the counters".into(),
        note,
    })
}

/// Two figures of each variant. `named` picks those that the legend lists.
pub fn scatter(subjects: &[Subject<'_>], names: [&str; 2], named: impl Fn(&Subject<'_>) -> bool) -> Scatter {
    let [x, y] = names.map(figure);
    let point = |subject: &Subject<'_>| {
        Some((named(subject).then(|| subject.label().into()), [subject.get(x)?, subject.get(y)?]))
    };
    Scatter { points: subjects.iter().filter_map(point).collect(), x: x.axis(), y: y.axis(), guide: None }
}

/// Says who plays the games behind a scatter's two figures.
pub fn scatter_note(subjects: &[Subject<'_>], names: [&str; 2]) -> String {
    let sentences = crate::text::distinct(names.map(|name| players(subjects, figure(name))));
    format!("{} Bars are 95% intervals.", sentences.join(" "))
}

pub fn skill_and_length(subjects: &[Subject<'_>]) -> Result<Chart> {
    let mut chart = scatter(subjects, ["rolls_mean", "skill_elo"], |_| true);
    (chart.x, chart.y) = (chart.x.holding([0.0]), chart.y.holding([0.0]));
    let longest = chart.points.iter().map(|(_, [rolls, _])| rolls.value * 1.05).fold(1.0, f64::max);
    chart.guide = chart.points.first().map(|&(_, [rolls, skill]): &(_, [Estimate; 2])| {
        let at = |step: u8| {
            let length = longest * f64::from(step) / 95.0;
            [length, skill.value * (length / rolls.value.max(1.0)).sqrt()]
        };
        ("Grey: the first variant's skill, scaled by the root of the length".into(), (0..=100).map(at).collect())
    });
    let note = format!(
        "A variant above the grey curve has more skill for its length than the first. {}",
        scatter_note(subjects, ["rolls_mean", "skill_elo"])
    );
    chart.draw(Heading { name: "skill-and-length".into(), title: "Skill against game length".into(), note })
}

pub fn map(subjects: &[Subject<'_>]) -> Result<Chart> {
    let mut chart = scatter(subjects, ["dice_share", "skill_elo"], |_| true);
    chart.x.title = "Luck: the dice's share of the swing, expert against casual player".into();
    let note = scatter_note(subjects, ["dice_share", "skill_elo"]);
    chart.draw(Heading { name: "luck-and-skill-map".into(), title: "The variants by luck and by skill".into(), note })
}
