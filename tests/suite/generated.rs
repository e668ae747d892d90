//! Seeded random variants, for the naive engine and as files.

use std::collections::BTreeMap;
use std::fmt::Display;

use proptest::test_runner::{Config, RngSeed};
use urlab::{Rng, Variant};

use crate::generated_choices::{add_choices, choice_keys};
use crate::generated_twists::{add_twists, twist_keys, twist_tables};
use crate::naive::{Betting, Bird, Naive, Square};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2600), failure_persistence: None, ..Config::default() }
}

/// How large a random variant may be.
#[derive(Clone, Copy)]
pub struct Size {
    pub steps: usize,
    pub pieces: usize,
}

/// A playable variant with a random mix of every key.
pub fn random(seed: u64, size: Size) -> (Naive, Variant) {
    let mut rng = Rng::new(seed);
    loop {
        let naive = draw(&mut rng, size);
        match Variant::from_toml("generated", &to_toml(&naive)) {
            Ok(variant) => return (naive, variant),
            Err(error) => {
                let expected = [
                    "cannot enter",
                    "never finish",
                    "never gets a turn",
                    "only ever throw 0",
                    "would start on",
                    "moves forward, and the limit",
                ];
                assert!(expected.iter().any(|cause| error.to_string().contains(cause)), "{error}");
            }
        }
    }
}

pub fn upto(rng: &mut Rng, low: usize, high: usize) -> usize {
    low + rng.below((high - low + 1) as u32) as usize
}

pub fn some<T: Clone>(rng: &mut Rng, items: &[T], chance: f64) -> Vec<T> {
    items.iter().filter(|_| rng.chance(chance)).cloned().collect()
}

/// A wander over three rows of five, which often revisits squares.
fn wander(rng: &mut Rng, most: usize) -> Vec<Square> {
    let mut route = vec![(['A', 'B', 'C'][upto(rng, 0, 2)], upto(rng, 1, 5))];
    for _ in 1..upto(rng, 2, most) {
        let (row, column) = *route.last().unwrap();
        let near = [
            (row as u8 - 1, column),
            (row as u8 + 1, column),
            (row as u8, column - 1),
            (row as u8, column + 1),
        ];
        let near: Vec<_> = near
            .into_iter()
            .filter(|(row, column)| b"ABC".contains(row) && (1..=5).contains(column))
            .collect();
        let (row, column) = near[upto(rng, 0, near.len() - 1)];
        route.push((row as char, column));
    }
    route
}

fn draw(rng: &mut Rng, size: Size) -> Naive {
    let mut naive = Naive { rows: vec![String::new(); 3], ..Naive::default() };
    naive
        .rows
        .iter_mut()
        .for_each(|row| *row = (0..5).map(|_| if rng.chance(0.3) { '*' } else { 'o' }).collect());
    let light = wander(rng, size.steps);
    let mirror =
        light.iter().map(|&(row, column)| ((b'A' + b'C' - row as u8) as char, column)).collect();
    naive.routes = [light, if rng.chance(0.5) { mirror } else { wander(rng, size.steps) }];
    naive.dice = some(rng, &[0, 1, 1, 2, 3, 4, 6], 0.6)
        .into_iter()
        .chain([2])
        .map(|roll| (roll, 1 + rng.below(4)))
        .collect();
    let squares = naive.squares_marked("*o");
    let rolls = naive.dice.keys().copied().collect::<Vec<_>>();
    (naive.safe, naive.extra_roll) = (some(rng, &squares, 0.25), some(rng, &squares, 0.2));
    naive.capture_extra_roll = rng.chance(0.3);
    naive.exit = ["exact", "overshoot", "bounce"][upto(rng, 0, 2)];
    if rng.chance(0.3) {
        naive.gamble =
            some(rng, &rolls, 0.5).into_iter().map(|roll| (roll, upto(rng, 0, 15))).collect();
    }
    if rng.chance(0.4) {
        let purse = rng.below(4);
        naive.betting = Some(Betting {
            purse,
            ante: rng.below(purse + 1),
            land: rng.below(3),
            skip: rng.below(3),
            skip_on_exit: rng.chance(0.5),
            ..Betting::default()
        });
    }
    let playable: std::collections::BTreeSet<usize> =
        rolls.iter().chain(naive.gamble.values()).copied().collect();
    if rng.chance(0.3) {
        for &roll in playable.iter().filter(|&&roll| roll > 0).take(size.pieces.min(8)) {
            let steps = (0..upto(rng, 1, 3)).map(|_| upto(rng, 1, naive.routes[0].len())).collect();
            naive.birds.push(Bird {
                roll,
                steps,
                stake: naive.betting.filter(|_| rng.chance(0.5)).map(|_| rng.below(4)),
                ..Bird::default()
            });
        }
    }
    naive.pieces =
        [if naive.birds.is_empty() { upto(rng, 1, size.pieces) } else { naive.birds.len() }; 2];
    let house = if rng.chance(0.6) { 0.3 } else { 0.0 };
    if rng.chance(house) {
        naive.pieces[1] =
            upto(rng, 1, if naive.birds.is_empty() { size.pieces } else { naive.birds.len() });
    }
    naive.to_win = rng.chance(house).then(|| upto(rng, 1, naive.pieces[0].max(naive.pieces[1])));
    naive.enter_rolls = rng.chance(house).then(|| some(rng, &rolls, 0.7));
    naive.repeat_rolls = some(rng, &rolls, house / 2.0);
    naive.stack = if rng.chance(house) { some(rng, &squares, 0.6) } else { vec![] };
    naive.backward =
        if rng.chance(house) { ["always", "to-capture"][upto(rng, 0, 1)] } else { "never" };
    (naive.pass, naive.no_overtaking, naive.slide) =
        (rng.chance(house), rng.chance(house), rng.chance(house));
    if rng.chance(0.6) {
        add_twists(&mut naive, rng);
    }
    if rng.chance(0.5) {
        add_choices(&mut naive, rng);
    }
    naive
}

