//! `urlab play`.

use serde_json::Value;

use crate::{Sandbox, assert_has, record};

/// Tries every answer in turn. Those that are not choices are asked again.
fn persistent_player() -> String {
    "1\n1a\n2\n3\n4\n5\n6\n7\ng\n".repeat(600)
}

#[test]
fn whole_games_of_finkel_and_tablet_end_with_every_piece_home_and_a_tally() {
    for (variant, all_home) in [("finkel", "15,15,15,15,15,15,15"), ("tablet", "17,17,17,17,17")] {
        let sandbox = Sandbox::new();
        let line = format!("play {variant} --against greedy --seed 5 --save game.toml");
        let screen = sandbox.typing(&line, persistent_player());
        assert_has(
            &screen,
            &["Opening throw", "is not a choice", "wins after", "against their expectation"],
        );
        assert_eq!(screen.contains("Pot: "), variant == "tablet");
        assert!(!screen.contains('\x1b'));
        assert_eq!(screen, sandbox.typing(&line, persistent_player()));

        let game = sandbox.json("replay game.toml");
        let turns = game["turns"].as_array().unwrap();
        let end: Vec<&str> =
            turns.last().unwrap()["position"].as_str().unwrap().split('/').collect();
        assert_eq!((end[usize::from(game["winner"] == "dark")], end[2]), (all_home, "-"));
        let sum = |seat: &str| {
            let thrown =
                turns.iter().filter(|turn| turn["seat"] == seat && turn["gambled"] == false);
            thrown.map(|turn| turn["roll"].as_u64().unwrap()).sum::<u64>().to_string()
        };
        let row: Vec<&str> = screen
            .lines()
            .find(|line| line.starts_with(" Sum"))
            .unwrap()
            .split_whitespace()
            .collect();
        assert_eq!([row[1], row[3]], [sum("light"), sum("dark")]);
    }
}

#[test]
fn a_piece_keeps_its_number_and_those_that_can_move_are_in_brackets() {
    let screen = Sandbox::new()
        .typing("play finkel+dice={2=1}+exit=overshoot --against human --seat light", "5\n2\n5\n");
    let last = screen.rsplit("Player 1 (light)   waiting").nth(1).unwrap();
    assert_has(
        last,
        &[
            ": [L1] [L2] [L3] [L4] [L6] [L7] ",
            "A │*[L5]│",
            "C │  *  │     │ D2  │",
            "   5  4 to 6 (B2)",
        ],
    );
}

#[test]
fn launch_squares_backward_moves_passing_and_the_gamble_are_offered() {
    let sandbox = Sandbox::new();
    let birds = sandbox
        .typing("play tablet+dice={1=1,2=999999,3=1,4=1} --against human --seat light", "1C\n");
    assert_has(
        &birds,
        &["1a  swallow: enter at 3 (A2)", "1d  swallow: enter at 15 (B11)", "g  gamble for a 6"],
    );
    assert_has(&birds, &["(light) rolls 2: swallow: enter at 11 (B7)"]);

    let line =
        "play finkel+pieces=1+dice={3=1}+backward=always+pass=true --against human --seat light";
    let house = sandbox.typing(line, "1\npass\n1\np\n1b\n");
    assert_has(
        &house,
        &[
            "1a  6 to 9 (B5)",
            "p  pass",
            "(dark) rolls 3: pass",
            "(light) rolls 3: 6 back to 3 (A2)",
        ],
    );
}

#[test]
fn undo_gives_the_same_dice_again_and_a_saved_game_resumes_where_it_was() {
    let sandbox = Sandbox::new();
    let play = |more: &str, input: &str| {
        sandbox.typing(&format!("play --against greedy --seed 9 {more}"), input)
    };
    let rest = persistent_player();
    play("--seat light --save plain.toml", &rest);
    assert_has(
        &play("--seat light --save undone.toml", &format!("undo\n1\nUNDO\n{rest}")),
        &["nothing to undo"],
    );
    assert_eq!(sandbox.read("plain.toml"), sandbox.read("undone.toml"));

    assert_has(
        &play("--seat light", "1\nsave\nquit\n1\n"),
        &["Saved to game-1.toml", "unfinished"],
    );
    sandbox.typing("play --resume game-1.toml --seed 9 --save resumed.toml", &rest);
    assert_eq!(sandbox.read("plain.toml"), sandbox.read("resumed.toml"));
    sandbox
        .write("outside.toml", sandbox.read("game-1.toml").replace("\"greedy\"", "\"external\""));
    sandbox.refuses("play --resume outside.toml", &["`external`", "--against"]);
}

#[test]
fn a_hint_ranks_the_choices() {
    let sandbox = Sandbox::new();
    let rules = "board = \"ooo\"\nroute = \"A1 A3\"\npieces = 1\ndice = { 4 = 1 }\npass = true";
    sandbox.write("game.toml", record(rules, &[]));
    let screen =
        sandbox.typing("play --resume game.toml --against random --budget 20000", "hint\n");
    assert_has(
        &screen,
        &["choice (estimated by a briefly trained network):\n 100.0%   1  enter at home\n"],
    );
}

#[test]
fn two_bots_need_no_input_and_json_is_one_value() {
    let game: Value =
        Sandbox::new().json("play blitz --player greedy --against greedy --seat light --seed 2");
    assert_eq!([&game["light"], &game["dark"]], ["greedy 1", "greedy 2"]);
    assert!(game["winner"].is_string());
}

#[test]
fn bad_input_is_asked_again_or_refused_and_costs_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "pieces = 3");
    let screen = sandbox
        .typing("play mine.toml --seat light", b"\xff\x1b[2J\n99\nsave mine.toml\nsave no/where\n");
    assert_has(
        &screen,
        &["`99` is not a choice", "is there already", "cannot save to no/where", "unfinished"],
    );
    assert!(!screen.contains('\x1b'));
    sandbox.refuses("play --save mine.toml", &["is there already"]);
    assert_eq!(sandbox.read("mine.toml"), "pieces = 3");
    sandbox.refuses("play --save no/where.toml", &["folder does not exist"]);
    sandbox.refuses("play --against gredy", &["did you mean `greedy`"]);
    sandbox.refuses("play --seat white", &["`light` or `dark`"]);
}
