//! The rows that a plot is of: finding their table, and filtering them.

use super::Plot;
use super::filter::Filter;
use super::table::{CsvFile, RUN, RunFiles, find_column};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::report::phrase::number;
use crate::stats::Estimate;
use crate::text::{
    distinct, folded, grouped, joined, likely_word, listed, printable, quoted, suggestion,
    told_apart,
};

/// More rows than this would make a file that viewers cannot open.
const MOST_ROWS: usize = 100_000;
/// Columns that say what a row is about, and so may tell series apart.
const SUBJECTS: [&str; 9] =
    ["strategy", "light", "dark", "model", "measure", "first", "second", "seat", "variant"];

/// Some columns of one table, over all the runs.
pub struct Data {
    /// The stem of the CSV files.
    pub table: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Plot {
    /// Every column that it names.
    fn named_columns(&self) -> Vec<&str> {
        let optional = [&self.series, &self.panels, &self.heat].into_iter().flatten();
        let filtered = self.filters.iter().map(|(column, _)| column);
        let all = [&self.x, &self.y].into_iter().chain(optional).chain(filtered);
        all.map(String::as_str).filter(|&name| name != RUN).collect()
    }

    /// The file of a run that has all those columns.
    fn file_in(&self, run: &RunFiles) -> Result<CsvFile> {
        let folder = &run.folder;
        let mut files = run.open()?;
        if let Some(table) = &self.table {
            let stems: Vec<String> = files.iter().map(|file| file.stem.clone()).collect();
            files.retain(|file| folded(&file.stem) == folded(table.trim_end_matches(".csv")));
            if files.is_empty() {
                let hint = suggestion(table, &stems);
                return Err(Error::input(format!(
                    "{} has no table {}: {hint}",
                    folder.display(),
                    quoted(table)
                )));
            }
        }
        let names = self.named_columns();
        let lacking =
            |file: &CsvFile| names.iter().filter(|name| file.find(name).is_none()).count();
        let best = (0..files.len()).min_by_key(|&place| lacking(&files[place])).unwrap_or(0);
        let Some(name) = names.iter().find(|name| files[best].find(name).is_none()) else {
            return Ok(files.swap_remove(best));
        };
        let file = &files[best];
        let is_end = |column: &&String| column.ends_with("_low") || column.ends_with("_high");
        let known: Vec<&String> = file.columns.iter().filter(|column| !is_end(column)).collect();
        let elsewhere: Vec<_> = files
            .iter()
            .filter(|file| file.find(name).is_some())
            .map(|file| format!("{}.csv", file.stem))
            .collect();
        let hint = match likely_word(name, &known) {
            _ if !elsewhere.is_empty() => format!(
                " It is in {}, and a chart's columns must be in one table.",
                listed(elsewhere, "and")
            ),
            Some(word) => format!(" Did you mean `{word}`?"),
            None => String::new(),
        };
        Err(Error::input(format!(
            "{}.csv in {} has no column {}.{hint}\nIts columns are {}.\nThe tables are {}; \
             --table picks one.",
            file.stem,
            folder.display(),
            quoted(name),
            joined(known, ", "),
            listed(files.iter().map(|file| &file.stem), "and")
        )))
    }

    /// Reads the rows that pass the filters, from each run's folder.
    pub(super) fn read(&self, runs: &[RunFiles], progress: &dyn Progress) -> Result<Data> {
        let files = runs.iter().map(|run| self.file_in(run)).collect::<Result<Vec<_>>>()?;
        let first = files.first().ok_or_else(|| Error::input("a chart needs at least one run"))?;
        if let Some(other) = files.iter().find(|file| file.stem != first.stem) {
            return Err(Error::input(format!(
                "these columns are in {}.csv of one run and in {}.csv of another, where they mean \
                 other things",
                first.stem, other.stem
            )));
        }
        let named = self
            .named_columns()
            .into_iter()
            .filter_map(|name| Some(first.columns[first.find(name)?].clone()));
        let with_ends =
            named.flat_map(|name| [format!("{name}_low"), format!("{name}_high"), name]);
        let knobs = first.columns.iter().filter(|column| column.starts_with("vary_")).cloned();
        let notes = ["rough", "partial", "method", "yardstick", "strong", "weak"];
        let others = SUBJECTS.into_iter().chain(notes).map(String::from);
        let columns =
            distinct([RUN.to_owned()].into_iter().chain(with_ends).chain(knobs).chain(others));
        let mut data = Data { table: first.stem.clone(), columns, rows: Vec::new() };
        let mut values = Vec::new();
        for ((file, run), label) in files.iter().zip(runs).zip(run_labels(runs)) {
            let places: Vec<_> = data.columns[1..].iter().map(|name| file.find(name)).collect();
            let mut filters = Filter::all(&self.filters, file);
            let left_out = file.read(&run.words_for_totals(), |row| {
                // Every filter sees every row, so that each can say what its column holds.
                let failed = filters.iter_mut().map(|filter| filter.passes(file, &label, row));
                if failed.filter(|passes| !passes).count() > 0 {
                    return Ok(());
                }
                if data.rows.len() == MOST_ROWS {
                    return Err(Error::input(format!(
                        "a chart may have {} rows: pick fewer with --where",
                        grouped(MOST_ROWS)
                    )));
                }
                let cell =
                    |place: &Option<usize>| file.plain(place.map_or("", |place| &row[place]));
                data.rows
                    .push([label.clone()].into_iter().chain(places.iter().map(cell)).collect());
                Ok(())
            })?;
            values.extend(filters.iter().map(|filter| format!("; {}", filter.in_words())));
            if !left_out.is_empty() {
                progress.note(&format!(
                    "Left out of {}.csv as totals or remarks: line {}.",
                    file.stem,
                    listed(left_out.iter().take(12), "and")
                ));
            }
        }
        if data.rows.is_empty() {
            return Err(Error::input(match values.is_empty() {
                true => format!("{}.csv has no rows", data.table),
                false => format!(
                    "no row of {}.csv passes --where{}",
                    data.table,
                    joined(distinct(values), "")
                ),
            }));
        }
        data.name_variants_by_knobs();
        Ok(data)
    }
}

/// Each folder's name, or its path where names are equal.
fn run_labels(runs: &[RunFiles]) -> Vec<String> {
    let texts = |RunFiles { folder, .. }: &RunFiles| {
        [folder.file_name().unwrap_or(folder.as_os_str()), folder.as_os_str()]
            .map(|text| printable(&text.to_string_lossy()))
    };
    let texts: Vec<[String; 2]> = runs.iter().map(texts).collect();
    told_apart(&texts.iter().map(|pair| pair.each_ref().map(String::as_str)).collect::<Vec<_>>())
}

impl Data {
    /// The place of a column that was read.
    pub fn place(&self, name: &str) -> usize {
        find_column(&self.columns, name).expect("the column was read")
    }

