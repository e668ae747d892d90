//! A stage's programs: in memory while there is room, and after that in a file.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::{cast_slice, cast_slice_mut};

use super::units::CELL_BYTES;
use super::values::at_least;
use crate::host::Pages;
use crate::store::{Location, Scratch};

/// A program of this size wastes little by taking whole pages.
const LARGE_BYTES: usize = 1 << 14;

/// Where a program is kept.
pub enum Spooled {
    Small(Box<[u32]>),
    /// The allocator would keep this memory after the stage, and so overrun the next one's budget.
    Large(Pages),
    /// These words of the file.
    Spilled(Range<usize>),
}

impl Spooled {
    #[inline(always)]
    pub fn resident(&self) -> Option<&[u32]> {
        match self {
            Self::Small(code) => Some(code),
            Self::Large(pages) => Some(pages.words()),
            Self::Spilled(_) => None,
        }
    }
}

pub struct Spool {
    /// The bytes of memory that are left.
    room: AtomicUsize,
    file: Box<dyn Scratch>,
    file_words: AtomicUsize,
}

impl Spool {
    pub fn new(room: usize, folder: &Location) -> io::Result<Self> {
        let file = folder.scratch(0)?;
        Ok(Self { room: room.into(), file, file_words: 0.into() })
    }

    pub fn room(&self) -> usize {
        self.room.load(Relaxed)
    }

    pub fn keep(&self, code: &[u32]) -> io::Result<Spooled> {
        let bytes = size_of_val(code);
        if self.room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(bytes)).is_ok() {
            if bytes < LARGE_BYTES {
                return Ok(Spooled::Small(code.into()));
            }
            let mut pages = Pages::new(code.len())?;
            pages.words_mut().copy_from_slice(code);
            return Ok(Spooled::Large(pages));
        }
        let start = self.file_words.fetch_add(code.len(), Relaxed);
        self.file.write_at((start * CELL_BYTES) as u64, cast_slice(code))?;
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
        self.file.read_at((words.start * CELL_BYTES) as u64, cast_slice_mut(code))?;
        Ok(code)
    }
}
