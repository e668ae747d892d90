//! A stage's cells: the first of them in memory, and the rest, if they do not all fit, in a file.

use std::io;
use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::units::{CELL_BYTES, LANES};
use crate::host::Pages;
use crate::store::{Location, ReadAt, Scratch};

/// Cells are streamed this many at a time.
const STREAM_CELLS: usize = 1 << 16;

pub struct Values {
    /// How many numbers each position has now. There is room for two.
    pub planes: usize,
    positions: usize,
    resident: Pages,
    spilled: Option<Box<dyn Scratch>>,
    /// Holds spilled cells while they are updated.
    buffer: Vec<u32>,
}

/// Cells to read, from any thread.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// The resident cells before and after those that are being updated.
    before: &'a [u32],
    after: &'a [u32],
    after_start: usize,
    /// The file that has the cells after the resident ones, and the byte at which they start.
    file: Option<(&'a dyn ReadAt, u64)>,
}

impl Values {
    /// It keeps at most `room` bytes in memory, and the rest in `folder`.
    pub fn new(positions: usize, room: usize, folder: &Location) -> io::Result<Self> {
        let cells = 2 * positions;
        let resident = Pages::new(cells.min(room / CELL_BYTES).max(1))?;
        resident.prefer_huge();
        let left = cells.saturating_sub(resident.words().len());
        let spilled = (left > 0).then(|| folder.scratch(left * CELL_BYTES)).transpose()?;
        Ok(Self { planes: 1, positions, resident, spilled, buffer: Vec::new() })
    }

    /// The cells in use.
    pub fn len(&self) -> usize {
        self.planes * self.positions
    }

    pub fn resident(&mut self) -> &mut [u32] {
        self.resident.words_mut()
    }

    pub fn view(&self) -> View<'_> {
        View::new(
            self.resident.words(),
            self.spilled.as_deref().map(|file| (file as &dyn ReadAt, 0)),
        )
    }

    pub fn write(&mut self, start: usize, cells: &[u32]) -> io::Result<()> {
        let resident = self.resident();
        let file_start = resident.len();
        let (near, far) = cells.split_at(file_start.saturating_sub(start).min(cells.len()));
        resident[start.min(file_start)..][..near.len()].copy_from_slice(near);
        let Some(file) = &self.spilled else { return Ok(()) };
        let offset = start.saturating_sub(file_start) * CELL_BYTES;
        file.write_at(offset as u64, cast_slice(far))
    }

    /// Lets `work` change some cells while it reads the others.
    pub fn update<T>(
        &mut self,
        cells: Range<usize>,
        work: impl FnOnce(View<'_>, &mut [u32]) -> io::Result<T>,
    ) -> io::Result<T> {
        let resident = self.resident.words_mut();
        if cells.end <= resident.len() {
            let (rest, after) = resident.split_at_mut(cells.end);
            let (before, own) = rest.split_at_mut(cells.start);
            let file = self.spilled.as_deref().map(|file| (file as &dyn ReadAt, 0));
            return work(View { before, after, after_start: cells.end, file }, own);
        }
        let mut buffer = std::mem::take(&mut self.buffer);
        let own = at_least(&mut buffer, cells.len());
        self.view().copy(cells.start, own)?;
        let outcome = work(self.view(), own)?;
        self.write(cells.start, own)?;
        self.buffer = buffer;
        Ok(outcome)
    }
}

/// The first items of a buffer, which grows if it must and never shrinks.
#[inline(always)]
pub fn at_least<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
    &mut buffer[..length]
}

impl<'a> View<'a> {
    pub fn new(resident: &'a [u32], file: Option<(&'a dyn ReadAt, u64)>) -> Self {
        Self { before: &[], after: resident, after_start: 0, file }
    }

    /// Some cells, if they are all in memory.
    #[inline(always)]
    pub fn resident(&self, start: usize, length: usize) -> Option<&'a [u32]> {
        match start.checked_sub(self.after_start) {
            None => self.before.get(start..start + length),
            Some(start) => self.after.get(start..start + length),
        }
    }

    pub fn copy(&self, start: usize, target: &mut [u32]) -> io::Result<()> {
        let file_start = self.after_start + self.after.len();
        let (near, far) = target.split_at_mut(file_start.saturating_sub(start).min(target.len()));
        if !near.is_empty() {
            near.copy_from_slice(self.resident(start, near.len()).expect("they are not in use"));
        }
        let Some((file, first_byte)) = self.file else { return Ok(()) };
        let offset = start.saturating_sub(file_start) * CELL_BYTES;
        file.read_at(first_byte + offset as u64, cast_slice_mut(far))
    }

    /// Some cells, followed by a vector of any values so that a load may run past their end.
    #[inline(always)]
    pub fn padded<'b>(
        &'b self,
        start: usize,
        length: usize,
        buffer: &'b mut Vec<u32>,
    ) -> io::Result<&'b [u32]> {
        if let Some(cells) = self.resident(start, length + LANES) {
            return Ok(cells);
        }
        let cells = at_least(buffer, length + LANES);
        self.copy(start, &mut cells[..length])?;
        Ok(cells)
    }

    /// Hands the first `length` cells to `take` in pieces, each with its start.
    pub fn stream(
        &self,
        length: usize,
        mut take: impl FnMut(usize, &[u32]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut buffer = Vec::new();
        (0..length).step_by(STREAM_CELLS).try_for_each(|start| {
            let count = STREAM_CELLS.min(length - start);
            take(start, &self.padded(start, count, &mut buffer)?[..count])
        })
    }
}
