//! Charts with a row for each of several names.

use super::axes::Axes;
use super::axis::Axis;
use super::canvas::{Canvas, MARGIN, WIDTH};
use super::chart::{Chart, Heading};
use super::labels::Legend;
use super::style::{BODY, FILL, GRID, INK, PALETTE, tint};
use crate::stats::Estimate;

/// A figure with its interval in each row.
pub struct Bars {
    /// A name, its figure, and the figure as text.
    pub rows: Vec<(String, Estimate, String)>,
    pub axis: Axis,
    /// Whether to draw bars from 0. Dots are better where 0 is only a convention or is far away.
    pub from_zero: bool,
}

/// Bars made of parts laid end to end.
pub struct Stacks {
    pub parts: [&'static str; 3],
    /// A name, its parts, and a text for the right.
    pub rows: Vec<(String, [Estimate; 3], String)>,
    pub axis: Axis,
}

/// A chart's body with each row's name at the left and its text at the right, and room below.
fn empty_rows<T>(rows: &[(String, T, String)], axis: Axis, room: i32) -> (Axes, Canvas) {
    let names = rows.iter().map(|(name, ..)| name.clone()).collect();
    let mut axes = Axes::with_rows(axis, Axis::rows("", names), 30);
    axes.frame.right = WIDTH - MARGIN - BODY.widest(rows.iter().map(|(.., text)| text)) - 16;
    let canvas = axes.canvas(room);
    for (row, (.., text)) in (0..).map(f64::from).zip(rows) {
        canvas.text(text, BODY.flush_right(), (WIDTH - MARGIN, axes.at(0.0, row).1));
    }
    (axes, canvas)
}

impl Bars {
    pub fn draw(self, heading: Heading) -> Chart {
        let Self { rows, axis, from_zero } = self;
        let axis = axis.holding(rows.iter().flat_map(|(_, figure, _)| figure.points()));
        let axis = if from_zero { axis.holding([0.0]) } else { axis.padded(0.04) };
        let (axes, canvas) = empty_rows(&rows, axis, 0);
        for (row, (_, figure, _)) in (0..).map(f64::from).zip(&rows) {
            let (x, y) = axes.at(figure.value, row);
            if from_zero {
                canvas.block((axes.at(0.0, row).0, y - 10), (x, y + 10), FILL);
            } else {
                canvas.path([(axes.frame.left, y), (axes.frame.right, y)], GRID, 1);
                canvas.marker((x, y), 0);
            }
            if figure.low < figure.high {
                canvas.error_bar(
                    [figure.low, figure.high].map(|end| axes.at(end, row)),
                    false,
                    INK,
                );
            }
        }
        axes.draw_marks(&canvas);
        heading.above(canvas)
    }
}

impl Stacks {
    pub fn draw(self, heading: Heading) -> Chart {
        let Self { parts, rows, axis } = self;
        let reach = |part: &Estimate| if part.high.is_finite() { part.high } else { part.value };
        let lengths = rows.iter().map(|(_, parts, _)| parts.iter().map(reach).sum());
        let legend = Legend::new(&parts, [MARGIN, WIDTH - MARGIN]);
        let (axes, canvas) = empty_rows(&rows, axis.holding(lengths.chain([0.0])), legend.height());
        // Each is lighter than the one before, so that they differ in greyscale too.
        let colours = [tint(PALETTE[0], 0.8), tint(PALETTE[4], 0.7), GRID];
        for (row, (_, parts, _)) in (0..).map(f64::from).zip(&rows) {
            let start = |part: usize| parts[..part].iter().map(|part| part.value).sum::<f64>();
            let at = |part: usize, length: f64| axes.at(start(part) + length, row);
            for (part, size) in parts.iter().enumerate() {
                let [(left, y), (right, _)] = [at(part, 0.0), at(part, size.value)];
                canvas.block((left, y - 10), (right, y + 10), colours[part]);
            }
            for (part, size) in parts.iter().enumerate() {
                if size.low.is_finite() && at(part, size.low) < at(part, reach(size)) {
                    canvas.error_bar([at(part, size.low), at(part, size.high)], false, INK);
                }
            }
        }
        legend.draw(&canvas, axes.foot(), |(x, y), part| {
            canvas.block((x - 12, y - 7), (x + 12, y + 7), colours[part]);
        });
        heading.above(canvas)
    }
}
