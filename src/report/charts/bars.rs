//! A figure with its interval for each of several names.

use plotters::style::text_anchor::HPos;

use super::canvas::{Frame, MARGIN, RowLabels, WIDTH, X_AXIS_HEIGHT};
use super::style::{BODY, FILL, INK};
use super::{Axis, Chart, Heading};
use crate::error::Result;
use crate::stats::Estimate;

pub struct Bars {
    /// A name, its figure, and the figure as text.
    pub rows: Vec<(String, Estimate, String)>,
    pub axis: Axis,
    /// Whether to draw bars from 0. Dots are better where 0 is only a convention or is far away.
    pub from_zero: bool,
}

impl Bars {
    pub fn draw(self, heading: Heading) -> Result<Chart> {
        let Self { rows, axis, from_zero } = self;
        let axis = axis.holding(rows.iter().flat_map(|(_, figure, _)| figure.points()));
        let axis = if from_zero { axis.holding([0.0]) } else { axis.padded(0.04) };
        let labels = RowLabels::new(rows.iter().map(|(name, ..)| name.as_str()), 30);
        let figures = BODY.widest(rows.iter().map(|(.., text)| text));
        let frame = Frame {
            left: MARGIN + labels.width + 12,
            right: WIDTH - MARGIN - figures - 16,
            top: 0,
            bottom: labels.height(),
        };
        heading.chart((WIDTH, frame.bottom + X_AXIS_HEIGHT), |canvas| {
            canvas.x_axis(frame, &axis)?;
            labels.draw(canvas, frame.left - 10, HPos::Right)?;
            for (row, (_, figure, text)) in rows.iter().enumerate() {
                let at = |value: f64| (frame.x(&axis, value), labels.middle(row));
                let (x, y) = at(figure.value);
                if from_zero {
                    canvas.block((at(0.0).0, y - 10), (x, y + 10), FILL)?;
                } else {
                    canvas.path([(frame.left, y), (frame.right, y)], super::style::GRID, 1)?;
                    canvas.marker((x, y), 0)?;
                }
                if figure.low < figure.high {
                    canvas.error_bar(at(figure.low), at(figure.high), false, INK)?;
                }
                canvas.text(text, BODY, (WIDTH - MARGIN, y), HPos::Right)?;
            }
            canvas.x_mark(frame, &axis)
        })
    }
}
