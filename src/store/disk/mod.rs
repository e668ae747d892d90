//! Files in a folder that runs on any number of machines may share.

#[cfg(feature = "cli")]
mod entries;
mod workspace;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use memmap2::Mmap;
use positioned_io::{ReadAt as _, WriteAt as _};

#[cfg(feature = "cli")]
pub use self::entries::CacheEntry;
use self::workspace::DiskWorkspace;
use super::medium::{Durability, Fill, Medium, Opened, ReadAt, Scratch, Workspace};
use crate::error::{FileContext, Result};
use crate::host::files;
use crate::progress::Progress;

#[derive(Debug)]
pub struct Disk;

impl Medium for Disk {
    fn open(&self, path: &Path) -> io::Result<Opened> {
        let file = File::open(path)?;
        Ok(Opened { bytes: Box::new(map(&file)?), reader: Box::new(file) })
    }

    fn write(&self, path: &Path, durability: Durability, fill: Fill<'_>) -> Result<()> {
        match durability {
            Durability::Synced => {
                let folder = files::parent(path);
                fs::create_dir_all(folder).cannot("create", folder)?;
                files::replace(path, |file| fill(file))
            }
            Durability::Unsynced => files::replace_unsynced(path, |file| fill(file)),
        }
    }

    fn children(&self, folder: &Path) -> Vec<PathBuf> {
        files::children(folder)
    }

    fn remove(&self, path: &Path) -> Result<()> {
        files::remove(path)
    }

    fn scratch(&self, folder: &Path, bytes: u64) -> io::Result<Box<dyn Scratch>> {
        let file = tempfile::tempfile_in(folder)?;
        file.set_len(bytes)?;
        Ok(Box::new(RwLock::new(file)))
    }

    fn room_for(&self, path: &Path) -> f64 {
        let mut places = path.ancestors().chain([Path::new(".")]);
        let free = places.find_map(|place| fs4::available_space(place).ok());
        let sizes = workspace::all_for(path).into_iter().map(|folder| workspace::bytes(&folder));
        free.map_or(f64::INFINITY, |free| (free + sizes.max().unwrap_or(0)) as f64)
    }

    fn claim(&self, path: &Path, progress: &dyn Progress) -> Result<Box<dyn Workspace>> {
        Ok(Box::new(DiskWorkspace::create(path, workspace::wait_for_lock(path, progress)?)?))
    }
}

impl ReadAt for File {
    fn read_at(&self, offset: u64, target: &mut [u8]) -> io::Result<()> {
        self.read_exact_at(offset, target)
    }
}

impl ReadAt for RwLock<File> {
    fn read_at(&self, offset: u64, target: &mut [u8]) -> io::Result<()> {
        self.read().unwrap_or_else(PoisonError::into_inner).read_exact_at(offset, target)
    }
}

impl Scratch for RwLock<File> {
    fn write_at(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.write().unwrap_or_else(PoisonError::into_inner).write_all_at(offset, bytes)
    }
}

/// Mapping lets processes share one copy of a table of a gigabyte instead of each reading its own.
#[expect(unsafe_code)]
fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: urlab never changes a stored file. It replaces one by rename, which leaves mapped
    // pages as they were.
    let map = unsafe { Mmap::map(file) }?;
    #[cfg(target_os = "linux")]
    let _only_a_hint = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
