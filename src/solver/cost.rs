//! What a solve will take, and whether this machine has it.

use std::fmt;

use super::census::{Census, LayerSizes};
use super::endgame::Endgame;
use super::general;
use super::shape::LayerId;
use super::task::{Quantity, SolveTask};
use crate::error::{Error, Result};
use crate::game::{Rules, Seat, Side};
use crate::host::memory;
use crate::text::{self, counted};

/// The row sweep numbers a stage's cells in 32 bits, and the general sweep those of a stage and its
/// exits in 31.
const MAX_ROW_CELLS: f64 = u32::MAX as f64;
const MAX_GENERAL_CELLS: f64 = 2e9;
/// The row sweep suits blocks with a mean size in this range. Smaller ones leave its vectors empty,
/// and larger ones leave too few to share among threads.
const ROW_SWEEP_BLOCK_CELLS: std::ops::Range<f64> = 24.0..100_000.0;
/// A solve estimated at up to this much work is started on demand. The estimate does not depend on
/// the machine, so that every machine makes the same decision.
const QUICK_CORE_SECONDS: f64 = 32.0;
/// Fitted to the built-ins on the machine in docs/performance.md.
const CORE_SECONDS_PER_CELL: f64 = 3.2e-7;
const CORE_SECONDS_PER_ROW: f64 = 3.6e-6;
const CORE_SECONDS_PER_GENERAL_CELL: f64 = 2.2e-6;
/// What a position counts for in the choice of an expert, if its rules need the general sweep.
/// Stored runs depend on it.
const GENERAL_WEIGHT: f64 = 10.0;
/// The time is not scaled up for routes with at most this many steps open to capture.
const USUAL_EXPOSED_STEPS: f64 = 12.0;
/// Nor is it scaled up for this many rolls, those of a gamble included.
const USUAL_ROLLS: f64 = 5.0;
/// The memory that a solve of any size takes, and that any stage adds for its buffers.
const BASE_BYTES: f64 = 2e7;
const STAGE_BYTES: f64 = 8e6;
const THREAD_BYTES: f64 = 2e6;
const MOST_BUFFER_BYTES_PER_CELL: f64 = 100.0;
/// Two bounds of four bytes.
const BYTES_PER_POSITION: f64 = 8.0;
const BYTES_PER_EXIT_CELL: f64 = 4.0;
const BYTES_PER_BLOCK: f64 = 160.0;
const BYTES_PER_EXIT_BLOCK: f64 = 16.0;
const BYTES_PER_IMPORT: f64 = 12.0;
/// A thread's scratch space is sized for a block of this many times the mean.
const LARGEST_BLOCK: f64 = 16.0;
/// About one row program in this many differs from the others.
const PROGRAM_SHARING: f64 = 8.0;
/// A solve leaves the rest of the free memory to the system.
const FREE_MEMORY_SHARE: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Rows,
    General,
}

#[derive(Clone, Copy, Debug)]
pub struct StageCost {
    /// The bytes that cannot go to the disk.
    pub least_memory: f64,
    /// The bytes with which nothing goes to the disk.
    pub full_memory: f64,
    pub core_seconds: f64,
    positions: f64,
}

#[derive(Clone, Debug)]
pub struct Cost {
    pub positions: f64,
    /// The positions, counted more heavily where the rules need the general sweep.
    pub weighted_positions: f64,
    pub core_seconds: f64,
    pub method: Method,
    /// The bytes that are needed whatever stage is being solved.
    pub fixed_memory: f64,
    /// In the order of solving.
    pub stages: Vec<StageCost>,
    table_bytes: f64,
    is_addressable: bool,
    /// The most core-seconds that count as quick. More rolls raise it as much as the estimate, so
    /// that the decision rests on the positions.
    quick_core_seconds: f64,
}

/// Bytes that a solve may use.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub memory: f64,
    pub disk: f64,
}

impl Resources {
    /// Most of what is free now, within any container's limit.
    pub fn memory() -> f64 {
        memory::free().map_or(f64::INFINITY, |bytes| FREE_MEMORY_SHARE * bytes as f64)
    }
}

