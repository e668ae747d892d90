//! The order in which a stage's blocks are swept, and where they are stored.

use std::cmp::Reverse;
use std::io;
use std::ops::Range;

use rayon::prelude::*;

use super::blocks::{BlockNumbers, BlockPair, StoredBlock};
use super::program::{self, Library};
use crate::solver::index::Block;
use crate::solver::roster::Group;
use crate::solver::spool::Spool;
use crate::solver::stage::StageSpec;

/// Enough work to hand to a thread.
const BATCH_POSITIONS: usize = 1 << 12;
/// A wave that is on the disk is read whole, so it is kept to about this size.
const WAVE_POSITIONS: usize = 1 << 19;

/// Pairs that one thread updates.
pub struct Batch {
    pub pairs: Range<usize>,
    pub positions: usize,
}

/// Pairs that do not read each other, and so can be updated at the same time.
pub struct Wave {
    pub places: Range<usize>,
    pub batches: Vec<Batch>,
}

pub struct Plan {
    pub numbers: BlockNumbers,
    /// By number.
    pub blocks: Vec<StoredBlock>,
    /// In the order of the sweep, which is also that of their places.
    pub pairs: Vec<BlockPair>,
    pub waves: Vec<Wave>,
    pub library: Library,
}

impl Plan {
    pub fn new(spec: StageSpec<'_>, spool: Spool) -> io::Result<Self> {
        let mut numbers = BlockNumbers { layers: Vec::new(), halves: spec.layers.len() };
        let mut blocks = Vec::new();
        let exits = (0..).zip(spec.exits).map(|(number, exit)| (exit.id, Some(number)));
        for (id, exit) in spec.layers.iter().map(|&id| (id, None)).chain(exits) {
            numbers.layers.push((id, blocks.len()));
            let mut start = 0;
            for Block { rows, columns, .. } in spec.index.blocks(id) {
                blocks.push(StoredBlock { start, rows, columns, exit });
                start += rows * columns;
            }
        }
        let (pairs, library) = program::compile(spec, &numbers, &first_halves(spec), spool)?;
        let mut ranked: Vec<_> = levels(&pairs, blocks.len()).into_iter().zip(pairs).collect();
        ranked.sort_by_key(|&(level, _)| level);
        let mut plan = Self { numbers, blocks, pairs: Vec::new(), waves: Vec::new(), library };
        let mut last_level = None;
        for (level, pair) in ranked {
            plan.place(pair, last_level.replace(level) != Some(level));
        }
        Ok(plan)
    }

    fn place(&mut self, pair: BlockPair, starts_level: bool) {
        let start = self.waves.last().map_or(0, |wave| wave.places.end);
        if starts_level || self.waves.last().is_some_and(|wave| wave.places.len() >= WAVE_POSITIONS)
        {
            self.waves.push(Wave { places: start..start, batches: Vec::new() });
        }
        let Wave { places, batches } = self.waves.last_mut().expect("a level starts a wave");
        if batches.last().is_none_or(|batch| batch.positions >= BATCH_POSITIONS) {
            batches.push(Batch { pairs: self.pairs.len()..self.pairs.len(), positions: 0 });
        }
        for half in pair.halves() {
            let block = &mut self.blocks[half.number as usize];
            block.start = places.end as u32;
            places.end += block.cells();
        }
        let batch = batches.last_mut().expect("a wave starts a batch");
        batch.pairs.end += 1;
        batch.positions += places.end - start;
        self.pairs.push(pair);
    }

    /// The stage's own blocks in the order of their places.
    pub fn placed(&self) -> impl DoubleEndedIterator<Item = StoredBlock> {
        self.pairs.iter().flat_map(BlockPair::halves).map(|half| self.blocks[half.number as usize])
    }
}

/// The sum of the contested steps that a group holds.
fn contested_progress(group: &Group) -> u32 {
    group.footprint.iter().map(|step| u32::from(step.get())).sum()
}

/// The first block of every pair. Those whose pieces are furthest along come first, so that one
/// Gauss-Seidel sweep carries equities back along the route.
fn first_halves(StageSpec { task, index, layers, .. }: StageSpec<'_>) -> Vec<Block> {
    let first = layers[0];
    let is_single = layers.len() == 1;
    // One side's progress counts for more than the other's can lose. A sweep then follows that
    // side's captures too, so fewer sweeps are needed.
    let contested = task.rules().track(first.mover.other()).contested();
    let weight = contested.last().map_or(0, |step| u32::from(step.get()) + 1);
    let progress = |block: &Block| {
        let [mine, theirs] = index.groups_of(first, block).map(contested_progress);
        if is_single {
            weight * mine.max(theirs) + mine.min(theirs)
        } else {
            weight * mine + theirs
        }
    };
    let is_first = |block: &Block| !is_single || block.parties[0] <= block.parties[1];
    let mut blocks: Vec<Block> = index.blocks(first).filter(is_first).collect();
    blocks.par_sort_by_cached_key(|block| Reverse(progress(block)));
    blocks
}

/// Gives each pair a level above that of every earlier pair that it reads or is read by. Sweeping
/// level by level then gives the same cells as sweeping the pairs one by one.
fn levels(pairs: &[BlockPair], blocks: usize) -> Vec<u32> {
    let mut pair_of = vec![None; blocks];
    for (number, pair) in pairs.iter().enumerate() {
        pair.halves().for_each(|half| pair_of[half.number as usize] = Some(number));
    }
    let mut levels = vec![0; pairs.len()];
    for (number, pair) in pairs.iter().enumerate() {
        let imports = || pair.halves().flat_map(|half| &half.imports);
        let read = || imports().filter_map(|import| pair_of[import.block()?]);
        let earlier = read().filter(|&other| other < number).map(|other| levels[other] + 1);
        let level = earlier.fold(levels[number], u32::max);
        levels[number] = level;
        for other in read().filter(|&other| other > number) {
            levels[other] = levels[other].max(level + 1);
        }
    }
    levels
}
