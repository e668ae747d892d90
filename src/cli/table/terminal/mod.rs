//! The terminal front end. It reads and writes lines, so it works through a pipe too.

mod board;
mod menu;
mod play;
mod replay;
mod review;

use std::io::{BufRead, ErrorKind, Read, Write};

pub use board::draw_turn;
pub use play::Sitting;
pub use replay::replay;
pub use review::review;

use crate::error::{Error, Result};
use crate::play::Record;
use crate::report::terminal::table;

/// Longer lines are read in parts, each of which is wrong input.
const LONGEST_LINE: u64 = 4096;

pub struct Terminal<'a> {
    output: &'a mut dyn Write,
    colour: bool,
    /// Whether the output's reader has gone. That ends a dialogue, as the end of input does.
    closed: bool,
}

impl<'a> Terminal<'a> {
    pub fn new(output: &'a mut dyn Write, colour: bool) -> Self {
        Self { output, colour, closed: false }
    }

    fn write(&mut self, text: &str) -> Result<()> {
        match self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.closed = true,
            written => written
                .map_err(|cause| Error::failure(format!("cannot write the game: {cause}")))?,
        }
        Ok(())
    }

    pub fn say(&mut self, line: &str) -> Result<()> {
        self.write(&format!("{line}\n"))
    }

    /// The answer, trimmed, or `None` at the end of input.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        self.write(&format!("{prompt}> "))?;
        let mut line = Vec::new();
        if !self.closed {
            let read = std::io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line);
            read.map_err(|cause| Error::failure(format!("cannot read standard input: {cause}")))?;
        }
        if line.is_empty() {
            self.say("")?;
            return Ok(None);
        }
        Ok(Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into()))
    }
}

/// The dice's counts and the result, which follow a game's last board.
fn ending(record: &Record) -> String {
    format!("\n{}\n\n{}", table(&record.dice_table()), record.result())
}
