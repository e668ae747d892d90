//! Points with an interval each way.

use plotters::style::text_anchor::HPos;

use super::canvas::{Frame, MARGIN, WIDTH, X_AXIS_HEIGHT};
use super::style::{BAND, FAINT, SMALL};
use super::xy::{Form, Layer, Xy};
use super::{Axis, Chart, Heading};
use crate::error::Result;
use crate::stats::Estimate;

const WHOLE_AXIS: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

pub struct Scatter {
    /// Those with a name get a marker of their own. The others are grey.
    pub points: Vec<(Option<String>, [Estimate; 2])>,
    pub x: Axis,
    pub y: Axis,
    /// A faint curve to compare with, and what it shows.
    pub guide: Option<(String, Vec<[f64; 2]>)>,
}

impl Scatter {
    pub fn draw(self, mut heading: Heading) -> Result<Chart> {
        let ends = |way: usize| self.points.iter().flat_map(move |(_, point)| point[way].points());
        let x = self.x.holding(ends(0)).padded(0.05);
        let y = self.y.holding(ends(1)).padded(0.05);
        let named = self.points.iter().filter_map(|(name, point)| Some((name.clone()?, *point)));
        let layer = |(style, (label, point))| Layer { label, style, points: vec![point] };
        let layers: Vec<Layer> = named.enumerate().map(layer).collect();
        let plot = Xy { layers: &layers, form: Form::Points, x: &x, y: &y };
        let mut frame = Frame::with_y_axis(&y, 360);
        let naming = plot.name(&mut frame, [MARGIN, WIDTH - MARGIN]);
        heading.note += &plot.hidden(frame);
        heading.chart((WIDTH, frame.bottom + X_AXIS_HEIGHT + naming.height()), |canvas| {
            // Only the region that is inside both bands is wanted.
            if x.band.or(y.band).is_some() {
                let [left, right] = x.band.unwrap_or(WHOLE_AXIS).map(|end| frame.x(&x, end));
                let [bottom, top] = y.band.unwrap_or(WHOLE_AXIS).map(|end| frame.y(&y, end));
                canvas.block((left, top), (right, bottom), BAND)?;
            }
            plot.draw_axes(canvas, frame)?;
            let at = |across: f64, up: f64| (frame.x(&x, across), frame.y(&y, up));
            if let Some((text, curve)) = &self.guide {
                let inside = curve
                    .iter()
                    .filter(|[across, up]| x.range().contains(across) && y.range().contains(up));
                canvas.path(
                    inside.map(|&[across, up]| at(across, up)).collect::<Vec<_>>(),
                    FAINT,
                    2,
                )?;
                canvas.text(text, SMALL, (frame.right - 6, frame.bottom - 14), HPos::Right)?;
            }
            for (_, [across, up]) in self.points.iter().filter(|(name, _)| name.is_none()) {
                canvas.path([at(across.low, up.value), at(across.high, up.value)], FAINT, 1)?;
                canvas.path([at(across.value, up.low), at(across.value, up.high)], FAINT, 1)?;
                canvas.dot(at(across.value, up.value), FAINT)?;
            }
            plot.draw_series(canvas, frame)?;
            plot.draw_names(canvas, frame, &naming, frame.bottom + X_AXIS_HEIGHT)
        })
    }
}
