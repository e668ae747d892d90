//! A file that proves itself whole: a preamble, the payload, and a JSON header that describes it.
//!
//! The preamble is the magic and then four little-endian words: the format, and the header's
//! offset, length and checksum. The header comes last because it holds the payload's checksum.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use bytemuck::Pod;
use memmap2::Mmap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::error::Result;
use crate::files;

const _: () = assert!(cfg!(target_endian = "little"), "payloads are mapped as they are stored");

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

#[derive(Debug)]
pub struct Sealed {
    pub header: Header,
    map: Mmap,
    end: usize,
}

/// Takes a payload in parts.
pub struct Payload<'a> {
    file: BufWriter<&'a mut File>,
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
        path: &Path,
        fill: impl FnOnce(&mut Payload<'_>) -> io::Result<()>,
    ) -> Result<()> {
        files::replace(path, |file| self.seal(file, fill))
    }

    /// For work in progress. If a crash spoils the file, its checksum shows that and it is made
    /// again.
    pub fn write_unsynced(
        self,
        path: &Path,
        fill: impl FnOnce(&mut Payload<'_>) -> io::Result<()>,
    ) -> Result<()> {
        files::replace_unsynced(path, |file| self.seal(file, fill))
    }

    fn seal(
        mut self,
        file: &mut File,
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
    pub fn open(path: &Path, key: &str) -> Result<Self, Unusable> {
        let file = open(path)?;
        let sealed = Self::peek_file(&file)?;
        if sealed.header.key != key {
            return Err(Unusable::Damaged("it was made for other rules"));
        }
        if sealed.checksum(file).map_err(Unusable::Unreadable)? != sealed.header.checksum {
            return Err(Unusable::Damaged("its checksum is wrong"));
        }
        Ok(sealed)
    }

    /// It reads the file, since going through the map would bring all of it into this process.
    fn checksum(&self, mut file: File) -> io::Result<u64> {
        file.seek(SeekFrom::Start(PAYLOAD as u64))?;
        let mut payload =
            BufReader::with_capacity(CHECK_BYTES, file).take((self.end - PAYLOAD) as u64);
        let mut hasher = Xxh3::new();
        while let bytes @ [_, ..] = payload.fill_buf()? {
            let length = bytes.len();
            hasher.update(bytes);
            payload.consume(length);
        }
        Ok(hasher.digest())
    }

    /// Checks only the header.
    pub fn peek(path: &Path) -> Result<Self, Unusable> {
        Self::peek_file(&open(path)?)
    }

    /// As [`Self::peek`].
    pub fn peek_file(file: &File) -> Result<Self, Unusable> {
        let map = map(file).map_err(Unusable::Unreadable)?;
        let words = map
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
            && start.checked_add(length) == Some(map.len() as u64);
        let header = map
            .get(start as usize..)
            .filter(|_| fits)
            .ok_or(Unusable::Damaged("its length is wrong"))?;
        let header = serde_json::from_slice(header).ok().filter(|_| xxh3_64(header) == checksum);
        Ok(Self {
            header: header.ok_or(Unusable::Damaged("its header's checksum is wrong"))?,
            end: start as usize,
            map,
        })
    }

    /// Empty if the payload is not a whole number of these.
    #[inline(always)]
    pub fn payload<T: Pod>(&self) -> &[T] {
        bytemuck::try_cast_slice(&self.map[PAYLOAD..self.end]).unwrap_or_default()
    }

    /// The whole file.
    pub fn bytes(&self) -> &[u8] {
        &self.map
    }

    pub fn details<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(&self.header.details).ok()
    }
}

fn open(path: &Path) -> Result<File, Unusable> {
    File::open(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Unusable::Missing,
        _ => Unusable::Unreadable(cause),
    })
}

/// Mapping lets processes share one copy of a table of a gigabyte instead of each reading its own.
#[expect(unsafe_code)]
fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: urlab never changes a sealed file. It replaces one by rename, which leaves mapped
    // pages as they were.
    let map = unsafe { Mmap::map(file) }?;
    #[cfg(target_os = "linux")]
    let _only_a_hint = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
