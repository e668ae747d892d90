//! Contests between entrants that do not all behave.

use crate::sandbox::{Row, Sandbox, number};

const CONTEST: &str =
    "tournament -v finkel+pieces=2 --entrants class --games 40 --no-skill-curve --out run";

/// A bot that runs a command before each answer, and always takes the first choice.
fn script(before: &str) -> String {
    format!(
        r#"while read -r line; do case $line in
*'"type":"hello"'*) echo '{{"protocol": 1}}' ;;
*'"type":"choose"'*) id=${{line#*'"id":'}}; {before}; echo "{{\"id\": ${{id%%,*}}, \"choice\": 0}}" ;;
esac; done"#
    )
}

fn class(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| sandbox.write(&format!("class/{name}"), text));
    sandbox
}

fn row(sandbox: &Sandbox, bot: &str) -> Row {
    sandbox.csv("run/standings.csv").into_iter().find(|row| row["strategy"] == bot).expect(bot)
}

#[test]
fn the_rest_play_on_as_if_the_broken_had_never_entered() {
    let quiet = script(":");
    let sound = [
        ("ada.sh", &*quiet),
        ("bo.toml", "prefer = ['capture']"),
        ("cy/main.sh", &quiet),
        ("cy/help.sh", ""),
    ];
    let noisy = script("echo '<b>thinking'");
    let broken = [
        ("typo.toml", "prefer = ['captuer']"),
        ("cheat.toml", "extends = 'perfect'"),
        ("noisy.sh", &noisy),
        ("dead.sh", "exit 3"),
        ("notes.txt", "no bot"),
    ];
    let [clean, all] = [class(&sound), class(&[&sound[..], &broken].concat())];
    clean.run(CONTEST);
    assert!(all.exits(0, CONTEST).1.contains("notes.txt"));
    assert_eq!(all.read("run/pairings.csv"), clean.read("run/pairings.csv"));
    assert_eq!(all.csv("run/standings.csv").len(), 7);
    for bot in ["ada", "bo", "cy"] {
        assert_eq!(
            [&row(&all, bot)["status"], &row(&all, bot)["elo"]],
            ["ok", &row(&clean, bot)["elo"]]
        );
    }
    assert!(number(&row(&all, "ada"), "ms_per_choice") > 0.0);
    for (bot, reason) in
        [("typo", "captuer"), ("cheat", "experts"), ("noisy", "10 faults"), ("dead", "hello")]
    {
        let row = row(&all, bot);
        assert!(row["status"].contains(reason) && row["elo"].is_empty(), "{row:?}");
        assert!(all.read(&format!("run/feedback/{bot}.html")).contains(reason), "{bot}");
    }
    let page = all.read("run/feedback/noisy.html");
    assert!(
        page.contains("It answered") && page.contains("choose") && !page.contains("<b>thinking")
    );
    let page = all.read("run/feedback/ada.html");
    assert!(
        page.contains("costliest kinds")
            && page.contains("marked in blue")
            && !page.contains("prefer")
    );
    assert!(all.path("run/feedback/charts/ada-mistake-0-0.png").exists());
    all.run("plot run");
}

#[test]
fn only_a_changed_entrants_games_are_played_again() {
    let files = [
        ("ada.sh", &*script(":")),
        ("bo.toml", "prefer = ['front']"),
        ("cy.toml", "prefer = ['back']"),
        ("di.sh", &script("echo no")),
    ];
    let sandbox = class(&files);
    sandbox.run(CONTEST);
    let resume = |games: &str| {
        let notes = sandbox.exits(0, &format!("{CONTEST} --resume")).1;
        assert!(
            notes.contains(&format!("Playing: {games} games")) && !notes.contains("Playing on"),
            "{notes}"
        );
    };
    resume("0");
    sandbox.write("class/bo.toml", "prefer = ['capture']");
    resume("80");
    sandbox.write("class/di.sh", script("true"));
    resume("120");
    std::fs::remove_file(sandbox.path("class/ada.sh")).unwrap();
    resume("0");
    sandbox.run(&CONTEST.replace("--out run", "--out fresh"));
    assert_eq!(sandbox.read("run/pairings.csv"), sandbox.read("fresh/pairings.csv"));
    sandbox.refuses(
        "tournament -v finkel+pieces=2 -s greedy --games 40 --no-skill-curve --out run --resume",
        &["--entrants"],
    );
}

