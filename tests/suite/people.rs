//! Players like people: habits, fitting them, other models of weakness, and the studies of them.

use serde_json::Value;
use urlab::{Fitter, Game, Strategy, Study, Tournament, Variant, Weakness};

use crate::sandbox::{Sandbox, number, some};

/// Three steps, and every throw is a 1. Light is home after 7 rolls, and nobody has a choice.
const WALK: &str = "finkel+pieces=1+route=A3 A1+dice={1=1}+extra_roll=none";

fn strategy(name: &str) -> Strategy {
    Strategy::load(name).unwrap()
}

fn win_rate(variant: &str, bots: [&str; 2], games: u64) -> urlab::Estimate {
    let cache = tempfile::tempdir().unwrap();
    let tournament = Tournament::new([Variant::load(variant).unwrap()], bots.map(strategy));
    let results = tournament.games(games).skill_curve(false).cache(cache.path()).run().unwrap();
    results.variants()[0].win_rate(bots[0], bots[1]).unwrap()
}

#[test]
fn a_fit_recovers_the_weights_of_the_bot_that_played() {
    let known = [
        ("capture", 2.0),
        ("extra_roll", 1.0),
        ("enter", -0.5),
        ("at_risk", -3.0),
        ("gamble", 0.7),
    ];
    let weights: String =
        known.iter().map(|(name, weight)| format!("{name} = {weight}\n")).collect();
    let bot =
        Strategy::from_toml("bot", &format!("kind = 'habits'\n[weights]\n{weights}")).unwrap();
    let variant = Variant::load("finkel+gamble={chance=0.5,becomes={1=5}}").unwrap();
    let mut fitter = Fitter::default();
    for seed in 0..150 {
        let log = Game::new(&variant, &bot, &bot).seed(seed).play().unwrap();
        fitter.add_game(log.turns().iter().map(|played| {
            (variant.rules().turn(&played.position, played.roll).unwrap(), played.choice)
        }));
    }
    let fit = fitter.fit().unwrap();
    for fitted in some(fit.weights().iter().filter(|fitted| fitted.decisions > 0)) {
        let truth =
            known.iter().find(|(name, _)| *name == fitted.name).map_or(0.0, |&(_, weight)| weight);
        let width = fitted.weight.high - fitted.weight.low;
        // Only this gamble's failures move nothing, so the games cannot tell these apart.
        let is_confounded = ["gamble", "pass", "stall", "tempo"].contains(&fitted.name);
        assert!(
            (fitted.weight.value - truth).abs() < width && (width < 3.0 || is_confounded),
            "{fitted:?}"
        );
    }
    assert!(fit.log_loss().unwrap() < fit.log_loss_uniform() - 0.05);
    assert!(fit.notes()[0].contains("differed in `counters`."), "{:?}", fit.notes());
}

#[test]
fn fit_reads_folders_picks_a_player_and_says_when_there_is_too_little() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("games")).unwrap();
    for seed in 1..=3 {
        sandbox.run(&format!(
            "play finkel --player greedy --against random --seed {seed} --save games/{seed}.toml"
        ));
    }
    let fit =
        |words: &str| sandbox.json(&format!("fit {words} --out games/fitted.toml --overwrite"));
    let capture = |fit: &Value| fit["weights"][0]["weight"]["value"].as_f64().unwrap();
    let [both, greedy, random] =
        ["games", "games --player Greedy", "games games/1.toml --player random"].map(fit);
    let decisions = |fit: &Value| fit["decisions"].as_u64().unwrap();
    assert_eq!(decisions(&both), decisions(&greedy) + decisions(&random));
    assert!(capture(&greedy) > capture(&random) + 2.0);
    assert_eq!(both["records"]["games"], 3);

    let single = fit("games/1.toml --player greedy");
    assert!(
        single["log_loss"].is_null()
            && single["notes"].to_string().contains("lean on their priors")
    );
    assert!(!sandbox.read("games/fitted.toml").to_lowercase().contains("nan"));
    sandbox.run("match games/fitted.toml random --max-games 100");
    sandbox.refuses("fit games/1.toml --out games/fitted.toml", &["--overwrite"]);
    sandbox.refuses("fit games/1.toml --out games/1.toml --overwrite", &["one of the records"]);
    sandbox.refuses("fit games/1.toml --player gredy --out new.toml", &["did you mean `greedy`"]);
    sandbox.run("play finkel+pieces=1 --player human-bot --against beginner --save forced.toml");
    sandbox.refuses("fit forced.toml --out new.toml", &["nothing to fit"]);
}

