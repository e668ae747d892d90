//! Tuning, the ladder of skill, and how people's stand-ins judge rules that they were not fitted to.

use serde_json::Value;
use urlab::{Action, Game, Strategy, Variant};

use crate::sandbox::{Row, Sandbox, number, some};

/// Two lanes that never meet. The only choice is a gamble that almost always wastes the roll.
pub const LANES: &str = "board = \"o o o o o o o o o o\\no o o o o o o o o o\"\nroute = 'A1 A10'\n\
    pieces = 1\nexit = 'overshoot'\n[gamble]\nchance = 0.01\nbecomes = { 1 = 2, 2 = 3, 3 = 4 }";
fn figure(estimate: &Value) -> f64 {
    estimate["value"].as_f64().unwrap()
}

/// The first bot's wins against perfect play, by a tournament with luck left in.
fn wins_against_perfect(sandbox: &Sandbox, variant: &str, bot: &str) -> [f64; 2] {
    let line =
        format!("tournament -v {variant} -s {bot} -s perfect --games 60000 --no-skill-curve");
    sandbox.run(&format!("{line} --out duel --overwrite"));
    let standings = sandbox.csv("duel/standings.csv");
    let row = standings.iter().find(|row| row["strategy"] != "perfect").unwrap();
    let [low, high] = ["win_rate_low", "win_rate_high"].map(|column| number(row, column));
    [low - (high - low) / 2.0, high + (high - low) / 2.0]
}

#[test]
fn a_useless_option_is_no_depth_and_more_pieces_are_more() {
    let sandbox = Sandbox::new();
    sandbox.write("lanes.toml", LANES);
    let pieces = [1, 2, 3, 4].map(|pieces| format!("finkel+pieces={pieces}")).join(" ");
    let found = sandbox
        .json(&format!("compare lanes.toml {pieces} --games 400 --yardstick perfect --out run"));
    let rows = sandbox.csv("run/balance.csv");
    let [lanes, one, more @ ..] = &rows[..] else { panic!() };
    assert!(
        number(lanes, "depth_elo") < 3.0 && number(lanes, "people_gap_elo") < 30.0,
        "{lanes:?}"
    );
    assert!(number(lanes, "skill_elo") > 200.0);
    assert_eq!(["depth_elo", "people_gap_elo"].map(|column| number(one, column)), [0.0; 2]);
    for pair in some(more.windows(2)) {
        assert!(number(&pair[0], "depth_elo_high") < number(&pair[1], "depth_elo_low"), "{pair:?}");
    }
    for row in more {
        let gaps = ["depth_elo", "people_gap_elo", "beginner_gap_elo", "random_gap_elo"];
        assert!(
            gaps.map(|column| number(row, column)).is_sorted()
                && number(row, "depth_elo_low") > 0.0
        );
    }
    assert!(
        found["findings"].to_string().contains("Measures of skill rank the variants differently")
    );
    let report = sandbox.read("run/report.html");
    let place = |chart: &str| report.find(&format!("charts/{chart}.svg")).unwrap();
    assert!(["luck-and-skill-map", "skill-ladder", "luck-versus-skill"].map(place).is_sorted());
    assert!(report.contains("Ranks by each measure of skill"));

    // A tournament with its luck left in measures the same gap another way.
    let [low, high] = wins_against_perfect(&sandbox, "finkel+pieces=3", "human");
    let wins = 1.0 / (1.0 + 10_f64.powf(number(&more[1], "people_gap_elo") / 400.0));
    assert!((low - 0.005..high + 0.005).contains(&wins), "{wins} {low} {high}");
}

#[test]
fn a_design_is_not_lured_by_a_hopeless_gamble() {
    let sandbox = Sandbox::new();
    sandbox.write("lanes.toml", LANES);
    sandbox.run("design lanes.toml --vary gamble.chance=0.01,0.62 --games 400 --out run");
    let best = Variant::load(sandbox.path("run/design-1.toml").to_str().unwrap()).unwrap();
    assert!(best.to_toml().contains("0.62"), "{}", best.to_toml());
}

