//! What a release stored must open in every later one. The samples are never remade.

use std::path::Path;

use urlab::Results;

use crate::sandbox::{Sandbox, number};

/// A sandbox with a sample's files in this folder.
fn with_sample(sample: &str, folder: &str) -> Sandbox {
    fn copy(from: &Path, sandbox: &Sandbox, to: &str) {
        if from.is_file() {
            return sandbox.write(to, std::fs::read(from).unwrap());
        }
        for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy(&entry.path(), sandbox, &format!("{to}/{}", entry.file_name().display()));
        }
    }
    let sandbox = Sandbox::new();
    copy(&Path::new("tests/samples").join(sample), &sandbox, folder);
    sandbox
}

/// Puts a sample bot in the cache.
fn with_bot(sandbox: &Sandbox, sample: &str) {
    let (_, name) = sample.split_once('/').unwrap();
    sandbox.write(
        &format!("cache/{name}"),
        std::fs::read(Path::new("tests/samples").join(sample)).unwrap(),
    );
}

#[test]
fn a_format_1_tournament_opens_and_its_command_gives_the_same_games() {
    let sandbox = with_sample("tournament-1", "run");
    sandbox.run("plot run");
    assert!(sandbox.read("run/report.html").contains("storm-bird"));
    let manifest: toml::Table = sandbox.read("run/run.toml").parse().unwrap();
    sandbox
        .run(&format!("{} --out again", &manifest["command"].as_str().unwrap()["urlab ".len()..]));
    let figures = |folder: &str| {
        let results = Results::open(sandbox.path(folder)).unwrap();
        let figures = results
            .variants()
            .iter()
            .map(|results| (results.standings()[0].wins, results.rolls_mean()));
        figures.collect::<Vec<_>>()
    };
    assert_eq!(figures("run"), figures("again"));
}

#[test]
fn a_damaged_or_newer_run_is_refused() {
    type Edit = fn(String) -> String;
    let edits: [(&str, Edit, &str); 5] = [
        ("run.toml", |text| text.replace("format = 1", "format = 2"), "newer urlab"),
        ("run.toml", |text| text[..text.rfind("[[strategy]]").unwrap()].into(), "cut short"),
        ("run.toml", |text| text.replace("games = 40", "games = 42"), "not those of its run.toml"),
        ("tallies.json", |text| text[..text.len() / 2].into(), "cut short"),
        ("tallies.json", |text| text.replacen("\"games\":20", "\"games\":21", 1), "checksum"),
    ];
    for (file, edit, cause) in edits {
        let sandbox = with_sample("tournament-1", "run");
        let file = format!("run/{file}");
        sandbox.write(&file, edit(sandbox.read(&file)));
        sandbox.refuses("plot run", &[cause]);
    }
}

#[test]
fn format_1_tables_open_and_give_what_solving_anew_does() {
    let old = with_sample("tables-1", "cache");
    let new = Sandbox::new();
    for question in [
        "finkel+pieces=2 3,7/3,11/L",
        "'finkel+pieces=2+dark_pieces=1+stack=all+route=A2 A1 B1 B3+dark_route=B2 B1 C1' 2,2/1/D \
         --tolerance 1e-7",
        r#"'finkel-betting+route=A1 B1 B3+betting={purse=2,ante=1}+piece=[{name="a",enter_roll=1},{name="b",enter_roll=2}]' 3,0/0,2/D/1,0,3 --objective counters"#,
    ] {
        let line = format!("analyze {question} --json");
        let [(old, notes), (new, _)] = [&old, &new].map(|sandbox| sandbox.exits(0, &line));
        let [old, new] =
            [old, new].map(|out| serde_json::from_str::<serde_json::Value>(&out).unwrap());
        let value = |answer: &serde_json::Value| {
            answer["light_win"].as_f64().or(answer["light_net"].as_f64()).unwrap()
        };
        assert!(notes.is_empty() && (value(&old) - value(&new)).abs() < 1e-4, "{line}: {notes}");
    }
    let estimated = old.json("solve finkel+pieces=2");
    assert!(estimated["proven"] == false && estimated["light_win_low"].is_null());
    assert!(old.run("solve finkel+pieces=2").contains("estimated"));
    assert_eq!(new.json("solve finkel+pieces=2")["proven"], true);
}

#[test]
fn a_format_1_journal_is_extended_without_playing_its_games_again() {
    let sandbox = with_sample("journal-1", "run");
    let command = "tournament -v finkel-betting+pieces=2 -s greedy -s random --games 50 \
                   --games-csv --no-skill-curve";
    assert!(
        sandbox.exits(0, &format!("{command} --out run --resume")).1.contains("Playing: 30 games")
    );
    sandbox.run(&format!("{command} --out whole"));
    for sheet in ["games.csv", "standings.csv"] {
        assert_eq!(sandbox.read(&format!("run/{sheet}")), sandbox.read(&format!("whole/{sheet}")));
    }
}

