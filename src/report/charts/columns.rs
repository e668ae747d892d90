//! A histogram.

use super::axes::Axes;
use super::axis::Axis;
use super::chart::{Chart, Heading};
use super::style::{FILL, INK};
use crate::stats::{Histogram, Sample};
use crate::text::grouped;

const MOST_COLUMNS: u64 = 40;

pub struct Columns<'a> {
    pub histogram: &'a Histogram,
    pub axis: Axis,
    /// What is counted.
    pub noun: &'static str,
}

impl Columns<'_> {
    pub fn draw(self, mut heading: Heading) -> Chart {
        let Self { histogram, axis, noun } = self;
        // A few very long games would squeeze all the others into one column.
        let least = u64::from(histogram.quantile(0.0));
        let most = u64::from(histogram.quantile(0.999));
        let widths = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let width =
            widths.into_iter().find(|width| (most - least) / width < MOST_COLUMNS).unwrap_or(1);
        let first = least / width;
        let total = histogram.total();
        let mut counts = vec![0; (most / width - first + 1) as usize];
        for (value, times) in histogram.counts() {
            if let Some(count) = counts.get_mut((u64::from(value) / width - first) as usize) {
                *count += times;
            }
        }
        let beyond = total - counts.iter().sum::<u64>();
        if beyond > 0 {
            heading.note += &format!(" Not shown: the longest {}.", grouped(beyond));
        }
        let share = |&count: &u64| Sample::proportion(count, total);
        let shares: Vec<_> = counts.iter().map(share).collect();
        let edge = |column: usize| ((first + column as u64) * width) as f64 - 0.5;
        let x = axis.covering(edge(0), edge(counts.len())).padded(0.01);
        let y = Axis::percent(&format!("Share of {noun}, in steps of {}", grouped(width)));
        let y = y.holding(shares.iter().map(|share| (share.high * 1.05).min(1.0)).chain([0.0]));
        let axes = Axes::new(x, y, 312);
        let canvas = axes.canvas(0);
        for (column, share) in shares.iter().enumerate().filter(|(_, share)| share.value > 0.0) {
            let (left, top) = axes.at(edge(column), share.value);
            canvas.block((left + 1, top), axes.at(edge(column + 1), 0.0), FILL);
            let middle = edge(column).midpoint(edge(column + 1));
            canvas.path([share.low, share.high].map(|end| axes.at(middle, end)), INK, 1);
        }
        axes.draw_marks(&canvas);
        heading.above(canvas)
    }
}
