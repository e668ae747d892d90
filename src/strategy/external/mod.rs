//! Bots that are other programs.

mod faults;
mod protocol;

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use itertools::Itertools;

pub use self::faults::Conduct;
use self::faults::{Faults, Incident};
use crate::error::{Error, Result};
use crate::game::{Choice, Rules, Seat, Turn};
use crate::host::process::{Process, Transcript};
use crate::host::{Stopwatch, files};
use crate::progress::locked;
use crate::rng::Rng;
use crate::sim::{Bot, Fault};
use crate::text::{counted, quoted};

#[derive(Clone, Debug)]
pub struct External {
    /// Not empty.
    pub command: Vec<String>,
    pub folder: PathBuf,
    pub timeout: Duration,
    pub start_timeout: Duration,
    pub max_faults: u64,
    pub log: Option<PathBuf>,
    /// Files of its program that the command does not name.
    pub helpers: Vec<String>,
}

/// One strategy's programs on one variant. A thread borrows one for a run of games, so few are ever
/// started.
pub struct ProcessPool {
    label: String,
    external: External,
    /// The first file that the command names, as it was when the first program started.
    script: Option<(String, String)>,
    transcript: Transcript,
    idle: Mutex<Vec<Session>>,
    faults: Mutex<Faults>,
}

/// A program that has answered `hello`.
struct Session {
    process: Process,
    /// The `id` of the last question.
    asked: u64,
}

impl fmt::Debug for ProcessPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.external.fmt(f)
    }
}

impl External {
    pub const USUAL_TIMEOUT: Duration = Duration::from_secs(1);
    pub const USUAL_START_TIMEOUT: Duration = Duration::from_secs(10);
    pub const USUAL_MAX_FAULTS: u64 = 10;

    /// One with the usual limits.
    pub fn new(command: Vec<String>, folder: PathBuf) -> Self {
        Self {
            command,
            folder,
            timeout: Self::USUAL_TIMEOUT,
            start_timeout: Self::USUAL_START_TIMEOUT,
            max_faults: Self::USUAL_MAX_FAULTS,
            log: None,
            helpers: Vec::new(),
        }
    }

    /// Each file that the command names, with its checksum. A word may hold several names, as in
    /// `sh -c "python3 bot.py --weights=w.bin"`.
    pub fn files(&self) -> impl Iterator<Item = (String, String)> {
        let parts = self.command.iter().flat_map(|word| word.split([' ', '=']));
        let names = self
            .command
            .iter()
            .map(String::as_str)
            .chain(parts)
            .chain(self.helpers.iter().map(String::as_str))
            .unique();
        names.filter(|name| self.folder.join(name).is_file()).filter_map(|name| {
            let sum = files::checksum(&self.folder.join(name)).ok()?;
            Some((name.into(), format!("{sum:016x}")))
        })
    }

    fn spawn(&self, transcript: &Transcript) -> Result<Process, String> {
        Process::start(&self.command, &self.folder, transcript)
    }

    fn greet(&self, mut process: Process, rules: &Rules) -> Result<Session, Incident> {
        let answer = process.exchange(protocol::hello(rules), self.start_timeout);
        let answer = answer.map_err(|failure| format!("was sent `hello` and {failure}"));
        match answer.and_then(|answer| protocol::check_hello(&answer)) {
            Ok(()) => Ok(Session { process, asked: 0 }),
            Err(cause) => Err(Incident { cause, stderr: process.kill(), exchange: String::new() }),
        }
    }
}

impl ProcessPool {
    /// Starts and greets one program, so that a bot which cannot play is found out before any game.
    pub fn new(label: &str, external: &External, rules: &Rules) -> Result<Arc<Self>> {
        let transcript = match &external.log {
            Some(path) => Transcript::open(path).map_err(|error| error.within(label))?,
            None => Transcript::default(),
        };
        let process =
            external.spawn(&transcript).map_err(|cause| Error::input(cause).within(label))?;
        let first = external
            .greet(process, rules)
            .map_err(|incident| Error::failure(incident.in_words(label)))?;
        Ok(Arc::new(Self {
            label: label.into(),
            external: external.clone(),
            script: external.files().next(),
            transcript,
            idle: Mutex::new(vec![first]),
            faults: Mutex::default(),
        }))
    }

