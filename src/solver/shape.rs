//! What an index tells apart, and the order in which its layers are solved.

use itertools::iproduct;

use super::index::LayerId;
use crate::game::{Demand, Rules, Seat};

/// Which differences between positions an index keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Both seats have the same moves, so only positions with light to move are kept.
    pub mirrored: bool,
    /// Positions differ by their purses.
    pub counters: bool,

    /// The row sweep cannot express the rules, so the general sweep solves them.
    pub is_general: bool,
    /// The ways in which turns can be owed: 4, or 1 where none is ever missed.
    pub debts: usize,
    rolls_after_exit: bool,
}

impl Shape {
    pub fn new(rules: &Rules, mirrored: bool, counters: bool) -> Self {
        let is_general = rules.demands(Demand::GeneralSweep)
            || counters && rules.demands(Demand::GeneralSweepForCounters);
        Self {
            mirrored,
            counters,

            is_general,
            debts: if rules.has_missed_turns() { 4 } else { 1 },
            rolls_after_exit: rules.demands(Demand::RollsAfterExit),
        }
    }

    /// How many different purses a side can have in the index.
    pub fn purses(self, rules: &Rules) -> u32 {
        if self.counters { u32::from(rules.counters()) + 1 } else { 1 }
    }

    /// Every layer, in the order of the index.
    pub fn layers(self, rules: &Rules) -> Vec<LayerId> {
        let layers_of = |mover: Seat| {
            let [own, other] = [mover, mover.other()].map(|seat| rules.track(seat));
            iproduct!(0..own.to_win(), 0..other.to_win(), 0..=own.rerolls(), 0..=other.rerolls())
                .map(move |(mine, theirs, my_spent, their_spent)| LayerId {
                    mover,
                    homes: [mine, theirs],
                    spent: [my_spent, their_spent],
                })
        };
        Seat::BOTH.into_iter().take(if self.mirrored { 1 } else { 2 }).flat_map(layers_of).collect()
    }

    /// The layer with the same pieces home and tokens, and the other side to move.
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

    /// Every solved layer that a layer reads: its exits, and the one that a reroll leads to.
    pub fn successors(self, rules: &Rules, id: LayerId) -> impl Iterator<Item = LayerId> + use<> {
        let rerolled = LayerId { spent: [id.spent[0] + 1, id.spent[1]], ..id };
        let has_token = id.spent[0] < rules.track(id.mover).rerolls();
        self.exits(rules, id).into_iter().flatten().chain(has_token.then_some(rerolled))
    }

    /// The stages in the order of solving. A stage is a layer and its twin, which depend on each
    /// other. Pieces never leave home and tokens never return, so the deepest stages come first.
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
    /// The pieces home and the tokens spent, on both sides.
    pub fn depth(self) -> u8 {
        self.homes.into_iter().chain(self.spent).sum()
    }
}
