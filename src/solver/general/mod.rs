//! The general sweep, for rules that the row sweep cannot express or would be slow on.
//!
//! The engine plays every choice of every position once, which assumes only that pieces stay home
//! and tokens stay spent. Sources are scattered, so the cells must all be in memory. The programs,
//! which are several times as large, need not be.

mod order;
mod program;

use std::io;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use rayon::prelude::*;

use self::order::{Order, Wave};
use self::program::Places;
use super::bounds::{self, Changes, Plane};
use super::kernel::{self, Code, Lanes, Rounding, Sources, Strip};
use super::spool::{Spool, Spooled};
use super::stage::{PerThread, Stage, StageSpec};
use super::units::{LANES, ONE};
use super::values::{Values, at_least};
use crate::game::Position;
use crate::simd::dispatch_narrow;
use crate::store::Payload;

/// Enough work to hand to a thread, and enough positions to find like ones for a vector.
const BATCH_POSITIONS: usize = 1024;

/// This fraction of the room is left for the unused ends of the programs' pages.
const SPARE_SHARE: usize = 8;

struct CompiledWave {
    places: Range<usize>,
    batches: Vec<Spooled>,
}

pub struct GeneralStage<'a> {
    spec: StageSpec<'a>,
    order: Order<'a>,
    /// The stage's own positions, which have the first [places](Places).
    own: usize,
    waves: Vec<CompiledWave>,
    spool: Spool,
    weight_error: f64,
    /// A position's planes are next to each other, at its place times the number of planes.
    values: Values,
    /// A wave's new cells. Its positions read each other as they were before it.
    new_cells: Vec<u32>,
    code_buffers: PerThread<Vec<u32>>,
}

/// One plane of the values.
#[derive(Clone, Copy)]
struct PlaneCells<'a> {
    cells: &'a [u32],
    /// Together they turn a source into a cell. Where there are two planes, the source's last bit
    /// picks the opposite one. Where there is one, it is shifted out.
    plane: u32,
    shift: u32,
}

impl<S: Simd> Sources<S, 1> for PlaneCells<'_> {
    type Source = Lanes;

    #[inline(always)]
    fn load(self, simd: S, &sources: &Lanes) -> Strip<S, 1> {
        let mut cells = [0; LANES];
        for (cell, source) in cells.iter_mut().zip(sources) {
            *cell = self.cells[((source ^ self.plane) >> self.shift) as usize];
        }
        let equities = u32x8::from_slice(simd, &cells);
        let is_flipped = (u32x8::from_slice(simd, &sources) & 1).simd_eq(1);
        [is_flipped.select(u32x8::splat(simd, ONE) - equities, equities)]
    }
}

impl<'a> GeneralStage<'a> {
    pub fn new(spec: StageSpec<'a>) -> io::Result<Self> {
        let StageSpec { task, index, .. } = spec;
        let order = Order::new(spec);
        let mut layers = Vec::new();
        let mut endings = 0;
        for id in spec.layers.iter().copied().chain(spec.exits.iter().map(|exit| exit.id)) {
            let cells = index.layer(id).cells();
            layers.push((index.first(id)..index.first(id) + cells as u64, endings));
            endings += cells;
        }
        let own = layers.get(spec.layers.len()).map_or(endings, |&(_, start)| start);
        let purses = index.shape.purses(task.rules());
        let mut values = Values::new(endings + purses as usize, usize::MAX, spec.folder)?;
        let spool = Spool::new(spec.room - spec.room / SPARE_SHARE, spec.folder)?;

        // The values are not needed yet, so their room holds the places meanwhile.
        let cells = values.resident();
        let mut next = 0;
        let mut wave_places = Vec::new();
        for wave in &order.waves {
            let start = next;
            order.each(wave, |entry| {
                cells[layers[wave.half].1 + entry.cell as usize] = next as u32;
                next += 1;
            });
            wave_places.push(start..next);
        }
        let places = Places { layers, own: &cells[..own], endings };
        let compile = |(wave, wave_places): (&Wave, Range<usize>)| {
            let batch = |entries: &[order::Entry]| {
                let positions = entries.iter().map(|&entry| order.position(wave, entry));
                let (code, weight_error) = program::compile(spec, &places, positions);
                Ok((spool.keep(&code)?, weight_error))
            };
            let entries = order.entries(wave);
            let batches = entries.par_chunks(BATCH_POSITIONS).map(batch);
            let (batches, errors): (_, Vec<f64>) = batches.collect::<io::Result<_>>()?;
            Ok((
                CompiledWave { places: wave_places, batches },
                errors.into_iter().fold(0.0, f64::max),
            ))
        };
        let compiled = order.waves.par_iter().zip(wave_places).map(compile);
        let (waves, errors): (_, Vec<f64>) = compiled.collect::<io::Result<_>>()?;

        let mut rest = &mut cells[..];
        rest.split_off_mut(..own).unwrap_or_default().fill(task.quantity.first_guess());
        for exit in spec.exits {
            exit.view(0).copy(0, rest.split_off_mut(..exit.cells).unwrap_or_default())?;
        }
        (0..purses).zip(rest).for_each(|(purse, cell)| *cell = task.ending(purse));
        Ok(Self {
            spec,
            order,
            own,
            waves,
            spool,
            weight_error: errors.into_iter().fold(0.0, f64::max),
            values,
            new_cells: Vec::new(),
            code_buffers: PerThread::new(),
        })
    }
}

