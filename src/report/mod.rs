//! What a run leaves on disk and on the screen. Nothing here computes a figure.

pub mod charts;
mod dossier;
mod folder;
mod games;
mod manifest;
mod markdown;
mod outputs;
mod page;
pub mod phrase;
mod resumption;
mod sheet;
mod study;
mod tallied;
pub mod terminal;
mod tournament;
pub mod training;

pub use dossier::Dossier;
pub use folder::RunFolder;
pub use manifest::Manifest;
pub use outputs::Outputs;
pub use page::{Block, Page, Table};
pub use sheet::{Dialect, Sheet};
pub use tallied::Tallied;

/// Everything that is made from a run's tallies.
pub struct Report {
    pub sheets: Vec<Sheet>,
    pub page: Page,
}

impl Report {
    /// Whether an undertrained bot measured some of it.
    pub fn is_rough(&self) -> bool {
        self.sheets.iter().flat_map(|sheet| &sheet.rows).any(|row| row.has("rough", "true"))
    }

    /// Marks it as that of a run that was stopped for this reason, if it was.
    pub fn partial(mut self, stopped: Option<&str>) -> crate::error::Result<Self> {
        if let Some(cause) = stopped {
            self.page.title += " (partial)";
            self.page.findings.insert(0, format!("These results are partial: {}.", crate::text::printable(cause)));
            self.sheets.iter_mut().for_each(|sheet| sheet.add_column("partial", true));
            self.page.warn_on_charts("Partial: the run had not played all its games.", |_| true)?;
        }
        Ok(self)
    }
}
