//! A run depends on nothing that may change beside it: the cache, a bot's files, another run, or
//! an interruption.

use std::fs;

use crate::sandbox::{Sandbox, eventually};

const DUEL: &str = "tournament -v finkel+pieces=2 -s greedy -s random --no-skill-curve --out run";

#[test]
fn a_run_and_its_merged_shards_keep_their_trained_bots() {
    let line = "tournament -v finkel+pieces=2 -s learned+budget=20k -s random --luck-adjust \
                --yardstick learned --budget 10k --games-csv --no-skill-curve";
    let sandbox = Sandbox::new();
    for shard in 0..2 {
        sandbox.run(&format!("{line} --games 20 --shard {shard}/2 --out {shard}"));
    }
    sandbox.run(&format!("{line} --games 40 --out whole"));
    sandbox.run("cache remove --all");
    for line in [
        "merge 0 1 --out run".into(),
        "replay run --game 3 --all".into(),
        format!("{line} --games 40 --out run --resume"),
    ] {
        assert!(!sandbox.exits(0, &line).1.contains("Training"), "{line}");
    }
    assert_eq!(sandbox.read("run/games.csv"), sandbox.read("whole/games.csv"));
    let is_bot = |entry: fs::DirEntry| entry.path().extension().is_some_and(|kind| kind == "bot");
    assert!(!fs::read_dir(sandbox.path("cache")).unwrap().flatten().any(is_bot));
}

#[test]
fn a_finer_table_serves_perfect_play_and_a_run_keeps_to_the_table_that_it_began_with() {
    let sandbox = Sandbox::new();
    let line = "tournament -v finkel+pieces=2 -s perfect -s random --no-skill-curve --out run";
    sandbox.run("solve finkel+pieces=2 --tolerance 1e-7");
    for line in [line, "analyze finkel+pieces=2", "review run --games 2"] {
        assert!(!sandbox.exits(0, line).1.contains("Solving"), "{line}");
    }
    sandbox.run("cache remove --all");
    sandbox.run("replay run --game 1 --all");
    let cache = sandbox.run("cache");
    assert!(cache.contains("1e-7") && !cache.contains("1e-6"), "{cache}");
}

#[test]
fn values_that_do_not_settle_are_refused_and_not_kept() {
    let sandbox = Sandbox::new();
    let variant = "'finkel+pieces=1+dice={0=20000,1=1}'";
    for line in [format!("solve {variant}"), format!("analyze {variant} 3/9/L")] {
        sandbox.refuses(&line, &["do not settle"]);
    }
    assert!(!sandbox.run("cache").contains("table for"));
}

#[cfg(unix)]
#[test]
fn an_edited_script_is_not_the_same_bot() {
    let sandbox = crate::outside_bots::with_fake(crate::outside_bots::ANSWER, "");
    let line = "tournament -v finkel+pieces=2 -s bots/fake.toml -s random --no-skill-curve";
    sandbox.run(&format!("{line} --games 4 --out run"));
    sandbox.run(&format!("{line} --games 8 --out run --resume"));
    sandbox.run(&format!("{line} --games 8 --shard 0/2 --out 0"));
    sandbox.write("bots/fake.sh", sandbox.read("bots/fake.sh") + "\n# better");
    sandbox.refuses(&format!("{line} --games 12 --out run --resume"), &["`fake.sh` was edited"]);
    sandbox.run(&format!("{line} --games 8 --shard 1/2 --out 1"));
    sandbox.refuses("merge 0 1 --out merged", &["`fake.sh` was edited"]);
}

#[test]
fn a_run_on_a_node_whose_locks_are_not_seen_keeps_others_out_until_it_falls_silent() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{DUEL} --games 10"));
    let resume = format!("{DUEL} --games 20 --resume");
    sandbox.write("run/run.lease-1", "another-node\n0");
    std::thread::scope(|scope| {
        let others = scope.spawn(|| {
            for line in [&resume, "plot run"] {
                sandbox.refuses(line, &["another run"]);
            }
        });
        for beat in (1..).take_while(|_| !others.is_finished()) {
            sandbox.write("run/run.lease-1", format!("another-node\n{beat}"));
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
    });
    sandbox.run(&resume);
    assert_eq!(sandbox.csv("run/standings.csv")[0]["games"], "20");
    assert!(!sandbox.path("run/run.lease-1").exists() && !sandbox.path("run/run.lease-2").exists());
}

#[cfg(unix)]
#[test]
fn a_run_that_has_lost_its_lease_stops_writing() {
    let sandbox = Sandbox::new();
    let line = format!("{DUEL} --games 1e12 --threads 1");
    let mut run = crate::signals::Running::start(&sandbox, &line);
    eventually("the run never began", || sandbox.path("run/journal/entries.log").exists());
    fs::remove_file(sandbox.path("run/run.lease-1")).unwrap();
    assert_eq!(run.exit_code(), Some(2));
    assert!(sandbox.read("err.txt").contains("taken over"));
}

#[cfg(unix)]
#[test]
fn an_interruption_while_moves_are_rewritten_loses_no_finished_result() {
    let sandbox = Sandbox::new();
    let line = |games: u32| format!("{DUEL} --moves-csv --threads 1 --games {games} --resume");
    let hidden = || {
        let entries = fs::read_dir(sandbox.path("run")).unwrap().flatten();
        entries
            .map(|entry| entry.path())
            .filter(|path| path.to_string_lossy().ends_with(".partial"))
    };
    let is_writing_moves = || {
        let mut files = hidden().flat_map(fs::read_dir).flatten().flatten();
        files.any(|file| file.metadata().is_ok_and(|file| file.len() > 1 << 20))
    };
    sandbox.run(&line(20_000));
    let moves = sandbox.read("run/moves.csv");
    for (games, place) in [(20_000, "run/moves.csv"), (24_000, "run/previous/moves.csv")] {
        let mut run = crate::signals::Running::start(&sandbox, &line(games));
        eventually("moves.csv was never begun", is_writing_moves);
        run.signal("INT");
        assert_eq!(run.exit_code(), Some(1));
        assert!(sandbox.read(place) == moves);
        let standing = &sandbox.csv("run/standings.csv")[0];
        assert!(standing["games"] == games.to_string() && !standing.contains_key("partial"));
        assert_eq!(hidden().count(), 0);
    }
    assert!(!sandbox.path("run/moves.csv").exists());
    sandbox.run(&line(24_000));
    assert!(!sandbox.path("run/previous").exists() && sandbox.path("run/moves.csv").exists());
}
