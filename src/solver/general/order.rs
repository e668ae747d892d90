//! The order in which the general sweep takes a stage's positions.

use std::cmp::Reverse;

use itertools::iproduct;

use crate::game::Position;
use crate::solver::index::Block;
use crate::solver::stage::StageSpec;

/// A step of one side counts as this many of the other's. A sweep then follows most of that side's
/// captures too, and still has large waves.
const LEADING_WEIGHT: usize = 3;

/// An arrangement's group, and its place in it.
type Member = [u32; 2];

/// A position of the stage.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Its cell in its layer.
    pub cell: u32,
    parties: [u32; 2],
    members: [u32; 2],
    state: u32,
}

/// Positions of one layer that are equally far along.
pub struct Wave {
    pub half: usize,
    /// The pairs of the steps that the mover and the opponent have made.
    progress: Vec<[usize; 2]>,
}

pub struct Order<'a> {
    pub spec: StageSpec<'a>,
    /// The arrangements of the first layer's mover and opponent, by the steps that they have made.
    members: [Vec<Vec<Member>>; 2],
    /// The furthest come first. A position and its twin are in waves that follow each other.
    pub waves: Vec<Wave>,
}

impl<'a> Order<'a> {
    pub fn new(spec: StageSpec<'a>) -> Self {
        let members = spec.index.groups(spec.layers[0]).map(|groups| {
            let mut members = Vec::<Vec<Member>>::new();
            for (group, all) in (0..).zip(groups) {
                for (member, side) in (0..).zip(&all.members) {
                    let progress: usize = side.on_board().map(|step| step.index()).sum();
                    members.resize(members.len().max(progress + 1), Vec::new());
                    members[progress].push([group, member]);
                }
            }
            members
        });

        let mut ranked = Vec::new();
        for (first, second) in iproduct!(0..members[0].len(), 0..members[1].len()) {
            if spec.layers.len() == 1 {
                let rank = LEADING_WEIGHT * first.max(second) + first.min(second);
                ranked.push(((Reverse(rank), first < second), 0, [first, second]));
            } else {
                let rank = Reverse(LEADING_WEIGHT * first + second);
                ranked.push(((rank, false), 0, [first, second]));
                ranked.push(((rank, true), 1, [second, first]));
            }
        }
        ranked.sort_unstable();
        let waves = ranked.chunk_by(|a, b| a.0 == b.0).map(|wave| Wave {
            half: wave[0].1,
            progress: wave.iter().map(|&(_, _, progress)| progress).collect(),
        });
        Self { spec, members, waves: waves.collect() }
    }

    /// Calls `visit` with each of a wave's positions in order.
    #[inline(always)]
    pub fn each(&self, wave: &Wave, mut visit: impl FnMut(Entry)) {
        let StageSpec { task, index, layers, .. } = self.spec;
        let layer = index.layer(layers[wave.half]);
        let [own_groups, other_groups] = index.groups(layers[wave.half]);
        let purses = index.shape.purses(task.rules());
        let states = index.shape.states as u32;
        for &[own_steps, other_steps] in &wave.progress {
            for &[own_group, row] in &self.members[wave.half][own_steps] {
                let enemies = own_groups[own_group as usize].opponent_footprint;
                for &[other_group, column] in &self.members[1 - wave.half][other_steps] {
                    let other = &other_groups[other_group as usize];
                    if !(other.footprint & enemies).is_empty() {
                        continue;
                    }
                    let within = row * other.members.len() as u32 + column;
                    for own_purse in 0..purses {
                        for other_purse in 0..purses - own_purse {
                            let parties = [
                                own_group * purses + own_purse,
                                other_group * purses + other_purse,
                            ];
                            let first = (layer.start(layer.block(parties)) + within) * states;
                            for state in 0..states {
                                let cell = first + state;
                                visit(Entry { cell, parties, members: [row, column], state });
                            }
                        }
                    }
                }
            }
        }
    }

    pub fn entries(&self, wave: &Wave) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.each(wave, |entry| entries.push(entry));
        entries
    }

    #[inline(always)]
    pub fn position(&self, wave: &Wave, entry: Entry) -> Position {
        let id = self.spec.layers[wave.half];
        let block = Block { parties: entry.parties, rows: 0, columns: 0 };
        let [row, column] = entry.members.map(|member| member as usize);
        self.spec.index.position(self.spec.task.rules(), id, &block, row, column, entry.state)
    }
}
