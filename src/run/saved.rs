//! A run's folder, for a program to read.

use std::fmt;
use std::path::Path;

use super::{Manifest, RunFolder, RunKind, Tallied};
use crate::error::{Error, Result};
use crate::journal::Journal;
use crate::measures::Sheet;
use crate::progress::Progress;
use crate::tournament::{Recall, Recalled};

/// The folder of a tournament or a study. No run can play into it while this is open.
///
/// ```no_run
/// let run = urlab::SavedRun::open("results/run-001-tournament")?;
/// for sheet in run.sheets()? {
///     println!("{} has {} rows", sheet.name(), sheet.rows().len());
/// }
/// println!("Its first game had {} turns", run.game(1, &())?.turns.len());
/// # Ok::<(), urlab::Error>(())
/// ```
pub struct SavedRun {
    folder: RunFolder,
    manifest: Manifest,
}

impl SavedRun {
    /// Opens a folder.
    ///
    /// # Errors
    /// If it is not a run's, is in use, or comes from a newer format.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let (folder, manifest) = RunFolder::open(folder.as_ref())?;
        Ok(Self { folder, manifest })
    }

    /// Its results, as the tables of its CSV files.
    ///
    /// # Errors
    /// If the run did not finish, or is damaged.
    pub fn sheets(&self) -> Result<Vec<Sheet>> {
        Ok(match Tallied::read(&self.folder, &self.manifest)? {
            Tallied::Tournament(results) => results.sheets(),
            Tallied::Study(study) => {
                study.sheets(&study.subjects(&study.variants(&self.manifest.variants)?))
            }
        })
    }

    /// Plays a tournament's game again, by its number in `games.csv`.
    ///
    /// # Errors
    /// If the run is a study, has no such game, or lacks a bot that played it.
    pub fn game(&self, number: u64, progress: &dyn Progress) -> Result<Recalled> {
        self.recall(progress, |games| games.game(number))
    }

    /// Gives `work` a tournament's games.
    pub(crate) fn recall<T>(
        &self,
        progress: &dyn Progress,
        work: impl FnOnce(Recall<'_>) -> Result<T>,
    ) -> Result<T> {
        let Self { folder, manifest } = self;
        if manifest.kind != RunKind::Tournament {
            return Err(Error::input(format!(
                "{} is from `{}`, and only a tournament's games can be replayed or reviewed",
                folder.path().display(),
                manifest.kind
            )));
        }
        let journal = &Journal::inspect(&folder.journal(), progress)?;
        let cache = &folder.cache(manifest);
        work(Recall { round_robin: manifest.round_robin(), journal, cache, progress })
    }
}

impl fmt::Debug for SavedRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SavedRun").field(&self.folder.path()).finish()
    }
}