#[test]
fn format_1_studies_open_with_the_figures_that_they_had() {
    let sandbox = with_sample("studies-1", "runs");
    for kind in ["compare", "sweep", "design"] {
        sandbox.run(&format!("plot runs/{kind}"));
        let report = sandbox.read(&format!("runs/{kind}/report.html"));
        for row in sandbox.csv(&format!("runs/{kind}/balance.csv")) {
            // The CSV file is itself rounded, to six places.
            let shown = [-5e-7, 5e-7]
                .map(|slack| format!("{:.2}%", 100.0 * (number(&row, "light_win") + slack)));
            assert!(shown.iter().any(|figure| report.contains(figure)), "{kind}");
        }
    }
}

const FIRST_RECIPE_RUN: &str = "tournament -v finkel+pieces=2 -s learned+budget=200k -s random \
                                --games 200 --no-skill-curve --games-csv --out run --resume";

#[test]
fn a_run_of_the_first_recipe_replays_and_grows_with_its_bot_and_then_keeps_a_copy() {
    let sandbox = with_sample("tournament-1-recipe-1", "run");
    with_bot(&sandbox, "bots-1/6d9dd906c1268a4a.bot");
    let stored = sandbox.csv("run/games.csv");
    assert!(!sandbox.exits(0, FIRST_RECIPE_RUN).1.contains("Training"));
    // This is what the release that made the sample gave for these games.
    assert_eq!(sandbox.csv("run/standings.csv")[0]["wins"], "142");
    sandbox.run("cache remove --all");
    let game = sandbox.json("replay run --game 7");
    assert_eq!(game["rolls"].to_string(), stored[6]["rolls"]);
}

#[test]
fn a_run_whose_first_recipe_bot_is_gone_opens_and_says_that_it_cannot_play() {
    let sandbox = with_sample("tournament-1-recipe-1", "run");
    let manifest = sandbox.read("run/run.toml");
    for line in [FIRST_RECIPE_RUN, "replay run --game 7"] {
        sandbox.refuses(line, &["older way of training", "urlab plot"]);
    }
    assert_eq!(sandbox.read("run/run.toml"), manifest);
    sandbox.run("plot run");
}

#[test]
fn a_new_run_does_not_depend_on_an_old_bot_in_the_cache() {
    let line = "tournament -v finkel+pieces=2 -v finkel+pieces=3 -s learned+budget=200k -s greedy \
                --games 200 --no-skill-curve --out run";
    let [old, empty] = [with_sample("bots-1", "cache"), Sandbox::new()].map(|sandbox| {
        sandbox.run(line);
        sandbox.read("run/standings.csv")
    });
    assert_eq!(old, empty);
}

#[test]
fn format_1_shards_merge_and_one_that_was_resumed_is_not_mixed_with_the_rest() {
    let sandbox = with_sample("shards-1", "parts");
    let played = |run: &str| -> Vec<bool> {
        let rows = sandbox.csv(&format!("{run}/balance.csv"));
        rows.iter().map(|row| !row["played_minutes"].is_empty()).collect()
    };
    sandbox.run("merge parts/0 parts/1 --out old");
    assert_eq!(played("old"), [false, false]);
    sandbox.run(
        "compare finkel+pieces=1 finkel+pieces=1+dice=d4 --games 8 --shard 0/2 --out parts/0 \
         --resume",
    );
    let (_, message) = sandbox.exits(2, "merge parts/0 parts/1 --out new");
    assert!(message.contains("parts/1 (shard 1/2)"), "{message}");
    sandbox.run(message.rsplit_once("  urlab ").unwrap().1);
    sandbox.run("merge parts/0 parts/1 --out new");
    assert_eq!(played("new"), [true, true]);
}

#[test]
fn a_table_with_a_proof_opens_and_is_still_proven() {
    let line = "solve finkel+pieces=1+rerolls=1+square.B6.miss_turn=true+captured=swap --json";
    let (out, notes) = with_sample("tables-1-proven", "cache").exits(0, line);
    let old: serde_json::Value = serde_json::from_str(&out).unwrap();
    let anew = Sandbox::new().json(&line.replace(" --json", " --tolerance 1e-7"));
    let [low, truth, high] = [&old["light_win_low"], &anew["light_win"], &old["light_win_high"]]
        .map(|value| value.as_f64().unwrap());
    assert!(notes.is_empty() && old["proven"] == true && low < truth && truth < high, "{out}");
}

