//! A dense number, its *cell*, for every unfinished position. Stored tables depend on this order.
//!
//! A *party* is one of a side's groups together with its purse, numbered `group * purses + purse`. A
//! *block* is one of the mover's parties against one of the opponent's. It is a matrix with a row for
//! each of the mover's arrangements and a column for each of the opponent's. Each entry has a cell for
//! each state of the markers that are no supply, and of the hands.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::roster::{Group, Roster};
use super::shape::{LayerId, Shape};
use crate::game::{BySeat, Hand, Position, Rules, Seat};

#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The mover's party and the opponent's.
    pub parties: [u32; 2],
    pub rows: u32,
    pub columns: u32,
}

impl Block {
    pub fn cells(&self) -> usize {
        self.rows as usize * self.columns as usize
    }

    /// The same parties with the other side to move.
    pub fn twin(&self) -> Self {
        Self { parties: [self.parties[1], self.parties[0]], rows: self.columns, columns: self.rows }
    }
}

/// The blocks of the layers that differ only in supplies spent.
#[derive(Debug, Default)]
pub struct Layer {
    /// The number of the first one's first cell.
    first: u64,
    /// The cells of each.
    cells: usize,
    /// How many parties the opponent has.
    opponent_parties: usize,
    /// A rank bitmap with a bit for each pair of parties that has a block. Each entry holds 32 bits
    /// and the number of bits set in earlier entries.
    present: Vec<(u32, u32)>,
    /// Each block's first entry within the layer. It is empty if every block has just one entry.
    starts: Vec<u32>,
}

impl Layer {
    /// The number of the block of these two parties, which must exist.
    #[inline(always)]
    pub fn block(&self, [mover, opponent]: [u32; 2]) -> usize {
        let pair = mover as usize * self.opponent_parties + opponent as usize;
        let (bits, before) = self.present[pair / 32];
        (before + (bits & ((1 << (pair % 32)) - 1)).count_ones()) as usize
    }

    /// A block's first entry within the layer.
    #[inline(always)]
    pub fn start(&self, block: usize) -> u32 {
        self.starts.get(block).copied().unwrap_or(block as u32)
    }

    pub fn cells(&self) -> usize {
        self.cells
    }
}

#[derive(Debug)]
pub struct Index {
    pub shape: Shape,
    pub rosters: BySeat<Arc<Roster>>,
    /// How many different purses a side can have. It is 1 where counters are ignored.
    purses: u32,
    to_win: BySeat<usize>,
    layers: Vec<Layer>,
    /// The ways in which the mover's and the opponent's hands can stand, and the number of each.
    hands: Vec<[Hand; 2]>,
    hand_numbers: FxHashMap<[Hand; 2], u32>,
}

impl Index {
    pub fn new(rules: &Rules, shape: Shape) -> Self {
        let roster =
            |seat| Arc::new(Roster::new(rules, seat, shape.endgame.least_home(rules, seat)));
        let light = roster(Seat::Light);
        let dark = if shape.mirrored { Arc::clone(&light) } else { roster(Seat::Dark) };
        let to_win = BySeat::from_fn(|seat| rules.track(seat).to_win().into());
        let mut index = Self {
            shape,
            rosters: BySeat([light, dark]),
            purses: shape.purses(rules),
            to_win,
            layers: Vec::new(),
            hands: rules.hand_states(),
            hand_numbers: rules.hand_states().into_iter().zip(0..).collect(),
        };
        let unspent = shape.all_layers(rules).into_par_iter().filter(|id| id.spent == [0; 2]);
        index.layers = unspent.map(|id| index.build_layer(id)).collect();
        let spendings = index.spendings();
        let mut first = 0;
        for layer in &mut index.layers {
            layer.first = first;
            first += spendings * layer.cells() as u64;
        }
        index
    }

