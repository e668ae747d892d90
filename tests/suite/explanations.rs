//! `explain`, the warnings of a broken game, and what a review says of special rules.

use serde_json::Value;
use urlab::{Cache, FlawKind, Study, Variant};

use crate::sandbox::{Sandbox, number, some};
use crate::skill::LANES;

const FERRY: &str =
    "pieces = 2\n[[square]]\nat = 'B2'\ngo = 'forward 3'\n[[square]]\nat = 'B7'\ngo = 'back 4'";

fn rule<'a>(found: &'a Value, name: &str) -> &'a Value {
    found["rules"].as_array().unwrap().iter().find(|row| row["rule"] == name).unwrap()
}

fn kinds(found: &Value) -> Vec<&str> {
    found["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|flaw| flaw["kind"].as_str().unwrap())
        .collect()
}

#[test]
fn a_rule_fires_as_often_as_other_measures_count_its_effect() {
    let sandbox = Sandbox::new();
    sandbox.write("small.toml", "pieces = 2");
    sandbox.write("ferry.toml", format!("extends = 'small.toml'\ncaptured = 'back 3'\n{FERRY}"));
    let found = sandbox.json("explain ferry.toml --games 1000 --out why");
    assert_eq!((&found["base"], found["rules"].as_array().unwrap().len()), (&"small".into(), 3));
    assert_eq!(kinds(&found), [""; 0]);
    sandbox.run("compare ferry.toml 'ferry.toml+square.2.go=none' --games 1000 --out run");
    let balance = sandbox.csv("run/balance.csv");
    let details = sandbox.csv("run/details.csv");
    let rides = details.iter().find(|row| row["measure"] == "rides" && row["key"] == "B7").unwrap();
    for (name, column, expected) in [
        ("captured", "fires_people", number(&balance[0], "played_captures_mean")),
        ("captured", "fires_expert", number(&balance[0], "captures_mean")),
        ("square.2", "fires_expert", number(rides, "value")),
        ("square.2", "without_rolls_mean", number(&balance[1], "rolls_mean")),
    ] {
        let figure = rule(&found, name)[column].as_f64().unwrap();
        assert!((figure / expected - 1.0).abs() < 0.12, "{name} {column}: {figure} {expected}");
    }
    let ferry = rule(&found, "square.1");
    let [fires, by_choice, changes] = ["fires_people", "by_choice_people", "changes_best_expert"]
        .map(|column| ferry[column].as_f64().unwrap());
    assert!(0.0 < by_choice && by_choice < fires && 0.0 < changes && changes < 0.5);
    let findings = found["findings"].to_string();
    assert!(findings.contains("forward 3”, the game has fewer rolls between people"), "{findings}");
    assert!(findings.contains("back 4”, the game has more rolls between people"), "{findings}");
    assert!(found["tips"][0]["words"].is_string() && found["telling"]["position"].is_string());
    for file in
        ["rules.csv", "report.html", "charts/landings-board.png", "charts/telling-position.png"]
    {
        assert!(sandbox.path("why").join(file).exists(), "{file}");
    }
    sandbox.refuses("explain ferry.toml --out why", &["not empty"]);
    sandbox.refuses("plot why", &["run `urlab explain` again"]);
}

#[test]
fn every_key_is_found_and_comes_into_play() {
    let cache = Cache::in_memory();
    let base = Variant::load("finkel+pieces=2+repeat_rolls=[0]").unwrap();
    for (change, name) in [
        ("dice=2-binary", "dice"),
        ("safe=none", "safe"),
        ("extra_roll=all", "extra_roll"),
        ("capture_extra_roll=true", "capture_extra_roll"),
        ("exit=bounce", "exit"),
        ("dark_pieces=1", "dark_pieces"),
        ("to_win=1", "to_win"),
        ("enter_rolls=[1,2]", "enter_rolls"),
        ("repeat_rolls=[]", "repeat_rolls"),
        ("stack=all", "stack"),
        ("backward=when-stuck", "backward"),
        ("pass=true", "pass"),
        ("overtake=false", "overtake"),
        ("blocked=slide", "blocked"),
        ("start=[3]", "start"),
        ("enter_step=1", "enter_step"),
        ("must_capture=true", "must_capture"),
        ("guard=true", "guard"),
        ("blockade=2", "blockade"),
        ("repeat_needs_move=true", "repeat_needs_move"),
        ("rerolls=1", "rerolls"),
        ("dark.exit=overshoot", "dark"),
        ("behind.dice=d4", "behind"),
        ("betting={purse=9,ante=2,land=1}", "betting"),
        ("square.B3.miss_turn=true", "square.1"),
        ("square.B3.stop=true", "square.1"),
        ("route=masters", "route"),
        ("rosettes=B2", "board"),
    ] {
        let variant = Variant::load(&format!("finkel+pieces=2+repeat_rolls=[0]+{change}")).unwrap();
        // So little training fails the check, which leaves only people's games.
        let study =
            Study::compare([variant]).games(20).yardstick(urlab::YardstickKind::Learned).budget(1);
        let explanation = study.cache(cache.clone()).explain(Some(&base), &()).unwrap();
        let sheet = explanation.sheet();
        let [row] = sheet.rows() else { panic!("{change}: {sheet:?}") };
        assert_eq!(row.get("rule"), Some(&urlab::Cell::Text(name.into())), "{change}");
        assert!(
            matches!(row.get("fires_people"), Some(&urlab::Cell::Number(fires)) if fires > 0.0),
            "{change}"
        );
        assert!(
            explanation.flaws().iter().all(|flaw| flaw.kind != FlawKind::NeverApplies),
            "{change}"
        );
    }
}

#[test]
fn a_rule_that_needs_another_goes_with_it() {
    let sandbox = Sandbox::new();
    let found = sandbox.json("explain tablet --games 20 --budget 1");
    for name in ["board", "route", "dice", "gamble", "betting", "piece"] {
        assert!(rule(&found, name)["fires_people"].as_f64().unwrap() > 0.0, "{name}");
    }
    assert!(rule(&found, "betting")["without_played_rolls_mean"].is_number());
    assert!(rule(&found, "board")["without_played_rolls_mean"].is_number(), "{found}");
}

#[test]
fn rules_that_matter_only_together_are_named() {
    let sandbox = Sandbox::new();
    // Nothing is captured without the first of these, and a capture costs one step without the second.
    let base = "finkel+pieces=2+safe=all+captured=back 1";
    let both = "finkel+pieces=2+safe=none";
    let findings =
        sandbox.json(&format!("explain {both} --base '{base}' --games 1000"))["findings"]
            .to_string();
    assert!(
        findings.contains(
            "Only together do “safe = none” and “captured = the default” bring more rolls"
        ),
        "{findings}"
    );
    sandbox.write("ferry.toml", FERRY);
    let apart = sandbox
        .json("explain 'ferry.toml+square.2.go=forward 3' --base finkel+pieces=2 --games 1000");
    assert!(!apart["findings"].to_string().contains("Only together"), "{apart}");
}

#[test]
fn broken_games_are_warned_of_by_explain_and_compare_and_sound_ones_are_not() {
    let sandbox = Sandbox::new();
    sandbox.write("lanes.toml", LANES);
    let hunt = "finkel+pieces=2+backward=to-capture";
    let broken = [
        ("finkel+pieces=2+blockade=9", "never-applies", "“blockade = 9” never applies"),
        ("lanes.toml", "trap", "is a trap"),
        ("lanes.toml+gamble.chance=0.99", "always-taken", "is no real choice"),
        (hunt, "stalling", "Experts stall"),
    ];
    for (variant, kind, _) in broken {
        let found = sandbox.json(&format!(
            "explain {variant} --base finkel+pieces=2 --games 400 --yardstick perfect"
        ));
        assert_eq!(kinds(&found), [kind], "{variant}");
    }
    let names = broken.map(|(variant, ..)| variant).join(" ");
    let sound = "finkel+pieces=2 finkel+pieces=2+rerolls=1 finkel+pieces=2+exit=overshoot lanes.toml+gamble.chance=0.62";
    let found =
        sandbox.json(&format!("compare {sound} {names} --games 400 --yardstick perfect --out run"));
    let warnings = found["warnings"].as_array().unwrap();
    assert_eq!(warnings.len(), broken.len(), "{warnings:?}");
    for (warning, (variant, _, words)) in
        warnings.iter().map(|text| text.as_str().unwrap()).zip(broken)
    {
        assert!(
            warning.starts_with(&variant.replace(".toml", "")) && warning.contains(words),
            "{warning}"
        );
    }
    std::fs::remove_file(sandbox.path("run/report.html")).unwrap();
    sandbox.run("plot run");
    assert!(sandbox.read("run/report.html").contains("is no real choice"));
}

#[test]
fn hasty_players_do_not_make_the_expert_look_as_if_it_stalls() {
    let sandbox = Sandbox::new();
    let found =
        sandbox.json("compare finkel+pieces=3 --strong runner --weak runner --games 400 --out run");
    let row = sandbox.csv("run/balance.csv").remove(0);
    assert!(number(&row, "rolls_mean") > 1.35 * number(&row, "played_rolls_mean"), "{row:?}");
    assert_eq!(found["warnings"], Value::Array(Vec::new()));
}

#[test]
fn a_design_passes_over_a_broken_game_while_another_meets_the_wants() {
    let sandbox = Sandbox::new();
    let design = |goal: &str| {
        let knobs = "--vary backward=never,to-capture --vary blockade=none,8,9";
        sandbox.json(&format!(
            "design finkel+pieces=2 {knobs} {goal} --games 400 --yardstick perfect --out run --overwrite"
        ))
    };
    for goal in ["--maximize rolls_mean", "--maximize played_captures_mean"] {
        let found = design(goal);
        assert_eq!(found["warnings"], Value::Array(Vec::new()), "{goal}");
        let best = sandbox.read("run/design-1.toml");
        assert!(!best.contains("\nbackward") && !best.contains("\nblockade"), "{best}");
    }
    assert!(
        design("--want 'rolls_mean>50'")["warnings"]
            .to_string()
            .contains("design-1: Experts stall")
    );
}

#[test]
fn a_review_names_special_rules_draws_the_worst_and_splits_the_cost_by_phase() {
    let sandbox = Sandbox::new();
    sandbox.write("ferry.toml", format!("stack = 'all'\n{FERRY}"));
    sandbox.run("tournament -v ferry.toml -s random --games 200 --no-skill-curve --out run");
    let all = &sandbox.json("review run")["all"];
    let list = |name: &str| all[name].as_array().unwrap().iter();
    for kind in ["missed a ride ahead", "was sent back"] {
        assert!(list("kinds").any(|row| row["kind"] == kind), "{kind}");
    }
    assert!(list("kinds").any(|row| row["rule"] == "stack"));
    let total = |name: &str, column: &str| {
        some(list(name)).map(|row| row[column].as_f64().unwrap()).sum::<f64>()
    };
    assert_eq!(total("phases", "decisions"), all["decisions"].as_f64().unwrap());
    assert!((total("phases", "cost") - total("kinds", "cost")).abs() < 1e-9);
    assert!(list("phases").all(|row| row["decisions"] != 0));
    assert_eq!(sandbox.run("review run").matches("Squares: a: ahead 3").count(), 2);
}
