//! Playing through the library, the terminal, records and the server. The page itself is tested
//! in tests/browser.

mod library;
mod records;
#[allow(dead_code, reason = "the other test crate uses the rest")]
#[path = "../suite/sandbox.rs"]
mod sandbox;
mod server;
mod sharing;
mod terminal;

use std::io::Write;
use std::process::Stdio;

use sandbox::Sandbox;

impl Sandbox {
    /// Standard output, from a run that reads this text and must succeed.
    fn typing(&self, line: &str, input: impl AsRef<[u8]>) -> String {
        let mut child =
            self.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let input = input.as_ref().to_vec();
        // The game may end before all of it is read.
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "urlab {line}");
        String::from_utf8(output.stdout).unwrap()
    }
}

/// A record with these keys as its rules, between Ann and Bob.
fn record(rules: &str, turns: &[&str]) -> String {
    let names = "variant = \"mine\"\nlight = \"Ann\"\ndark = \"Bob\"";
    format!(
        "format = 1\n{names}\nturns = {turns:#?}\n[rules]\n{rules}\n[end]\nturns = {}\n",
        turns.len()
    )
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }
}
