//! What an index tells apart, and the order in which its layers are solved.

use itertools::iproduct;

use super::endgame::Endgame;
use crate::game::{BySeat, Demand, Marker, Markers, Rules, Seat};

/// The positions with one side to move, and given pieces home and supplies spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerId {
    pub mover: Seat,
    /// The mover's pieces home, and the opponent's.
    pub homes: [u8; 2],
    /// The code of what each has spent.
    pub spent: [u8; 2],
}

/// Numbers one seat's markers. What it has spent of its supplies is one code, and the values of its
/// other markers are another. Each marker is a digit of its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarkerCodes {
    most: Markers,
    /// 1 for each marker that is a supply.
    supplies: Markers,
    /// What each marker's digit counts for.
    strides: Markers,
    /// How many codes there are of what is spent, and of the other markers.
    pub spendings: u8,
    pub states: u8,
}

impl MarkerCodes {
    fn new(rules: &Rules, seat: Seat) -> Self {
        let most = rules.most_markers(seat);
        let supplies = Markers::from_fn(|marker| rules.is_supply(marker).into());
        let mut codes =
            Self { most, supplies, strides: Markers::default(), spendings: 1, states: 1 };
        for marker in Marker::ALL {
            let count = if supplies[marker] > 0 { &mut codes.spendings } else { &mut codes.states };
            codes.strides[marker] = *count;
            *count = count
                .checked_mul(most[marker] + 1)
                .expect("the markers' limits keep a code to a byte");
        }
        codes
    }

    /// The code of what is spent, and that of the other markers.
    #[inline(always)]
    pub fn encode(&self, markers: Markers) -> [u8; 2] {
        let mut codes = [0_u8; 2];
        for marker in Marker::ALL {
            let (code, digit) = match self.supplies[marker] > 0 {
                true => (&mut codes[0], self.most[marker].wrapping_sub(markers[marker])),
                false => (&mut codes[1], markers[marker]),
            };
            *code = code.wrapping_add(digit.wrapping_mul(self.strides[marker]));
        }
        codes
    }

    #[inline(always)]
    pub fn decode(&self, [spent, state]: [u8; 2]) -> Markers {
        Markers::from_fn(|marker| match self.most[marker] {
            0 => 0,
            most if self.supplies[marker] > 0 => most - spent / self.strides[marker] % (most + 1),
            most => state / self.strides[marker] % (most + 1),
        })
    }

    /// The code after spending one more of each supply that is left.
    fn next_spendings(self, spent: u8) -> impl Iterator<Item = u8> {
        let left = self.decode([spent, 0]);
        let supplies = Marker::ALL
            .into_iter()
            .filter(move |&marker| self.supplies[marker] > 0 && left[marker] > 0);
        supplies.map(move |marker| spent + self.strides[marker])
    }
}

/// Which differences between positions an index keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Both seats have the same moves, so only positions with light to move are kept.
    pub mirrored: bool,
    /// Positions differ by their purses.
    pub counters: bool,
    /// The row sweep cannot express the rules, so the general sweep solves them.
    pub is_general: bool,
    pub markers: BySeat<MarkerCodes>,
    /// The ways in which both sides' markers and hands can stand, supplies aside.
    pub states: usize,
    pub endgame: Endgame,
    rolls_after_exit: bool,
}

impl Shape {
    pub fn new(rules: &Rules, mirrored: bool, counters: bool) -> Self {
        let is_general = rules.demands(Demand::GeneralSweep)
            || counters && rules.demands(Demand::GeneralSweepForCounters);
        let markers = BySeat::from_fn(|seat| MarkerCodes::new(rules, seat));
        Self {
            mirrored,
            counters,
            is_general,
            markers,
            states: markers.0.iter().map(|codes| usize::from(codes.states)).product::<usize>()
                * rules.hand_states().len(),
            endgame: Endgame::WHOLE_GAME,
            rolls_after_exit: rules.demands(Demand::RollsAfterExit),
        }
    }

