//! Each sentence of the rules, beside a position in which the engine does what it says.

use crate::sandbox::Sandbox;

/// Changes to two-piece Finkel, a position and a roll, what that leads to, and the words for it.
const CASES: &[(&str, &str, &str, &str)] = &[
    ("captured=step 8", "4,15/6,15/L 2", "6,15/5,15/D", "or to its own step if that is lower"),
    ("captured=step 8", "9,15/11,15/L 2", "11,15/8,15/D", "back to step 8"),
    ("captured=back 1", "5,15/6,15/L 1", "6,15/5,15/D", "back 1 step"),
    ("captured=back 9", "4,15/6,15/L 2", "6,15/0,15/D", "or to waiting if that is nearer"),
    ("captured=back 1", "4,15/5,6/L 2", "6,15/4,5/D", "the nearest empty one"),
    ("captured=swap+dice=d6", "0,15/5,15/L 5", "5,15/0,15/D", "if the captor was waiting"),
    (
        "backward=always+square.B2.leave_rolls=[1]",
        "6,15/0,0/L 1",
        "7,15/0,0/D",
        "none moves it back",
    ),
    ("backward=when-stuck", "2,15/0,0/L 2", "4,15/0,0/L", "to step 1 or later"),
    ("backward=when-stuck+dice=d8", "3,15/8,15/L 5", "3,15/8,15/D", "to step 1 or later"),
    (
        "backward=when-stuck",
        "14,15/0,0/L 2",
        "12,15/0,0/D",
        "If no piece can enter or move forward",
    ),
    (
        "backward=to-capture",
        "14,15/12,15/L 2",
        "12,15/0,15/D",
        "to step 1 or later, if that captures",
    ),
    ("stack=all", "14,15/0,0/L 2", "14,15/0,0/D", "It may land on its own side's pieces; they"),
    ("exit=bounce", "14,15/0,0/L 2", "14,15/0,0/D", "or on the square that it left"),
    ("enter_step=2", "0,15/0,0/L 0", "0,15/0,0/D", "on any roll but 0"),
    ("enter_step=3+overtake=false", "0,1/0,0/L 1", "0,2/0,0/D", "passes over every earlier step"),
    (
        "must_capture=true+pass=true",
        "0,5/6,15/L 1",
        "0,6/0,15/D 0,5/6,15/D",
        "may decline to move.",
    ),
    (
        "guard=true+safe=none+route=A4 A1 B1 B8",
        "11,13/12,13/L 1",
        "12,13/0,13/D",
        "a friend on the board",
    ),
    ("blockade=2", "4,15/5,6/L 3", "4,15/5,6/D", "2 or more enemies in a row along its route"),
    ("square.B2.go=forward 1", "5,15/7,15/L 1", "6,15/7,15/D", "captures nothing"),
    ("square.A4.go=back 3", "0,15/0,0/L 1", "0,15/0,0/D", "beyond waiting or home"),
];

#[test]
fn the_words_say_what_the_engine_does() {
    let sandbox = Sandbox::new();
    for (changes, turn, outcomes, words) in CASES {
        let variant = format!("'finkel+pieces=2+{changes}'");
        assert_eq!(sandbox.run(&format!("moves {variant} {turn}")).trim(), *outcomes, "{changes}");
        let shown = sandbox.run(&format!("show {variant}"));
        let shown = shown.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(shown.contains(words), "{changes}: no {words:?} in {shown}");
    }
}
