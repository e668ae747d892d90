//! A layer and its twin, laid out in memory for sweeping.
//!
//! Each block is stored twice. The first form has the equities of the side to move. The *flipped*
//! form has the same rows and columns, and the equities of the same side, but with the opponent to
//! move: it is one minus the transpose of the twin block. Every choice then leads from a row to a
//! whole row of one form or the other.
//!
//! The arena holds the stage's own cells batch by batch, then the solved layers that bearing off
//! leads to, and then rows for finished games.

use std::ops::Range;

use memmap2::MmapMut;
use rayon::prelude::*;

use super::index::{Block, Index, LayerId};
use super::kernel::{self, ONE, OVERRUN, PlainEquities};
use super::roster::Group;
use crate::error::{Error, Result};
use crate::game::Rules;

/// A batch fits the first-level cache, and is enough work to hand to a thread.
const BATCH_CELLS: usize = 1 << 12;
/// A thread fills this many cells at a time, which is one huge page of 2 MiB.
const FILL_CELLS: usize = 1 << 19;

/// A block of the stage's first layer and its twin, which has the same parties with the other side
/// to move. These are the pair's two *halves*. In memory the order is the block, its flipped form,
/// the twin, and the twin's flipped form.
#[derive(Clone, Copy, Debug)]
pub struct BlockPair {
    pub block: Block,
    /// Mirrored seats with equal parties give a pair of only one half.
    pub is_own_twin: bool,
}

impl Block {
    pub fn cells(&self) -> usize {
        self.rows as usize * self.columns as usize
    }

    pub fn twin(&self) -> Self {
        Self { parties: [self.parties[1], self.parties[0]], rows: self.columns, columns: self.rows }
    }
}

impl BlockPair {
    #[inline(always)]
    pub fn halves(&self) -> usize {
        if self.is_own_twin { 1 } else { 2 }
    }

    #[inline(always)]
    pub fn cells(&self) -> usize {
        2 * self.halves() * self.block.cells()
    }
}

/// Block pairs that one thread updates together, on a private copy of their cells.
#[derive(Debug, Default)]
pub struct Batch {
    pub cells: Range<usize>,
    pub pairs: Vec<BlockPair>,
}

pub struct Stage<'a> {
    pub rules: &'a Rules,
    pub index: &'a Index,
    /// A layer and its twin, which may be the same.
    pub layers: [LayerId; 2],
    /// The batches whose pieces are furthest along come first, so that one Gauss-Seidel sweep
    /// carries equities back along the route.
    pub batches: Vec<Batch>,
    /// Runs of batches whose pieces are equally far along. A wave's batches are updated in
    /// parallel, and each reads the others as they were before the wave.
    pub waves: Vec<Range<usize>>,
    /// Where each block starts in the arena, by layer and block number.
    places: [Vec<u32>; 2],
    /// For each layer, where its two [exits](super::Shape::exits) start in the arena. The one with
    /// the opponent to move is stored flipped.
    pub exits: [[usize; 2]; 2],
    /// Where the rows for finished games start. There is one for each purse of the winner.
    pub endings: usize,
    /// The most columns that any block has, which is the length of a row for finished games.
    pub widest: usize,
}

/// All the cells that a stage reads or writes. They are mapped, so that they can use huge pages.
pub struct Arena(MmapMut);

