//! What an index tells apart, and the order in which its layers are solved.

use super::index::LayerId;
use crate::game::{Demand, Rules, Seat};

/// Which differences between positions an index keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Both seats play the same game, so only positions with light to move are kept.
    pub mirrored: bool,
    /// Positions differ by their purses.
    pub counters: bool,
    /// Each group has one member, because a policy's choices depend on the opponent's private
    /// squares too.
    pub singleton_groups: bool,
}

impl Shape {
    /// How many different purses a side can have in the index.
    pub fn purses(self, rules: &Rules) -> u32 {
        if self.counters { u32::from(rules.counters()) + 1 } else { 1 }
    }

    /// Every layer, in the order of the index.
    pub fn layers(self, rules: &Rules) -> Vec<LayerId> {
        let layers_of = |mover: Seat| {
            let [own, other] = [mover, mover.other()].map(|seat| rules.track(seat).to_win());
            (0..own).flat_map(move |mine| {
                (0..other).map(move |theirs| LayerId { mover, homes: [mine, theirs] })
            })
        };
        Seat::BOTH.into_iter().take(if self.mirrored { 1 } else { 2 }).flat_map(layers_of).collect()
    }

    /// The layer with the same pieces home and the other side to move.
    pub fn twin(self, LayerId { mover, homes: [mine, theirs] }: LayerId) -> LayerId {
        LayerId { mover: if self.mirrored { mover } else { mover.other() }, homes: [theirs, mine] }
    }

    /// The layers that bearing off leads to: first with the opponent to move, and then with the
    /// mover rolling again. Each is `None` if bearing off wins or the rules never lead there.
    pub fn exits(self, rules: &Rules, id: LayerId) -> [Option<LayerId>; 2] {
        let again = LayerId { homes: [id.homes[0] + 1, id.homes[1]], ..id };
        let goes_on = again.homes[0] < rules.track(id.mover).to_win();
        [
            goes_on.then(|| self.twin(again)),
            (goes_on && rules.demands(Demand::RollsAfterExit)).then_some(again),
        ]
    }

    /// The stages in the order of solving. A stage is a layer and its twin, which depend on each
    /// other. Pieces never leave home, so the stages with the most pieces home come first.
    pub fn stages(self, rules: &Rules) -> Vec<Vec<LayerId>> {
        let is_first_of_stage = |id: &LayerId| {
            id.mover == Seat::Light && (!self.mirrored || id.homes[0] <= id.homes[1])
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
    /// The pieces home on both sides.
    pub fn depth(self) -> u8 {
        self.homes[0] + self.homes[1]
    }
}
