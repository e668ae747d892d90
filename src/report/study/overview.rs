//! Charts that set a study's variants side by side.

use super::{Subject, players};
use crate::measures::{BLUNDER_RATES, Measure, betting, luck, pace, skill};
use crate::report::charts::{Axis, Bars, Chart, Heading, Scatter};
use crate::stats::Estimate;
use crate::tournament::SkillCurve;

/// More curves than this cannot be told apart.
const MOST_CURVES: usize = 12;

/// Of many variants, it shows some from across the range of skill.
pub fn skill_curves(all: &[Subject<'_>]) -> Option<Chart> {
    let mut subjects = all.to_vec();
    if all.len() > MOST_CURVES {
        let skill =
            |subject: &Subject<'_>| subject.get(&skill::SKILL_ELO).map_or(0.0, |elo| elo.value);
        subjects.sort_by(|a, b| skill(a).total_cmp(&skill(b)));
        subjects = (0..MOST_CURVES)
            .map(|rank| subjects[rank * (all.len() - 1) / (MOST_CURVES - 1)])
            .collect();
    }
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
    Scatter {
        points: subjects.iter().filter_map(point).collect(),
        x: x.axis(),
        y: y.axis(),
        guide: None,
    }
}

/// Says who plays the games behind a scatter's two figures.
pub fn scatter_note(subjects: &[Subject<'_>], axes: [&Measure; 2]) -> String {
    format!("{} Bars are 95% intervals.", players(subjects, &axes))
}

pub fn skill_and_length(subjects: &[Subject<'_>]) -> Chart {
    let mut chart = scatter(subjects, [&pace::ROLLS_MEAN, &skill::SKILL_ELO], |_| true);
    (chart.x, chart.y) = (chart.x.holding([0.0]), chart.y.holding([0.0]));
    let longest = chart.points.iter().map(|(_, [rolls, _])| rolls.value * 1.05).fold(1.0, f64::max);
    chart.guide = chart.points.first().map(|&(_, [rolls, skill]): &(_, [Estimate; 2])| {
        let at = |step: u8| {
            let length = longest * f64::from(step) / 95.0;
            [length, skill.value * (length / rolls.value.max(1.0)).sqrt()]
        };
        (
            "Grey: the first variant's skill, scaled by the root of the length".into(),
            (0..=100).map(at).collect(),
        )
    });
    let note = format!(
        "A variant above the grey curve has more skill for its length than the first. {}",
        scatter_note(subjects, [&pace::ROLLS_MEAN, &skill::SKILL_ELO])
    );
    chart.draw(Heading {
        data: "balance",
        name: "skill-and-length".into(),
        title: "Skill against game length".into(),
        note,
    })
}

pub fn map(subjects: &[Subject<'_>]) -> Chart {
    let mut chart = scatter(subjects, [&luck::DICE_SHARE, &skill::SKILL_ELO], |_| true);
    chart.x.title = "Luck: the dice's share of the swing, expert against casual player".into();
    let note = scatter_note(subjects, [&luck::DICE_SHARE, &skill::SKILL_ELO]);
    chart.draw(Heading {
        data: "balance",
        name: "luck-and-skill-map".into(),
        title: "The variants by luck and by skill".into(),
        note,
    })
}
