//! The board and its routes drawn as text.

use super::Variant;
use crate::game::{Board, Seat, Square};
use crate::text::joined;

impl Variant {
    /// The board, then each side's steps on it, each as a heading and a drawing in text.
    pub fn diagrams(&self) -> [(String, String); 3] {
        let setup = self.rules.setup();
        let route = |seat: Seat, whose: &str| {
            let route = setup.route_of(seat);
            let steps = |square: Square| {
                joined(route.steps().filter(|&(_, at)| at == square).map(|(step, _)| step), "/")
            };
            let cell = |square: Square| match (steps(square), self.marks(square)) {
                (steps, marks) if steps.is_empty() && marks.is_empty() => "· ".into(),
                (steps, marks) => format!("{steps}{marks:1}"),
            };
            (format!("{whose} route, {} steps: {route}", route.length()), grid(&setup.board, cell))
        };
        let board = grid(&setup.board, |square| match self.marks(square) {
            marks if marks.is_empty() => "o ".into(),
            marks => format!("{marks:2}"),
        });
        let legend = self.legend().map(|legend| format!("; {legend}")).unwrap_or_default();
        [
            (format!("Board (* is a rosette{legend})"), board),
            route(Seat::Light, "Light's"),
            route(Seat::Dark, "Dark's"),
        ]
    }

    /// A star if the square is a rosette, and its letter if it has an effect.
    pub(crate) fn marks(&self, square: Square) -> String {
        let star = self.rules.board().is_rosette(square).then_some('*');
        star.into_iter().chain(self.marking_at(square).map(|marking| marking.letter)).collect()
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
