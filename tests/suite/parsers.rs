//! No text makes a parser panic, and the schemas know the keys that the parsers do.

use proptest::prelude::*;
use proptest::strategy::Strategy as _;
use urlab::{Strategy, Variant};

use crate::generated::seeded;
use crate::sandbox::Sandbox;

/// Mostly the pieces that a parser looks for, so that it gets past its first check.
fn jumble(pieces: &'static [&'static str]) -> impl proptest::strategy::Strategy<Value = String> {
    let piece = prop_oneof![6 => prop::sample::select(pieces).prop_map(String::from), 2 => "[0-9]{1,2}", 1 => "[0-9]{1,25}", 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..14).prop_map(|pieces| pieces.concat())
}

fn load_with(key: &str, value: &str) {
    if let Err(error) = Variant::from_toml("test", &format!("{key} = {}", toml::Value::from(value)))
    {
        assert!(error.is_bad_input() && !error.to_string().is_empty());
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn dice(text in jumble(&["d", "-binary", "-zero-is-", "0", "+", "-", " "])) {
        load_with("dice", &text);
    }

    #[test]
    fn routes_and_squares(text in jumble(&["A", " B", " C", "Z", "1", "4 ", "8", ",", "bell", "é"]), key in prop::sample::select(&["route", "dark_route", "safe", "rosettes"])) {
        load_with(key, &text);
    }

    #[test]
    fn boards(text in jumble(&["o", "*", ".", "\n", " ", "oooooooo\n", "long"])) {
        load_with("board", &text);
    }

    #[test]
    fn positions(text in jumble(&["0,0/", "3,15/", "17,17/", "L", "D", "-", "/", ",", "/20,20,10"]), betting: bool) {
        let variant = Variant::load(if betting { "finkel-betting+pieces=2+stack=all" } else { "finkel+pieces=2" }).unwrap();
        if let Ok(position) = variant.rules().parse_position(&text) {
            prop_assert_eq!(variant.rules().parse_position(&variant.rules().notation(&position)).unwrap(), position);
        }
    }

    #[test]
    fn overrides(text in jumble(&["+", "=", ".", "[", "]", "{", "}", ",", "\"", "+piece.eagle.", "stake", "+weights", "+betting", "+depth="])) {
        let errors = [Variant::load(&format!("tablet{text}")).err(), Strategy::load(&format!("expectimax{text}")).err()];
        prop_assert!(errors.iter().flatten().all(urlab::Error::is_bad_input));
    }
}

#[test]
fn each_schema_has_exactly_the_keys_that_its_parser_lists() {
    let sandbox = Sandbox::new();
    for (kind, error) in [
        ("variant", Variant::load("finkel+qqqq=1").unwrap_err()),
        ("strategy", Strategy::load("random+qqqq=1").unwrap_err()),
    ] {
        let schema = sandbox.json(&format!("schema {kind}"));
        let message = error.to_string();
        let mut listed: Vec<&str> =
            message.split_once("choose from").unwrap().1.split('`').skip(1).step_by(2).collect();
        let mut known: Vec<&str> =
            schema["properties"].as_object().unwrap().keys().map(String::as_str).collect();
        listed.sort_unstable();
        known.sort_unstable();
        assert_eq!(known, listed);
    }
}

#[test]
fn a_saved_variant_that_is_cut_short_is_noticed_and_accents_match_however_they_are_encoded() {
    let sandbox = Sandbox::new();
    let saved = sandbox.run("show tablet --toml");
    sandbox.write("cut.toml", &saved[..saved.rfind("[[piece]]").unwrap()]);
    sandbox.refuses("show cut.toml", &["cut short"]);
    sandbox.write("variants/cafe\u{301}.toml", "[[piece]]\nname = 'he\u{301}ron'\nenter_roll = 1");
    let shown = sandbox.json("show caf\u{e9}+piece.h\u{e9}ron.enter_roll=2");
    assert_eq!(
        (&shown["rules"]["piece"][0]["name"], &shown["rules"]["piece"][0]["enter_roll"]),
        (&"h\u{e9}ron".into(), &2.into())
    );
}

#[test]
fn the_schema_files_are_those_that_the_program_prints() {
    let sandbox = Sandbox::new();
    for kind in ["variant", "strategy"] {
        let file = std::fs::read_to_string(format!("schemas/{kind}.json")).unwrap();
        let is_current = file == sandbox.run(&format!("schema {kind}"));
        assert!(is_current, "run: cargo run -- schema {kind} > schemas/{kind}.json");
    }
}
