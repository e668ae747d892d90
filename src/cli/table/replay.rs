//! `urlab replay`.

use std::path::PathBuf;

use super::destination::Destination;
use super::{Console, converse};
use crate::cli::options::Overwrite;
use crate::cli::table::terminal::replay;
use crate::error::{Error, Result};
use crate::input::parse_count;
use crate::play::Record;
use crate::progress::Progress;
use crate::run::SavedRun;

/// Step through a recorded game, or through one game of a tournament
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab replay game.toml\n  urlab replay results/run-1 --game \
                        17 --save game.toml")]
pub struct Args {
    /// A game's record, or with --game a tournament's folder
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// The number of the tournament's game, as in games.csv
    #[arg(long, value_name = "N", value_parser = parse_count)]
    game: Option<u64>,
    /// Show every turn without waiting
    #[arg(long)]
    all: bool,
    /// Also write the game as a record, for `analyze --record` or the browser
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let path = self.path.display();
        let record = match (self.game, self.path.is_dir()) {
            (Some(number), true) => {
                Record::from(SavedRun::open(&self.path)?.game(number, console)?)
            }
            (None, false) => Record::load(&self.path)?,
            (Some(_), false) => {
                return Err(Error::input(format!(
                    "--game needs a run's folder, and {path} is not one"
                )));
            }
            (None, true) => {
                return Err(Error::input(format!(
                    "{path} is a folder: pick one of its games with --game N"
                )));
            }
        };
        if let Some(file) = &self.save {
            Destination::of(&record, file, self.overwrite.is_asked)?.save(&record)?;
            console.note(&format!("Saved the game to {}", file.display()));
        }
        if console.json {
            return console.show(String::new, || record.to_json());
        }
        converse(console, |terminal| replay(&record, terminal, self.all))
    }
}
