//! What a column is called on an axis: what was computed, and for which players.

use super::data::Data;
use crate::error::{Error, Result};
use crate::measures::{BREAKDOWNS, Breakdown, Form, KeyKind, Measure};
use crate::report::charts::Axis;
use crate::report::phrase::number;
use crate::text::quoted;

/// A table, or `*` for any, then a column, its title, and whether it is a share.
const TITLES: &[(&str, &str, &str, bool)] = &[
    ("standings", "win_rate", "Games won against the other bots", true),
    ("standings", "elo", "Elo rating", false),
    ("standings", "net_mean", "Counters won a game", false),
    ("summary", "light_win", "First mover wins, all pairings", true),
    ("summary", "rolls_mean", "Rolls a game, all pairings", false),
    ("summary", "captures_mean", "Captures a game, all pairings", false),
    ("skill", "win_rate", "Games won against the copy", true),
    ("skill", "blunder", "The copy's chance of a random choice", false),
    ("weakness", "win_rate", "Games that the expert wins", true),
    ("ledger", "dice_share", "The dice's share", true),
    ("moves", "light_win", "Light's chance of winning", true),
    ("*", "rolls_mean", "Rolls a game", false),
    ("*", "captures_mean", "Captures a game", false),
];

/// The axis for a column, with no range yet.
pub fn axis(data: &Data, column: usize) -> Axis {
    let column = &data.columns[column];
    of_details(data, column).unwrap_or_else(|| of_column(&data.table, column))
}

/// Refuses a chance of winning that cannot be one, as in a row of sums.
pub fn check_chances(data: &Data, column: usize) -> Result<()> {
    let name = &data.columns[column];
    let is_impossible = |row: &&Vec<String>| {
        number(&row[column]).is_some_and(|chance| !(0.0..=1.0).contains(&chance))
    };
    match data.rows.iter().find(is_impossible).filter(|_| is_chance(name)) {
        Some(row) => Err(Error::input(format!(
            "{}.csv has a {name} of {} for {}, and a rate is from 0 to 1: remove that row",
            data.table,
            row[column],
            quoted(&row[data.place("variant")])
        ))),
        None => Ok(()),
    }
}

fn is_chance(column: &str) -> bool {
    matches!(column, "win_rate" | "light_win")
}

/// The one breakdown that all the rows are of, if they come from `details.csv`.
fn breakdown(data: &Data) -> Option<&'static Breakdown> {
    if data.table != "details" {
        return None;
    }
    let measures = data.values(data.place("measure"));
    let is_shared = |it: &&Breakdown| measures.iter().all(|name| Games::of(it, name).is_some());
    BREAKDOWNS.iter().copied().find(is_shared)
}

/// Whose games a row of `details.csv` counts.
enum Games {
    Expert,
    People,
}

impl Games {
    /// `None` if this cell of the column `measure` is of another breakdown.
    fn of(breakdown: &Breakdown, measure: &str) -> Option<Self> {
        match measure.strip_suffix(breakdown.name)? {
            "" => Some(Self::Expert),
            "played-" => Some(Self::People),
            _ => None,
        }
    }
}

/// Whose games a measure is of, where that is all that tells the rows' measures apart.
pub fn players(data: &Data, measure: &str) -> Option<&'static str> {
    match Games::of(breakdown(data)?, measure)? {
        Games::Expert => Some("expert play"),
        Games::People => Some("people's play"),
    }
}

/// In `details.csv` the measure says what `key` and `value` mean.
fn of_details(data: &Data, column: &str) -> Option<Axis> {
    let breakdown = breakdown(data)?;
    let title = match data.values(data.place("measure"))[..] {
        [measure] => format!("{}, {}", breakdown.axis, players(data, measure)?),
        _ => breakdown.axis.into(),
    };
    match (column, breakdown.keys) {
        ("key", KeyKind::Numbers(keys)) => Some(Axis::plain(keys)),
        ("value", _) if breakdown.is_percent() => Some(Axis::percent(&title)),
        ("value", _) => Some(Axis::plain(&title)),
        _ => None,
    }
}

fn of_column(table: &str, column: &str) -> Axis {
    let measure = Measure::named(column).ok().filter(|_| matches!(table, "balance" | "candidates"));
    let known = TITLES.iter().find(|entry| [table, "*"].contains(&entry.0) && entry.1 == column);
    let (title, is_share) = match (measure, known) {
        (Some(measure), _) => (measure.full_title(), measure.form == Form::Rate),
        (_, Some(&(.., title, is_share))) => (title.into(), is_share),
        _ => (plain(column), false),
    };
    let axis = if is_share { Axis::percent(&title) } else { Axis::plain(&title) };
    let is_chance = is_share && is_chance(column);
    let even = measure.and_then(|measure| measure.even).or(is_chance.then_some(0.5));
    even.into_iter().fold(axis, Axis::marked)
}

/// A column's name as words, such as "Dark pieces" for `vary_dark_pieces`.
pub fn plain(column: &str) -> String {
    let words = column.trim_start_matches("vary_").replace(['_', '.'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