impl Arena {
    pub fn cells(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// The sum of the contested steps that a group holds.
fn contested_progress(group: &Group) -> u32 {
    group.footprint.iter().map(|step| u32::from(step.get())).sum()
}

impl<'a> Stage<'a> {
    pub fn new(rules: &'a Rules, index: &'a Index, first: LayerId) -> Self {
        let layers = [first, index.shape.twin(first)];
        let is_single = layers[0] == layers[1];
        // Blocks are ordered by one side's progress first and the other's second. A sweep then
        // follows that side's captures too, so fewer sweeps are needed.
        let weight = rules
            .track(first.mover.other())
            .contested()
            .last()
            .map_or(0, |step| u32::from(step.get()) + 1);
        let progress = |block: &Block| -> u32 {
            let [mine, theirs] = index.groups_of(first, block).map(contested_progress);
            if is_single {
                weight * mine.max(theirs) + mine.min(theirs)
            } else {
                weight * mine + theirs
            }
        };
        let first_halves =
            index.blocks(first).filter(|block| !is_single || block.parties[0] <= block.parties[1]);
        let mut blocks: Vec<(u32, Block)> =
            first_halves.map(|block| (progress(&block), block)).collect();
        blocks.par_sort_by_key(|&(progress, _)| std::cmp::Reverse(progress));
        let places = layers.map(|id| vec![0; index.layer(id).starts.len()]);
        let mut stage = Self {
            rules,
            index,
            layers,
            batches: Vec::new(),
            waves: Vec::new(),
            places,
            exits: [[0; 2]; 2],
            endings: 0,
            widest: 0,
        };
        for wave in blocks.chunk_by(|a, b| a.0 == b.0) {
            let first_batch = stage.batches.len();
            for (number, &(_, block)) in wave.iter().enumerate() {
                let is_own_twin = is_single && block.parties[0] == block.parties[1];
                let starts_wave = number == 0;
                stage.add(BlockPair { block, is_own_twin }, starts_wave);
            }
            stage.waves.push(first_batch..stage.batches.len());
        }
        stage.endings = stage.own_cells();
        for half in stage.halves() {
            for (way, exit) in index.shape.exits(rules, layers[half]).into_iter().enumerate() {
                stage.exits[half][way] = stage.endings;
                stage.endings += exit.map_or(0, |id| index.layer(id).cells());
            }
        }
        stage
    }

    fn add(&mut self, pair: BlockPair, starts_wave: bool) {
        let start = self.own_cells();
        let is_full = self.batches.last().is_some_and(|batch| batch.cells.len() >= BATCH_CELLS);
        if starts_wave || is_full {
            self.batches.push(Batch { cells: start..start, pairs: Vec::new() });
        }
        for (half, block) in
            [pair.block, pair.block.twin()].into_iter().enumerate().take(pair.halves())
        {
            let layer = self.half(half);
            let number = self.index.layer(self.layers[half]).block(block.parties);
            self.places[layer][number] = (start + 2 * half * block.cells()) as u32;
            self.widest = self.widest.max(block.columns as usize);
        }
        let batch = self.batches.last_mut().expect("a wave starts with a batch");
        batch.cells.end += pair.cells();
        batch.pairs.push(pair);
    }

    /// The indices of the stage's distinct layers: one if the layer is its own twin, or else two.
    pub fn halves(&self) -> Range<usize> {
        0..self.half(1) + 1
    }

    /// The index of the layer that holds a pair's first or second half.
    pub fn half(&self, half: usize) -> usize {
        if self.layers[0] == self.layers[1] { 0 } else { half }
    }

    /// How many cells are being solved. The arena's later cells are already known.
    pub fn own_cells(&self) -> usize {
        self.batches.last().map_or(0, |batch| batch.cells.end)
    }

    /// Where a block starts in the arena. Its flipped form follows it.
    #[inline]
    pub fn place(&self, half: usize, parties: [u32; 2]) -> usize {
        self.places[self.half(half)][self.index.layer(self.layers[half]).block(parties)] as usize
    }

    pub fn arena_cells(&self) -> usize {
        self.endings + self.index.shape.purses(self.rules) as usize * self.widest + OVERRUN
    }

    /// A new arena in which every unknown equity is one half. `ending` gives the winner's equity in
    /// a finished game from the winner's purse.
    pub fn arena(&self, ending: impl Fn(usize) -> u32) -> Result<Arena> {
        let pages = MmapMut::map_anon(size_of::<u32>() * self.arena_cells())
            .map_err(|cause| Error::failure(format!("cannot get memory to solve in: {cause}")))?;
        let mut arena = Arena(pages);
        #[cfg(target_os = "linux")]
        let _only_a_hint = arena.0.advise(memmap2::Advice::HugePage);
        arena.cells()[..self.own_cells()]
            .par_chunks_mut(FILL_CELLS)
            .for_each(|cells| cells.fill(ONE / 2));
        for (purse, row) in arena.cells()[self.endings..].chunks_mut(self.widest).enumerate() {
            row.fill(ending(purse));
        }
        Ok(arena)
    }

    /// Copies in a solved layer. `way` is its index in [`Shape::exits`](super::Shape::exits).
    pub fn load_exit(
        &self,
        arena: &mut [u32],
        half: usize,
        way: usize,
        id: LayerId,
        equities: &[u32],
    ) {
        let target = &mut arena[self.exits[half][way]..][..equities.len()];
        let mover_rolls_again = way == 1;
        if mover_rolls_again {
            return target.copy_from_slice(equities);
        }
        for (block, &start) in self.index.blocks(id).zip(&self.index.layer(id).starts) {
            let cells = start as usize..start as usize + block.cells();
            let level = fearless_simd::Level::new();
            crate::simd::dispatch!(level, simd => {
                kernel::transpose::<_, PlainEquities>(
                    simd, &equities[cells.clone()], &mut target[cells], &block,
                );
            });
        }
    }

    /// A layer's blocks in the order of the index, each with its cells in the arena.
    pub fn equities(&self, half: usize) -> impl Iterator<Item = (Block, Range<usize>)> {
        self.index
            .blocks(self.layers[half])
            .zip(&self.places[half])
            .map(|(block, &start)| (block, start as usize..start as usize + block.cells()))
    }
}
