//! Claiming a folder for a run to play into, whether it is new, replaced or continued.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::folder::{JOURNAL, LOCK, MANIFEST, RunFolder, Sealed, checksum, read_manifest};
use super::manifest::{FORMAT, Manifest, RunKind, TALLIES};
use super::outputs::CHARTS;
use crate::error::{Error, FileContext, Remedy, Result};
use crate::host::files;
use crate::journal::{Journal, Lease};
use crate::progress::Progress;

use crate::tournament::EntryNames;

pub const PAGE: &str = "report.html";
/// The journal's note of the games that the run had when it last got to its end.
pub const FINISHED: &str = "finished";
/// The CSV files that a run may have, in a folder with no list of what urlab wrote.
const UNLISTED_SHEETS: &[&str] = &[
    "pairings",
    "standings",
    "summary",
    "skill",
    "games",
    "balance",
    "ledger",
    "details",
    "effects",
    "skipped",
    "candidates",
];

/// What a run that was killed before it had written anything may leave.
fn is_leftover(path: &Path) -> bool {
    path.ends_with(LOCK)
        || path.ends_with(super::outputs::LIST)
        || files::is_partial(path)
        || Lease::number(path).is_some()
}

fn is_taken(path: &Path) -> bool {
    files::children(path).iter().any(|child| !is_leftover(child))
}

/// A crash can leave a file with no bytes, or with only zeros.
fn has_blank_manifest(path: &Path) -> bool {
    fs::read(path.join(MANIFEST)).is_ok_and(|bytes| bytes.iter().all(|&byte| byte == 0))
}

impl RunFolder {
    /// Refuses a folder that holds anything, unless asked to overwrite. Nothing is changed.
    pub fn check_free(path: &Path, overwrite: bool) -> Result<()> {
        if let Some(file) =
            path.ancestors().find(|place| place.exists()).filter(|place| !place.is_dir())
        {
            return Err(Error::input(format!(
                "{} is a file, and results go in a folder",
                file.display()
            )));
        }
        if !overwrite && is_taken(path) {
            let error =
                Error::input(format!("{} is not empty: choose another folder", path.display()));
            return Err(error.with_remedy(Remedy::ReuseFolder));
        }
        Ok(())
    }

    pub fn create(path: &Path, overwrite: bool, manifest: &Manifest) -> Result<Self> {
        let folder = Self::claim(path, || Self::check_free(path, overwrite))?;
        if read_manifest(path).is_ok() {
            Journal::remove(&folder.journal())?;
            // The old games must be gone for good before the manifest says that this is another
            // run.
            files::sync_folder(&folder.journal());
            folder.set_aside_unlisted_results()?;
            files::remove(&path.join(TALLIES))?;
        } else {
            folder.set_aside_unknown_run()?;
        }
        folder.outputs.clear()?;
        folder.begin(manifest)
    }

    /// Refuses a folder unless it is free or holds this run or a part of it. Nothing is
    /// changed.
    pub fn check_resumable(path: &Path, manifest: &Manifest) -> Result<()> {
        if !is_taken(path) || has_blank_manifest(path) {
            return Self::check_free(path, true);
        }
        read_manifest(path)?.obstacle_to_growing(manifest).map_or(Ok(()), |obstacle| {
            Err(Error::input(format!("cannot resume {}: {obstacle}", path.display())))
        })
    }

    /// As [`Self::create`], keeping the journal. The results stay until there are new ones.
    pub fn resume(path: &Path, manifest: &Manifest) -> Result<Self> {
        let folder = Self::claim(path, || Self::check_resumable(path, manifest))?;
        match read_manifest(path) {
            Ok(saved) => {
                folder.set_aside_unlisted_results()?;
                if saved.is_outgrown_by(manifest) {
                    folder.grow(&saved, manifest)?;
                }
            }
            Err(_) => folder.set_aside_unknown_run()?,
        }
        folder.begin(manifest)
    }

    /// Makes way for more games. Finished results move to a folder of their own, where they cannot
    /// be taken for those of the larger run.
    fn grow(&self, saved: &Manifest, manifest: &Manifest) -> Result<()> {
        let journal = self.open_journal(&())?;
        if self.has_results(saved, &journal) {
            self.outputs.retire(&[MANIFEST, TALLIES])?;
        }
        self.outputs.clear_current()?;
        files::remove(&self.path().join(TALLIES))?;
        journal.note(FINISHED, &None::<u64>)?;
        let is_changed = saved.entries() != manifest.entries() || saved.settings.is_contest;
        if saved.kind == RunKind::Tournament && is_changed {
            EntryNames::grow(&journal, saved.round_robin(), manifest.round_robin())?;
        }
        drop(journal);
        // Opening it again rewrites it and syncs it.
        self.open_journal(&()).map(drop)
    }

