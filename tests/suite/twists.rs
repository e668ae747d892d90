//! Invented rules as a designer meets them: refusals, overrides, bots, exact rates and searches.

use urlab::{Solver, Strategy, Tournament, Variant};

use crate::sandbox::{Sandbox, number};

fn refusal(text: &str) -> String {
    let error = Variant::from_toml("mine.toml", text).unwrap_err();
    assert!(error.is_bad_input());
    error.to_string()
}

#[test]
fn what_cannot_work_is_refused_at_its_line() {
    let square =
        |keys: &str| format!("pieces = 2\n[[square]]\nat = 'B1'\nstop = true\n[[square]]\n{keys}");
    for (text, line, cause) in [
        ("pieces = 2\nstart = [5]".into(), 2, "both sides would start on B1"),
        ("start = [1, 1]".into(), 1, "two light pieces would start on A4"),
        ("start = [6]\n[dark]\nstart = [6]".into(), 3, "both sides would start on B2"),
        ("start = [15]".into(), 1, "its route has 14 steps"),
        ("pieces = 2\nenter_step = 20".into(), 2, "step 20 is off the route"),
        ("captured = 'step 30'".into(), 1, "step 30 is off the route"),
        ("captured = 'swop'".into(), 1, "swap"),
        ("captured = 'back'".into(), 1, "a whole number from 1"),
        ("launch_order = true".into(), 1, "does nothing without named pieces"),
        ("repeat_needs_move = true".into(), 1, "without `repeat_rolls`"),
        ("rerolls = 10".into(), 1, "from 0 to 9"),
        ("pieces = 2\n[behind]\nby = 2".into(), 2, "give it a rule"),
        ("pieces = 2\n[behind]\ndice = { 2 = 1 }".into(), 2, "while it is behind"),
        ("pieces = 2\n[dark]\nenter_rolls = [6]".into(), 2, "a dark piece cannot enter"),
        ("[behind]\nrerolls = 1".into(), 2, "unknown key"),
        (square("at = 'B6'\ngo = 'step 40'"), 7, "step 40 is off light's route"),
        (square("at = 'B6'\nleave_rolls = [6]"), 7, "dice never move a piece on"),
        (square("at = 'B6'\nstop = true\ngo = 'back 1'"), 5, "can never finish"),
        (square("at = 'A7'\nleave_rolls = [3]"), 5, "at step 14 can never finish"),
        (square("at = 'B1'\nmiss_turn = true"), 6, "B1 is in two"),
        (square("at = 'B6'"), 6, "has no effect"),
        (square("at = 'B6'\nif_taken = 'stay'"), 7, "does nothing without `go`"),
        (square("at = 'A5'\nstop = true"), 6, "no square A5"),
    ] {
        let message = refusal(&text);
        assert!(
            message.contains(cause) && message.contains(&format!("mine.toml:{line}:")),
            "{message}"
        );
    }
}

#[test]
fn overrides_reach_every_table_and_can_drop_it() {
    let rules = |name: &str| {
        let text = Variant::load(name).unwrap().to_toml();
        text[text.find("board =").unwrap()..].to_owned()
    };
    for [one, other] in [
        ["finkel+square.B6.go=back 3", "finkel+square=[{at='B6',go='Back  3'}]"],
        ["finkel+square.B6.go=home+square.1.at=B2", "finkel+square.b2.go=home"],
        ["finkel+square.B6.stop=true+square.B6.stop=false", "finkel"],
        ["finkel+square.B6.stop=true+square=none", "finkel"],
        ["finkel+dark.dice=d4+dark={rerolls=1}", "finkel+dark={dice='d4',rerolls=1}"],
        ["finkel+behind.exit=bounce+behind=none+blockade=2+blockade=none", "finkel"],
        [
            "tablet-ordered+piece=none+pieces=2+betting=none",
            "tablet+piece=none+pieces=2+betting=none",
        ],
    ] {
        assert_eq!(rules(one), rules(other));
    }
    assert!(rules("bell+dark.enter_rolls=any").contains("enter_rolls = \"any\""));
    let error = Variant::load("senet+square.9.stop=true").unwrap_err().to_string();
    assert!(error.contains("there are 5"), "{error}");
}

#[test]
fn a_position_must_have_the_tokens_and_debts_of_its_rules() {
    let variant = Variant::load("finkel+pieces=1+rerolls=1+square.A3.miss_turn=true").unwrap();
    for (position, cause) in [
        ("0/0/L", "/rerolls=LIGHT,DARK"),
        ("0/0/L/rerolls=2,0", "light's `rerolls` can be at most 1"),
        ("0/0/L/rerolls=1,1/miss=D", "dark's `miss` can be at most 0"),
        ("15/0/-/rerolls=1,1/miss=L", "once the game is over"),
    ] {
        let error = variant.rules().parse_position(position).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// The values are those of two solvers that share no code with urlab: a naive model of the rules,
/// and for Senet devinokeefe/senet as well.
#[test]
fn small_games_have_the_values_that_other_solvers_give() {
    let cache = tempfile::tempdir().unwrap();
    for (name, expected) in [
        ("senet+pieces=1", 0.510_768_40),
        ("senet+pieces=2", 0.511_982_27),
        ("finkel+pieces=2+captured=swap+guard=true", 0.529_826_28),
    ] {
        let solution =
            Solver::new(&Variant::load(name).unwrap()).cache(cache.path()).solve().unwrap();
        assert!((solution.start_value() - expected).abs() < 1e-6, "{name}");
    }
}

/// Only the reroll and the effects give a choice here, since each side has one piece.
#[test]
fn every_kind_of_bot_spends_tokens_better_than_chance() {
    let cache = tempfile::tempdir().unwrap();
    let variant =
        Variant::load("finkel+pieces=1+rerolls=3+square.B2.go=waiting+square.B6.miss_turn=true")
            .unwrap();
    for name in [
        "random+prefer=not-sent-back,not-miss-turn,front,reroll",
        "human",
        "expectimax",
        "learned+budget=100000",
        "rollout+rollouts=16",
        "mcts+iterations=24",
        "perfect",
    ] {
        let bots = [name, "random"].map(|name| Strategy::load(name).unwrap());
        let tournament = Tournament::new([variant.clone()], bots).cache(cache.path());
        let results = tournament.games(600).skill_curve(false).run().unwrap();
        let rate = results.variants()[0].win_rate(name, "random").unwrap();
        assert!(rate.low > 0.52, "{name}: {rate:?}");
    }
}

#[test]
fn a_design_places_an_effect_and_a_study_measures_a_game_with_no_waiting() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "design finkel+pieces=1+square.B6.go=home --vary square.1.at=1 --want \
         'played_rolls_mean<12' --minimize played_rolls_mean --candidates 10 --games 200 --out run",
    );
    // Only a square that the first throw can reach makes games that short.
    let at = sandbox.json("show run/design-1.toml")["rules"]["square"][0]["at"].clone();
    assert!(["A2 C2", "A3 C3", "A4 C4", "A1 C1"].contains(&at.as_str().unwrap()), "{at}");
    sandbox.run("sweep senet+pieces=1 --vary rerolls=0,2 --games 400 --out sweep");
    let rows = sandbox.csv("sweep/balance.csv");
    assert!(number(&rows[1], "rolls_mean") != number(&rows[0], "rolls_mean"));
    assert!(number(&rows[1], "branching") > number(&rows[0], "branching_high"));
}
