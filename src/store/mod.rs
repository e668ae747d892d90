//! Where solved tables and trained bots are kept between runs.

mod copies;
mod sealed;
mod workspace;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use copies::{Earlier, RunCopies};
pub use sealed::{Header, PAYLOAD, Payload, Sealed, Unusable};
use xxhash_rust::xxh3::xxh3_64;

use self::workspace::{EXTENSION as WORKSPACE, Workspace};
use crate::error::{Error, FileContext, Result};
use crate::files;
use crate::progress::{Progress, check_cancelled};
use crate::text::printable;

const LOCK_POLL: std::time::Duration = std::time::Duration::from_millis(50);
const KINDS: [&str; 2] = ["table", "bot"];

/// The default is the folder that `URLAB_CACHE` names, or the platform's.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    folder: Option<PathBuf>,
    /// Those of the run that it serves, if it serves one.
    pub copies: Option<Arc<RunCopies>>,
}

/// The place of one file, which its key decides.
pub struct Slot {
    pub key: String,
    pub path: PathBuf,
}

/// A run's right to make a slot's file. The lock only prevents duplicate work, and correctness does
/// not depend on it.
pub struct Claim {
    workspace: Workspace,
    _lock: File,
}

/// A file in the cache, or the folder of work that was interrupted.
pub struct CacheEntry {
    pub id: String,
    pub path: PathBuf,
    pub label: String,
    pub about: String,
    pub bytes: u64,
}

impl<P: Into<PathBuf>> From<P> for Cache {
    fn from(folder: P) -> Self {
        Self { folder: Some(folder.into()), copies: None }
    }
}

impl Cache {
    pub fn for_run(&self, copies: Arc<RunCopies>) -> Self {
        Self { folder: self.folder.clone(), copies: Some(copies) }
    }

    /// The key of each file of this kind.
    pub fn keys(&self, kind: &str) -> Vec<String> {
        let paths = self.folder().map(|folder| files::children(&folder)).unwrap_or_default();
        let of_kind = paths.iter().filter(|path| path.extension().is_some_and(|own| own == kind));
        of_kind.filter_map(|path| Some(Sealed::peek(path).ok()?.header.key)).collect()
    }

    pub fn folder(&self) -> Result<PathBuf> {
        let named = || {
            std::env::var_os("URLAB_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from)
        };
        let folder =
            self.folder.clone().or_else(named).or_else(|| Some(dirs::cache_dir()?.join("urlab")));
        folder.ok_or_else(|| {
            Error::failure("this system has no cache folder: set URLAB_CACHE to one")
        })
    }

    pub fn slot(&self, kind: &str, key: String) -> Result<Slot> {
        debug_assert!(KINDS.contains(&kind));
        Ok(Slot {
            path: self.folder()?.join(format!("{:016x}.{kind}", xxh3_64(key.as_bytes()))),
            key,
        })
    }

    /// Lists only the files with urlab's own names, so that clearing the cache cannot remove
    /// anything else in the folder.
    pub fn entries(&self) -> Result<Vec<CacheEntry>> {
        let folder = self.folder()?;
        if !folder.exists() {
            return Ok(Vec::new());
        }
        let mut entries: Vec<CacheEntry> =
            paths(&folder).cannot("read", &folder)?.filter_map(CacheEntry::at).collect();
        entries.sort_by(|a, b| (&a.label, &a.id).cmp(&(&b.label, &b.id)));
        Ok(entries)
    }
}

fn paths(folder: &Path) -> std::io::Result<impl Iterator<Item = PathBuf> + use<>> {
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()))
}

/// A slot's file and its workspaces have names that start with the same id.
fn id_of(path: &Path) -> &str {
    path.file_prefix().and_then(|id| id.to_str()).unwrap_or_default()
}

impl CacheEntry {
    fn at(path: PathBuf) -> Option<Self> {
        let id = id_of(&path);
        let kind = path.extension()?.to_str()?;
        let is_ours = id.len() == 16 && u64::from_str_radix(id, 16).is_ok();
        let parts: Vec<PathBuf> = match kind {
            WORKSPACE if is_ours => paths(&path).ok()?.collect(),
            _ if is_ours && KINDS.contains(&kind) && path.file_stem()? == id => vec![path.clone()],
            _ => return None,
        };
        let header = parts
            .iter()
            .map(|part| Sealed::peek(part).map(|sealed| sealed.header))
            .min_by_key(Result::is_err);
        let label = header.iter().flatten().map(|header| printable(&header.label)).collect();
        let about = match header {
            Some(Ok(header)) if kind != WORKSPACE => printable(&header.about),
            Some(Err(fault)) if kind != WORKSPACE => format!("unusable {kind}: {fault}"),
            _ => "unfinished work, from which a solve continues".into(),
        };
        let bytes = parts.iter().filter_map(|part| Some(part.metadata().ok()?.len())).sum();
        Some(Self { id: id.into(), label, about, bytes, path })
    }

