//! Merging shards that are damaged or many, submitting to a stand-in for Slurm, and a cache with no
//! locks.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use crate::sandbox::{Sandbox, eventually};

const SOLO: &str = "tournament -v finkel+pieces=1 -s random --games 40 --no-skill-curve";

#[test]
fn merge_refuses_a_shard_that_lost_any_kind_of_line_and_says_how_to_mend_it() {
    let tournament = "tournament -v finkel+pieces=1 -s greedy -s random --games 12 --exact";
    let sweep = "sweep finkel+pieces=1 --vary dice=d3,d4,4-binary --games 20";
    for (command, kinds) in
        [(tournament, &["play/", "skill/", "exact/"][..]), (sweep, &["/self/", "/solved/"])]
    {
        let sandbox = Sandbox::new();
        for shard in 0..3 {
            sandbox.run(&format!("{command} --shard {shard}/3 --out {shard}"));
        }
        sandbox.run(&format!("{command} --out whole"));
        for kind in kinds {
            let shard = if *kind == "exact/" { 0 } else { 1 };
            let journal = format!("{shard}/journal/entries.log");
            sandbox.write(&journal, sandbox.read(&journal).replace(kind, "damage"));
            let (_, message) = sandbox.exits(2, "merge 0 1 2 --out merged");
            assert!(
                message.contains(&format!("damaged: {shard} (shard {shard}/3)\n")),
                "{kind}: {message}"
            );
            assert!(!sandbox.path("merged").exists());
            sandbox.run(message.rsplit_once("  urlab ").unwrap().1);
        }
        sandbox.run("merge 0 1 2 --out merged");
        assert_eq!(sandbox.read("merged/skill.csv"), sandbox.read("whole/skill.csv"));
    }
}

#[test]
fn merge_refuses_a_shard_whose_single_games_are_damaged_before_it_writes() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{SOLO} --games-csv --shard 0/1 --out part"));
    let mut files =
        fs::read_dir(sandbox.path("part/journal")).unwrap().map(|entry| entry.unwrap().path());
    fs::write(files.find(|path| path.extension().unwrap() == "games").unwrap(), "torn").unwrap();
    sandbox.refuses("merge part --out merged", &["part (shard 0/1)"]);
    assert!(!sandbox.path("merged").exists());
}

#[test]
fn merge_takes_more_shards_than_it_may_open_files() {
    let sandbox = Sandbox::new();
    for shard in 0..20 {
        sandbox.run(&format!("{SOLO} --shard {shard}/20 --out parts/{shard}"));
    }
    let script = "ulimit -n 16; RAYON_NUM_THREADS=1 exec \"$0\" merge parts/* --out merged";
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_urlab")])
        .current_dir(sandbox.path(""))
        .output();
    assert!(output.as_ref().unwrap().status.success(), "{output:?}");
    assert_eq!(sandbox.csv("merged/pairings.csv")[0]["games"], "40");
}

