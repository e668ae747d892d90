//! Stepping through a record.

use super::{Terminal, board, ending};
use crate::error::Result;
use crate::game::Seat;
use crate::play::Record;
use crate::text::{counted, quoted};

const HELP: &str =
    "Enter steps on, b steps back, a number goes to that turn, e goes to the end, and q quits.";

/// With `all`, it shows every turn and asks nothing.
pub fn replay(record: &Record, terminal: &mut Terminal<'_>, all: bool) -> Result<()> {
    let last = record.played().len();
    let [light, dark] = Seat::BOTH.map(|seat| record.who(seat));
    terminal.say(&format!(
        "{}: {light} against {dark}, {}.",
        record.variant.label(),
        counted(last as u64, "turn")
    ))?;
    if all {
        return (0..=last).try_for_each(|turns| show(record, terminal, turns));
    }
    terminal.say(HELP)?;
    let mut turns = 0;
    show(record, terminal, turns)?;
    while let Some(line) = terminal.ask(&format!("{turns}/{last}"))? {
        turns = match (line.to_lowercase().as_str(), line.parse()) {
            ("q" | "quit" | "exit", _) => break,
            ("" | "n" | "next", _) if turns == last => break,
            ("" | "n" | "next", _) => turns + 1,
            ("b" | "back", _) => turns.saturating_sub(1),
            ("e" | "end", _) => last,
            (_, Ok(number)) if number <= last => number,
            _ => {
                terminal.say(&format!(
                    "{} is not a command or a turn from 0 to {last}. {HELP}",
                    quoted(&line)
                ))?;
                continue;
            }
        };
        show(record, terminal, turns)?;
    }
    Ok(())
}

fn show(record: &Record, terminal: &mut Terminal<'_>, turns: usize) -> Result<()> {
    let heading =
        turns.checked_sub(1).map(|index| format!("Turn {turns}. {}", record.turn_in_words(index)));
    let board = board::draw(record, record.moment(turns), &[], terminal.colour);
    terminal.say(&format!("\n{}\n{board}", heading.as_deref().unwrap_or("The start")))?;
    if turns == record.played().len() {
        terminal.say(&ending(record))?;
    }
    Ok(())
}
