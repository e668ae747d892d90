//! Where solved tables, trained bots and the solver's unfinished work are kept.
//!
//! A [`Cache`] gives each key a [`Slot`], whose file is [`Sealed`]. Only a `medium` touches the
//! disk or memory.
//!
//! The solver's layers, checkpoints and overflow go to the same medium as its table. Files are
//! synced before they are renamed, except the layers, which have checksums and can be made again.
//! Locks only save work, since each solve has a folder of its own.

mod copies;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod medium;
mod memory;
mod sealed;

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

pub use copies::{Earlier, RunCopies};
#[cfg(feature = "cli")]
pub use disk::CacheEntry;
use medium::Medium;
pub use medium::{Durability, Location, ReadAt, Scratch};
use memory::Memory;
pub use sealed::{Header, PAYLOAD, Payload, Sealed, Unusable};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, FileContext, Result};
use crate::host;
use crate::progress::Progress;

/// What a path means here. A browser has no disk.
static FILES: LazyLock<Arc<dyn Medium>> = LazyLock::new(|| {
    cfg_select! {
        target_family = "wasm" => Arc::new(Memory::default()),
        _ => Arc::new(disk::Disk),
    }
});

/// Where solved tables and trained bots are kept, so that each is made once. Its clones share them.
///
/// Any path converts into a cache in that folder. The default is the folder that `URLAB_CACHE`
/// names, or else the platform's.
///
/// ```
/// let variant = urlab::Variant::load("finkel+pieces=2")?;
/// let solution = urlab::Solver::new(&variant).cache(urlab::Cache::in_memory()).solve()?;
/// assert!(!solution.path().exists());
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cache {
    folder: Option<Location>,
    /// Those of the run that it serves, if it serves one.
    pub(crate) copies: Option<Arc<RunCopies>>,
}

/// The place of one file, which its key decides.
pub struct Slot {
    pub key: String,
    pub file: Location,
}

impl<P: Into<PathBuf>> From<P> for Cache {
    fn from(folder: P) -> Self {
        Self { folder: Some(folder.into().into()), copies: None }
    }
}

impl From<PathBuf> for Location {
    fn from(path: PathBuf) -> Self {
        Self { medium: Arc::clone(&FILES), path }
    }
}

impl Cache {
    /// An empty cache that touches no file, and lasts as long as it or a clone does.
    pub fn in_memory() -> Self {
        let folder = Location { medium: Arc::new(Memory::default()), path: "<memory>".into() };
        Self { folder: Some(folder), copies: None }
    }

    pub(crate) fn for_run(&self, copies: Arc<RunCopies>) -> Self {
        Self { folder: self.folder.clone(), copies: Some(copies) }
    }

    /// The key of each file of this kind.
    pub(crate) fn keys(&self, kind: &str) -> Vec<String> {
        let Ok(Location { medium, path }) = self.folder() else { return Vec::new() };
        let key = |path: PathBuf| {
            path.extension().filter(|own| *own == kind)?;
            Some(Sealed::peek(medium.open(&path).ok()?.bytes).ok()?.header.key)
        };
        medium.children(&path).into_iter().filter_map(key).collect()
    }

    pub(crate) fn folder(&self) -> Result<Location> {
        let folder = self.folder.clone().or_else(|| Some(host::cache_folder()?.into()));
        folder.ok_or_else(|| {
            Error::failure("this system has no cache folder: set URLAB_CACHE to one")
        })
    }

    pub(crate) fn slot(&self, kind: &str, key: String) -> Result<Slot> {
        debug_assert!(sealed::KINDS.contains(&kind));
        let name = format!("{:016x}.{kind}", xxh3_64(key.as_bytes()));
        Ok(Slot { file: self.folder()?.join(&name), key })
    }
}

impl Slot {
    /// The name of its file, with this extension.
    pub fn name(&self, extension: &str) -> String {
        let path = self.file.path.with_extension(extension);
        path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn open(&self) -> Result<Sealed, Unusable> {
        Sealed::open(&self.file, &self.key)
    }

    /// Opens the slot's file. If there is no valid one, it calls `check_allowed`, which may refuse,
    /// and then `make` with a workspace to write the file.
    pub fn obtain(
        &self,
        progress: &dyn Progress,
        check_allowed: impl FnOnce() -> Result<()>,
        make: impl FnOnce(&Location) -> Result<()>,
    ) -> Result<Sealed> {
        let file = &self.file;
        match self.open() {
            Ok(sealed) => return Ok(sealed),
            Err(Unusable::Missing) => {}
            Err(fault @ Unusable::Damaged(_)) => {
                progress.warn(&format!("not using {file}, as {fault}"))
            }
            Err(fault @ Unusable::Newer(_)) => {
                return Err(Error::input(format!("cannot use {file}: {fault}")));
            }
            Err(fault) => return Err(fault).cannot("read", &file.path),
        }
        check_allowed()?;
        self.work(progress, |workspace| {
            self.open().or_else(|_| {
                let made = make(workspace);
                // Where locks do not work, another run may have made the file even though this one
                // failed to.
                let opened = self.open();
                if opened.is_err() {
                    made?;
                }
                opened.cannot("read", &file.path)
            })
        })
    }

    /// Gives `work` a folder that holds what earlier runs finished towards the slot's file. The
    /// folder is cleared afterwards, unless another try could continue from it.
    pub fn work<T>(
        &self,
        progress: &dyn Progress,
        work: impl FnOnce(&Location) -> Result<T>,
    ) -> Result<T> {
        let workspace = self.file.medium.claim(&self.file.path, progress)?;
        let outcome = work(&self.file.at(workspace.path().into()));
        if outcome.as_ref().err().is_none_or(Error::is_bad_input) {
            workspace.clear()?;
        }
        outcome
    }
}
