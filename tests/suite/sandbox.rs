//! The real binary in an empty folder with an empty cache.

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

pub struct Sandbox(tempfile::TempDir);

pub type Row = HashMap<String, String>;

pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// The items, of which there must be at least one. A check of each would otherwise pass on none.
#[track_caller]
pub fn some<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    let mut items = items.into_iter().peekable();
    assert!(items.peek().is_some(), "there is nothing to check");
    items
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The rows of a file, which must have some.
    #[track_caller]
    pub fn csv(&self, name: &str) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.path(name)).unwrap();
        some(reader.deserialize().map(Result::unwrap)).collect()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_urlab"));
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .env("URLAB_CACHE", self.path("cache"));
        command
    }

    /// Standard output and standard error, from a run that must exit with this code.
    pub fn exits(&self, code: i32, line: &str) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "urlab {line}\n{err}");
        (out, err)
    }

    pub fn run(&self, line: &str) -> String {
        self.exits(0, line).0
    }

    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    /// Checks that a command is refused as bad input with a message that has each of these parts.
    pub fn refuses(&self, line: &str, parts: &[&str]) {
        let (out, err) = self.exits(2, line);
        assert_eq!(out, "");
        for part in parts {
            assert!(err.contains(part), "urlab {line}: no {part:?} in\n{err}");
        }
    }
}

pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(120), "{what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
