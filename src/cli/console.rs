//! Where a command's answer and its progress go: to the terminal, or to a program that called it.

use std::collections::HashSet;
use std::io::{self, ErrorKind, Write};
use std::sync::{Arc, Mutex};

use serde_json::Value;

use super::advice::Flags;
use super::bars::Bars;
use crate::error::{Error, Result};
use crate::progress::{Progress, locked};
use crate::strategy::Strategy;

pub struct Console {
    pub json: bool,
    bars: Bars,
    warned: Mutex<HashSet<String>>,
    /// `None` in the `urlab` program itself.
    pub caller: Option<Caller>,
}

/// A program that has called a command, and takes its answer in place of the terminal.
pub struct Caller {
    pub progress: Arc<dyn Progress + Send>,
    pub bots: Vec<Strategy>,
    pub answer: Mutex<(String, Value)>,
}

impl Console {
    pub fn new(json: bool, flags: Flags) -> Self {
        Self { json, bars: Bars::new(flags), warned: Mutex::default(), caller: None }
    }

    /// The caller's own bot of this name, or else the strategy that the name loads.
    pub fn strategy(&self, name: &str) -> Result<Strategy> {
        let mut own = self.caller.iter().flat_map(|caller| &caller.bots);
        own.find(|bot| bot.label() == name).cloned().map_or_else(|| Strategy::load(name), Ok)
    }

    /// One for the same command, with no progress bar yet.
    pub fn fresh(&self) -> Self {
        Self::new(self.json, self.bars.flags.clone())
    }

    /// Prints a result in the form that was asked for.
    pub fn show(&self, text: impl FnOnce() -> String, json: impl FnOnce() -> Value) -> Result<()> {
        if let Some(caller) = &self.caller {
            *locked(&caller.answer) = (text(), json());
            return Ok(());
        }
        self.print(&if self.json { format!("{:#}", json()) } else { text() })
    }

    pub fn print(&self, line: &str) -> Result<()> {
        self.bars.end_stage();
        match writeln!(io::stdout(), "{line}") {
            // The reader has all that it wants, as `head` does.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
            written => written.map_err(|cause| {
                Error::failure(format!("cannot write to standard output: {cause}"))
            }),
        }
    }

    pub fn error(&self, error: &Error) {
        self.bars.error(error);
    }

    /// Makes Ctrl-C and the like cancel the work that reports here, in place of ending the process.
    pub fn until_signal(&self) -> Result<&dyn Progress> {
        if self.caller.is_none() {
            Bars::listen()?;
        }
        Ok(self)
    }

    fn progress(&self) -> &dyn Progress {
        self.caller.as_ref().map_or(&self.bars, |caller| &*caller.progress)
    }
}

impl Progress for Console {
    fn begin(&self, stage: &str, total: u64, unit: &str) {
        self.progress().begin(stage, total, unit);
    }

    fn begin_at_most(&self, stage: &str, most: u64, unit: &str) {
        self.progress().begin_at_most(stage, most, unit);
    }

    fn advance(&self, units: u64) {
        self.progress().advance(units);
    }

    fn note(&self, text: &str) {
        self.progress().note(text);
    }

    /// Gives each warning once, though a report repeats those that came before its run.
    fn warn(&self, warning: &str) {
        if locked(&self.warned).insert(warning.into()) {
            self.note(&format!("warning: {warning}"));
        }
    }

    fn is_cancelled(&self) -> bool {
        self.progress().is_cancelled()
    }

    fn on_cancelled(&self, error: &Error) {
        self.progress().on_cancelled(error);
    }
}