    pub fn remove(&self) -> Result<()> {
        let lock = lock_file(&self.path)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::failure(format!("another run is making {}", self.path.display())));
        }
        files::remove(&self.path)
    }
}

/// Lock files are never removed, since two runs could then lock different files of one name.
fn lock_file(path: &Path) -> Result<File> {
    let folder = path.with_file_name("locks");
    fs::create_dir_all(&folder).cannot("create", &folder)?;
    let path = folder.join(id_of(path));
    files::open_lock(&path).cannot("create", &path)
}

impl Slot {
    /// What the names of its files start with.
    pub fn id(&self) -> &str {
        id_of(&self.path)
    }

    /// As [`Self::obtain`] for a small file, of which a run keeps a copy and prefers that.
    pub fn obtain_and_keep(
        &self,
        copies: Option<&RunCopies>,
        progress: &dyn Progress,
        check_allowed: impl FnOnce() -> Result<()>,
        make: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Sealed> {
        let Some(copies) = copies else { return self.obtain(progress, check_allowed, make) };
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(copy) = copies.path(&name).and_then(|path| Sealed::open(&path, &self.key).ok())
        {
            return Ok(copy);
        }
        let sealed = self.obtain(progress, check_allowed, make)?;
        copies.keep(&name, sealed.bytes().into())?;
        Ok(sealed)
    }

    /// Opens the slot's file. If there is no valid one, it calls `check_allowed`, which may refuse,
    /// and then `make` with a workspace to write the file.
    pub fn obtain(
        &self,
        progress: &dyn Progress,
        check_allowed: impl FnOnce() -> Result<()>,
        make: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Sealed> {
        let path = self.path.display();
        match Sealed::open(&self.path, &self.key) {
            Ok(sealed) => return Ok(sealed),
            Err(Unusable::Missing) => {}
            Err(fault @ Unusable::Damaged(_)) => {
                progress.warn(&format!("not using {path}, as {fault}"))
            }
            Err(fault @ Unusable::Newer(_)) => {
                return Err(Error::input(format!("cannot use {path}: {fault}")));
            }
            Err(fault) => return Err(fault).cannot("read", &self.path),
        }
        check_allowed()?;
        let claim = self.claim(progress)?;
        let sealed = Sealed::open(&self.path, &self.key).or_else(|_| {
            let made = make(claim.workspace());
            // Where locks do not work, another run may have made the file even though this one
            // failed to.
            let opened = Sealed::open(&self.path, &self.key);
            if opened.is_err() {
                made?;
            }
            opened.cannot("read", &self.path)
        });
        claim.release(sealed)
    }

    /// The size of the most work that any run has left towards the slot's file.
    pub fn unfinished_bytes(&self) -> u64 {
        let workspaces = workspace::all_for(&self.path).into_iter().filter_map(CacheEntry::at);
        workspaces.map(|entry| entry.bytes).max().unwrap_or(0)
    }

    /// Whether the slot has a valid file.
    pub fn is_filled(&self) -> bool {
        Sealed::open(&self.path, &self.key).is_ok()
    }

    /// Waits for any other run that holds the slot.
    pub fn claim(&self, progress: &dyn Progress) -> Result<Claim> {
        let lock = lock_file(&self.path)?;
        // Other errors mean a file system without locks, where each run does the work in its own
        // workspace.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            progress
                .note(&format!("Waiting for another run that is making {}", self.path.display()));
            while let Err(TryLockError::WouldBlock) = lock.try_lock() {
                check_cancelled(progress)?;
                std::thread::sleep(LOCK_POLL);
            }
        }
        Ok(Claim { workspace: Workspace::create(&self.path)?, _lock: lock })
    }
}

impl Claim {
    /// A folder for unfinished work, which holds what earlier runs finished.
    pub fn workspace(&self) -> &Path {
        &self.workspace.path
    }

    /// Clears the workspace, unless the machine failed and another try could continue from it.
    pub fn release<T>(self, outcome: Result<T>) -> Result<T> {
        self.workspace.close(outcome)
    }
}
