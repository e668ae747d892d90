//! Files that last as long as their cache does.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use super::medium::{Durability, Fill, Medium, Opened, ReadAt, Scratch, Workspace};
use crate::error::{FileContext, Result};
use crate::host;
use crate::progress::{Progress, locked};

#[derive(Clone, Default)]
pub struct Memory {
    files: Arc<Mutex<BTreeMap<PathBuf, MemoryFile>>>,
    /// The workspaces that live runs hold.
    held: Arc<Mutex<BTreeMap<PathBuf, Weak<()>>>>,
}

/// Bytes that are kept as words, so that they are aligned.
#[derive(Clone)]
struct MemoryFile {
    words: Arc<Vec<u64>>,
    length: usize,
}

struct MemoryWorkspace {
    memory: Memory,
    path: PathBuf,
    _hold: Arc<()>,
}

impl std::fmt::Debug for Memory {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Memory")
    }
}

impl Medium for Memory {
    fn open(&self, path: &Path) -> io::Result<Opened> {
        let file = locked(&self.files).get(path).cloned().ok_or(ErrorKind::NotFound)?;
        Ok(Opened { bytes: Box::new(file.clone()), reader: Box::new(file) })
    }

    fn write(&self, path: &Path, _: Durability, fill: Fill<'_>) -> Result<()> {
        let mut sink = Cursor::new(Vec::new());
        fill(&mut sink).cannot("write", path)?;
        let bytes = sink.into_inner();
        let length = bytes.len();
        let mut words = vec![0_u64; length.div_ceil(size_of::<u64>())];
        bytemuck::cast_slice_mut(&mut words)[..length].copy_from_slice(&bytes);
        locked(&self.files).insert(path.into(), MemoryFile { words: words.into(), length });
        Ok(())
    }

    fn children(&self, folder: &Path) -> Vec<PathBuf> {
        locked(&self.files).keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
    }

    fn remove(&self, path: &Path) -> Result<()> {
        locked(&self.files).retain(|own, _| !own.starts_with(path));
        Ok(())
    }

    fn scratch(&self, _: &Path, bytes: u64) -> io::Result<Box<dyn Scratch>> {
        Ok(Box::new(Mutex::new(vec![0; bytes as usize])))
    }

    /// A file is held twice while it is written, and the solver needs memory besides.
    fn room_for(&self, _: &Path) -> f64 {
        host::memory::free().map_or(f64::INFINITY, |bytes| bytes as f64 / 3.0)
    }

    /// It never waits, since a browser cannot. Two runs that make one file each do the work.
    fn claim(&self, path: &Path, _: &dyn Progress) -> Result<Box<dyn Workspace>> {
        let mut held = locked(&self.held);
        held.retain(|_, hold| hold.strong_count() > 0);
        let mut paths = (0_u64..).map(|number| path.with_extension(format!("{number}.work")));
        let path = paths.find(|path| !held.contains_key(path)).expect("few are held");
        let hold = Arc::new(());
        held.insert(path.clone(), Arc::downgrade(&hold));
        Ok(Box::new(MemoryWorkspace { memory: self.clone(), path, _hold: hold }))
    }
}

impl Workspace for MemoryWorkspace {
    fn path(&self) -> &Path {
        &self.path
    }

    fn clear(self: Box<Self>) -> Result<()> {
        self.memory.remove(&self.path)
    }
}

impl AsRef<[u8]> for MemoryFile {
    fn as_ref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.length]
    }
}

fn copy_out(bytes: &[u8], offset: u64, target: &mut [u8]) -> io::Result<()> {
    io::Read::read_exact(&mut bytes.get(offset as usize..).unwrap_or_default(), target)
}

impl ReadAt for MemoryFile {
    fn read_at(&self, offset: u64, target: &mut [u8]) -> io::Result<()> {
        copy_out(self.as_ref(), offset, target)
    }
}

impl ReadAt for Mutex<Vec<u8>> {
    fn read_at(&self, offset: u64, target: &mut [u8]) -> io::Result<()> {
        copy_out(&locked(self), offset, target)
    }
}

impl Scratch for Mutex<Vec<u8>> {
    fn write_at(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let mut all = locked(self);
        let mut cursor = Cursor::new(&mut *all);
        cursor.set_position(offset);
        io::Write::write_all(&mut cursor, bytes)
    }
}
