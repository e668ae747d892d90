//! The report of `urlab sweep`.

use super::{
    Body, Subject, compare, findings, hedge, overview, people, players, table, weakness,
    with_expert,
};
use crate::measures::{Measure, Topic, ladder, pace};
use crate::report::charts::{Bars, Chart, Heading, Matrix, Shade};
use crate::report::{Block, Table};
use crate::stats::Estimate;
use crate::study::{Surface, headlines, lead_skill, turned_knobs};
use crate::text::{counted, listed};
use crate::variant::Grid;

/// Heat maps pair the first few knobs, and leave out one with more values than fit.
const MAPPED_KNOBS: usize = 3;
const MOST_MAPPED_VALUES: usize = 24;

pub fn body(grid: &Grid, subjects: &[Subject<'_>]) -> Body {
    let experts = &with_expert(subjects);
    let [surfaces, others] = Surface::all(grid, subjects);
    let extremes = |surface: &Surface<'_>| findings::extremes(subjects, surface.measure);
    let mut findings: Vec<String> = surfaces.iter().filter_map(extremes).collect();
    let mut blocks = if experts.is_empty() { Vec::new() } else { length_against_skill(experts) };
    let turned = turned_knobs(grid);
    for &knob in &turned {
        blocks.push(Block::Heading(format!("The effect of {}", grid.knobs[knob].key)));
        for surface in &surfaces {
            blocks.push(Block::Chart(surface.effect_chart(knob)));
        }
        findings.push(format!(
            "Turning {}: {}.",
            grid.knobs[knob].key,
            listed(surfaces.iter().filter_map(|surface| surface.effect_text(knob)), "and")
        ));
    }
    let mapped: Vec<usize> = turned
        .iter()
        .copied()
        .filter(|&knob| grid.knobs[knob].values.len() <= MOST_MAPPED_VALUES)
        .take(MAPPED_KNOBS)
        .collect();
    for (place, &down) in mapped.iter().enumerate() {
        for &across in &mapped[place + 1..] {
            blocks.push(Block::Heading(format!(
                "{} and {}",
                grid.knobs[down].key, grid.knobs[across].key
            )));
            for surface in &surfaces {
                blocks.push(Block::Chart(surface.heat_map([down, across])));
            }
        }
    }
    blocks.push(Block::Heading("Every variant".into()));
    blocks.extend(compare::topic("Balance, length and skill", subjects, Topic::Headline));
    findings.extend(people::disagreements(experts));
    if let Some(players) = subjects.first().and_then(|subject| subject.plan.players.as_ref()) {
        blocks.push(Block::Table(people::side_by_side(subjects, players)));
    }
    blocks.extend(weakness::charts(experts));
    for &knob in &turned {
        blocks.push(Block::Heading(format!("Every other measure, by {}", grid.knobs[knob].key)));
        for surface in &others {
            blocks.push(Block::Chart(surface.effect_chart(knob)));
        }
    }
    if !grid.skipped.is_empty() {
        findings.push(format!(
            "Skipped as impossible: {}.",
            counted(grid.skipped.len() as u64, "combination")
        ));
        let rows = grid.skipped.iter().map(|(label, reason)| vec![label.clone(), reason.clone()]);
        blocks.push(Block::Table(Table::new("Skipped", 2, &["Variant", "Reason"], rows)));
    }
    let title = format!("A sweep of {}", listed(grid.knobs.iter().map(|knob| &knob.key), "and"));
    Body { title, headlines: Vec::new(), findings, blocks }
}

fn length_against_skill(subjects: &[Subject<'_>]) -> Vec<Block> {
    let front = front(subjects);
    let figures = [&headlines(subjects)[..], &[&ladder::PEOPLE_GAP_ELO]].concat();
    let axes = [&pace::ROLLS_MEAN, lead_skill(subjects)];
    let caption = format!(
        "The best trade-offs: each is {}the shortest with more skill than the last",
        hedge(subjects)
    );
    vec![
        Block::Heading("Length against skill".into()),
        Block::Chart(overview::map(subjects, axes, &front, ["trade-offs", "Length against skill"])),
        Block::Table(table(&caption, &front, &figures)),
    ]
}

/// The shortest variant, and each next shortest whose skill is above the last one's by a difference
/// worth naming.
fn front<'a>(subjects: &[Subject<'a>]) -> Vec<Subject<'a>> {
    let get = |subject: &Subject<'_>, measure: &Measure| {
        subject.get(measure).unwrap_or(Estimate::exact(0.0))
    };
    let measure = lead_skill(subjects);
    let mut sorted = subjects.to_vec();
    let mut best: Option<Estimate> = None;
    sorted.sort_by(|a, b| {
        get(a, &pace::ROLLS_MEAN).value.total_cmp(&get(b, &pace::ROLLS_MEAN).value)
    });
    sorted.retain(|subject| {
        let skill = get(subject, measure);
        let is_record =
            best.is_none_or(|best| skill.value > best.value && measure.is_notable(skill, best));
        if is_record {
            best = Some(skill);
        }
        is_record
    });
    sorted
}

