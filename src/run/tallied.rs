//! The tallies of a run of any kind.

use std::path::Path;

use super::{Manifest, RunFolder, RunKind};
use crate::error::{Error, Result};

use crate::study::StudyTallies;
use crate::tournament::Results;

pub enum Tallied {
    Tournament(Results),
    Study(Box<StudyTallies>),
}

impl Tallied {
    /// For any kind but a design search, whose journal does not say what it was looking for.
    #[cfg(feature = "reports")]
    pub fn gather(
        manifest: &Manifest,
        journal: &crate::journal::Journal,
        stopped: Option<&str>,
    ) -> Result<Self> {
        if manifest.kind == RunKind::Tournament {
            return Ok(Self::Tournament(manifest.round_robin().results(journal, stopped)));
        }
        let study = StudyTallies::gather(&manifest.variants, journal, stopped);
        study
            .map(|study| Self::Study(Box::new(study)))
            .ok_or_else(|| Error::failure("the study had not begun"))
    }

    pub fn read(folder: &RunFolder, manifest: &Manifest) -> Result<Self> {
        match manifest.kind {
            RunKind::Tournament => Results::read(folder, manifest).map(Self::Tournament),
            RunKind::Explain => Err(Error::input(format!(
                "{} holds an explanation, which keeps no games: run `urlab explain` again",
                folder.path().display()
            ))),
            _ => folder.read_tallies().map(Self::Study),
        }
    }
}

impl Results {
    /// Reads a folder that `urlab tournament` or this library wrote.
    ///
    /// # Errors
    /// If it is not a finished tournament, is damaged, or comes from a newer format.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let (folder, manifest) = RunFolder::open(folder.as_ref())?;
        Self::read(&folder, &manifest)
    }

    fn read(folder: &RunFolder, manifest: &Manifest) -> Result<Self> {
        let Manifest { kind, settings, variants, entrants, .. } = manifest.clone();
        let place = folder.path().display();
        if kind != RunKind::Tournament {
            return Err(Error::input(format!("{place} holds a run of `{kind}`, not a tournament")));
        }
        let results = Self::checked(settings, variants, entrants, folder.read_tallies()?);
        results.ok_or_else(|| {
            Error::input(format!("the tallies in {place} are not those of its run.toml"))
        })
    }
}
