//! What a solve will take, and whether this machine has it.

use std::fmt;
use std::path::Path;

use super::census::{Census, Count};
use super::{Shape, SolveTask, memory};
use crate::error::{Error, Result};
use crate::game::{Rules, Seat, Side};
use crate::text::{self, counted};

/// Sources address the arena in 31 bits.
const MOST_ARENA_CELLS: f64 = 2e9;
/// Work up to this much is done on demand. It is not a time on this machine, so that all machines
/// do the same.
const QUICK_CORE_SECONDS: f64 = 40.0;
/// Fitted to the built-ins on the machine in docs/performance.md.
const CORE_SECONDS_A_CELL: f64 = 4e-7;
const CORE_SECONDS_A_ROW: f64 = 4.5e-6;

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub positions: f64,
    /// In bytes.
    pub memory: f64,
    /// The table, and the unrounded layers until it is written.
    pub disk: f64,
    pub core_seconds: f64,
    arena_cells: f64,
}

/// Bytes that a solve may use.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub memory: f64,
    pub disk: f64,
}

impl Room {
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
        let rolls = rules.playable_rolls().len() as f64;
        let pieces = f64::from(rules.track(Seat::Light).pieces());
        let row_bytes = 4.0 * (1.0 + rolls * (3.0 + 0.3 * pieces));
        let mut stage_bytes = 0.0_f64;
        let mut arena_cells = 0.0_f64;
        // The stages of one depth may all be in memory at once.
        for depth in shape.stages(rules).chunk_by(|a, b| a[0].depth() == b[0].depth()) {
            let mut bytes = 0.0;
            for stage in depth {
                let exits = census
                    .count(stage.iter().flat_map(|&id| shape.exits(rules, id)).flatten())
                    .cells;
                let Count { cells, rows, blocks, .. } = census.count(stage.iter().copied());
                arena_cells = arena_cells.max(2.0 * cells + exits);
                bytes += 4.2 * (2.0 * cells + exits) + row_bytes * rows + 40.0 * blocks;
            }
            stage_bytes = stage_bytes.max(bytes);
        }
        let rosters: f64 = Seat::BOTH.into_iter().map(|seat| census.arrangements(seat)).sum();
        let index_bytes =
            all.pairs / 4.0 + 4.0 * all.blocks + rosters * (2 * size_of::<Side>() + 48) as f64;
        // Captures undo progress, and each one that a game can have costs sweeps.
        let track = rules.track(Seat::Light);
        let danger = (f64::from(track.exposed().len()) / 12.0).max(1.0).powi(2);
        Self {
            positions: all.cells,
            memory: 2e7 + index_bytes + stage_bytes,
            disk: all.cells * (4 + cell_bytes) as f64,
            core_seconds: danger
                * (CORE_SECONDS_A_CELL * all.cells + CORE_SECONDS_A_ROW * all.rows),
            arena_cells,
        }
    }

    pub fn is_quick(&self) -> bool {
        self.core_seconds <= QUICK_CORE_SECONDS
    }

    /// On the current thread pool.
    pub fn seconds(&self) -> f64 {
        self.core_seconds / crate::progress::cores() as f64
    }

    /// What there is too little of.
    fn shortage(&self, room: Room) -> Option<String> {
        if self.memory > room.memory {
            Some(format!(
                "{} of memory, and {} is free",
                text::bytes(self.memory),
                text::bytes(room.memory)
            ))
        } else if self.disk > room.disk {
            Some(format!(
                "{} of disk for the cache, and {} is free",
                text::bytes(self.disk),
                text::bytes(room.disk)
            ))
        } else {
            (self.arena_cells > MOST_ARENA_CELLS)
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
    pub fn check_fits(&self, cost: &Cost, room: Room) -> Result<()> {
        let Some(shortage) = cost.shortage(room) else { return Ok(()) };
        let rules = self.rules();
        let fits = |&pieces: &u8| {
            let cost = |fewer: Rules| Cost::new(&fewer, self.shape, self.cell_bytes());
            rules
                .with_pieces_at_most(pieces)
                .is_some_and(|fewer| cost(fewer).shortage(room).is_none())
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
