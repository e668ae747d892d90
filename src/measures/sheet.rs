//! Results as rows of typed cells, with the columns of the CSV files.

use serde::Serialize;

use crate::stats::Estimate;
use crate::variant::Variant;

/// One value in a [`Sheet`]. A column's cells are all of one type, apart from the empty ones.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Cell {
    /// A figure that does not apply, or the open end of an interval.
    Empty,
    /// Yes or no.
    Flag(bool),
    /// A whole number.
    Count(u64),
    /// A finite figure, which is not rounded.
    Number(f64),
    /// A label or other words.
    Text(String),
}

impl Cell {
    /// The value of a count or a number.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Count(count) => Some(count as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}

macro_rules! cells_from {
    ($($type:ty: $make:expr,)*) => {$(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )*};
}

cells_from! {
    bool: Cell::Flag,
    u64: Cell::Count,
    u32: |count: u32| Cell::Count(count.into()),
    f64: |number: f64| if number.is_finite() { Cell::Number(number) } else { Cell::Empty },
    String: Cell::Text,
    &str: |text: &str| Cell::Text(text.into()),
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, T::into)
    }
}

/// One row of a [`Sheet`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row(Vec<(String, Cell)>);

impl Row {
    /// The same with another's columns, of which those that it lacks are empty.
    pub(crate) fn in_columns_of(self, other: &Self) -> Self {
        let cell = |name: &str| self.get(name).cloned().unwrap_or_else(|| None::<f64>.into());
        Self(other.0.iter().map(|(name, _)| (name.clone(), cell(name))).collect())
    }

    /// Its cells, in the order of the columns.
    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.0.iter().map(|(_, cell)| cell)
    }

    /// Its cell in a column.
    pub fn get(&self, column: &str) -> Option<&Cell> {
        self.0.iter().find(|(name, _)| name == column).map(|(_, cell)| cell)
    }

    /// A column's figure with its `_low` and `_high`. An end that is missing is the figure itself.
    pub fn figure(&self, column: &str) -> Option<Estimate> {
        let number = |suffix: &str| self.get(&format!("{column}{suffix}"))?.as_number();
        let value = number("")?;
        let [low, high] = ["_low", "_high"].map(|end| number(end).unwrap_or(value));
        Some(Estimate { value, low, high })
    }

    /// One that starts with a variant's label.
    pub(crate) fn of(variant: &Variant) -> Self {
        Self::default().with("variant", variant.label())
    }

    pub(crate) fn with(mut self, column: &str, cell: impl Into<Cell>) -> Self {
        self.0.push((column.into(), cell.into()));
        self
    }

    /// A column for each knob, where a sweep made the variant.
    pub(crate) fn varied(self, variant: &Variant) -> Self {
        let values = variant.varied().into_iter().flat_map(|varied| &varied.values);
        values.fold(self, |row, (key, value)| row.with(&format!("vary_{key}"), value.as_str()))
    }

    /// The figure, `_low` and `_high`; all empty if there is none.
    pub(crate) fn estimate(self, column: &str, estimate: impl Into<Option<Estimate>>) -> Self {
        let estimate = estimate.into();
        self.with(column, estimate.map(|estimate| estimate.value))
            .with(&format!("{column}_low"), estimate.map(|estimate| estimate.low))
            .with(&format!("{column}_high"), estimate.map(|estimate| estimate.high))
    }
}

/// A table of results, with the rows and columns of the CSV file of the same name.
///
/// ```
/// use urlab::{Cell, Strategy, Tournament, Variant};
///
/// let bots = [Strategy::load("greedy")?, Strategy::load("random")?];
/// let results = Tournament::new([Variant::load("blitz")?], bots).games(500).run()?;
/// let standings = results.sheet("standings").unwrap();
/// assert!(standings.columns().any(|column| column == "elo_low"));
/// let best = &standings.rows()[0];
/// assert_eq!(best.get("games"), Some(&Cell::Count(500)));
/// assert!(best.figure("win_rate").unwrap().low > 0.5);
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub(crate) name: &'static str,
    pub(crate) rows: Vec<Row>,
}

impl Sheet {
    pub(crate) fn new(name: &'static str, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { name, rows: rows.into_iter().collect() }
    }

    /// Adds the column `partial`, if the run had not played all its games.
    pub(crate) fn marked(self, is_partial: bool) -> Self {
        let mark = |row: Row| if is_partial { row.with("partial", true) } else { row };
        Self::new(self.name, self.rows.into_iter().map(mark))
    }

    /// The stem of its CSV file.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The names of its columns. A sheet with no rows has none.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().take(1).flat_map(|row| &row.0).map(|(name, _)| name.as_str())
    }

    /// Its rows, which all have the same columns.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Its rows as a list of objects, as `--json` prints them.
    pub fn to_json(&self) -> serde_json::Value {
        let object = |row: &Row| -> serde_json::Value {
            row.0.iter().map(|(name, cell)| (name, serde_json::json!(cell))).collect()
        };
        self.rows.iter().map(object).collect()
    }
}
