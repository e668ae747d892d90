//! A moment of a game, drawn as text.

use crate::game::{BySeat, Choice, Seat, Square, Turn};
use crate::play::{Moment, Record};
use crate::text::joined;
use crate::variant::Variant;

/// The `movable` pieces of the side to move are highlighted.
pub fn draw(record: &Record, moment: &Moment, movable: &[usize], colour: bool) -> String {
    let names = BySeat::from_fn(|seat| record.who(seat));
    Picture { variant: &record.variant, names, moment, movable, colour }.draw()
}

/// A turn of no particular game, with the piece that a choice moves highlighted.
pub fn draw_turn(variant: &Variant, turn: &Turn<'_>, choice: Choice) -> String {
    let moment = &Moment::at(variant.rules(), *turn.position());
    let movable = &Vec::from_iter(moment.mover(turn, choice, None));
    let names = BySeat(["Light".into(), "Dark".into()]);
    Picture { variant, names, moment, movable, colour: false }.draw()
}

struct Picture<'a> {
    variant: &'a Variant,
    names: BySeat<String>,
    moment: &'a Moment,
    movable: &'a [usize],
    colour: bool,
}

/// Text with its width on the screen, which colour codes hide.
#[derive(Default)]
struct Label {
    text: String,
    width: usize,
}

impl Picture<'_> {
    fn draw(&self) -> String {
        let rules = self.variant.rules();
        let board = rules.board();
        let rows = i16::from(rules.board().rows());
        let width = board.squares().map(|square| self.cell(square).width).fold(5, usize::max);
        let square = |row: i16, column: i16| {
            let square = Square { row: row.try_into().ok()?, column: column.try_into().ok()? };
            board.contains(square).then_some(square)
        };
        let has = |row, column| square(row, column).is_some();
        let columns = 0..=i16::from(board.columns());
        let edge = |row: i16| {
            let part = |column: i16| {
                // Which of the four squares around this corner the board has.
                let above = [has(row - 1, column - 1), has(row - 1, column)];
                let below = [has(row, column - 1), has(row, column)];
                let line = if above[1] || below[1] { "─" } else { " " };
                format!("{}{}", junction(above, below), line.repeat(width))
            };
            format!("  {}", joined(columns.clone().map(part), ""))
        };
        let cells = |row: i16| {
            let part = |column: i16| {
                let wall = if has(row, column - 1) || has(row, column) { '│' } else { ' ' };
                let cell = square(row, column).map(|at| self.cell(at)).unwrap_or_default();
                let hidden = cell.text.len() - cell.width;
                format!("{wall}{:^1$}", cell.text, width + hidden)
            };
            format!("{} {}", char::from(b'A' + row as u8), joined(columns.clone().map(part), ""))
        };
        let numbers = joined((1..=board.columns()).map(|column| format!(" {column:^width$}")), "");
        let mut lines = vec![self.side(Seat::Light), format!("  {numbers}")];
        lines.extend(
            (0..rows)
                .flat_map(|row| [edge(row), cells(row)])
                .chain([edge(rows), self.side(Seat::Dark)]),
        );
        lines.extend(rules.has_betting().then(|| format!("Pot: {}", self.moment.position.pot())));
        lines.extend(self.variant.legend().map(|legend| format!("Squares: {legend}")));
        joined(lines.iter().map(|line| line.trim_end()), "\n")
    }

    fn cell(&self, square: Square) -> Label {
        let rules = self.variant.rules();
        let on_square = |seat: Seat| {
            self.pieces(seat, move |step| rules.route(seat).square(step) == Some(square))
        };
        let marks = Some(self.variant.marks(square)).filter(|marks| !marks.is_empty());
        let marks = marks.map(|marks| self.painted(marks, "35"));
        let parts: Vec<Label> =
            marks.into_iter().chain(Seat::BOTH.into_iter().flat_map(on_square)).collect();
        Label {
            text: joined(parts.iter().map(|part| &part.text), ""),
            width: parts.iter().map(|part| part.width).sum(),
        }
    }

    fn side(&self, seat: Seat) -> String {
        let rules = self.variant.rules();
        let at = |wanted: u8| {
            let pieces = joined(
                self.pieces(seat, |step| step == wanted).iter().map(|label| &label.text),
                " ",
            );
            if pieces.is_empty() { "none".into() } else { pieces }
        };
        let counters = rules
            .has_betting()
            .then(|| format!("   counters: {}", self.moment.position.purse(seat)));
        let position = &self.moment.position;
        let markers = rules.markers_in_words(position, seat).into_iter();
        let markers = markers.map(|words| format!("   {}", words.to_lowercase()));
        let waiting = at(0);
        let home = at(rules.home_step(seat));
        format!(
            "{}   waiting: {waiting}   home: {home}{}",
            self.names[seat],
            joined(counters.into_iter().chain(markers), "")
        )
    }

    /// Labels a side's pieces on the wanted steps. Those that can move are in brackets, so that
    /// they stand out without colour too.
    fn pieces(&self, seat: Seat, is_wanted: impl Fn(u8) -> bool) -> Vec<Label> {
        let (letter, colour) = if seat == Seat::Light { ('L', "1;33") } else { ('D', "1;36") };
        let is_to_move = self.moment.position.turn() == Some(seat);
        let label = |piece: usize| {
            let name = format!("{letter}{}", piece + 1);
            if is_to_move && self.movable.contains(&piece) {
                self.painted(format!("[{name}]"), &format!("{colour};7"))
            } else {
                self.painted(name, colour)
            }
        };
        let steps = &self.moment.steps[seat];
        (0..steps.len()).filter(|&piece| is_wanted(steps[piece])).map(label).collect()
    }

    fn painted(&self, text: String, code: &str) -> Label {
        Label {
            width: text.len(),
            text: if self.colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text },
        }
    }
}

/// The corner between two squares above and two below, each pair from left to right.
fn junction(above: [bool; 2], below: [bool; 2]) -> char {
    match (above, below) {
        ([false, false], [false, false]) => ' ',
        ([false, false], [false, true]) => '┌',
        ([false, false], [true, false]) => '┐',
        ([false, false], [true, true]) => '┬',
        ([false, true], [false, false]) => '└',
        ([true, false], [false, false]) => '┘',
        ([true, true], [false, false]) => '┴',
        ([false, true], [false, true]) => '├',
        ([true, false], [true, false]) => '┤',
        _ => '┼',
    }
}
