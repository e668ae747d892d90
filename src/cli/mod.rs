//! The command line: a file for each command. Only this module prints or knows clap.

mod analyze;
mod cache;
mod check_bot;
mod conduct;
mod console;
mod contest;
mod editors;
mod list;
mod merge;
mod moves;
mod options;
mod plot;
mod publish;
mod sbatch;
mod show;
mod signals;
mod solve;
mod study;
mod submit;
mod table;
mod tournament;
mod train;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::console::Console;
use crate::error::Result;
use crate::report::charts;

/// A laboratory for rule variants of the Royal Game of Ur.
///
/// A variant or strategy is a built-in name, a path, or the stem of a file in ./variants or ./strategies.
/// Add +key=value to override any key, as in finkel+pieces=3+dice=d4.
#[derive(Parser)]
#[command(name = "urlab", version, after_help = "Example:\n  urlab tournament -v finkel -v blitz -s greedy -s random")]
struct Cli {
    /// Print one JSON value instead of text
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the variants: the built-ins and the files in ./variants
    #[command(after_help = "Example:\n  urlab variants")]
    Variants,
    /// List the strategies: the built-ins and the files in ./strategies
    #[command(after_help = "Example:\n  urlab strategies")]
    Strategies,
    Show(show::Args),
    Moves(moves::Args),
    Tournament(tournament::Args),
    Compare(study::Compare),
    Sweep(study::Sweep),
    Design(study::Design),
    Publish(publish::Args),
    Plot(plot::Args),
    Merge(merge::Args),
    Submit(submit::Args),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Train(train::Args),
    Match(contest::Args),
    CheckBot(check_bot::Args),
    Cache(cache::Args),
    #[command(flatten)]
    Table(table::Command),
    Schema(editors::Schema),
    Completions(editors::Completions),
}

impl Command {
    fn run(self, console: &Console) -> Result<()> {
        match self {
            Self::Variants => list::variants(console),
            Self::Strategies => list::strategies(console),
            Self::Show(args) => args.run(console),
            Self::Moves(args) => args.run(console),
            Self::Tournament(args) => args.run(console),
            Self::Compare(args) => args.run(console),
            Self::Sweep(args) => args.run(console),
            Self::Design(args) => args.run(console),
            Self::Publish(args) => args.run(console),
            Self::Plot(args) => args.run(console),
            Self::Solve(args) => args.run(console),
            Self::Analyze(args) => args.run(console),
            Self::Train(args) => args.run(console),
            Self::Match(args) => args.run(console),
            Self::CheckBot(args) => args.run(console),
            Self::Table(command) => command.run(console),
            Self::Merge(args) => args.run(console),
            Self::Submit(args) => args.run(console),
            Self::Schema(args) => args.run(console),
            Self::Completions(args) => args.run(console),
            Self::Cache(args) => args.run(console),
        }
    }
}

/// Runs the `urlab` program on this process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(cli.json);
    let outcome = cli.command.run(&console);
    if let Some(warning) = charts::font_warning() {
        console.warn(&warning);
    }
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console.error(&error);
            ExitCode::from(if error.is_bad_input() { 2 } else { 1 })
        }
    }
}
