//! The report of `urlab design`.

use super::{
    Body, Subject, compare, findings, hedge, overview, people, table, weakness, with_expert,
};
use crate::measures::people::{self as played, is_cheap};
use crate::measures::{Measure, Topic, ladder, pace};
use crate::report::charts::{Chart, Heading};
use crate::report::{Block, Table};
use crate::stats::Estimate;
use crate::study::{Design, Goal, Limit, Want};
use crate::text::{counted, distinct, joined, listed};

pub fn body(design: &Design, subjects: &[Subject<'_>]) -> Body {
    let goal = &design.goal;
    let base = subjects.first().filter(|subject| subject.place == 0);
    let finalists = &subjects[usize::from(base.is_some())..];
    let mut findings = finalists.first().map_or(Vec::new(), |best| verdict_on(best, base, design));
    let headlines = findings.iter().take(3).cloned().collect();
    findings.extend(
        people::disagreements(&with_expert(subjects)).into_iter().filter(|_| !finalists.is_empty()),
    );
    findings.push(course(design));
    let rows = finalists.iter().map(|subject| {
        vec![subject.label().into(), subject.variant.description().into(), verdicts(goal, subject)]
    });
    let mut blocks = vec![
        Block::Heading("The finalists".into()),
        Block::Table(Table::new("Their rules", 3, &["File", "Rules", "Wants"], rows)),
    ];
    if goal.measures().iter().any(|measure| measure.topic != Topic::Headline) {
        blocks.push(Block::Table(table("The goal, on fresh dice", subjects, &goal.measures())));
    }
    blocks.extend(compare::topic("Balance, length and skill", subjects, Topic::Headline));
    for (place, axes) in chart_axes(goal).into_iter().enumerate() {
        let name = if place == 0 {
            "candidates".into()
        } else {
            format!("candidates-{}", axes[0].name.replace('_', "-"))
        };
        blocks.push(Block::Chart(field(design, subjects, axes, name)));
    }
    blocks.extend(weakness::charts(&with_expert(subjects)));
    blocks.extend(people::blocks(subjects));
    let title =
        format!("A search for a design from {}", subjects.first().map_or("", Subject::label));
    Body { title, headlines, findings, blocks }
}

fn verdicts(goal: &Goal, subject: &Subject<'_>) -> String {
    let verdict = |want: &Want| {
        let measure = Measure::named(&want.figure).ok();
        let is_rough = measure.is_some_and(|measure| subject.is_rough(measure));
        format!(
            "{} is {}",
            want.text,
            want.verdict(measure.and_then(|measure| subject.get(measure)), is_rough)
        )
    };
    listed(goal.wants.iter().map(verdict), "and")
}

fn verdict_on(best: &Subject<'_>, base: Option<&Subject<'_>>, design: &Design) -> Vec<String> {
    let goal = &design.goal;
    let wants = if goal.wants.is_empty() {
        String::new()
    } else {
        format!(" On fresh dice, {}.", verdicts(goal, best))
    };
    let label = best.label();
    if best.expert_fault().is_some()
        && Measure::named(&goal.figure).is_ok_and(|aim| best.get(aim).is_none())
    {
        return vec![format!(
            "The designs could not be ranked by {}, since no expert that passed its check measured {label}.",
            goal.figure
        )];
    }
    let mut findings = vec![format!(
        "The best design is {}{label}, saved as {label}.toml: {}.{wants}",
        hedge(&[*best]),
        best.variant.description()
    )];
    findings.extend(design.limits.iter().filter_map(|limit| explanation(limit, design)));
    if let Some(base) = base.filter(|base| goal.rank(base.duels) < goal.rank(best.duels)) {
        findings.push(format!(
            "No finalist measured better for this goal than {} itself.",
            base.label()
        ));
    }
    findings.extend(people::portrait(best));
    findings.extend(findings::portrait(best));
    findings.extend(
        base.filter(|base| base.has_expert() && best.has_expert())
            .map(|base| findings::contrast(base, best)),
    );
    findings
}

/// Why a want is missed.
fn explanation(limit: &Limit, design: &Design) -> Option<String> {
    let Limit { want, reach, is_met_alone, spent } = limit;
    let [least, most] = Measure::named(&want.figure).ok()?.apart(*reach);
    let [low, high] = want.range();
    let knobs = spent.iter().map(|knob| match &knob.end {
        Some(end) => format!("`{}` ran out at its {end} value, {}", knob.key, knob.value),
        None => format!("no value of `{}` does more for it than {}", knob.key, knob.value),
    });
    let has_others = design.goal.wants.len() > 1;
    let reason = if *is_met_alone && has_others {
        "Some seemed to meet it, but none was confirmed to meet every want: ease one.".into()
    } else if *is_met_alone {
        "Some seemed to meet it, but fresh dice did not bear that out: try more games.".into()
    } else if reach[0] < low && reach[1] > high {
        "They fall on both sides of it: add a knob with a finer effect, or widen the want.".into()
    } else if spent.is_empty() {
        "No knob was seen to bring it nearer: try varying another rule.".into()
    } else {
        format!(
            "{}. Widen a knob, add one, or ease a want.",
            crate::text::capitalised(&joined(knobs, "; "))
        )
    };
    let untried = if design.is_exhaustive {
        ""
    } else {
        " Not every combination was tried, so more candidates may help."
    };
    Some(format!(
        "For {}, the figures of the candidates that were measured closely run from {least} to \
         {most}. {reason}{untried}",
        want.text
    ))
}

fn course(design: &Design) -> String {
    let count = |is_screening: bool| {
        let labels = design
            .results
            .iter()
            .filter(|result| result.is_screening == is_screening)
            .map(|result| &result.label);
        labels.collect::<std::collections::BTreeSet<_>>().len() as u64
    };
    let stages = [(count(true), "people's games"), (count(false), "the expert's games")];
    let stages = stages.into_iter().filter(|&(count, _)| count > 0);
    let stages = listed(
        stages.map(|(count, games)| format!("{} by {games}", counted(count, "candidate"))),
        "and",
    );
    let aim = if design.goal.maximize { "maximize" } else { "minimize" };
    format!(
        "To {aim} {}, the search looked at {}. It need not have found the best of all.",
        design.goal.figure,
        if stages.is_empty() { "no candidate" } else { &stages }
    )
}

/// A chart for each wanted measure. Its other axis is one that as many candidates have a figure
/// for.
fn chart_axes(goal: &Goal) -> Vec<[&'static Measure; 2]> {
    let named = |name: &String| Measure::named(name).ok();
    let pushed = named(&goal.figure).unwrap_or(&ladder::DEPTH_ELO);
    let wanted = distinct(goal.wants.iter().filter_map(|want| named(&want.figure)));
    if wanted.is_empty() {
        return vec![[
            if *pushed == pace::ROLLS_MEAN { &ladder::DEPTH_ELO } else { &pace::ROLLS_MEAN },
            pushed,
        ]];
    }
    let partner = |measure: &'static Measure| {
        let choices = [pushed, &played::MINUTES, &played::CAPTURES_MEAN];
        let fits = |other: &&Measure| *other != measure && (is_cheap(other) || !is_cheap(measure));
        choices.into_iter().find(fits).unwrap_or(pushed)
    };
    wanted.into_iter().map(|measure| [measure, partner(measure)]).collect()
}

