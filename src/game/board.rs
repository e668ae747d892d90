//! Squares and the boards that they make.

use std::fmt;
use std::str::FromStr;

use super::Squares;
use crate::text::{folded, joined, quoted, suggestion};

const MAX_ROWS: usize = 26;
const MAX_COLUMNS: usize = 48;
const NAMED: [(&str, &str); 2] = [
    ("standard", "*ooo..*o\nooo*oooo\n*ooo..*o"),
    ("long", "*ooo........\nooo*ooo*ooo*\n*ooo........"),
];

/// A place on a board, counted from 0 at the top left and written like `B4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: u8,
    pub column: u8,
}

impl Square {
    /// Squares separated by spaces or commas.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        text.split(|c: char| c.is_whitespace() || c == ',')
            .filter(|word| !word.is_empty())
            .map(str::parse)
            .collect()
    }
}

impl FromStr for Square {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let letter = text.bytes().next().filter(u8::is_ascii_alphabetic);
        let number =
            text.get(1..).and_then(|digits| digits.parse::<u8>().ok()).filter(|&number| number > 0);
        match (letter, number) {
            (Some(letter), Some(number)) => {
                Ok(Self { row: letter.to_ascii_uppercase() - b'A', column: number - 1 })
            }
            _ => Err(format!(
                "{} is not a square: write a row letter and a column number, like `B4`",
                quoted(text)
            )),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'A' + self.row), u32::from(self.column) + 1)
    }
}

/// Rows of equal length, whose cells are `*`, `o` or `.`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    cells: Vec<Vec<char>>,
}

impl Board {
    pub fn rows(&self) -> u8 {
        self.cells.len() as u8
    }

    pub fn columns(&self) -> u8 {
        self.cells.first().map_or(0, Vec::len) as u8
    }

    pub fn cell(&self, square: Square) -> char {
        let row = self.cells.get(usize::from(square.row));
        row.and_then(|row| row.get(usize::from(square.column))).copied().unwrap_or('.')
    }

    pub fn contains(&self, square: Square) -> bool {
        self.cell(square) != '.'
    }

    pub fn is_rosette(&self, square: Square) -> bool {
        self.cell(square) == '*'
    }

    pub fn rosettes(&self) -> Squares {
        self.squares().filter(|&square| self.is_rosette(square)).collect()
    }

    /// The same squares, with rosettes on these alone.
    pub fn with_rosettes(&self, is_rosette: impl Fn(Square) -> bool) -> Self {
        let mut cells = self.cells.clone();
        for square in self.squares() {
            cells[usize::from(square.row)][usize::from(square.column)] =
                if is_rosette(square) { '*' } else { 'o' };
        }
        Self { cells }
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let all = (0..self.rows())
            .flat_map(|row| (0..self.columns()).map(move |column| Square { row, column }));
        all.filter(|&square| self.contains(square))
    }

    fn from_picture(picture: &str) -> Result<Self, String> {
        let row = |line: &str| {
            line.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase()).collect()
        };
        let cells: Vec<Vec<char>> =
            picture.lines().map(row).filter(|row: &Vec<char>| !row.is_empty()).collect();
        let width = cells.first().map_or(0, Vec::len);
        if cells.len() > MAX_ROWS || width > MAX_COLUMNS {
            let size = format!("{} rows by {width} columns", cells.len());
            return Err(format!(
                "the board is {size}, and the limit is {MAX_ROWS} by {MAX_COLUMNS}"
            ));
        }
        for (row, letter) in cells.iter().zip('A'..='Z') {
            if let Some(other) = row.iter().find(|cell| !matches!(cell, '*' | 'o' | '.')) {
                let other = quoted(&other.to_string());
                return Err(format!(
                    "row {letter} has {other}: draw `*` for a rosette, `o` for a plain square, \
                     `.` for none"
                ));
            }
            if row.len() != width {
                return Err(format!(
                    "row {letter} has {} cells and row A has {width}: fill the gaps with `.`",
                    row.len()
                ));
            }
        }
        if cells.iter().flatten().all(|&cell| cell == '.') {
            return Err("the board has no squares".into());
        }
        Ok(Self { cells })
    }
}

impl FromStr for Board {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let word = folded(text);
        if let Some((_, picture)) = NAMED.iter().find(|(name, _)| *name == word) {
            return Self::from_picture(picture);
        }
        if !word.contains(['*', '.', '\n']) && word.chars().any(|c| c.is_alphabetic() && c != 'o') {
            let hint = suggestion(text, &NAMED.map(|(name, _)| name));
            return Err(format!(
                "{} is neither a board's name nor a picture: {hint}",
                quoted(text)
            ));
        }
        Self::from_picture(text)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells.iter().try_for_each(|row| writeln!(f, "{}", joined(row, " ")))
    }
}
