//! The squares that a side's pieces walk, in order.

use std::fmt;

use super::{Board, Square};
use crate::text::{folded, joined, quoted, suggestion};

pub const MAX_STEPS: usize = 48;
const NAMED: [(&str, &str); 5] = [
    ("bell", "A4 A1 B1 B8 A8 A7"),
    ("masters", "A4 A1 B1 B7 C7 C8 A8 A7"),
    ("skiriuk", "A4 A1 B1 B7 C7 C8 A8 A7 B7 B1"),
    ("murray", "A4 A1 B1 B7 C7 C8 A8 A7 B7 B1 C1 C4"),
    ("aseb", "A4 A1 B1 B12"),
];

/// One square for each step, each beside the one before.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    squares: Vec<Square>,
}

impl Route {
    /// Whether the text names a route, as against drawing one.
    pub fn is_name(text: &str) -> bool {
        !text.contains(|c: char| c.is_ascii_digit())
    }

    /// A named route (light's), or the squares where one starts, turns and ends.
    pub fn parse(text: &str) -> Result<Self, String> {
        if !Self::is_name(text) {
            return Self::through(&Square::parse_list(text)?);
        }
        match NAMED.iter().find(|(name, _)| *name == folded(text)) {
            Some((_, corners)) => Self::parse(corners),
            None => {
                let hint = suggestion(text, &NAMED.map(|(name, _)| name));
                Err(format!(
                    "{} is neither a route's name nor squares like `A4 A1 B1 B8`: {hint}",
                    quoted(text)
                ))
            }
        }
    }

    fn through(corners: &[Square]) -> Result<Self, String> {
        let toward = |from: u8, to: u8| from + u8::from(to > from) - u8::from(to < from);
        let mut squares: Vec<Square> = corners.iter().copied().take(1).collect();
        for leg in corners.windows(2) {
            let mut at = leg[0];
            let end = leg[1];
            if at == end {
                return Err(format!("{at} is listed twice running"));
            }
            if at.row != end.row && at.column != end.column {
                return Err(format!(
                    "{at} and {end} are not in one row or column: list the corner between them"
                ));
            }
            while at != end {
                at = Square { row: toward(at.row, end.row), column: toward(at.column, end.column) };
                squares.push(at);
            }
            if squares.len() > MAX_STEPS {
                return Err(format!(
                    "the route passes the limit of {MAX_STEPS} steps on its way to {end}"
                ));
            }
        }
        Ok(Self { squares })
    }

    /// The first square that the board lacks.
    pub fn leaves(&self, board: &Board) -> Option<Square> {
        self.squares.iter().copied().find(|&square| !board.contains(square))
    }

    /// Flipped top to bottom. Rows below the board stay where they are, for [`Self::leaves`] to
    /// find.
    pub fn mirrored(&self, board: &Board) -> Self {
        let flip = |square: &Square| Square {
            row: (board.rows() - 1).checked_sub(square.row).unwrap_or(square.row),
            ..*square
        };
        Self { squares: self.squares.iter().map(flip).collect() }
    }

    pub fn length(&self) -> u8 {
        self.squares.len() as u8
    }

    /// Each step on the board with its square.
    pub fn steps(&self) -> impl Iterator<Item = (u8, Square)> + Clone {
        (1..).zip(self.squares.iter().copied())
    }

    pub fn visits(&self, square: Square) -> bool {
        self.squares.contains(&square)
    }

    /// None when waiting or home.
    pub fn square(&self, step: u8) -> Option<Square> {
        self.squares.get(usize::from(step).wrapping_sub(1)).copied()
    }
}

/// The start, the corners and the end.
impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = |a: Square, b: Square| (a.row.cmp(&b.row), a.column.cmp(&b.column));
        let is_corner =
            |&(step, square): &(u8, Square)| match (self.square(step - 1), self.square(step + 1)) {
                (Some(before), Some(after)) => heading(before, square) != heading(square, after),
                _ => true,
            };
        f.write_str(&joined(self.steps().filter(is_corner).map(|(_, square)| square), " "))
    }
}
