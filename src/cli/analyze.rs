//! `urlab analyze`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Console;
use super::moves::{answer_lines, parse_turn};
use super::options::{Overwrite, Threads};
use super::solve::{Aim, TableArgs};
use super::table::Advice;
use crate::error::{Error, ErrorKind, FileContext, Result};
use crate::game::{Objective, Position, Seat, Turn};
use crate::play::{Record, Review};
use crate::progress::Progress;
use crate::report::charts::{Axis, Chart, Heading, Trace};
use crate::report::phrase::{fixed, percent};
use crate::report::{Table, terminal};
use crate::sim::RankedChoice;
use crate::solver::{Solution, Solver};
use crate::text::joined;
use crate::variant::Variant;

/// Give a position's value under perfect play, and rank the moves of a roll; or review a recorded
/// game
///
/// It solves the variant first if that is quick, and otherwise only the position's endgame. A review
/// uses a briefly trained network before the endgame.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab analyze finkel+pieces=3 0,3,8/0,0,5/L --roll 2\n  \
                        urlab analyze --record game.toml --out charts")]
pub struct Args {
    /// A name or a path, with any +key=value
    #[arg(required_unless_present = "record", conflicts_with_all = ["out", "budget"])]
    variant: Option<String>,
    /// A position as `urlab moves` writes them, or - to answer each `POSITION [ROLL]` line of
    /// standard input [default: the start]
    position: Option<String>,
    /// Rank the choices that this roll gives
    #[arg(long, value_name = "R")]
    roll: Option<String>,
    /// Mark each roll's luck and each choice's cost in this game, in place of a variant and a
    /// position
    #[arg(long, value_name = "FILE", conflicts_with_all = ["variant", "roll", "objective", "tolerance"])]
    record: Option<PathBuf>,
    /// With --record, a folder for the chart of the chance of winning, as SVG and PNG
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    advice: Advice,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    threads: Threads,
}

/// A position's value, and a roll's choices from best to worst.
struct Answer<'a> {
    label: &'a str,
    aim: &'a Aim,
    notation: String,
    value: f64,
    error: f64,
    ranked: Option<(Turn<'a>, Vec<RankedChoice>)>,
}

