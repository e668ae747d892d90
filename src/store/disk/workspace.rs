//! A run's own folder for unfinished work, which outlives a kill.
//!
//! Many cluster file systems have no locks, or none between nodes, so two runs may make one file at
//! once. They never share a folder. Each starts with links to the others' finished files, and
//! removes only what no live run can be using.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::{FileContext, Result};
use crate::host::files;
use crate::progress::{Progress, check_cancelled};
use crate::store::medium::Workspace;

pub const EXTENSION: &str = "work";
/// A file that is locked while its run lives.
const OWNER: &str = "owner";
const LOCK_POLL: Duration = Duration::from_millis(50);

pub struct DiskWorkspace {
    path: PathBuf,
    owner: File,
    /// It only prevents duplicate work, and correctness does not depend on it.
    _lock: File,
}

impl DiskWorkspace {
    /// A new one for making the file `target`, with all that other runs have finished towards it.
    pub fn create(target: &Path, lock: File) -> Result<Self> {
        let cache = files::parent(target);
        let others = all_for(target);
        let path = tempfile::Builder::new()
            .prefix(&format!("{}.", id_of(target)))
            .suffix(&format!(".{EXTENSION}"))
            .tempdir_in(cache)
            .cannot("write to", cache)?
            .keep();
        let mut owner = files::open_lock(&path.join(OWNER)).cannot("write to", &path)?;
        files::mark_owner(&mut owner, &path.join(OWNER)).cannot("write to", &path)?;
        for other in others {
            let is_abandoned = files::has_dead_owner(&other.join(OWNER));
            if link_finished_files(&other, &path) && is_abandoned {
                let _only_tidying = files::remove(&other);
            }
        }
        Ok(Self { path, owner, _lock: lock })
    }
}

impl Workspace for DiskWorkspace {
    fn path(&self) -> &Path {
        &self.path
    }

    fn clear(self: Box<Self>) -> Result<()> {
        // Windows and NFS cannot remove a folder that holds an open file.
        drop(self.owner);
        files::remove(&self.path)
    }
}

/// A file and its workspaces have names that start with the same id.
pub fn id_of(path: &Path) -> &str {
    path.file_prefix().and_then(|id| id.to_str()).unwrap_or_default()
}

/// Lock files are never removed, since two runs could then lock different files of one name.
pub fn lock_file(target: &Path) -> Result<File> {
    let folder = target.with_file_name("locks");
    fs::create_dir_all(&folder).cannot("create", &folder)?;
    let path = folder.join(id_of(target));
    files::open_lock(&path).cannot("create", &path)
}

pub fn wait_for_lock(target: &Path, progress: &dyn Progress) -> Result<File> {
    let lock = lock_file(target)?;
    // Other errors mean a file system without locks, where each run does the work by itself.
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        progress.note(&format!("Waiting for another run that is making {}", target.display()));
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            check_cancelled(progress)?;
            std::thread::sleep(LOCK_POLL);
        }
    }
    Ok(lock)
}

pub fn bytes(workspace: &Path) -> u64 {
    files::children(workspace).iter().filter_map(|part| Some(part.metadata().ok()?.len())).sum()
}

/// The workspaces for making the file `target`.
pub fn all_for(target: &Path) -> Vec<PathBuf> {
    let mut paths = files::children(files::parent(target));
    paths.retain(|path| {
        id_of(path) == id_of(target) && path.extension().is_some_and(|kind| kind == EXTENSION)
    });
    paths
}

/// Returns whether all of them came across. One that did not is made again.
fn link_finished_files(from: &Path, to: &Path) -> bool {
    let mut has_all = true;
    for source in files::children(from) {
        let target = to.join(source.file_name().unwrap_or_default());
        if !files::is_partial(&source) && !target.exists() {
            has_all &=
                fs::hard_link(&source, &target).is_ok() || fs::copy(&source, &target).is_ok();
        }
    }
    has_all
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_layer(cache: &Path) -> Box<DiskWorkspace> {
        let target = cache.join("0123456789abcdef.table");
        let workspace = DiskWorkspace::create(&target, lock_file(&target).unwrap()).unwrap();
        if !workspace.path.join("a.layer").exists() {
            fs::write(workspace.path.join("a.layer"), workspace.path.to_str().unwrap()).unwrap();
        }
        Box::new(workspace)
    }

    fn layer(folder: &Path) -> PathBuf {
        fs::read_to_string(folder.join("a.layer")).unwrap().into()
    }

    #[test]
    fn a_run_starts_from_a_live_runs_work_and_either_may_end_first() {
        let cache = tempfile::tempdir().unwrap();
        let first = with_layer(cache.path());
        let origin = first.path.clone();
        with_layer(cache.path()).clear().unwrap();
        assert_eq!(layer(&first.path), origin);
        let last = with_layer(cache.path());
        first.clear().unwrap();
        assert_eq!(layer(&last.path), origin);
    }

    #[test]
    fn work_is_continued_but_kept_when_its_owner_is_on_another_host_or_had_no_lock() {
        for owner in ["another-node", ""] {
            let cache = tempfile::tempdir().unwrap();
            let origin = with_layer(cache.path()).path;
            fs::write(origin.join(OWNER), owner).unwrap();
            let next = with_layer(cache.path());
            assert_eq!(layer(&next.path), origin);
            next.clear().unwrap();
            assert_eq!(layer(&origin), origin);
        }
    }
}
