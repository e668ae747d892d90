//! Bars made of parts laid end to end.

use plotters::style::text_anchor::HPos;

use super::canvas::{Frame, Legend, MARGIN, RowLabels, WIDTH, X_AXIS_HEIGHT};
use super::style::{BODY, GRID, INK, PALETTE, tint};
use super::{Axis, Chart, Heading};
use crate::error::Result;
use crate::stats::Estimate;

pub struct Stacks {
    pub parts: [&'static str; 3],
    /// A name, its parts, and a text for the right.
    pub rows: Vec<(String, [Estimate; 3], String)>,
    pub axis: Axis,
}

impl Stacks {
    pub fn draw(self, heading: Heading) -> Result<Chart> {
        let Self { parts, rows, axis } = self;
        let reach = |part: &Estimate| if part.high.is_finite() { part.high } else { part.value };
        let axis = axis
            .holding(rows.iter().map(|(_, parts, _)| parts.iter().map(reach).sum()).chain([0.0]));
        let labels = RowLabels::new(rows.iter().map(|(name, ..)| name.as_str()), 30);
        let legend = Legend::new(parts.into_iter());
        let right = WIDTH - MARGIN - BODY.widest(rows.iter().map(|(.., text)| text)) - 16;
        let frame =
            Frame { left: MARGIN + labels.width + 12, right, top: 0, bottom: labels.height() };
        // Each is lighter than the one before, so that they differ in greyscale too.
        let colours = [tint(PALETTE[0], 0.8), tint(PALETTE[4], 0.7), GRID];
        heading.chart((WIDTH, frame.bottom + X_AXIS_HEIGHT + legend.height()), |canvas| {
            canvas.x_axis(frame, &axis)?;
            labels.draw(canvas, frame.left - 10, HPos::Right)?;
            for (row, (_, parts, text)) in rows.iter().enumerate() {
                let y = labels.middle(row);
                let start = |part: usize| parts[..part].iter().map(|part| part.value).sum::<f64>();
                let x = |part: usize, length: f64| frame.x(&axis, start(part) + length);
                for (part, size) in parts.iter().enumerate() {
                    canvas.block(
                        (x(part, 0.0), y - 10),
                        (x(part, size.value), y + 10),
                        colours[part],
                    )?;
                }
                for (part, size) in parts.iter().enumerate().filter(|&(part, size)| {
                    x(part, size.low) < x(part, reach(size)) && size.low.is_finite()
                }) {
                    canvas.error_bar(
                        (x(part, size.low), y),
                        (x(part, size.high), y),
                        false,
                        INK,
                    )?;
                }
                canvas.text(text, BODY, (WIDTH - MARGIN, y), HPos::Right)?;
            }
            legend.draw(canvas, frame.bottom + X_AXIS_HEIGHT, |(x, y), part| {
                canvas.block((x - 12, y - 7), (x + 12, y + 7), colours[part])
            })
        })
    }
}
