//! Grids of shaded cells, each with its figure.

use super::axes::Axes;
use super::axis::Axis;
use super::canvas::{MARGIN, WIDTH};
use super::chart::{Chart, Heading};
use super::shade::Shade;
use super::style::{INK, SMALL};
use crate::game::{Board, Square};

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

/// A figure for each square, on the variant's own board.
pub struct BoardMap<'a> {
    pub board: &'a Board,
    /// A square's figure and its text. Squares without one are grey.
    pub cell: &'a dyn Fn(Square) -> Option<(f64, String)>,
    pub shade: Shade,
}

impl BoardMap<'_> {
    pub fn draw(self, heading: Heading) -> Chart {
        let letters = ('A'..).take(self.board.rows().into()).map(String::from).collect();
        let numbers = (1..=self.board.columns()).map(|number| number.to_string()).collect();
        let count = i32::from(self.board.columns());
        let side = ((WIDTH - 3 * MARGIN) / count).clamp(44, 64);
        let mut axes = Axes::with_rows(Axis::named("", numbers), Axis::rows("", letters), side);
        axes.frame.left = axes.frame.left.max((WIDTH - count * side) / 2);
        axes.frame.right = axes.frame.left + count * side;
        let canvas = axes.canvas(Shade::KEY_HEIGHT);
        for square in self.board.squares() {
            let corners = axes.cell([square.column, square.row].map(usize::from));
            self.shade.cell(&canvas, corners, (self.cell)(square).as_ref());
            if self.board.is_rosette(square) {
                let [(left, top), (right, bottom)] = corners;
                canvas.frame((left + 2, top + 2), (right - 2, bottom - 2), INK);
            }
        }
        self.shade.key(&canvas, axes.foot());
        heading.above(canvas)
    }
}
