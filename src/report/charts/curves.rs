//! Lines through points with intervals.

use super::canvas::{Frame, Legend, WIDTH, X_AXIS_HEIGHT};
use super::style::PALETTE;
use super::{Axis, Chart, Heading};
use crate::error::Result;
use crate::stats::Estimate;

pub struct Series {
    pub label: String,
    pub points: Vec<(f64, Estimate)>,
}

pub struct Curves {
    pub series: Vec<Series>,
    pub x: Axis,
    pub y: Axis,
}

impl Curves {
    /// Series with the same points would hide each other, so the first takes the names of all.
    fn join_twins(&mut self) {
        for later in 0..self.series.len() {
            let (earlier, rest) = self.series.split_at_mut(later);
            let Series { label, points } = &mut rest[0];
            if let Some(twin) = earlier.iter_mut().find(|other| other.points == *points) {
                twin.label = format!("{} and {label}", twin.label);
                points.clear();
            }
        }
    }

    pub fn draw(mut self, heading: Heading) -> Result<Chart> {
        self.join_twins();
        let points = || self.series.iter().flat_map(|series| &series.points);
        let x = self.x.holding(points().map(|&(x, _)| x)).padded(0.02);
        let y = self.y.holding(points().flat_map(|(_, y)| y.points())).padded(0.03);
        // A series with no points keeps its colour, so that the others have theirs in every chart.
        let shown: Vec<_> = self
            .series
            .iter()
            .enumerate()
            .filter(|(_, series)| !series.points.is_empty())
            .collect();
        let frame = Frame::with_y_axis(&y, 380);
        let legend = Legend::new(shown.iter().map(|(_, series)| series.label.as_str()));
        let colour = |series: usize| PALETTE[series % PALETTE.len()];
        heading.chart((WIDTH, frame.bottom + X_AXIS_HEIGHT + legend.height()), |canvas| {
            canvas.y_axis(frame, &y)?;
            canvas.x_axis(frame, &x)?;
            canvas.y_mark(frame, &y)?;
            let at = |across: f64, up: f64| (frame.x(&x, across), frame.y(&y, up));
            for &(index, Series { points, .. }) in &shown {
                canvas.path(
                    points.iter().map(|&(across, up)| at(across, up.value)).collect::<Vec<_>>(),
                    colour(index),
                    2,
                )?;
                for &(across, up) in points {
                    if up.low < up.high {
                        canvas.error_bar(
                            at(across, up.low),
                            at(across, up.high),
                            true,
                            colour(index),
                        )?;
                    }
                    canvas.marker(at(across, up.value), index)?;
                }
            }
            legend.draw(canvas, frame.bottom + X_AXIS_HEIGHT, |(x, y), entry| {
                let series = shown[entry].0;
                canvas.path([(x - 16, y), (x + 16, y)], colour(series), 2)?;
                canvas.marker((x, y), series)
            })
        })
    }
}