    /// Whether the run has been played to its end, and has had its results written.
    pub fn has_results(&self, manifest: &Manifest, journal: &Journal) -> bool {
        journal.noted(FINISHED) == Some(manifest.settings.games)
            && self.path().join(TALLIES).exists()
    }

    pub fn open_journal(&self, progress: &dyn Progress) -> Result<Journal> {
        Journal::open(&self.journal(), self.lease.clone(), progress)
    }

    /// Lets another run have the folder, for a process that is about to exit.
    pub fn release(&self) {
        self.lease.iter().for_each(|lease| lease.release());
    }

    /// The check is made again under the lock, in case another run came and went between the two.
    fn claim(path: &Path, check: impl Fn() -> Result<()>) -> Result<Self> {
        check()?;
        fs::create_dir_all(path).cannot("create", path)?;
        let mut folder = Self::lock(path, File::try_lock)?;
        folder.lease = Some(Arc::new(Lease::take(path)?));
        check().map(|()| folder)
    }

    fn begin(self, manifest: &Manifest) -> Result<Self> {
        for folder in [self.path().into(), self.path().join(CHARTS), self.journal()] {
            let children = files::children(&folder);
            children
                .iter()
                .filter(|path| files::is_partial(path))
                .try_for_each(|path| files::remove(path))?;
        }
        let path = self.path().join(MANIFEST);
        files::write(&path, toml::to_string(manifest).cannot("write", &path)?).map(|()| self)
    }

    /// The next unused `results/run-NNN-KIND`.
    pub fn fresh(manifest: &Manifest) -> Result<Self> {
        let root = Path::new("results");
        fs::create_dir_all(root).cannot("create", root)?;
        let number = |entry: fs::DirEntry| {
            entry.file_name().to_str()?.strip_prefix("run-")?.split('-').next()?.parse::<u32>().ok()
        };
        let mut next = u64::from(
            fs::read_dir(root)
                .cannot("read", root)?
                .flatten()
                .filter_map(number)
                .max()
                .unwrap_or(0),
        );
        loop {
            next += 1;
            let path = root.join(format!("run-{next:03}-{}", manifest.kind));
            match fs::create_dir(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => {
                    return created
                        .cannot("create", &path)
                        .and_then(|()| Self::create(&path, false, manifest));
                }
            }
        }
    }

    /// The manifest of the run in a folder, if there is one.
    pub fn manifest_at(path: &Path) -> Option<Manifest> {
        read_manifest(path).ok()
    }

    /// Takes away the results that no list of outputs covers, which would soon be out of date.
    fn set_aside_unlisted_results(&self) -> Result<()> {
        if !self.outputs.has_list() {
            self.outputs.set_aside(PAGE)?;
            UNLISTED_SHEETS
                .iter()
                .try_for_each(|name| self.outputs.set_aside(&format!("{name}.csv")))?;
        }
        Ok(())
    }

    /// Without a manifest nothing says what a journal's games were, so they can be neither used nor
    /// thrown away.
    fn set_aside_unknown_run(&self) -> Result<()> {
        if has_blank_manifest(self.path()) {
            let manifest = self.path().join(MANIFEST);
            self.outputs.note(
                MANIFEST,
                format!("{} was empty, so the run started afresh", manifest.display()),
            );
        } else {
            self.outputs.set_aside(MANIFEST)?;
        }
        self.outputs.set_aside(JOURNAL)?;
        self.outputs.set_aside(TALLIES)
    }

    pub fn write_tallies(&self, tallies: &impl Serialize) -> Result<()> {
        self.lease.iter().try_for_each(|lease| lease.check())?;
        let path = self.path().join(TALLIES);
        let tallies = serde_json::value::to_raw_value(tallies).cannot("write", &path)?;
        let sealed = Sealed { format: FORMAT, checksum: checksum(&tallies), tallies };
        files::write(&path, serde_json::to_string(&sealed).cannot("write", &path)? + "\n")
    }
}
