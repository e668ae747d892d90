//! Finding the game records that a command names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::{Error, Result, files};

/// Each named file, and each .toml and .json file of a named folder that is not hidden or left out.
/// A file that is named twice counts once.
pub fn paths(sources: &[PathBuf], is_left_out: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let is_record = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        (name.ends_with(".toml") || name.ends_with(".json"))
            && !name.starts_with('.')
            && !is_left_out(path)
    };
    let mut paths = Vec::new();
    for source in sources {
        if !source.is_dir() {
            paths.push(source.clone());
            continue;
        }
        let mut found: Vec<PathBuf> =
            files::children(source).into_iter().filter(is_record).collect();
        if found.is_empty() {
            return Err(Error::input(format!(
                "{} has no .toml or .json records",
                source.display()
            )));
        }
        found.sort();
        paths.extend(found);
    }
    let mut seen = BTreeSet::new();
    paths.retain(|path| seen.insert(path.canonicalize().unwrap_or(path.clone())));
    Ok(paths)
}
