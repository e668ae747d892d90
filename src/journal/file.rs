//! The journal on disk: a heading, and then a line with a checksum and JSON for each change.
//!
//! A line holds an entry's whole state, so a torn or damaged line loses only the changes since that
//! entry's previous line.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::JournalEntry;
use crate::error::{Error, FileContext, Result};
use crate::host::files;
use crate::progress::Progress;
use crate::text::counted;

pub const NAME: &str = "entries.log";
const HEADING: &str = "urlab journal, format ";
/// Raise it only while keeping a reader for every older format.
const FORMAT: u32 = 1;
/// The file is compacted once it has doubled and grown by this much more.
const SPARE_BYTES: usize = 1 << 20;

type Entries = BTreeMap<String, JournalEntry>;

pub struct JournalFile {
    folder: PathBuf,
    /// `None` while it is being replaced, which Windows may refuse for an open file.
    file: Option<File>,
    /// How much may still be appended before the file is compacted. Compacting keeps its size from
    /// growing with the number of games.
    bytes_until_rewrite: usize,
}

fn line(name: &str, entry: &JournalEntry) -> String {
    let json = serde_json::to_string(&(name, entry)).expect("entries are plain data");
    format!("{:016x} {json}\n", xxh3_64(json.as_bytes()))
}

fn parse(line: &str) -> Option<(String, JournalEntry)> {
    let (checksum, json) = line.split_once(' ')?;
    (u64::from_str_radix(checksum, 16).ok()? == xxh3_64(json.as_bytes()))
        .then(|| serde_json::from_str(json).ok())?
}

pub fn read(folder: &Path, progress: &dyn Progress) -> Result<Entries> {
    let path = folder.join(NAME);
    let bytes = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Entries::new()),
        read => read.cannot("read", &path)?,
    };
    let text = String::from_utf8_lossy(&bytes);
    let format =
        text.lines().next().and_then(|heading| heading.strip_prefix(HEADING)?.parse::<u32>().ok());
    if let Some(format) = format.filter(|&format| format > FORMAT) {
        let path = path.display();
        return Err(Error::input(format!(
            "{path} has format {format}, and this urlab reads up to {FORMAT}: use a newer urlab"
        )));
    }
    let lines: Vec<_> = text.lines().skip(format.is_some().into()).map(parse).collect();
    let damaged = lines.iter().filter(|line| line.is_none()).count() as u64;
    if damaged > 0 {
        progress.note(&format!(
            "warning: ignoring {} in {}",
            counted(damaged, "torn or damaged line"),
            path.display()
        ));
    }
    Ok(lines.into_iter().flatten().collect())
}

impl JournalFile {
    pub fn create(folder: &Path, entries: &Entries) -> Result<Self> {
        let path = folder.join(NAME);
        let mut text = format!("{HEADING}{FORMAT}\n");
        text.extend(entries.iter().map(|(name, entry)| line(name, entry)));
        fs::create_dir_all(folder).cannot("create", folder)?;
        files::write(&path, &text)?;
        let file = File::options().append(true).open(&path).cannot("write", &path)?;
        Ok(Self {
            folder: folder.into(),
            file: Some(file),
            bytes_until_rewrite: text.len() + SPARE_BYTES,
        })
    }

    pub fn append(&mut self, entries: &Entries, changed: &BTreeSet<String>) -> Result<()> {
        let text: String = changed.iter().map(|name| line(name, &entries[name])).collect();
        if let Some(file) = &mut self.file
            && text.len() <= self.bytes_until_rewrite
        {
            self.bytes_until_rewrite -= text.len();
            return file.write_all(text.as_bytes()).cannot("write", &self.folder.join(NAME));
        }
        self.file = None;
        *self = Self::create(&self.folder, entries)?;
        Ok(())
    }
}
