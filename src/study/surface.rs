//! One measure over a sweep's grid.

use super::subject::{Subject, headlines};
use crate::measures::{MEASURES, Measure, people};
use crate::stats::Estimate;
use crate::variant::Grid;

/// What a sweep with no expert leads with.
static PEOPLES_HEADLINES: [&Measure; 3] =
    [&people::LIGHT_WIN, &people::MINUTES, &people::CAPTURES_MEAN];

pub struct Surface<'a> {
    pub grid: &'a Grid,
    pub subjects: &'a [Subject<'a>],
    pub measure: &'static Measure,
    /// By the grid's cell.
    pub values: Vec<Option<Estimate>>,
}

impl<'a> Surface<'a> {
    /// Those of the headline measures, and those of the others that apply.
    pub fn all(grid: &'a Grid, subjects: &'a [Subject<'a>]) -> [Vec<Self>; 2] {
        let surface = |&measure: &&'static Measure| {
            let mut values = vec![None; grid.cells.len()];
            subjects.iter().for_each(|subject| values[subject.place] = subject.get(measure));
            Self { grid, subjects, measure, values }
        };
        let has_expert = subjects.iter().any(Subject::has_expert);
        let headlines = if has_expert { headlines(subjects) } else { PEOPLES_HEADLINES };
        let others = MEASURES.iter().filter(|measure| !headlines.contains(measure)).map(surface);
        let others = others.filter(|surface| surface.values.iter().any(Option::is_some));
        [headlines.iter().map(surface).collect(), others.collect()]
    }

    /// The mean at each of a knob's values.
    pub fn effect(&self, knob: usize) -> Vec<(&str, Estimate)> {
        let values = self.grid.knobs[knob].values.iter().enumerate();
        values
            .filter_map(|(value, text)| {
                Some((text.as_str(), self.grid.mean(&self.values, &[(knob, value)])?))
            })
            .collect()
    }
}

/// The places of the knobs that have several values.
pub fn turned_knobs(grid: &Grid) -> Vec<usize> {
    (0..grid.knobs.len()).filter(|&knob| grid.knobs[knob].values.len() > 1).collect()
}
