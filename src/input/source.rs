//! A file's bytes, as people save them, turned into TOML text.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use toml::de::DeTable;

use crate::error::{Error, Result};
use crate::text::printable;

const MAX_BYTES: u64 = 1 << 20;
/// TOML that is cut at the end of a line is still TOML, so what urlab saves stands between these
/// comments.
const SAVED_START: &str = "# Saved by urlab.";
const SAVED_END: &str = "# End of the saved keys.";

pub fn saved(keys: &toml::Table) -> String {
    format!("{SAVED_START}\n{keys}{SAVED_END}\n")
}

/// Text that values came from, kept so that an error can show the line.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    pub place: Place,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Place {
    BuiltIn,
    File(PathBuf),
    /// A command line or a program's string.
    Typed,
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str, place: Place) -> Self {
        Self { name: name.into(), text: tidy(text), place }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let name = printable(&path.display().to_string());
        Self::from_bytes(name, Self::bytes(path)?, Place::File(path.into()))
    }

    /// A file's bytes, or enough of them to show that it is too large.
    pub fn bytes(path: &Path) -> Result<Vec<u8>> {
        Self::bytes_up_to(path, MAX_BYTES + 1)
    }

    pub fn bytes_up_to(path: &Path, most: u64) -> Result<Vec<u8>> {
        let name = printable(&path.display().to_string());
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
        read.map_err(|cause| Error::input(format!("cannot read {name}: {cause}")))?;
        Ok(bytes)
    }

    pub fn from_bytes(name: String, bytes: Vec<u8>, place: Place) -> Result<Self> {
        let refuse = |cause: String| Error::input(format!("cannot read {name}: {cause}"));
        if bytes.len() as u64 > MAX_BYTES {
            return Err(refuse("it is larger than the limit of 1 MiB".into()));
        }
        let text = decode(&bytes).map_err(refuse)?;
        if text.contains(SAVED_START) && !text.contains(SAVED_END) {
            return Err(refuse(format!(
                "it is cut short, as it lacks its last line, `{SAVED_END}`. If you removed that, \
                 remove the first line too"
            )));
        }
        Ok(Self::new(name, &text, place))
    }

    /// Where this source's relative paths start.
    pub fn folder(&self) -> &Path {
        match &self.place {
            Place::File(path) => path.parent().unwrap_or(Path::new("")),
            Place::BuiltIn | Place::Typed => Path::new(""),
        }
    }
}

pub fn decode(bytes: &[u8]) -> Result<String, String> {
    // A byte-order mark overrules UTF-8.
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if !is_damaged && !text.contains('\0') {
        return Ok(text.into());
    }
    let line =
        text.lines().take_while(|line| !line.contains([char::REPLACEMENT_CHARACTER, '\0'])).count()
            + 1;
    Err(format!("line {line} is not {}: save the file as UTF-8", encoding.name()))
}

/// The lines of some text, with those of any code fence around it left blank.
pub fn unfenced_lines(text: &str) -> Vec<String> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    let is_text = |line: &String| !line.trim().is_empty();
    if let (Some(first), Some(last)) =
        (lines.iter().position(is_text), lines.iter().rposition(is_text))
        && lines[first].trim().starts_with("```")
        && lines[last].trim() == "```"
    {
        lines[first].clear();
        lines[last].clear();
    }
    lines
}

/// Undoes what editors and chat windows do to a file. Lines keep their numbers.
fn tidy(text: &str) -> String {
    let mut lines = unfenced_lines(text);
    // Only lines that TOML rejects are touched, so quotes inside a good string stay as typed.
    // Mending a line can uncover an error that it hid, hence a few passes.
    for _ in 0..3 {
        let text = lines.join("\n");
        if text.is_ascii() {
            break;
        }
        let mut errors: Vec<usize> = DeTable::parse_recoverable(&text)
            .1
            .iter()
            .filter_map(|error| Some(error.span()?.start))
            .collect();
        errors.sort_unstable();
        let mut start = 0;
        for line in &mut lines {
            let end = start + line.len();
            if errors.get(errors.partition_point(|&at| at < start)).is_some_and(|&at| at <= end) {
                *line = line.chars().filter_map(plain).collect();
            }
            start = end + 1;
        }
    }
    lines.join("\n")
}

fn plain(c: char) -> Option<char> {
    match c {
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        '\u{200b}' | '\u{feff}' => None,
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    }
}
