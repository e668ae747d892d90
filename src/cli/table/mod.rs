//! `urlab play`, `urlab replay` and `urlab serve`.

mod destination;
mod keeper;
mod play;
mod replay;
mod serve;
mod server;
pub mod terminal;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};

use super::Console;
use super::options::count_up_to;
use crate::cli::table::terminal::Terminal;
use crate::learn::MAX_BUDGET;
use crate::play::Adviser;
use crate::{Cache, Progress, Result, Variant};

#[derive(clap::Subcommand)]
pub enum Command {
    Play(play::Args),
    Replay(replay::Args),
    Serve(serve::Args),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<()> {
        match self {
            Self::Play(args) => args.run(console),
            Self::Replay(args) => args.run(console),
            Self::Serve(args) => args.run(console),
        }
    }
}

#[derive(clap::Args)]
pub struct Advice {
    /// Positions to train on, for the chances in a variant with no solved table [default:
    /// 3,000,000]
    #[arg(long, value_name = "N", value_parser = count_up_to::<u64>(MAX_BUDGET))]
    budget: Option<u64>,
}

impl Advice {
    pub fn adviser(&self, variant: &Variant, progress: &dyn Progress) -> Result<Adviser> {
        Adviser::new(variant, self.budget, &Cache::default(), progress)
    }
}

/// A new number each time.
fn random() -> u64 {
    RandomState::new().hash_one(())
}

/// With `--json` the dialogue goes to standard error, which leaves standard output to the one
/// value.
fn converse<T>(console: &Console, talk: impl FnOnce(&mut Terminal<'_>) -> Result<T>) -> Result<T> {
    let wants_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_some_and(|name| name != "dumb");
    let (mut output, is_screen): (Box<dyn Write>, bool) = match console.json {
        true => (Box::new(io::stderr()), io::stderr().is_terminal()),
        false => (Box::new(io::stdout()), io::stdout().is_terminal()),
    };
    talk(&mut Terminal::new(&mut output, wants_colour && is_screen))
}