impl Surface<'_> {
    fn effect_text(&self, knob: usize) -> Option<String> {
        let name = format!("“{}”", self.measure.caption());
        let mut means: Vec<_> = self.effect(knob).into_iter().enumerate().collect();
        means.sort_by(|(_, a), (_, b)| a.1.value.total_cmp(&b.1.value));
        let [least, .., most] = means[..] else { return None };
        // The extremes are named in the knob's own order, so that all measures read one way.
        let [(_, (earlier, first)), (_, (later, second))] =
            if least.0 < most.0 { [least, most] } else { [most, least] };
        let verb = if second.value > first.value { "rises" } else { "falls" };
        let [from, to] = self.measure.apart([first.value, second.value]);
        Some(match findings::no_difference(self.measure, first, second) {
            None => format!(
                "{name} {}{verb} from {from} at {earlier} to {to} at {later}",
                hedge(self.subjects)
            ),
            Some(reason) => format!("any change in {name} is {reason}"),
        })
    }

    fn heading(&self, knobs: &[usize]) -> Heading {
        let keys = || knobs.iter().map(|&knob| &self.grid.knobs[knob].key);
        let name = format!("{}-by-{}", self.measure.name, crate::text::joined(keys(), "-and-"))
            .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let means =
            if knobs.len() < self.grid.knobs.len() { "Means over the other knobs. " } else { "" };
        let margin = self
            .values
            .iter()
            .flatten()
            .map(|measure| (measure.high - measure.low) / 2.0)
            .fold(0.0, f64::max);
        let noise = if self.subjects.iter().all(|subject| self.measure.is_exact(subject.duels)) {
            "The figures are exact.".into()
        } else if margin.is_finite() {
            format!("The widest 95% interval is ±{}.", self.measure.apart([margin, 0.0])[0])
        } else {
            "Some figures rest on too few games for an interval.".into()
        };
        Heading {
            data: if knobs.len() == 1 { "effects" } else { "balance" },
            name,
            title: format!("{}, by {}", self.measure.caption(), listed(keys(), "and")),
            note: format!("{} {means}{noise}", players(self.subjects, &[self.measure])),
        }
    }

    fn effect_chart(&self, knob: usize) -> Chart {
        let rows = self
            .effect(knob)
            .into_iter()
            .map(|(value, mean)| (value.into(), mean, self.measure.brief(mean.value)))
            .collect();
        let bars = Bars { rows, axis: self.measure.axis(), from_zero: false };
        bars.draw(self.heading(&[knob])).showing(self.subjects, &[self.measure])
    }

    fn heat_map(&self, knobs: [usize; 2]) -> Chart {
        let [down, across] = knobs.map(|knob| &self.grid.knobs[knob]);
        let cell = |row: usize, column: usize| {
            self.grid
                .mean(&self.values, &[(knobs[0], row), (knobs[1], column)])
                .map(|mean| (mean.value, self.measure.brief(mean.value)))
        };
        let cells: Vec<Vec<_>> = (0..down.values.len())
            .map(|row| (0..across.values.len()).map(|column| cell(row, column)).collect())
            .collect();
        let values = cells.iter().flatten().flatten().map(|&(value, _)| value);
        let shade = match self.measure.axis().mark {
            Some(even) => Shade::diverging(
                self.measure.axis(),
                even,
                values.fold(0.005, |reach, value| (value - even).abs().max(reach)),
            ),
            None => Shade::from_zero(self.measure.axis().holding(values)),
        };
        let rows = down.values.clone();
        let columns = across.values.clone();
        Matrix {
            rows,
            columns,
            cells,
            row_title: down.key.clone(),
            column_title: across.key.clone(),
            shade,
        }
        .draw(self.heading(&knobs))
        .showing(self.subjects, &[self.measure])
    }
}
