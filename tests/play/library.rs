//! Sessions and the app, through the library and with no server.

use std::error::Error;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};
use urlab::app::{App, Host};
use urlab::play::{Counted, Record, Session};
use urlab::{Bot, Cache, Choice, Fault, Rng, Seat, Turn, Variant};

fn session(variant: &str) -> Session {
    Session::new(Record::new(Variant::load(variant).unwrap(), ["Ann", "Bob"]), 3)
}

#[test]
fn a_session_hands_back_the_cause_of_a_bots_fault() {
    struct Broken;

    impl Bot for Broken {
        fn choose(&mut self, _: &Turn<'_>, _: &mut Rng) -> Result<Choice, Fault> {
            Err(Fault::caused_by(std::fmt::Error))
        }
    }

    let mut session = session("finkel+dice=d4+pass=true");
    session.roll();
    let fault = session.ask(&mut Broken).unwrap_err();
    assert!(fault.source().unwrap().is::<std::fmt::Error>());
}

#[test]
fn a_follow_up_is_thrown_at_once_and_counted_apart_and_survives_a_file() {
    let mut session = session("finkel+dice={1=1}+gamble={chance=0.25,becomes={1=5}}");
    let turn = session.roll().unwrap();
    let gamble = turn.choices().iter().find(|&choice| turn.follow_up(choice).is_some()).unwrap();
    session.choose(gamble).unwrap();
    let turn = session.turn().unwrap();
    let saved = Record::from_bytes("game", session.record().to_toml().as_bytes()).unwrap();
    assert_eq!(Session::new(saved, 3).turn().unwrap().roll(), turn.roll());

    session.choose(turn.choices().first()).unwrap();
    let counts = session.record().dice_counts();
    let expected: Vec<_> = counts.iter().map(|count| (count.of, count.expected[0])).collect();
    assert_eq!(
        expected,
        [(Counted::Roll(1), 1.0), (Counted::Sum, 1.0), (Counted::FollowUpsWon, 0.25)]
    );
    assert_eq!(session.record().rolls(), 1);
    assert!(!session.undo(&[Seat::Dark]));
    assert!(session.undo(&[Seat::Light]));
}

/// A host with no threads, whose numbers count up.
struct Counting(AtomicU64);

impl Host for Counting {
    fn random(&self) -> u64 {
        self.0.fetch_add(1, Ordering::Relaxed)
    }
}

fn app(cache: &tempfile::TempDir) -> App {
    App::new(Vec::new(), Vec::new(), Cache::from(cache.path()), Counting(0.into())).unwrap()
}

fn post(app: &App, path: &str, body: Value) -> Value {
    let response = app.respond("POST", path, body.to_string().as_bytes());
    assert_eq!(response.status, 200, "{}", String::from_utf8_lossy(&response.body));
    serde_json::from_slice(&response.body).unwrap()
}

#[test]
fn a_host_with_no_threads_has_each_job_done_within_its_request() {
    let cache = tempfile::tempdir().unwrap();
    let app = app(&cache);
    let rules = json!({ "toml": "pieces = 1\nrerolls = 2" });
    let game = post(&app, "/api/games", json!({ "rules": rules, "players": ["human", "perfect"] }));
    assert_eq!(game["isWaiting"], false);
    assert_eq!(game["frame"]["markers"], json!([["Rerolls: 2"], ["Rerolls: 2"]]));
    let advised = post(&app, "/api/advice", json!({ "saved": game["saved"] }));
    assert!(advised["light"].is_f64(), "{advised}");
    assert_ne!(cache.path().read_dir().unwrap().count(), 0);

    let draft = json!({ "toml": "pieces = 1\nbetting = { purse = 9, ante = 2 }" });
    let pair = json!({ "original": { "toml": "pieces = 1" }, "draft": draft });
    let comparison = post(&app, "/api/comparison", pair);
    assert!(comparison["progress"].is_null());
    assert_eq!(comparison["tables"][1]["rows"][0][0], "First mover's counters");
    assert!(comparison["charts"][0][1].as_str().unwrap().starts_with("<svg"));
    assert_eq!(app.respond("GET", "/Cargo.toml", &[]).status, 404);
    assert_eq!(app.respond("POST", "/api/games", b"{").status, 400);
}

#[test]
fn the_workshop_says_which_keys_have_no_effect() {
    let cache = tempfile::tempdir().unwrap();
    let app = app(&cache);
    let piece = json!([{ "name": "owl", "enter_roll": 1, "stake": 2 }]);
    let stakes = json!({ "purse": 9, "land": 1, "skip": 1 });
    for (keys, expected) in [
        (json!({ "must_capture": true, "blocked": "slide", "to_win": 3 }), &[][..]),
        (json!({ "launch_order": true }), &["launch_order"]),
        (json!({ "repeat_needs_move": true }), &["repeat_needs_move"]),
        (json!({ "safe": "none", "blocked": "slide" }), &["blocked"]),
        (json!({ "safe": "all", "capture_extra_roll": true }), &["capture_extra_roll"]),
        (json!({ "safe": "all", "captured": "swap" }), &["captured"]),
        (json!({ "safe": "all", "must_capture": true }), &["must_capture"]),
        (json!({ "to_win": 7 }), &["to_win"]),
        (json!({ "piece": piece, "betting": stakes }), &["betting.land", "betting.skip"]),
    ] {
        let draft = post(
            &app,
            "/api/drafts",
            json!({ "edit": { "toml": "", "before": {}, "after": keys } }),
        );
        let idle = draft["idle"].as_array().unwrap();
        assert_eq!(Vec::from_iter(idle.iter().map(|note| &note[0])), expected, "{keys}");
    }
}

#[test]
fn a_review_of_a_large_game_is_exact_from_its_endgame_and_says_so() {
    use urlab::play::{Adviser, Basis, Review};

    let mut session = session("finkel");
    while let Some(choice) = session.roll().map(|turn| turn.choices().iter().last().unwrap()) {
        session.choose(choice).unwrap();
    }
    let variant = Variant::load("finkel").unwrap();
    let cache = Cache::in_memory();
    // Its network has learned next to nothing, so only a table can give the true chance.
    let adviser = Adviser::new(&variant, Some(1), &cache, &()).unwrap();
    let race = "14,15,15,15,15,15,15/14,15,15,15,15,15,15/L";
    let race = variant.rules().parse_position(race).unwrap();
    assert!((adviser.chance(&race, Seat::Light).unwrap() - 4.0 / 7.0).abs() < 1e-4);
    assert_eq!(adviser.basis_at(&race), Basis::Exact);
    assert_eq!(adviser.basis_at(&variant.rules().start()), Basis::Unknown);
    assert_eq!(adviser.chance(&variant.rules().start(), Seat::Light), None);

    let review = Review::new(session.record(), &adviser);
    let left_out = review.notes.iter().take_while(|note| note.is_none()).count();
    assert!(left_out > 0 && review.notes[left_out..].iter().all(|note| note.unwrap().is_exact));
    let sentence = review.basis_in_words();
    assert!(sentence.contains(&format!("exact from turn {}", left_out + 1)));
    assert!(sentence.contains("an expert must win 45%"), "{sentence}");

    let app = App::new(Vec::new(), Vec::new(), cache, Counting(0.into())).unwrap().budget(Some(1));
    let advice =
        post(&app, "/api/advice", json!({ "saved": session.record().to_toml(), "review": true }));
    assert_eq!(advice["review"]["basis"], sentence);
}
