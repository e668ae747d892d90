//! A trained expert's figures are given only if it passes its check, and then with its error.

use crate::sandbox::{Row, Sandbox, number, some};

fn interval(row: &Row, column: &str) -> [f64; 2] {
    ["low", "high"].map(|end| number(row, &format!("{column}_{end}")))
}

#[test]
fn the_check_gives_the_wins_that_a_tournament_against_perfect_play_does() {
    let sandbox = Sandbox::new();
    sandbox.run("compare finkel+pieces=2 --yardstick learned --budget 30k --games 8 --out study");
    sandbox.run(
        "tournament -v finkel+pieces=2 -s perfect -s learned+budget=30k --games 200k \
         --no-skill-curve --out match",
    );
    let study = &sandbox.csv("study/balance.csv")[0];
    let standings = sandbox.csv("match/standings.csv");
    let learned = standings.iter().find(|row| row["strategy"] != "perfect").unwrap();
    assert_eq!(study["expert_checked_on"], "finkel+pieces=2");
    assert!(number(learned, "win_rate_high") < 0.495, "the bot is too good to show anything");
    assert!((number(study, "expert_check") - number(learned, "win_rate")).abs() < 0.006);

    let perfect = &sandbox.json("compare finkel+pieces=2 --games 8")["balance"][0];
    assert_eq!(perfect["expert_check"], 0.5);
    assert_eq!(perfect["expert_checked_on"], "finkel+pieces=2");
}

#[test]
fn an_expert_that_fails_leaves_only_peoples_figures_in_every_file() {
    let sandbox = Sandbox::new();
    let (out, notes) = sandbox.exits(
        0,
        "compare finkel+pieces=1 finkel+pieces=5+name=five --yardstick learned --budget 2k \
         --games 40 --weakness temperature --played-details --games-csv --moves-csv --out run",
    );
    assert!(
        notes.contains("five has people's figures only") && notes.contains("must win 45%"),
        "{notes}"
    );
    assert!(!out.contains("more on five") && !out.contains("on five than"), "{out}");
    let balance = sandbox.csv("run/balance.csv");
    let [passed, failed] = &balance[..] else { panic!("{balance:?}") };
    assert!(passed["expert_fault"].is_empty() && !passed["rolls_mean"].is_empty());
    assert!(failed["expert_fault"].contains("45%"));
    let filled = urlab::Measure::all().iter().filter(|measure| !failed[measure.name].is_empty());
    let filled: Vec<&str> = filled.map(|measure| measure.name).collect();
    let expected = [
        "played_rolls_mean",
        "played_minutes",
        "played_captures_mean",
        "played_light_win",
        "played_comeback_rate",
        "seed_spread",
        "expert_check",
    ];
    assert_eq!(filled, expected);
    for file in ["skill", "ledger", "details", "weakness"] {
        assert!(
            some(sandbox.csv(&format!("run/{file}.csv"))).all(|row| row["variant"] != "five"),
            "{file}"
        );
    }
    for file in ["games", "moves"] {
        let rows = sandbox.csv(&format!("run/{file}.csv"));
        assert!(
            some(rows.iter().filter(|row| row["variant"] == "five"))
                .all(|row| row["luck"].is_empty())
        );
    }
    let charts =
        std::fs::read_dir(sandbox.path("run/charts")).unwrap().map(|entry| entry.unwrap().path());
    for chart in some(charts.filter(|path| path.extension().is_some_and(|ending| ending == "svg")))
    {
        let svg = std::fs::read_to_string(&chart)
            .unwrap()
            .replace("five at random", "")
            .replace("in five", "");
        assert!(!svg.replace("five: people", "").contains("five"), "{chart:?}");
    }
}

#[test]
fn a_study_whose_every_expert_fails_still_gives_peoples_figures() {
    let sandbox = Sandbox::new();
    let weak = "--yardstick learned --budget 1k --games 20";
    for study in
        ["compare finkel", "sweep finkel --vary pieces=6..7", "design finkel --vary pieces=5..6"]
    {
        let (out, notes) = sandbox.exits(0, &format!("{study} {weak}"));
        assert!(notes.contains("people's figures only"), "{notes}");
        assert!(out.to_lowercase().contains("minutes, people") && !out.contains("Elo"), "{out}");
        assert!(!out.contains("best design"), "{out}");
    }
}

