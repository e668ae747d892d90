//! One value through time, with a few moments picked out.

use super::canvas::{Frame, WIDTH, X_AXIS_HEIGHT};
use super::style::PALETTE;
use super::{Axis, Chart, Heading};
use crate::error::Result;

pub struct Trace {
    /// At times 0, 1, 2 and so on.
    pub values: Vec<f64>,
    /// The times that get a marker.
    pub marked: Vec<usize>,
    pub x: Axis,
    pub y: Axis,
}

impl Trace {
    pub fn draw(self, heading: Heading) -> Result<Chart> {
        let x = self.x.covering(0.0, self.values.len().saturating_sub(1) as f64).padded(0.01);
        let y = self.y.holding(self.values.iter().copied()).padded(0.02);
        let frame = Frame::with_y_axis(&y, 300);
        heading.chart((WIDTH, frame.bottom + X_AXIS_HEIGHT), |canvas| {
            canvas.y_axis(frame, &y)?;
            canvas.x_axis(frame, &x)?;
            canvas.y_mark(frame, &y)?;
            let at = |time: usize| (frame.x(&x, time as f64), frame.y(&y, self.values[time]));
            canvas.path((0..self.values.len()).map(at).collect::<Vec<_>>(), PALETTE[0], 2)?;
            self.marked.iter().try_for_each(|&time| canvas.marker(at(time), 1))
        })
    }
}
