//! A measure with a figure for each of several keys, such as the squares of the board.

use super::duel::{DuelSpec, DuelTallies};
use super::meters::Meter;
use crate::game::{Rules, Square};
use crate::stats::{Estimate, Ratio};

/// More than a side can have pieces home.
const SCORES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyKind {
    /// Numbers, with the title of their axis.
    Numbers(&'static str),
    Squares,
    Pieces,
    /// The trailer's pieces home and the leader's.
    Scores,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// A share of some occasions.
    Share,
    /// A change in the chance of winning.
    Chance,
    Count,
}

/// A measure of `details.csv`, which has a figure for each of several keys.
pub struct Breakdown {
    /// Its name in `details.csv`, and the stem of its chart's file.
    pub name: &'static str,
    /// The title of its chart.
    pub title: &'static str,
    /// What the figure is.
    pub axis: &'static str,
    pub(crate) keys: KeyKind,
    pub(super) unit: Unit,
    pub(super) meter: Meter,
}

/// One key's figure.
pub struct Detail {
    pub key: usize,
    pub figure: Estimate,
    /// The games that it came up in.
    pub games: u64,
}

impl KeyKind {
    /// Squares are numbered row by row.
    pub fn of_square(rules: &Rules, square: Square) -> usize {
        usize::from(square.row) * usize::from(rules.board().columns()) + usize::from(square.column)
    }

    pub fn of_score(trailer: usize, leader: usize) -> usize {
        trailer * SCORES + leader
    }

    pub fn leaders_score(key: usize) -> usize {
        key % SCORES
    }

    pub fn text(self, rules: &Rules, key: usize) -> String {
        let columns = usize::from(rules.board().columns());
        match self {
            Self::Numbers(_) => key.to_string(),
            Self::Squares => {
                Square { row: (key / columns) as u8, column: (key % columns) as u8 }.to_string()
            }
            Self::Pieces => rules.piece_names().get(key).copied().unwrap_or_default().into(),
            Self::Scores => format!("{} to {}", key / SCORES, Self::leaders_score(key)),
        }
    }
}

impl Breakdown {
    /// The figures of one duel, if the study had it.
    pub(crate) fn details(&self, duels: &DuelTallies, duel: DuelSpec) -> Vec<Detail> {
        let detail = |(key, own): (usize, &Ratio)| {
            let ratio = |duels: &DuelTallies| Some(duels.of(duel)?.meters.get(self.meter, key));
            let figure = match self.is_share() {
                true => duels.covered_share(|duels| ratio(duels)?.share()),
                false => duels.covered(|duels| ratio(duels)?.estimate()),
            };
            Some(Detail { key, figure: figure?, games: own.units() })
        };
        let ratios = duels.of(duel).into_iter().flat_map(|tally| tally.meters.by_key(self.meter));
        ratios.filter_map(detail).collect()
    }

    pub(crate) fn is_share(&self) -> bool {
        self.unit == Unit::Share
    }

    /// Whether its figures are fractions, which read best as percentages.
    pub fn is_percent(&self) -> bool {
        self.unit != Unit::Count
    }
}
