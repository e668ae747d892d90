//! The board and its routes drawn as text.

use super::Variant;
use crate::game::{Board, Seat, Square};
use crate::text::joined;

impl Variant {
    /// The board, then each side's steps on it, each under a heading.
    pub(crate) fn diagrams(&self) -> [(String, String); 3] {
        let setup = self.rules.setup();
        let route = |seat: Seat, whose: &str| {
            let route = setup.route_of(seat);
            let steps = |square: Square| {
                joined(route.steps().filter(|&(_, at)| at == square).map(|(step, _)| step), "/")
            };
            let cell = |square: Square| match (steps(square), setup.board.is_rosette(square)) {
                (steps, true) => format!("{steps}*"),
                (steps, false) if steps.is_empty() => "· ".into(),
                (steps, false) => format!("{steps} "),
            };
            (format!("{whose} route, {} steps: {route}", route.length()), grid(&setup.board, cell))
        };
        let board = grid(&setup.board, |square| format!("{} ", setup.board.cell(square)));
        [
            ("Board (* is a rosette)".into(), board),
            route(Seat::Light, "Light's"),
            route(Seat::Dark, "Dark's"),
        ]
    }
}

fn grid(board: &Board, cell: impl Fn(Square) -> String) -> String {
    let width = board.squares().map(|square| cell(square).chars().count()).fold(3, usize::max) + 1;
    let line = |label: char, cell: &dyn Fn(u8) -> String| {
        let cells =
            joined((0..board.columns()).map(|column| format!("{:>width$}", cell(column))), "");
        format!("{label}{cells}").trim_end().to_owned()
    };
    let row = |row: u8| {
        let drawn = |column: u8| {
            Some(Square { row, column })
                .filter(|&square| board.contains(square))
                .map(&cell)
                .unwrap_or_default()
        };
        line(char::from(b'A' + row), &drawn)
    };
    joined(
        std::iter::once(line(' ', &|column| format!("{} ", column + 1)))
            .chain((0..board.rows()).map(row)),
        "\n",
    )
}
