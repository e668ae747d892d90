//! `urlab replay` and `urlab analyze --record`.

use crate::{Sandbox, assert_has, record};

const SAMPLE: &str = include_str!("../samples/record-1/tablet.toml");
const CAPTURE: [&str; 4] =
    ["light 4: 0 to 4", "light 2: 4 to 6", "dark 4: 0 to 4", "dark 2: 4 to 6"];

#[test]
fn the_sample_of_format_1_reads_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let utf_16: Vec<u8> =
        format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let retyped =
        SAMPLE.replace("\"light 1: gamble\"", "“LIGHT  1 : Gamble”").replace("format", "Format");
    let texts =
        [SAMPLE.into(), SAMPLE.replace('\n', "\r"), format!("\u{feff}```toml\r\n{retyped}```\r\n")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf_16]) {
        sandbox.write("game", bytes);
        let game = sandbox.json("replay game");
        assert_eq!((&game["winner"], &game["rolls"]), (&"light".into(), &83.into()));
        assert_eq!(game["turns"][123]["position"], "17,17,17,17,17/17,17,17,14,17/-/22,28,0");
    }
}

#[test]
fn replay_steps_on_and_back_and_jumps() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", record("pieces = 2", &CAPTURE));
    let screen = sandbox.typing("replay game.toml", "\n4\nb\n9\nq\n");
    let turns: Vec<&str> =
        screen.lines().filter_map(|line| line.strip_prefix("Turn ")?.get(..1)).collect();
    assert_eq!(turns, ["1", "4", "3"]);
    assert_has(
        &screen,
        &["4 to 6 (B2), captures\nAnn (light)   waiting: L1 L2 ", "B │     │ D1  │", "from 0 to 4"],
    );
    assert_eq!(sandbox.run("replay game.toml --all").matches("\nTurn ").count(), 4);
}

#[test]
fn a_faulty_record_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    let good = record("pieces = 2", &CAPTURE);
    sandbox.write("other.toml", "pieces = 2");
    let cases = [
        (good.replace("format = 1", "format = 2\nnovelty = 1"), "use a newer urlab"),
        (good.replace("[end]\nturns = 4\n", ""), "cut short"),
        (good[..90].into(), "cut short"),
        (good.replace("\"dark 2: 4 to 6\",", ""), "it lists 3 turns"),
        (good.replace("light 2: 4 to 6", "light 2: 4 to 7"), "light can play `0 to 2` or `4 to 6`"),
        (good.replace("light 2", "dark 2"), "it is light's turn"),
        (good.replace("light 2", "light 5"), "the roll here is 0, 1, 2, 3 or 4"),
        (good.replace("pieces = 2", "pieces = 99"), "game.toml:12"),
        (good.replace("pieces = 2", "extends = \"other.toml\""), "cannot have `extends`"),
        (format!("Extends = “other.toml”\n{good}"), "cannot have `extends`"),
        ("pieces = 3".into(), "not a game record"),
    ];
    for (text, cause) in cases {
        sandbox.write("game.toml", text);
        sandbox.refuses("replay game.toml", &[cause]);
    }
    sandbox.refuses("replay absent.toml", &["cannot read"]);
    sandbox.refuses("replay .", &["--game"]);
    sandbox.refuses("analyze finkel --record game.toml", &["cannot be used with"]);
    sandbox.refuses("analyze finkel --out charts", &["cannot be used with"]);
}

/// One piece a side needs two 1s from a fair coin. With `a` the mover's steps to go and `b` the
/// other's, P(a, b) = (1 - P(b, a - 1)) / 2 + (1 - P(b, a)) / 2, so P(1, 2) = 8/9, P(2, 1) = 2/9
/// and P(2, 2) = 16/27.
#[test]
fn a_review_gives_the_luck_that_can_be_worked_out_by_hand() {
    let sandbox = Sandbox::new();
    let rules = "board = \"o\\no\"\nroute = \"A1\"\npieces = 1\ndice = \"1-binary\"";
    sandbox
        .write("game.toml", record(rules, &["light 1: 0 to 1", "dark 0: pass", "light 1: 1 to 2"]));
    let review = sandbox.json("analyze --record game.toml");
    let expected = [(7.0 / 9.0, 5.0 / 27.0), (8.0 / 9.0, -1.0 / 9.0), (1.0, 1.0 / 9.0)];
    for (index, (light_win, luck)) in expected.into_iter().enumerate() {
        let turn = &review["turns"][index];
        let is_near = |key: &str, value: f64| (turn[key].as_f64().unwrap() - value).abs() < 1e-3;
        assert!(
            is_near("light_win", light_win) && is_near("luck", luck) && is_near("cost", 0.0),
            "{turn}"
        );
    }
}

#[test]
fn a_review_names_a_missed_capture_and_draws_its_chart() {
    let sandbox = Sandbox::new();
    let turns = [&CAPTURE[..3], &["dark 2: 0 to 2"]].concat();
    sandbox.write("game.toml", record("pieces = 2", &turns));
    let text = sandbox.run("analyze --record game.toml --out charts");
    assert_has(
        &text,
        &["The worst blunders\n- Turn 4,", "Better was 4 to 6 (B2),", "exact", " 50% ┤"],
    );
    assert_has(&sandbox.read("charts/chance.svg"), &["Ann (light) against Bob (dark)"]);
    assert!(sandbox.path("charts/chance.png").is_file());
}