#[test]
fn a_higher_temperature_and_a_smaller_search_play_worse() {
    for bots in [
        ["human", "beginner"],
        ["beginner", "random"],
        ["perfect", "perfect+temperature=2"],
        ["perfect+temperature=2", "perfect+temperature=1000"],
        ["expectimax+depth=1", "expectimax+depth=1+temperature=50"],
        ["rollout+rollouts=8", "rollout+rollouts=8+temperature=1000"],
        ["mcts+iterations=32", "mcts+iterations=1"],
    ] {
        assert!(win_rate("finkel+pieces=3", bots, 1000).low > 0.5, "{bots:?}");
    }
    assert!(win_rate("tablet", ["mcts+iterations=8", "random"], 100).low > 0.5);
}

#[test]
fn the_played_measures_of_a_race_with_no_luck_are_counted_by_hand() {
    let sandbox = Sandbox::new();
    let line = format!("compare '{WALK}' --games 100 --seconds-per-roll 30");
    let alike = sandbox.json(&line);
    let row = &alike["balance"][0];
    for (column, expected) in [
        ("played_rolls_mean", 7.0),
        ("played_minutes", 3.5),
        ("played_captures_mean", 0.0),
        ("played_light_win", 1.0),
        ("played_comeback_rate", 0.0),
        ("played_lead_changes", 0.0),
        ("branching", 1.0),
        ("seed_spread", 0.0),
    ] {
        assert_eq!(row[column], expected, "{column}");
    }
    assert!(row["played_weak_win"].is_null() && row["skill_trace"].is_null());
    assert!(alike["findings"].to_string().contains("Minutes assume 30 s a roll"));
    let row = &sandbox.json(&format!("{line} --weak random"))["balance"][0];
    let wins = ["played_weak_win", "played_weak_win_as_light", "played_weak_win_as_dark"]
        .map(|column| &row[column]);
    assert_eq!(wins, [0.5, 1.0, 0.0]);
    sandbox.refuses(&format!("compare '{WALK}' --seconds-per-choice=-1"), &["from 0 to 3,600"]);
}

#[test]
fn one_piece_has_no_skill_by_any_measure_and_its_dice_decide_everything() {
    let cache = tempfile::tempdir().unwrap();
    let variants = ["finkel+pieces=1", "finkel+pieces=2"].map(|name| Variant::load(name).unwrap());
    let study =
        |variants: &[Variant]| Study::compare(variants.to_vec()).games(2000).cache(cache.path());
    let one = study(&variants[..1]).skill_trace(true).weakness(Weakness::Search).run().unwrap();
    let figure = |name: &str| one.variants()[0].measure(name).unwrap().value;
    assert_eq!(["skill_levels", "skill_trace", "branching"].map(figure), [0.0, 0.0, 1.0]);
    // Each set of dice has a sure winner, and light wins 53%.
    assert!((figure("seed_spread") - (0.53_f64 * 0.47).sqrt()).abs() < 0.005);
    let two = study(&variants[1..]).run().unwrap();
    let figure = |name: &str| two.variants()[0].measure(name).unwrap();
    assert!(figure("skill_levels").low > 0.5 && figure("seed_spread").high < 0.45);
    assert!(
        (figure("skill_elo").value / figure("skill_levels").value - 400.0 * 3_f64.log10()).abs()
            < 1e-6
    );
}

