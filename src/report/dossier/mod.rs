//! A page of claims, each tested against the figures of some runs.

mod answers;
mod check;
mod publish;
mod read;

use std::collections::BTreeMap;

pub use answers::Answers;
pub use publish::Sources;

use self::check::Check;
use super::Report;
use super::phrase::{amount, fixed, rate};
use super::sheet::{Dialect, Row, cell, inert};
use crate::error::{Error, Result};
use crate::measures::Cell;
use crate::stats::Estimate;
use crate::text::{quoted, suggestion};

const MINUS: &str = " - ";

pub struct Dossier {
    title: String,
    intro: String,
    /// Each run's command, by its name.
    pub runs: BTreeMap<String, Vec<String>>,
    /// Each figure's run, sheet, column and filters, by its name.
    figures: BTreeMap<String, Vec<String>>,
    /// The words of `urlab plot` for each chart of its own, by its name.
    pub plots: BTreeMap<String, Vec<String>>,
    claims: Vec<Claim>,
}

struct Claim {
    title: String,
    /// With `{figure}` for an amount, and `{figure%}` for a rate.
    text: String,
    /// The author's reading in a sentence, filled in as `text` is.
    answer: String,
    /// A header and rows, filled in as `text` is.
    table: Vec<Vec<String>>,
    /// Each as `RUN/CHART`, or the name of one of the dossier's own.
    charts: Vec<String>,
    checks: Vec<Check>,
}

/// Each run's report, by its name.
pub type Reports = BTreeMap<String, Report>;

impl Dossier {
    /// A figure's words. `NAME:VALUE` puts the value in place of each `*` in them.
    fn words_of(&self, figure: &str) -> Result<Vec<String>> {
        let (name, value) = match figure.split_once(':') {
            Some(parts) if !self.figures.contains_key(figure) => parts,
            _ => (figure, "*"),
        };
        let unknown = || {
            Error::input(format!(
                "[figures] has no {}: {}",
                quoted(name),
                suggestion(name, &self.figures.keys().collect::<Vec<_>>())
            ))
        };
        let (run, rest) = self.figures.get(name).ok_or_else(unknown)?.split_at(1);
        Ok(run.iter().cloned().chain(rest.iter().map(|word| word.replace('*', value))).collect())
    }

    /// `A - B` is the difference of two figures, which are taken to be independent.
    fn figure(&self, name: &str, reports: &Reports) -> Result<Estimate> {
        if let Some((first, second)) = name.rsplit_once(MINUS) {
            let parts = [self.figure(first, reports)?, self.figure(second, reports)?.negated()];
            return Ok(Estimate::sum(parts.into_iter()));
        }
        let words = self.words_of(name)?;
        let rows = rows_of(&words, reports);
        let fault = rows.iter().find_map(|row| match row.get("expert_fault") {
            Some(Cell::Text(fault)) => Some(fault),
            _ => None,
        });
        match rows.iter().filter_map(|row| row.figure(&words[2])).collect::<Vec<_>>()[..] {
            [figure] => Ok(figure),
            [] if let Some(fault) = fault => Err(Error::input(format!(
                "the figure {} was left out, since {fault}",
                quoted(name)
            ))),
            ref found => Err(Error::input(format!(
                "the figure {} is in {} rows of {}.csv, and must be in one",
                quoted(name),
                found.len(),
                words[1]
            ))),
        }
    }

    fn is_rough(&self, figure: &str, reports: &Reports) -> bool {
        let mut parts = figure.split(MINUS).flat_map(|name| self.words_of(name));
        parts.any(|words| rows_of(&words, reports).into_iter().any(Row::is_rough))
    }

    fn fill(&self, text: &str, reports: &Reports) -> Result<String> {
        let Some((before, (name, after))) =
            text.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
        else {
            return Ok(text.into());
        };
        let figure = self.figure(name.trim_end_matches('%'), reports)?;
        let shown = if name.ends_with('%') { rate(figure) } else { any_amount(figure) };
        let caveat =
            if self.is_rough(name.trim_end_matches('%'), reports) { ", roughly" } else { "" };
        Ok(format!("{before}{shown}{caveat}{}", self.fill(after, reports)?))
    }
}

/// The rows that a figure's words pick.
fn rows_of<'a>(words: &[String], reports: &'a Reports) -> Vec<&'a Row> {
    let sheets = reports[&words[0]].sheets.iter().filter(|sheet| sheet.name == words[1]);
    let filters = || words[3..].iter().filter_map(|filter| filter.split_once('='));
    let fits = |row: &&Row| filters().all(|(column, value)| row.has(column, value));
    sheets.flat_map(|sheet| &sheet.rows).filter(fits).collect()
}

impl Row {
    /// Whether the cell is this text, or this number however it is written.
    fn has(&self, column: &str, wanted: &str) -> bool {
        self.get(column).is_some_and(|value| match value.as_number() {
            Some(number) => wanted.parse() == Ok(number),
            None => cell(value, Dialect::Commas) == inert(wanted),
        })
    }
}

/// As [`amount`], for a figure whose size is not known beforehand. An exact one has six digits, but
/// no more decimals than a CSV file.
fn any_amount(estimate: Estimate) -> String {
    let decimals_for = |digits: f64| match estimate.value.abs() {
        0.0 => 1,
        size => (digits - 1.0 - size.log10().floor()).clamp(0.0, 6.0) as usize,
    };
    if estimate.high - estimate.low >= 1e-9 {
        return amount(estimate, decimals_for(2.0).max((estimate.value.abs() < 100.0).into()));
    }
    let text = fixed(estimate.value, decimals_for(6.0));
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}
