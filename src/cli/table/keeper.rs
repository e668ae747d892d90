//! Saving a game however it ends, a signal included.

use std::sync::{Arc, Mutex};

use super::Console;
use super::destination::Destination;
use crate::cli::signals;
use crate::error::{Error, Result};
use crate::play::Record;
use crate::progress::{Progress, locked};

/// Holds a copy of the record, because the game's own thread may be waiting for input when a signal
/// comes.
pub struct RecordKeeper {
    pub file: Mutex<Destination>,
    /// `None` once it has been saved.
    unsaved: Mutex<Option<Record>>,
}

impl RecordKeeper {
    /// From now on a signal saves the game and ends the process.
    pub fn start(file: Destination, record: Record, console: &Console) -> Result<Arc<Self>> {
        let keeper = Arc::new(Self { file: Mutex::new(file), unsaved: Mutex::new(Some(record)) });
        let shared = Arc::clone(&keeper);
        let console = console.fresh();
        signals::on_stop(move || {
            // Ends the line of the prompt.
            console.note("");
            let error =
                shared.save(&console).err().unwrap_or_else(|| Error::failure("interrupted"));
            console.error(&error);
            std::process::exit(1);
        })?;
        Ok(keeper)
    }

    /// To be called after each turn and each undo.
    pub fn update(&self, record: &Record) {
        if let Some(copy) = &mut *locked(&self.unsaved) {
            copy.catch_up(record);
        }
    }

    /// Only the first call writes. A second waits for it, so that the process cannot end in the
    /// middle of the file.
    pub fn save(&self, console: &Console) -> Result<()> {
        let mut unsaved = locked(&self.unsaved);
        if let Some(record) = &*unsaved {
            let mut file = locked(&self.file);
            file.save(record)?;
            console.note(&format!("Saved the game to {}", file.path().display()));
        }
        *unsaved = None;
        Ok(())
    }
}
