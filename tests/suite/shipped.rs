//! The built-in variants for the naive engine, as their sources state them.

use crate::naive::{Betting, Bird, Naive, Own, Special, walk};

const MASTERS: &str = "A4 A1 B1 B7 C7 C8 A8 A7";

fn special(squares: &str) -> Special {
    Special { at: squares.split(' ').flat_map(walk).collect(), ..Special::default() }
}

fn senet() -> Naive {
    let needs = |square, roll| Special { leave_rolls: Some(vec![roll]), ..special(square) };
    Naive {
        routes: [0, 1].map(|_| walk("A1 A10 B10 B1 C1 C10")),
        starts: [vec![1, 3, 5, 7, 9], vec![2, 4, 6, 8, 10]],
        repeat_rolls: vec![1, 4, 5],
        repeat_needs_move: true,
        backward: "when-stuck",
        captured: Some(("swap", 0)),
        guard: true,
        blockade: Some(3),
        specials: vec![
            Special { stop: true, ..special("C6") },
            Special { go: Some(("step", 15)), ..special("C7") },
            needs("C8", 3),
            needs("C9", 2),
            needs("C10", 1),
        ],
        ..plain(["oooooooooo"; 3], "A1", 5, &[0, 4, 6, 4, 1, 1])
    }
}

/// The holes are given by their numbers, as the source gives them.
fn hounds(dice: &[u32]) -> Naive {
    let routes = [walk("A1 A15 B15 B2"), walk("D1 D15 C15 C2")];
    let holes = |step: usize| routes.iter().map(|route| route[step - 1]).collect::<Vec<_>>();
    let slide = |from, to| Special {
        at: holes(from),
        go: Some(("step", to)),
        stays: true,
        ..Special::default()
    };
    Naive {
        extra_roll: [holes(15), holes(25)].concat(),
        specials: vec![slide(20, 6), slide(10, 8)],
        routes: routes.clone(),
        ..plain([""; 3], "A1", 5, dice)
    }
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
    let bird = |roll, steps: &[usize], stake| Bird {
        roll,
        steps: steps.into(),
        stake: Some(stake),
        ..Bird::default()
    };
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
    let betting = Some(Betting {
        purse: 25,
        ante: 5,
        land: 1,
        skip: 1,
        skip_on_exit: true,
        ..Betting::default()
    });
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
        (
            "tablet-ordered",
            Naive {
                launch_order: true,
                betting: tablet.betting.map(|betting| Betting { left: 1, ..betting }),
                ..tablet.clone()
            },
        ),
        ("tablet", tablet),
        (
            "bell",
            Naive {
                safe: vec![],
                extra_roll: vec![],
                enter_rolls: Some(vec![5]),
                enter_step: Some(1),
                repeat_rolls: vec![1, 4, 5],
                betting: Some(Betting { purse: 20, ante: 5, fine: 1, ..Betting::default() }),
                dice: [(0, 3), (1, 3), (4, 1), (5, 1)].into(),
                ..finkel.clone()
            },
        ),
        ("british-museum", Naive { pieces: [5; 2], safe: vec![], ..finkel.clone() }),
        ("murray-home", plain(standard, "A4 A1 B1 B7 A7 A8 C8 C7 B7 B1 A1 A4", 7, three)),
        ("senet", senet()),
        (
            "nannon",
            Naive {
                routes: [walk("A1 A6"), walk("A6 A1")],
                starts: [vec![0, 1, 2], vec![0, 1, 2]],
                first_dice: Some([(1, 5), (2, 4), (3, 3), (4, 2), (5, 1)].into()),
                exit: "overshoot",
                guard: true,
                ..plain(["oooooo", "", ""], "A1", 3, &[0, 1, 1, 1, 1, 1, 1])
            },
        ),
        (
            "leftovers",
            Naive {
                hand: Some((2, "give")),
                first_dice: Some([(1, 1)].into()),
                captured: Some(("swap", 0)),
                ..plain(standard, "A4 A1 B1 B8 A8 A7", 3, three)
            },
        ),
        ("hounds", hounds(four)),
        (
            "rapids",
            Naive {
                pieces: [4; 2],
                rerolls: [2; 2],
                captured: Some(("back", 4)),
                specials: vec![
                    Special { go: Some(("forward", 3)), stays: true, ..special("B2") },
                    Special { go: Some(("back", 6)), ..special("B7") },
                ],
                behind: Some((1, Own { exit: Some("overshoot"), ..Own::default() })),
                ..finkel.clone()
            },
        ),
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
