//! The general sweep, for rules that the row sweep cannot express or would be slow on.
//!
//! The engine plays every choice of every position once, which assumes only that pieces stay home
//! and tokens stay spent. Sources are scattered, so a wave needs all of its own in memory. Where the
//! values fit, they are in the order of the sweep. Otherwise they are on the disk in the order of the
//! index, and each run of waves reads the *window* of them that it needs.

mod order;
mod program;
mod update;
mod window;

use std::io;
use std::ops::Range;

use rayon::prelude::*;

use self::order::{Entry, Order, Wave};
use self::program::{Places, Workspace};
use self::update::{Cells, replace, update};
use self::window::{Marks, Ranks, Window};
use super::bounds::{self, Changes, Plane};
use super::kernel::Rounding;
use super::spool::{Spool, Spooled};
use super::stage::{PerThread, Stage, StageSpec};
use super::units::CELL_BYTES;
use super::values::{Values, at_least};
use crate::game::Position;
use crate::simd::dispatch_narrow;
use crate::store::Payload;

/// Enough work to hand to a thread, and enough positions to find like ones for a vector.
const BATCH_POSITIONS: usize = 1024;
/// This fraction of the room is left for the unused ends of the programs' pages.
const SPARE_SHARE: usize = 8;
/// The memory that a position takes even with the values on the disk. Half is for a window, and the
/// rest for its marks and for compiling a wave.
pub const LEAST_BYTES: usize = 2;
/// Values are rewritten this many at a time.
const PIECE_PLACES: usize = 1 << 16;

struct CompiledWave {
    /// Its positions' numbers in the order of the sweep.
    numbers: Range<usize>,
    batches: Vec<Spooled>,
}

pub struct GeneralStage<'a> {
    order: Order<'a>,
    /// Where each of the stage's layers starts in the order of the index, and where the last ends.
    starts: Vec<usize>,
    waves: Vec<CompiledWave>,
    /// Each run of waves, with the marks of its window. Empty if the values are in memory.
    runs: Vec<(Range<usize>, Spooled)>,
    window: Window,
    spool: Spool,
    weight_error: f64,
    /// A position's planes are next to each other, at its place times the number of planes.
    values: Values,
    code_buffers: PerThread<Vec<u32>>,
    /// A wave's new cells. Its positions read each other as they were before it.
    new_cells: Vec<u32>,
}

/// Makes the programs of waves.
struct Compiler<'a> {
    order: &'a Order<'a>,
    places: Places<'a>,
    spool: &'a Spool,
    workspaces: PerThread<Workspace>,
}

