//! A run's folder, and reading it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

use super::manifest::{Manifest, TALLIES};
use crate::error::{Error, Result};
use crate::host::files;
use crate::journal::{Lease, in_use};
use crate::store::{Cache, Earlier, RunCopies};

pub const MANIFEST: &str = "run.toml";
pub const LOCK: &str = "run.lock";
pub const JOURNAL: &str = "journal";

/// Held with a lock, so that a folder has one run that plays into it or any number that read it.
pub struct RunFolder {
    path: PathBuf,
    #[cfg(feature = "reports")]
    pub outputs: super::Outputs,
    /// `None` for a reader.
    #[cfg(feature = "reports")]
    pub(super) lease: Option<Arc<Lease>>,
    _lock: Option<File>,
}

#[derive(Serialize, Deserialize)]
pub struct Sealed {
    pub format: u32,
    pub checksum: String,
    pub tallies: Box<RawValue>,
}

pub fn checksum(tallies: &RawValue) -> String {
    format!("{:016x}", xxh3_64(tallies.get().as_bytes()))
}

pub fn read_manifest(path: &Path) -> Result<Manifest> {
    let file = path.join(MANIFEST);
    let not_run = |cause| {
        Error::input(format!(
            "{} is not a run's folder: cannot read {MANIFEST}: {cause}",
            path.display()
        ))
    };
    Manifest::from_toml(&fs::read_to_string(&file).map_err(not_run)?, &file)
}

impl RunFolder {
    /// The trained bots that the run in a folder has used.
    pub fn copies_at(path: &Path, manifest: &Manifest) -> RunCopies {
        let recipe = manifest.settings.recipe as u8;
        RunCopies::of_earlier_run(Earlier { folder: path.join(JOURNAL), recipe })
    }

    /// The usual cache, with this run's own bots before it.
    pub fn cache(&self, manifest: &Manifest) -> Cache {
        Cache::default().for_run(Arc::new(Self::copies_at(&self.path, manifest)))
    }

    /// Whether a folder is a run's.
    #[cfg(feature = "cli")]
    pub fn is_at(path: &Path) -> bool {
        path.join(MANIFEST).is_file()
    }

    /// Opens a run that others may read at the same time, but not play into.
    pub fn open(path: &Path) -> Result<(Self, Manifest)> {
        // No lock file is left in a folder that is not a run's.
        read_manifest(path)?;
        let folder = Self::lock(path, File::try_lock_shared)?;
        Lease::check_vacant(path)?;
        Ok((folder, read_manifest(path)?))
    }

    pub(super) fn lock(
        path: &Path,
        attempt: fn(&File) -> Result<(), TryLockError>,
    ) -> Result<Self> {
        // A read-only folder is no reason to refuse, and where locks do not work the lease serves.
        let lock_path = path.join(LOCK);
        let lock = files::open_lock(&lock_path).or_else(|_| File::open(&lock_path)).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(attempt) {
            return Err(in_use(path));
        }
        Ok(Self {
            path: path.into(),
            #[cfg(feature = "reports")]
            outputs: super::Outputs::new(path),
            #[cfg(feature = "reports")]
            lease: None,
            _lock: lock,
        })
    }

    pub fn journal(&self) -> PathBuf {
        self.path.join(JOURNAL)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn read_tallies<T: DeserializeOwned>(&self) -> Result<T> {
        let path = self.path.join(TALLIES);
        let bytes = fs::read(&path).map_err(|cause| {
            Error::input(format!("cannot read {}: {cause}. Did the run finish?", path.display()))
        })?;
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::input(format!("{} is damaged or cut short: {cause}", path.display()))
        };
        let sealed: Sealed = serde_json::from_slice(&bytes).map_err(|cause| damaged(&cause))?;
        if sealed.checksum != checksum(&sealed.tallies) {
            return Err(damaged(&"its checksum is wrong"));
        }
        serde_json::from_str(sealed.tallies.get()).map_err(|cause| damaged(&cause))
    }
}
