//! Charts that set a study's variants side by side.

use super::{Subject, ladder, players};
use crate::measures::{BLUNDER_RATES, Form, Measure, betting, skill};
use crate::report::charts::{Axis, Bars, Chart, Heading, Scatter};
use crate::tournament::SkillCurve;

/// The blunder curves.
pub fn skill_curves(all: &[Subject<'_>]) -> Option<Chart> {
    let subjects = ladder::across_the_range(all);
    let games =
        |subject: &Subject<'_>| BLUNDER_RATES.map(|rate| subject.games(skill::curve_duel(rate)));
    let fewest_games = subjects.iter().flat_map(games).flatten().min();
    let curve = |subject: &Subject<'_>| SkillCurve {
        player: subject.expert().into(),
        games: fewest_games.unwrap_or(0),
        points: skill::curve(subject.duels),
    };
    let curves: Vec<SkillCurve> = subjects.iter().map(curve).collect();
    let labelled: Vec<_> = subjects.iter().map(Subject::label).zip(&curves).collect();
    crate::report::tournament::skill_curves(&labelled, all.len())
}

pub fn dots(subjects: &[Subject<'_>], measure: &Measure, name: &str, title: &str) -> Chart {
    let row = |subject: &Subject<'_>| {
        subject
            .get(measure)
            .map(|estimate| (subject.label().into(), estimate, measure.brief(estimate.value)))
    };
    let is_exact = subjects.iter().all(|subject| measure.is_exact(subject.duels));
    let precision =
        if is_exact { "The figures are exact." } else { "Error bars are 95% intervals." };
    let note = format!("{} {precision}", players(subjects, &[measure]));
    Bars { rows: subjects.iter().filter_map(row).collect(), axis: measure.axis(), from_zero: false }
        .draw(Heading { data: "balance", name: name.into(), title: title.into(), note })
}

/// What each seat wins, beside what playing for counters adds.
pub fn counters(subjects: &[Subject<'_>]) -> Chart {
    let parts = [
        (&betting::LIGHT_NET_MEAN, "first mover"),
        (&betting::DARK_NET_MEAN, "second mover"),
        (&betting::COUNTERS_EDGE, "playing for counters"),
    ];
    let row = |subject: &Subject<'_>, (measure, part): (&Measure, &str)| {
        let estimate = subject.get(measure)?;
        Some((format!("{}: {part}", subject.label()), estimate, measure.brief(estimate.value)))
    };
    let rows = subjects
        .iter()
        .flat_map(|subject| parts.map(|part| row(subject, part)))
        .flatten()
        .collect();
    let note = format!(
        "{} In the last row of each variant, a bot that plays for counters meets it. Error bars \
         are 95% intervals.",
        players(subjects, &[&betting::LIGHT_NET_MEAN])
    );
    Bars { rows, axis: Axis::plain("Counters won a game").holding([0.0]), from_zero: false }
        .draw(Heading {
            data: "balance",
            name: "counters".into(),
            title: "Who wins the counters".into(),
            note,
        })
        .showing(subjects, &[&betting::COUNTERS_EDGE])
}

/// Two figures of each variant. `named` picks those that the legend lists.
pub fn scatter(
    subjects: &[Subject<'_>],
    axes: [&Measure; 2],
    named: impl Fn(&Subject<'_>) -> bool,
) -> Scatter {
    let [x, y] = axes;
    let point = |subject: &Subject<'_>| {
        Some((named(subject).then(|| subject.label().into()), [subject.get(x)?, subject.get(y)?]))
    };
    Scatter { points: subjects.iter().filter_map(point).collect(), x: x.axis(), y: y.axis() }
}

/// Says who plays the games behind a scatter's two figures.
pub fn scatter_note(subjects: &[Subject<'_>], axes: [&Measure; 2]) -> String {
    format!("{} Bars are 95% intervals.", players(subjects, &axes))
}

/// A scatter of every variant. Of many, only the `notable` ones are named, or some of those.
pub fn map(
    subjects: &[Subject<'_>],
    axes: [&Measure; 2],
    notable: &[Subject<'_>],
    [name, title]: [&str; 2],
) -> Chart {
    /// More names than this would crowd the legend.
    const MOST_NAMED: usize = 14;
    let shown = if subjects.len() <= MOST_NAMED { subjects } else { notable };
    let stride = shown.len().div_ceil(MOST_NAMED).max(1);
    let named: Vec<usize> = shown.iter().step_by(stride).map(|subject| subject.place).collect();
    let mut sorted = subjects.to_vec();
    sorted.sort_by_key(|subject| named.iter().position(|&place| place == subject.place));
    let mut chart = scatter(&sorted, axes, |subject| named.contains(&subject.place));
    if axes.iter().all(|measure| measure.form != Form::Rate) {
        (chart.x, chart.y) = (chart.x.holding([0.0]), chart.y.holding([0.0]));
    }
    let note = scatter_note(subjects, axes);
    chart.draw(Heading { data: "balance", name: name.into(), title: title.into(), note })
}
