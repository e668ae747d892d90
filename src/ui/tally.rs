//! Each side's rolls against what the dice promise.

use super::Record;
use crate::game::{Roll, Seat};
use crate::report::Table;
use crate::report::phrase::fixed;

pub fn dice_tally(record: &Record) -> Table {
    let rules = record.rules();
    let rolls_of = |seat: Seat, from_gamble: bool| -> Vec<u8> {
        let turns = record.turns().filter(|(turn, _)| turn.seat() == seat);
        let rolls = turns.map(|(turn, _)| turn.roll());
        rolls.filter(|roll| roll.is_converted() == from_gamble).map(Roll::value).collect()
    };
    let thrown = Seat::BOTH.map(|seat| rolls_of(seat, false));
    let gambled = Seat::BOTH.map(|seat| rolls_of(seat, true));
    // `score` is what one throw adds to the row, and `mean` what it adds on average.
    let row = |label: String, sides: &[Vec<u8>; 2], score: &dyn Fn(u8) -> u32, mean: f64| {
        let cells = sides.iter().flat_map(|rolls| {
            [
                rolls.iter().map(|&roll| score(roll)).sum::<u32>().to_string(),
                fixed(mean * rolls.len() as f64, 1),
            ]
        });
        [label].into_iter().chain(cells).collect::<Vec<_>>()
    };
    let count = |(roll, chance): (Roll, f64)| {
        row(roll.value().to_string(), &thrown, &|value| (value == roll.value()).into(), chance)
    };
    let mut rows: Vec<_> = rules.rolls().map(count).collect();
    let mean = rules.rolls().map(|(roll, chance)| f64::from(roll.value()) * chance).sum();
    rows.push(row("Sum".into(), &thrown, &u32::from, mean));
    if let Some(chance) = rules.gamble_chance() {
        rows.push(row("Gambles won".into(), &gambled, &|value| (value > 0).into(), chance));
    }
    Table::new(
        "The dice, against their expectation",
        1,
        &["Roll", "Light", "Expected", "Dark", "Expected"],
        rows,
    )
}
