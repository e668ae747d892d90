//! Grids of shaded cells, each with its figure.

use super::axes::Axes;
use super::axis::Axis;
use super::canvas::{MARGIN, WIDTH};
use super::chart::{Chart, Heading};
use super::shade::Shade;
use super::style::SMALL;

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
    pub fn draw(self, heading: Heading) -> Chart {
        let count = self.columns.len().max(1) as i32;
        let row_height = (90 / self.rows.len().max(1) as i32).max(36);
        let columns = Axis::named(&self.column_title, self.columns);
        let mut axes = Axes::with_rows(columns, Axis::rows(&self.row_title, self.rows), row_height);
        let texts = self.cells.iter().flatten().flatten().map(|(_, text)| text);
        let width = ((WIDTH - MARGIN - axes.frame.left) / count).max(SMALL.widest(texts) + 10);
        axes.frame.right = axes.frame.left + count * width;
        let canvas = axes.canvas(Shade::KEY_HEIGHT);
        for (row, cells) in self.cells.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                self.shade.cell(&canvas, axes.cell([column, row]), cell.as_ref());
            }
        }
        self.shade.key(&canvas, axes.foot());
        heading.above(canvas)
    }
}
