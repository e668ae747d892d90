//! Each side's rolls against what the dice promise.

use super::Record;
use crate::game::{Roll, Seat};
use crate::report::Table;
use crate::report::phrase::fixed;

pub fn dice_tally(record: &Record) -> Table {
    let rules = record.rules();
    // `score` is what one throw of the main dice, or of the gamble die, adds to the row.
    let row = |label: String, is_gamble: bool, score: &dyn Fn(u8) -> u32| {
        let mean = |rolls: &mut dyn Iterator<Item = (Roll, f64)>| -> f64 {
            rolls.map(|(roll, chance)| f64::from(score(roll.value())) * chance).sum()
        };
        let mut cells = vec![label];
        for seat in Seat::BOTH {
            let mut total = 0;
            let mut expected = 0.0;
            for (turn, _) in record.turns() {
                if turn.seat() == seat && turn.roll().is_converted() == is_gamble {
                    total += score(turn.roll().value());
                    expected += match rules.gamble_chance().filter(|_| is_gamble) {
                        Some(chance) => chance,
                        None => mean(&mut rules.rolls_at(turn.position())),
                    };
                }
            }
            cells.extend([total.to_string(), fixed(expected, 1)]);
        }
        cells
    };
    let count = |roll: u8| row(roll.to_string(), false, &|value| (value == roll).into());
    let mut rows: Vec<_> = rules.thrown_rolls().into_iter().map(count).collect();
    rows.push(row("Sum".into(), false, &u32::from));
    if rules.gamble_chance().is_some() {
        rows.push(row("Gambles won".into(), true, &|value| (value > 0).into()));
    }
    Table::new(
        "The dice, against their expectation",
        1,
        &["Roll", "Light", "Expected", "Dark", "Expected"],
        rows,
    )
}
