//! What holds a cache's files, which is the disk or memory.

use std::fmt::{self, Debug};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::Result;
use crate::progress::Progress;

/// Writes the whole of a new file.
pub type Fill<'a> = Box<dyn FnOnce(&mut dyn Sink) -> io::Result<()> + 'a>;

/// Files that are written once and never changed.
pub trait Medium: Debug + Send + Sync {
    fn open(&self, path: &Path) -> io::Result<Opened>;

    /// A reader finds the old file or the whole new one.
    fn write(&self, path: &Path, durability: Durability, fill: Fill<'_>) -> Result<()>;

    /// What a folder holds, or nothing if it cannot be read.
    fn children(&self, folder: &Path) -> Vec<PathBuf>;

    /// Removes a file or a whole folder, if it is there.
    fn remove(&self, path: &Path) -> Result<()>;

    /// Zeroed bytes that have no name, so that a kill leaves nothing behind.
    fn scratch(&self, folder: &Path, bytes: u64) -> io::Result<Box<dyn Scratch>>;

    /// The bytes that making this file may take, counting what an interrupted run has finished.
    fn room_for(&self, path: &Path) -> f64;

    /// Takes the right to make this file, waiting for any other run that has it.
    fn claim(&self, path: &Path, progress: &dyn Progress) -> Result<Box<dyn Workspace>>;
}

/// One run's own folder for unfinished work, which starts with what earlier runs finished.
pub trait Workspace {
    fn path(&self) -> &Path;

    /// Removes the folder. One that is only dropped stays, for another try to continue from.
    fn clear(self: Box<Self>) -> Result<()>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    /// It survives a crash of the machine.
    Synced,
    /// For work in progress, whose checksum shows if a crash has spoiled it.
    Unsynced,
}

pub trait Sink: Write + Seek {}

impl<T: Write + Seek> Sink for T {}

pub trait ReadAt: Send + Sync {
    fn read_at(&self, offset: u64, target: &mut [u8]) -> io::Result<()>;
}

/// It grows when it is written past its end.
pub trait Scratch: ReadAt {
    fn write_at(&self, offset: u64, bytes: &[u8]) -> io::Result<()>;
}

/// Two ways to read one file.
pub struct Opened {
    /// Aligned for any number. On the disk, the parts that are touched come to take memory.
    pub bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    /// Takes no memory, and holds the file open.
    pub reader: Box<dyn ReadAt>,
}

/// A file or a folder on some medium.
#[derive(Clone, Debug)]
pub struct Location {
    pub medium: Arc<dyn Medium>,
    pub path: PathBuf,
}

impl Location {
    pub fn at(&self, path: PathBuf) -> Self {
        Self { medium: Arc::clone(&self.medium), path }
    }

    pub fn join(&self, name: &str) -> Self {
        self.at(self.path.join(name))
    }

    pub fn open(&self) -> io::Result<Opened> {
        self.medium.open(&self.path)
    }

    pub fn remove(&self) -> Result<()> {
        self.medium.remove(&self.path)
    }

    pub fn scratch(&self, bytes: usize) -> io::Result<Box<dyn Scratch>> {
        self.medium.scratch(&self.path, bytes as u64)
    }

    pub fn room(&self) -> f64 {
        self.medium.room_for(&self.path)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.path.display(), f)
    }
}
