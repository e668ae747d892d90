//! The tallies of a run of any kind.

use std::path::Path;

use super::{Manifest, RunFolder, RunKind};
use crate::error::{Error, Result};
use crate::journal::{Journal, Shard};

use crate::study::StudyTallies;
use crate::tournament::{KeptDuel, Results};

pub enum Tallied {
    Tournament(Results),
    Study(Box<StudyTallies>),
}

impl Tallied {
    pub fn read(folder: &RunFolder, manifest: &Manifest) -> Result<Self> {
        match manifest.kind {
            RunKind::Tournament => Results::read(folder, manifest).map(Self::Tournament),
            _ => folder.read_tallies().map(Self::Study),
        }
    }

    /// For any kind but a design search, whose journal does not say what it was looking for.
    pub fn gather(manifest: &Manifest, journal: &Journal, stopped: Option<&str>) -> Result<Self> {
        if manifest.kind == RunKind::Tournament {
            return Ok(Self::Tournament(manifest.bracket().results(journal, stopped)));
        }
        let study = StudyTallies::gather(&manifest.variants, journal, stopped);
        study
            .map(|study| Self::Study(Box::new(study)))
            .ok_or_else(|| Error::failure("the study had not begun"))
    }

    /// Whether a shard's journal has all that the shard was to play.
    pub fn is_complete(manifest: &Manifest, shard: Shard, journal: &Journal) -> bool {
        if manifest.kind == RunKind::Tournament {
            manifest.bracket().is_complete(shard, journal)
        } else {
            StudyTallies::is_complete(&manifest.variants, shard, journal)
        }
    }

    /// The duels whose single games the run may have kept.
    pub fn kept_duels<'a>(
        &'a self,
        manifest: &'a Manifest,
        journal: &'a Journal,
    ) -> Vec<KeptDuel<'a>> {
        match self {
            Self::Tournament(_) => manifest.bracket().kept_duels(journal),
            Self::Study(study) => study.kept_duels(&manifest.variants, journal),
        }
    }

    pub fn write(&self, folder: &RunFolder) -> Result<()> {
        match self {
            Self::Tournament(results) => folder.write_tallies(&results.tallies),
            Self::Study(study) => folder.write_tallies(study),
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
