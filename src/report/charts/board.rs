//! A figure for each square, on the variant's own board.

use plotters::style::text_anchor::HPos;

use super::canvas::{MARGIN, WIDTH};
use super::style::{INK, SMALL};
use super::{Chart, Heading, Shade};
use crate::error::Result;
use crate::game::{Board, Square};

pub struct BoardMap<'a> {
    pub board: &'a Board,
    /// A square's figure and its text. Squares without one are grey.
    pub cell: &'a dyn Fn(Square) -> Option<(f64, String)>,
    pub shade: Shade,
}

impl BoardMap<'_> {
    pub fn draw(self, heading: Heading) -> Result<Chart> {
        const LABELS: i32 = 22;
        let rows = i32::from(self.board.rows());
        let columns = i32::from(self.board.columns());
        let side = ((WIDTH - 2 * MARGIN - LABELS) / columns).clamp(44, 64);
        let width = WIDTH.max(2 * MARGIN + LABELS + columns * side);
        let left = (width + LABELS - columns * side) / 2;
        let bottom = LABELS + rows * side;
        heading.chart((width, bottom + Shade::HEIGHT), |canvas| {
            for (row, letter) in (0..rows).zip('A'..='Z') {
                canvas.text(
                    &letter.to_string(),
                    SMALL,
                    (left - LABELS / 2, LABELS + row * side + side / 2),
                    HPos::Center,
                )?;
            }
            for column in 0..columns {
                canvas.text(
                    &(column + 1).to_string(),
                    SMALL,
                    (left + column * side + side / 2, LABELS / 2),
                    HPos::Center,
                )?;
            }
            for square in self.board.squares() {
                let x = left + i32::from(square.column) * side;
                let y = LABELS + i32::from(square.row) * side;
                self.shade.cell(canvas, (x, y), (side, side), (self.cell)(square).as_ref())?;
                if self.board.is_rosette(square) {
                    let near = 2;
                    let far = side - 2;
                    let corners = [
                        (near, near),
                        (far, near),
                        (far, far),
                        (near, far),
                        (near, near),
                        (far, near),
                    ];
                    canvas.path(corners.map(|(across, down)| (x + across, y + down)), INK, 2)?;
                }
            }
            self.shade.key(canvas, (width / 2, bottom))
        })
    }
}
