//! A histogram.

use super::canvas::{Frame, WIDTH, X_AXIS_HEIGHT};
use super::style::{FILL, INK};
use super::{Axis, Chart, Heading};
use crate::error::Result;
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
    pub fn draw(self, mut heading: Heading) -> Result<Chart> {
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
        let frame = Frame::with_y_axis(&y, 320);
        heading.chart((WIDTH, frame.bottom + X_AXIS_HEIGHT), |canvas| {
            canvas.y_axis(frame, &y)?;
            canvas.x_axis(frame, &x)?;
            for (column, share) in shares.iter().enumerate().filter(|(_, share)| share.value > 0.0)
            {
                let [left, right] = [column, column + 1].map(|column| frame.x(&x, edge(column)));
                canvas.block((left + 1, frame.y(&y, share.value)), (right, frame.bottom), FILL)?;
                let [low, high] =
                    [share.low, share.high].map(|end| ((left + right + 1) / 2, frame.y(&y, end)));
                canvas.path([low, high], INK, 1)?;
            }
            canvas.x_mark(frame, &x)
        })
    }
}
