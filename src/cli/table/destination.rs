//! The file that a game is saved to.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::host::files;
use crate::input::Source;
use crate::play::{Notation, Record};

pub struct Destination {
    path: PathBuf,
    /// The checksum of what may be replaced there, whatever it is.
    replaceable: Option<u64>,
}

/// The game in a file, if urlab could have written that file.
fn saved_game(path: &Path) -> Option<Record> {
    Notation::of(&Source::read(path).ok()?.text).filter(|&notation| notation == Notation::Own)?;
    Record::load(path).ok()
}

impl Destination {
    /// Refuses a file that holds anything but a game which `may_be_same` takes for this one.
    pub fn new(
        path: &Path,
        overwrite: bool,
        may_be_same: impl FnOnce(&Record) -> bool,
    ) -> Result<Self> {
        if !files::parent(path).is_dir() {
            let path = path.display();
            return Err(Error::input(format!("cannot save to {path}: its folder does not exist")));
        }
        files::check_replaceable(path, overwrite, |path| {
            saved_game(path).is_some_and(|saved| may_be_same(&saved))
        })?;
        Ok(Self {
            path: path.into(),
            replaceable: files::checksum(path).ok().filter(|_| overwrite),
        })
    }

    /// For a game that stands as in `record`, from which it may go on or back.
    pub fn of(record: &Record, path: &Path, overwrite: bool) -> Result<Self> {
        let mut destination = Self::new(path, overwrite, |saved| record.continues(saved))?;
        destination.replaceable = files::checksum(path).ok();
        Ok(destination)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// If the file turns out to hold another game, this one goes beside it, as [`Self::path`] then
    /// says.
    pub fn save(&mut self, record: &Record) -> Result<()> {
        let is_same_game = |path: &Path| {
            files::checksum(path).ok() == self.replaceable
                || saved_game(path).is_some_and(|saved| record.continues(&saved))
        };
        if files::check_replaceable(&self.path, false, is_same_game).is_err() {
            self.path = numbered(&self.path);
        }
        files::write(&self.path, record.to_toml())?;
        self.replaceable = files::checksum(&self.path).ok();
        Ok(())
    }
}

/// The first of `game-1.toml`, `game-2.toml` and so on that is not taken, for `game.toml`.
pub fn numbered(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1_u64..).map(|number| path.with_file_name(format!("{stem}-{number}.toml")));
    names.find(|name| !name.exists()).unwrap_or_default()
}
