//! Runs that are killed, interrupted, starved of disk, extended, or split into shards all end in
//! the same bytes.

use std::process::Stdio;
use std::time::Duration;

use urlab::Rng;

use crate::sandbox::{Sandbox, eventually};

const TOURNAMENT: &str =
    "tournament -v finkel+pieces=4 -v tablet -s greedy -s expectimax+depth=1 -s random --games-csv";
const SWEEP: &str = "sweep finkel-betting+pieces=2 --vary betting.ante=1,3 --vary \
                     dice=d4,4-binary,d3 --budget 20k --games 100";

fn assert_same_sheets(sandbox: &Sandbox, folder: &str) {
    let sheets = |folder: &str| {
        let names = std::fs::read_dir(sandbox.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let sheets = names.filter(|name| name.contains(".csv") || name.contains(".partial"));
        sheets
            .map(|name| (sandbox.read(&format!("{folder}/{name}")), name))
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert!(sheets("whole").len() >= 3 && sheets("whole") == sheets(folder), "{folder}");
}

#[test]
fn a_run_killed_at_many_moments_resumes_to_the_same_bytes() {
    let design =
        "design finkel+pieces=2 --vary rosettes=1..3 --candidates 6 --budget 50k --games 200";
    for command in [&format!("{TOURNAMENT} --games 2000"), SWEEP, design] {
        let sandbox = Sandbox::new();
        let mut rng = Rng::new(7);
        sandbox.run(&format!("{command} --out whole"));
        std::fs::remove_dir_all(sandbox.path("cache")).ok();
        for longest in [3, 10, 30, 60, 100, 300, 500, 500, 700, 700] {
            let mut run = sandbox
                .command(&format!("{command} --out run --resume"))
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            std::thread::sleep(Duration::from_millis(rng.below(longest).into()));
            run.kill().and_then(|()| run.wait()).unwrap();
        }
        sandbox.run(&format!("{command} --out run --resume"));
        assert_same_sheets(&sandbox, "run");
    }
}

#[test]
fn a_finished_run_is_extended_by_only_the_new_games_and_survives_a_torn_journal() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{TOURNAMENT} --games 300 --out whole"));
    sandbox.run(&format!("{TOURNAMENT} --games 100 --out run"));
    assert!(
        sandbox
            .exits(0, &format!("{TOURNAMENT} --games 300 --out run --resume"))
            .1
            .contains("Playing: 1,200 games")
    );
    assert_same_sheets(&sandbox, "run");
    let journal = sandbox.read("run/journal/entries.log").replace("\"games\":150", "\"games\":151");
    sandbox.write("run/journal/entries.log", &journal[..journal.len() - 700]);
    let rows =
        std::fs::read_dir(sandbox.path("run/journal")).unwrap().map(|entry| entry.unwrap().path());
    rows.filter(|path| path.extension().unwrap() == "games")
        .take(2)
        .for_each(|path| std::fs::write(path, "torn").unwrap());
    assert!(
        sandbox
            .exits(0, &format!("{TOURNAMENT} --games 300 --out run --resume"))
            .1
            .contains("torn or damaged")
    );
    assert_same_sheets(&sandbox, "run");
}

#[test]
fn resuming_says_what_was_changed() {
    let sandbox = Sandbox::new();
    let write = |pieces: u8, word: &str| {
        sandbox.write("mine.toml", format!("pieces = {pieces}"));
        sandbox.write("bot.toml", format!("prefer = ['{word}']"));
    };
    let command = "tournament -v mine.toml -s bot.toml --out run --resume --games";
    write(2, "front");
    sandbox.run(&format!("{command} 20"));
    let before = sandbox.read("run/standings.csv");
    for (more, cause) in [
        ("20 --seed 2", "the seed"),
        ("10", "fewer"),
        ("20 --games-csv", "--games-csv"),
        ("20 --shard 0/2", "shard"),
    ] {
        sandbox.refuses(&format!("{command} {more}"), &[cause]);
    }
    write(3, "back");
    sandbox.refuses(
        &format!("{command} 20"),
        &["the rules of mine (`pieces`)", "the bot bot (`prefer`)"],
    );
    assert_eq!(sandbox.read("run/standings.csv"), before);
}

#[cfg(unix)]
#[test]
fn a_signal_writes_partial_results_even_in_a_game_that_takes_for_ever_and_the_folder_has_one_writer()
 {
    let slow = "tournament -s greedy -s random -s rollout+rollouts=1m --games 1000";
    for (signal, command, sheet) in [
        ("INT", slow, "pairings"),
        ("TERM", "compare finkel+pieces=1 murray --budget 100k --games 2000", "balance"),
    ] {
        let sandbox = Sandbox::new();
        let run = sandbox
            .command(&format!("{command} --out 'my run'"))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let journal = || {
            std::fs::read_to_string(sandbox.path("my run/journal/entries.log")).unwrap_or_default()
        };
        eventually("the run never began", || {
            journal().matches("/solved/").count() == 2 || signal == "INT" && !journal().is_empty()
        });
        sandbox.refuses(&format!("{command} --out 'my run' --resume"), &["another run"]);
        std::thread::sleep(Duration::from_secs(1));
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -s {signal} {}", run.id())])
            .status()
            .unwrap();
        let output = run.wait_with_output().unwrap();
        let notes = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1)
                && notes.contains(&format!("urlab {}", &command[..7]))
                && notes.contains("--out 'my run' --resume"),
            "{notes}"
        );
        assert_eq!(sandbox.csv(&format!("my run/{sheet}.csv"))[0]["partial"], "true");
        assert!(sandbox.read("my run/report.html").contains("partial"));
        sandbox.run("plot 'my run'");
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_and_loses_nothing() {
    let sandbox = Sandbox::new();
    let command = format!("{TOURNAMENT} --games 1000");
    sandbox.run(&format!("{command} --out whole"));
    // A limit on the size of files fails writes as a full disk does.
    for blocks in [0, 8, 30, 60, 400] {
        let script =
            format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {command} --out run --resume");
        let mut limited = std::process::Command::new("sh");
        let output = limited
            .args(["-c", &script, env!("CARGO_BIN_EXE_urlab")])
            .current_dir(sandbox.path(""))
            .output()
            .unwrap();
        assert!(
            output.status.code() == Some(1)
                && String::from_utf8_lossy(&output.stderr).contains("cannot write"),
            "{output:?}"
        );
    }
    sandbox.run(&format!("{command} --out run --resume"));
    assert_same_sheets(&sandbox, "run");
}

#[test]
fn shards_merge_to_the_bytes_of_the_whole_run_and_no_table_is_solved_twice() {
    let adjusted = "tournament -v finkel+pieces=2 -s greedy --luck-adjust --games 5";
    let exact = "tournament -v finkel+pieces=2 -s greedy -s random -s runner --exact --games 10";
    for command in [&format!("{TOURNAMENT} --games 202"), adjusted, exact, SWEEP] {
        let sandbox = Sandbox::new();
        let mut solves = 0;
        for shard in 0..4 {
            std::fs::remove_dir_all(sandbox.path("cache")).ok();
            solves += sandbox
                .exits(0, &format!("{command} --shard {shard}/4 --out {shard}"))
                .1
                .matches("Solving")
                .count();
        }
        assert!(solves == 3 || command != SWEEP);
        sandbox.run("merge 2 0 3 1 --out merged");
        sandbox.run(&format!("{command} --out whole"));
        assert_same_sheets(&sandbox, "merged");
    }
}

#[test]
fn merge_names_the_shard_that_is_missing_repeated_partial_or_foreign() {
    let sandbox = Sandbox::new();
    for (name, more) in [
        ("a", "--shard 0/2"),
        ("b", "--shard 1/2"),
        ("again", "--shard 0/2"),
        ("third", "--shard 1/3"),
        ("other", "--shard 1/2 --seed 2"),
        ("all", ""),
    ] {
        sandbox
            .run(&format!("tournament -s random --games 10 --no-skill-curve {more} --out {name}"));
    }
    for (folders, cause) in [
        ("a", "missing: 1/2"),
        ("a b a", "a is named twice"),
        ("a again", "a and again are both"),
        ("a third", "number of shards"),
        ("a other", "other is not of the same run"),
        ("all", "not a shard"),
    ] {
        sandbox.refuses(&format!("merge {folders} --out merged"), &[cause]);
    }
    sandbox.write(
        "b/journal/entries.log",
        sandbox.read("b/journal/entries.log").replace("finished", "-"),
    );
    sandbox.refuses("merge a b --out merged", &["partial", "b (shard 1/2)"]);
    sandbox.refuses("tournament --shard 2/2", &["from 0 to N-1"]);
    assert!(!sandbox.path("merged").exists());
}

#[cfg(unix)]
#[test]
fn job_scripts_keep_odd_names_as_words_and_give_the_whole_run() {
    let sandbox = Sandbox::new();
    let name = "a'b $(touch owned) `touch owned`;\"%j";
    sandbox.write(&format!("{name}.toml"), "pieces = 2");
    let quoted = shlex::try_quote(name).unwrap();
    let command = format!("tournament -v {quoted}.toml -s greedy -s random --games 50");
    sandbox.run(&format!("submit --shards 2 --dry-run --out {quoted} -- {command}"));
    for (script, task) in [("shards.sh", "1"), ("shards.sh", "0"), ("merge.sh", "")] {
        let mut shell = std::process::Command::new("sh");
        assert!(
            shell
                .arg(sandbox.path(name).join(script))
                .env("SLURM_ARRAY_TASK_ID", task)
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    sandbox.run(&format!("{command} --out whole"));
    assert_same_sheets(&sandbox, &format!("{name}/merged"));
    assert!(!sandbox.path("owned").exists());
    sandbox.refuses(
        "submit --shards 2 --out jobs -- tournament -v finkle",
        &["did you mean `finkel`"],
    );
    sandbox.refuses("submit --shards 2 --out jobs -- solve finkel", &["can be split"]);
}

#[test]
fn csv_can_have_semicolons_and_decimal_commas() {
    let sandbox = Sandbox::new();
    sandbox
        .run("tournament -s random+blunder=0.5 --games 10 --games-csv --decimal-comma --out run");
    assert!(
        sandbox.read("run/standings.csv").contains("finkel;random+blunder=0.5;20;10;0,500000;")
    );
    assert!(sandbox.read("run/games.csv").starts_with("game;variant;"));
}