    /// Calls each variant by the knobs that vary in these rows, if that tells them all apart.
    fn name_variants_by_knobs(&mut self) {
        let variant = self.place("variant");
        let knobs = self.columns.iter().enumerate().filter_map(|(place, name)| {
            Some((place, name.strip_prefix("vary_")?)).filter(|_| self.values(place).len() > 1)
        });
        let knobs: Vec<(usize, &str)> = knobs.collect();
        let name = |row: &Vec<String>| {
            joined(knobs.iter().map(|&(place, key)| format!("{key}={}", row[place])), ", ")
        };
        let names: Vec<String> = self.rows.iter().map(name).collect();
        let count = names.iter().collect::<std::collections::BTreeSet<_>>().len();
        if !knobs.is_empty() && count == self.values(variant).len() {
            self.rows.iter_mut().zip(names).for_each(|(row, name)| row[variant] = name);
        }
    }

    /// The columns that may tell series apart, likeliest first.
    pub fn subjects(&self) -> Vec<usize> {
        let knobs =
            (0..self.columns.len()).filter(|&place| self.columns[place].starts_with("vary_"));
        let [bots @ .., variant] = SUBJECTS.map(|name| self.place(name));
        bots.into_iter().chain(knobs).chain([self.place(RUN), variant]).collect()
    }

    /// A column's values in the order in which they first come, or ascending if all are numbers.
    pub fn values(&self, column: usize) -> Vec<&str> {
        let mut seen = std::collections::BTreeSet::new();
        let mut values: Vec<&str> = self
            .rows
            .iter()
            .map(|row| row[column].as_str())
            .filter(|&cell| seen.insert(cell))
            .collect();
        if self.is_numeric(column) {
            values.sort_by(|a, b| number(a).unwrap_or(0.0).total_cmp(&number(b).unwrap_or(0.0)));
        }
        values
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.first_text(column).is_none()
    }

    /// The first cell of a column that is neither a number nor empty.
    pub fn first_text(&self, column: usize) -> Option<&str> {
        let mut cells = self.rows.iter().map(|row| row[column].as_str());
        cells.find(|cell| !cell.is_empty() && number(cell).is_none())
    }

    /// A reader of a column's figures, with the intervals that the table has for them.
    pub fn figures(&self, column: usize) -> impl Fn(&[String]) -> Option<Estimate> + use<> {
        let ends = ["low", "high"].map(|end| {
            self.columns.iter().position(|name| *name == format!("{}_{end}", self.columns[column]))
        });
        move |row| {
            let value = number(&row[column])?;
            let [low, high] =
                ends.map(|end| end.and_then(|end| number(&row[end])).unwrap_or(value));
            Some(Estimate { value, low, high })
        }
    }

    pub fn has_flag(&self, column: &str) -> bool {
        let place = self.place(column);
        self.rows.iter().any(|row| folded(&row[place]) == "true")
    }
}
