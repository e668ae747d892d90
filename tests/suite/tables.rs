//! The commands that solve, and the cache that they share.

use std::path::PathBuf;

use crate::sandbox::{Sandbox, number};

fn table(sandbox: &Sandbox, variant: &str) -> PathBuf {
    sandbox.json(&format!("solve {variant}"))["table"].as_str().unwrap().into()
}

#[test]
fn tables_are_keyed_by_the_rules_that_decide_them() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "pieces = 2\ndice = { 0 = 2, 1 = 8, 2 = 12, 3 = 8, 4 = 2 }");
    let plain = table(&sandbox, "finkel+pieces=2");
    assert_eq!(
        [table(&sandbox, "mine.toml"), table(&sandbox, "finkel-betting+pieces=2")],
        [plain.clone(), plain.clone()]
    );
    assert_ne!(table(&sandbox, "finkel+pieces=2+safe=none"), plain);
    sandbox.write("cache/notes.txt", "not urlab's");
    assert_eq!(sandbox.json("cache").as_array().unwrap().len(), 2);
    sandbox.refuses("cache remove finkel", &["no `finkel`"]);
    sandbox.run("cache remove finkel+pieces=2");
    assert!(!plain.exists());
    sandbox.run("cache remove --all");
    assert!(sandbox.run("cache").contains("nothing") && sandbox.path("cache/notes.txt").exists());
}

#[test]
fn a_damaged_table_is_named_and_made_again_and_a_newer_one_is_refused() {
    let sandbox = Sandbox::new();
    let path = table(&sandbox, "finkel+pieces=2");
    let sound = std::fs::read(&path).unwrap();
    let flipped =
        |place: usize| [&sound[..place], &[sound[place] ^ 2], &sound[place + 1..]].concat();
    for damaged in [
        flipped(0),
        flipped(17),
        flipped(5000),
        flipped(sound.len() - 9),
        sound[..9000].to_vec(),
        vec![],
    ] {
        std::fs::write(&path, damaged).unwrap();
        let (_, err) = sandbox.exits(0, "analyze finkel+pieces=2");
        assert!(err.contains(path.to_str().unwrap()) && err.contains("damaged"), "{err}");
        assert!(std::fs::read(&path).unwrap() == sound);
    }
    std::fs::write(&path, flipped(8)).unwrap();
    sandbox.refuses("solve finkel+pieces=2", &["newer urlab"]);
}

#[test]
fn runs_that_want_the_same_table_solve_it_once() {
    let sandbox = Sandbox::new();
    let outputs: Vec<(String, String)> = std::thread::scope(|scope| {
        let runs =
            [(); 3].map(|()| scope.spawn(|| sandbox.exits(0, "solve finkel+pieces=3 --json")));
        runs.map(|run| run.join().unwrap()).into()
    });
    assert!(outputs.iter().all(|(out, _)| *out == outputs[0].0));
    assert_eq!(outputs.iter().filter(|(_, err)| err.contains("Solving")).count(), 1);
}

#[test]
fn what_is_too_large_is_refused_with_a_way_forward() {
    let sandbox = Sandbox::new();
    sandbox.refuses(
        "solve finkel --memory 30M",
        &["137,870,097 positions", "at least", "`pieces = 2`"],
    );
    sandbox.refuses("solve murray+pieces=15+stack=all", &["disk", "`pieces ="]);
    sandbox.refuses("solve tablet --objective counters", &["named piece", "`purse`"]);
    sandbox.refuses("tournament -s perfect", &["`urlab solve finkel`"]);
    sandbox.refuses("solve finkel --objective counters", &["no counters"]);
    sandbox.refuses("solve finkel --tolerance 0", &["1e-8"]);
    sandbox.refuses(
        "tournament -v finkel+pieces=2 -s greedy -s perfect --exact",
        &["`perfect` is not one"],
    );
    assert!(!sandbox.path("results").exists());
}

