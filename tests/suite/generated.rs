//! Variants for the naive engine: the built-ins as their sources state them, and seeded random
//! ones.

use proptest::test_runner::{Config, RngSeed};
use urlab::{Rng, Variant};

use crate::naive::{Betting, Bird, Naive, Square, walk};

const MASTERS: &str = "A4 A1 B1 B7 C7 C8 A8 A7";

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2600), failure_persistence: None, ..Config::default() }
}

fn plain(rows: [&str; 3], corners: &str, pieces: usize, weights: &[u32]) -> Naive {
    let mirrored = corners.replace('A', "x").replace('C', "A").replace('x', "C");
    let mut naive = Naive {
        rows: rows.map(String::from).into(),
        routes: [walk(corners), walk(&mirrored)],
        pieces: [pieces; 2],
        dice: (0..).zip(weights.iter().copied()).filter(|&(_, weight)| weight > 0).collect(),
        exit: "exact",
        backward: "never",
        ..Naive::default()
    };
    (naive.safe, naive.extra_roll) = (naive.squares_marked("*"), naive.squares_marked("*"));
    naive
}

pub fn shipped() -> Vec<(&'static str, Naive)> {
    let standard = ["*ooo..*o", "ooo*oooo", "*ooo..*o"];
    let long = ["*ooo........", "ooo*ooo*ooo*", "*ooo........"];
    let four = &[1, 4, 6, 4, 1];
    let three = &[0, 3, 3, 1, 1];
    let d4 = &[0, 1, 1, 1, 1];
    let finkel = plain(standard, "A4 A1 B1 B8 A8 A7", 7, four);
    let bird =
        |roll, steps: &[usize], stake| Bird { roll, steps: steps.into(), stake: Some(stake) };
    let tablet = Naive {
        birds: vec![
            bird(2, &[3, 7, 11, 15], 3),
            bird(5, &[5], 4),
            bird(6, &[6], 4),
            bird(7, &[7], 4),
            bird(10, &[10], 5),
        ],
        extra_roll: vec![],
        gamble: [(1, 5), (2, 6), (3, 7), (4, 10)].into(),
        betting: Some(Betting { purse: 25, ante: 10, ..Betting::default() }),
        ..plain(long, "A4 A1 B1 B12", 5, d4)
    };
    let betting = Some(Betting { purse: 25, ante: 5, land: 1, skip: 1, skip_on_exit: true });
    vec![
        ("finkel", finkel.clone()),
        ("finkel-d4", plain(standard, "A4 A1 B1 B8 A8 A7", 7, d4)),
        ("finkel-betting", Naive { betting, ..finkel.clone() }),
        ("masters", Naive { safe: vec![], ..plain(standard, MASTERS, 7, three) }),
        (
            "blitz",
            Naive { safe: vec![], capture_extra_roll: true, ..plain(standard, MASTERS, 5, four) },
        ),
        ("aseb", plain(long, "A4 A1 B1 B12", 5, four)),
        ("murray", plain(standard, &format!("{MASTERS} B7 B1 C1 C4"), 7, three)),
        ("skiriuk", plain(standard, &format!("{MASTERS} B7 B1"), 7, three)),
        ("tablet", tablet),
        (
            "tournament",
            Naive {
                extra_roll: vec![],
                stack: finkel.safe.clone(),
                backward: "always",
                ..plain(standard, MASTERS, 5, four)
            },
        ),
        ("regency", plain(standard, MASTERS, 7, three)),
        (
            "aseb-entry",
            Naive {
                enter_rolls: Some(vec![4, 6]),
                repeat_rolls: vec![4, 6],
                ..plain(long, "A4 A1 B1 B12", 5, &[0, 4, 6, 4, 1, 0, 1])
            },
        ),
        (
            "aseb-no-overtaking",
            Naive { safe: vec![], no_overtaking: true, ..plain(long, "A4 A1 B1 B12", 5, four) },
        ),
        ("race-to-four", Naive { to_win: Some(4), ..finkel }),
        (
            "brisk",
            Naive {
                safe: vec![],
                capture_extra_roll: true,
                ..plain(["oooo..o*", "o**ooooo", "oooo..o*"], MASTERS, 5, three)
            },
        ),
    ]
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
                let expected =
                    ["cannot enter", "never finish", "never gets a turn", "only ever throw 0"];
                assert!(expected.iter().any(|cause| error.to_string().contains(cause)), "{error}");
            }
        }
    }
}

fn upto(rng: &mut Rng, low: usize, high: usize) -> usize {
    low + rng.below((high - low + 1) as u32) as usize
}

fn some<T: Clone>(rng: &mut Rng, items: &[T], chance: f64) -> Vec<T> {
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
    naive
}

fn to_toml(naive: &Naive) -> String {
    let squares = |squares: &[Square]| {
        squares.iter().map(|(row, column)| format!("{row}{column} ")).collect::<String>()
    };
    let inline = |entries: Vec<String>| format!("{{ {} }}", entries.join(", "));
    let mut lines = vec![
        format!("board = {:?}", naive.rows.join("\n")),
        format!(
            "route = {:?}\ndark_route = {:?}",
            squares(&naive.routes[0]),
            squares(&naive.routes[1])
        ),
        format!(
            "dice = {}",
            inline(naive.dice.iter().map(|(roll, weight)| format!("{roll} = {weight}")).collect())
        ),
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
    if !naive.gamble.is_empty() {
        let becomes =
            inline(naive.gamble.iter().map(|(roll, to)| format!("{roll} = {to}")).collect());
        lines.push(format!("[gamble]\nchance = 0.4\nbecomes = {becomes}"));
    }
    if let Some(Betting { purse, ante, land, skip, skip_on_exit }) = naive.betting {
        lines.push(format!(
            "[betting]\npurse = {purse}\nante = {ante}\nland = {land}\nskip = \
             {skip}\nskip_on_exit = {skip_on_exit}"
        ));
    }
    for Bird { roll, steps, stake } in &naive.birds {
        lines.push(format!(
            "[[piece]]\nname = \"bird {roll}\"\nenter_roll = {roll}\nenter_steps = {steps:?}"
        ));
        lines.extend(stake.map(|stake| format!("stake = {stake}")));
    }
    lines.join("\n")
}
