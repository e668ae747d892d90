//! urlab's engine beside the naive one, and what must hold in every position on the way.

use proptest::prelude::*;
use urlab::{Position, Rng, Roll, Rules, Seat, Variant};

use crate::generated::{Size, random, seeded, shipped};
use crate::naive::Naive;

fn outcomes(rules: &Rules, position: &Position, roll: Roll) -> Vec<String> {
    let turn = rules.turn(position, roll).unwrap();
    let outcome = |choice| turn.after(choice).map_or("gamble".into(), |next| rules.notation(&next));
    let mut outcomes: Vec<String> = turn.choices().iter().map(outcome).collect();
    outcomes.sort();
    outcomes
}

fn any_of(rolls: impl Iterator<Item = (Roll, f64)>, rng: &mut Rng) -> Roll {
    let rolls: Vec<_> = rolls.collect();
    rolls[rng.below(rolls.len() as u32) as usize].0
}

/// Plays at random with both engines, and hands over each turn. Returns the number of games that
/// ended.
fn walk(
    naive: &Naive,
    rules: &Rules,
    seed: u64,
    turns: usize,
    mut check: impl FnMut(&Position, Roll),
) -> usize {
    let mut rng = Rng::new(seed);
    let mut state = naive.start();
    let mut position = rules.start();
    let mut converted = None;
    let mut ended = 0;
    for _ in 0..turns {
        let roll = converted.take().unwrap_or_else(|| any_of(rules.rolls(), &mut rng));
        let mut expected = naive.outcomes(&state, roll.value().into(), roll.is_converted());
        let names: Vec<String> = expected.keys().cloned().collect();
        assert_eq!(
            outcomes(rules, &position, roll),
            names,
            "{} with {roll:?} under {naive:?}",
            naive.write(&state)
        );
        check(&position, roll);
        let turn = rules.turn(&position, roll).unwrap();
        match turn.after(turn.choices().random(&mut rng)) {
            None => {
                converted = Some(any_of(rules.gamble_rolls(roll), &mut rng));
                assert!(
                    [0, naive.gamble[&roll.value().into()]]
                        .contains(&converted.unwrap().value().into())
                );
            }
            Some(next) if next.winner().is_some() => {
                assert_eq!(rules.parse_position(&rules.notation(&next)).unwrap(), next);
                assert_eq!(
                    Seat::BOTH.map(|seat| rules.net_counters(&next, seat)).iter().sum::<i32>(),
                    0
                );
                (state, position, ended) = (naive.start(), rules.start(), ended + 1);
            }
            Some(next) => {
                (state, position) =
                    (expected.remove(&rules.notation(&next)).flatten().unwrap(), next)
            }
        }
    }
    ended
}

fn swap_seats(text: &str) -> String {
    let mut parts: Vec<String> = text.split('/').map(String::from).collect();
    if parts.len() > 2 {
        parts.swap(0, 1);
        parts[2] = parts[2].replace('L', "x").replace('D', "L").replace('x', "D");
    }
    if let Some(counters) = parts.get_mut(3) {
        let amounts: Vec<&str> = counters.split(',').collect();
        *counters = [amounts[1], amounts[0], amounts[2]].join(",");
    }
    parts.join("/")
}

#[test]
fn every_built_in_plays_as_the_naive_engine_does() {
    let built_ins = std::fs::read_dir("variants").unwrap().count();
    assert_eq!(shipped().len(), built_ins);
    for (name, naive) in shipped() {
        let variant = Variant::load(name).unwrap();
        let total: u32 = naive.dice.values().sum();
        let chances: Vec<_> = naive
            .dice
            .iter()
            .map(|(&roll, &weight)| (roll as u8, f64::from(weight) / f64::from(total)))
            .collect();
        assert_eq!(
            variant
                .rules()
                .rolls()
                .map(|(roll, chance)| (roll.value(), chance))
                .collect::<Vec<_>>(),
            chances
        );
        assert!(walk(&naive, variant.rules(), 1, 10_000, |_, _| {}) > 0, "{name}");
        assert!(!variant.source().is_empty(), "{name}");
    }
}

#[test]
fn mirrored_seats_have_mirrored_moves() {
    for (name, naive) in shipped() {
        let variant = Variant::load(name).unwrap();
        let rules = variant.rules();
        walk(&naive, rules, 2, 1000, |position, roll| {
            let swapped = rules.parse_position(&swap_seats(&rules.notation(position))).unwrap();
            let mut mirrored: Vec<String> =
                outcomes(rules, &swapped, roll).iter().map(|text| swap_seats(text)).collect();
            mirrored.sort();
            assert_eq!(outcomes(rules, position, roll), mirrored, "{name}");
        });
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn generated_variants_play_as_the_naive_engine_does_and_lose_nothing(seed: u64, large: bool) {
        let (naive, variant) = random(seed, if large { Size { steps: 48, pieces: 15 } } else { Size { steps: 10, pieces: 4 } });
        let rules = variant.rules();
        let saved = Variant::from_toml("saved", &variant.to_toml()).unwrap();
        prop_assert_eq!(saved.to_toml(), variant.to_toml());
        walk(&naive, rules, seed, 300, |position, roll| {
            assert_eq!(&rules.parse_position(&rules.notation(position)).unwrap(), position);
            assert_eq!(Seat::BOTH.map(|seat| rules.steps(position, seat).len()), naive.pieces);
            let counters = position.purse(Seat::Light) + position.purse(Seat::Dark) + position.pot();
            assert_eq!(counters, naive.betting.map_or(0, |betting| 2 * betting.purse));
            assert_eq!(outcomes(saved.rules(), position, roll), outcomes(rules, position, roll));
        });
    }
}