/// Runs a batch's program. `roundings` has one for each plane.
#[inline(always)]
fn update<S: Simd>(
    simd: S,
    program: &[u32],
    cells: &[u32],
    roundings: &[Rounding],
    per_roll: u32,
    new: &mut [u32],
) {
    let planes = roundings.len();
    let mut code = Code(program);
    while !code.0.is_empty() {
        let positions: Lanes = code.words();
        let units = per_roll * code.word();
        let terms = code;
        for (plane, &rounding) in roundings.iter().enumerate() {
            code = terms;
            let sources = PlaneCells { cells, plane: plane as u32, shift: (planes == 1).into() };
            let [vector] = kernel::bellman(simd, sources, &mut code, rounding.plus(units));
            for (position, &cell) in positions.into_iter().zip(vector.as_slice()) {
                new[position as usize * planes + plane] = cell;
            }
        }
    }
}

/// Copies a wave's new cells over its old ones.
#[inline(always)]
fn replace(planes: usize, cells: &mut [u32], new: &[u32], changes: &mut Changes) {
    if planes == 1 {
        return changes.replace(Plane::Estimate, cells, new);
    }
    for (old, &[upper, lower]) in cells.as_chunks_mut().0.iter_mut().zip(new.as_chunks().0) {
        let [old_upper, old_lower] = std::mem::replace(old, [upper, lower]);
        *changes = changes.merged(Changes {
            outward: upper.saturating_sub(old_upper).max(old_lower.saturating_sub(lower)),
            inward: old_upper.saturating_sub(upper).max(lower.saturating_sub(old_lower)),
            width: upper.abs_diff(lower),
        });
    }
}

impl Stage for GeneralStage<'_> {
    fn values(&mut self) -> &mut Values {
        &mut self.values
    }

    fn weight_error(&self) -> f64 {
        self.weight_error
    }

    fn sweep(&mut self) -> io::Result<Changes> {
        let task = self.spec.task;
        let planes = self.values.planes;
        let rounding = |&plane| Rounding::new(plane, self.weight_error);
        let per_roll = task.quantity.per_roll();
        let roundings: Vec<Rounding> = Plane::all(planes).iter().map(rounding).collect();
        let cells = self.values.resident();
        let mut changes = Changes::default();
        for CompiledWave { places, batches } in &self.waves {
            let new = at_least(&mut self.new_cells, planes * places.len());
            let jobs = new.par_chunks_mut(planes * BATCH_POSITIONS).zip(batches).with_max_len(1);
            jobs.try_for_each(|(new, batch)| {
                let buffer = &mut *self.code_buffers.get();
                let program = self.spool.code(batch, buffer)?;
                dispatch_narrow!(task.level, simd => update(simd, program, cells, &roundings, per_roll, new));
                io::Result::Ok(())
            })?;
            let old = &mut cells[planes * places.start..planes * places.end];
            dispatch_narrow!(task.level, _simd => replace(planes, old, new, &mut changes));
        }
        Ok(changes)
    }

    fn bracket(&mut self, radius: u32) -> io::Result<()> {
        let positions = self.values.len();
        let cells = self.values.resident();
        // The cells spread out in place, so the last go first.
        for place in (0..positions).rev() {
            let radius = if place < self.own { radius } else { 0 };
            [cells[2 * place], cells[2 * place + 1]] = bounds::around(cells[place], radius);
        }
        self.values.planes = 2;
        Ok(())
    }

    fn collapse(&mut self) -> io::Result<usize> {
        self.values.planes = 1;
        let positions = self.values.len();
        let cells = self.values.resident();
        let mut widest = (0, 0);
        for place in 0..positions {
            let [upper, lower] = [cells[2 * place], cells[2 * place + 1]];
            if upper.abs_diff(lower) > widest.0 {
                widest = (upper.abs_diff(lower), place);
            }
            cells[place] = upper.midpoint(lower);
        }
        Ok(widest.1)
    }

    fn position(&self, place: usize) -> Position {
        let number = self.waves.partition_point(|wave| wave.places.end <= place);
        let wave = &self.order.waves[number];
        self.order.position(wave, self.order.entries(wave)[place - self.waves[number].places.start])
    }

    fn export(&mut self, half: usize, payload: &mut Payload<'_>) -> io::Result<()> {
        // The second plane's room is free, and takes the layer in its own order.
        let positions = self.values.len();
        let (estimates, layer) = self.values.resident().split_at_mut(positions);
        for (wave, compiled) in
            self.order.waves.iter().zip(&self.waves).filter(|(wave, _)| wave.half == half)
        {
            let mut place = compiled.places.start;
            self.order.each(wave, |entry| {
                layer[entry.cell as usize] = estimates[place];
                place += 1;
            });
        }
        payload.add(&layer[..self.spec.index.layer(self.spec.layers[half]).cells()])
    }
}
