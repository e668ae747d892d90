//! The general sweep, for rules that the row programs cannot express.
//!
//! The engine plays every choice of every position once, and each cell gets a program of its own
//! whose sources are single cells. It assumes only that pieces stay home and tokens stay spent.
//!
//! ```text
//! cell     term count, term...
//! source   FLIPPED? | LOCAL? | offset
//! ```

use std::ops::Range;

use itertools::iproduct;
use rayon::prelude::*;

use super::index::{Block, Index, LayerId};
use super::kernel::{Code, ONE};
use super::{SolveTask, endless, terms};
use crate::game::{Position, Rules, Seat};

/// Marks a source with the other side to move.
const FLIPPED: u32 = 1 << 31;
/// Marks a source among the batch's new cells. Any other source is in the arena.
const LOCAL: u32 = 1 << 30;
/// About how many pairs of arrangements make a batch.
const BATCH_PAIRS: usize = 512;
/// Marks of the check for [endless play](super::endless), for a mover that is the seeker or the
/// staller.
const SEEKER: u8 = 1;
const STALLER: u8 = 2;

/// An arrangement's group, and its place in it.
type Member = [u32; 2];

/// Cells that one thread updates together.
#[derive(Default)]
struct Batch {
    /// Where they are in the arena.
    cells: Vec<u32>,
    code: Vec<u32>,
    new: Vec<u32>,
}

/// The arena holds the stage's own layers, the solved ones that they read, and then a cell for each
/// purse of a winner.
pub struct Layout<'a> {
    task: &'a SolveTask<'a>,
    rules: &'a Rules,
    index: &'a Index,
    pub layers: Vec<(LayerId, Range<usize>)>,
    own_layers: usize,
    pub endings: usize,
}

pub struct GeneralStage<'a> {
    pub layout: Layout<'a>,
    /// A wave has the positions whose pieces have made the same steps in all, and the furthest wave
    /// is first. Its batches run in parallel, and read each other as they were before it.
    waves: Vec<Vec<Batch>>,
}

impl<'a> Layout<'a> {
    fn new(task: &'a SolveTask<'a>, index: &'a Index, own: &[LayerId]) -> Self {
        let rules = task.rules();
        let solved = own.iter().flat_map(|&id| index.shape.successors(rules, id));
        let mut endings = 0;
        let placed = |id: LayerId| {
            let start = endings;
            endings += index.layer(id).cells();
            (id, start..endings)
        };
        let layers = crate::text::distinct(own.iter().copied().chain(solved));
        let layers = layers.into_iter().map(placed).collect();
        Self { task, rules, index, layers, own_layers: own.len(), endings }
    }

    pub fn own(&self) -> &[(LayerId, Range<usize>)] {
        &self.layers[..self.own_layers]
    }

    pub fn solved(&self) -> &[(LayerId, Range<usize>)] {
        &self.layers[self.own_layers..]
    }

    /// Where the mover's equity is, or in a finished game the winner's.
    #[inline(always)]
    fn place(&self, position: &Position) -> u32 {
        if position.is_over() {
            return self.endings as u32 + self.index.party(position, position.mover(), 0);
        }
        let id = self.index.layer_of(position);
        let (_, cells) =
            self.layers.iter().find(|(other, _)| *other == id).expect("moves lead to these layers");
        let cell = self.index.cell(position).expect("moves stay within the index");
        (cells.start as u64 + cell - self.index.first(id)) as u32
    }

    /// Each side's arrangements in the first layer, by the steps that they have made.
    fn by_progress(&self) -> [Vec<Vec<Member>>; 2] {
        self.index.groups(self.layers[0].0).map(|groups| {
            let mut members = Vec::<Vec<Member>>::new();
            for (group, all) in (0..).zip(groups) {
                for (member, side) in (0..).zip(&all.members) {
                    let progress: usize = side.on_board().map(|step| step.index()).sum();
                    members.resize(members.len().max(progress + 1), Vec::new());
                    members[progress].push([group, member]);
                }
            }
            members
        })
    }