/// Submits to a Slurm that allows 16 tasks an array and numbers its jobs from 1. Returns the output
/// and sbatch's calls.
fn submit(sandbox: &Sandbox, options: &str) -> (String, Vec<Vec<String>>) {
    let sbatch = "#!/bin/sh\necho \"$*\" >>calls\njob=0\nwhile read -r _; do job=$((job + 1)); \
                  done <calls\ncase \" $* \" in *' --quiet '* | *' -Q'*) ;; *' -M '*) echo \
                  \"$job;east\" ;; *) echo $job ;; esac\n";
    for (name, script) in
        [("bin/sbatch", sbatch), ("bin/scontrol", "#!/bin/sh\necho 'MaxArraySize   = 16'\n")]
    {
        sandbox.write(name, script);
        fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = sandbox.command(&format!("submit --out jobs {options} -- --json {SOLO}"));
    let output = command.env("PATH", sandbox.path("bin")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let calls = sandbox.read("jobs/logs/calls");
    let calls = calls.lines().map(|call| call.split(' ').map(String::from).collect()).collect();
    (String::from_utf8(output.stdout).unwrap(), calls)
}

fn has(call: &[String], word: &str) -> bool {
    call.iter().any(|given| given == word)
}

#[test]
fn options_that_pick_or_delay_tasks_do_not_reach_the_merge_however_they_are_written() {
    for options in [
        "--array=0-15%4 --dependency=afterok:77 --quiet",
        "--arr 0-15%4 --dep afterok:77 --qui",
        "-Qa0-15%4 -d afterok:77",
        "-a %4 -Qdafterok:77",
    ] {
        let flags: Vec<String> =
            options.split(' ').map(|word| format!("--sbatch={word}")).collect();
        let (_, calls) =
            submit(&Sandbox::new(), &format!("--shards 16 {} --sbatch=--time=5", flags.join(" ")));
        let [array, merge] = &calls[..] else { panic!("{calls:?}") };
        assert!(has(array, "--array=0-15%4") && has(array, "--time=5"), "{array:?}");
        assert!(array.join(" ").contains("afterok:77"), "{array:?}");
        assert!(has(merge, "--dependency=afterok:1") && has(merge, "--time=5"), "{merge:?}");
        assert!(!merge.iter().any(|word| word.contains("%4") || word.contains(":77")), "{merge:?}");
    }
}

#[test]
fn too_many_shards_for_one_array_go_in_several_on_one_cluster() {
    let sandbox = Sandbox::new();
    let (text, calls) = submit(&sandbox, "--shards 20 --sbatch=-M --sbatch=east,west");
    assert!(text.contains("job 3 on east"), "{text}");
    let [first, second, merge] = &calls[..] else { panic!("{calls:?}") };
    assert!(
        has(first, "--array=0-15") && has(second, "--array=0-3") && has(second, "--clusters=east")
    );
    assert!(has(merge, "--dependency=afterok:1:2") && has(merge, "--clusters=east"));
    let mut task = Command::new("sh");
    let output =
        task.args(&second[second.len() - 2..]).env("SLURM_ARRAY_TASK_ID", "3").output().unwrap();
    assert!(output.status.success() && output.stdout.starts_with(b"{"), "{output:?}");
    assert!(sandbox.read("jobs/shards/19/run.toml").contains("shard = \"19/20\""));
}

#[test]
fn options_that_cannot_work_are_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    for (option, cause) in
        [("--array=0-4", "0 to 3"), ("--test-only", "would not queue"), ("long", "not an option")]
    {
        sandbox.refuses(
            &format!("submit --shards 4 --dry-run --sbatch={option} --out jobs -- {SOLO}"),
            &[cause],
        );
    }
    assert!(!sandbox.path("jobs").exists());
}

#[test]
fn a_solve_survives_another_that_gets_past_its_lock_and_continues_after_a_kill() {
    const SOLVE: &str = "solve finkel+pieces=3 --threads 1";
    let sandbox = Sandbox::new();
    let entries = || {
        fs::read_dir(sandbox.path("cache")).into_iter().flatten().map(|entry| entry.unwrap().path())
    };
    let workspaces =
        || entries().filter(|path| path.extension().is_some_and(|kind| kind == "work"));
    let has_layers =
        || workspaces().any(|path| fs::read_dir(path).is_ok_and(|files| files.count() > 2));
    let mut first =
        sandbox.command(SOLVE).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually("no layer was finished", has_layers);
    first.kill().unwrap();
    first.wait().unwrap();
    let killed = workspaces().next().unwrap();

    let second =
        sandbox.command(SOLVE).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually("the killed solve's work was not taken over", || !killed.exists());
    // With the lock's file gone, the third run locks a new one and so does not wait.
    fs::remove_dir_all(sandbox.path("cache/locks")).unwrap();
    let third = sandbox.run(SOLVE);
    let second = second.wait_with_output().unwrap();
    assert!(
        second.status.success() && String::from_utf8_lossy(&second.stderr).contains("Continuing"),
        "{second:?}"
    );
    assert_eq!(String::from_utf8_lossy(&second.stdout), third);
    assert_eq!(workspaces().count(), 0);
}

#[test]
fn picked_shards_beyond_the_largest_array_go_in_arrays_of_their_own() {
    let (_, calls) = submit(&Sandbox::new(), "--shards 40 --sbatch=--array=3,15-17,34-39:5%2");
    let arrays: Vec<String> = calls[..3]
        .iter()
        .map(|call| {
            let array = call.iter().find(|word| word.starts_with("--array")).unwrap();
            format!("{array} {}", call.last().unwrap().parse().unwrap_or(0))
        })
        .collect();
    assert_eq!(arrays, ["--array=3,15%2 0", "--array=0-1%2 16", "--array=2,7%2 32"]);
}

#[test]
fn an_edited_script_is_submitted_only_for_the_command_that_it_runs() {
    let sandbox = Sandbox::new();
    let line = format!("submit --shards 2 --dry-run --out jobs -- {SOLO}");
    sandbox.run(&line);
    let edited = sandbox.read("jobs/shards.sh").replace("set -eu", "set -eu\nmodule load rust");
    sandbox.write("jobs/shards.sh", &edited);
    sandbox.run(&line);
    for other in [format!("{line} --seed 2"), line.replace("--shards 2", "--shards 3")] {
        sandbox.refuses(&other, &["another command", "shards.new.sh"]);
    }
    assert_eq!(sandbox.read("jobs/shards.sh"), edited);
}