impl StageCost {
    /// Its time is left at 0.
    fn new(rules: &Rules, method: Method, own: LayerSizes, exits: LayerSizes) -> Self {
        let rolls = rules.playable_rolls().len() as f64;
        let pieces = f64::from(rules.track(Seat::Light).pieces());
        let threads = rayon::current_num_threads() as f64;
        // About how many choices a position has over all its rolls.
        let sources = rolls * (1.0 + 0.4 * pieces);
        let buffers =
            (STAGE_BYTES + threads * THREAD_BYTES).min(MOST_BUFFER_BYTES_PER_CELL * own.cells);
        let (least, optional) = match method {
            Method::Rows => {
                let plan = own.blocks * (BYTES_PER_BLOCK + BYTES_PER_IMPORT * sources);
                let largest = own.cells.min(LARGEST_BLOCK * own.cells / own.blocks.max(1.0));
                // Both halves have two forms and an outside row for each roll.
                let scratch = threads * largest * 4.0 * 2.0 * (3.0 + rolls);
                let programs = own.rows * 4.0 * (3.0 * rolls + 2.0 * sources) / PROGRAM_SHARING;
                let cells = BYTES_PER_POSITION * own.cells + BYTES_PER_EXIT_CELL * exits.cells;
                (plan + BYTES_PER_EXIT_BLOCK * exits.blocks + scratch, cells + programs)
            }
            Method::General => {
                let places = own.cells + exits.cells;
                let least = general::LEAST_BYTES as f64 * places;
                (least, BYTES_PER_POSITION * places - least + own.cells * 4.0 * (2.0 + sources))
            }
        };
        let least_memory = buffers + least;
        Self {
            least_memory,
            full_memory: least_memory + optional,
            core_seconds: 0.0,
            positions: own.cells,
        }
    }
}

impl Cost {
    fn new(task: &SolveTask<'_>, rules: &Rules) -> Self {
        let shape = task.shape;
        let census = Census::new(rules, shape);
        let all = census.count(shape.layers(rules));
        let needs_general =
            shape.is_general || task.policy.is_some_and(|policy| policy.sees_whole_opponent());
        let suits_rows = ROW_SWEEP_BLOCK_CELLS.contains(&(all.cells / all.blocks));
        let method = if suits_rows && !needs_general { Method::Rows } else { Method::General };

        // Captures undo progress, and each one that a game can have costs sweeps.
        let exposed = f64::from(rules.track(Seat::Light).exposed().len());
        let capture_factor = (exposed / USUAL_EXPOSED_STEPS).max(1.0).powi(2);
        let roll_factor = (rules.playable_rolls().len() as f64 / USUAL_ROLLS).max(1.0);
        let core_seconds = |sizes: LayerSizes| {
            let by_cells = CORE_SECONDS_PER_GENERAL_CELL * sizes.cells;
            let by_rows = CORE_SECONDS_PER_CELL * sizes.cells + CORE_SECONDS_PER_ROW * sizes.rows;
            roll_factor
                * capture_factor
                * if needs_general { by_cells } else { by_rows.min(by_cells) }
        };

        let mut is_addressable = true;
        let mut stage_cost = |layers: &Vec<LayerId>| {
            let own = census.count(layers.iter().copied());
            let exits = layers.iter().flat_map(|&id| shape.successors(rules, id));
            let exits = census.count(text::distinct(exits));
            is_addressable &= match method {
                Method::Rows => own.cells <= MAX_ROW_CELLS,
                Method::General => own.cells + exits.cells <= MAX_GENERAL_CELLS,
            };
            StageCost {
                core_seconds: core_seconds(own),
                ..StageCost::new(rules, method, own, exits)
            }
        };
        let stages: Vec<StageCost> = shape.stages(rules).iter().map(&mut stage_cost).collect();

        let indexed = census.count(shape.layers(rules).into_iter().filter(|id| id.spent == [0; 2]));
        // Blocks of one entry need no list of their starts.
        let starts = if indexed.blocks * shape.states as f64 >= indexed.cells {
            0.0
        } else {
            indexed.blocks
        };
        let rosters: f64 = Seat::BOTH.into_iter().map(|seat| census.arrangements(seat)).sum();
        let index_bytes =
            indexed.pairs / 4.0 + 4.0 * starts + rosters * (2 * size_of::<Side>() + 48) as f64;
        // Counting rolls reads the table, and keeps none.
        let (mapped_bytes, table_bytes) = match task.quantity {
            Quantity::Equity => (0.0, all.cells * task.cell_bytes() as f64),
            Quantity::Rolls => (all.cells * 2.0, 0.0),
        };
        Self {
            positions: all.cells,
            weighted_positions: all.cells * if shape.is_general { GENERAL_WEIGHT } else { 1.0 },
            core_seconds: stages.iter().map(|stage| stage.core_seconds).sum(),
            method,
            fixed_memory: BASE_BYTES + index_bytes + mapped_bytes,
            stages,
            table_bytes,
            is_addressable,
            quick_core_seconds: roll_factor * QUICK_CORE_SECONDS,
        }
    }

