//! The CSV files of runs, read back as they were written or as a spreadsheet saved them.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files;
use crate::report::Dialect;
use crate::text::{folded, printable};

/// Where several tables have the wanted columns, the first of these is meant.
const USUAL_ORDER: [&str; 5] = ["balance", "standings", "summary", "pairings", "skill"];
/// The column that says which folder a row came from.
pub const RUN: &str = "run";

/// One CSV file.
pub struct CsvFile {
    path: PathBuf,
    pub stem: String,
    pub columns: Vec<String>,
    dialect: Dialect,
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot read {}: {cause}", path.display()))
}

impl CsvFile {
    /// A folder's files, in the order in which they are preferred.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>> {
        let is_csv = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "csv");
        let mut paths: Vec<PathBuf> = files::children(folder).into_iter().filter(is_csv).collect();
        paths.sort();
        let mut all = paths.into_iter().map(Self::open).collect::<Result<Vec<_>>>()?;
        all.sort_by_key(|file| {
            USUAL_ORDER.iter().position(|&stem| stem == file.stem).unwrap_or(usize::MAX)
        });
        if all.is_empty() {
            return Err(Error::input(format!(
                "{} is not a folder with a run's CSV files",
                folder.display()
            )));
        }
        Ok(all)
    }

    fn open(path: PathBuf) -> Result<Self> {
        let mut first = Vec::new();
        let read =
            File::open(&path).and_then(|file| BufReader::new(file).read_until(b'\n', &mut first));
        read.map_err(|cause| unreadable(&path, cause))?;
        let dialect = if first.contains(&b';') { Dialect::Semicolons } else { Dialect::Commas };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into();
        let mut file = Self { path, stem, columns: Vec::new(), dialect };
        let header =
            file.reader()?.byte_headers().map_err(|cause| unreadable(&file.path, cause))?.clone();
        file.columns =
            header.iter().map(|name| printable(&String::from_utf8_lossy(name))).collect();
        Ok(file)
    }

    fn reader(&self) -> Result<csv::Reader<File>> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.dialect.delimiter()).trim(csv::Trim::All);
        builder.from_path(&self.path).map_err(|cause| unreadable(&self.path, cause))
    }

    /// The column that a user means by this name. A knob's key stands for its `vary_` column.
    pub fn find(&self, name: &str) -> Option<usize> {
        let named =
            |wanted: String| self.columns.iter().position(|column| folded(column) == wanted);
        named(folded(name)).or_else(|| named(folded(&format!("vary_{name}"))))
    }

    /// Hands over each row's cells in these columns, as they were before they were made safe for a
    /// spreadsheet. A column that the file lacks is empty.
    pub fn read(
        &self,
        columns: &[String],
        mut take: impl FnMut(Vec<String>) -> Result<()>,
    ) -> Result<()> {
        let places: Vec<Option<usize>> = columns.iter().map(|name| self.find(name)).collect();
        for record in self.reader()?.into_records() {
            let record = record.map_err(|cause| unreadable(&self.path, cause))?;
            let cell = |place: &Option<usize>| {
                self.plain(place.and_then(|place| record.get(place)).unwrap_or(""))
            };
            take(places.iter().map(cell).collect())?;
        }
        Ok(())
    }

    fn plain(&self, cell: &str) -> String {
        let cell = cell
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
            .unwrap_or(cell);
        let dotted = cell.replace(',', ".");
        let is_number = self.dialect == Dialect::Semicolons && number(&dotted).is_some();
        if is_number { dotted } else { printable(cell) }
    }
}

/// A finite number such as `0.3` or `30%`.
pub fn number(text: &str) -> Option<f64> {
    let (digits, scale) =
        text.trim().strip_suffix('%').map_or((text.trim(), 1.0), |digits| (digits, 100.0));
    digits.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number / scale)
}
