//! Charts that set a study's variants side by side.

use super::{Subject, figure};
use crate::error::Result;
use crate::report::charts::{Axis, Bars, Chart, Heading, Scatter};
use crate::stats::Estimate;
use crate::study::{Figure, Study};
use crate::tournament::SkillCurve;

pub fn skill_curves(study: &Study, subjects: &[Subject<'_>]) -> Result<Chart> {
    let curve = |subject: &Subject<'_>| SkillCurve {
        yardstick: study.plan.yardstick.to_string(),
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
    let note = if is_exact { "The figures are exact." } else { "Error bars are 95% intervals." }.into();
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
    let note = "The yardstick against itself by seat, and a bot that plays for counters against the yardstick. \
                Error bars are 95% intervals.";
    Bars { rows, axis: Axis::plain("Counters won a game").holding([0.0]), from_zero: false }.draw(Heading {
        name: "counters".into(),
        title: "Who wins the counters".into(),
        note: note.into(),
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

pub fn skill_and_length(subjects: &[Subject<'_>]) -> Result<Chart> {
    let mut chart = scatter(subjects, ["rolls_mean", "skill_elo"], |_| true);
    (chart.x, chart.y) = (chart.x.holding([0.0]), chart.y.holding([0.0]));
    let longest = chart.points.iter().map(|(_, [rolls, _])| rolls.high).fold(1.0, f64::max);
    chart.guide = chart.points.first().map(|&(_, [rolls, skill]): &(_, [Estimate; 2])| {
        let at = |step: u8| {
            let length = longest * f64::from(step) / 95.0;
            [length, skill.value * (length / rolls.value.max(1.0)).sqrt()]
        };
        ("Grey: the first variant's skill, scaled by the root of the length".into(), (0..=100).map(at).collect())
    });
    let note = "Longer games favour skill. A variant above the grey curve has more than its length explains. Bars are 95% intervals.";
    chart.draw(Heading {
        name: "skill-and-length".into(),
        title: "Skill against game length".into(),
        note: note.into(),
    })
}

pub fn map(subjects: &[Subject<'_>]) -> Result<Chart> {
    let mut chart = scatter(subjects, ["dice_share", "skill_elo"], |_| true);
    chart.x.title = "Luck: the dice's share of the swing, expert against casual player".into();
    let note = "Skill is the Elo gap from random play to the yardstick. Bars are 95% intervals.";
    chart.draw(Heading {
        name: "luck-and-skill-map".into(),
        title: "The variants by luck and by skill".into(),
        note: note.into(),
    })
}
