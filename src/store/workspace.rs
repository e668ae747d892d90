//! A run's own folder for unfinished work, which outlives a kill.
//!
//! Many cluster file systems have no locks, or none between nodes, so two runs may make one file at
//! once. They never share a folder. Each starts with links to the others' finished files, and
//! removes only what no live run can be using.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::id_of;
use crate::error::{Error, FileContext, Result};
use crate::files;

pub const EXTENSION: &str = "work";
/// A file that is locked while its run lives.
const OWNER: &str = "owner";

pub struct Workspace {
    pub path: PathBuf,
    owner: File,
}

impl Workspace {
    /// A new one for making the file `target`, with all that other runs have finished towards it.
    pub fn create(target: &Path) -> Result<Self> {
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
            // Earlier releases kept one folder with no owner, under the target's own name.
            let is_abandoned = other == target.with_extension(EXTENSION)
                || files::has_dead_owner(&other.join(OWNER));
            if link_finished_files(&other, &path) && is_abandoned {
                let _only_tidying = files::remove(&other);
            }
        }
        Ok(Self { path, owner })
    }

    /// Removes the folder, unless the machine failed and another try could continue from it.
    pub fn close<T>(self, outcome: Result<T>) -> Result<T> {
        // Windows and NFS cannot remove a folder that holds an open file.
        drop(self.owner);
        if outcome.as_ref().err().is_none_or(Error::is_bad_input) {
            files::remove(&self.path)?;
        }
        outcome
    }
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

    fn with_layer(cache: &Path) -> Workspace {
        let workspace = Workspace::create(&cache.join("0123456789abcdef.table")).unwrap();
        if !workspace.path.join("a.layer").exists() {
            fs::write(workspace.path.join("a.layer"), workspace.path.to_str().unwrap()).unwrap();
        }
        workspace
    }

    fn layer(folder: &Path) -> PathBuf {
        fs::read_to_string(folder.join("a.layer")).unwrap().into()
    }

    #[test]
    fn a_run_starts_from_a_live_runs_work_and_either_may_end_first() {
        let cache = tempfile::tempdir().unwrap();
        let first = with_layer(cache.path());
        let origin = first.path.clone();
        with_layer(cache.path()).close(Ok(())).unwrap();
        assert_eq!(layer(&first.path), origin);
        let last = with_layer(cache.path());
        first.close(Ok(())).unwrap();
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
            next.close(Ok(())).unwrap();
            assert_eq!(layer(&origin), origin);
        }
    }

    #[test]
    fn the_work_of_an_earlier_release_is_continued_and_cleared() {
        let cache = tempfile::tempdir().unwrap();
        let old = cache.path().join("0123456789abcdef.work");
        fs::create_dir(&old).unwrap();
        fs::write(old.join("a.layer"), "old").unwrap();
        assert_eq!(layer(&with_layer(cache.path()).path), Path::new("old"));
        assert!(!old.exists());
    }
}
