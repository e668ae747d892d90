//! A board whose squares are shaded by a figure, with its special squares marked.

use super::axes::Axes;
use super::axis::Axis;
use super::canvas::{Canvas, MARGIN, Pixel, WIDTH};
use super::chart::{Chart, Heading};
use super::shade::Shade;
use super::style::{INK, PALETTE, SMALL};
use crate::game::{Seat, Square};
use crate::text::{distinct, joined};
use crate::variant::Variant;

pub struct BoardMap<'a> {
    pub variant: &'a Variant,
    /// A square's figure and its text. Squares without one are grey.
    pub cell: &'a dyn Fn(Square) -> Option<(f64, String)>,
    pub shade: Shade,
}

impl BoardMap<'_> {
    pub fn draw(self, mut heading: Heading) -> Chart {
        let rules = self.variant.rules();
        let board = rules.board();
        let letters = ('A'..).take(board.rows().into()).map(String::from).collect();
        let numbers = (1..=board.columns()).map(|number| number.to_string()).collect();
        let count = i32::from(board.columns());
        let side = ((WIDTH - 3 * MARGIN) / count).clamp(44, 64);
        let mut axes = Axes::with_rows(Axis::named("", numbers), Axis::rows("", letters), side);
        axes.frame.left = axes.frame.left.max((WIDTH - count * side) / 2);
        axes.frame.right = axes.frame.left + count * side;
        let canvas = axes.canvas(Shade::KEY_HEIGHT);
        let corners = |square: Square| axes.cell([square.column, square.row].map(usize::from));
        for square in board.squares() {
            let [(left, top), (right, bottom)] = corners(square);
            self.shade.cell(&canvas, corners(square), (self.cell)(square).as_ref());
            if board.is_rosette(square) {
                canvas.frame((left + 2, top + 2), (right - 2, bottom - 2), INK);
            }
            if let Some(marking) = self.variant.marking_at(square) {
                canvas.block((left + 1, bottom - 17), (left + 17, bottom - 1), INK);
                let font = SMALL.coloured(plotters::style::WHITE).centred();
                canvas.text(&marking.letter.to_string(), font, (left + 9, bottom - 10));
            }
        }
        let rides = Seat::BOTH.into_iter().flat_map(|seat| {
            let route = rules.route(seat);
            route.steps().filter_map(move |(step, from)| {
                Some([from, route.square(rules.sent_to(seat, step)?)?])
            })
        });
        let rides = distinct(rides);
        for &[from, to] in &rides {
            // Rides to the right and to the left pass on either side of the figures.
            let aside =
                if (from.column, from.row) < (to.column, to.row) { -side / 4 } else { side / 4 };
            let end = |[(left, top), (right, bottom)]: [Pixel; 2]| match from.column == to.column {
                true => (left.midpoint(right) + 3 * aside / 2, top.midpoint(bottom)),
                false => (left.midpoint(right), top.midpoint(bottom) + aside),
            };
            arrow(&canvas, end(corners(from)), end(corners(to)));
        }
        self.shade.key(&canvas, axes.foot());
        let notes = [
            Some("Rosettes are framed.".into()),
            self.variant.legend().map(|legend| format!("Special squares are {legend}.")),
            (!rides.is_empty()).then(|| "Arrows show where pieces are sent.".into()),
        ];
        heading.note = joined([heading.note].into_iter().chain(notes.into_iter().flatten()), " ");
        heading.above(canvas)
    }
}

fn arrow(canvas: &Canvas, from: Pixel, to: Pixel) {
    let colour = PALETTE[1];
    let angle = libm::atan2((from.1 - to.1).into(), (from.0 - to.0).into());
    let barb = |turn: f64| {
        let (sine, cosine) = libm::sincos(angle + turn);
        (to.0 + (11.0 * cosine) as i32, to.1 + (11.0 * sine) as i32)
    };
    canvas.dot(from, 4, colour);
    canvas.path([from, to], colour, 3);
    canvas.path([barb(0.5), to, barb(-0.5)], colour, 3);
}