impl Answer<'_> {
    fn text(&self) -> String {
        let headline =
            format!("{} from {}.", self.aim.sentence(self.value, self.error), self.notation);
        let table = self
            .ranked
            .iter()
            .map(|(turn, ranked)| terminal::table(&table(turn, ranked, self.aim.objective)));
        joined([headline].into_iter().chain(table), "\n\n")
    }

    /// Light's value, and then each choice's outcome with light's value after it.
    fn line(&self) -> String {
        let choices = self.ranked.iter().flat_map(|(turn, ranked)| {
            ranked.iter().map(|row| {
                format!("{} {}", turn.outcome_notation(row.choice), fixed(row.light_value, 6))
            })
        });
        joined([fixed(self.value, 6)].into_iter().chain(choices), " ")
    }

    fn to_json(&self) -> Value {
        let key = self.aim.key();
        let mut json = json!({ "variant": self.label, "position": self.notation, key: self.value, "error": self.error });
        if let Some((turn, ranked)) = &self.ranked {
            let row = |row: &RankedChoice| {
                json!({
                    "move": turn.in_words(row.choice),
                    "position": turn.outcome_notation(row.choice),
                    key: row.light_value,
                    "cost": row.cost,
                })
            };
            json["roll"] = turn.roll().value().into();
            json["moves"] = ranked.iter().map(row).collect::<Value>();
        }
        json
    }
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        if let Some(path) = &self.record {
            return self.review(path, console);
        }
        let variant = Variant::load(self.variant.as_deref().unwrap_or_default())?;
        let solver = self.table.solver(&variant, &self.threads)?.only_if_quick();
        let rules = variant.rules();
        let mut solved: Vec<Solution> = Vec::new();
        let mut solution_for =
            |position: &Position| match solved.iter().find(|solution| solution.covers(position)) {
                Some(solution) => Ok(solution.clone()),
                None => Ok(solved.push_mut(self.solve(&solver, position, console)?).clone()),
            };
        if self.position.as_deref() == Some("-") {
            return answer_lines(console, |line| {
                let has_roll =
                    |(_, last): &(&str, &str)| last.bytes().all(|byte| byte.is_ascii_digit());
                let (position, roll) =
                    line.rsplit_once(char::is_whitespace).filter(has_roll).unzip();
                let position = rules.parse_position(position.unwrap_or(line))?;
                let roll = roll.or(self.roll.as_deref());
                let answer = self.answer(&variant, &mut solution_for, &position, roll)?;
                Ok((answer.line(), answer.to_json()))
            });
        }
        let position =
            self.position.as_ref().map_or(Ok(rules.start()), |text| rules.parse_position(text))?;
        let answer = self.answer(&variant, &mut solution_for, &position, self.roll.as_deref())?;
        console.show(|| answer.text(), || answer.to_json())?;
        if self.position.is_none() && !console.json && !std::io::stdin().is_terminal() {
            console.note(
                "That is the start. To read positions from standard input, give `-` as the \
                 position.",
            );
        }
        Ok(())
    }

    /// The whole game if that is solved or quick, and otherwise the position's endgame.
    fn solve(&self, solver: &Solver, position: &Position, console: &Console) -> Result<Solution> {
        match self.table.solve(solver, console) {
            Err(error) if error.kind() == ErrorKind::TooLarge => {
                self.table.solve(&solver.clone().endgame(position), console)
            }
            solution => solution,
        }
    }

    fn answer<'a>(
        &'a self,
        variant: &'a Variant,
        solution_for: &mut dyn FnMut(&Position) -> Result<Solution>,
        position: &'a Position,
        roll: Option<&str>,
    ) -> Result<Answer<'a>> {
        let rules = variant.rules();
        let aim = &self.table.aim;
        let label = variant.label();
        let notation = rules.notation(position);
        // A slip in the roll is reported before the wait for a solve.
        let turn = roll.map(|roll| parse_turn(rules, position, roll)).transpose()?;
        if position.is_over() {
            let equity = aim.objective.winners_equity(rules, position);
            let value = aim.objective.amount(rules, position.equity_for(Seat::Light, equity));
            return Ok(Answer { label, aim, notation, value, error: 0.0, ranked: None });
        }
        let solution = solution_for(position)?;
        let value = solution.value(position).ok_or_else(|| {
            Error::input(format!(
                "{notation} cannot arise: it has a piece on a step that no roll leads to"
            ))
        })?;
        let ranked = turn.and_then(|turn| Some((turn, solution.rank(&turn)?)));
        Ok(Answer { label, aim, notation, value, error: solution.value_error(), ranked })
    }

    fn review(&self, path: &Path, console: &Console) -> Result<()> {
        let record = Record::load(path)?;
        if let Some(folder) = &self.out {
            for name in ["chance.svg", "chance.png"] {
                self.overwrite.check_picture(&folder.join(name))?;
            }
        }
        let adviser = self.threads.install(|| self.advice.adviser(&record.variant, console))?;
        let review = Review::new(&record, &adviser);
        if let Some(folder) = &self.out {
            std::fs::create_dir_all(folder).cannot("create", folder)?;
            chart(&review).write(folder)?;
            console.note(&format!("Wrote chance.svg and chance.png to {}", folder.display()));
        }
        console.show(|| super::table::terminal::review(&review), || review.to_json())
    }
}

fn table(turn: &Turn<'_>, ranked: &[RankedChoice], objective: Objective) -> Table {
    let figure =
        |value: f64| if objective == Objective::Win { percent(value, 3) } else { fixed(value, 3) };
    let rows = ranked.iter().map(|row| {
        vec![
            turn.in_words(row.choice),
            turn.outcome_notation(row.choice),
            figure(row.value),
            figure(row.cost),
        ]
    });
    let caption = format!(
        "The choices of {} with {}, best first",
        turn.seat(),
        if turn.rules().has_hand() {
            turn.rolls_in_words()
        } else {
            format!("a roll of {}", turn.roll().value())
        }
    );
    let worth = if objective == Objective::Win { "Mover wins" } else { "Mover's counters" };
    Table::new(&caption, 2, &["Choice", "Leads to", worth, "Cost"], rows)
}

fn chart(review: &Review<'_>) -> Chart {
    let trace = Trace {
        values: review.chances.clone(),
        marked: review.blunders().iter().map(|(index, _)| index + 1).collect(),
        x: Axis::whole("Turn"),
        y: Axis::percent("Light's chance of winning").covering(0.0, 1.0).marked(0.5),
    };
    trace.draw(Heading {
        data: "",
        name: "chance".into(),
        title: joined(Seat::BOTH.map(|seat| review.record.who(seat)), " against "),
        note: format!("Markers are the worst blunders. {}", review.basis_in_words()),
    })
}
