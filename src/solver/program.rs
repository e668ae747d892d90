//! Each row's moves, found once by the engine and replayed in every sweep.
//!
//! The sources of a row's [terms](super::terms) are the rows that its choices lead to. A capture
//! can reorder the opponent's arrangements, and a *gather* then first copies the source to scratch
//! space with its columns in the right order.
//!
//! The code is 32-bit words:
//!
//! ```text
//! row      gather count << 16 | term count, gather..., term...
//! gather   source, offset of its column map
//! source   LOCAL? | offset
//! ```

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::index::{Block, LayerId};
use super::roster::{Group, RosterSlot};
use super::stage::{Batch, Stage};
use super::{Policy, SolveTask, terms};
use crate::game::{Choice, Position, Roll, Side, StepSet, Turn};

/// Marks a source in the batch's own copy. Any other source is in the arena.
pub const LOCAL: u32 = 1 << 31;
/// The low bits of a row's first word count its terms, and the rest count its gathers.
pub const TERM_COUNT_BITS: u32 = 16;

/// The compiled rows of one batch.
#[derive(Debug, Default)]
pub struct Program {
    pub code: Vec<u32>,
    /// The gathers' column maps, end to end. A map gives the source column for each column.
    pub maps: Vec<u32>,
    /// How many scratch cells gathers need after the batch's own.
    pub spare: usize,
}

/// The opponent's group after a capture.
#[derive(Clone, Copy)]
struct CapturedGroup {
    /// Where the group's first member ends up.
    first: RosterSlot,
    /// The offset of the column map, or `None` if every member keeps its index.
    map: Option<u32>,
}

struct Compiler<'a> {
    stage: &'a Stage<'a>,
    policy: Option<&'a dyn Policy>,
    batch: Range<usize>,
    program: Program,
    /// Captures already worked out, by the half, the opponent's party and the steps that it loses.
    captures: FxHashMap<(usize, u32, StepSet), CapturedGroup>,
    gathers: Vec<u32>,
    terms: Vec<u32>,
}

/// The block whose rows are being compiled.
struct CurrentBlock<'a> {
    half: usize,
    id: LayerId,
    block: Block,
    theirs: &'a Group,
    /// Where its equities start.
    place: usize,
}

pub fn compile(task: &SolveTask<'_>, stage: &Stage<'_>, batch: &Batch) -> Program {
    let mut compiler = Compiler {
        stage,
        policy: task.policy,
        batch: batch.cells.clone(),
        program: Program::default(),
        captures: FxHashMap::default(),
        gathers: Vec::new(),
        terms: Vec::new(),
    };
    for pair in &batch.pairs {
        for (half, block) in
            [pair.block, pair.block.twin()].into_iter().enumerate().take(pair.halves())
        {
            let id = stage.layers[half];
            let place = stage.place(half, block.parties);
            let [_, theirs] = stage.index.groups_of(id, &block);
            let current = CurrentBlock { half, id, block, theirs, place };
            (0..block.rows as usize).for_each(|row| compiler.row(&current, row));
        }
    }
    compiler.program.code.shrink_to_fit();
    compiler.program
}

impl Compiler<'_> {
    fn row(&mut self, current: &CurrentBlock<'_>, row: usize) {
        let rules = self.stage.rules;
        let position = self.stage.index.position(rules, current.id, &current.block, row, 0);
        debug_assert!(self.moves_alike(current, row), "a rule lacks `Demand::GeneralSweep`");
        let mut code = std::mem::take(&mut self.terms);
        let terms = terms::emit(rules, self.policy, &position, &mut code, &mut |roll, choice| {
            self.source(current, &position, roll, choice)
        });
        self.terms = code;
        let gathers = self.gathers.len() / 2;
        self.program.spare = self.program.spare.max(gathers * current.block.columns as usize);
        self.program.code.push((gathers as u32) << TERM_COUNT_BITS | terms);
        self.program.code.append(&mut self.gathers);
        self.program.code.append(&mut self.terms);
    }

    /// Whether a row's last column has the same moves as its first. One row in 16 is tried.
    fn moves_alike(&self, current: &CurrentBlock<'_>, row: usize) -> bool {
        let Stage { rules, index, .. } = self.stage;
        let [first, last] = [0, current.block.columns as usize - 1]
            .map(|column| index.position(rules, current.id, &current.block, row, column));
        let own_side = |position: &Position, roll: Roll, choice: Choice| {
            let next = Turn::new(rules, position, roll).after(choice);
            next.map(|next| (*next.side(current.id.mover), next.mover()))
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
    fn source(
        &mut self,
        current: &CurrentBlock<'_>,
        position: &Position,
        roll: Roll,
        choice: Choice,
    ) -> u32 {
        let mut next = *position;
        let victims = self.stage.rules.play(&mut next, roll, choice).victims;
        let next = &next;
        let stage = self.stage;
        let index = self.stage.index;
        let seat = current.id.mover;
        if next.is_over() {
            return (stage.endings + index.party(next, seat, 0) as usize * stage.widest) as u32;
        }
        let mine = index.rosters[seat].slot(next.side(seat)).expect("moves stay within the roster");
        let (party, width, map) = if victims.is_empty() {
            (current.block.parties[1], current.block.columns, None)
        } else {
            let CapturedGroup { first, map } = self.capture(current, victims);
            (index.party(next, seat.other(), first.group), first.size, map)
        };
        let parties = [index.party(next, seat, mine.group), party];
        let rolls_again = next.mover() == seat;
        // The move stays in this stage unless it bears a piece off.
        let start = if next.home(seat) == current.id.homes[0] {
            let place = if parties == current.block.parties {
                current.place
            } else {
                stage.place(current.half, parties)
            };
            // When the turn passes, the row is in the flipped form, which follows the block.
            place + usize::from(!rolls_again) * (mine.size * width) as usize
        } else {
            let exit = index.shape.exits(stage.rules, current.id)[usize::from(rolls_again)]
                .expect("the game goes on");
            let layer = index.layer(exit);
            let block = layer.block(if rolls_again { parties } else { [parties[1], parties[0]] });
            stage.exits[stage.half(current.half)][usize::from(rolls_again)]
                + layer.starts[block] as usize
        };
        let offset = start + (mine.member * width) as usize;
        let source = if self.batch.contains(&offset) {
            LOCAL | (offset - self.batch.start) as u32
        } else {
            offset as u32
        };
        let Some(map) = map else { return source };
        let spare = self.batch.len() + self.gathers.len() / 2 * current.block.columns as usize;
        self.gathers.extend([source, map]);
        LOCAL | spare as u32
    }

    /// What becomes of the opponent's group when it loses the pieces on `victims`.
    fn capture(&mut self, current: &CurrentBlock<'_>, victims: StepSet) -> CapturedGroup {
        let stage = self.stage;
        let seat = current.id.mover.other();
        let maps = &mut self.program.maps;
        *self.captures.entry((current.half, current.block.parties[1], victims)).or_insert_with(
            || {
                let after = |side: &Side| {
                    let mut side = *side;
                    side.lose(victims);
                    stage.index.rosters[seat].slot(&side).expect("waiting is in the roster")
                };
                let first = after(&current.theirs.members[0]);
                let start = maps.len();
                maps.extend(current.theirs.members.iter().map(|side| after(side).member));
                let is_reordered =
                    (0..).zip(&maps[start..]).any(|(column, &member)| column != member);
                if !is_reordered {
                    maps.truncate(start);
                }
                CapturedGroup { first, map: is_reordered.then_some(start as u32) }
            },
        )
    }
}
