//! Rows for single games and moves, reviews, and other programs' records.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{Row, Sandbox, number, some};

const JUDGED: &str = "tournament -v finkel+pieces=2 -s perfect -s random --games 40 \
                      --no-skill-curve --luck-adjust --yardstick perfect --games-csv --moves-csv \
                      --out run";

#[test]
fn moves_add_up_to_their_games_and_luck_and_cost_to_the_result() {
    let sandbox = Sandbox::new();
    sandbox.run(JUDGED);
    let start = sandbox.json("solve finkel+pieces=2")["light_win"].as_f64().unwrap();
    let moves = sandbox.csv("run/moves.csv");
    let games = sandbox.csv("run/games.csv");
    assert_eq!(games.len(), 40);
    for game in games {
        let own: Vec<_> = moves.iter().filter(|row| row["game"] == game["game"]).collect();
        let sum = |column: &str| own.iter().map(|row| number(row, column)).sum::<f64>();
        assert_eq!(own.len() as f64, number(&game, "rolls"));
        assert_eq!(sum("captures"), number(&game, "captures"));
        let sign = |row: &Row| if row["seat"] == "light" { 1.0 } else { -1.0 };
        let lights_luck: f64 = own.iter().map(|row| sign(row) * number(row, "luck")).sum();
        assert!((lights_luck - number(&game, "luck")).abs() < 1e-3);
        // The start's value, the dice and both sides' mistakes leave nothing to explain.
        let explained = start + number(&game, "luck") - number(&game, "light_cost")
            + number(&game, "dark_cost");
        assert!((explained - f64::from(game["winner"] == "light")).abs() < 2e-3, "{game:?}");
    }
    let perfect = moves.iter().filter(|row| row["strategy"] == "perfect");
    assert!(some(perfect).all(|row| number(row, "cost") == 0.0));
}

#[test]
fn a_study_writes_every_duel_so_that_its_figures_can_be_recomputed() {
    let sandbox = Sandbox::new();
    sandbox.run("compare finkel+pieces=2 --games 200 --games-csv --moves-csv --out run");
    let games = sandbox.csv("run/games.csv");
    let mean = |duel: &str, figure: &dyn Fn(&Row) -> f64| {
        let own: Vec<_> = some(games.iter().filter(|game| game["duel"] == duel)).collect();
        own.iter().map(|game| figure(game)).sum::<f64>() / own.len() as f64
    };
    let rolls = |game: &Row| number(game, "rolls");
    let light_wins = |game: &Row| {
        f64::from(game["winner"] == "light") - number(game, "luck") - number(game, "draw_luck")
    };
    let experts_wins = |game: &Row| {
        if game["light"] == "perfect" { light_wins(game) } else { 1.0 - light_wins(game) }
    };
    let balance = &sandbox.csv("run/balance.csv")[0];
    for (column, recomputed) in [
        ("rolls_mean", mean("self", &rolls)),
        ("played_rolls_mean", mean("people", &rolls)),
        ("played_light_win", mean("people", &light_wins)),
        ("upset_rate", 1.0 - mean("curve:0:0.2", &experts_wins)),
    ] {
        assert!((recomputed - number(balance, column)).abs() < 1e-4, "{column}: {recomputed}");
    }
    assert!(games.iter().zip(1..).all(|(game, place)| game["game"] == place.to_string()));
    assert!(games.iter().any(|game| game["dark"] == "perfect+blunder=0.8"));
    let shown_rolls = 200.0 * (mean("self", &rolls) + mean("people", &rolls));
    assert_eq!(sandbox.csv("run/moves.csv").len() as f64, shown_rolls.round());
}

