//! Luck against skill, by the ladder of direct gaps.

use itertools::Itertools;

use super::{Subject, overview};
use crate::measures::ladder::{DEPTH_ELO, PEOPLE_GAP_ELO, RANDOM_GAP_ELO, RUNGS};
use crate::measures::{Measure, depth, luck, skill};
use crate::report::Table;
use crate::report::charts::{Axis, Chart, Curves, Heading, Series};
use crate::stats::Estimate;
use crate::study::lead_skill;

/// More curves than this cannot be told apart.
const MOST_CURVES: usize = 12;

/// The measures of skill whose rankings are compared. More of each is more skill.
static RANKED: [&Measure; 5] =
    [&DEPTH_ELO, &PEOPLE_GAP_ELO, &RANDOM_GAP_ELO, &skill::SKILL_ELO, &depth::SKILL_TRACE];

/// Of many variants, some from across the range of skill.
pub fn across_the_range<'a>(all: &[Subject<'a>]) -> Vec<Subject<'a>> {
    if all.len() <= MOST_CURVES {
        return all.to_vec();
    }
    let measure = lead_skill(all);
    let skill = |subject: &&Subject<'_>| subject.get(measure).map_or(0.0, |elo| elo.value);
    let sorted: Vec<_> = all.iter().sorted_by(|a, b| skill(a).total_cmp(&skill(b))).collect();
    (0..MOST_CURVES).map(|rank| *sorted[rank * (all.len() - 1) / (MOST_CURVES - 1)]).collect()
}

/// The first charts of a report.
pub fn charts(subjects: &[Subject<'_>]) -> Vec<Chart> {
    let Some(first) = subjects.first() else { return Vec::new() };
    let few = across_the_range(subjects);
    let name = "luck-and-skill-map";
    if !first.plan.has_ladder() {
        let axes = [&luck::DICE_SHARE, &skill::SKILL_ELO];
        return vec![overview::map(
            subjects,
            axes,
            &few,
            [name, "The variants by luck and by skill"],
        )];
    }
    let title = "Luck against skill: the dice rule at the lower left";
    let map = overview::map(subjects, [&PEOPLE_GAP_ELO, &DEPTH_ELO], &few, [name, title]);
    vec![map, ladder(&few, subjects.len())]
}

fn ladder(subjects: &[Subject<'_>], all: usize) -> Chart {
    let series = |subject: &Subject<'_>| {
        let gaps = RUNGS.iter().map(|(measure, _)| subject.get(measure));
        let gaps = (0..).map(f64::from).zip(gaps.chain([Some(Estimate::exact(0.0))]));
        Series {
            label: subject.label().into(),
            points: gaps.filter_map(|(rung, gap)| Some((rung, gap?.negated()))).collect(),
        }
    };
    let names = RUNGS.iter().map(|&(_, name)| name).chain(["expert"]).map(str::to_owned);
    let part = if subjects.len() < all {
        format!(" It shows {} of {all} variants.", subjects.len())
    } else {
        String::new()
    };
    let note = format!(
        "Each player meets the expert, {}. “People” is the bot “human”, and the rules of thumb are \
         tuned to each variant. Bars are 95% intervals.{part}",
        subjects[0].expert()
    );
    let x = Axis::named("", names.collect());
    let y = Axis::plain("Elo, with the expert at 0").marked(0.0);
    Curves { series: subjects.iter().map(series).collect(), x, y }.draw(Heading {
        data: "balance",
        name: "skill-ladder".into(),
        title: "The ladder of skill".into(),
        note,
    })
}

/// A sentence and a table of ranks, if two measures of skill surely order two variants differently.
pub fn disagreement(subjects: &[Subject<'_>]) -> Option<(String, Table)> {
    let is_above = |measure: &Measure, upper: &Subject<'_>, lower: &Subject<'_>| {
        let figures = upper.get(measure).zip(lower.get(measure));
        figures.is_some_and(|(upper, lower)| {
            upper.value > lower.value && measure.is_notable(upper, lower)
        })
    };
    let mut cases = RANKED.iter().cartesian_product(RANKED).flat_map(|measures| {
        subjects.iter().cartesian_product(subjects).map(move |pair| (measures, pair))
    });
    let ((one, other), (first, second)) = cases.find(|&((one, other), (first, second))| {
        is_above(one, first, second) && is_above(other, second, first)
    })?;
    let sentence = format!(
        "Measures of skill rank the variants differently: {} is above {} by “{}”, and below it by “{}”.",
        first.label(),
        second.label(),
        one.title,
        other.title
    );
    let rank = |subject: &Subject<'_>, measure: &Measure| {
        let above = subjects.iter().filter(|other| is_above(measure, other, subject)).count();
        subject.get(measure).map_or(String::new(), |_| (above + 1).to_string())
    };
    let row = |subject: &Subject<'_>| {
        [subject.label().into()]
            .into_iter()
            .chain(RANKED.map(|measure| rank(subject, measure)))
            .collect()
    };
    let few = across_the_range(subjects);
    let shown = subjects.iter().filter(|subject| {
        few.iter().chain([first, second]).any(|other| other.place == subject.place)
    });
    let header: Vec<_> =
        ["Variant"].into_iter().chain(RANKED.map(|measure| measure.title)).collect();
    let caption = "Ranks by each measure of skill. 1 is the most, and variants that are not clearly apart share a rank";
    Some((sentence, Table::new(caption, 1, &header, shown.map(row)).without_empty_columns()))
}