impl Compiler<'_> {
    /// A wave's programs and the error of their weights. It marks each place that they use.
    fn wave(&self, wave: &Wave, marks: Option<&Marks>) -> io::Result<(usize, Vec<Spooled>, f64)> {
        let batch = |entries: &[Entry]| {
            let workspace = &mut *self.workspaces.get();
            let weight_error = dispatch_narrow!(self.order.spec.task.level, _simd => {
                program::compile(self.order, &self.places, wave, entries, workspace)
            });
            if let Some(marks) = marks {
                let start = self.places.layers[wave.half].1 as u32;
                entries.iter().for_each(|entry| marks.set(start + entry.cell));
                workspace.sources.iter().for_each(|source| marks.set(source >> 1));
            }
            Ok((self.spool.keep(&workspace.code)?, weight_error))
        };
        let entries = self.order.entries(wave);
        let batches = entries.par_chunks(BATCH_POSITIONS).map(batch);
        let (batches, errors): (_, Vec<f64>) = batches.collect::<io::Result<_>>()?;
        Ok((entries.len(), batches, errors.into_iter().fold(0.0, f64::max)))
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
        let starts = layers.iter().map(|&(_, start)| start).chain([endings]);
        let starts: Vec<usize> = starts.take(spec.layers.len() + 1).collect();
        let own = starts[spec.layers.len()];
        let purses = index.shape.purses(task.rules());
        let places = endings + purses as usize;
        let spare = spec.room.checked_sub((2 * CELL_BYTES - LEAST_BYTES) * endings);
        let mut values = Values::new(places, spare.map_or(0, |_| usize::MAX), spec.folder)?;
        let spool = Spool::new(spare.map_or(0, |room| room - room / SPARE_SHARE), spec.folder)?;
        let window_places =
            spare.map_or((spec.room + LEAST_BYTES / 2 * places) / (2 * CELL_BYTES), |_| 0);

        // The values are not needed yet, so their room holds the places meanwhile.
        let own_places = &mut values.resident()[..spare.map_or(0, |_| own)];
        let mut numbers = 0..;
        for wave in order.waves.iter().filter(|_| spare.is_some()) {
            order.each(wave, |entry| {
                own_places[starts[wave.half] + entry.cell as usize] = numbers.next().unwrap_or(0)
            });
        }
        let compiler = Compiler {
            order: &order,
            places: Places { layers, own: own_places, endings },
            spool: &spool,
            workspaces: PerThread::new(),
        };
        let mut runs = Vec::new();
        let compiled: Vec<_> = if spare.is_some() {
            order
                .waves
                .par_iter()
                .map(|wave| compiler.wave(wave, None))
                .collect::<io::Result<_>>()?
        } else {
            let mut compiled = Vec::new();
            let mut marks = Marks::new(places);
            let mut run_marks = vec![0; places.div_ceil(32)];
            let mut first = 0;
            for (number, wave) in order.waves.iter().enumerate() {
                compiled.push(compiler.wave(wave, Some(&marks))?);
                if number > first && marks.count_with(&run_marks) > window_places {
                    runs.push((first..number, spool.keep(&run_marks)?));
                    run_marks.fill(0);
                    first = number;
                }
                marks.move_into(&mut run_marks);
            }
            runs.push((first..compiled.len(), spool.keep(&run_marks)?));
            compiled
        };
        drop(compiler);
        let weight_error = compiled.iter().map(|&(_, _, error)| error).fold(0.0, f64::max);
        let mut end = 0;
        let numbered = |(positions, batches, _)| {
            end += positions;
            CompiledWave { numbers: end - positions..end, batches }
        };
        let waves = compiled.into_iter().map(numbered).collect();

        let guesses = vec![task.quantity.first_guess(); PIECE_PLACES.min(own)];
        pieces(own).try_for_each(|piece| values.write(piece.start, &guesses[..piece.len()]))?;
        let mut start = own;
        for exit in spec.exits {
            exit.view(0).stream(exit.cells, |within, cells| values.write(start + within, cells))?;
            start += exit.cells;
        }
        values.write(endings, &(0..purses).map(|purse| task.ending(purse)).collect::<Vec<_>>())?;
        Ok(Self {
            order,
            starts,
            waves,
            runs,
            window: Window::new(window_places),
            spool,
            weight_error,
            values,
            code_buffers: PerThread::new(),
            new_cells: Vec::new(),
        })
    }

    /// How many of the places are the stage's own.
    fn own(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    /// Sweeps some waves, in the window if the values are on the disk.
    fn sweep_waves(&mut self, waves: Range<usize>, changes: &mut Changes) -> io::Result<()> {
        let task = self.order.spec.task;
        let planes = self.values.planes;
        let rounding = |&plane| Rounding::new(plane, self.weight_error);
        let roundings: Vec<Rounding> = Plane::all(planes).iter().map(rounding).collect();
        let per_roll = task.quantity.per_roll();
        let (cells, ranks): (_, Option<&Ranks>) = match self.runs.is_empty() {
            true => (self.values.resident(), None),
            false => (&mut self.window.cells[..], Some(&self.window.ranks)),
        };
        for number in waves {
            let CompiledWave { numbers, batches } = &self.waves[number];
            let new = at_least(&mut self.new_cells, planes * numbers.len());
            let jobs = new.par_chunks_mut(planes * BATCH_POSITIONS).zip(batches).with_max_len(1);
            jobs.try_for_each(|(new, batch)| {
                let buffer = &mut *self.code_buffers.get();
                let program = self.spool.code(batch, buffer)?;
                dispatch_narrow!(task.level, simd => update(simd, program, Cells { cells, ranks }, &roundings, per_roll, new));
                io::Result::Ok(())
            })?;
            let Some(ranks) = ranks else {
                let old = &mut cells[planes * numbers.start..planes * numbers.end];
                dispatch_narrow!(task.level, _simd => replace(planes, old, new, changes));
                continue;
            };
            let wave = &self.order.waves[number];
            let mut new = new.chunks(planes);
            self.order.each(wave, |entry| {
                let rank = ranks.of(self.starts[wave.half] as u32 + entry.cell) as usize;
                replace(
                    planes,
                    &mut cells[planes * rank..][..planes],
                    new.next().unwrap_or_default(),
                    changes,
                );
            });
        }
        Ok(())
    }
}

