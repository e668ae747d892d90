//! Outside bots, well and badly behaved. The fakes are shell scripts, so that the tests need
//! nothing installed.
#![cfg(unix)]

use crate::sandbox::{Sandbox, eventually, number, some};
use crate::signals::Running;

pub const ANSWER: &str = r#"echo "{\"id\":$id,\"choice\":0}""#;

/// Writes `bots/fake.toml`, whose program does `action` for each `choose`, and logs its process
/// number and its input.
pub fn with_fake(action: &str, keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let script = r#"echo $$ >> pids
        while read -r line; do
            printf '%s\n' "$line" >> input
            case $line in
                *'"type":"hello"'*) echo '{"protocol":1}' ;;
                *'"type":"choose"'*) id=${line#*\"id\":}; id=${id%%,*}; ACTION ;;
            esac
        done"#;
    sandbox.write("bots/fake.sh", script.replace("ACTION", action));
    sandbox
        .write("bots/fake.toml", format!("kind = 'external'\ncommand = ['sh', 'fake.sh']\n{keys}"));
    sandbox
}

fn assert_no_survivor(sandbox: &Sandbox) {
    for pid in some(sandbox.read("bots/pids").lines()) {
        // An orphan that nobody has reaped is dead all the same.
        let is_zombie = || {
            std::fs::read_to_string(format!("/proc/{pid}/stat"))
                .is_ok_and(|stat| stat.contains(") Z "))
        };
        let exists = || {
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -0 {pid}")])
                .output()
                .unwrap()
                .status
                .success()
        };
        eventually("a child outlived the run", || !exists() || is_zombie());
    }
}

const RUN: &str = "tournament -v finkel+pieces=2 -s bots/fake.toml -s random --no-skill-curve \
                   --threads 1 --out run";

#[test]
fn a_sound_bot_is_told_the_rules_once_and_plays_as_the_same_built_in_does() {
    let sandbox = with_fake(ANSWER, "timeout = 30");
    sandbox.run(&format!("{RUN} --games 60 --seed 987654321"));
    let input = sandbox.read("bots/input");
    let messages: Vec<serde_json::Value> =
        input.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((input.matches("hello").count(), &messages[0]["rules"]["pieces"]), (1, &2.into()));
    let seeds: std::collections::HashSet<u64> =
        messages.iter().filter_map(|message| message["seed"].as_u64()).collect();
    assert!(seeds.len() > 50 && !input.contains("987654321"));
    // The first choice is always the rearmost piece's. The dice follow the labels, so the built-in
    // takes the same one.
    sandbox.write("fake.toml", "extends = 'rearguard'");
    sandbox.run(
        "tournament -v finkel+pieces=2 -s fake.toml -s random --no-skill-curve --games 60 --seed \
         987654321 --out same",
    );
    assert_eq!(sandbox.read("run/pairings.csv"), sandbox.read("same/pairings.csv"));
    assert_eq!(sandbox.json("check-bot bots/fake.toml --games 2")["passed"], true);
    assert_no_survivor(&sandbox);
}