#[test]
fn luck_versus_skill_is_drawn_for_each_model_and_in_counters() {
    let sandbox = Sandbox::new();
    let found = sandbox.json(
        "compare finkel+pieces=2 finkel-betting+pieces=2 --games 400 --budget 200k --weakness \
         temperature,search --ladder random --ladder perfect --out run",
    );
    for model in ["temperature", "search", "ladder", "counters"] {
        assert!(
            sandbox.path(&format!("run/charts/luck-versus-skill-{model}.png")).exists(),
            "{model}"
        );
    }
    let rows = sandbox.csv("run/weakness.csv");
    let row = |model: &str, level: &str| {
        rows.iter().rfind(|row| row["model"] == model && row["level"] == level).unwrap()
    };
    assert!(number(row("ladder", "random"), "win_rate_low") > 0.6);
    assert!(
        number(row("temperature", "4"), "win_rate")
            > number(row("temperature", "0.25"), "win_rate")
    );
    assert!(number(row("counters", "1"), "net_mean_low") > 0.0);
    assert!(
        found["balance"][0]["skill_counters"].is_null()
            && found["balance"][1]["skill_counters"].is_f64()
    );
    for name in ["luck-versus-skill", "luck-versus-skill-temperature"] {
        let chart = sandbox.read(&format!("run/charts/{name}.svg"));
        assert!(chart.contains("hides"), "{name} hides a curve without a word");
    }
    sandbox.refuses(
        "compare finkel+pieces=2 finkel-betting+pieces=2 --games 400 --budget 200k --weak random \
         --out run --resume",
        &["--weak"],
    );
}

#[test]
fn a_sweep_has_a_chart_and_effects_for_every_measure_that_applies() {
    let sandbox = Sandbox::new();
    sandbox.run("sweep finkel --vary pieces=1..2 --games 200 --weak beginner --out run");
    let effects = sandbox.csv("run/effects.csv");
    let balance = &sandbox.csv("run/balance.csv")[1];
    let measured = balance.iter().filter(|(_, value)| !value.is_empty());
    let names: Vec<&str> = measured.filter_map(|(column, _)| column.strip_suffix("_low")).collect();
    assert!(names.len() > 30);
    for name in names {
        let effect =
            effects.iter().find(|row| row["measure"] == name && row["value"] == "2").expect(name);
        assert_eq!(effect["mean"], balance[name]);
        assert!(
            sandbox.path(&format!("run/charts/{}-by-pieces.svg", name.replace('_', "-"))).exists(),
            "{name}"
        );
    }
}

#[test]
fn a_design_finds_the_one_race_of_the_wanted_length_and_names_the_knob_that_ran_out() {
    let sandbox = Sandbox::new();
    // With every throw a 1 and no shared square, a piece takes one roll more than its route has
    // steps.
    let search =
        format!("design '{WALK}' --vary pieces=1..4 --vary 'route=A4 A1,A3 A1,A2 A1' --games 800");
    for (want, run) in
        [("played_rolls_mean=22.5..23.5", "cheap"), ("rolls_mean=28.5..29.5", "costly")]
    {
        let found = sandbox.json(&format!("{search} --want {want} --out {run}"));
        assert!(
            found["findings"][0].as_str().unwrap().contains(&format!("{want} is met")),
            "{}",
            found["findings"]
        );
        assert!(
            sandbox
                .read(&format!("{run}/charts/candidates.svg"))
                .contains("Green is what was wanted")
        );
    }
    assert!(sandbox.read("costly/design-1.toml").contains("pieces=3+route=A4 A1"));
    let missed = sandbox.json(&format!(
        "{search} --want played_rolls_mean>50 --minimize played_minutes --out missed"
    ));
    assert!(
        missed["findings"][1]
            .as_str()
            .unwrap()
            .contains("`pieces` ran out at its highest value, 4"),
        "{}",
        missed["findings"]
    );
    assert!(sandbox.csv("missed/candidates.csv").iter().all(|row| row["screening"] == "true"));
    let between = sandbox.json(&format!(
        "{search} --want played_rolls_mean=8..8.5 --minimize played_minutes --out gap"
    ));
    assert!(between["findings"][1].as_str().unwrap().contains("They fall on both sides"));
    sandbox.run(&format!(
        "{search} --want played_rolls_mean=8..8.5 --minimize played_minutes --out gap --resume \
         --candidates 5"
    ));
    sandbox
        .refuses(&format!("{search} --want played_weak_win>0.3"), &["differs from the strong one"]);
}

