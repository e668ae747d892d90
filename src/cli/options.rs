//! Options that several commands share.

use std::path::Path;

use crate::error::{Error, FileContext, Result};
use crate::host::on_threads;
use crate::input::parse_count;
use crate::journal::Shard;
use crate::learn::MAX_BUDGET;
use crate::report::charts::is_own_picture;
use crate::sim::DEFAULT_MAX_ROLLS;
use crate::strategy::YardstickKind;
use crate::text::{folded, grouped, joined, suggestion};
use crate::tournament::DEFAULT_SEED;

const MAX_THREADS: u64 = 4096;

/// A parser for a count from 1 to `most`.
pub fn count_up_to<T: TryFrom<u64>>(most: u64) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let count = Some(parse_count(text)?).filter(|count| (1..=most).contains(count));
        count
            .and_then(|count| count.try_into().ok())
            .ok_or_else(|| format!("it must be from 1 to {}", grouped(most)))
    }
}

pub fn parse_seed(text: &str) -> Result<u64, String> {
    match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).map_err(|cause| cause.to_string()),
        None => parse_count(text),
    }
}

/// Makes the folder that a file is to be written into.
pub fn make_folder_for(file: &Path) -> Result<()> {
    let folder = crate::host::files::parent(file);
    std::fs::create_dir_all(folder).cannot("create", folder)
}

#[derive(clap::Args)]
pub struct Overwrite {
    /// Replace a file that is in the way, whatever it holds
    #[arg(long = "overwrite")]
    pub is_asked: bool,
}

impl Overwrite {
    /// Refuses to draw over anything but a picture of urlab's own.
    pub fn check_picture(&self, path: &Path) -> Result<()> {
        crate::host::files::check_replaceable(path, self.is_asked, is_own_picture)
    }
}

/// Loads each name, and reports the faults of all of them together.
pub fn load_all<T>(names: &[String], load: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let (loaded, errors): (Vec<_>, Vec<_>) =
        names.iter().map(|name| load(name)).partition(Result::is_ok);
    if errors.is_empty() {
        return loaded.into_iter().collect();
    }
    Err(Error::input(joined(errors.into_iter().filter_map(Result::err), "\n\nerror: ")))
}

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to use; results do not depend on it [default: one for each core]
    #[arg(long = "threads", value_name = "T", value_parser = count_up_to::<usize>(MAX_THREADS))]
    pub count: Option<usize>,
}

impl Threads {
    pub fn install<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        on_threads(self.count, work)
    }
}

#[derive(clap::Args)]
pub struct SeedArgs {
    /// The seed of all dice and all bots' draws
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED, value_parser = parse_seed)]
    pub seed: u64,
    /// Stop a game as unfinished after this many rolls
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_ROLLS, value_parser = count_up_to::<u32>(1_000_000_000))]
    pub max_rolls: u32,
}

#[derive(clap::Args)]
pub struct ExpertArgs {
    /// The kind of expert: perfect or learned [default: perfect up to 10 million positions]
    #[arg(long = "yardstick", value_name = "BOT", value_parser = parse_yardstick)]
    pub kind: Option<YardstickKind>,
    /// Positions that a learned expert trains on [default: 100,000 for each piece and step]
    #[arg(long, value_name = "N", value_parser = count_up_to::<u64>(MAX_BUDGET))]
    pub budget: Option<u64>,
}

fn parse_yardstick(text: &str) -> Result<YardstickKind, String> {
    match &*folded(text) {
        "learned" => Ok(YardstickKind::Learned),
        "perfect" => Ok(YardstickKind::Perfect),
        _ => Err(suggestion(text, &["learned", "perfect"])),
    }
}

#[derive(clap::Args)]
pub struct Split {
    /// Play only part I of N, counted from 0, for `urlab merge` to join
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

#[derive(clap::Args)]
pub struct SingleGames {
    /// Also write games.csv, with a row for each game
    #[arg(long)]
    pub games_csv: bool,
    /// Also write moves.csv, with a row for each roll; it takes about 15 kB a game
    #[arg(long)]
    pub moves_csv: bool,
}

/// Passes an option that may be absent to a builder.
pub trait Given: Sized {
    fn given<T>(self, option: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match option {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<Builder> Given for Builder {}