    fn build_layer(&self, id: LayerId) -> Layer {
        if !self.shape.has(id) {
            return Layer::default();
        }
        let [mover_parties, opponent_parties] =
            self.groups(id).map(|groups| groups.len() * self.purses as usize);
        let mut present = vec![(0_u32, 0); (mover_parties * opponent_parties).div_ceil(32)];
        let has_starts = self.groups(id).into_iter().flatten().any(|group| group.members.len() > 1);
        let mut starts = Vec::new();
        let mut entries = 0;
        for (number, Block { parties: [mover, opponent], rows, columns }) in
            (0..).zip(self.blocks(id))
        {
            let pair = mover as usize * opponent_parties + opponent as usize;
            let (bits, before) = &mut present[pair / 32];
            *before = number - bits.count_ones();
            *bits |= 1 << (pair % 32);
            starts.extend(has_starts.then_some(entries));
            entries += rows * columns;
        }
        let cells = entries as usize * self.shape.states;
        Layer { first: 0, cells, opponent_parties, present, starts }
    }

    /// The ways in which the two sides' supplies can stand.
    fn spendings(&self) -> u64 {
        self.shape.markers.0.iter().map(|codes| u64::from(codes.spendings)).product()
    }

    pub fn groups(&self, LayerId { mover, homes, .. }: LayerId) -> [&[Group]; 2] {
        [(mover, homes[0]), (mover.other(), homes[1])]
            .map(|(seat, home)| &self.rosters[seat].groups[home as usize][..])
    }

    /// A layer's blocks, in order. Two parties have a block unless they hold the same square or
    /// their purses add up to more counters than the game has.
    pub fn blocks(&self, id: LayerId) -> impl Iterator<Item = Block> {
        let [own, others] = self.groups(id);
        let purses = self.purses;
        (0..own.len() as u32 * purses).flat_map(move |party| {
            let mine = &own[(party / purses) as usize];
            let compatible = (0..).zip(others).filter(|(_, theirs): &(u32, &Group)| {
                (theirs.footprint & mine.opponent_footprint).is_empty()
            });
            compatible.flat_map(move |(group, theirs)| {
                let [rows, columns] = [mine, theirs].map(|group| group.members.len() as u32);
                let affordable = 0..purses - party % purses;
                affordable.map(move |purse| Block {
                    parties: [party, group * purses + purse],
                    rows,
                    columns,
                })
            })
        })
    }

    /// The number of a party's group.
    #[inline(always)]
    pub fn group(&self, party: u32) -> u32 {
        party / self.purses
    }

    /// The mover's group and the opponent's.
    pub fn groups_of(&self, id: LayerId, block: &Block) -> [&Group; 2] {
        let groups = self.groups(id);
        [0, 1].map(|side| &groups[side][self.group(block.parties[side]) as usize])
    }

    /// The position at a row and a column of a block, and the number of its markers' state.
    #[inline(always)]
    pub fn position(
        &self,
        rules: &Rules,
        id: LayerId,
        block: &Block,
        row: usize,
        column: usize,
        state: u32,
    ) -> Position {
        let [mine, theirs] = self.groups_of(id, block);
        let opponent = id.mover.other();
        let mut position = rules
            .start()
            .with_mover(id.mover)
            .with_side(id.mover, mine.members[row].facing(theirs.opponent_footprint))
            .with_side(opponent, theirs.members[column].facing(mine.opponent_footprint));
        if self.shape.is_general {
            let codes = &self.shape.markers;
            let hands = self.hands.len() as u32;
            let (state, hands) = (state / hands, self.hands[(state % hands) as usize]);
            let states = u32::from(codes[id.mover].states);
            position = position
                .with_hands(hands)
                .with_markers(
                    id.mover,
                    codes[id.mover].decode([id.spent[0], (state % states) as u8]),
                )
                .with_markers(
                    opponent,
                    codes[opponent].decode([id.spent[1], (state / states) as u8]),
                );
        }
        if !self.shape.counters {
            return position;
        }
        let [own, other] = block.parties.map(|party| (party % self.purses) as u16);
        position.with_purse(id.mover, own).with_purse(opponent, other)
    }

    #[inline(always)]
    pub fn layer(&self, LayerId { mover, homes, .. }: LayerId) -> &Layer {
        let first_of_mover = if self.shape.mirrored {
            0
        } else {
            mover as usize * self.to_win.0[0] * self.to_win.0[1]
        };
        let row = usize::from(homes[0]) * self.to_win[mover.other()];
        &self.layers[first_of_mover + row + usize::from(homes[1])]
    }

