//! Each block's moves, found once by the engine and replayed in every sweep.
//!
//! A move that stays in its block reads one of the block's own rows. The other moves read
//! *imports*, which are other blocks. A sweep first gathers each term's best imported row into an
//! *outside row*, and can then update the block several times from its *local rows* alone: its
//! equities, its passed form and its outside rows, numbered in that order.
//!
//! A program does not name its imports, so most blocks of a group share one. It is 32-bit words:
//!
//! ```text
//! program  outside row count, whether it reads ahead, reads for each import, terms for each row
//! reads    count, (row of the import, local row)...
//! source   local row
//! ```
//!
//! Rows go from last to first. A program *reads ahead* if a row needs the equities of one that has
//! not been updated yet.

use std::io;
use std::sync::Mutex;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::blocks::{BlockNumbers, BlockPair, CompiledBlock, Import};
use crate::game::{Choice, Position, Roll, Side, StepSet, Turn};
use crate::progress::locked;
use crate::solver::index::Block;
use crate::solver::shape::LayerId;
use crate::solver::spool::{Spool, Spooled};
use crate::solver::stage::StageSpec;
use crate::solver::terms::{self, Terms};
use crate::solver::units::LANES;

/// What blocks share.
pub struct Library {
    pub spool: Spool,
    pub programs: Vec<Spooled>,
    /// A map gives the import's column for each of the block's, and is a whole number of vectors.
    pub maps: Vec<Box<[u32]>>,
    pub weight_error: f64,
}

/// The library while threads add to it.
#[derive(Default)]
struct Shared {
    programs: Vec<Spooled>,
    /// By a hash of the code, which is long enough that no two collide.
    known_programs: FxHashMap<u128, u32>,
    maps: Vec<Box<[u32]>>,
    /// The opponent's new group and the map, by the half, its old group and the steps that it loses.
    captures: FxHashMap<(usize, u32, StepSet), (u32, u32)>,
    weight_error: f64,
}

/// All that decides which import a move reads.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Destination {
    /// The mover's party, which in a finished game is only its purse.
    party: u32,
    victims: StepSet,
    rolls_again: bool,
    bears_off: bool,
    wins: bool,
}

#[derive(Clone, Copy)]
enum Source {
    Local(u32),
    Imported { import: usize, row: u32 },
}

struct BlockCompiler<'a> {
    spec: StageSpec<'a>,
    numbers: &'a BlockNumbers,
    shared: &'a Mutex<Shared>,
    half: usize,
    id: LayerId,
    block: Block,
    destinations: Vec<Destination>,
    imports: Vec<Import>,
}

/// Compiles these blocks and their twins.
pub fn compile(
    spec: StageSpec<'_>,
    numbers: &BlockNumbers,
    blocks: &[Block],
    spool: Spool,
) -> io::Result<(Vec<BlockPair>, Library)> {
    let shared = Mutex::new(Shared { maps: vec![Box::default()], ..Shared::default() });
    let compile = |half: usize, block: Block| {
        let compiler = BlockCompiler {
            spec,
            numbers,
            shared: &shared,
            half,
            id: spec.layers[half % spec.layers.len()],
            block,
            destinations: Vec::new(),
            imports: Vec::new(),
        };
        compiler.compile(&spool)
    };
    let pair = |block: &Block| {
        let has_twin = spec.layers.len() == 2 || block.parties[0] != block.parties[1];
        let twin = has_twin.then(|| compile(1, block.twin())).transpose()?;
        Ok(BlockPair { first: compile(0, *block)?, twin })
    };
    let pairs = blocks.par_iter().map(pair).collect::<io::Result<_>>()?;
    let Shared { programs, maps, weight_error, .. } = std::mem::take(&mut *locked(&shared));
    Ok((pairs, Library { spool, programs, maps, weight_error }))
}

