//! `urlab moves`.

use serde_json::{Value, json};

use super::Console;
use crate::error::{Error, Result};
use crate::game::{Position, Rules, Turn};
use crate::text::{counted, quoted};
use crate::variant::Variant;

/// Print the positions that a roll can lead to
///
/// Without POSITION and ROLL, it answers each `POSITION ROLL` line of standard input.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab moves finkel+pieces=2 0,3/0,5/L 2")]
pub struct Args {
    /// A name or a path, with any +key=value
    variant: String,
    /// LIGHT/DARK/TURN and so on, as `urlab show` gives the start
    #[arg(requires = "roll")]
    position: Option<String>,
    /// A throw of the dice, what the gamble makes of one, or - where no throw is due
    roll: Option<String>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let variant = Variant::load(&self.variant)?;
        if let Some((position, roll)) = self.position.zip(self.roll) {
            let (line, json) = answer(variant.rules(), &position, &roll)?;
            return console.show(|| line, || json);
        }
        let of_line = |line: &str| {
            let (position, roll) = line
                .rsplit_once(char::is_whitespace)
                .ok_or_else(|| Error::input("write POSITION ROLL"))?;
            answer(variant.rules(), position, roll)
        };
        if console.json { answer_at_once(console, of_line) } else { answer_lines(console, of_line) }
    }
}

/// The lines of standard input that are not blank, each with its number.
fn lines() -> impl Iterator<Item = (u64, Result<String>)> {
    let tidy = |line: std::io::Result<String>| {
        let line = line.map_err(|cause| Error::input(cause.to_string()))?;
        Ok(line.trim_start_matches('\u{feff}').trim().to_owned())
    };
    let all = (1..).zip(std::io::stdin().lines().map(tidy));
    all.filter(|(_, line)| !line.as_ref().is_ok_and(String::is_empty))
}

/// Answers each line as it comes with a line of JSON, which for a bad line has the error.
fn answer_at_once(
    console: &Console,
    answer: impl Fn(&str) -> Result<(String, Value)>,
) -> Result<()> {
    let mut refused = 0_u64;
    for (number, line) in lines() {
        let json = line.and_then(|line| answer(&line)).map(|(_, json)| json);
        refused += u64::from(json.is_err());
        console.print(
            &json
                .unwrap_or_else(|error| json!({ "line": number, "error": error.to_string() }))
                .to_string(),
        )?;
    }
    match refused {
        0 => Ok(()),
        _ => Err(Error::input(format!(
            "{} of standard input could not be answered",
            counted(refused, "line")
        ))),
    }
}

/// Answers each line of standard input, with a line of text or an item of one JSON list.
pub fn answer_lines(
    console: &Console,
    mut answer: impl FnMut(&str) -> Result<(String, Value)>,
) -> Result<()> {
    let mut answers = Vec::new();
    for (number, line) in lines() {
        let at_line = |error: Error| error.within(&format!("line {number} of standard input"));
        match line.and_then(|line| answer(&line)).map_err(at_line)? {
            (_, json) if console.json => answers.push(json),
            (line, _) => console.print(&line)?,
        }
    }
    if console.json { console.show(String::new, || answers.into()) } else { Ok(()) }
}

pub fn parse_turn<'a>(rules: &'a Rules, position: &'a Position, roll: &str) -> Result<Turn<'a>> {
    let not_roll =
        |_| Error::input(format!("{} is not a roll: write a number from 0 to 15", quoted(roll)));
    let none = rules
        .rolls_at(position)
        .map(|(own, _)| own)
        .find(|own| !own.is_thrown() && roll.trim() == "-");
    let roll = match none {
        Some(none) => none,
        None => rules.roll_at(position, roll.parse().map_err(not_roll)?)?,
    };
    let turn = rules.turn(position, roll);
    turn.ok_or_else(|| Error::input("the game is over, so there is nothing to roll for"))
}

fn answer(rules: &Rules, position: &str, roll: &str) -> Result<(String, Value)> {
    let position = rules.parse_position(position)?;
    let turn = parse_turn(rules, &position, roll)?;
    let outcomes: Vec<String> =
        turn.choices().iter().map(|choice| turn.outcome_notation(choice)).collect();
    Ok((
        outcomes.join(" "),
        json!({ "position": rules.notation(&position), "roll": turn.roll().value(), "moves": outcomes }),
    ))
}
