//! What each row of a stage reads, found once by the engine and replayed in every sweep.
//!
//! The code is 32-bit words:
//!
//! ```text
//! row      gathers << 16 | terms, gather..., term...
//! gather   source, map                    copies a row, with its columns mapped, to the next spare place
//! term     GAMBLE? | sources, weight, source..., and after GAMBLE a row without gathers
//! source   LOCAL? | offset                in the batch's copy, or in the arena
//! ```
//!
//! A term is the best of its sources, and a row is the weighted mean of its terms.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::index::{Block, LayerId};
use super::kernel::ONE;
use super::roster::{Group, Spot};
use super::stage::{Batch, Stage};
use super::{Policy, SolveTask};
use crate::game::{Choice, Position, Roll, Side, StepSet, Turn};

pub const LOCAL: u32 = 1 << 31;
pub const GAMBLE: u32 = 1 << 16;

#[derive(Debug, Default)]
pub struct Program {
    pub code: Vec<u32>,
    /// Lists of columns, for gathers.
    pub maps: Vec<u32>,
    /// The cells that gathers need after the batch's own.
    pub spare: usize,
}

/// The opponent's group after a capture.
#[derive(Clone, Copy)]
struct Captured {
    first: Spot,
    /// `None` if every member keeps its place.
    map: Option<u32>,
}

struct Compiler<'a> {
    stage: &'a Stage<'a>,
    policy: Option<&'a dyn Policy>,
    batch: Range<usize>,
    program: Program,
    /// By the layer, the opponent's party, and the steps that it loses.
    captures: FxHashMap<(usize, u32, StepSet), Captured>,
    gathers: Vec<u32>,
    terms: Vec<u32>,
}

/// The block whose rows are being compiled.
struct Site<'a> {
    half: usize,
    id: LayerId,
    block: Block,
    theirs: &'a Group,
    /// Where its shares start.
    place: usize,
}

/// Turns chances into weights that add up to exactly one.
#[derive(Default)]
struct Weights {
    chance: f64,
    given: u32,
}

impl Weights {
    fn next(&mut self, chance: f64) -> u32 {
        self.chance += chance;
        let given = ((self.chance * f64::from(ONE) + 0.5) as u32).min(ONE);
        given - std::mem::replace(&mut self.given, given)
    }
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
    for unit in &batch.units {
        for (half, block) in
            [unit.block, unit.block.twin()].into_iter().enumerate().take(unit.halves())
        {
            let id = stage.layers[half];
            let place = stage.place(half, block.parties);
            let site =
                Site { half, id, block, theirs: stage.index.groups_of(id, &block)[1], place };
            (0..block.rows as usize).for_each(|row| compiler.row(&site, row));
        }
    }
    compiler.program.code.shrink_to_fit();
    compiler.program
}