/// With two pieces a briefly trained bot passes, so only its own choices can give this one away.
#[test]
fn a_bot_that_is_good_only_with_fewer_pieces_fails() {
    let study = Sandbox::new()
        .json("compare skiriuk+pieces=3+dice=3-binary --yardstick learned --budget 600k --games 4");
    let row = &study["balance"][0];
    assert_eq!(row["expert_checked_on"], "skiriuk+dice=3-binary+pieces=2");
    assert!(row["expert_check"].as_f64().unwrap() > 0.45, "{row}");
    assert!(row["expert_fault"].as_str().unwrap().contains("one roll further ahead"));
    assert!(row["upset_rate"].is_null());
}

#[test]
fn an_expert_that_fails_is_trained_once_more_unless_its_budget_was_given() {
    let sandbox = Sandbox::new();
    // A search shares a quick study's training among four variants.
    let quick = "design skiriuk+pieces=3+dice=3-binary --vary pieces=3 --maximize played_minutes \
                 --yardstick learned --quick --games 4";
    let (out, notes) = sandbox.exits(0, &format!("{quick} --json"));
    assert!(notes.contains("It trains again for longer"), "{notes}");
    assert!(out.contains("After failing its check, the expert was trained again"), "{out}");
    assert!(!sandbox.exits(0, &format!("{quick} --budget 50k")).1.contains("trains again"));
}

#[test]
fn an_expert_whose_games_do_not_end_fails() {
    // The solver finds that play can go on for ever under these rules.
    let line =
        "compare finkel+pieces=3+dice=2-binary+blocked=slide+pass=true --budget 600k --games 4";
    let fault = Sandbox::new().json(line)["balance"][0]["expert_fault"].to_string();
    assert!(fault.contains("stall"), "{fault}");
}

#[test]
fn intervals_cover_the_error_of_a_weak_expert_that_passes() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "compare finkel+pieces=3 --games 2000 --yardstick learned --budget 150k --out trained",
    );
    sandbox.run("compare finkel+pieces=3 --games 2000 --seed 2 --out perfect");
    let [trained, perfect] =
        ["trained", "perfect"].map(|run| sandbox.csv(&format!("{run}/balance.csv")).remove(0));
    let names = urlab::Measure::all().iter().map(|measure| measure.name);
    let shared = names.filter(|&name| name != "expert_check" && !perfect[name].is_empty());
    let (agreeing, others): (Vec<_>, Vec<_>) = some(shared).partition(|name| {
        let [[low, high], [true_low, true_high]] =
            [&trained, &perfect].map(|row| interval(row, name));
        low <= true_high && true_low <= high
    });
    assert!(100 * agreeing.len() >= 93 * (agreeing.len() + others.len()), "{others:?}");
    // On as many games, the dice alone would give both the same width.
    let [[low, high], [true_low, true_high]] =
        [&trained, &perfect].map(|row| interval(row, "rolls_mean"));
    assert!(high - low > 2.0 * (true_high - true_low));
}

#[test]
fn a_default_study_shares_its_games_by_need_and_resumes_to_the_same_bytes() {
    let sandbox = Sandbox::new();
    let study = "compare finkel+pieces=2 --out run";
    sandbox.run(study);
    let row = &sandbox.csv("run/balance.csv")[0];
    let margin = |column: &str| {
        let [low, high] = interval(row, column);
        (high - low) / 2.0
    };
    assert!(margin("played_light_win") <= 0.003 && margin("skill_elo") <= 10.0, "{row:?}");

    // Two million games with their luck left in give the share to 0.07 points.
    sandbox.run("tournament -v finkel+pieces=2 -s human --games 2m --no-skill-curve --out plain");
    let plain = number(&sandbox.csv("plain/summary.csv")[0], "light_win");
    assert!((number(row, "played_light_win") - plain).abs() < 0.004, "{row:?}");

    let before = sandbox.read("run/balance.csv");
    assert!(!sandbox.exits(0, &format!("{study} --resume")).1.contains("Studying"));
    assert_eq!(sandbox.read("run/balance.csv"), before);
}

#[test]
fn hints_and_reviews_give_no_estimate_from_a_network_that_fails() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament -v finkel -s greedy -s random --games 2 --no-skill-curve --out run");
    sandbox.run("replay run --game 1 --save game.toml");
    let review = sandbox.json("analyze --record game.toml --budget 1k");
    let turns = review["turns"].as_array().unwrap();
    assert!(review["light_win"].is_null() && turns[0]["cost"].is_null(), "{review}");
    assert!(turns.iter().all(|turn| turn["cost"].is_null() || turn["exact"] == true));
    let printed = sandbox.run("analyze --record game.toml --budget 1k --out chart");
    assert!(printed.replace('\n', " ").contains("must win 45%"), "{printed}");
    let (_, notes) = sandbox.exits(0, "review game.toml --budget 1k");
    assert!(notes.contains("must win 45%"), "{notes}");
}