fn field(design: &Design, subjects: &[Subject<'_>], axes: [&Measure; 2], name: String) -> Chart {
    let mut chart = overview::scatter(subjects, axes, |_| true);
    let mut latest = std::collections::BTreeMap::new();
    for result in &design.results {
        if let [Some(across), Some(up)] = axes.map(|measure| result.figures.get(measure.name)) {
            let point = [across, up].map(|figure| Estimate::exact(figure.value));
            latest.insert(&result.label, (point, result.games));
        }
    }
    chart.points.extend(latest.values().map(|&(point, _)| (None, point)));
    let grey = latest.values().map(|&(_, games)| games).min().map(|fewest| {
        format!(
            "Grey marks are the candidates as the search last measured them. They are rough: some \
             rest on only {}, so much of their spread is noise. ",
            counted(fewest, "game")
        )
    });
    let band = |measure: &Measure| {
        let ranges =
            design.goal.wants.iter().filter(|want| want.figure == measure.name).map(Want::range);
        ranges
            .reduce(|[low, high], [other_low, other_high]| {
                [low.max(other_low), high.min(other_high)]
            })
            .filter(|[low, high]| low < high)
    };
    chart.x = band(axes[0]).into_iter().fold(chart.x, |axis, band| axis.banded(band));
    chart.y = band(axes[1]).into_iter().fold(chart.y, |axis, band| axis.banded(band));
    let wanted =
        if chart.x.band.or(chart.y.band).is_some() { "Green is what was wanted. " } else { "" };
    let players = overview::scatter_note(subjects, axes);
    let note = format!("{wanted}{}{players}", grey.unwrap_or_default());
    let heading = Heading { data: "candidates", name, title: "The candidates".into(), note };
    chart.draw(heading).showing(subjects, &axes)
}
