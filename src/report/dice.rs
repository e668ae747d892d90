//! A game's dice as a table.

use super::Table;
use super::phrase::fixed;
use crate::play::{Counted, DiceCount, Record};

impl Record {
    /// The dice's counts as both front ends show them.
    pub(crate) fn dice_table(&self) -> Table {
        let row = |DiceCount { of, thrown, expected }| {
            let label = match of {
                Counted::Roll(value) => value.to_string(),
                Counted::Sum => "Sum".into(),
                Counted::FollowUpsWon => {
                    self.rules().follow_up_die().map_or("", |die| die.yeses).into()
                }
            };
            let [light, dark] = expected.map(|mean| fixed(mean, 1));
            vec![label, thrown[0].to_string(), light, thrown[1].to_string(), dark]
        };
        let header = ["Roll", "Light", "Expected", "Dark", "Expected"];
        let rows = self.dice_counts().into_iter().map(row);
        Table::new("The dice, against their expectation", 1, &header, rows)
    }
}
