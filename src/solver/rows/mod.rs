//! The row sweep, for rules under which a move leads from a whole row to a whole row.
//!
//! Most moves pass the turn, so a block is stored in its *passed* form: the same rows and columns
//! and the same side's equities, but with the opponent to move. That is one minus the transpose of
//! the twin block. `program` compiles the blocks, `plan` orders and places them, and `visit`
//! updates a block and its twin.

mod blocks;
mod half;
mod imports;
mod lookahead;
mod plan;
mod program;
mod transpose;
mod visit;

use std::io;

use rayon::prelude::*;

use self::imports::Visitor;
use self::plan::Plan;
use self::transpose::{Matrix, transpose};
use self::visit::Scratch;
use super::bounds::{self, Changes};
use super::index::Block;
use super::spool::Spool;
use super::stage::{PerThread, Stage, StageSpec};
use super::units::{CELL_BYTES, ONE};
use super::values::{Values, View, at_least};
use crate::game::Position;
use crate::simd::dispatch_narrow;
use crate::store::Payload;

/// Programs may take this fraction of the room even where the cells do not all fit.
const PROGRAM_SHARE: usize = 8;

pub struct RowStage<'a> {
    spec: StageSpec<'a>,
    plan: Plan,
    /// A block's planes are next to each other, at its place times the number of planes.
    values: Values,
    exits: Vec<View<'a>>,
    scratch: PerThread<Scratch>,
}

impl<'a> RowStage<'a> {
    /// The room goes to the programs, then to the stage's own cells, and then to its exits.
    pub fn new(spec: StageSpec<'a>) -> io::Result<Self> {
        let positions: usize = spec.layers.iter().map(|&id| spec.index.layer(id).cells()).sum();
        let own_bytes = 2 * positions * CELL_BYTES;
        let program_room = spec.room.saturating_sub(own_bytes).max(spec.room / PROGRAM_SHARE);
        let plan = Plan::new(spec, Spool::new(program_room, spec.folder)?)?;
        let room = spec.room - (program_room - plan.library.spool.room());
        let mut values = Values::new(positions, room, spec.folder)?;
        for wave in &plan.waves {
            values.update(wave.places.clone(), |_, cells| {
                cells.fill(ONE / 2);
                Ok(())
            })?;
        }
        let mut spare_cells = room.saturating_sub(own_bytes) / CELL_BYTES;
        let mut exits = Vec::new();
        for exit in spec.exits {
            exits.push(exit.view(spare_cells));
            spare_cells = spare_cells.saturating_sub(exit.cells);
        }
        Ok(Self { spec, plan, values, exits, scratch: PerThread::new() })
    }
}

impl Stage for RowStage<'_> {
    fn values(&mut self) -> &mut Values {
        &mut self.values
    }

    fn weight_error(&self) -> f64 {
        self.plan.library.weight_error
    }

    fn sweep(&mut self) -> io::Result<Changes> {
        let Self { spec, plan, values, exits, scratch } = self;
        let planes = values.planes;
        let mut changes = Changes::default();
        for wave in &plan.waves {
            let update = |own: View<'_>, mut cells: &mut [u32]| {
                let visitor = Visitor { plan, own, exits, planes };
                let batches = wave.batches.iter().map(|batch| {
                    let cells = cells.split_off_mut(..planes * batch.positions);
                    (batch.pairs.clone(), cells.expect("batches make up the wave"))
                });
                let jobs = batches.collect::<Vec<_>>().into_par_iter().with_max_len(1);
                jobs.map(|(pairs, cells)| {
                    let scratch = &mut *scratch.get();
                    dispatch_narrow!(spec.task.level, simd => visitor.batch(simd, pairs, cells, scratch))
                })
                .try_reduce(Changes::default, |a, b| Ok(a.merged(b)))
            };
            let cells = planes * wave.places.start..planes * wave.places.end;
            changes = changes.merged(values.update(cells, update)?);
        }
        Ok(changes)
    }

    fn bracket(&mut self, radius: u32) -> io::Result<()> {
        let mut buffer = Vec::new();
        // The cells spread out in place, so the last go first.
        for block in self.plan.placed().rev() {
            let (upper, lower) =
                at_least(&mut buffer, 2 * block.cells()).split_at_mut(block.cells());
            self.values.view().copy(block.start(), upper)?;
            for (upper, lower) in upper.iter_mut().zip(lower) {
                [*upper, *lower] = bounds::around(*upper, radius);
            }
            self.values.write(2 * block.start(), &buffer[..2 * block.cells()])?;
        }
        self.values.planes = 2;
        Ok(())
    }

    fn collapse(&mut self) -> io::Result<usize> {
        let mut buffer = Vec::new();
        let mut widest = (0, 0);
        for block in self.plan.placed() {
            let both = at_least(&mut buffer, 2 * block.cells());
            self.values.view().copy(2 * block.start(), both)?;
            let (upper, lower) = both.split_at_mut(block.cells());
            for (place, (upper, &mut lower)) in (block.start()..).zip(upper.iter_mut().zip(lower)) {
                if upper.abs_diff(lower) > widest.0 {
                    widest = (upper.abs_diff(lower), place);
                }
                *upper = upper.midpoint(lower);
            }
            self.values.write(block.start(), upper)?;
        }
        self.values.planes = 1;
        Ok(widest.1)
    }

    fn position(&self, place: usize) -> Position {
        let StageSpec { task, index, layers, .. } = self.spec;
        let blocks = layers.iter().flat_map(|&id| index.blocks(id).map(move |block| (id, block)));
        let found = blocks.zip(&self.plan.blocks).find_map(|((id, block), stored)| {
            let cell = place.checked_sub(stored.start()).filter(|&cell| cell < block.cells())?;
            let columns = block.columns as usize;
            let position =
                index.position(task.rules(), id, &block, cell / columns, cell % columns, 0);
            Some(position.with_mover(id.mover.other()))
        });
        found.expect("every place is in a block")
    }

    fn export(&mut self, half: usize, payload: &mut Payload<'_>) -> io::Result<()> {
        let StageSpec { task, index, layers, .. } = self.spec;
        let view = self.values.view();
        let mut passed = Vec::new();
        let mut equities = Vec::new();
        index.blocks(layers[half]).try_for_each(|block: Block| {
            let twin =
                self.plan.blocks[self.plan.numbers.own(index, 1 - half, block.twin().parties)];
            let from = Matrix::packed(twin.rows, twin.columns);
            let cells = view.padded(twin.start(), block.cells(), &mut passed)?;
            let equities = at_least(&mut equities, block.cells());
            dispatch_narrow!(task.level, simd => transpose(simd, cells, from, equities, from.rows));
            payload.add(equities)
        })
    }
}
