//! `urlab solve`.

use serde_json::{Value, json};

use super::Console;
use super::options::{Given, Threads};
use crate::error::{Error, Result};
use crate::game::Objective;
use crate::input::parse_bytes;
use crate::progress::Progress;
use crate::report::phrase::{fixed, percent};
use crate::solver::{DEFAULT_TOLERANCE, Solution, Solver};
use crate::text::{counted, folded, printable, shell_word, suggestion};
use crate::variant::Variant;

/// Find every position's value under perfect play, and keep the table in the cache
///
/// If it is interrupted, the same command continues from at most a few minutes before.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab solve finkel\n  urlab solve finkel-betting+pieces=2 \
                        --objective counters")]
pub struct Args {
    /// A name or a path, with any +key=value
    variant: String,
    #[command(flatten)]
    table: TableArgs,
    /// Also find the mean rolls of a game under perfect play
    #[arg(long)]
    length: bool,
    /// The memory to work within, such as 8G; the rest goes to the disk [default: most of what is free]
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes)]
    memory: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

/// Which table of a variant is meant.
#[derive(clap::Args)]
pub struct TableArgs {
    #[command(flatten)]
    pub aim: Aim,
    /// The error allowed in a value, down to 1e-8; below the default the table is twice as large
    #[arg(long, value_name = "E", default_value_t = DEFAULT_TOLERANCE)]
    tolerance: f64,
}

#[derive(clap::Args)]
pub struct Aim {
    /// What both sides play for: win or counters
    #[arg(long, value_name = "WORD", default_value = "win", value_parser = parse_objective)]
    pub objective: Objective,
}

pub fn parse_objective(text: &str) -> Result<Objective, String> {
    let known = Objective::WORDS.iter().find(|(word, _)| *word == folded(text));
    known.map(|&(_, objective)| objective).ok_or_else(|| suggestion(text, &["win", "counters"]))
}

/// The decimals that a value with this error is worth.
fn decimals(error: f64) -> usize {
    if error == 0.0 { 3 } else { (-error.log10()).clamp(2.0, 10.0) as usize + 1 }
}

impl Aim {
    /// A bot may play for counters where there are none, but asking for their value is a mistake.
    pub fn on(&self, variant: &Variant) -> Result<Objective> {
        if self.objective.under(variant.rules()) == self.objective {
            return Ok(self.objective);
        }
        Err(Error::input(format!(
            "{} has no counters to play for: add [betting], or drop --objective",
            variant.label()
        )))
    }

    /// The JSON key of light's value.
    pub fn key(&self) -> &'static str {
        if self.objective == Objective::Win { "light_win" } else { "light_net" }
    }

    /// Bounds on light's value as a sentence. They are rounded outward, so that they still hold.
    fn proven(&self, [low, high]: [f64; 2], error: f64) -> String {
        let decimals = decimals(error) + 1;
        let scale = 10_f64.powi(decimals as i32);
        let [low, high] =
            [(low * scale).floor(), (high * scale).ceil()].map(|end| match self.objective {
                Objective::Win => percent(end / scale, decimals - 2),
                Objective::Counters => fixed(end / scale, decimals),
            });
        format!("The true value is proven to lie between {low} and {high}.")
    }

    /// A value of light's as a sentence.
    pub fn sentence(&self, value: f64, error: f64) -> String {
        let decimals = decimals(error);
        match self.objective {
            Objective::Win => {
                format!("Light wins {} under perfect play", percent(value, decimals - 2))
            }
            Objective::Counters => {
                format!(
                    "Light wins {} counters on average under perfect play",
                    fixed(value, decimals)
                )
            }
        }
    }
}

impl TableArgs {
    pub fn solver(&self, variant: &Variant, threads: &Threads) -> Result<Solver> {
        let solver =
            Solver::new(variant).objective(self.aim.on(variant)?).tolerance(self.tolerance);
        Ok(solver.given(threads.count, Solver::threads))
    }

    pub fn solve(&self, solver: &Solver, console: &Console) -> Result<Solution> {
        let solution = solver.solve_with(console)?;
        if solution.equity_error() > self.tolerance {
            console.warn(&format!(
                "the tolerance of {:e} was not reached, because each roll's rounding widens the \
                 bounds that can be proven. The error is {}.",
                self.tolerance,
                error_text(&solution, solution.equity_error())
            ));
        }
        Ok(solution)
    }
}

/// Rounds a bound up, so that it still holds.
fn error_text(solution: &Solution, error: f64) -> String {
    let unit = 10_f64.powf(error.log10().floor() - 1.0);
    match solution.is_proven() {
        true => format!("at most {:.1e}", (error / unit).ceil() * unit),
        false => format!("estimated at {error:.1e}"),
    }
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let variant = Variant::load(&self.variant)?;
        let solver = self.table.solver(&variant, &self.threads)?.given(self.memory, Solver::memory);
        let solution = self.table.solve(&solver, console)?;
        let value = solution.start_value();
        let error = solution.start_error();
        let path = solution.path().to_string_lossy();
        let rolls_mean = self.length.then(|| solver.rolls_mean(&solution, console)).transpose()?;
        let key = self.table.aim.key();
        let bounds = solution.start_bounds();
        let text = || {
            let mut lines = vec![
                format!("{} on {}.", self.table.aim.sentence(value, error), variant.label()),
                format!(
                    "The error is {}, and {} in the table's values.",
                    error_text(&solution, error),
                    error_text(&solution, solution.value_error())
                ),
                match bounds {
                    Some(bounds) => self.table.aim.proven(bounds, error),
                    None => format!(
                        "An earlier urlab made this table, and proved nothing. For a proof, run \
                         `urlab cache remove {}` and solve again.",
                        shell_word(variant.name())
                    ),
                },
            ];
            lines.extend(
                rolls_mean.map(|rolls| {
                    format!("A game of perfect play lasts {rolls:.2} rolls on average.")
                }),
            );
            lines.push(format!(
                "{} are in {}",
                counted(solution.positions(), "position"),
                printable(&path)
            ));
            lines.join("\n")
        };
        let json = || -> Value {
            let mut json = json!({
                "variant": variant.label(),
                "objective": self.table.aim.objective.to_string(),
                "positions": solution.positions(),
                key: value,
                format!("{key}_low"): bounds.map(|[low, _]| low),
                format!("{key}_high"): bounds.map(|[_, high]| high),
                "proven": solution.is_proven(),
                "error": error,
                "within_tolerance": solution.equity_error() <= self.table.tolerance,
                "value_error": solution.value_error(),
                "table": path,
            });
            if let Some(rolls) = rolls_mean {
                json["rolls_mean"] = rolls.into();
            }
            json
        };
        console.show(text, json)
    }
}
