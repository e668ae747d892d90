//! A run's figures as sentences, tables, CSV files and charts.

pub mod charts;
#[cfg(feature = "app")]
mod dice;
#[cfg(feature = "cli")]
mod dossier;
mod games;
#[cfg(feature = "cli")]
mod markdown;
mod page;
pub mod phrase;
mod picture;
mod players;
#[cfg(feature = "cli")]
pub mod plot;
#[cfg(feature = "app")]
pub mod print;
mod save;
mod sheet;
mod study;
#[cfg(feature = "cli")]
pub mod terminal;
mod tournament;
#[cfg(feature = "cli")]
pub mod training;

use std::fmt;
use std::path::{Path, PathBuf};

#[cfg(feature = "cli")]
pub use dossier::{Answers, Dossier, Sources};
pub use games::GameSource;
pub use page::{Block, Opening, Page, Table};
pub use sheet::Dialect;

use crate::error::{Error, Result};
use crate::measures::{Cell, Row, Sheet};
use crate::run::{RunFolder, Tallied};

/// Everything that is made from a run's tallies: findings, tables and charts.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// let study = urlab::Study::compare([urlab::Variant::load("finkel+pieces=1")?]);
/// let report = study.games(40).cache(folder.path()).report(&())?;
/// assert!(report.csv("balance").unwrap().starts_with("variant,"));
/// assert!(report.charts().all(|(_, svg)| svg.starts_with("<svg")));
/// # Ok::<(), urlab::Error>(())
/// ```
pub struct Report {
    pub(crate) sheets: Vec<Sheet>,
    pub(crate) page: Page,
    pub(crate) folder: Option<PathBuf>,
    /// Each file of the folder by its usual name, with where it is. An edited file keeps that name.
    pub(crate) written: Vec<(String, PathBuf)>,
    pub(crate) stopped: Option<Error>,
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").field("title", &self.page.title).finish_non_exhaustive()
    }
}

impl Report {
    fn new(sheets: Vec<Sheet>, page: Page) -> Self {
        Self { sheets, page, folder: None, written: Vec::new(), stopped: None }
    }

    /// Reads a run's folder, and writes its charts and `report.html` again. No game is played.
    ///
    /// # Errors
    /// If it is not a finished run, is damaged, or cannot be written.
    pub fn redraw(folder: impl AsRef<Path>) -> Result<Self> {
        let (folder, manifest) = RunFolder::open(folder.as_ref())?;
        let report = Self::of(&Tallied::read(&folder, &manifest)?, &manifest)?;
        report.page.write_html(&folder)?;
        report.page.write_charts(&folder)?;
        Ok(report.saved_in(&folder))
    }

    /// The main findings, in at most three short sentences.
    pub fn headlines(&self) -> &[String] {
        &self.page.opening.headlines
    }

    /// What the run found, in plain sentences.
    pub fn findings(&self) -> &[String] {
        &self.page.findings
    }

    /// What a reader should know before the findings.
    pub fn warnings(&self) -> &[String] {
        &self.page.warnings
    }

    /// The tables behind its CSV files.
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    /// The text of a CSV file, by its stem.
    pub fn csv(&self, name: &str) -> Option<String> {
        let sheet =
            self.sheets.iter().find(|sheet| sheet.name == name && !sheet.rows.is_empty())?;
        String::from_utf8(sheet.to_csv(Dialect::Commas).ok()?).ok()
    }

    /// Each chart's name and SVG.
    pub fn charts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.page.charts().map(|chart| (chart.name.as_str(), chart.svg.as_str()))
    }

    /// The folder that it was written to, if any.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Why the run ended early, if an outside bot faulted too often. The report is then of the
    /// games that were played.
    pub fn stopped(&self) -> Option<&Error> {
        self.stopped.as_ref()
    }

    /// Whether an undertrained bot measured some of it.
    pub fn is_rough(&self) -> bool {
        self.sheets.iter().flat_map(Sheet::rows).any(Row::is_rough)
    }

    /// Marks it as that of a run that was stopped for this reason, if it was.
    fn partial(mut self, stopped: Option<&str>) -> Self {
        if let Some(cause) = stopped {
            self.page.title += " (partial)";
            self.page.lead_with(format!(
                "These results are partial: {}.",
                crate::text::printable(cause)
            ));

            self.page.warn_on_charts("Partial: the run had not played all its games.", |_| true);
        }
        self
    }
}

impl Row {
    fn is_rough(&self) -> bool {
        self.get("rough") == Some(&Cell::Flag(true))
    }
}
