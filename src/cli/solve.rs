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
use crate::text::{counted, folded, printable, suggestion};
use crate::variant::Variant;

/// Find every position's value under perfect play, and keep the table in the cache
///
/// If it is interrupted, the same command continues from the last finished layer.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab solve finkel\n  urlab solve finkel-betting+pieces=2 \
                        --objective counters")]
pub struct Args {
    /// A name or a path, with any +key=value
    variant: String,
    #[command(flatten)]
    table: TableArgs,
    /// The memory that it may use, such as 8G [default: what is free]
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

fn parse_objective(text: &str) -> Result<Objective, String> {
    let known = Objective::WORDS.iter().find(|(word, _)| *word == folded(text));
    known.map(|&(_, objective)| objective).ok_or_else(|| suggestion(text, &["win", "counters"]))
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

    /// A value of light's as a sentence.
    pub fn sentence(&self, value: f64, error: f64) -> String {
        let decimals = (-error.log10()).clamp(2.0, 10.0) as usize + 1;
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
                "the tolerance of {:e} was not reached: rounding stopped the solver at an \
                 estimated error of {:.1e}.",
                self.tolerance,
                solution.equity_error()
            ));
        }
        Ok(solution)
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
        let text = || {
            format!(
                "{} on {}.\nThe estimated error is {error:.1e}, and {:.1e} in the table's \
                 values.\n{} are in {}",
                self.table.aim.sentence(value, error),
                variant.label(),
                solution.value_error(),
                counted(solution.positions(), "position"),
                printable(&path)
            )
        };
        let json = || -> Value {
            json!({
                "variant": variant.label(),
                "objective": self.table.aim.objective.to_string(),
                "positions": solution.positions(),
                self.table.aim.key(): value,
                "error": error,
                "within_tolerance": solution.equity_error() <= self.table.tolerance,
                "value_error": solution.value_error(),
                "table": path,
            })
        };
        console.show(text, json)
    }
}
