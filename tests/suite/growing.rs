//! A run that gains variants, values and bots has the bytes of one that always had them.

use crate::sandbox::Sandbox;

/// Returns what the growing run said on the way.
fn assert_grows(small: &str, large: &str, files: &[&str]) -> String {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{small} --out grown"));
    let (_, notes) = sandbox.exits(0, &format!("{large} --out grown --resume"));
    sandbox.run(&format!("{large} --out whole"));
    for file in files {
        let [grown, whole] =
            ["grown", "whole"].map(|run| sandbox.read(&format!("{run}/{file}.csv")));
        assert_eq!(grown, whole, "{file}");
    }
    notes
}

#[test]
fn a_tournament_grows_by_values_and_bots() {
    let notes = assert_grows(
        "tournament --vary pieces=2,4 -s runner -s random --games 100 --games-csv",
        "tournament --vary pieces=2..4 -s greedy -s runner -s random --games 100 --games-csv",
        &["standings", "pairings", "summary", "skill", "games"],
    );
    // Two of the nine pairings were played before.
    assert!(notes.contains("Playing: 700 games"), "{notes}");
}

#[test]
fn a_sweep_grows_by_values() {
    let notes = assert_grows(
        "sweep finkel+pieces=1 --vary dice=4-binary,d4 --games 100",
        "sweep finkel+pieces=1 --vary dice=4-binary,d6,d4 --games 100",
        &["balance", "effects", "skill", "details"],
    );
    assert_eq!(notes.matches("Studying").count(), 1, "{notes}");
}

#[test]
fn a_run_that_cannot_grow_says_what_is_in_the_way() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament --vary pieces=1..12 -s random --games 2 --no-skill-curve --out many");
    sandbox.refuses(
        "tournament --vary pieces=1..11 -s random --games 2 --no-skill-curve --out many --resume",
        &["lacks `finkel+pieces=12`"],
    );
    sandbox.run("compare finkel+pieces=1 --games 20 --out study");
    let before = sandbox.read("study/balance.csv");
    sandbox.refuses(
        "compare finkel+pieces=1 finkel --games 20 --out study --resume",
        &["perfect", "learned"],
    );
    assert_eq!(sandbox.read("study/balance.csv"), before);
}