#[test]
fn the_finalists_of_a_design_differ_in_two_knobs_where_they_can() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "design finkel+pieces=1 --vary dice=d2,d3,d4 --vary exit=exact,overshoot,bounce --vary \
         route=bell,masters --minimize played_rolls_mean --games 200 --out run",
    );
    let rules = [1, 2, 3]
        .map(|place| sandbox.json(&format!("show run/design-{place}.toml"))["rules"].clone());
    for [first, second] in [[0, 1], [0, 2], [1, 2]] {
        let differing = ["dice", "exit", "route"]
            .into_iter()
            .filter(|key| rules[first][key] != rules[second][key]);
        assert!(differing.count() >= 2, "{rules:?}");
    }
}

#[test]
fn played_details_describe_the_strong_and_the_weak_player_and_not_the_expert() {
    let sandbox = Sandbox::new();
    let study = "compare 'finkel+pieces=2+gamble={chance=0.5,becomes={1=5}}' --games 200";
    for (word, share) in [("gamble", 1.0), ("not-gamble", 0.0)] {
        let bot = format!("random+prefer={word}");
        sandbox.run(&format!("{study} --strong {bot} --weak {bot} --played-details --out {word}"));
        let details = sandbox.csv(&format!("{word}/details.csv"));
        let value = |measure: &str| {
            number(details.iter().find(|row| row["measure"] == measure).unwrap(), "value")
        };
        assert_eq!(value("played-gambles"), share);
        assert!(0.0 < value("gambles") && value("gambles") < 1.0);
        let ledger = sandbox.csv(&format!("{word}/ledger.csv"));
        let people = ledger.last().unwrap();
        assert!(people["first"] == bot && number(people, "choices") > 0.0);
        let charts = std::fs::read_dir(sandbox.path(&format!("{word}/charts"))).unwrap();
        let mut names = charts.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let name = names.find(|name| name.starts_with("ledger") && name.ends_with("svg")).unwrap();
        assert!(sandbox.read(&format!("{word}/charts/{name}")).contains(&bot));
    }
    sandbox.run(&format!("{study} --out plain"));
    assert!(!sandbox.read("plain/details.csv").contains("played-"));
}

#[test]
fn fit_and_review_take_each_game_once_and_fit_leaves_out_bots() {
    let sandbox = Sandbox::new();
    sandbox.write("games/mine.toml", "pieces = 3");
    sandbox.write("games/bot.toml", "prefer = ['capture']");
    sandbox.run("play finkel+pieces=3 --player runner --against greedy --seed 1 --save game.toml");
    let game = sandbox.read("game.toml").replace("\"runner\"", "\"Player\"");
    for name in ["games/a.toml", "games/copy of a.toml"] {
        sandbox.write(name, game.replace("\"greedy\"", "\"my-bot\""));
    }
    let fit = sandbox.json("fit games --out people.toml");
    let own = sandbox.json("fit game.toml --player runner --out runner.toml");
    assert_eq!((&fit["games"], &fit["decisions"]), (&1.into(), &own["decisions"]));
    assert!(fit["records"].is_null(), "a game against a bot says nothing of people's length");
    assert_eq!(sandbox.json("review games")["all"]["games"], 1);
    sandbox.write("games/cut.toml", &game[..game.len() / 2]);
    sandbox.refuses("review games", &["cut.toml"]);
}