    pub fn is_quick(&self) -> bool {
        self.core_seconds <= self.quick_core_seconds
    }

    /// The most that any stage takes by this measure.
    pub(super) fn memory(&self, of_stage: impl Fn(&StageCost) -> f64) -> f64 {
        self.fixed_memory + self.stages.iter().map(of_stage).fold(0.0, f64::max)
    }

    /// The most that is on the disk at once: the finished layers, and with them first what a stage
    /// cannot keep in `memory` and in the end the table.
    fn disk(&self, memory: f64) -> f64 {
        let mut layers = 0.0;
        let mut most = 0.0_f64;
        for stage in &self.stages {
            layers += BYTES_PER_EXIT_CELL * stage.positions;
            most = most.max(layers + (self.fixed_memory + stage.full_memory - memory).max(0.0));
        }
        most.max(layers + self.table_bytes)
    }

    /// Describes the resource that is short, if one is.
    fn shortage(&self, available: Resources) -> Option<String> {
        let least_memory = self.memory(|stage| stage.least_memory);
        let disk = self.disk(available.memory.max(least_memory));
        if disk > available.disk {
            let [needed, free] = [disk, available.disk].map(text::bytes);
            Some(format!("{needed} of disk for the cache, and {free} is free"))
        } else if least_memory > available.memory {
            let [needed, allowed] = [least_memory, available.memory].map(text::bytes);
            Some(format!("at least {needed} of memory, and it may use {allowed}"))
        } else {
            (!self.is_addressable).then(|| "larger layers than the solver can number".into())
        }
    }

    pub fn positions_text(&self) -> String {
        if self.positions < 9e15 {
            counted(self.positions as u64, "position")
        } else {
            format!("{:.1e} positions", self.positions)
        }
    }

    /// What it takes on the current thread pool with at most this much memory, in words.
    pub fn within(&self, memory: f64) -> String {
        let used = self.memory(|stage| stage.full_memory).min(memory);
        let [memory, disk] = [used, self.disk(used)].map(text::bytes);
        let time = text::duration(self.core_seconds / crate::host::cores() as f64);
        let positions = self.positions_text();
        format!("{positions}, about {memory} of memory, {disk} of disk, and roughly {time}")
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.within(Resources::memory()))
    }
}

impl SolveTask<'_> {
    pub fn cost(&self) -> Cost {
        Cost::new(self, self.rules())
    }

    /// The same task for as much of the end of the game as has at most so many
    /// [weighted positions](Cost::weighted_positions), if any has.
    pub fn largest_endgame(self, most_positions: f64) -> Option<Self> {
        let rules = self.rules();
        let census = Census::new(rules, self.shape);
        let weight = if self.shape.is_general { GENERAL_WEIGHT } else { 1.0 };
        let size = |task: Self| weight * census.count(task.shape.layers(rules)).cells;
        let mut starts: Vec<_> = Endgame::all_homes(rules)
            .map(|homes| (size(self.endgame_from(homes)), homes))
            .collect();
        starts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut endgame = Endgame::EMPTY;
        for (_, homes) in starts.into_iter().take_while(|&(size, _)| size <= most_positions) {
            let larger = endgame.with(homes, self.shape.mirrored);
            if size(self.only(larger)) <= most_positions {
                endgame = larger;
            }
        }
        (endgame != Endgame::EMPTY).then(|| self.only(endgame))
    }

    /// Refuses what will not fit, and names the largest piece count that would.
    pub fn check_fits(&self, cost: &Cost, available: Resources) -> Result<()> {
        let Some(shortage) = cost.shortage(available) else { return Ok(()) };
        let label = self.label();
        let positions = cost.positions_text();
        let refusal = format!("cannot solve {label}: its {positions} need {shortage}.");
        if self.endgame().is_some() {
            return Err(Error::too_large(refusal));
        }
        let rules = self.rules();
        let fits = |&pieces: &u8| {
            let fewer = rules.with_pieces_at_most(pieces);
            fewer.is_some_and(|fewer| Cost::new(self, &fewer).shortage(available).is_none())
        };
        let remedy = match (1..rules.most_pieces()).take_while(fits).last() {
            Some(pieces) if !rules.has_named() => {
                format!("The most that fits is `pieces = {pieces}`.")
            }
            Some(pieces) => {
                format!("The most that fits is its first {}.", counted(pieces, "named piece"))
            }
            None => "It would not fit with fewer pieces either.".into(),
        };
        let purses = if self.shape.counters { " A smaller `purse` helps too." } else { "" };
        Err(Error::too_large(format!("{refusal} {remedy}{purses}")))
    }
}
