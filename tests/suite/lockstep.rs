//! urlab's engine beside the naive one, and what must hold in every position on the way.

use proptest::prelude::*;
use urlab::{Action, Choice, Position, Rng, Roll, Rules, Seat, Turn, Variant};

use crate::generated::{Size, random, seeded};
use crate::naive::Naive;
use crate::sandbox::some;
use crate::shipped::shipped;

fn outcome(turn: &Turn<'_>, choice: Choice) -> String {
    match turn.after(choice) {
        None => "gamble".into(),
        Some(_) if turn.action(choice) == Action::Reroll => "reroll".into(),
        Some(next) => turn.rules().notation(&next),
    }
}

/// What a move reports of itself must be what its shifts and its position show.
fn assert_reports(turn: &Turn<'_>, choice: Choice) {
    let (Action::Move(played), Some(next)) = (turn.action(choice), turn.after(choice)) else {
        return;
    };
    let rules = turn.rules();
    let seat = turn.seat();
    let mut steps = Seat::BOTH.map(|seat| rules.steps(turn.position(), seat));
    let shifts = turn.shifts(choice);
    for shift in &shifts {
        let own = &mut steps[shift.seat as usize];
        let piece = own.iter().position(|&step| step == shift.from).unwrap();
        own[piece] = shift.to;
    }
    for (seat, mut steps) in Seat::BOTH.into_iter().zip(steps) {
        let mut expected = rules.steps(&next, seat);
        expected.sort();
        steps.sort();
        assert_eq!(steps, expected);
    }
    assert_eq!(played.lands, shifts[0].to);
    assert_eq!(played.to, shifts.iter().rfind(|shift| shift.seat == seat).unwrap().to);
    assert_eq!(played.captures, shifts.iter().any(|shift| shift.seat != seat));
    assert_eq!(played.exits, next.home(seat) > turn.position().home(seat));
    assert_eq!(played.counters, next.purse(seat) as i32 - turn.position().purse(seat) as i32);
}

fn outcomes(rules: &Rules, position: &Position, roll: Roll) -> Vec<String> {
    let turn = rules.turn(position, roll).unwrap();
    let mut outcomes: Vec<String> =
        turn.choices().iter().map(|choice| outcome(&turn, choice)).collect();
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
        let dice = if naive.due(&state) > 0 { naive.dice_at(&state) } else { [(0, 1)].into() };
        let total = f64::from(dice.values().sum::<u32>());
        let chances = dice.iter().map(|(&roll, &weight)| (roll as u8, f64::from(weight) / total));
        assert!(rules.rolls_at(&position).map(|(roll, chance)| (roll.value(), chance)).eq(chances));
        let roll = converted.take().unwrap_or_else(|| any_of(rules.rolls_at(&position), &mut rng));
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
        let choice = turn.choices().random(&mut rng);
        assert_reports(&turn, choice);
        match turn.after(choice) {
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
                    (expected.remove(&outcome(&turn, choice)).flatten().unwrap(), next)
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
    for part in parts.iter_mut().skip(3) {
        if let Some((light, dark)) =
            part.strip_prefix("held=").and_then(|rolls| rolls.split_once(':'))
        {
            *part = format!("held={dark}:{light}");
            continue;
        }
        let (name, values) = part.split_at(part.find('=').map_or(0, |at| at + 1));
        let mut values: Vec<&str> = values.split(',').collect();
        match values[..] {
            ["L"] => values[0] = "D",
            ["D"] => values[0] = "L",
            [_, _, ..] => values.swap(0, 1),
            _ => {}
        }
        *part = format!("{name}{}", values.join(","));
    }
    parts.join("/")
}

#[test]
fn every_built_in_plays_as_the_naive_engine_does() {
    let built_ins = std::fs::read_dir("variants").unwrap().count();
    assert_eq!(shipped().len(), built_ins);
    for (name, naive) in some(shipped()) {
        let variant = Variant::load(name).unwrap();
        assert!(walk(&naive, variant.rules(), 1, 10_000, |_, _| {}) > 0, "{name}");
        assert!(!variant.source().is_empty(), "{name}");
    }
}

#[test]
fn mirrored_seats_have_mirrored_moves() {
    for (name, naive) in some(shipped()) {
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
    #![proptest_config(seeded(1000))]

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
