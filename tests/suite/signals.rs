//! What a signal does to a game, a run and the server.
#![cfg(unix)]

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use crate::sandbox::{Sandbox, eventually};

/// A command that runs with its output in `out.txt` and `err.txt`, and is killed if a test fails.
pub struct Running(pub Child);

impl Running {
    pub fn start(sandbox: &Sandbox, line: &str) -> Self {
        Self::spawn(sandbox, sandbox.command(line))
    }

    fn under_nohup(sandbox: &Sandbox, line: &str) -> Self {
        let urlab = sandbox.command(line);
        let mut nohup = Command::new("nohup");
        nohup.arg(urlab.get_program()).args(urlab.get_args());
        nohup.current_dir(sandbox.path("")).env("URLAB_CACHE", sandbox.path("cache"));
        Self::spawn(sandbox, nohup)
    }

    fn spawn(sandbox: &Sandbox, mut command: Command) -> Self {
        let file = |name: &str| File::create(sandbox.path(name)).unwrap();
        Self(
            command
                .stdin(Stdio::piped())
                .stdout(file("out.txt"))
                .stderr(file("err.txt"))
                .spawn()
                .unwrap(),
        )
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Its input stays open meanwhile, so that the end of input is not what stops it.
    pub fn exit_code(&mut self) -> Option<i32> {
        let _input = self.0.stdin.take();
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Tests that are themselves run under `nohup` pass that on to urlab.
fn stopping_signals() -> Vec<&'static str> {
    let survives_hang_up =
        Command::new("sh").args(["-c", "kill -s HUP $$"]).status().unwrap().success();
    if survives_hang_up { vec!["INT", "TERM"] } else { vec!["INT", "TERM", "HUP"] }
}

#[test]
fn a_signal_saves_the_game_as_it_stands() {
    for signal in stopping_signals() {
        let sandbox = Sandbox::new();
        let line =
            "play finkel+dice={2=1}+exit=overshoot --against human --seat light --save game.toml";
        let mut game = Running::start(&sandbox, line);
        game.0.stdin.as_mut().unwrap().write_all(b"1\n1\n1\nundo\n1\nundo\nsync\n").unwrap();
        eventually("the game never got there", || {
            sandbox.read("out.txt").contains("`sync` is not a choice")
        });
        game.signal(signal);
        assert_eq!(game.exit_code(), Some(1), "{signal}");
        let record: toml::Table = sandbox.read("game.toml").parse().unwrap();
        assert_eq!(record["turns"], vec!["light 2: 0 to 2", "dark 2: 0 to 2"].into(), "{signal}");
        assert!(sandbox.read("err.txt").contains("Saved the game to game.toml"));
    }
}

/// A run whose bot makes no choice until there is a file `go`.
fn held_run(sandbox: &Sandbox) -> &'static str {
    let script = r#"read -r _; echo '{"protocol":1}'
        while read -r line; do
            case $line in *'"type":"choose"'*)
                : > asked
                until [ -e go ]; do sleep 0.01; done
                id=${line#*\"id\":}; echo "{\"id\":${id%%,*},\"choice\":0}"
            esac
        done"#;
    sandbox.write("held.sh", script);
    sandbox.write("held.toml", "kind = 'external'\ncommand = ['sh', 'held.sh']\ntimeout = 600");
    "tournament -v finkel+pieces=2 -s held.toml -s random --games 20 --no-skill-curve --out run"
}

#[test]
fn a_signal_interrupts_a_run() {
    for signal in stopping_signals() {
        let sandbox = Sandbox::new();
        let mut run = Running::start(&sandbox, held_run(&sandbox));
        eventually("the bot was never asked", || sandbox.path("asked").exists());
        run.signal(signal);
        assert_eq!(run.exit_code(), Some(1), "{signal}");
        assert!(sandbox.read("err.txt").contains("--resume"), "{signal}");
    }
}

#[test]
fn under_nohup_a_run_outlives_a_hang_up() {
    let sandbox = Sandbox::new();
    let mut run = Running::under_nohup(&sandbox, held_run(&sandbox));
    eventually("the bot was never asked", || sandbox.path("asked").exists());
    run.signal("HUP");
    sandbox.write("go", "");
    assert_eq!(run.exit_code(), Some(0), "{}", sandbox.read("err.txt"));
    assert_eq!(sandbox.csv("run/standings.csv")[0]["games"], "20");
}

#[test]
fn under_nohup_the_server_outlives_a_hang_up_and_still_obeys_sigterm() {
    let sandbox = Sandbox::new();
    let mut server = Running::under_nohup(&sandbox, "serve --port 0 --no-open");
    eventually("the server never started", || sandbox.read("out.txt").ends_with("/\n"));
    let address = sandbox.read("out.txt").replace("http://", "").replace("/\n", "");
    server.signal("HUP");
    for _ in 0..20 {
        let mut stream = std::net::TcpStream::connect(&address).unwrap();
        write!(stream, "GET /api/menu HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n")
            .unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    }
    server.signal("TERM");
    assert_eq!(server.exit_code(), Some(0));
}