fn pieces(places: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    (0..places).step_by(PIECE_PLACES).map(move |start| start..places.min(start + PIECE_PLACES))
}

impl Stage for GeneralStage<'_> {
    fn values(&mut self) -> &mut Values {
        &mut self.values
    }

    fn layout(&self) -> &'static str {
        if self.runs.is_empty() { "" } else { " by index" }
    }

    fn weight_error(&self) -> f64 {
        self.weight_error
    }

    fn sweep(&mut self) -> io::Result<Changes> {
        let mut changes = Changes::default();
        if self.runs.is_empty() {
            self.sweep_waves(0..self.waves.len(), &mut changes)?;
        }
        let own = self.own();
        let mut buffer = Vec::new();
        for run in 0..self.runs.len() {
            let (waves, marks) = &self.runs[run];
            self.window.read(self.spool.code(marks, &mut buffer)?, &mut self.values)?;
            self.sweep_waves(waves.clone(), &mut changes)?;
            self.window.write(&mut self.values, own)?;
        }
        Ok(changes)
    }

    fn bracket(&mut self, radius: u32) -> io::Result<()> {
        let own = self.own();
        let mut buffer = Vec::new();
        // The cells spread out in place, so the last go first.
        for piece in pieces(self.values.len()).rev() {
            let view = self.values.view();
            let estimates =
                piece.clone().zip(view.padded(piece.start, piece.len(), &mut buffer)?);
            let around = |(place, &cell): (usize, &u32)| {
                bounds::around(cell, if place < own { radius } else { 0 })
            };
            let bounds: Vec<[u32; 2]> = estimates.map(around).collect();
            self.values.write(2 * piece.start, bounds.as_flattened())?;
        }
        self.values.planes = 2;
        Ok(())
    }

    fn collapse(&mut self) -> io::Result<usize> {
        self.values.planes = 1;
        let mut widest = (0, 0);
        let mut buffer = Vec::new();
        for piece in pieces(self.values.len()) {
            let view = self.values.view();
            let bounds = view.padded(2 * piece.start, 2 * piece.len(), &mut buffer)?.as_chunks().0;
            let midpoint = |(place, &[upper, lower]): (usize, &[u32; 2])| {
                if upper.abs_diff(lower) > widest.0 {
                    widest = (upper.abs_diff(lower), place);
                }
                upper.midpoint(lower)
            };
            let estimates: Vec<u32> = piece.clone().zip(bounds).map(midpoint).collect();
            self.values.write(piece.start, &estimates)?;
        }
        Ok(widest.1)
    }

    fn position(&self, place: usize) -> Position {
        let in_wave = |(wave, compiled): (&Wave, &CompiledWave)| {
            let is_it = |(number, entry): &(usize, Entry)| {
                place
                    == if self.runs.is_empty() {
                        *number
                    } else {
                        self.starts[wave.half] + entry.cell as usize
                    }
            };
            let (_, entry) = compiled.numbers.clone().zip(self.order.entries(wave)).find(is_it)?;
            Some(self.order.position(wave, entry))
        };
        self.order
            .waves
            .iter()
            .zip(&self.waves)
            .find_map(in_wave)
            .expect("the place is the stage's own")
    }

    fn export(&mut self, half: usize, payload: &mut Payload<'_>) -> io::Result<()> {
        let start = self.starts[half];
        let cells = self.starts[half + 1] - start;
        if !self.runs.is_empty() {
            let view = self.values.view();
            let mut buffer = Vec::new();
            return pieces(cells).try_for_each(|piece| {
                payload.add(
                    &view.padded(start + piece.start, piece.len(), &mut buffer)?[..piece.len()],
                )
            });
        }
        // The second plane's room is free, and takes the layer in its own order.
        let positions = self.values.len();
        let (estimates, layer) = self.values.resident().split_at_mut(positions);
        for (wave, compiled) in
            self.order.waves.iter().zip(&self.waves).filter(|(wave, _)| wave.half == half)
        {
            let mut place = compiled.numbers.start;
            self.order.each(wave, |entry| {
                layer[entry.cell as usize] = estimates[place];
                place += 1;
            });
        }
        payload.add(&layer[..cells])
    }
}
