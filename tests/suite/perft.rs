//! Sequences of 1 to 8 rolls from the start, each roll branching once for each move or once if the
//! turn is lost.

use urlab::{Position, Rules, Variant};

/// Counted by the engine of RoyalUr-Java (commit f09c562).
const COUNTS: [(&str, [u64; 8]); 6] = [
    ("finkel", [5, 28, 192, 1492, 12469, 112552, 1064116, 10591874]),
    ("masters", [4, 19, 116, 846, 6556, 54979, 485196, 4533575]),
    ("blitz", [5, 28, 192, 1496, 12588, 114900, 1098562, 11074457]),
    ("aseb", [5, 28, 192, 1496, 12496, 113020, 1069951, 10680005]),
    ("murray", [4, 19, 116, 846, 6559, 55004, 484815, 4520178]),
    ("skiriuk", [4, 19, 116, 846, 6559, 55004, 484811, 4520112]),
];

fn count(rules: &Rules, position: &Position, by_depth: &mut [u64]) {
    let Some((here, deeper)) = by_depth.split_first_mut() else { return };
    for turn in rules.rolls().filter_map(|(roll, _)| rules.turn(position, roll)) {
        *here += turn.choices().count() as u64;
        if !deeper.is_empty() {
            turn.choices()
                .iter()
                .for_each(|choice| count(rules, &turn.after(choice).unwrap(), deeper));
        }
    }
}

#[test]
fn move_counts_match_an_outside_engine() {
    for (name, expected) in COUNTS {
        let variant = Variant::load(name).unwrap();
        let mut counted = [0; 8];
        count(variant.rules(), &variant.rules().start(), &mut counted);
        assert_eq!(counted, expected, "{name}");
    }
}
