//! A file that proves itself whole: a preamble, the payload, and a JSON header that describes it.
//!
//! The preamble is the magic and then four little-endian words: the format, and the header's
//! offset, length and checksum. The header comes last because it holds the payload's checksum.

use std::fmt;
use std::io::{self, BufWriter, Seek, Write};

use bytemuck::Pod;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::medium::{Durability, Location, Opened, ReadAt, Sink};
use crate::error::Result;

const _: () = assert!(cfg!(target_endian = "little"), "payloads are mapped as they are stored");

/// The extensions of a cache's finished files.
pub const KINDS: [&str; 2] = ["table", "bot"];
const MAGIC: &[u8; 8] = b"urlab\r\n\x1a";
/// Raise it only while keeping a reader for every older format.
pub const FORMAT: u64 = 1;
/// Where the payload starts, aligned for any type.
pub const PAYLOAD: usize = 64;
/// Files are written in whole pieces of this size, which lets Linux cache and map them as huge
/// pages.
const HUGE_PAGE: usize = 2 << 20;
/// A payload is checked this many bytes at a time.
const CHECK_BYTES: usize = 1 << 18;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    /// Every setting that the payload depends on.
    pub key: String,
    /// The variant's label when the file was made.
    pub label: String,
    /// What it holds, in words.
    pub about: String,
    pub details: Value,
    /// That of the payload.
    pub checksum: u64,
}

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("it is missing")]
    Missing,
    #[error("it has format {0}, and this urlab reads up to {FORMAT}: use a newer urlab")]
    Newer(u64),
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    #[error("{0}")]
    Unreadable(io::Error),
}

impl From<io::Error> for Unusable {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(cause),
        }
    }
}

pub struct Sealed {
    pub header: Header,
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    end: usize,
}

/// Takes a payload in parts.
pub struct Payload<'a> {
    file: BufWriter<&'a mut dyn Sink>,
    hasher: Xxh3,
}

impl Payload<'_> {
    pub fn add<T: Pod>(&mut self, values: &[T]) -> io::Result<()> {
        self.hasher.update(bytemuck::cast_slice(values));
        self.write(bytemuck::cast_slice(values))
    }

    fn write(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            let room = HUGE_PAGE - self.file.buffer().len() % HUGE_PAGE;
            self.file.write_all(bytes.split_off(..room.min(bytes.len())).unwrap_or_default())?;
        }
        Ok(())
    }
}

impl Header {
    pub fn new(key: &str, label: &str, about: &str, details: &impl Serialize) -> Self {
        let details = serde_json::to_value(details).expect("details are plain data");
        Self { key: key.into(), label: label.into(), about: about.into(), details, checksum: 0 }
    }

    pub fn write(
        self,
        location: &Location,
        durability: Durability,
        fill: impl FnOnce(&mut Payload<'_>) -> io::Result<()>,
    ) -> Result<()> {
        location.medium.write(&location.path, durability, Box::new(|file| self.seal(file, fill)))
    }

    fn seal(
        mut self,
        file: &mut dyn Sink,
        fill: impl FnOnce(&mut Payload<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut payload =
            Payload { file: BufWriter::with_capacity(HUGE_PAGE, file), hasher: Xxh3::new() };
        payload.write(&[0; PAYLOAD])?;
        fill(&mut payload)?;
        self.checksum = payload.hasher.digest();
        let mut file = payload.file;
        let header = serde_json::to_vec(&self)?;
        let words = [FORMAT, file.stream_position()?, header.len() as u64, xxh3_64(&header)];
        file.write_all(&header)?;
        file.rewind()?;
        file.write_all(&[MAGIC, bytemuck::bytes_of(&words)].concat())?;
        file.flush()
    }
}

impl Sealed {
    /// Checks the whole file, and that it was made for this key.
    pub fn open(location: &Location, key: &str) -> Result<Self, Unusable> {
        let Opened { bytes, reader } = location.open()?;
        let sealed = Self::peek(bytes)?;
        if sealed.header.key != key {
            return Err(Unusable::Damaged("it was made for other rules"));
        }
        if sealed.checksum(&*reader)? != sealed.header.checksum {
            return Err(Unusable::Damaged("its checksum is wrong"));
        }
        Ok(sealed)
    }

    /// It goes through the reader, since the bytes of a mapped file would all come to take memory.
    fn checksum(&self, reader: &dyn ReadAt) -> io::Result<u64> {
        let mut buffer = vec![0; CHECK_BYTES];
        let mut hasher = Xxh3::new();
        for start in (PAYLOAD..self.end).step_by(CHECK_BYTES) {
            let part = &mut buffer[..CHECK_BYTES.min(self.end - start)];
            reader.read_at(start as u64, part)?;
            hasher.update(part);
        }
        Ok(hasher.digest())
    }

    /// Checks only the header.
    pub fn peek(bytes: Box<dyn AsRef<[u8]> + Send + Sync>) -> Result<Self, Unusable> {
        let file = (*bytes).as_ref();
        let words = file
            .strip_prefix(MAGIC)
            .and_then(|rest| rest.get(..32))
            .map(bytemuck::pod_read_unaligned);
        let [format, start, length, checksum]: [u64; 4] =
            words.ok_or(Unusable::Damaged("it has no preamble"))?;
        if format > FORMAT {
            return Err(Unusable::Newer(format));
        }
        let fits = format > 0
            && start >= PAYLOAD as u64
            && start.checked_add(length) == Some(file.len() as u64);
        let header = file
            .get(start as usize..)
            .filter(|_| fits)
            .ok_or(Unusable::Damaged("its length is wrong"))?;
        let header = serde_json::from_slice(header).ok().filter(|_| xxh3_64(header) == checksum);
        Ok(Self {
            header: header.ok_or(Unusable::Damaged("its header's checksum is wrong"))?,
            end: start as usize,
            bytes,
        })
    }

    /// Empty if the payload is not a whole number of these.
    #[inline(always)]
    pub fn payload<T: Pod>(&self) -> &[T] {
        bytemuck::try_cast_slice(&self.bytes()[PAYLOAD..self.end]).unwrap_or_default()
    }

    /// The whole file.
    pub fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }

    pub fn details<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(&self.header.details).ok()
    }
}

impl fmt::Debug for Sealed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.header.fmt(f)
    }
}
