//! What a tournament says of who is better.

use urlab::{Strategy, Tournament, Variant};

use crate::sandbox::{Sandbox, number};

#[test]
fn a_bot_that_lost_to_the_runner_up_is_not_called_best_and_the_scale_is_said_not_to_fit() {
    let sandbox = Sandbox::new();
    let run = sandbox.json(
        "tournament -v murray+pieces=2 -s perfect+blunder=0.1+name=deep -s cautious -s random -s random+name=r2 \
         -s random+name=r3 --games 4000",
    );
    let [first, second] = [0, 1].map(|place| &run["standings"][place]);
    assert_eq!([&first["strategy"], &second["strategy"]], ["cautious", "deep"]);
    assert!(first["above_next"].is_null() && second["above_next"].as_f64().unwrap() > 0.95);
    assert!(run["headlines"][0].as_str().unwrap().contains("no bot is best: deep wins"));
    assert!(run["warnings"][0].as_str().unwrap().contains("does not fit"));
    assert_eq!(run["skill"][0]["yardstick"], "deep");

    let usual = sandbox.json("tournament -v finkel+pieces=3 --games 1000 --no-skill-curve");
    assert_eq!(usual["warnings"].as_array().unwrap().len(), 0);
}

#[test]
fn the_confidence_of_an_order_is_even_between_equals_and_ignores_the_anchors_noise() {
    let above_next = |seed: u64| {
        let twins =
            ["a", "b"].map(|name| Strategy::load(&format!("greedy+blunder=0.5+name={name}")));
        let bots = twins.into_iter().chain([Strategy::load("random")]).map(Result::unwrap);
        let tournament = Tournament::new([Variant::load("finkel+pieces=3").unwrap()], bots);
        let results = tournament.games(400).seed(seed).skill_curve(false).run().unwrap();
        results.variants()[0].standings()[0].above_next.unwrap()
    };
    // Between equals the leader's confidence is uniform from a half to 1.
    let confidences: Vec<f64> = (0..200).map(above_next).collect();
    assert!((confidences.iter().sum::<f64>() / 200.0 - 0.75).abs() < 0.04);
    assert!((2..=20).contains(&confidences.iter().filter(|&&sure| sure > 0.975).count()));
}

#[cfg(unix)]
#[test]
fn a_stopped_run_rates_only_the_bots_that_played() {
    let sandbox = crate::outside_bots::with_fake("exit", "max_faults = 1");
    let line = "tournament -s bots/fake.toml -s greedy -s runner -s random --threads 1 --out run";
    let (out, _) = sandbox.exits(1, line);
    let rows = sandbox.csv("run/standings.csv");
    let idle: Vec<_> = rows.iter().filter(|row| row["games"] == "0").collect();
    assert!(!idle.is_empty() && rows[0]["games"] != "0");
    for row in idle {
        assert!(row["elo"].is_empty() && row["win_rate"].is_empty(), "{row:?}");
        assert!(
            (1..=4).all(|place| !out.contains(&format!("{place} {}", row["strategy"]))),
            "{out}"
        );
    }
}

#[test]
fn a_luck_adjusted_rate_is_called_that() {
    let sandbox = Sandbox::new();
    let line = "tournament -v finkel+pieces=2 -s greedy -s random --games 100";
    assert!(
        sandbox.run(&format!("{line} --luck-adjust --out a")).contains("luck-adjusted win rates")
    );
    sandbox.run(&format!("{line} --out b"));
    let [adjusted, plain] =
        ["a", "b"].map(|run| sandbox.csv(&format!("{run}/standings.csv")).remove(0));
    assert_eq!([&adjusted["method"], &plain["method"]], ["luck-adjusted", "sampled"]);
    assert_eq!(number(&plain, "win_rate"), number(&plain, "wins") / 100.0);
    sandbox.run("plot a --x strategy --y win_rate --out a.svg");
    assert!(sandbox.read("a.svg").contains("luck is taken out"));
}

#[test]
fn a_review_of_flawless_games_has_an_interval_that_says_something() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament -v finkel+pieces=2 -s perfect --games 10 --no-skill-curve --out run");
    let player = &sandbox.json("review run")["players"][0];
    // A flaw in 26% of games would stay out of ten of them one time in twenty.
    assert!((player["best_share_low"].as_f64().unwrap() - 0.741).abs() < 1e-3, "{player}");
    assert!(player["cost_mean"] == 0.0 && player["cost_mean_high"].is_null());
}
