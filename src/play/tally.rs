//! Each side's rolls against what the dice promise.

use super::Record;
use crate::game::Roll;

/// What a [`DiceCount`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counted {
    /// The throws that gave this roll.
    Roll(u8),
    /// The sum of the rolls.
    Sum,
    /// The follow-ups, such as gambles, that gave a roll above 0.
    FollowUpsWon,
}

/// A count of one game's throws. Each pair has light's figure first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DiceCount {
    /// What it counts.
    pub of: Counted,
    /// What the dice gave.
    pub thrown: [u32; 2],
    /// What the same throws give on average.
    pub expected: [f64; 2],
}

impl Counted {
    /// What a roll adds to the count.
    fn score(self, roll: Roll) -> u32 {
        match (self, roll.starts_roll()) {
            (Self::Roll(value), true) => (roll.is_thrown() && roll.value() == value).into(),
            (Self::Sum, true) => roll.value().into(),
            (Self::FollowUpsWon, false) => (roll.value() > 0).into(),
            _ => 0,
        }
    }
}

impl Record {
    /// How the dice fell for each side, against their expectation.
    pub fn dice_counts(&self) -> Vec<DiceCount> {
        let rolls = self.rules().thrown_rolls().into_iter().map(Counted::Roll);
        let follow_ups = self.rules().follow_up_die().map(|_| Counted::FollowUpsWon);
        rolls.chain([Counted::Sum]).chain(follow_ups).map(|of| self.dice_count(of)).collect()
    }

    fn dice_count(&self, of: Counted) -> DiceCount {
        let mut count = DiceCount { of, thrown: [0; 2], expected: [0.0; 2] };
        for (index, (turn, _)) in self.turns().enumerate() {
            let outcomes = self.rules().outcomes(turn.position(), self.moment(index).due);
            let mean: f64 = outcomes.map(|(roll, chance)| f64::from(of.score(roll)) * chance).sum();
            count.thrown[turn.seat() as usize] += of.score(turn.roll());
            count.expected[turn.seat() as usize] += mean;
        }
        count
    }
}
