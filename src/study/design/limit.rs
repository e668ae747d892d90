//! Why the best design misses a want.

use serde::{Deserialize, Serialize};

use super::candidate::Candidate;
use crate::Knob;
use crate::measures::Measure;
use crate::stats::Estimate;
use crate::study::Want;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Limit {
    pub want: Want,
    /// The lowest and the highest figure among the candidates that were measured closely.
    pub reach: [f64; 2],
    /// Whether one of those candidates seemed to meet this want.
    pub is_met_alone: bool,
    /// Knobs that matter to the measure and have no more to give.
    pub spent: Vec<SpentKnob>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpentKnob {
    pub key: String,
    /// The value that does the most towards the want.
    pub value: String,
    /// "highest" or "lowest", where the knob's values are numbers and that is one of the ends.
    pub end: Option<String>,
}

impl Limit {
    /// `None` unless `figure` misses the want. `close` are the candidates that were measured
    /// closely.
    pub fn find(
        want: &Want,
        figure: f64,
        knobs: &[Knob],
        all: &[Candidate],
        close: &[&Candidate],
    ) -> Option<Self> {
        let [low, high] = want.range();
        let measure =
            Measure::named(&want.figure).ok().filter(|_| !(low..=high).contains(&figure))?;
        let figures = close.iter().filter_map(|candidate| candidate.known.get(measure.name));
        let is_met_alone = figures.clone().any(|other| (low..=high).contains(&other.value));
        let reach = figures.fold([figure; 2], |[least, most], other| {
            [least.min(other.value), most.max(other.value)]
        });
        let spent = knobs.iter().enumerate().filter_map(|(place, knob)| {
            let value = most_helpful(place, knob, measure, figure < low, all)?;
            // A knob has more to give if no close candidate tried that value.
            let is_tried = close.iter().any(|candidate| candidate.genes.values[place] == value);
            is_tried.then(|| SpentKnob {
                key: knob.key.clone(),
                value: knob.values[value].clone(),
                end: end_of(knob, value),
            })
        });
        Some(Self { want: want.clone(), reach, is_met_alone, spent: spent.collect() })
    }
}

/// The knob's value whose candidates lie furthest in the wanted direction, if its values differ at
/// all.
fn most_helpful(
    place: usize,
    knob: &Knob,
    measure: &Measure,
    wants_more: bool,
    all: &[Candidate],
) -> Option<usize> {
    let mean = |value: usize| {
        let having = all.iter().filter(|candidate| candidate.genes.values[place] == value);
        // The first screening is the same for all, and so compares like with like.
        let figures = having.filter_map(|candidate| {
            candidate.first.get(measure.name).or(candidate.known.get(measure.name))
        });
        let figures: Vec<Estimate> = figures.copied().collect();
        let total = Estimate::sum(figures.iter().copied());
        (!figures.is_empty()).then(|| (value, total.scaled(1.0 / figures.len() as f64)))
    };
    let mut means: Vec<(usize, Estimate)> = (0..knob.values.len()).filter_map(mean).collect();
    means.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
    let [(lowest, least), .., (highest, most)] = means[..] else { return None };
    measure.is_notable(least, most).then_some(if wants_more { highest } else { lowest })
}

fn end_of(knob: &Knob, value: usize) -> Option<String> {
    let numbers: Vec<f64> =
        knob.values.iter().map(|text| text.parse().ok()).collect::<Option<_>>()?;
    let is_highest = numbers.iter().all(|&other| other <= numbers[value]);
    let is_lowest = numbers.iter().all(|&other| other >= numbers[value]);
    (is_highest || is_lowest).then(|| if is_highest { "highest" } else { "lowest" }.into())
}
