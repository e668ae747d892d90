//! The tallies of a run of any kind.

use std::path::Path;

use super::{Manifest, RunFolder};
use crate::error::{Error, Result};
use crate::journal::{Journal, Shard};
use crate::strategy::ExpertSpec;
use crate::study::StudyTallies;
use crate::tournament::{KeptDuel, Results, YARDSTICK};

pub enum Tallied {
    Tournament(Results),
    Study(Box<StudyTallies>),
}

impl Tallied {
    pub fn read(folder: &RunFolder, manifest: &Manifest) -> Result<Self> {
        match manifest.kind.as_str() {
            "compare" | "sweep" | "design" => folder.read_tallies().map(Self::Study),
            _ => Results::read(folder, manifest).map(Self::Tournament),
        }
    }

    /// For any kind but a design search, whose journal does not say what it was looking for.
    pub fn gather(manifest: &Manifest, journal: &Journal, stopped: Option<&str>) -> Result<Self> {
        if manifest.kind == "tournament" {
            return Ok(Self::Tournament(manifest.bracket().results(journal, stopped)));
        }
        let study = StudyTallies::gather(&manifest.variants, journal, stopped);
        study
            .map(|study| Self::Study(Box::new(study)))
            .ok_or_else(|| Error::failure("the study had not begun"))
    }

    /// Whether a shard's journal has all that the shard was to play.
    pub fn is_complete(manifest: &Manifest, shard: Shard, journal: &Journal) -> bool {
        if manifest.kind == "tournament" {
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

    /// What measured the games in a journal, if anything did.
    pub fn yardstick(journal: &Journal) -> Option<ExpertSpec> {
        StudyTallies::plan_of(journal).map(|plan| plan.yardstick).or(journal.noted(YARDSTICK))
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
        if kind != "tournament" {
            return Err(Error::input(format!("{place} holds a run of `{kind}`, not a tournament")));
        }
        let results = Self::checked(settings, variants, entrants, folder.read_tallies()?);
        results.ok_or_else(|| {
            Error::input(format!("the tallies in {place} are not those of its run.toml"))
        })
    }
}
