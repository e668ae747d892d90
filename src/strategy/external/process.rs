//! A bot's program as a child that can neither block this process nor outlive it.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::progress::locked;

const LONGEST_LINE: usize = 1 << 16;
const TAIL_BYTES: usize = 1500;
const MOST_STDERR: usize = 1 << 20;
/// How long a program gets to exit by itself once its input ends.
const GRACE: Duration = Duration::from_millis(250);

/// Why an exchange failed.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("gave no answer within {0:?} (is each answer a whole line, and is the output flushed?)")]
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
    warden: Option<Child>,
    questions: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
    stderr: Arc<Mutex<Stderr>>,
    drain: JoinHandle<()>,
}

/// Starts the leader of a process group for the bot to join. It kills the whole group when its input ends, which
/// happens however this process ends, even by SIGKILL.
#[cfg(unix)]
fn guard(bot: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    let mut warden = Command::new("/bin/sh");
    warden.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]).process_group(0);
    let warden = warden.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    bot.process_group(warden.id() as i32);
    Ok(Some(warden))
}

#[cfg(not(unix))]
fn guard(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let mut warden = guard(&mut command)?;
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = spawned.inspect_err(|_| drop(warden.as_mut().map(Child::wait)))?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = pipes.expect("the streams are piped");
        let ((questions, asked), (answered, answers), stderr) = (channel(), channel(), Arc::<Mutex<Stderr>>::default());
        // Pipes have no deadlines, so threads wait on them.
        thread::Builder::new().spawn(move || relay(&asked, input, output, &answered))?;
        let kept = Arc::clone(&stderr);
        let drain = thread::Builder::new().spawn(move || drain(errors, &kept))?;
        Ok(Self { child, warden, questions: Some(questions), answers, stderr, drain })
    }

    /// Sends lines and reads one, all within the timeout.
    pub fn exchange(&mut self, lines: String, timeout: Duration) -> Result<String, Failure> {
        locked(&self.stderr).recent = 0;
        self.questions.iter().for_each(|questions| drop(questions.send(lines.clone())));
        match self.answers.recv_timeout(timeout) {
            _ if locked(&self.stderr).recent > MOST_STDERR => Err(Failure::ErrorFlood),
            Ok(line) if line.len() > LONGEST_LINE => Err(Failure::OutputFlood),
            Ok(line) => Ok(String::from_utf8_lossy(&line).into()),
            Err(RecvTimeoutError::Timeout) => Err(Failure::Timeout(timeout)),
            Err(RecvTimeoutError::Disconnected) => {
                Err(Failure::Exit(self.finish().unwrap_or("it closed a stream".into())))
            }
        }
    }

    /// Ends its input, and returns how it exited if it soon does.
    pub fn finish(&mut self) -> Option<String> {
        self.questions = None;
        soon(|| self.child.try_wait().ok().flatten()).map(|status| status.to_string())
    }

    /// Kills it, and returns the last of what it wrote to standard error.
    pub fn kill(mut self) -> String {
        self.stop();
        soon(|| self.drain.is_finished().then_some(()));
        String::from_utf8_lossy(locked(&self.stderr).tail.make_contiguous()).trim_end().into()
    }

    fn stop(&mut self) {
        // These fail only if it is gone already. Waiting for the warden ends its input.
        let _ = (self.child.kill(), self.warden.as_mut().map(Child::wait), self.child.wait());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.finish();
        self.stop();
    }
}

fn soon<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    loop {
        match poll() {
            None if began.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
            polled => return polled,
        }
    }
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
        (&mut output).take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        answered.send(line).ok()?;
    }
}

fn drain(mut errors: ChildStderr, kept: &Mutex<Stderr>) {
    let mut buffer = [0; 1 << 14];
    while let Ok(read @ 1..) = errors.read(&mut buffer) {
        let mut kept = locked(kept);
        kept.recent = kept.recent.saturating_add(read);
        kept.tail.extend(&buffer[read.saturating_sub(TAIL_BYTES)..read]);
        let excess = kept.tail.len().saturating_sub(TAIL_BYTES);
        kept.tail.drain(..excess);
    }
}