#[test]
fn a_review_of_a_run_agrees_with_its_moves() {
    let sandbox = Sandbox::new();
    sandbox.run(JUDGED);
    let moves = sandbox.csv("run/moves.csv");
    let review = sandbox.json("review run");
    for player in some(review["players"].as_array().unwrap()) {
        let own =
            moves.iter().filter(|row| player["name"] == row["strategy"] && row["choices"] != "1");
        let costs: Vec<f64> = own.map(|row| number(row, "cost")).collect();
        let mean = costs.iter().sum::<f64>() / costs.len() as f64;
        assert_eq!(player["decisions"], costs.len());
        assert!((player["cost_mean"].as_f64().unwrap() - mean).abs() < 1e-5);
        assert_eq!(player["best_share"] == 1.0, player["name"] == "perfect");
    }
    sandbox.refuses("review run --player randm", &["did you mean `random`"]);
}

#[test]
fn analyze_answers_each_line_of_standard_input() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("analyze finkel+pieces=2 - --json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"0,3/0,5/L 2\r\n0,0/0,0/D\n").unwrap();
    let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let answers: Vec<serde_json::Value> = serde_json::from_str(&printed).unwrap();
    let alone = ["0,3/0,5/L --roll 2", "0,0/0,0/D"]
        .map(|asked| sandbox.json(&format!("analyze finkel+pieces=2 {asked}")));
    assert_eq!(answers, alone);
}

/// Dark starts, enters on 2 and goes on to 5. Light enters on 3, captures on 5 and resigns.
fn royalur_game() -> serde_json::Value {
    let moved = |turn: &str, roll: u8, moved| json!({ "type": "move", "turn": turn, "roll": { "value": roll }, "move": moved });
    json!({
        "notation_version": 2,
        "metadata": { "Light": "Ann", "Dark": "Bo" },
        "settings": {
            "board_shape": "standard", "paths": "bell", "dice": "four_binary", "start_pieces": 2,
            "safe_rosettes": true, "rosettes_grant_rolls": true, "captures_grant_rolls": false,
        },
        "initial_state": {
            "board": { "pieces": {} }, "turn": "D",
            "players": { "L": { "pieces": 2, "score": 0 }, "D": { "pieces": 2, "score": 0 } },
        },
        "states": [
            moved("D", 2, json!({ "dest": -2 })),
            moved("L", 3, json!({ "dest": 3 })),
            moved("D", 3, json!({ "src": -2, "dest": -5 })),
            moved("L", 2, json!({ "src": 3, "dest": 5, "captured": -5 })),
            { "type": "roll", "turn": "D", "roll": { "value": 0 }, "moves": [] },
            { "type": "resigned", "player": "L" },
            { "type": "win", "winner": "D" },
        ],
    })
}

#[test]
fn a_royalur_game_that_dark_started_and_light_resigned_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("game.json", royalur_game().to_string());
    let replayed = sandbox.run("replay game.json --all --save game.toml");
    assert!(replayed.contains("resigns after 5 rolls"), "{replayed}");
    let record = sandbox.read("game.toml");
    for line in ["light = \"Bo\"", "dark 2: 3 to 5", "light 0: pass", "resigned_by = \"dark\""] {
        assert!(record.contains(line), "{record}");
    }
    let turn = &sandbox.json("analyze --record game.json")["turns"][3];
    assert_eq!([&turn["from"], &turn["to"], &turn["captures"]], [3, 5, 1]);

    let mut illegal = royalur_game();
    illegal["states"][2]["move"]["dest"] = json!(-6);
    sandbox.write("illegal.json", illegal.to_string());
    sandbox.refuses("replay illegal.json --all", &["in state 3", "2 to 6 is not legal"]);
}

#[test]
fn a_file_of_another_kind_gets_one_line_and_no_file_more_than_ten_errors() {
    let sandbox = Sandbox::new();
    sandbox.write("log.json", "{\"event\": \"move\", \"at\": [1, 2]}\n".repeat(500));
    let (_, message) = sandbox.exits(2, "replay log.json --all");
    assert!(message.lines().count() == 1 && message.contains("RoyalUr"), "{message}");
    let keys: String = (0..50).map(|key| format!("unknown_{key} = 1\n")).collect();
    sandbox.write("bad.toml", keys);
    let (_, message) = sandbox.exits(2, "show bad.toml");
    assert_eq!(message.matches("bad.toml:").count(), 10, "{message}");
    assert!(message.contains("40 more"));
}
