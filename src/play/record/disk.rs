//! Reading a record from a file. Nothing else in `play` touches the disk.

use std::path::Path;

use super::Record;
use crate::error::Result;
use crate::input::Source;
use crate::text::printable;

impl Record {
    /// Reads a file as [`Self::from_bytes`] does.
    ///
    /// # Errors
    /// If it cannot be read, or is not a whole and legal game.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(&printable(&path.display().to_string()), &Source::bytes(path)?)
    }
}
