//! A stage's programs: in memory while there is room, and after that in a file.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::{cast_slice, cast_slice_mut};
use memmap2::MmapMut;
use positioned_io::{RandomAccessFile, ReadAt, WriteAt};

use super::store::{CELL_BYTES, at_least};

/// A program of this size wastes little by taking whole pages.
const MAPPED_BYTES: usize = 1 << 14;

/// Where a program is kept.
pub enum Spooled {
    Small(Box<[u32]>),
    /// The allocator would keep this memory after the stage, and so overrun the next one's budget.
    Mapped(MmapMut),
    /// These words of the file.
    Spilled(Range<usize>),
}

impl Spooled {
    #[inline(always)]
    pub fn resident(&self) -> Option<&[u32]> {
        match self {
            Self::Small(code) => Some(code),
            Self::Mapped(pages) => Some(cast_slice(pages)),
            Self::Spilled(_) => None,
        }
    }
}

pub struct Spool {
    /// The bytes of memory that are left.
    room: AtomicUsize,
    file: RandomAccessFile,
    file_words: AtomicUsize,
}

impl Spool {
    pub fn new(room: usize, folder: &Path) -> io::Result<Self> {
        let file = RandomAccessFile::try_new(tempfile::tempfile_in(folder)?)?;
        Ok(Self { room: room.into(), file, file_words: 0.into() })
    }

    pub fn room(&self) -> usize {
        self.room.load(Relaxed)
    }

    pub fn keep(&self, code: &[u32]) -> io::Result<Spooled> {
        let bytes = size_of_val(code);
        if self.room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(bytes)).is_ok() {
            if bytes < MAPPED_BYTES {
                return Ok(Spooled::Small(code.into()));
            }
            let mut pages = MmapMut::map_anon(bytes)?;
            pages.copy_from_slice(cast_slice(code));
            return Ok(Spooled::Mapped(pages));
        }
        let start = self.file_words.fetch_add(code.len(), Relaxed);
        (&self.file).write_all_at((start * CELL_BYTES) as u64, cast_slice(code))?;
        Ok(Spooled::Spilled(start..start + code.len()))
    }

    #[inline(always)]
    pub fn code<'a>(
        &self,
        program: &'a Spooled,
        buffer: &'a mut Vec<u32>,
    ) -> io::Result<&'a [u32]> {
        let Spooled::Spilled(words) = program else {
            return Ok(program.resident().unwrap_or_default());
        };
        let code = at_least(buffer, words.len());
        self.file.read_exact_at((words.start * CELL_BYTES) as u64, cast_slice_mut(code))?;
        Ok(code)
    }
}
