//! A stage's blocks: their numbers, their places, and which others each reads.

use crate::solver::index::Index;
use crate::solver::shape::LayerId;

/// Where a block of the stage or of an exit is.
#[derive(Clone, Copy, Debug)]
pub struct StoredBlock {
    /// Its place in the stage, or its first cell in the exit.
    pub start: u32,
    pub rows: u32,
    pub columns: u32,
    pub exit: Option<u8>,
}

/// Numbers the blocks of the stage's layers and then those of its exits.
pub struct BlockNumbers {
    /// Each layer with the number of its first block.
    pub layers: Vec<(LayerId, usize)>,
    pub halves: usize,
}

/// What some of a block's moves lead to.
#[derive(Clone, Copy, Debug)]
pub enum Import {
    Block {
        number: u32,
        /// It is stored from the other side's point of view.
        is_transposed: bool,
        /// Its column map in the library, which is empty unless a capture reorders the columns.
        map: u32,
    },
    /// A finished game with this equity.
    Ending(u32),
}

pub struct CompiledBlock {
    pub number: u32,
    /// Its place in the library.
    pub program: u32,
    pub imports: Box<[Import]>,
}

/// A block and its twin, which has the same parties with the other side to move.
pub struct BlockPair {
    pub first: CompiledBlock,
    /// Mirrored seats with equal parties give a block that is its own twin.
    pub twin: Option<CompiledBlock>,
}

impl StoredBlock {
    #[inline(always)]
    pub fn start(&self) -> usize {
        self.start as usize
    }

    #[inline(always)]
    pub fn cells(&self) -> usize {
        self.rows as usize * self.columns as usize
    }
}

impl Import {
    pub fn block(&self) -> Option<usize> {
        match *self {
            Self::Block { number, .. } => Some(number as usize),
            Self::Ending(_) => None,
        }
    }
}

impl BlockPair {
    pub fn halves(&self) -> impl DoubleEndedIterator<Item = &CompiledBlock> {
        std::iter::once(&self.first).chain(&self.twin)
    }
}

impl BlockNumbers {
    /// A block of the stage's first layer or of its twin.
    pub fn own(&self, index: &Index, half: usize, parties: [u32; 2]) -> usize {
        let (id, first) = self.layers[half % self.halves];
        first + index.layer(id).block(parties)
    }

    pub fn exit(&self, index: &Index, id: LayerId, parties: [u32; 2]) -> usize {
        let found = self.layers.iter().find(|&&(other, _)| other == id);
        found.expect("moves lead to the exits").1 + index.layer(id).block(parties)
    }
}
