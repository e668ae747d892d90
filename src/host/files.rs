//! Writing a file so that it is either whole or absent, and opening one to lock it.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

#[cfg(feature = "cli")]
use crate::error::{Error, Remedy};
use crate::error::{FileContext, Result};

/// Ends the name of a file or folder that is still being written.
pub const PARTIAL: &str = ".partial";

/// Writes beside `path`, syncs and renames, so that a reader, a failure or a crash finds the old
/// file or the new one.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    replace_unsynced(path, |file| {
        write(file)?;
        sync(file)
    })?;
    sync_folder(parent(path));
    Ok(())
}

/// As [`replace`] without waiting for the disk. It suits a file that has a checksum and can be made
/// again.
pub fn replace_unsynced(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<()> {
    // Created like any other file, rather than with tempfile's private mode.
    let created = tempfile::Builder::new()
        .suffix(PARTIAL)
        .make_in(parent(path), |path| File::create_new(path));
    let mut file = created.cannot("write", path)?;
    write(file.as_file_mut()).cannot("write", path)?;
    // Unlike tempfile's `persist`, the standard rename can replace an open file on recent Windows.
    let mut partial = file.into_temp_path();
    fs::rename(&partial, path).cannot("write", path)?;
    partial.disable_cleanup(true);
    Ok(())
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    replace(path, |file| file.write_all(bytes.as_ref()))
}

/// The one rule for a file that a user names as a command's output. What is there already is
/// replaced only on request, or if `is_same_work` finds that nothing would be lost.
#[cfg(feature = "cli")]
pub fn check_replaceable(
    path: &Path,
    overwrite: bool,
    is_same_work: impl FnOnce(&Path) -> bool,
) -> Result<()> {
    match path.metadata() {
        Ok(there) if !there.is_file() => {
            Err(Error::input(format!("{} is not a file: choose another name", path.display())))
        }
        Ok(there) if there.len() > 0 && !overwrite && !is_same_work(path) => {
            let message = format!("{} is there already: choose another file", path.display());
            Err(Error::input(message).with_remedy(Remedy::Reuse))
        }
        _ => Ok(()),
    }
}

pub fn checksum(path: &Path) -> io::Result<u64> {
    let mut file = File::open(path)?;
    let mut hasher = Xxh3::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hasher.digest()),
            length => hasher.update(&buffer[..length]),
        }
    }
}

/// Waits until the file is on the disk. A file system that cannot sync is no reason to fail.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => {
            Ok(())
        }
        synced => synced,
    }
}

/// Makes the renames in a folder survive a crash, where the system can. If it cannot, the old files
/// are still whole.
pub fn sync_folder(folder: &Path) {
    if cfg!(unix) {
        let _best_effort = File::open(folder).and_then(|folder| folder.sync_all());
    }
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn parent(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether this is what a write leaves behind when it is killed.
pub fn is_partial(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(".tmp") && name.ends_with(PARTIAL)
}

/// What a folder holds, or nothing if it cannot be read.
pub fn children(folder: &Path) -> Vec<std::path::PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Removes a file or a whole folder, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    match removed {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.cannot("remove", path),
    }
}

/// Windows cannot lock a file that is open only to append. NFS needs read access to share a lock,
/// and write to own it.
pub fn open_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Clusters run Linux, so other systems need no name to tell their nodes apart.
fn host() -> String {
    let name = fs::read_to_string("/proc/sys/kernel/hostname");
    name.unwrap_or_else(|_| format!("{}\n", std::env::consts::OS))
}

/// Locks an empty file for as long as it is open. If locks work there, the file then starts with the
/// host's name.
pub fn mark_owner(file: &mut File, path: &Path) -> io::Result<()> {
    // Some file systems grant every lock, so a lock counts only if a second one is refused.
    if file.try_lock().is_ok() && is_locked(path) {
        file.write_all(host().as_bytes())?;
    }
    Ok(())
}

pub fn is_locked(path: &Path) -> bool {
    let attempt = File::open(path).map(|file| file.try_lock_shared());
    matches!(attempt, Ok(Err(TryLockError::WouldBlock)))
}

/// Whether the process that [marked](mark_owner) this file has surely ended. A free lock proves that
/// only on the host that took it.
pub fn has_dead_owner(path: &Path) -> bool {
    let is_from_here = fs::read_to_string(path).is_ok_and(|text| text.starts_with(&host()));
    is_from_here && File::open(path).is_ok_and(|file| file.try_lock_shared().is_ok())
}
