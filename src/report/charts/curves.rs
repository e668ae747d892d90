//! Lines through points with intervals.

use super::canvas::{Frame, MARGIN, WIDTH, X_AXIS_HEIGHT};
use super::xy::{Form, Layer, Xy};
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
    pub fn draw(self, mut heading: Heading) -> Result<Chart> {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let x = self.x.holding(points().map(|&(x, _)| x)).padded(0.02);
        let y = self.y.holding(points().flat_map(|(_, y)| y.points())).padded(0.03);
        // A series with no points keeps its style, so that the others have theirs in every chart.
        let layer = |(style, Series { label, points }): (usize, Series)| {
            let points: Vec<_> = points.into_iter().map(|(x, y)| [Estimate::exact(x), y]).collect();
            (!points.is_empty()).then_some(Layer { label, style, points })
        };
        let layers: Vec<Layer> = self.series.into_iter().enumerate().filter_map(layer).collect();
        let plot = Xy { layers: &layers, form: Form::Lines, x: &x, y: &y };
        let mut frame = Frame::with_y_axis(&y, 380);
        let naming = plot.name(&mut frame, [MARGIN, WIDTH - MARGIN]);
        heading.note += &plot.hidden(frame);
        heading.chart((WIDTH, frame.bottom + X_AXIS_HEIGHT + naming.height()), |canvas| {
            plot.draw_axes(canvas, frame)?;
            plot.draw_series(canvas, frame)?;
            plot.draw_names(canvas, frame, &naming, frame.bottom + X_AXIS_HEIGHT)
        })
    }
}