#[test]
fn the_organisers_limits_hold_and_a_slow_bot_is_named() {
    let own_limits = "kind = 'external'\ncommand = ['sh', 'lazy.sh']\ntimeout = 100\nmax_faults = 1000\nlog = 'own.log'";
    let sandbox = class(&[
        ("lazy.toml", own_limits),
        ("lazy.sh", &script("sleep 60")),
        ("bo.toml", "prefer = ['front']"),
    ]);
    sandbox.run(&format!("{CONTEST} --move-time 0.02"));
    assert!(row(&sandbox, "lazy")["status"].contains("within 20ms"));
    assert_eq!(sandbox.csv("run/standings.csv").len(), 2);
    assert!(!sandbox.path("class/own.log").exists());

    let slow = class(&[("slow.sh", &script("sleep 0.02"))]);
    let notes = slow
        .exits(
            0,
            "tournament -v finkel+pieces=3 -s greedy --entrants class --games 2 --no-skill-curve",
        )
        .1;
    assert!(notes.contains("slow takes"), "{notes}");
}

/// The bot shares one core with so many others that an answer takes several deadlines by the clock.
#[cfg(target_os = "linux")]
#[test]
fn waiting_for_a_core_is_no_fault_but_computing_for_too_long_is() {
    use std::process::Command;

    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let core = allowed.trim().split(['-', ',']).next().unwrap();
    // It computes once, until it has used so many hundredths of a second.
    let computing = |ticks: u32| {
        let used = "read -r _ _ _ _ _ _ _ _ _ _ _ _ _ user system _ </proc/$$/stat";
        let pin = format!("taskset -pc {core} $$ >/dev/null\n");
        pin + &script(&format!("while {used}; [ $((user + system)) -lt {ticks} ]; do :; done"))
    };
    let sandbox = Sandbox::new();
    let check = |name: &str, ticks: u32, code: i32| {
        sandbox.write(&format!("{name}.sh"), computing(ticks));
        sandbox.write(
            &format!("{name}.toml"),
            format!("kind = 'external'\ncommand = ['sh', '{name}.sh']\ntimeout = 0.5"),
        );
        sandbox.exits(code, &format!("check-bot {name}.toml -v finkel+pieces=2 --games 1")).0
    };
    assert!(check("greedy", 1000, 1).contains("no answer within"));
    let hog = || {
        Command::new("timeout")
            .args([
                "20",
                "taskset",
                "-c",
                core,
                "sh",
                "-c",
                &format!("while [ -d '{}' ]; do :; done", sandbox.path("").display()),
            ])
            .spawn()
            .unwrap()
    };
    let hogs: Vec<_> = (0..5).map(|_| hog()).collect();
    check("modest", 25, 0);
    drop(sandbox);
    for mut hog in hogs {
        hog.wait().unwrap();
    }
}

#[test]
fn check_bot_takes_what_a_contest_does() {
    let sandbox = class(&[
        ("ada.sh", &script(":")),
        ("cy/one.sh", &script(":")),
        ("di/a.sh", ""),
        ("di/b.sh", ""),
        ("bo.toml", "prefer = ['front']"),
    ]);
    for entry in ["ada.sh", "cy", "bo.toml"] {
        assert!(sandbox.run(&format!("check-bot class/{entry} --games 1")).starts_with("ok"));
    }
    sandbox.refuses("check-bot class/di", &["a.sh", "`bot` or `main`"]);
}

#[test]
fn moves_answers_each_line_as_it_comes_and_goes_on_after_a_bad_one() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let mut command = Command::new(env!("CARGO_BIN_EXE_urlab"));
    let command = command
        .args(["moves", "finkel+pieces=1", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |line: &str| {
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
        answers.next().unwrap().unwrap().parse::<serde_json::Value>().unwrap()
    };
    assert!(ask("0/0/L 9")["error"].as_str().unwrap().contains("no roll of 9"));
    assert_eq!(ask("0/0/L 2")["moves"][0], "2/0/D");
    assert_eq!(child.wait().unwrap().code(), Some(2));
}