    pub fn cells(&self) -> u64 {
        self.spendings() * self.layers.iter().map(|layer| layer.cells() as u64).sum::<u64>()
    }

    /// The number of a layer's first cell.
    #[inline(always)]
    pub fn first(&self, id: LayerId) -> u64 {
        let layer = self.layer(id);
        let [mine, theirs] = id.spent.map(u64::from);
        let earlier = mine * u64::from(self.shape.markers[id.mover.other()].spendings) + theirs;
        layer.first + earlier * layer.cells as u64
    }

    /// The layer of an unfinished position.
    #[inline(always)]
    pub fn layer_of(&self, position: &Position) -> LayerId {
        let seats = [position.mover(), position.mover().other()];
        LayerId {
            mover: if self.shape.mirrored { Seat::Light } else { position.mover() },
            homes: seats.map(|seat| position.home(seat)),
            spent: seats.map(|seat| self.shape.markers[seat].encode(position.markers(seat))[0]),
        }
    }

    /// The party of a seat whose pieces are in `group`.
    #[inline(always)]
    pub fn party(&self, position: &Position, seat: Seat, group: u32) -> u32 {
        if self.shape.counters { group * self.purses + position.purse(seat) } else { group }
    }

    /// The number of a position of the endgame. It is `None` if the game is over, or no play can lead to
    /// the position.
    #[inline]
    pub fn cell(&self, position: &Position) -> Option<u64> {
        let mut lookup = [self.begin_lookup(position)];
        self.find(&mut lookup)?;
        Some(lookup[0].cell)
    }

    /// Copies from a position all that [`Self::find`] needs to number it.
    #[inline(always)]
    pub fn begin_lookup(&self, position: &Position) -> CellLookup {
        let mover = position.mover();
        let other = position.mover().other();
        let mine = position.side(mover);
        let theirs = position.side(other);
        let state =
            |seat: Seat| u32::from(self.shape.markers[seat].encode(position.markers(seat))[1]);
        let markers = state(mover) + u32::from(self.shape.markers[mover].states) * state(other);
        let hands = if self.hands.len() > 1 { self.hand_numbers[&position.hands()] } else { 0 };
        CellLookup {
            layer: self.layer_of(position),
            state: markers * self.hands.len() as u32 + hands,
            keys: [self.rosters[mover].key(mine), self.rosters[other].key(theirs)],
            parties: [self.party(position, mover, 0), self.party(position, other, 0)],
            cell: 0,
        }
    }

    /// Fills in each lookup's cell. Every step is a loop of its own, so that the cache misses of
    /// different lookups overlap.
    #[inline(always)]
    pub fn find(&self, lookups: &mut [CellLookup]) -> Option<()> {
        for CellLookup { layer, keys, parties, cell, .. } in lookups.iter_mut() {
            let mine = self.rosters[layer.mover].find(keys[0])?;
            let theirs = self.rosters[layer.mover.other()].find(keys[1])?;
            parties[0] += mine.group * self.purses;
            parties[1] += theirs.group * self.purses;
            *cell = (mine.member * theirs.size + theirs.member).into();
        }
        // The roster keys are no longer needed, so the first one's place holds the block's number.
        for lookup in lookups.iter_mut() {
            lookup.keys[0] = self.layer(lookup.layer).block(lookup.parties) as u64;
        }
        for lookup in lookups {
            let layer = self.layer(lookup.layer);
            let entry = lookup.cell + u64::from(layer.start(lookup.keys[0] as usize));
            lookup.cell = match self.shape.is_general {
                false => layer.first + entry,
                true => {
                    let within = entry * self.shape.states as u64 + u64::from(lookup.state);
                    self.first(lookup.layer) + within
                }
            };
        }
        Some(())
    }
}

/// A position on its way to being numbered. The fields hold each step's result in turn.
#[derive(Clone, Copy, Debug)]
pub struct CellLookup {
    layer: LayerId,
    state: u32,
    keys: [u64; 2],
    parties: [u32; 2],
    pub cell: u64,
}