pub fn squares(squares: &[Square]) -> String {
    squares.iter().map(|(row, column)| format!("{row}{column} ")).collect()
}

pub fn weights(by_roll: &BTreeMap<usize, impl Display>) -> String {
    let entries: Vec<_> = by_roll.iter().map(|(roll, value)| format!("{roll} = {value}")).collect();
    format!("{{ {} }}", entries.join(", "))
}

fn to_toml(naive: &Naive) -> String {
    let mut lines = vec![
        format!("board = {:?}", naive.rows.join("\n")),
        format!(
            "route = {:?}\ndark_route = {:?}",
            squares(&naive.routes[0]),
            squares(&naive.routes[1])
        ),
        format!("dice = {}", weights(&naive.dice)),
        format!(
            "safe = {:?}\nextra_roll = {:?}\nstack = {:?}",
            squares(&naive.safe),
            squares(&naive.extra_roll),
            squares(&naive.stack)
        ),
        format!(
            "capture_extra_roll = {}\nexit = {:?}\ndark_pieces = {}",
            naive.capture_extra_roll, naive.exit, naive.pieces[1]
        ),
        format!(
            "repeat_rolls = {:?}\nbackward = {:?}\npass = {}",
            naive.repeat_rolls, naive.backward, naive.pass
        ),
        format!(
            "overtake = {}\nblocked = {:?}",
            !naive.no_overtaking,
            if naive.slide { "slide" } else { "stop" }
        ),
    ];
    lines.extend(naive.birds.is_empty().then(|| format!("pieces = {}", naive.pieces[0])));
    lines.extend(naive.to_win.map(|needed| format!("to_win = {needed}")));
    lines.extend(naive.enter_rolls.as_ref().map(|rolls| format!("enter_rolls = {rolls:?}")));
    lines.extend(twist_keys(naive));
    lines.extend(choice_keys(naive));
    lines.extend(twist_tables(naive));
    if !naive.gamble.is_empty() {
        let becomes = weights(&naive.gamble);
        lines.push(format!("[gamble]\nchance = 0.4\nbecomes = {becomes}"));
    }
    if let Some(Betting { purse, ante, land, skip, skip_on_exit, fine, skip_each, capture, left }) =
        naive.betting
    {
        lines.push(format!(
            "[betting]\npurse = {purse}\nante = {ante}\nland = {land}\nskip = \
             {skip}\nskip_on_exit = {skip_on_exit}\nfine = {fine}\nskip_each = \
             {skip_each}\ncapture = {capture}\nleft = {left}"
        ));
    }
    for (number, Bird { roll, steps, stake, immune, harmless, decisive }) in
        naive.birds.iter().enumerate()
    {
        lines.push(format!("[[piece]]\nname = 'bird {number}'\nimmune = {immune}\nharmless = {harmless}\ndecisive = {decisive}"));
        lines.extend((*roll > 0).then(|| format!("enter_roll = {roll}\nenter_steps = {steps:?}")));
        lines.extend(stake.map(|stake| format!("stake = {stake}")));
    }
    lines.join("\n")
}