    pub fn bot(self: &Arc<Self>) -> ExternalBot {
        ExternalBot { pool: Arc::clone(self), session: None, new_game: None, game_number: None }
    }

    /// Why no more games should be played, if so.
    pub fn halt(&self) -> Option<String> {
        let faults = locked(&self.faults);
        let limit = self.external.max_faults;
        if faults.failed_start {
            Some(format!("{} could not be started again", self.label))
        } else if faults.count >= limit {
            Some(format!("{} reached its `max_faults` of {}", self.label, counted(limit, "fault")))
        } else {
            None
        }
    }

    /// The first faults that differ, each with its place and the end of the program's standard
    /// error.
    pub fn reports(&self) -> Vec<String> {
        let mut reports = locked(&self.faults).in_words(&self.label);
        reports.extend(self.transcript.failure());
        reports
    }

    pub fn conduct(&self) -> Conduct {
        locked(&self.faults).conduct(&self.label)
    }

    /// Ends the idle programs, and tells whether each exited by itself.
    pub fn dismiss(&self) -> bool {
        locked(&self.idle).drain(..).all(|mut session| session.process.finish().is_some())
    }

    /// An idle program, or else a new one.
    fn borrow(&self, rules: &Rules) -> Result<Session, Incident> {
        if let Some(session) = locked(&self.idle).pop() {
            return Ok(session);
        }
        let without_stderr =
            |cause: String| Incident { cause, stderr: String::new(), exchange: String::new() };
        // The games in hand must not each wait for `start_timeout` again.
        if locked(&self.faults).failed_start {
            return Err(without_stderr("was not started, because its last start failed".into()));
        }
        let process = match &self.script {
            Some((name, _)) if self.external.files().next() != self.script => {
                Err(format!("was not started again, because {} has been edited", quoted(name)))
            }
            _ => self.external.spawn(&self.transcript),
        };
        let process = process.map_err(without_stderr);
        let session = process.and_then(|process| self.external.greet(process, rules));
        locked(&self.faults).failed_start |= session.is_err();
        session
    }
}

pub struct ExternalBot {
    pool: Arc<ProcessPool>,
    session: Option<Session>,
    /// The seat of a game that the program has not been told of.
    new_game: Option<Seat>,
    /// What a fault and the log call the game in hand.
    pub game_number: Option<u64>,
}

impl ExternalBot {
    fn ask(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Incident> {
        let mut session = match self.session.take() {
            Some(session) => session,
            None => self.pool.borrow(turn.rules())?,
        };
        let mut lines = String::new();
        if let Some(seat) = self.new_game.take() {
            // The seed comes from the bot's own stream, which tells nothing of the dice.
            lines = protocol::game(seat, rng.next_u32());
            if let Some(number) = self.game_number {
                session.process.note(&format!("game {number}"));
            }
        }
        session.asked += 1;
        lines += &protocol::choose(session.asked, turn);
        let asked = Stopwatch::start();
        let answer = session.process.exchange(lines.clone(), self.pool.external.timeout);
        let choice = answer.as_ref().map_err(|failure| failure.to_string());
        match choice.and_then(|answer| protocol::read_choice(answer, session.asked, turn)) {
            Ok(choice) => {
                let (choices, seconds) = &mut locked(&self.pool.faults).answered;
                *choices += 1;
                *seconds += asked.elapsed().as_secs_f64();
                self.session = Some(session);
                Ok(choice)
            }
            Err(cause) => {
                session.process.note(&format!("fault: it {cause}"));
                let answer = answer.map(|line| format!("It answered: {line}")).unwrap_or_default();
                Err(Incident { cause, stderr: session.process.kill(), exchange: lines + &answer })
            }
        }
    }
}

impl Bot for ExternalBot {
    fn choose(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Fault> {
        self.ask(turn, rng).map_err(|incident| {
            let fault =
                Fault::new(format!("at {}, it {}", faults::situation(turn), incident.cause));
            locked(&self.pool.faults).add(incident, self.game_number, turn);
            fault
        })
    }

    fn begin(&mut self, _: &Rules, seat: Seat) {
        self.new_game = Some(seat);
    }
}

impl Drop for ExternalBot {
    fn drop(&mut self) {
        locked(&self.pool.idle).extend(self.session.take());
    }
}
