//! A bot's program as a child that can neither block this process nor outlive it.

mod transcript;
mod usage;
mod warden;

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub use self::transcript::Transcript;
use self::usage::Usage;
use self::warden::Warden;
use crate::progress::locked;
use crate::text::quoted;

const LONGEST_LINE: usize = 1 << 16;
const TAIL_BYTES: usize = 1500;
const MOST_STDERR: usize = 1 << 20;
/// How long a program gets to exit by itself once its input ends.
const GRACE: Duration = Duration::from_millis(250);
/// A deadline is waited for in this many parts.
const DEADLINE_PARTS: u32 = 16;
/// A bot that a busy machine holds up gets at most this many deadlines.
const MOST_DEADLINES: u32 = 20;
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// Why an exchange failed.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(
        "gave no answer within {0:?} (is each answer a whole line, and is the output flushed?)"
    )]
    Timeout(Duration),
    #[error("stopped before it answered ({0})")]
    Exit(String),
    #[error("flooded its standard output: it wrote over 64 KiB with no line break")]
    OutputFlood,
    #[error("flooded its standard error: it wrote over 1 MiB during one choice")]
    ErrorFlood,
}

#[derive(Default)]
struct Stderr {
    tail: VecDeque<u8>,
    /// Bytes since the last question.
    recent: usize,
}

pub struct Process {
    child: Child,
    warden: Warden,
    transcript: Transcript,
    questions: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
    stderr: Arc<Mutex<Stderr>>,
    drain: JoinHandle<()>,
}

impl Process {
    /// Runs a command, whose first word is the program, in a folder.
    pub fn start(words: &[String], folder: &Path, transcript: &Transcript) -> Result<Self, String> {
        let name = &words[0];
        let folder = std::path::absolute(folder.join(".")).map_err(|cause| cause.to_string())?;
        // Systems differ on which folder a relative program is found from.
        let program =
            if name.contains(std::path::is_separator) { folder.join(name) } else { name.into() };
        let mut command = Command::new(program);
        command.args(&words[1..]).current_dir(&folder);
        Self::spawn(command, transcript.clone()).map_err(|cause| {
            format!("cannot start {} in {}: {cause}", quoted(name), folder.display())
        })
    }

    fn spawn(mut command: Command, transcript: Transcript) -> io::Result<Self> {
        let mut warden = Warden::start(&mut command)?;
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        warden.watch(&child)?;
        let input = child.stdin.take().expect("it is piped");
        let output = child.stdout.take().expect("it is piped");
        let errors = child.stderr.take().expect("it is piped");

        // Pipes have no deadlines, so threads wait on them.
        let (questions, asked) = channel();
        let (answered, answers) = channel();
        thread::Builder::new().spawn(move || relay(&asked, input, output, &answered))?;
        let stderr = Arc::<Mutex<Stderr>>::default();
        let kept = Arc::clone(&stderr);
        let log = transcript.clone();
        let id = child.id();
        let drain = thread::Builder::new()
            .spawn(move || drain(errors, &kept, |line| log.write(id, "stderr", line)))?;
        Ok(Self { child, warden, transcript, questions: Some(questions), answers, stderr, drain })
    }

    /// Adds a remark of urlab's own to the log.
    pub fn note(&self, remark: &str) {
        self.transcript.write(self.child.id(), "note", remark.as_bytes());
    }

    /// Sends lines and reads one, all within the timeout.
    pub fn exchange(&mut self, lines: String, timeout: Duration) -> Result<String, Failure> {
        locked(&self.stderr).recent = 0;
        self.transcript.write(self.child.id(), "stdin", lines.as_bytes());
        if let Some(questions) = &self.questions {
            // If the relay has gone, waiting for the answer finds that out.
            let _ = questions.send(lines);
        }
        let answer = self.await_answer(timeout);
        if let Ok(line) = &answer {
            self.transcript.write(self.child.id(), "stdout", line);
        }
        match answer {
            _ if locked(&self.stderr).recent > MOST_STDERR => Err(Failure::ErrorFlood),
            Ok(line) if line.len() > LONGEST_LINE => Err(Failure::OutputFlood),
            Ok(line) => Ok(String::from_utf8_lossy(&line).into()),
            Err(RecvTimeoutError::Timeout) => Err(Failure::Timeout(timeout)),
            Err(RecvTimeoutError::Disconnected) => {
                Err(Failure::Exit(self.finish().unwrap_or("it closed a stream".into())))
            }
        }
    }

