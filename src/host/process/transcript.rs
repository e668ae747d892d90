//! The file that a strategy's `log` key names: all that its programs are sent and all that they
//! write.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::error::{Error, Result};
use crate::text::visible;

/// Shared by a strategy's processes. The default has no file and drops what it is given.
#[derive(Clone, Default)]
pub struct Transcript(Option<Arc<LogFile>>);

struct LogFile {
    path: PathBuf,
    file: File,
    failure: OnceLock<String>,
}

impl Transcript {
    /// Appends, so that no earlier log is lost and several variants can share the file.
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options().create(true).append(true).open(path);
        let file = file.map_err(|cause| {
            Error::input(format!("cannot write the log {}: {cause}", path.display()))
        })?;
        Ok(Self(Some(Arc::new(LogFile { path: path.into(), file, failure: OnceLock::new() }))))
    }

    /// Writes each line of `bytes` after the process's number and the stream's name.
    pub fn write(&self, process: u32, stream: &str, bytes: &[u8]) {
        let Some(log) = &self.0 else { return };
        let mut entry = String::new();
        for line in String::from_utf8_lossy(bytes).lines() {
            let line: String =
                line.chars().map(|c| if c == '\t' { c } else { visible(c) }).collect();
            entry += &format!("{process} {stream}: {line}\n");
        }
        // In one write, so that the lines of different threads do not mix.
        if let Err(cause) = (&log.file).write_all(entry.as_bytes()) {
            log.failure
                .get_or_init(|| format!("The log {} is incomplete: {cause}.", log.path.display()));
        }
    }

    /// Why lines are missing, if some are. That is no reason to stop the games.
    pub fn failure(&self) -> Option<String> {
        self.0.as_ref()?.failure.get().cloned()
    }
}
