//! A tournament's results as files.

mod feedback;
mod figures;
mod findings;
mod page;

mod varied;

use std::path::Path;

pub(super) use figures::skill_curves;

use super::{Dialect, GameSource, Report};
use crate::error::Result;
use crate::journal::Journal;
use crate::run::{Manifest, RunFolder, RunKind, Tallied};
use crate::store::Cache;
use crate::tournament::{Results, Settings};

impl Results {
    /// Writes a run's folder: `run.toml`, the tallies, CSV files, charts and `report.html`.
    ///
    /// # Errors
    /// If the folder holds anything already, or cannot be written.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<()> {
        let variants = self.variants().iter().map(|results| results.variant().clone()).collect();
        let settings = Settings { games_csv: false, moves_csv: false, ..self.settings };
        let manifest =
            Manifest::new(RunKind::Tournament, settings, variants, self.entrants.clone());
        let folder = RunFolder::create(folder.as_ref(), false, &manifest)?;
        self.copies.write_into(&folder.journal())?;
        let tallied = Tallied::Tournament(self.clone());
        Report::save(
            &tallied,
            &manifest,
            Some(GameSource {
                journal: &Journal::default(),
                cache: &Cache::default(),
                progress: &(),
            }),
            &folder,
            Dialect::Commas,
        )
        .map(drop)
    }

    pub(super) fn report_with(&self, manifest: Manifest) -> Result<Report> {
        let mut page = page::page(self.variants(), manifest);
        page.warnings.extend(
            self.left_out()
                .iter()
                .map(|out| format!("{} is left out: {}", out.label, out.summary())),
        );
        Ok(Report::new(self.sheets(), page).partial(self.stopped()))
    }
}