impl BlockCompiler<'_> {
    fn compile(mut self, spool: &Spool) -> io::Result<CompiledBlock> {
        let (code, weight_error) = self.program();
        let hash = xxh3_128(bytemuck::cast_slice(&code));
        let mut shared = locked(self.shared);
        shared.weight_error = shared.weight_error.max(weight_error);
        let next = shared.programs.len() as u32;
        let program = *shared.known_programs.entry(hash).or_insert(next);
        if program == next {
            shared.programs.push(spool.keep(&code)?);
        }
        let number = self.numbers.own(self.spec.index, self.half, self.block.parties) as u32;
        Ok(CompiledBlock { number, program, imports: self.imports[..].into() })
    }

    /// The code, and the error of its weights.
    fn program(&mut self) -> (Vec<u32>, f64) {
        let StageSpec { task, index, .. } = self.spec;
        let rows = self.block.rows;
        let mut terms = Terms::new(task.rules(), task.policy);
        let mut sources = Vec::new();
        let mut reads = Vec::new();
        let mut row_code = Vec::new();
        let mut outside_rows = 0;
        let mut reads_ahead = false;
        for row in (0..rows).rev() {
            debug_assert!(self.moves_alike(row), "a rule lacks `Demand::GeneralSweep`");
            let position = index.position(task.rules(), self.id, &self.block, row as usize, 0, 0);
            terms.list.clear();
            sources.clear();
            terms.add(&position, |roll, choice| sources.push(self.source(&position, roll, choice)));
            let mut rest = &sources[..];
            terms::encode(&terms.list, &mut row_code, |term, code| {
                let start = code.len();
                let earlier_reads = reads.len();
                let outside = 2 * rows + outside_rows;
                for &source in
                    rest.split_off(..terms.list[term].sources as usize).unwrap_or_default()
                {
                    match source {
                        Source::Local(local) => code.push(local),
                        Source::Imported { import, row } => reads.push((import, [row, outside])),
                    }
                }
                reads_ahead |= code[start..].iter().any(|&local| local <= row);
                if reads.len() > earlier_reads {
                    code.push(outside);
                    outside_rows += 1;
                }
                (code.len() - start) as u32
            });
        }
        let mut code =
            Vec::with_capacity(2 + self.imports.len() + 2 * reads.len() + row_code.len());
        code.extend([outside_rows, reads_ahead.into()]);
        // Each import's rows are read in the order of memory.
        reads.sort_unstable();
        for reads in reads.chunk_by(|a, b| a.0 == b.0) {
            code.push(reads.len() as u32);
            code.extend(reads.iter().flat_map(|&(_, rows)| rows));
        }
        code.append(&mut row_code);
        (code, terms.weight_error)
    }

    /// Whether a row's last column has the same moves as its first. One row in 16 is tried.
    fn moves_alike(&self, row: u32) -> bool {
        let rules = self.spec.task.rules();
        let [first, last] = [0, self.block.columns as usize - 1].map(|column| {
            self.spec.index.position(rules, self.id, &self.block, row as usize, column, 0)
        });
        let own_side = |position: &Position, roll: Roll, choice: Choice| {
            let next = Turn::new(rules, position, roll).after(choice);
            next.map(|next| (*next.side(self.id.mover), next.mover()))
        };
        !row.is_multiple_of(16)
            || first == last
            || rules.rolls_at(&first).all(|(roll, _)| {
                let choices = rules.choices(&first, roll);
                choices == rules.choices(&last, roll)
                    && choices.iter().all(|choice| {
                        own_side(&first, roll, choice) == own_side(&last, roll, choice)
                    })
            })
    }

    /// The row that a choice leads to. The engine plays the move only against the block's first
    /// column. The move is the same in every column, since the opponent holds the same contested
    /// squares in all of them.
    #[inline]
    fn source(&mut self, position: &Position, roll: Roll, choice: Choice) -> Source {
        let StageSpec { task, index, .. } = self.spec;
        let seat = self.id.mover;
        let mut next = *position;
        let victims = task.rules().play(&mut next, roll, choice).victims;
        let slot = match next.is_over() {
            true => Default::default(),
            false => index.rosters[seat].slot(next.side(seat)).expect("moves stay in the roster"),
        };
        let destination = Destination {
            party: index.party(&next, seat, slot.group),
            victims,
            rolls_again: next.mover() == seat,
            bears_off: next.home(seat) != self.id.homes[0],
            wins: next.is_over(),
        };
        if destination.party == self.block.parties[0]
            && victims.is_empty()
            && !destination.bears_off
        {
            return Source::Local(
                slot.member + u32::from(!destination.rolls_again) * self.block.rows,
            );
        }
        let known = self.destinations.iter().position(|known| *known == destination);
        let import = known.unwrap_or_else(|| {
            self.destinations.push(destination);
            self.imports.push(self.import(destination, &next));
            self.imports.len() - 1
        });
        Source::Imported { import, row: slot.member }
    }

    fn import(&self, destination: Destination, next: &Position) -> Import {
        let StageSpec { task, index, .. } = self.spec;
        let Destination { party, victims, rolls_again, bears_off, wins } = destination;
        if wins {
            return Import::Ending(task.ending(party));
        }
        let (opponent, map) = if victims.is_empty() {
            (self.block.parties[1], 0)
        } else {
            let (group, map) = self.capture(victims);
            (index.party(next, self.id.mover.other(), group), map)
        };
        // The stage stores the passed form, and an exit stores the mover's equities.
        let is_transposed = rolls_again != bears_off;
        let parties = if is_transposed { [opponent, party] } else { [party, opponent] };
        let number = if bears_off {
            let exit = index.shape.exits(task.rules(), self.id)[usize::from(rolls_again)];
            self.numbers.exit(index, exit.expect("the game goes on"), parties)
        } else {
            self.numbers.own(index, self.half + usize::from(is_transposed), parties)
        };
        Import::Block { number: number as u32, is_transposed, map }
    }

    /// The opponent's group after it loses the pieces on `victims`, and the column map.
    fn capture(&self, victims: StepSet) -> (u32, u32) {
        let index = self.spec.index;
        let Shared { captures, maps, .. } = &mut *locked(self.shared);
        let key = (self.half, index.group(self.block.parties[1]), victims);
        *captures.entry(key).or_insert_with(|| {
            let after = |side: &Side| {
                let mut side = *side;
                side.lose(victims);
                index.rosters[self.id.mover.other()].slot(&side).expect("waiting is in the roster")
            };
            let members = &index.groups_of(self.id, &self.block)[1].members;
            let group = after(&members[0]).group;
            let mut map: Vec<u32> = members.iter().map(|side| after(side).member).collect();
            if (0..).zip(&map).all(|(column, &member)| column == member) {
                return (group, 0);
            }
            map.resize(map.len().next_multiple_of(LANES), 0);
            maps.push(map.into());
            (group, maps.len() as u32 - 1)
        })
    }
}