#[test]
fn the_summed_elo_is_left_out_where_fewer_blunders_lose() {
    let sandbox = Sandbox::new();
    sandbox.run("compare murray+pieces=2+dice=2-binary --games 2000 --out run");
    let row = &sandbox.csv("run/balance.csv")[0];
    assert_eq!(
        ["skill_elo", "skill_per_100_rolls", "skill_levels"].map(|column| &*row[column]),
        [""; 3]
    );
    assert!(number(row, "random_gap_elo_low") > 0.0 && number(row, "depth_elo") >= 0.0);
}

#[test]
fn tuned_weights_and_tips_win_as_they_say_and_beat_the_built_ins() {
    let sandbox = Sandbox::new();
    let variant = "finkel+pieces=3";
    for (options, rival) in [("", "human+temperature=0"), ("--tips 4", "cautious")] {
        let tuned = sandbox.json(&format!("tune {variant} {options} --out bot.toml --overwrite"));
        let [low, high] = wins_against_perfect(&sandbox, variant, "bot.toml");
        assert!((low..high).contains(&figure(&tuned["wins"])), "{tuned} {low} {high}");
        assert!(low > wins_against_perfect(&sandbox, variant, rival)[1]);
    }
    let first = sandbox.read("bot.toml");
    let tuned =
        sandbox.json(&format!("tune {variant} --tips 4 --out bot.toml --overwrite --threads 1"));
    assert_eq!(sandbox.read("bot.toml"), first);
    let tips = tuned["tips"].as_array().unwrap();
    assert_eq!(tips.len(), 4);
    for tip in tips {
        assert!(tip["worth"]["low"].as_f64().unwrap() > 0.0, "{tip}");
        let Value::Object(example) = &tip["example"] else { panic!("{tip}") };
        let best = sandbox
            .run(&format!("analyze {variant} {} --roll {}", example["position"], example["roll"]));
        let place = |choice: &str| best.find(example[choice].as_str().unwrap()).unwrap();
        assert!(place("choice") < place("instead"), "{tip}\n{best}");
    }
    sandbox.refuses(&format!("tune {variant} --out bot.toml"), &["--overwrite"]);
    sandbox.refuses(&format!("tune {variant} --tips 0 --out new.toml"), &["--tips"]);
    sandbox.write(
        "bad.toml",
        "prefer = ['capture if form >= 6', 'safe if threatend', 'exit if from > 6']",
    );
    sandbox.refuses(
        "match bad.toml random",
        &["did you mean `from`", "did you mean `threatened`", "with `>=`"],
    );
}

#[test]
fn tuning_a_game_with_no_choice_or_one_useless_option_says_so() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .run("tune finkel+pieces=1 --tips 3 --out none.toml")
            .contains("No tip is worth anything")
    );
    sandbox.run("tune finkel+pieces=1 --out weights.toml");
    sandbox.run("match none.toml weights.toml --max-games 10");
    sandbox.write("lanes.toml", LANES);
    let tuned = sandbox.json("tune lanes.toml --tips 3 --out lanes-tips.toml");
    assert_eq!(tuned["tips"].as_array().unwrap().len(), 1, "{tuned}");
    assert!((figure(&tuned["wins"]) - 0.5).abs() < 1e-3);
}

/// How often `human` takes an action where a turn offers it beside a move.
fn share_taken(variant: &str, is_it: fn(Action) -> bool) -> f64 {
    let variant = Variant::load(variant).unwrap();
    let human = Strategy::load("human").unwrap();
    let mut taken = Vec::new();
    for seed in 0..150 {
        for played in Game::new(&variant, &human, &human).seed(seed).play().unwrap().turns() {
            let turn = variant.rules().turn(&played.position, played.roll).unwrap();
            let actions = || turn.choices().iter().map(|choice| turn.action(choice));
            if actions().any(is_it)
                && actions().any(|other| matches!(other, Action::Move(_)) && !is_it(other))
            {
                taken.push(f64::from(is_it(turn.action(played.choice))));
            }
        }
    }
    some(&taken).sum::<f64>() / taken.len() as f64
}