    /// Calls `visit` with each *family* that two arrangements make: the positions with the same
    /// pieces and purses, which differ in who moves and who owes a turn.
    fn families(&self, mine: Member, theirs: Member, mut visit: impl FnMut(&[Position])) {
        let id = self.layers[0].0;
        let [own_groups, other_groups] = self.index.groups(id);
        let enemies = own_groups[mine[0] as usize].opponent_footprint;
        if !(other_groups[theirs[0] as usize].footprint & enemies).is_empty() {
            return;
        }
        let purses = self.index.shape.purses(self.rules);
        let is_own_twin = self.own_layers == 1;
        for (own, other) in
            (0..purses).flat_map(|own| (0..purses - own).map(move |other| (own, other)))
        {
            // Where the layer is its own twin, the family comes up again with the sides exchanged.
            if is_own_twin && (mine, own) > (theirs, other) {
                continue;
            }
            let parties = [mine[0] * purses + own, theirs[0] * purses + other];
            let block = Block { parties, rows: 0, columns: 0 };
            let first =
                self.index.position(self.rules, id, &block, mine[1] as usize, theirs[1] as usize);
            let is_symmetric = is_own_twin && (mine, own) == (theirs, other);
            let movers = if is_symmetric { 1 } else { 2 };
            let mut family = [first; 8];
            let members = iproduct!(0..self.index.shape.debts, &Seat::BOTH[..movers]);
            for (position, (debts, &mover)) in family.iter_mut().zip(members) {
                *position = first
                    .with_mover(mover)
                    .with_owed_turn(Seat::Light, debts & 1 != 0)
                    .with_owed_turn(Seat::Dark, debts & 2 != 0);
            }
            visit(&family[..movers * self.index.shape.debts]);
        }
    }

    fn compile(&self, mine: &[Member], theirs: &[Member]) -> Batch {
        let mut batch = Batch::default();
        for (&mine, &theirs) in iproduct!(mine, theirs) {
            self.families(mine, theirs, |family| self.add_family(&mut batch, family));
        }
        batch.code.shrink_to_fit();
        batch.new = vec![0; batch.cells.len()];
        batch
    }

    fn add_family(&self, Batch { cells, code, .. }: &mut Batch, family: &[Position]) {
        let first = cells.len();
        cells.extend(family.iter().map(|position| self.place(position)));
        for position in family {
            let mut source = |roll, choice| {
                let next = self.rules.after(position, roll, choice);
                let place = self.place(&next);
                let relative = cells[first..].iter().position(|&cell| cell == place);
                let source = relative.map_or(place, |member| LOCAL | (first + member) as u32);
                source | (FLIPPED * u32::from(next.mover() != position.mover()))
            };
            let head = code.len();
            code.push(0);
            code[head] = terms::emit(self.rules, self.task.policy, position, code, &mut source);
        }
    }

    /// The position at a place among the stage's own cells.
    fn position(&self, place: u32) -> Option<Position> {
        let [mine, theirs] = self.by_progress().map(|members| members.concat());
        iproduct!(mine, theirs).find_map(|(mine, theirs)| {
            let mut found = None;
            self.families(mine, theirs, |family| {
                found = found.or(family.iter().copied().find(|member| self.place(member) == place));
            });
            found
        })
    }
}

impl<'a> GeneralStage<'a> {
    pub fn new(task: &'a SolveTask<'a>, index: &'a Index, layers: &[LayerId]) -> Self {
        let layout = Layout::new(task, index, layers);
        let [mine, theirs] = layout.by_progress();
        let wave = |total: usize| {
            let pairs = mine.iter().enumerate().filter_map(|(progress, mine)| {
                Some((mine, theirs.get(total.checked_sub(progress)?)?))
            });
            let parts: Vec<(&[Member], &Vec<Member>)> = pairs
                .flat_map(|(mine, theirs)| {
                    let rows = BATCH_PAIRS.div_ceil(theirs.len().max(1));
                    mine.chunks(rows).map(move |mine| (mine, theirs))
                })
                .collect();
            let batches = parts.into_par_iter().map(|(mine, theirs)| layout.compile(mine, theirs));
            batches.filter(|batch| !batch.cells.is_empty()).collect()
        };
        let waves = (0..mine.len() + theirs.len()).rev().map(wave).collect();
        Self { layout, waves }
    }

