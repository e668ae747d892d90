//! A layer and its twin, laid out in memory for sweeping.
//!
//! A block is held twice: as the mover's shares, and *flipped*, with the same rows and columns but
//! the opponent to move. Every choice then leads from a row to a whole row of one or the other.

use std::ops::Range;

use memmap2::MmapMut;
use rayon::prelude::*;

use super::index::{Block, Index, LayerId};
use super::kernel::{self, ONE, OVERRUN};
use crate::error::{Error, Result};
use crate::game::Rules;

/// A batch fits the first-level cache, and is enough work to hand to a thread.
const BATCH_CELLS: usize = 1 << 12;

/// A block of the stage's first layer with its twin: shares, flipped, the twin's shares, the twin
/// flipped.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub block: Block,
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

impl Unit {
    #[inline(always)]
    pub fn halves(&self) -> usize {
        if self.is_own_twin { 1 } else { 2 }
    }

    #[inline(always)]
    pub fn cells(&self) -> usize {
        2 * self.halves() * self.block.cells()
    }
}

/// Units that one thread updates together, on a copy.
#[derive(Debug, Default)]
pub struct Batch {
    pub cells: Range<usize>,
    pub units: Vec<Unit>,
}

pub struct Stage<'a> {
    pub rules: &'a Rules,
    pub index: &'a Index,
    /// A layer and its twin, which may be the same.
    pub layers: [LayerId; 2],
    /// The most advanced first, so that a sweep carries values back along the route.
    pub batches: Vec<Batch>,
    /// Runs of batches that are equally advanced. They are updated at once, each from what the wave
    /// before left.
    pub waves: Vec<Range<usize>>,
    /// By layer and block, where its shares start.
    places: [Vec<u32>; 2],
    /// By layer, where the layers that it exits to start: the opponent's turn flipped, and the
    /// mover's as it is.
    pub exits: [[usize; 2]; 2],
    /// Where the rows for finished games start: one of `widest` cells for each purse.
    pub endings: usize,
    pub widest: usize,
}

/// The stage's cells, in pages that the system may make huge.
pub struct Arena(MmapMut);

impl Arena {
    pub fn cells(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

impl<'a> Stage<'a> {
    pub fn new(rules: &'a Rules, index: &'a Index, first: LayerId) -> Self {
        let layers = [first, index.shape.twin(first)];
        let is_single = layers[0] == layers[1];
        // One side's progress outweighs the other's, so that a sweep follows its captures too and
        // fewer are needed.
        let weight = rules
            .track(first.mover.other())
            .contested()
            .last()
            .map_or(0, |step| u32::from(step.get()) + 1);
        let advance = |block: &Block| -> u32 {
            let [a, b] = index
                .groups_of(first, block)
                .map(|group| group.footprint.iter().map(|step| u32::from(step.get())).sum::<u32>());
            if is_single { weight * a.max(b) + a.min(b) } else { weight * a + b }
        };
        let leaders =
            index.blocks(first).filter(|block| !is_single || block.parties[0] <= block.parties[1]);
        let mut blocks: Vec<(u32, Block)> = leaders.map(|block| (advance(&block), block)).collect();
        blocks.par_sort_by_key(|&(advance, _)| std::cmp::Reverse(advance));
        let places = layers.map(|id| vec![0; index.layer(id).starts.len()]);
        let batches = Vec::new();
        let waves = Vec::new();
        let mut stage = Self {
            rules,
            index,
            layers,
            batches,
            waves,
            places,
            exits: [[0; 2]; 2],
            endings: 0,
            widest: 0,
        };
        for wave in blocks.chunk_by(|a, b| a.0 == b.0) {
            let first_batch = stage.batches.len();
            for (number, &(_, block)) in wave.iter().enumerate() {
                stage.add(
                    Unit { block, is_own_twin: is_single && block.parties[0] == block.parties[1] },
                    number == 0,
                );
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

    fn add(&mut self, unit: Unit, starts_wave: bool) {
        let start = self.own_cells();
        if starts_wave || self.batches.last().is_some_and(|batch| batch.cells.len() >= BATCH_CELLS)
        {
            self.batches.push(Batch { cells: start..start, units: Vec::new() });
        }
        for (half, block) in
            [unit.block, unit.block.twin()].into_iter().enumerate().take(unit.halves())
        {
            let layer = self.half(half);
            let number = self.index.layer(self.layers[half]).block(block.parties);
            self.places[layer][number] = (start + 2 * half * block.cells()) as u32;
            self.widest = self.widest.max(block.columns as usize);
        }
        let batch = self.batches.last_mut().expect("a wave starts with a batch");
        batch.cells.end += unit.cells();
        batch.units.push(unit);
    }

    /// The distinct layers.
    pub fn halves(&self) -> Range<usize> {
        0..self.half(1) + 1
    }

    /// The layer of a unit's first or second block.
    pub fn half(&self, half: usize) -> usize {
        if self.layers[0] == self.layers[1] { 0 } else { half }
    }

    /// The cells being solved. Those after them are known.
    pub fn own_cells(&self) -> usize {
        self.batches.last().map_or(0, |batch| batch.cells.end)
    }

    /// Where a block's shares start. Its flipped form follows them.
    #[inline]
    pub fn place(&self, half: usize, parties: [u32; 2]) -> usize {
        self.places[self.half(half)][self.index.layer(self.layers[half]).block(parties)] as usize
    }

    pub fn arena_cells(&self) -> usize {
        self.endings + self.index.shape.purses(self.rules) as usize * self.widest + OVERRUN
    }

    /// An arena with even shares everywhere, and `ending` of the winner's purse for finished games.
    pub fn arena(&self, ending: impl Fn(usize) -> u32) -> Result<Arena> {
        let pages = MmapMut::map_anon(4 * self.arena_cells());
        let mut arena =
            Arena(pages.map_err(|cause| {
                Error::failure(format!("cannot get memory to solve in: {cause}"))
            })?);
        #[cfg(target_os = "linux")]
        let _only_a_hint = arena.0.advise(memmap2::Advice::HugePage);
        arena.cells()[..self.own_cells()]
            .par_chunks_mut(1 << 19)
            .for_each(|cells| cells.fill(ONE / 2));
        for (purse, row) in arena.cells()[self.endings..].chunks_mut(self.widest).enumerate() {
            row.fill(ending(purse));
        }
        Ok(arena)
    }

    /// Copies in a solved layer that one of the stage's exits to.
    pub fn load_exit(
        &self,
        arena: &mut [u32],
        [half, way]: [usize; 2],
        id: LayerId,
        equities: &[u32],
    ) {
        let target = &mut arena[self.exits[half][way]..][..equities.len()];
        if way == 1 {
            return target.copy_from_slice(equities);
        }
        for (block, &start) in self.index.blocks(id).zip(&self.index.layer(id).starts) {
            let cells = start as usize..start as usize + block.cells();
            let level = fearless_simd::Level::new();
            crate::simd::dispatch!(level, simd => {
                kernel::transpose::<_, ()>(simd, &equities[cells.clone()], &mut target[cells], &block);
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
