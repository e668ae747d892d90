//! Writing a file so that it is either whole or absent, and opening one to lock it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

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