    /// One Gauss-Seidel sweep. Returns the largest change.
    pub fn sweep(&mut self, arena: &mut [u32]) -> u32 {
        let mut change = 0;
        for wave in &mut self.waves {
            wave.par_iter_mut().with_min_len(4).for_each(|batch| batch.update(arena));
            for Batch { cells, new, .. } in wave {
                for (&cell, &new) in cells.iter().zip(new.iter()) {
                    change =
                        change.max(std::mem::replace(&mut arena[cell as usize], new).abs_diff(new));
                }
            }
        }
        change
    }

    /// As [`endless::find`].
    pub fn find_endless(&self, arena: &[u32], error: f64) -> Option<Position> {
        let mut marks = vec![0; arena.len()];
        let own_cells = self.layout.own().iter().map(|(_, cells)| cells.len()).sum();
        marks[..own_cells].fill(SEEKER | STALLER);
        let slack = endless::slack(error);
        let mut has_changed = true;
        while has_changed && marks.iter().any(|&mark| mark != 0) {
            has_changed = false;
            for Batch { cells, code, .. } in self.waves.iter().flatten() {
                if cells.iter().all(|&cell| marks[cell as usize] == 0) {
                    continue;
                }
                let mut code = Code(code);
                for &cell in cells {
                    let read = |source: u32| {
                        let offset = (source % LOCAL) as usize;
                        let place =
                            if source & LOCAL != 0 { cells[offset] as usize } else { offset };
                        match source & FLIPPED {
                            0 => (arena[place], marks[place]),
                            _ => (
                                ONE - arena[place],
                                (marks[place] & SEEKER) << 1 | marks[place] >> 1,
                            ),
                        }
                    };
                    let left = marks[cell as usize] & marked(&mut code, slack, &read).1;
                    has_changed |= std::mem::replace(&mut marks[cell as usize], left) != left;
                }
            }
        }
        self.layout.position(marks.iter().position(|&mark| mark != 0)? as u32)
    }
}

impl Batch {
    fn update(&mut self, arena: &[u32]) {
        for (new, &cell) in self.new.iter_mut().zip(&self.cells) {
            *new = arena[cell as usize];
        }
        let mut code = Code(&self.code);
        for cell in 0..self.new.len() {
            let read = |source: u32| {
                let cells = if source & LOCAL != 0 { &self.new } else { arena };
                let equity = cells[(source % LOCAL) as usize];
                if source & FLIPPED != 0 { ONE - equity } else { equity }
            };
            self.new[cell] = equity(&mut code, &read);
        }
    }
}

/// The Bellman update of the cell whose program is next.
fn equity(code: &mut Code<'_>, read: &impl Fn(u32) -> u32) -> u32 {
    let mut sum = u64::from(ONE / 2);
    for _ in 0..code.word() {
        let (sources, weight, gambles) = code.term();
        let gamble = if gambles { equity(code, read) } else { 0 };
        let best = sources.iter().map(|&source| read(source)).fold(gamble, u32::max);
        sum += u64::from(best) * u64::from(weight);
    }
    (sum >> 31) as u32
}

/// As [`equity`], with the marks that every roll keeps.
fn marked(code: &mut Code<'_>, slack: u32, read: &impl Fn(u32) -> (u32, u8)) -> (u32, u8) {
    let mut sum = u64::from(ONE / 2);
    let mut marks = SEEKER | STALLER;
    for _ in 0..code.word() {
        let (sources, weight, gambles) = code.term();
        let gamble = gambles.then(|| marked(code, slack, read));
        let choices = sources.iter().map(|&source| read(source)).chain(gamble);
        let best = choices.clone().map(|(equity, _)| equity).max().unwrap_or(0);
        let can_end = |(equity, marks): (u32, u8)| marks & SEEKER == 0 && equity + slack >= best;
        let seeker = if choices.clone().any(can_end) { 0 } else { SEEKER };
        marks &= choices.fold(seeker, |kept, (_, marks)| kept | marks & STALLER);
        sum += u64::from(best) * u64::from(weight);
    }
    ((sum >> 31) as u32, marks)
}