#[test]
fn a_bot_of_the_second_recipe_plays_as_it_did() {
    let sandbox = with_sample("tournament-1-recipe-2", "run");
    with_bot(&sandbox, "bots-1-recipe-2/b36e38a47c2786d3.bot");
    let stored = sandbox.csv("run/standings.csv");
    let command = "tournament -v finkel+pieces=2+rerolls=1 -s learned+budget=200k -s random \
                   --games 2000 --no-skill-curve --out run --resume";
    assert!(!sandbox.exits(0, command).1.contains("Training"));
    assert_eq!(sandbox.csv("run/standings.csv")[0]["wins"], stored[0]["wins"]);
}

#[test]
fn a_study_of_the_second_recipe_opens_and_grows_with_the_games_that_it_had() {
    let sandbox = with_sample("study-1-recipe-2", "run");
    let stored = sandbox.csv("run/games.csv");
    sandbox.run("plot run");
    assert!(sandbox.read("run/report.html").contains("was not checked against perfect play"));
    with_bot(&sandbox, "bots-1-recipe-2/1110d5ff1e79c72c.bot");
    sandbox.run(
        "compare finkel+pieces=1+rerolls=1 --yardstick learned --budget 20k --games 16 \
         --played-details --games-csv --out run --resume",
    );
    assert!(sandbox.read("run/details.csv").contains("played-stays"));
    // The expert's games come first, and the same bot measures their luck.
    for (new, old) in sandbox.csv("run/games.csv").iter().zip(&stored[..8]) {
        assert!(old.iter().all(|(column, cell)| new[column] == *cell), "{new:?}");
    }
}

#[test]
fn a_record_with_rerolls_and_special_squares_replays() {
    let game = with_sample("record-1-twists", "games").json("replay games/rapids.toml");
    assert_eq!((&game["winner"], &game["rolls"]), (&"dark".into(), &92.into()));
}

#[test]
fn a_study_with_a_checked_expert_keeps_its_figures_and_grows_with_its_own_bot() {
    let sandbox = with_sample("study-1-recipe-3", "run");
    let stored = sandbox.csv("run/balance.csv").remove(0);
    let command = "compare 'finkel+pieces=2+route=A1 B1 B4' --yardstick learned --budget 100k \
                   --out run --resume";
    sandbox.run(&format!("{command} --games 16"));
    let opened = sandbox.csv("run/balance.csv").remove(0);
    for column in ["expert_check", "depth_elo", "depth_elo_low", "light_win", "played_minutes"] {
        assert!(!stored[column].is_empty() && opened[column] == stored[column], "{column}");
    }
    assert!(!sandbox.exits(0, &format!("{command} --games 32")).1.contains("Training"));
}

#[test]
fn a_contest_opens_with_the_entrant_that_it_left_out_and_plays_only_new_games() {
    let sandbox = with_sample("contest-1", ".");
    let stored = sandbox.csv("run/standings.csv");
    let command = "tournament -v finkel+pieces=2 --entrants class --games 40 --no-skill-curve \
                   --out run --resume";
    sandbox.run(command);
    for (new, old) in sandbox.csv("run/standings.csv").iter().zip(&stored) {
        assert!(old.iter().all(|(column, cell)| new[column] == *cell), "{new:?}");
    }
    sandbox.write("class/typo.toml", "prefer = ['capture']");
    assert!(sandbox.exits(0, command).1.contains("Playing: 80 games"));
}

#[test]
fn tuned_weights_and_tips_load_and_still_beat_the_bot_that_stands_for_people() {
    let sandbox = with_sample("strategies-1", "bots");
    sandbox.run(
        "tournament -v finkel+pieces=3 -s bots/tips.toml -s bots/tuned.toml --gauntlet human \
         --games 2000 --no-skill-curve --out run",
    );
    for row in sandbox.csv("run/standings.csv").iter().filter(|row| row["strategy"] != "human") {
        assert!(number(row, "win_rate_low") > 0.55, "{row:?}");
    }
}

#[test]
fn a_table_with_hands_opens_and_gives_what_solving_anew_does() {
    let line = "analyze leftovers+pieces=1 3/6/D/held=:2 --json";
    let [(old, notes), (new, _)] = [with_sample("tables-1-hands", "cache"), Sandbox::new()]
        .map(|sandbox| sandbox.exits(0, line));
    let [old, new] = [old, new].map(|out| {
        serde_json::from_str::<serde_json::Value>(&out).unwrap()["light_win"].as_f64().unwrap()
    });
    assert!(notes.is_empty() && (old - new).abs() < 1e-4, "{notes}");
}
