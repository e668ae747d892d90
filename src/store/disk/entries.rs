//! Listing and clearing a cache's folder.

use std::fs::{self, TryLockError};
use std::path::{Path, PathBuf};

use super::workspace::{self, id_of};
use super::{Disk, Medium};
use crate::error::{Error, FileContext, Result};
use crate::host::files;
use crate::store::sealed::{KINDS, Sealed, Unusable};
use crate::text::printable;

/// A file in the cache, or the folder of work that was interrupted.
pub struct CacheEntry {
    pub id: String,
    pub path: PathBuf,
    pub label: String,
    pub about: String,
    pub bytes: u64,
}

impl CacheEntry {
    /// Lists only the files with urlab's own names, so that clearing the cache cannot remove
    /// anything else in the folder.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>> {
        if !folder.exists() {
            return Ok(Vec::new());
        }
        let listing = fs::read_dir(folder).cannot("read", folder)?;
        let mut entries: Vec<Self> =
            listing.flatten().filter_map(|entry| Self::at(entry.path())).collect();
        entries.sort_by(|a, b| (&a.label, &a.id).cmp(&(&b.label, &b.id)));
        Ok(entries)
    }

    fn at(path: PathBuf) -> Option<Self> {
        let id = id_of(&path);
        let kind = path.extension()?.to_str()?;
        let is_ours = id.len() == 16 && u64::from_str_radix(id, 16).is_ok();
        let is_work = kind == workspace::EXTENSION;
        let (parts, bytes) = if is_ours && is_work && path.is_dir() {
            (files::children(&path), workspace::bytes(&path))
        } else if is_ours && KINDS.contains(&kind) && path.file_stem()? == id {
            (vec![path.clone()], path.metadata().map_or(0, |file| file.len()))
        } else {
            return None;
        };
        let header_of =
            |part: &PathBuf| Ok::<_, Unusable>(Sealed::peek(Disk.open(part)?.bytes)?.header);
        let header = parts.iter().map(header_of).min_by_key(Result::is_err);
        let label = header.iter().flatten().map(|header| printable(&header.label)).collect();
        let about = match header {
            Some(Ok(header)) if !is_work => printable(&header.about),
            Some(Err(fault)) if !is_work => format!("unusable {kind}: {fault}"),
            _ => "unfinished work, from which a solve continues".into(),
        };
        Some(Self { id: id.into(), label, about, bytes, path })
    }

    pub fn remove(&self) -> Result<()> {
        let lock = workspace::lock_file(&self.path)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::failure(format!("another run is making {}", self.path.display())));
        }
        files::remove(&self.path)
    }
}