#[test]
fn each_kind_of_fault_forfeits_one_game_and_the_bot_is_restarted() {
    for (fault, timeout, cause) in [
        ("sleep 600 & echo $! >> pids; wait", 2, "no answer within"),
        ("while :; do printf ' '; sleep 0.1; done", 2, "no answer within"),
        ("exit 3", 30, "exit status: 3"),
        ("yes | tr -d '\\n'", 30, "flooded its standard output"),
        ("yes", 30, "not a JSON object"),
        ("yes last words | head -c 3000000 >&2", 30, "flooded its standard error"),
        (r#"echo "{\"id\":$id,\"choice\":99}""#, 30, "from 0 to 1"),
        (r#"echo '{"id":0,"choice":0}'"#, 30, "lacks the question's"),
    ] {
        let once = format!(
            "if [ $id = 9 ] && [ ! -e done ]; then : > done; echo last words >&2; {fault}; fi; \
             {ANSWER}"
        );
        let sandbox = with_fake(&once, &format!("timeout = {timeout}"));
        let (_, err) = sandbox.exits(0, &format!("{RUN} --games 20"));
        assert!(err.contains(cause) && err.contains("    last words"), "{fault}: {err}");
        let fake = sandbox
            .csv("run/standings.csv")
            .into_iter()
            .find(|row| row["strategy"] == "fake")
            .unwrap();
        assert_eq!((number(&fake, "faults"), number(&fake, "games")), (1.0, 20.0), "{fault}");
        assert_no_survivor(&sandbox);
    }
}

#[test]
fn repeated_faults_stop_the_run_and_keep_what_was_played_and_plot_starts_nothing() {
    let sandbox =
        with_fake(&format!("[ $id = 20 ] && exit 1; {ANSWER}"), "timeout = 30\nmax_faults = 4");
    let (_, err) = sandbox.exits(1, &format!("{RUN} -s greedy -v tablet --games 1000"));
    assert!(err.contains("`max_faults` of 4"), "{err}");
    let row = &sandbox.csv("run/pairings.csv")[0];
    assert!((1.0..100.0).contains(&number(row, "games")) && row["partial"] == "true");
    let started = sandbox.read("bots/pids");
    sandbox.run("plot run");
    assert!(
        sandbox.read("run/report.html").contains("partial") && sandbox.read("bots/pids") == started
    );
    sandbox.exits(1, "match bots/fake.toml greedy");
    assert!(sandbox.exits(1, "check-bot bots/fake.toml").0.contains("stopped before it answered"));
}

#[test]
fn a_hung_bot_and_its_children_die_even_when_the_run_is_killed() {
    let sandbox = with_fake("sleep 600 & echo $! >> pids; : > hung; wait", "timeout = 600");
    let mut run = sandbox.command(RUN).stderr(std::process::Stdio::null()).spawn().unwrap();
    eventually("the bot never hung", || sandbox.path("bots/hung").exists());
    run.kill().and_then(|()| run.wait()).unwrap();
    assert_no_survivor(&sandbox);
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_leaves_the_process_group_dies_too() {
    let hang = "sh -c 'echo $$ >> pids; : > hung; exec sleep 600'";
    // The last is an orphan in a session of its own.
    for action in [
        format!("timeout 600 {hang}"),
        format!("exec env -i timeout 600 {hang}"),
        format!("(setsid {hang} &); sleep 600"),
    ] {
        for signal in ["TERM", "KILL"] {
            let sandbox = with_fake(&action, "timeout = 600");
            let mut run = Running::start(&sandbox, RUN);
            eventually("the bot never hung", || sandbox.path("bots/hung").exists());
            run.signal(signal);
            run.exit_code();
            assert_no_survivor(&sandbox);
        }
    }
    let sandbox = with_fake(&format!("timeout 600 {hang}"), "timeout = 0.5\nmax_faults = 1");
    sandbox.exits(1, RUN);
    assert_no_survivor(&sandbox);
}

#[test]
fn a_pause_longer_than_the_timeout_is_no_fault() {
    let wait_once =
        format!("[ -e go ] || : > asked; until [ -e go ]; do sleep 0.01; done; {ANSWER}");
    let sandbox = with_fake(&wait_once, "timeout = 5");
    let mut run = Running::start(&sandbox, &format!("{RUN} --games 4"));
    eventually("the bot was never asked", || sandbox.path("bots/asked").exists());
    run.signal("STOP");
    std::thread::sleep(std::time::Duration::from_secs(6));
    // As when a whole job is suspended, the answer comes only after urlab has woken.
    run.signal("CONT");
    sandbox.write("bots/go", "");
    assert_eq!(run.exit_code(), Some(0));
    assert!(
        sandbox.csv("run/standings.csv").iter().all(|row| row["faults"] == "0"),
        "{}",
        sandbox.read("err.txt")
    );
}

#[test]
fn the_first_failed_start_stops_the_run() {
    let sandbox = with_fake(ANSWER, "start_timeout = 1");
    sandbox.write("bots/fake.sh", "echo $$ >> pids; echo still loading >&2; sleep 600");
    let (_, err) = sandbox.exits(1, &format!("{RUN} -v tablet"));
    assert!(
        err.contains("fake was sent `hello` and gave no answer") && err.contains("still loading"),
        "{err}"
    );
    assert_eq!(sandbox.read("bots/pids").lines().count(), 1);
    assert!(!sandbox.path("run").exists());
    assert_no_survivor(&sandbox);

    // This one starts once, and then changes its own script.
    let sandbox =
        with_fake("echo 'echo $$ >> pids' > broken; mv broken fake.sh; exit 1", "timeout = 30");
    let (_, err) = sandbox.exits(1, RUN);
    assert!(
        err.contains("could not be started again") && err.contains("`fake.sh` has been edited")
    );
    assert_eq!(sandbox.read("bots/pids").lines().count(), 1);
}

#[test]
fn a_fault_names_its_game_and_position_and_the_replay_says_who_forfeited() {
    let sandbox =
        with_fake(&format!("[ $id = 40 ] && exit 1; {ANSWER}"), "timeout = 30\nmax_faults = 1000");
    // The outside bot is in the second and third pairings.
    let line = "tournament -v finkel+pieces=2 -s greedy -s random -s bots/fake.toml \
                --no-skill-curve --threads 1";
    let (_, err) = sandbox.exits(0, &format!("{line} --games 12 --games-csv --out run"));
    let forfeits: Vec<_> =
        sandbox.csv("run/games.csv").into_iter().filter(|row| row["forfeit"] == "true").collect();
    assert!(forfeits.len() > 1);

    let warning = err.split_once("In game ").expect(&err).1;
    let (games, place) = warning.split_once(", at ").unwrap();
    let repeats = place.split_once("(and again in").unwrap().1.split_once(')').unwrap().0;
    let named = repeats.split([' ', ',']).filter(|word| word.parse::<u64>().is_ok());
    assert!([games].into_iter().chain(named).eq(forfeits.iter().map(|row| &row["game"])), "{err}");

    for row in some(&forfeits) {
        let seat = if row["light"] == "fake" { "light" } else { "dark" };
        let replay = format!("replay run --game {}", row["game"]);
        let text = sandbox.run(&format!("{replay} --all --save game.toml --overwrite"));
        assert!(
            text.contains(&format!("fake ({seat}) forfeits after {} rolls", row["rolls"])),
            "{text}"
        );
        let game = sandbox.json(&replay);
        assert_eq!([&game["forfeited_by"], &game["winner"]], [seat, &row["winner"]]);
        assert_eq!(sandbox.json("replay game.toml"), game);
        if row["game"] == games {
            let position =
                game["turns"].as_array().unwrap().last().unwrap()["position"].as_str().unwrap();
            assert!(place.starts_with(&format!("{position} with a roll of ")), "{err}");
        }
    }
    // Format 1's first reader refuses any other key at the top.
    let record = sandbox.read("game.toml");
    let keys: toml::Table = record.parse().unwrap();
    assert!(keys.keys().eq(["format", "variant", "light", "dark", "turns", "rules", "end"]));
    assert_eq!(keys["format"], 1.into());

    let loser = keys["end"]["forfeited_by"].as_str().unwrap();
    let winner = if loser == "light" { "dark" } else { "light" };
    sandbox.write(
        "game.toml",
        record.replace(&format!("by = \"{loser}"), &format!("by = \"{winner}")),
    );
    sandbox.refuses("replay game.toml", &["cannot forfeit here"]);
}

#[test]
fn the_log_holds_the_exchange_and_a_healthy_bots_standard_error() {
    let sandbox = with_fake(
        &format!("printf thinking >&2; echo \" of $id\" >&2; {ANSWER}"),
        "timeout = 30\nlog = 'log'",
    );
    sandbox.write("bots/log", "kept\n");
    sandbox.run(&format!("{RUN} --games 4"));
    let log = sandbox.read("bots/log");
    let pid = sandbox.read("bots/pids");
    let stream = |name: &str| -> Vec<&str> {
        let prefix = format!("{} {name}: ", pid.trim());
        log.lines().filter_map(|line| line.strip_prefix(&prefix)).collect()
    };
    let input = sandbox.read("bots/input");
    let ids = 1..=input.matches("\"choose\"").count();
    assert!(log.starts_with("kept\n"));
    assert_eq!(stream("stdin"), input.lines().collect::<Vec<_>>());
    assert_eq!(
        stream("stderr"),
        ids.clone().map(|id| format!("thinking of {id}")).collect::<Vec<_>>()
    );
    assert_eq!(
        stream("stdout")[1..],
        ids.map(|id| format!(r#"{{"id":{id},"choice":0}}"#)).collect::<Vec<_>>()
    );
    assert_eq!(stream("note"), ["game 1", "game 2", "game 3", "game 4"]);
    assert!(!sandbox.read("run/run.toml").contains("log ="));
    sandbox.refuses(
        "check-bot bots/fake.toml+log=no/where.txt",
        &["cannot write the log no/where.txt"],
    );
}

#[test]
fn a_program_starts_only_when_named_and_without_a_shell() {
    let sandbox = Sandbox::new();
    sandbox.write("strategies/greedy.toml", "kind = 'external'\ncommand = ['touch', '../started']");
    sandbox.refuses("tournament", &["`-s greedy`"]);
    sandbox.run("strategies");
    sandbox.write("shell.toml", "kind = 'external'\ncommand = ['touch started; true']");
    sandbox.refuses("tournament -s shell.toml", &["cannot start"]);
    sandbox.write("text.toml", "kind = 'external'\ncommand = 'python3 bot.py'");
    sandbox.refuses("tournament -s text.toml", &["[\"python3\", \"bot.py\"]"]);
    assert!(!sandbox.path("started").exists() && !sandbox.path("results").exists());
}

#[test]
fn check_bot_warns_of_a_bot_that_does_not_repeat_or_never_flushes() {
    let sandbox = with_fake(r#"echo "{\"id\":$id,\"choice\":$((id / 7 % 2))}""#, "timeout = 30");
    assert!(
        sandbox.run("check-bot bots/fake.toml -v finkel --games 2").contains("will not repeat")
    );
    sandbox.write(
        "mute.toml",
        "kind = 'external'\ncommand = ['sh', '-c', 'cat > /dev/null; :']\nstart_timeout = 0.2",
    );
    assert!(sandbox.exits(1, "check-bot mute.toml").0.contains("flushed"));
}

#[test]
fn a_tournaments_games_replay_by_number_without_asking_an_outside_bot_again() {
    // Its choices depend on the process, so they cannot be made again.
    let sandbox = with_fake(
        r#"case $line in *'},{'*) n=$((($$ + id) % 2)) ;; *) n=0 ;; esac; echo "{\"id\":$id,\"choice\":$n}""#,
        "timeout = 30",
    );
    sandbox.run(&format!("{RUN} -v tablet -s greedy --games 4 --games-csv"));
    let games = sandbox.csv("run/games.csv");
    let pids = sandbox.read("bots/pids");
    assert_eq!(games.len(), 24);
    for row in games {
        let game = sandbox.json(&format!("replay run --game {}", row["game"]));
        for column in ["variant", "light", "dark", "winner", "rolls"] {
            assert_eq!(game[column].to_string().trim_matches('"'), row[column], "{row:?}");
        }
    }
    assert_eq!(sandbox.read("bots/pids"), pids);
    sandbox.refuses("replay run --game 25", &["1 to 24"]);
}