#[test]
fn human_heeds_the_odds_and_what_a_choice_leads_to() {
    let gambles = [0.01, 0.25, 0.5, 0.75, 0.99].map(|chance| {
        let variant = format!("finkel+pieces=3+gamble={{chance={chance},becomes={{1=2,2=3,3=4}}}}");
        share_taken(&variant, |action| action == Action::Gamble)
    });
    assert!(gambles[0] < 0.03 && gambles.is_sorted() && gambles[4] > 0.5, "{gambles:?}");
    assert!(share_taken("finkel+pieces=3+pass=true", |action| action == Action::Pass) < 0.03);
    let is_sent = |action| matches!(action, Action::Move(played) if played.to != played.lands);
    let rides = ["back 4", "back 1", "forward 1", "forward 4"]
        .map(|go| share_taken(&format!("finkel+square=[{{at='B2',go='{go}'}}]"), is_sent));
    assert!(rides.is_sorted() && rides[0] < 0.1 && rides[3] > 0.6, "{rides:?}");
}

#[test]
fn an_interval_covers_other_choices_of_a_stated_weight() {
    let sandbox = Sandbox::new();
    sandbox.write("back.toml", "pieces = 3\nbackward = 'always'");
    sandbox.write("sure.toml", "extends = 'human'\nstated = []");
    let study = |players: &str| -> Vec<Row> {
        sandbox.run(&format!(
            "compare finkel+pieces=3 back.toml --games 1000 --budget 1000 {players} --out run --overwrite"
        ));
        sandbox.csv("run/balance.csv")
    };
    let ends =
        |row: &Row| ["low", "high"].map(|end| number(row, &format!("played_rolls_mean_{end}")));
    let varied = study("");
    let fixed = study("--strong sure.toml --weak sure.toml");
    // No stated weight tells two choices apart under Finkel's rules.
    assert_eq!(ends(&varied[0]), ends(&fixed[0]));
    let [low, high] = ends(&varied[1]);
    assert!(high - low > 2.0 * (ends(&fixed[1])[1] - ends(&fixed[1])[0]));
    for tempo in [1.0, 3.0] {
        sandbox.run(&format!("tournament -v back.toml -s human+weights.tempo={tempo} --games 4000 --no-skill-curve --out own --overwrite"));
        let rolls = number(&sandbox.csv("own/pairings.csv")[0], "rolls_mean");
        assert!((low..high).contains(&rolls), "{rolls} {low} {high}");
    }
}

#[test]
fn a_bot_is_scored_on_a_tournaments_games() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament -v finkel+pieces=3 -s greedy --games 30 --no-skill-curve --out greedy");
    sandbox
        .run("tournament -v finkel+pieces=3 -s beginner --games 200 --no-skill-curve --out loose");
    let score = |run: &str, bot: &str| sandbox.json(&format!("fit {run} --score {bot}"));
    assert_eq!(score("greedy", "greedy")["log_loss"], 0.0);
    assert!(score("greedy", "rearguard")["log_loss"].is_null());
    let loss = |bot: &str| score("loose", bot)["log_loss"].as_f64().unwrap();
    let uniform = score("loose", "random")["log_loss_uniform"].as_f64().unwrap();
    assert!(
        (loss("random") - uniform).abs() < 1e-6
            && (loss("greedy+blunder=1") - uniform).abs() < 1e-6
    );
    for other in ["human", "random", "perfect+temperature=5"] {
        assert!(loss("beginner") < loss(other), "{other}");
    }
    let fitted = sandbox.json("fit loose --out fitted.toml");
    assert!(
        fitted["games"] == 200
            && (fitted["log_loss"].as_f64().unwrap() - loss("beginner")).abs() < 0.01
    );
    sandbox.refuses("fit loose --score mcts", &["odds", "`habits`"]);
    sandbox.refuses("fit loose --score human --out x.toml", &["cannot be used with"]);
}
