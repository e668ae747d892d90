//! What a solve will take, and whether this machine has it.

use std::fmt;
use std::path::Path;

use super::census::{Census, LayerSizes};
use super::{Shape, SolveTask, memory};
use crate::error::{Error, Result};
use crate::game::{Rules, Seat, Side};
use crate::text::{self, counted};

/// Sources address the arena in 31 bits.
const MAX_ARENA_CELLS: f64 = 2e9;
/// A solve estimated at up to this much work is started on demand. The estimate does not depend on
/// the machine, so that every machine makes the same decision.
const QUICK_CORE_SECONDS: f64 = 40.0;
/// Fitted to the built-ins on the machine in docs/performance.md.
const CORE_SECONDS_PER_CELL: f64 = 4e-7;
const CORE_SECONDS_PER_ROW: f64 = 4.5e-6;
/// How many times as long a position takes in the general sweep.
const GENERAL_SLOWDOWN: f64 = 10.0;
/// The memory that a solve of any size takes.
const BASE_BYTES: f64 = 2e7;
/// Four bytes, and an allowance for the working copies of a wave.
const BYTES_PER_ARENA_CELL: f64 = 4.2;
const BYTES_PER_STAGE_BLOCK: f64 = 40.0;
/// The time is not scaled up for routes with at most this many steps open to capture.
const USUAL_EXPOSED_STEPS: f64 = 12.0;

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub positions: f64,
    /// The positions that the row programs would solve in the same time.
    pub weighted_positions: f64,
    /// In bytes.
    pub memory: f64,
    /// The table, and the unrounded layers until it is written.
    pub disk: f64,
    pub core_seconds: f64,
    arena_cells: f64,
}

/// Bytes that a solve may use.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub memory: f64,
    pub disk: f64,
}

impl Resources {
    /// What is free now, within any container's limit.
    pub fn here(folder: &Path) -> Self {
        let disk = folder
            .ancestors()
            .chain([Path::new(".")])
            .find_map(|place| fs4::available_space(place).ok());
        let [memory, disk] =
            [memory::free(), disk].map(|bytes| bytes.map_or(f64::INFINITY, |bytes| bytes as f64));
        Self { memory, disk }
    }
}

impl Cost {
    pub fn new(rules: &Rules, shape: Shape, cell_bytes: usize) -> Self {
        let census = Census::new(rules, shape);
        let all = census.count(shape.layers(rules));
        let indexed = census.count(shape.layers(rules).into_iter().filter(|id| id.spent == [0; 2]));
        let rolls = rules.playable_rolls().len() as f64;
        let pieces = f64::from(rules.track(Seat::Light).pieces());
        // A row's program has one word, and for each roll two words and a source for each choice.
        let row_bytes = 4.0 * (1.0 + rolls * (3.0 + 0.3 * pieces));
        let mut stage_bytes = 0.0_f64;
        let mut arena_cells = 0.0_f64;
        // The stages of one depth may all be in memory at once.
        for depth in shape.stages(rules).chunk_by(|a, b| a[0].depth() == b[0].depth()) {
            let mut bytes = 0.0;
            for stage in depth {
                let exits =
                    census.count(stage.iter().flat_map(|&id| shape.successors(rules, id))).cells;
                let LayerSizes { cells, rows, blocks, .. } = census.count(stage.iter().copied());
                arena_cells = arena_cells.max(2.0 * cells + exits);
                // In the general sweep each cell has a program of its own.
                let rows = if shape.is_general { cells } else { rows };
                bytes += BYTES_PER_ARENA_CELL * (2.0 * cells + exits)
                    + row_bytes * rows
                    + BYTES_PER_STAGE_BLOCK * blocks;
            }
            stage_bytes = stage_bytes.max(bytes);
        }
        let rosters: f64 = Seat::BOTH.into_iter().map(|seat| census.arrangements(seat)).sum();
        let index_bytes = indexed.pairs / 4.0
            + 4.0 * indexed.blocks
            + rosters * (2 * size_of::<Side>() + 48) as f64;
        // Captures undo progress, and each one that a game can have costs sweeps.
        let track = rules.track(Seat::Light);
        let capture_factor =
            (f64::from(track.exposed().len()) / USUAL_EXPOSED_STEPS).max(1.0).powi(2);
        let weighted_positions = all.cells * if shape.is_general { GENERAL_SLOWDOWN } else { 1.0 };
        let rows = if shape.is_general { 0.0 } else { all.rows };
        Self {
            positions: all.cells,
            weighted_positions,
            memory: BASE_BYTES + index_bytes + stage_bytes,
            disk: all.cells * (4 + cell_bytes) as f64,
            core_seconds: capture_factor
                * (CORE_SECONDS_PER_CELL * weighted_positions + CORE_SECONDS_PER_ROW * rows),
            arena_cells,
        }
    }

    pub fn is_quick(&self) -> bool {
        self.core_seconds <= QUICK_CORE_SECONDS
    }

    /// The estimated time on the current thread pool.
    pub fn seconds(&self) -> f64 {
        self.core_seconds / crate::progress::cores() as f64
    }

    /// Describes the resource that is short, if one is.
    fn shortage(&self, available: Resources) -> Option<String> {
        if self.memory > available.memory {
            Some(format!(
                "{} of memory, and {} is free",
                text::bytes(self.memory),
                text::bytes(available.memory)
            ))
        } else if self.disk > available.disk {
            Some(format!(
                "{} of disk for the cache, and {} is free",
                text::bytes(self.disk),
                text::bytes(available.disk)
            ))
        } else {
            (self.arena_cells > MAX_ARENA_CELLS)
                .then(|| "more than the limit of 8 GB for a pair of layers".into())
        }
    }

    pub fn positions_text(&self) -> String {
        if self.positions < 9e15 {
            counted(self.positions as u64, "position")
        } else {
            format!("{:.1e} positions", self.positions)
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [memory, disk] = [self.memory, self.disk].map(text::bytes);
        let time = text::duration(self.seconds());
        write!(
            f,
            "{}, about {memory} of memory, {disk} of disk, and roughly {time}",
            self.positions_text()
        )
    }
}

impl SolveTask<'_> {
    pub fn cost(&self) -> Cost {
        Cost::new(self.rules(), self.shape, self.cell_bytes())
    }

    /// Refuses what will not fit, and names the largest piece count that would.
    pub fn check_fits(&self, cost: &Cost, available: Resources) -> Result<()> {
        let Some(shortage) = cost.shortage(available) else { return Ok(()) };
        let rules = self.rules();
        let fits = |&pieces: &u8| {
            let cost = |fewer: Rules| Cost::new(&fewer, self.shape, self.cell_bytes());
            rules
                .with_pieces_at_most(pieces)
                .is_some_and(|fewer| cost(fewer).shortage(available).is_none())
        };
        let most_pieces = rules.track(Seat::Light).pieces().max(rules.track(Seat::Dark).pieces());
        let remedy = match (1..most_pieces).take_while(fits).last() {
            Some(pieces) if !rules.has_named() => {
                format!("The most that fits is `pieces = {pieces}`.")
            }
            Some(pieces) => {
                format!("The most that fits is its first {}.", counted(pieces, "named piece"))
            }
            None => "It would not fit with fewer pieces either.".into(),
        };
        let purses = if self.shape.counters { " A smaller `purse` helps too." } else { "" };
        let label = self.variant.label();
        let positions = cost.positions_text();
        Err(Error::too_large(format!(
            "cannot solve {label}: its {positions} need {shortage}. {remedy}{purses}"
        )))
    }
}
