//! A grid of shaded cells, each with its figure.

use plotters::style::text_anchor::HPos;
use plotters::style::{RGBColor, WHITE};

use super::canvas::{Canvas, DrawResult, MARGIN, Point, RowLabels, WIDTH};
use super::style::{BODY, GRID, INK, PALETTE, SMALL, tint};
use super::{Axis, Chart, Heading};
use crate::error::Result;

/// Colours for figures: white at the centre, blue above it and orange below.
pub struct Shade {
    axis: Axis,
    centre: f64,
}

impl Shade {
    pub(super) const HEIGHT: i32 = 50;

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
    pub(super) fn cell(
        &self,
        canvas: &Canvas<'_>,
        (left, top): Point,
        (width, height): Point,
        cell: Option<&(f64, String)>,
    ) -> DrawResult {
        canvas.block(
            (left + 1, top + 1),
            (left + width - 1, top + height - 1),
            cell.map_or(GRID, |&(value, _)| self.colour(value)),
        )?;
        let Some((value, text)) = cell else { return Ok(()) };
        let ink = if self.strength(*value) > 0.75 { WHITE } else { INK };
        canvas.text(text, SMALL.coloured(ink), (left + width / 2, top + height / 2), HPos::Center)
    }

    pub(super) fn key(&self, canvas: &Canvas<'_>, (middle, top): Point) -> DrawResult {
        const STEPS: i32 = 40;
        const STEP: i32 = 7;
        let range = self.axis.range();
        let left = middle - STEPS * STEP / 2 + BODY.width(&self.axis.title) / 2;
        canvas.text(&self.axis.title, BODY, (left - 22, top + 18), HPos::Right)?;
        for step in 0..STEPS {
            let value = range.start
                + (range.end - range.start) * (f64::from(step) + 0.5) / f64::from(STEPS);
            canvas.block(
                (left + step * STEP, top + 12),
                (left + (step + 1) * STEP, top + 24),
                self.colour(value),
            )?;
        }
        let ticks = self
            .axis
            .ticks(6)
            .into_iter()
            .map(|(tick, label)| (self.axis.place(tick, (left, left + STEPS * STEP)), label));
        ticks
            .into_iter()
            .try_for_each(|(x, label)| canvas.text(&label, SMALL, (x, top + 36), HPos::Center))
    }
}

pub struct Matrix {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// By row, then column: a figure and its text.
    pub cells: Vec<Vec<Option<(f64, String)>>>,
    pub row_title: String,
    pub column_title: String,
    pub shade: Shade,
}

impl Matrix {
    pub fn draw(self, heading: Heading) -> Result<Chart> {
        let rows = RowLabels::new(
            self.rows.iter().map(String::as_str),
            (90 / self.rows.len().max(1) as i32).max(36),
        );
        let left = MARGIN + 30 + rows.width + 10;
        let count = self.columns.len().max(1) as i32;
        let narrowest =
            SMALL.widest(self.cells.iter().flatten().flatten().map(|(_, text)| text)) + 10;
        let cell_width = ((WIDTH - MARGIN - left) / count).max(narrowest);
        let columns: Vec<_> =
            self.columns.iter().map(|label| BODY.wrap(label, cell_width - 6)).collect();
        let labels_height =
            columns.iter().map(Vec::len).max().unwrap_or(1) as i32 * BODY.line_height() + 10;
        let width = WIDTH.max(left + count * cell_width + MARGIN);
        let bottom = rows.height() + labels_height + 24;
        heading.chart((width, bottom + Shade::HEIGHT), |canvas| {
            canvas.vertical_text(&self.row_title, (MARGIN + 8, rows.height() / 2))?;
            rows.draw(canvas, MARGIN + 30, HPos::Left)?;
            for (column, label) in (0..).zip(&columns) {
                let x = left + column * cell_width;
                canvas.lines(
                    label,
                    BODY,
                    (x + cell_width / 2, rows.height() + labels_height / 2),
                    HPos::Center,
                )?;
                for (row, cells) in (0..).zip(&self.cells) {
                    self.shade.cell(
                        canvas,
                        (x, row * rows.row_height),
                        (cell_width, rows.row_height),
                        cells[column as usize].as_ref(),
                    )?;
                }
            }
            canvas.text(
                &self.column_title,
                BODY,
                (left + count * cell_width / 2, bottom - 12),
                HPos::Center,
            )?;
            self.shade.key(canvas, (width / 2, bottom))
        })
    }
}
