//! What a run keeps beside its journal, so that it plays on and replays whatever becomes of the
//! cache.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use crate::error::{FileContext, Result};
use crate::files;
use crate::progress::locked;

/// A trained bot, and the tolerance of a table that stood in for the usual one.
const EXTENSIONS: [&str; 2] = ["bot", "tolerance"];

#[derive(Debug, Default)]
pub struct RunCopies {
    /// `None` for a run that is only now beginning.
    pub earlier: Option<Earlier>,
    /// Bots get ready before a run has a folder, so their copies wait here.
    waiting: Mutex<BTreeMap<String, Vec<u8>>>,
    folder: OnceLock<PathBuf>,
}

/// What a run that is already on the disk began with.
#[derive(Debug)]
pub struct Earlier {
    pub folder: PathBuf,
    /// The number of the recipe by which its bots were trained.
    pub recipe: u8,
}

impl RunCopies {
    pub fn of_earlier_run(earlier: Earlier) -> Self {
        Self { earlier: Some(earlier), ..Self::default() }
    }

    pub fn is_copy(path: &Path) -> bool {
        path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|own| extension == *own))
    }

    /// Where the copy of this name is, if it has been written.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        let earlier = self.earlier.as_ref().map(|earlier| &earlier.folder);
        Some(self.folder.get().or(earlier)?.join(name))
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        locked(&self.waiting).get(name).cloned().or_else(|| fs::read(self.path(name)?).ok())
    }

    pub fn keep(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        match self.folder.get() {
            Some(folder) => files::write(&folder.join(name), bytes),
            None => {
                locked(&self.waiting).insert(name.into(), bytes);
                Ok(())
            }
        }
    }

    /// Writes the copies that wait, and later ones as they come.
    pub fn attach(&self, folder: &Path) -> Result<()> {
        self.write_into(self.folder.get_or_init(|| folder.into()))
    }

    /// Writes the copies that wait.
    pub fn write_into(&self, folder: &Path) -> Result<()> {
        for (name, bytes) in locked(&self.waiting).iter() {
            fs::create_dir_all(folder).cannot("create", folder)?;
            files::write(&folder.join(name), bytes)?;
        }
        Ok(())
    }
}
