//! Writing a file so that it is either whole or absent.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use crate::error::{FileContext, Result};

/// Writes beside `path` and renames, so that no reader sees half a file and a failure leaves the old one.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> std::io::Result<()>) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created like any other file, rather than with tempfile's private mode.
    let created = tempfile::Builder::new().suffix(".partial").make_in(folder, |path| File::create_new(path));
    let mut file = created.cannot("write", path)?;
    write(file.as_file_mut()).cannot("write", path)?;
    file.persist(path).map(drop).cannot("write", path)
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    replace(path, |file| file.write_all(bytes.as_ref()))
}
