//! A quick guess at how likely each piece is to be captured, for a network's inputs.

use super::{Position, ROLLS, Rules, Seat, Step};
use crate::bits;

/// One side's chances, in 256ths, of a roll that takes one of its pieces to a given square.
#[derive(Clone, Debug)]
pub struct Striking {
    /// By whether it has a piece so many steps before a square: 8 to 1 steps for the first table,
    /// from the lowest bit up, and 16 to 9 for the second.
    chances: [[u8; 256]; 2],
}

impl Striking {
    pub fn new(rules: &Rules, seat: Seat) -> Self {
        let mut by_value = [0.0; ROLLS + 1];
        for (roll, chance) in rules.cup(seat).rolls() {
            by_value[roll.index()] += chance;
            if rules.gambles.contains(roll) {
                by_value[rules.gambled(roll, true).index()] +=
                    chance * rules.gamble_chance().unwrap_or(0.0);
            }
        }
        let table = |furthest: usize| {
            std::array::from_fn(|pieces| {
                let values =
                    (0..8).filter(|bit| pieces >> bit & 1 != 0).map(|bit| by_value[furthest - bit]);
                (256.0 * values.sum::<f64>()) as u8
            })
        };
        Self { chances: [table(8), table(16)] }
    }

    /// The chance that this side's next throw reaches the opponent's piece on a step, where only
    /// the distances count. It is 0 where the piece cannot be captured.
    #[inline(always)]
    pub fn danger(&self, rules: &Rules, position: &Position, victim: Seat, step: Step) -> u8 {
        let track = &rules.tracks[victim];
        let attackers = position.sides[victim.other()].in_play().bits();
        let behind_step = |target: u8| (u128::from(attackers) << 16 >> (target % 64)) as u16;
        // Most squares have one step of the opponent's or none, and a step of 0 has nothing behind it.
        let targets = track.place(step).enemy_steps.when(!track.safe.contains(step)).bits();
        let mut behind = behind_step(targets.trailing_zeros() as u8);
        for target in bits::members(targets & targets.wrapping_sub(1)) {
            behind |= behind_step(target);
        }
        let [far, near] = behind.to_le_bytes().map(usize::from);
        self.chances[0][near].saturating_add(self.chances[1][far])
    }
}