    /// How many different purses a side can have in the index.
    pub fn purses(self, rules: &Rules) -> u32 {
        if self.counters { u32::from(rules.counters()) + 1 } else { 1 }
    }

    /// The layers of the endgame, in the order of the index.
    pub fn layers(self, rules: &Rules) -> Vec<LayerId> {
        let mut layers = self.all_layers(rules);
        layers.retain(|&id| self.has(id));
        layers
    }

    pub fn has(self, id: LayerId) -> bool {
        self.endgame.has(BySeat::from_fn(|seat| id.homes[usize::from(seat != id.mover)]))
    }

    /// Those of the whole game.
    pub fn all_layers(self, rules: &Rules) -> Vec<LayerId> {
        let layers_of = |mover: Seat| {
            let [own, other] = [mover, mover.other()].map(|seat| rules.track(seat));
            let spendings = |seat: Seat| 0..self.markers[seat].spendings;
            iproduct!(
                0..own.to_win(),
                0..other.to_win(),
                spendings(mover),
                spendings(mover.other())
            )
            .map(move |(mine, theirs, my_spent, their_spent)| LayerId {
                mover,
                homes: [mine, theirs],
                spent: [my_spent, their_spent],
            })
        };
        Seat::BOTH.into_iter().take(if self.mirrored { 1 } else { 2 }).flat_map(layers_of).collect()
    }

    /// The layer with the same pieces home and supplies, and the other side to move.
    pub fn twin(self, LayerId { mover, homes, spent }: LayerId) -> LayerId {
        LayerId {
            mover: if self.mirrored { mover } else { mover.other() },
            homes: [homes[1], homes[0]],
            spent: [spent[1], spent[0]],
        }
    }

    /// The layers that bearing off leads to: first with the opponent to move, and then with the
    /// mover rolling again. Each is `None` if bearing off wins or the rules never lead there.
    pub fn exits(self, rules: &Rules, id: LayerId) -> [Option<LayerId>; 2] {
        let again = LayerId { homes: [id.homes[0] + 1, id.homes[1]], ..id };
        let goes_on = again.homes[0] < rules.track(id.mover).to_win();
        [goes_on.then(|| self.twin(again)), (goes_on && self.rolls_after_exit).then_some(again)]
    }

    /// Every solved layer that a layer reads: its exits, and those that spending leads to.
    pub fn successors(self, rules: &Rules, id: LayerId) -> impl Iterator<Item = LayerId> + use<> {
        let spendings = self.markers[id.mover].next_spendings(id.spent[0]);
        let poorer = spendings.map(move |spent| LayerId { spent: [spent, id.spent[1]], ..id });
        let most_home = if rules.demands(Demand::ExitsTogether) {
            rules.track(id.mover).to_win()
        } else {
            id.homes[0] + 1
        };
        let exits = (id.homes[0]..most_home)
            .map(|home| self.exits(rules, LayerId { homes: [home, id.homes[1]], ..id }));
        exits.flatten().flatten().chain(poorer).collect::<Vec<_>>().into_iter()
    }

    /// The stages in the order of solving. A stage is a layer and its twin, which depend on each
    /// other. Pieces never leave home and supplies never return, so the deepest stages come first.
    pub fn stages(self, rules: &Rules) -> Vec<Vec<LayerId>> {
        let is_first_of_stage = |id: &LayerId| {
            let [mine, theirs] = [0, 1].map(|side| (id.homes[side], id.spent[side]));
            id.mover == Seat::Light && (!self.mirrored || mine <= theirs)
        };
        let with_twin =
            |id: LayerId| if self.twin(id) == id { vec![id] } else { vec![id, self.twin(id)] };
        let mut stages: Vec<Vec<LayerId>> =
            self.layers(rules).into_iter().filter(is_first_of_stage).map(with_twin).collect();
        stages.sort_by_key(|stage| std::cmp::Reverse(stage[0].depth()));
        stages
    }
}

impl LayerId {
    /// It rises with each piece home and with all that is spent, on either side.
    pub fn depth(self) -> u8 {
        self.homes.into_iter().chain(self.spent).sum()
    }
}
