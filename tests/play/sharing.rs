//! `urlab share`, and the playtests that come back.

use serde_json::{Value, json};

use crate::{Sandbox, assert_has};

const SAMPLE: &str = include_str!("../samples/playtests-1/playtests.json");

#[test]
fn a_shared_page_is_small_holds_its_text_as_text_and_replaces_only_its_like() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "description = '</script><!-- $& x'\npieces = 2");
    sandbox.run("share senet --workshop --out game.html");
    sandbox.run("share mine.toml rapids --out game.html");
    let page = sandbox.read("game.html");
    assert!(page.len() < 3_000_000, "{}", page.len());
    let (_, rest) = page.split_once(r#"id="shared">"#).unwrap();
    let shared: Value = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    assert_has(shared["variants"][0]["toml"].as_str().unwrap(), &["</script><!-- $& x"]);
    assert_eq!(
        (&shared["variants"][1]["label"], &shared["workshop"]),
        (&json!("rapids"), &json!(false))
    );

    sandbox.write("index.html", "My site");
    assert_has(&sandbox.exits(2, "share finkel --out index.html").1, &["--overwrite"]);
    assert_has(&sandbox.exits(2, "share finkel --out game.pdf").1, &["must end in .html"]);
}

#[test]
fn the_sample_of_playtests_is_reviewed_with_its_opinions_and_each_game_counts_once() {
    let sandbox = Sandbox::new();
    sandbox.write("back/ann.json", SAMPLE);
    sandbox.write("back/pasted.json", format!("```json\n{SAMPLE}\n```\n"));
    sandbox.write("back/ann (1).json", format!("\u{feff}{SAMPLE}"));
    let review = sandbox.json("review back --player Player");
    assert_eq!(
        (&review["players"][0]["games"], &review["opinions"][0]["rating"]),
        (&json!(2), &json!(4))
    );
    assert_has(&sandbox.run("review back"), &["café", "5 (great)"]);
    assert_has(&sandbox.exits(2, "replay back/ann.json").1, &["`urlab review`"]);
    assert_has(
        &sandbox.exits(2, "fit back --out back/ann.json --overwrite").1,
        &["one of the records"],
    );
    sandbox.write("cut.json", &SAMPLE[..SAMPLE.len() / 2]);
    assert_has(&sandbox.exits(2, "review cut.json").1, &["cut.json is damaged or cut short"]);
}

#[test]
fn fit_finds_the_seconds_that_people_took_and_studies_use_them() {
    let sandbox = Sandbox::new();
    let mut file: Value = serde_json::from_str(SAMPLE).unwrap();
    for game in file["playtests"].as_array_mut().unwrap() {
        let text = game["record"].as_str().unwrap().as_bytes();
        let record = urlab::play::Record::from_bytes("game", text).unwrap();
        let times = record
            .turns()
            .map(|(turn, _)| if turn.choices().iter().count() > 1 { 9.0 } else { 2.0 });
        let mut times: Vec<f64> = times.collect();
        // A break for tea is no part of a turn.
        times[..4].fill(900.0);
        game["seconds"] = json!(times);
    }
    sandbox.write("timed.json", file.to_string());
    let fit = sandbox.json("fit timed.json --out mine.toml");
    assert_has(&sandbox.read("mine.toml"), &["seconds_per_roll = 2.0", "seconds_per_choice = 7.0"]);
    let forecast = &fit["playtests"][0];
    assert_eq!(
        (&forecast["opponent"], &forecast["played"]["games"]),
        (&json!("beginner"), &json!(2))
    );
    assert!((55.0..70.0).contains(&forecast["predicted"]["rolls_mean"]["value"].as_f64().unwrap()));

    let study = "compare finkel+pieces=1 --games 20 --strong mine.toml --weak mine.toml";
    assert_has(&sandbox.run(study), &["2 s a roll", "7 s more"]);
    assert_has(&sandbox.run(&format!("{study} --seconds-per-roll 5")), &["5 s a roll", "7 s more"]);
}
