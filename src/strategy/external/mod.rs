//! Bots that are other programs.

mod process;
mod protocol;

use std::fmt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use self::process::Process;
use crate::error::{Error, Result};
use crate::game::{Choice, Rules, Seat, Turn};
use crate::play::{Bot, Fault};
use crate::progress::locked;
use crate::rng::Rng;
use crate::text::{counted, joined, printable, quoted};

/// The faults whose details are kept.
const REPORTED: usize = 3;

#[derive(Clone, Debug)]
pub struct External {
    /// Not empty.
    pub command: Vec<String>,
    pub folder: PathBuf,
    pub timeout: Duration,
    pub start_timeout: Duration,
    pub max_faults: u64,
}

/// One strategy's programs on one variant. A thread borrows one for a run of games, so few are ever started.
pub struct Stable {
    label: String,
    external: External,
    idle: Mutex<Vec<Session>>,
    faults: Mutex<Faults>,
}

#[derive(Default)]
struct Faults {
    count: u64,
    reports: Vec<(String, String)>,
}

struct Session {
    process: Process,
    /// Questions so far, `hello` included.
    asked: u64,
}

impl fmt::Debug for Stable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.external.fmt(f)
    }
}

impl External {
    fn start(&self) -> Result<Session, String> {
        let (name, folder) =
            (&self.command[0], std::path::absolute(self.folder.join(".")).map_err(|cause| cause.to_string())?);
        // Systems differ on which folder a relative program is found from.
        let mut command =
            Command::new(if name.contains(std::path::is_separator) { folder.join(name) } else { name.into() });
        command.args(&self.command[1..]).current_dir(&folder);
        let process = Process::start(command)
            .map_err(|cause| format!("cannot start {} in {}: {cause}", quoted(name), folder.display()));
        Ok(Session { process: process?, asked: 0 })
    }
}

impl Stable {
    /// Starts one program, to find out before any game whether it can be.
    pub fn new(label: &str, external: &External) -> Result<Arc<Self>> {
        let first = external.start().map_err(|cause| Error::input(format!("{label}: {cause}")))?;
        Ok(Arc::new(Self {
            label: label.into(),
            external: external.clone(),
            idle: Mutex::new(vec![first]),
            faults: Mutex::default(),
        }))
    }

    pub fn bot(self: &Arc<Self>) -> ExternalBot {
        ExternalBot { stable: Arc::clone(self), session: None, new_game: None }
    }

    /// Why no more games should be played, once it has faulted too often.
    pub fn halt(&self) -> Option<String> {
        let limit = self.external.max_faults;
        (locked(&self.faults).count >= limit)
            .then(|| format!("{} reached its `max_faults` of {}", self.label, counted(limit, "fault")))
    }

    /// The first faults that differ, each with the end of the program's standard error.
    pub fn reports(&self) -> Vec<String> {
        let report = |(cause, tail): &(String, String)| {
            let lines: Vec<String> = tail.lines().map(|line| format!("    {}", printable(line))).collect();
            let tail = (!lines.is_empty()).then(|| {
                format!(" Its standard error ended:\n{}", joined(&lines[lines.len().saturating_sub(10)..], "\n"))
            });
            format!("{} {cause}.{}", self.label, tail.unwrap_or_default())
        };
        locked(&self.faults).reports.iter().map(report).collect()
    }

    /// Ends the idle programs, and tells whether each exited by itself.
    pub fn dismiss(&self) -> bool {
        locked(&self.idle).drain(..).all(|mut session| session.process.finish().is_some())
    }

    fn fault(&self, cause: String, session: Option<Session>) -> Fault {
        let (tail, fault) = (session.map(|session| session.process.kill()).unwrap_or_default(), Fault::new(&cause));
        let mut faults = locked(&self.faults);
        faults.count += 1;
        if faults.reports.len() < REPORTED && faults.reports.iter().all(|(other, _)| *other != cause) {
            faults.reports.push((cause, tail));
        }
        fault
    }
}

pub struct ExternalBot {
    stable: Arc<Stable>,
    session: Option<Session>,
    /// The seat of a game that the program has not been told of.
    new_game: Option<Seat>,
}

impl ExternalBot {
    fn ask(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, String> {
        let external = &self.stable.external;
        let idle = self.session.take().or_else(|| locked(&self.stable.idle).pop());
        let Session { process, asked } = self.session.insert(idle.map_or_else(|| external.start(), Ok)?);
        if *asked == 0 {
            let answer = process.exchange(protocol::hello(turn.rules), external.start_timeout);
            protocol::check_hello(&answer.map_err(|failure| format!("was sent `hello` and {failure}"))?)?;
        }
        *asked += 1;
        // The seed comes from the bot's own stream, which tells nothing of the dice.
        let game = self.new_game.take().map(|seat| protocol::game(seat, rng.next_u32())).unwrap_or_default();
        let answer = process.exchange(game + &protocol::choose(*asked, turn), external.timeout);
        protocol::read_choice(&answer.map_err(|failure| failure.to_string())?, *asked, turn)
    }
}

impl Bot for ExternalBot {
    fn choose(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Fault> {
        self.ask(turn, rng).map_err(|cause| self.stable.fault(cause, self.session.take()))
    }

    fn begin(&mut self, _: &Rules, seat: Seat) {
        self.new_game = Some(seat);
    }
}

impl Drop for ExternalBot {
    fn drop(&mut self) {
        locked(&self.stable.idle).extend(self.session.take());
    }
}
