//! A quick guess at how likely each piece is to be captured, for a network's inputs.

use super::{Position, ROLLS, Rules, Seat, Step};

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
    /// the distances count.
    #[inline(always)]
    pub fn danger(&self, rules: &Rules, position: &Position, victim: Seat, step: Step) -> u8 {
        let attackers = u128::from(position.sides[victim.other()].in_play().bits()) << 16;
        let mut behind = 0;
        for target in rules.tracks[victim].place(step).enemy_steps.iter() {
            behind |= (attackers >> target.get()) as u16;
        }
        let [far, near] = behind.to_le_bytes().map(usize::from);
        self.chances[0][near].saturating_add(self.chances[1][far])
    }
}