    /// The clock runs on while urlab is suspended. Waiting in parts keeps a pause of any length
    /// from using up more than one of them. A part in which the bot wants to run counts only for the
    /// processor time that it gets.
    fn await_answer(&self, timeout: Duration) -> Result<Vec<u8>, RecvTimeoutError> {
        let part = timeout / DEADLINE_PARTS;
        let mut used = Duration::ZERO;
        let mut earlier: Option<Usage> = None;
        for waited in 1..=MOST_DEADLINES * DEADLINE_PARTS {
            match self.answers.recv_timeout(part) {
                Err(RecvTimeoutError::Timeout) => {}
                answer => return answer,
            }
            let usage = self.warden.group().map(Usage::of_group).unwrap_or_default();
            let computed = earlier
                .replace(usage)
                .map_or(part, |earlier| usage.time.saturating_sub(earlier.time));
            used += if usage.wants_to_run { computed } else { part };
            if waited >= DEADLINE_PARTS && used >= part * DEADLINE_PARTS {
                break;
            }
        }
        // Looking at the processes takes time, in which the answer may have come.
        self.answers.recv_timeout(Duration::ZERO)
    }

    /// Ends its input, and returns how it exited if it soon does.
    pub fn finish(&mut self) -> Option<String> {
        self.questions = None;
        soon(|| self.child.try_wait().ok().flatten()).map(|status| status.to_string())
    }

    /// Kills it, and returns the last of what it wrote to standard error.
    pub fn kill(mut self) -> String {
        self.stop();
        String::from_utf8_lossy(locked(&self.stderr).tail.make_contiguous()).trim_end().into()
    }

    fn stop(&mut self) {
        // Killing and waiting fail only if it is gone already.
        let _ = self.child.kill();
        self.warden.kill_all();
        let _ = self.child.wait();
        // Its last words belong in the report and the log.
        soon(|| self.drain.is_finished().then_some(()));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.finish();
        self.stop();
    }
}

/// Polls for about [`GRACE`]. It counts polls rather than time, which a pause would use up.
fn soon<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    for _ in 0..GRACE.as_millis() / POLL_INTERVAL.as_millis() {
        if let Some(value) = poll() {
            return Some(value);
        }
        thread::sleep(POLL_INTERVAL);
    }
    poll()
}

fn relay(
    asked: &Receiver<String>,
    mut input: ChildStdin,
    output: ChildStdout,
    answered: &Sender<Vec<u8>>,
) -> Option<()> {
    let mut output = BufReader::new(output);
    loop {
        input.write_all(asked.recv().ok()?.as_bytes()).ok()?;
        let mut line = Vec::new();
        (&mut output)
            .take(LONGEST_LINE as u64 + 1)
            .read_until(b'\n', &mut line)
            .ok()
            .filter(|&read| read > 0)?;
        answered.send(line).ok()?;
    }
}

fn drain(mut errors: ChildStderr, kept: &Mutex<Stderr>, log: impl Fn(&[u8])) {
    let mut buffer = [0; 1 << 14];
    let mut unlogged = Vec::new();
    while let Ok(read @ 1..) = errors.read(&mut buffer) {
        // A line may come in several reads, and is logged whole unless it is very long.
        unlogged.extend(&buffer[..read]);
        let whole_lines = unlogged.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let ready =
            if unlogged.len() - whole_lines > LONGEST_LINE { unlogged.len() } else { whole_lines };
        log(unlogged.drain(..ready).as_slice());

        let mut kept = locked(kept);
        kept.recent = kept.recent.saturating_add(read);
        kept.tail.extend(&buffer[read.saturating_sub(TAIL_BYTES)..read]);
        let excess = kept.tail.len().saturating_sub(TAIL_BYTES);
        kept.tail.drain(..excess);
    }
    log(&unlogged);
}
