//! Figures as shades of colour, in cells and in a key.

use plotters::style::{RGBColor, WHITE};

use super::axis::Axis;
use super::canvas::{Canvas, Pixel};
use super::style::{BODY, GRID, INK, PALETTE, SMALL, tint};

/// Colours for figures: white at the centre, blue above it and orange below.
pub struct Shade {
    axis: Axis,
    centre: f64,
}

impl Shade {
    pub(super) const KEY_HEIGHT: i32 = 50;

    pub fn diverging(axis: Axis, centre: f64, reach: f64) -> Self {
        Self { axis: axis.covering(centre - reach, centre + reach), centre }
    }

    /// For an axis that already holds the figures.
    pub fn from_zero(axis: Axis) -> Self {
        Self { axis: axis.holding([0.0]), centre: 0.0 }
    }

    /// For figures that may all be far from 0: white at the lowest.
    pub fn from_lowest(axis: Axis) -> Self {
        Self { centre: axis.range().start, axis }
    }

    fn strength(&self, value: f64) -> f64 {
        let range = self.axis.range();
        (value - self.centre) / (range.end - self.centre).max(self.centre - range.start)
    }

    fn colour(&self, value: f64) -> RGBColor {
        tint(PALETTE[usize::from(value < self.centre)], self.strength(value).abs())
    }

    /// Fills a cell, and writes on it in a colour that can be read there.
    pub(super) fn cell(&self, canvas: &Canvas, corners: [Pixel; 2], cell: Option<&(f64, String)>) {
        let [(left, top), (right, bottom)] = corners;
        let fill = cell.map_or(GRID, |&(value, _)| self.colour(value));
        canvas.block((left + 1, top + 1), (right - 1, bottom - 1), fill);
        if let Some((value, text)) = cell {
            let ink = if self.strength(*value) > 0.75 { WHITE } else { INK };
            let middle = (left.midpoint(right), top.midpoint(bottom));
            canvas.text(text, SMALL.coloured(ink).centred(), middle);
        }
    }

    pub(super) fn key(&self, canvas: &Canvas, top: i32) {
        const STEPS: i32 = 40;
        const STEP: i32 = 7;
        let range = self.axis.range();
        let left = (canvas.width() - STEPS * STEP + BODY.width(&self.axis.title)) / 2;
        canvas.text(&self.axis.title, BODY.flush_right(), (left - 22, top + 18));
        for step in 0..STEPS {
            let share = (f64::from(step) + 0.5) / f64::from(STEPS);
            let colour = self.colour(range.start + (range.end - range.start) * share);
            let x = left + step * STEP;
            canvas.block((x, top + 12), (x + STEP, top + 24), colour);
        }
        for (tick, label) in self.axis.ticks(6) {
            let x = self.axis.place(tick, (left, left + STEPS * STEP));
            canvas.text(&label, SMALL.centred(), (x, top + 36));
        }
    }
}
