//! Who played the games behind a plot, for its footnote.

use super::data::Data;
use crate::measures::Measure;
use crate::measures::people::is_cheap;
use crate::text::{distinct, listed};

pub struct Players<'a> {
    data: &'a Data,
    /// The measures on the axes, if the rows are of a study's `balance.csv`.
    measures: Vec<&'static Measure>,
}

impl<'a> Players<'a> {
    pub fn of(data: &'a Data, axes: [usize; 2]) -> Self {
        let measures = axes.iter().filter_map(|&axis| Measure::named(&data.columns[axis]).ok());
        Self { data, measures: measures.filter(|_| data.table == "balance").collect() }
    }

    /// Whether every figure comes from people's games alone.
    pub fn is_free_of_expert(&self) -> bool {
        !self.measures.is_empty() && self.measures.iter().all(|measure| is_cheap(measure))
    }

    pub fn expert(&self) -> Option<String> {
        let kinds = self.data.values(self.data.place("yardstick"));
        let expert = match ["perfect", "learned"].map(|kind| kinds.contains(&kind)) {
            _ if self.is_free_of_expert() => return None,
            [true, true] => "a perfect player for some figures, and a trained bot for others",
            [true, false] => "a perfect player",
            [false, true] => "a trained bot",
            [false, false] => return None,
        };
        Some(format!("The expert is {expert}."))
    }

    pub fn people(&self) -> Option<String> {
        let [strong, weak] = ["strong", "weak"].map(|column| self.data.place(column));
        // A stored run may lack these columns.
        let named = self.data.rows.iter().filter(|row| !row[strong].is_empty());
        let pairs = distinct(named.map(|row| format!("“{}” against “{}”", row[strong], row[weak])));
        let is_shown = self.measures.iter().any(|measure| measure.is_of_people());
        (is_shown && !pairs.is_empty())
            .then(|| format!("People's games are of {}.", listed(pairs, "or")))
    }
}