impl Compiler<'_> {
    fn row(&mut self, site: &Site<'_>, row: usize) {
        let rules = self.stage.rules;
        let position = self.stage.index.position(rules, site.id, &site.block, [row, 0]);
        let terms = match self.policy {
            None => self.best_terms(site, &position, rules.rolls()),
            Some(policy) => self.fixed_terms(site, &position, policy),
        };
        let gathers = self.gathers.len() / 2;
        self.program.spare = self.program.spare.max(gathers * site.block.columns as usize);
        self.program.code.push((gathers as u32) << 16 | terms);
        self.program.code.append(&mut self.gathers);
        self.program.code.append(&mut self.terms);
    }

    /// A term for each roll. Returns how many.
    fn best_terms(
        &mut self,
        site: &Site<'_>,
        position: &Position,
        rolls: impl Iterator<Item = (Roll, f64)>,
    ) -> u32 {
        let rules = self.stage.rules;
        let mut weights = Weights::default();
        let mut count = 0;
        for (roll, chance) in rolls {
            let choices = rules.choices(position, roll);
            let gambles = choices.contains(Choice::GAMBLE);
            let sources = choices.count() as u32 - u32::from(gambles);
            self.terms.extend([sources | (GAMBLE * u32::from(gambles)), weights.next(chance)]);
            for choice in choices.iter().filter(|&choice| choice != Choice::GAMBLE) {
                let source = self.source(site, position, roll, choice);
                self.terms.push(source);
            }
            if gambles {
                self.terms.push(rules.gamble_rolls(roll).count() as u32);
                self.best_terms(site, position, rules.gamble_rolls(roll));
            }
            count += 1;
        }
        count
    }

    /// A term for each position that the policy can lead to.
    fn fixed_terms(&mut self, site: &Site<'_>, position: &Position, policy: &dyn Policy) -> u32 {
        let rules = self.stage.rules;
        let mut weights = Weights::default();
        let mut count = 0;
        let mut rolls: Vec<(Roll, f64)> = rules.rolls().collect();
        while let Some((roll, chance)) = rolls.pop() {
            policy.chances(&Turn::new(rules, position, roll), &mut |choice, share| {
                if choice == Choice::GAMBLE {
                    rolls.extend(
                        rules.gamble_rolls(roll).map(|(roll, odds)| (roll, chance * share * odds)),
                    );
                } else {
                    let source = self.source(site, position, roll, choice);
                    self.terms.extend([1, weights.next(chance * share), source]);
                    count += 1;
                }
            });
        }
        count
    }

    /// The row that a choice leads to. The move is made against the block's first column, and it is
    /// the same move against every other, since the opponent holds the same contested squares in
    /// all.
    #[inline]
    fn source(&mut self, site: &Site<'_>, position: &Position, roll: Roll, choice: Choice) -> u32 {
        let mut next = *position;
        let victims = self.stage.rules.play(&mut next, roll, choice).victims;
        let next = &next;
        let stage = self.stage;
        let index = self.stage.index;
        let seat = site.id.mover;
        if next.is_over() {
            return (stage.endings + index.party(next, seat, 0) as usize * stage.widest) as u32;
        }
        let mine = index.rosters[seat].spot(next.side(seat)).expect("moves stay within the roster");
        let (party, width, map) = if victims.is_empty() {
            (site.block.parties[1], site.block.columns, None)
        } else {
            let Captured { first, map } = self.capture(site, victims);
            (index.party(next, seat.other(), first.group), first.size, map)
        };
        let parties = [index.party(next, seat, mine.group), party];
        let again = next.mover() == seat;
        let start = if next.home(seat) == site.id.homes[0] {
            let place = if parties == site.block.parties {
                site.place
            } else {
                stage.place(site.half, parties)
            };
            place + usize::from(!again) * (mine.size * width) as usize
        } else {
            let exit = index.shape.exits(stage.rules, site.id)[usize::from(again)]
                .expect("the game goes on");
            let layer = index.layer(exit);
            let block = layer.block(if again { parties } else { [parties[1], parties[0]] });
            stage.exits[stage.half(site.half)][usize::from(again)] + layer.starts[block] as usize
        };
        let offset = start + (mine.member * width) as usize;
        let source = if self.batch.contains(&offset) {
            LOCAL | (offset - self.batch.start) as u32
        } else {
            offset as u32
        };
        let Some(map) = map else { return source };
        let spare = self.batch.len() + self.gathers.len() / 2 * site.block.columns as usize;
        self.gathers.extend([source, map]);
        LOCAL | spare as u32
    }

    fn capture(&mut self, site: &Site<'_>, victims: StepSet) -> Captured {
        let stage = self.stage;
        let seat = site.id.mover.other();
        let maps = &mut self.program.maps;
        *self.captures.entry((site.half, site.block.parties[1], victims)).or_insert_with(|| {
            let after = |side: &Side| {
                let mut side = *side;
                side.lose(victims);
                stage.index.rosters[seat].spot(&side).expect("waiting is in the roster")
            };
            let first = after(&site.theirs.members[0]);
            let start = maps.len();
            maps.extend(site.theirs.members.iter().map(|side| after(side).member));
            let moves_any = (0..).zip(&maps[start..]).any(|(column, &member)| column != member);
            maps.truncate(if moves_any { maps.len() } else { start });
            Captured { first, map: moves_any.then_some(start as u32) }
        })
    }
}
