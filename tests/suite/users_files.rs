//! urlab replaces or removes only what it wrote and nobody has changed, and a crash leaves a folder
//! that resumes.

use std::fs::{self, File};

use urlab::Results;

use crate::sandbox::Sandbox;

const DUEL: &str = "tournament -v finkel+pieces=2 -s greedy -s random --no-skill-curve";
const DESIGN: &str =
    "design finkel+pieces=1 --vary dice=d3,d4 --candidates 2 --budget 1k --games 4 --out run";
const DOSSIER: &str = r#"
runs.small = "tournament -v finkel+pieces=1 -s random --games 20 --no-skill-curve"
figures.games = "small pairings games"
[[claim]]
title = "It was played"
checks = [["There are games", "games > 1"]]
"#;

fn games(sandbox: &Sandbox, sheet: &str) -> String {
    sandbox.csv(sheet)[0]["games"].clone()
}

#[test]
fn resuming_overwriting_and_plotting_keep_a_users_files_and_edits() {
    let sandbox = Sandbox::new();
    sandbox.run(DESIGN);
    let design = sandbox.read("run/design-1.toml");
    let mine = [
        "design-1.toml",
        "report.html",
        "charts/mine.png",
        "charts/mine.svg",
        "games.csv",
        "journal/notes",
    ];
    for name in mine {
        sandbox.write(&format!("run/{name}"), name);
    }
    for command in [&format!("{DESIGN} --resume"), "plot run", &format!("{DESIGN} --overwrite")] {
        let (_, notes) = sandbox.exits(0, command);
        assert!(
            notes.contains("report.html is kept") && notes.contains("report.new.html"),
            "{notes}"
        );
        assert!(notes.contains("design-1.toml is kept") || command == "plot run", "{notes}");
        for name in mine {
            assert_eq!(sandbox.read(&format!("run/{name}")), name, "{command}");
        }
        assert_eq!(sandbox.read("run/design-1.new.toml"), design);
    }
    let (_, notes) = sandbox.exits(0, &format!("{DUEL} --games 10 --out run --overwrite"));
    assert!(notes.contains("design-1.toml was edited"), "{notes}");
    assert_eq!(sandbox.read("run/design-1.toml"), "design-1.toml");
    assert!(
        !sandbox.path("run/design-1.new.toml").exists()
            && !sandbox.path("run/balance.csv").exists()
    );
}

#[test]
fn a_folder_with_no_list_of_its_files_gets_new_results_and_loses_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{DUEL} --games 10 --out run"));
    fs::remove_file(sandbox.path("run/written.txt")).unwrap();
    sandbox.write("run/charts/mine.png", "mine");
    sandbox.write("run/summary.csv", "edited");
    let (_, notes) = sandbox.exits(0, &format!("{DUEL} --games 20 --out run --resume"));
    assert!(notes.contains("earlier-1"), "{notes}");
    assert_eq!(games(&sandbox, "run/standings.csv"), "20");
    assert_eq!(sandbox.read("run/earlier-1/summary.csv"), "edited");
    assert_eq!(sandbox.read("run/charts/mine.png"), "mine");
    sandbox.run(&format!("{DUEL} --games 30 --out run --resume"));
    assert!(!sandbox.path("run/earlier-2").exists());
}

#[test]
fn overwriting_a_folder_that_is_not_a_run_loses_nothing() {
    let sandbox = Sandbox::new();
    let names = ["run.toml", "tallies.json", "journal/diary", "standings.csv"];
    for name in names {
        sandbox.write(&format!("mine/{name}"), name);
    }
    sandbox.run(&format!("{DUEL} --games 10 --out mine --overwrite"));
    for name in names {
        assert_eq!(sandbox.read(&format!("mine/earlier-1/{name}")), name);
    }
}

#[test]
fn publishing_again_keeps_an_edited_page() {
    let sandbox = Sandbox::new();
    sandbox.write("d/dossier.toml", DOSSIER);
    sandbox.run("publish d/dossier.toml");
    let findings = sandbox.read("d/findings.md");
    sandbox.write("d/findings.md", "edited");
    assert!(sandbox.exits(0, "publish d/dossier.toml").1.contains("findings.md is kept"));
    assert_eq!(sandbox.read("d/findings.md"), "edited");
    assert_eq!(sandbox.read("d/findings.new.md"), findings);
}

#[test]
fn a_run_with_an_empty_manifest_starts_afresh_rather_than_trust_its_journal() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{DUEL} --games 100 --seed 2 --out whole"));
    sandbox.run(&format!("{DUEL} --games 100 --seed 3 --out run"));
    let journal = sandbox.read("run/journal/entries.log");
    sandbox.write("run/run.toml", "");
    assert!(
        sandbox
            .exits(0, &format!("{DUEL} --games 100 --seed 2 --out run --resume"))
            .1
            .contains("was empty")
    );
    assert_eq!(sandbox.read("run/pairings.csv"), sandbox.read("whole/pairings.csv"));
    assert_eq!(sandbox.read("run/earlier-1/journal/entries.log"), journal);
}

#[test]
fn readers_share_a_run_and_keep_a_writer_out() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{DUEL} --games 10 --out run"));
    let reader = File::open(sandbox.path("run/run.lock")).unwrap();
    reader.lock_shared().unwrap();
    sandbox.run("plot run");
    sandbox.run("replay run --game 1 --all");
    Results::open(sandbox.path("run")).unwrap();
    sandbox.refuses(&format!("{DUEL} --games 10 --out run --resume"), &["another run"]);
}

#[test]
fn a_taken_folder_gets_only_advice_that_the_command_can_follow() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{DUEL} --games 10 --shard 0/1 --out part"));
    sandbox.write("taken/mine", "");
    let (_, train) = sandbox.exits(2, "train finkel --out taken");
    assert!(train.contains("not empty") && !train.contains("--"), "{train}");
    let (_, merge) = sandbox.exits(2, "merge part --out taken");
    assert!(merge.contains("--overwrite") && !merge.contains("--resume"), "{merge}");
    let library = Results::open(sandbox.path("part"))
        .unwrap()
        .save(sandbox.path("taken"))
        .unwrap_err()
        .to_string();
    assert!(library.ends_with("choose another folder"), "{library}");
}
