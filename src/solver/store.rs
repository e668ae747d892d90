//! A stage's cells: the first of them in memory, and the rest, if they do not all fit, in a file.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::Path;

use bytemuck::{cast_slice, cast_slice_mut};
use memmap2::MmapMut;
use positioned_io::{ReadAt, WriteAt};

use super::kernel::LANES;

pub const CELL_BYTES: usize = size_of::<u32>();
/// Cells are streamed this many at a time.
const STREAM_CELLS: usize = 1 << 16;

pub struct Store {
    /// How many numbers each position has now. There is room for two.
    pub planes: usize,
    positions: usize,
    /// Mapped, so that it can use huge pages and goes straight back to the system.
    resident: MmapMut,
    spilled: Option<File>,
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
    file: Option<(&'a File, u64)>,
}

impl Store {
    /// It keeps at most `room` bytes in memory. Its file in `folder` has no name, so a kill leaves
    /// nothing behind.
    pub fn new(positions: usize, room: usize, folder: &Path) -> io::Result<Self> {
        let bytes = 2 * positions * CELL_BYTES;
        let resident = MmapMut::map_anon(bytes.min(room - room % CELL_BYTES).max(CELL_BYTES))?;
        #[cfg(target_os = "linux")]
        let _only_a_hint = resident.advise(memmap2::Advice::HugePage);
        let spilled =
            (resident.len() < bytes).then(|| tempfile::tempfile_in(folder)).transpose()?;
        if let Some(file) = &spilled {
            file.set_len((bytes - resident.len()) as u64)?;
        }
        Ok(Self { planes: 1, positions, resident, spilled, buffer: Vec::new() })
    }

    /// The cells in use.
    pub fn len(&self) -> usize {
        self.planes * self.positions
    }

    pub fn resident(&mut self) -> &mut [u32] {
        cast_slice_mut(&mut self.resident)
    }

    pub fn view(&self) -> View<'_> {
        View::new(cast_slice(&self.resident), self.spilled.as_ref().map(|file| (file, 0)))
    }

    pub fn write(&mut self, start: usize, cells: &[u32]) -> io::Result<()> {
        let resident = self.resident();
        let file_start = resident.len();
        let (near, far) = cells.split_at(file_start.saturating_sub(start).min(cells.len()));
        resident[start.min(file_start)..][..near.len()].copy_from_slice(near);
        let Some(file) = &mut self.spilled else { return Ok(()) };
        let offset = start.saturating_sub(file_start) * CELL_BYTES;
        file.write_all_at(offset as u64, cast_slice(far))
    }

    /// Lets `work` change some cells while it reads the others.
    pub fn update<T>(
        &mut self,
        cells: Range<usize>,
        work: impl FnOnce(View<'_>, &mut [u32]) -> io::Result<T>,
    ) -> io::Result<T> {
        let resident: &mut [u32] = cast_slice_mut(&mut self.resident);
        if cells.end <= resident.len() {
            let (rest, after) = resident.split_at_mut(cells.end);
            let (before, own) = rest.split_at_mut(cells.start);
            let file = self.spilled.as_ref().map(|file| (file, 0));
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
    pub fn new(resident: &'a [u32], file: Option<(&'a File, u64)>) -> Self {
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
        file.read_exact_at(first_byte + offset as u64, cast_slice_mut(far))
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
