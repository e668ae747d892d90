//! The rows that `--where` lets through.

use csv::StringRecord;
use rustc_hash::FxHashMap;

use super::table::{CsvFile, RUN};
use crate::report::phrase::number;
use crate::text::{folded, listed};

/// The values of a column that a message names.
const MOST_NAMED: usize = 12;
/// A column of very many values would fill the memory with verdicts.
const MOST_REMEMBERED: usize = 1 << 12;

/// The wanted values of one column, any of which will do.
pub struct Filter<'a> {
    column: &'a str,
    /// `None` for the run's label, which no file has.
    place: Option<usize>,
    wanted: Vec<&'a str>,
    /// Whether each cell that has come so far passes. Most columns repeat a few values.
    verdicts: FxHashMap<String, bool>,
    seen: Vec<String>,
}

impl<'a> Filter<'a> {
    /// `filters` are each a column and a value.
    pub fn all(filters: &'a [(String, String)], file: &CsvFile) -> Vec<Self> {
        let mut all = Vec::<Self>::new();
        for (column, value) in filters {
            let place = file.find(column).filter(|_| column != RUN);
            match all.iter_mut().find(|filter| filter.place == place) {
                Some(filter) => filter.wanted.push(value),
                None => all.push(Self {
                    column,
                    place,
                    wanted: vec![value],
                    verdicts: FxHashMap::default(),
                    seen: Vec::new(),
                }),
            }
        }
        all
    }

    pub fn passes(&mut self, file: &CsvFile, run: &str, row: &StringRecord) -> bool {
        let written = self.place.map_or(run, |place| &row[place]);
        if let Some(&verdict) = self.verdicts.get(written) {
            return verdict;
        }
        let cell = file.plain(written);
        let verdict = self.wanted.iter().any(|wanted| match (number(wanted), number(&cell)) {
            (Some(wanted), Some(cell)) => wanted == cell,
            _ => folded(wanted) == folded(&cell),
        });
        if self.verdicts.len() == MOST_REMEMBERED {
            self.verdicts.clear();
        }
        self.verdicts.insert(written.into(), verdict);
        if self.seen.len() < MOST_NAMED && !self.seen.contains(&cell) {
            self.seen.push(cell);
        }
        verdict
    }

    /// Some of the values that the column has.
    pub fn in_words(&self) -> String {
        format!("{} has {}", self.column, listed(&self.seen, "and"))
    }
}
