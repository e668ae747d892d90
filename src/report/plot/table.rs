//! The CSV files of runs, read back as they were written or as a spreadsheet saved them.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use csv::StringRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result};
use crate::host::files;
use crate::report::phrase::number;
use crate::run::RunFolder;
use crate::text::{folded, printable};

/// Where several tables have the wanted columns, the first of these is meant.
const USUAL_ORDER: [&str; 5] = ["balance", "standings", "summary", "pairings", "skill"];
/// The column that says which folder a row came from.
pub const RUN: &str = "run";
const DELIMITERS: [u8; 3] = *b"\t;,";
/// The header is looked for among this many lines, since a title or `sep=,` may come before it.
const OPENING_LINES: usize = 10;
/// What spreadsheets and people call a row that sums up the others.
const TOTALS: [&str; 14] = [
    "total",
    "totals",
    "grand total",
    "subtotal",
    "sum",
    "mean",
    "average",
    "summe",
    "gesamt",
    "gesamtergebnis",
    "somme",
    "suma",
    "totale",
    "totaal",
];

/// A run's folder, and its CSV files by their stems.
pub struct RunFiles {
    pub folder: PathBuf,
    tables: Vec<(String, PathBuf)>,
}

/// One CSV file.
pub struct CsvFile {
    path: PathBuf,
    pub stem: String,
    pub columns: Vec<String>,
    delimiter: u8,
    /// The lines before the header.
    preamble: usize,
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot read {}: {cause}", path.display()))
}

/// A byte-order mark overrules UTF-8, and bytes that are neither become replacement characters.
fn open_text(path: &Path) -> Result<BufReader<impl Read + use<>>> {
    let file = File::open(path).map_err(|cause| unreadable(path, cause))?;
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(BufReader::new(decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(file)))
}

/// A heading as urlab wrote it, which has no spaces, and is in lower case but for a square in a
/// knob's key.
fn column_name(heading: &str) -> String {
    let name = printable(heading).replace(' ', "_");
    if name.starts_with("vary_") { name } else { name.to_lowercase() }
}

/// The column that a user means by this name. A knob's key stands for its `vary_` column.
pub fn find_column(columns: &[String], name: &str) -> Option<usize> {
    let named = |wanted: String| columns.iter().position(|column| folded(column) == wanted);
    named(folded(name)).or_else(|| named(folded(&format!("vary_{name}"))))
}

impl RunFiles {
    /// Takes the CSV files from among these, each of which has its usual name and its path.
    pub fn new(folder: &Path, files: impl IntoIterator<Item = (String, PathBuf)>) -> Self {
        let table =
            |(name, path): (String, PathBuf)| Some((name.strip_suffix(".csv")?.into(), path));
        let mut tables: Vec<(String, PathBuf)> = files.into_iter().filter_map(table).collect();
        tables.sort();
        tables.sort_by_key(|(stem, _)| {
            USUAL_ORDER.iter().position(|usual| usual == stem).unwrap_or(usize::MAX)
        });
        Self { folder: folder.into(), tables }
    }

    pub fn in_folder(folder: &Path) -> Self {
        let named = |path: PathBuf| Some((path.file_name()?.to_string_lossy().into(), path));
        Self::new(folder, files::children(folder).into_iter().filter_map(named))
    }

    /// The files, in the order in which they are preferred.
    pub(super) fn open(&self) -> Result<Vec<CsvFile>> {
        if self.tables.is_empty() {
            return Err(Error::input(format!(
                "{} is not a folder with a run's CSV files",
                self.folder.display()
            )));
        }
        self.tables.iter().map(|(stem, path)| CsvFile::open(stem, path)).collect()
    }

    /// The words that mark a row of totals here, which a variant's label does not.
    pub(super) fn words_for_totals(&self) -> Vec<&'static str> {
        let variants = RunFolder::manifest_at(&self.folder).map(|run| run.variants);
        let labels: Vec<String> =
            variants.iter().flatten().map(|variant| folded(variant.label())).collect();
        TOTALS.into_iter().filter(|word| !labels.iter().any(|label| label == word)).collect()
    }
}

impl CsvFile {
    fn open(stem: &str, path: &Path) -> Result<Self> {
        let lines = open_text(path)?.lines().take(OPENING_LINES).collect::<Result<Vec<_>, _>>();
        let lines = lines.map_err(|cause| unreadable(path, cause))?;
        // Every table has at least three columns, which no title has.
        let header = lines.iter().enumerate().find_map(|(place, line)| {
            let names = |&delimiter: &u8| {
                let cells = line.split(char::from(delimiter));
                cells.filter(|cell| !cell.trim_matches([' ', '"']).is_empty()).count()
            };
            let delimiter = DELIMITERS.into_iter().max_by_key(names)?;
            (names(&delimiter) >= 3 && !line.starts_with('#')).then_some((place, delimiter))
        });
        let (preamble, delimiter) = header.unwrap_or((0, b','));
        let mut file =
            Self { path: path.into(), stem: stem.into(), columns: Vec::new(), delimiter, preamble };
        let header = file.reader()?.headers().map_err(|cause| unreadable(path, cause))?.clone();
        file.columns = header.iter().map(|name| column_name(name.trim())).collect();
        Ok(file)
    }

    fn reader(&self) -> Result<csv::Reader<impl Read + use<>>> {
        let mut text = open_text(&self.path)?;
        for _ in 0..self.preamble {
            text.skip_until(b'\n').map_err(|cause| unreadable(&self.path, cause))?;
        }
        Ok(csv::ReaderBuilder::new().delimiter(self.delimiter).flexible(true).from_reader(text))
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        find_column(&self.columns, name)
    }

    /// Hands over each row of figures. Returns the lines of those that were left out as totals or
    /// remarks.
    pub fn read(
        &self,
        totals: &[&str],
        mut take: impl FnMut(&StringRecord) -> Result<()>,
    ) -> Result<Vec<u64>> {
        let mut reader = self.reader()?;
        let mut row = StringRecord::new();
        let mut left_out = Vec::new();
        let subjects: Vec<usize> =
            ["variant", "strategy"].into_iter().filter_map(|name| self.find(name)).collect();
        let width =
            self.columns.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        while reader.read_record(&mut row).map_err(|cause| unreadable(&self.path, cause))? {
            let line = row.position().map_or(0, csv::Position::line) + self.preamble as u64;
            let is_blank = |cell: &str| cell.trim().is_empty();
            let Some(first) = row.iter().find(|cell| !is_blank(cell)) else { continue };
            let first = first.trim().trim_end_matches(':');
            if totals.iter().any(|word| first.eq_ignore_ascii_case(word))
                || subjects.iter().any(|&place| row.get(place).is_none_or(is_blank))
                || row.iter().filter(|cell| !is_blank(cell)).nth(1).is_none()
            {
                left_out.push(line);
            } else if row.len() < width || !row.iter().skip(width).all(is_blank) {
                let cause = format!("line {line} has {} cells, and the header {width}", row.len());
                return Err(unreadable(&self.path, cause));
            } else {
                take(&row)?;
            }
        }
        Ok(left_out)
    }

    /// A cell as it was before it was made safe for a spreadsheet.
    pub fn plain(&self, cell: &str) -> String {
        let cell = cell.trim();
        let cell = cell
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
            .unwrap_or(cell);
        let dotted = cell.replace(',', ".");
        if self.delimiter != b',' && number(&dotted).is_some() { dotted } else { printable(cell) }
    }
}
