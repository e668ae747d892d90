//! The command line: a file for each command. Only this module prints or knows clap.

mod advice;
mod analyze;
mod bars;
mod cache;
mod check_bot;
mod console;
mod editors;
mod explain;
mod fit;
mod forecast;
mod help;
mod lineup;
mod list;
mod merge;
mod moves;
mod options;
mod output;
mod playtests;
mod plot;
mod print;
mod publish;
mod records;
mod review;
mod sbatch;
mod score;
mod share;
mod show;
mod signals;
mod solve;
mod sprt;
mod study;
mod submit;
mod table;
mod tournament;
mod train;
mod tune;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, OnceLock};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use serde_json::Value;

use self::console::{Caller, Console};
use crate::error::{Error, Result};
use crate::progress::{Progress, locked};
use crate::report::charts;
use crate::strategy::Strategy;

/// A laboratory for rule variants of the Royal Game of Ur.
///
/// A variant or strategy is a built-in name, a path, or the stem of a file in ./variants or
/// ./strategies. Add +key=value to override any key, as in finkel+pieces=3+dice=d4.
#[derive(Parser)]
#[command(
    name = "urlab",
    version,
    after_help = "`urlab help COMMAND` gives a command's options and examples."
)]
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
    Explain(explain::Args),
    Publish(publish::Args),
    Plot(Box<plot::Args>),
    Print(print::Args),
    Share(share::Args),
    Merge(merge::Args),
    Submit(submit::Args),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Review(review::Args),
    Train(train::Args),
    Tune(tune::Args),
    Fit(fit::Args),
    Match(sprt::Args),
    CheckBot(check_bot::Args),
    Cache(cache::Args),
    #[command(flatten)]
    Table(table::Command),
    Schema(editors::Schema),
    Completions(editors::Completions),
}

/// The first of these words that is one of the flags.
fn find_flag(words: &[String], flags: &[&str]) -> Option<String> {
    let is_flag = |word: &&String| flags.contains(&word.split('=').next().unwrap_or_default());
    words.iter().find(is_flag).map(|word| crate::text::printable(word))
}

impl Command {
    /// Reads the words that would follow `urlab`.
    fn parse(words: &[String]) -> Result<Self> {
        let parsed = Cli::try_parse_from(["urlab".to_owned()].iter().chain(words));
        let refusal = |cause: clap::Error| {
            Error::input(cause.to_string().trim_start_matches("error: ").trim_end())
        };
        parsed.map(|cli| cli.command).map_err(refusal)
    }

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
            Self::Explain(args) => args.run(console),
            Self::Publish(args) => args.run(console),
            Self::Plot(args) => args.run(console),
            Self::Print(args) => args.run(console),
            Self::Share(args) => args.run(console),
            Self::Review(args) => args.run(console),
            Self::Solve(args) => args.run(console),
            Self::Analyze(args) => args.run(console),
            Self::Train(args) => args.run(console),
            Self::Tune(args) => args.run(console),
            Self::Fit(args) => args.run(console),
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
    run(std::env::args_os()).into()
}

/// The path that starts urlab, where that is not this process's own program.
static LAUNCHER: OnceLock<PathBuf> = OnceLock::new();

/// As [`main`], for a script that stands for the program. The first argument is the script's path.
/// It returns the exit status.
pub fn main_for_script(arguments: Vec<OsString>) -> u8 {
    if let Some(script) = arguments.first().and_then(|path| std::path::absolute(path).ok()) {
        LAUNCHER.get_or_init(|| script);
    }
    run(arguments)
}

/// Runs a command for another program, and returns its answer as text and as JSON. `words` would follow
/// `urlab`, and a tournament or a study may name any of `bots` by its label.
///
/// # Errors
/// As the command fails, with the same message.
pub fn call(
    words: &[String],
    bots: Vec<Strategy>,
    progress: Arc<dyn Progress + Send>,
) -> Result<(String, Value)> {
    let flags = flags_of(words.first().map(String::as_str));
    let mut console = Console::new(false, flags.clone());
    console.caller = Some(Caller { progress, bots, answer: Mutex::default() });
    crate::simd::capped_level()?;
    Command::parse(words)?.run(&console).map_err(|error| flags.advised(&error))?;
    Ok(console.caller.map(|caller| locked(&caller.answer).clone()).unwrap_or_default())
}

fn flags_of(command: Option<&str>) -> advice::Flags {
    let program = Cli::command();
    advice::Flags::of(command.and_then(|name| program.find_subcommand(name)).unwrap_or(&program))
}

fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let parser = help::grouped(Cli::command());
    let matches = parser.try_get_matches_from(arguments).unwrap_or_else(|error| error.exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console::new(cli.json, flags_of(matches.subcommand_name()));
    let outcome = crate::simd::capped_level().and_then(|_| cli.command.run(&console));
    if let Some(warning) = charts::font_warning() {
        console.warn(&warning);
    }
    match outcome {
        Ok(()) => 0,
        Err(error) => {
            console.error(&error);
            if error.is_bad_input() { 2 } else { 1 }
        }
    }
}
