//! A tournament's results as files.

mod figures;
mod page;
mod sheets;

use std::path::Path;

pub(super) use figures::skill_curves;

use super::{Manifest, Report, RunFolder, Tallied};
use crate::error::{Error, Result};
use crate::tournament::{Journal, Results, Settings};

impl Results {
    /// Writes a run's folder: `run.toml`, the tallies, CSV files, charts and `report.html`.
    ///
    /// # Errors
    /// If the folder holds anything already, or cannot be written.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<()> {
        let variants = self.variants().iter().map(|results| results.variant().clone()).collect();
        let manifest = Manifest::new(
            "tournament",
            "",
            Settings { games_csv: false, ..self.settings },
            variants,
            self.entrants.clone(),
        );
        let folder = RunFolder::create(folder.as_ref(), false, &manifest)?;
        Tallied::Tournament(self.clone()).write(&folder, &manifest, Some(&Journal::default())).map(drop)
    }

    /// Reads a folder that [`Self::save`] or `urlab tournament` wrote.
    ///
    /// # Errors
    /// If it is not a finished tournament, is damaged, or comes from a newer format.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let (folder, manifest) = RunFolder::open(folder.as_ref())?;
        Self::read(&folder, &manifest)
    }

    pub(crate) fn read(folder: &RunFolder, manifest: &Manifest) -> Result<Self> {
        let Manifest { kind, settings, variants, entrants, .. } = manifest.clone();
        let place = folder.path().display();
        if kind != "tournament" {
            return Err(Error::input(format!("{place} holds a run of `{kind}`, not a tournament")));
        }
        let results = Self::checked(settings, variants, entrants, folder.read_tallies()?);
        results.ok_or_else(|| Error::input(format!("the tallies in {place} are not those of its run.toml")))
    }

    pub(crate) fn report(&self, manifest: Manifest) -> Result<Report> {
        Report { sheets: sheets::all(self.variants()), page: page::page(self.variants(), manifest)? }
            .partial(self.stopped())
    }
}
