//! The part of a stage's values that some waves need, where the whole does not fit in memory.

use std::io;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::bits;
use crate::solver::values::Values;

/// The values go through memory in pieces of this many words of marks.
const PIECE_WORDS: usize = 1 << 12;

/// A bit for each place, which any thread can set.
pub struct Marks(Vec<AtomicU32>);

impl Marks {
    pub fn new(places: usize) -> Self {
        Self((0..places.div_ceil(32)).map(|_| AtomicU32::new(0)).collect())
    }

    #[inline(always)]
    pub fn set(&self, place: u32) {
        let word = &self.0[place as usize / 32];
        let bit = 1 << (place % 32);
        if word.load(Relaxed) & bit == 0 {
            word.fetch_or(bit, Relaxed);
        }
    }

    /// How many places have a bit here or in `others`.
    pub fn count_with(&self, others: &[u32]) -> usize {
        self.0
            .iter()
            .zip(others)
            .map(|(word, other)| (word.load(Relaxed) | other).count_ones() as usize)
            .sum()
    }

    pub fn move_into(&mut self, others: &mut [u32]) {
        self.0
            .iter_mut()
            .zip(others)
            .for_each(|(word, other)| *other |= std::mem::take(word.get_mut()));
    }
}

/// The cells of some marked places, in memory and in the order of their places.
#[derive(Default)]
pub struct Window {
    pub ranks: Ranks,
    pub cells: Vec<u32>,
}

/// Each word of marks, and how many marks come before it.
#[derive(Default)]
pub struct Ranks(Vec<[u32; 2]>);

impl Ranks {
    /// Where a marked place is in the window.
    #[inline(always)]
    pub fn of(&self, place: u32) -> u32 {
        let [marks, before] = self.0[place as usize / 32];
        before + (marks & ((1 << (place % 32)) - 1)).count_ones()
    }

    /// Calls `visit` with each piece of the values that has marks, and with its words.
    fn pieces(
        &self,
        values: &mut Values,
        mut visit: impl FnMut(&mut Values, std::ops::Range<usize>, &[[u32; 2]]) -> io::Result<()>,
    ) -> io::Result<()> {
        let length = 32 * PIECE_WORDS * values.planes;
        for (number, words) in self.0.chunks(PIECE_WORDS).enumerate() {
            if words.iter().any(|&[marks, _]| marks != 0) {
                let cells = number * length..values.len().min((number + 1) * length);
                visit(values, cells, words)?;
            }
        }
        Ok(())
    }
}

/// Calls `visit` with each marked cell's index in its piece and in the window.
#[inline(always)]
fn each_cell(words: &[[u32; 2]], planes: usize, mut visit: impl FnMut(usize, usize)) {
    for (word, &[marks, before]) in words.iter().enumerate() {
        for (rank, bit) in (before as usize..).zip(bits::members(marks.into())) {
            let place = 32 * word + usize::from(bit);
            (0..planes).for_each(|plane| visit(planes * place + plane, planes * rank + plane));
        }
    }
}

impl Window {
    /// Room for both planes of so many places, which is only touched as it is used.
    pub fn new(places: usize) -> Self {
        Self { ranks: Ranks::default(), cells: Vec::with_capacity(2 * places) }
    }

    pub fn read(&mut self, marks: &[u32], values: &mut Values) -> io::Result<()> {
        let mut count = 0;
        self.ranks.0.clear();
        self.ranks.0.extend(marks.iter().map(|&word| {
            count += word.count_ones();
            [word, count - word.count_ones()]
        }));
        let planes = values.planes;
        self.cells.resize(planes * count as usize, 0);
        let mut buffer = Vec::new();
        self.ranks.pieces(values, |values, cells, words| {
            let view = values.view();
            let piece = view.padded(cells.start, cells.len(), &mut buffer)?;
            each_cell(words, planes, |outside, inside| self.cells[inside] = piece[outside]);
            Ok(())
        })
    }

    /// Writes back the cells of the places before `end`. The others never change.
    pub fn write(&self, values: &mut Values, end: usize) -> io::Result<()> {
        let planes = values.planes;
        self.ranks.pieces(values, |values, cells, words| {
            if cells.start >= planes * end {
                return Ok(());
            }
            values.update(cells, |_, piece| {
                each_cell(words, planes, |outside, inside| piece[outside] = self.cells[inside]);
                Ok(())
            })
        })
    }
}
