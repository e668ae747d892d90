//! What a run keeps beside its journal, so that it plays on and replays whatever becomes of the
//! cache.

use std::collections::BTreeMap;
#[cfg(feature = "reports")]
use std::path::Path;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use super::medium::{Durability, Location};
use crate::error::Result;
use crate::progress::locked;

/// A trained bot, and the tolerance of a table that stood in for the usual one.
#[cfg(feature = "reports")]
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

    #[cfg(feature = "reports")]
    pub fn is_copy(path: &Path) -> bool {
        path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|own| extension == *own))
    }

    /// Where the copy of this name is, if it has been written.
    pub fn file(&self, name: &str) -> Option<Location> {
        let earlier = self.earlier.as_ref().map(|earlier| &earlier.folder);
        Some(self.folder.get().or(earlier)?.join(name).into())
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        let written = || Some((*self.file(name)?.open().ok()?.bytes).as_ref().to_vec());
        locked(&self.waiting).get(name).cloned().or_else(written)
    }

    pub fn keep(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        match self.folder.get() {
            Some(folder) => write(folder.join(name).into(), &bytes),
            None => {
                locked(&self.waiting).insert(name.into(), bytes);
                Ok(())
            }
        }
    }

    /// Writes the copies that wait, and later ones as they come.
    #[cfg(feature = "reports")]
    pub fn attach(&self, folder: &Path) -> Result<()> {
        self.write_into(self.folder.get_or_init(|| folder.into()))
    }

    /// Writes the copies that wait.
    #[cfg(feature = "reports")]
    pub fn write_into(&self, folder: &Path) -> Result<()> {
        let waiting = locked(&self.waiting);
        waiting.iter().try_for_each(|(name, bytes)| write(folder.join(name).into(), bytes))
    }
}

fn write(Location { medium, path }: Location, bytes: &[u8]) -> Result<()> {
    medium.write(&path, Durability::Synced, Box::new(|file| file.write_all(bytes)))
}