#[test]
fn analyze_ranks_a_rolls_moves_for_the_mover() {
    let sandbox = Sandbox::new();
    let value = |position: &str| {
        sandbox.json(&format!("analyze finkel+pieces=2 {position}"))["light_win"].as_f64().unwrap()
    };
    // From RoyalUr-Java's solver.
    assert!((value("6,13/1,8/D") - 0.62598097).abs() < 2e-5);
    let answer = sandbox.json("analyze finkel+pieces=2 7,13/1,5/D --roll 2");
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!(
        (moves.len(), &moves[0]["move"], &moves[0]["cost"]),
        (2, &"5 to 7 (B3), captures".into(), &0.0.into())
    );
    assert!(
        (moves[1]["cost"].as_f64().unwrap() - (value("7,13/3,5/L") - value("0,13/1,7/L"))).abs()
            < 1e-12
    );
    assert_eq!(value("15,15/0,3/-"), 1.0);
    sandbox
        .refuses("analyze finkel+pieces=1+dice={2=1,4=1}+exit=overshoot 3/0/L", &["cannot arise"]);
}

#[test]
fn exact_win_rates_match_an_outside_figure_and_the_games_played_beside_them() {
    let sandbox = Sandbox::new();
    let variants = "-v finkel+pieces=2 -v \
                    finkel-betting+pieces=2+dark_pieces=1+betting.purse=6+gamble={chance=0.5,\
                    becomes={1=5}} -v \
                    finkel+pieces=2+dark_pieces=1+rerolls=1+captured=swap+square.B5.miss_turn=true";
    sandbox.run(&format!(
        "tournament {variants} -s greedy -s random -s cautious+blunder=0.2 -s banker --exact \
         --no-skill-curve --out run"
    ));
    let pairings = sandbox.csv("run/pairings.csv");
    // From an independent model of the rules.
    assert!((number(&pairings[0], "light_win_exact") - 0.645884).abs() < 2e-6, "{:?}", pairings[0]);
    for row in &pairings {
        let exact = number(row, "light_win_exact");
        let games = number(row, "games");
        assert!(
            (number(row, "light_wins") / games - exact).abs()
                < 4.0 * (exact * (1.0 - exact) / games).sqrt(),
            "{row:?}"
        );
    }
    assert!(
        sandbox
            .csv("run/standings.csv")
            .iter()
            .all(|row| row["win_rate_low"] == row["win_rate_high"])
    );
    sandbox.run("plot run");
    assert!(sandbox.read("run/report.html").contains("The figures are exact"));
}

#[test]
fn analyze_solves_only_the_endgame_of_a_game_that_is_too_large() {
    let sandbox = Sandbox::new();
    let answer = sandbox.json("analyze finkel 2,8,12,15,15,15,15/6,9,14,15,15,15,15/L --roll 3");
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 3);
    // From the table of the whole game.
    for (found, expected) in moves.iter().zip([0.541146, 0.460716, 0.369665]) {
        assert!((found["light_win"].as_f64().unwrap() - expected).abs() < 2e-5, "{found}");
    }
    // A later position is in the same table, and a finished one needs none.
    sandbox.run("analyze finkel 8,12,15,15,15,15,15/6,9,14,15,15,15,15/D");
    let won = sandbox.json("analyze finkel 15,15,15,15,15,15,15/0,0,0,0,0,6,15/-");
    assert_eq!(won["light_win"], 1.0);
    let cache = sandbox.run("cache");
    assert!(cache.contains("4-4") && cache.matches("table for").count() == 1, "{cache}");
    sandbox.refuses("analyze finkel 0,0,0,0,0,0,15/0,0,0,0,0,0,3/L", &["urlab solve finkel"]);
}

#[test]
fn a_review_that_is_exact_only_in_the_endgame_is_called_rough() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament -s greedy --games 2 --no-skill-curve --out run");
    let (out, err) = sandbox.exits(0, "review run --budget 5k --json");
    assert!(out.contains("exact in the endgame"), "{out}");
    assert!(err.contains("These figures are rough"), "{err}");
}
