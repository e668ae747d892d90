//! Options that several commands share.

use std::collections::BTreeMap;

use crate::error::{Error, Result};
use crate::input::parse_count;
use crate::learn::MAX_BUDGET;
use crate::play::DEFAULT_MAX_ROLLS;
use crate::progress::on_threads;
use crate::report::Manifest;
use crate::text::{folded, grouped, joined, shell_word, suggestion};
use crate::tournament::{DEFAULT_SEED, Entrant, Settings, Shard};
use crate::variant::Variant;

const MAX_THREADS: u64 = 4096;

/// A parser for a count from 1 to `most`.
pub fn count_up_to<T: TryFrom<u64>>(most: u64) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let count = Some(parse_count(text)?).filter(|count| (1..=most).contains(count));
        count.and_then(|count| count.try_into().ok()).ok_or_else(|| format!("it must be from 1 to {}", grouped(most)))
    }
}

pub fn parse_seed(text: &str) -> Result<u64, String> {
    match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).map_err(|cause| cause.to_string()),
        None => parse_count(text),
    }
}

/// Loads each name, and reports the faults of all of them together.
pub fn load_all<T>(names: &[String], load: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let (loaded, errors): (Vec<_>, Vec<_>) = names.iter().map(|name| load(name)).partition(Result::is_ok);
    if errors.is_empty() {
        return loaded.into_iter().collect();
    }
    Err(Error::input(joined(errors.into_iter().filter_map(Result::err), "\n\nerror: ")))
}

/// A command line that a shell would read back as these words.
pub fn command_line(words: &[String]) -> String {
    format!("urlab {}", joined(words.iter().map(|word| shell_word(word)), " "))
}

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", value_parser = count_up_to::<usize>(MAX_THREADS))]
    threads: Option<usize>,
}

impl Threads {
    pub fn install<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        on_threads(self.threads, work)
    }
}

#[derive(clap::Args)]
pub struct Dealing {
    /// The seed of all dice and all bots' draws
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED, value_parser = parse_seed)]
    pub seed: u64,
    /// Stop a game as unfinished after this many rolls
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_ROLLS, value_parser = count_up_to::<u32>(1_000_000_000))]
    pub max_rolls: u32,
}

impl Dealing {
    pub fn words(&self) -> Vec<String> {
        let cap = (self.max_rolls != DEFAULT_MAX_ROLLS).then(|| ["--max-rolls".into(), self.max_rolls.to_string()]);
        ["--seed".into(), self.seed.to_string()].into_iter().chain(cap.into_iter().flatten()).collect()
    }
}

#[derive(clap::Args)]
pub struct Yard {
    /// What measures the games: perfect or learned [default: perfect up to 10 million positions]
    #[arg(long = "yardstick", value_name = "BOT", value_parser = parse_yardstick)]
    pub perfect: Option<bool>,
    /// Positions that a learned yardstick trains on [default: 100,000 for each piece and step]
    #[arg(long, value_name = "N", value_parser = count_up_to::<u64>(MAX_BUDGET))]
    pub budget: Option<u64>,
}

const YARDSTICKS: [&str; 2] = ["learned", "perfect"];

fn parse_yardstick(text: &str) -> Result<bool, String> {
    YARDSTICKS
        .iter()
        .position(|&name| name == folded(text))
        .map(|place| place == 1)
        .ok_or_else(|| suggestion(text, &YARDSTICKS))
}

impl Yard {
    pub fn terms(&self) -> Terms {
        Terms::default()
            .values("--yardstick", self.perfect.map(|perfect| YARDSTICKS[usize::from(perfect)]))
            .values("--budget", self.budget)
    }
}

#[derive(clap::Args)]
pub struct Split {
    /// Play only part I of N, counted from 0, for `urlab merge` to join
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

/// Options that decide a run's results, each flag with its value if it has one.
#[derive(Default)]
pub struct Terms(Vec<(&'static str, Option<String>)>);

impl Terms {
    pub fn flag(mut self, flag: &'static str, is_given: bool) -> Self {
        self.0.extend(is_given.then_some((flag, None)));
        self
    }

    pub fn values<T: ToString>(mut self, flag: &'static str, values: impl IntoIterator<Item = T>) -> Self {
        self.0.extend(values.into_iter().map(|value| (flag, Some(value.to_string()))));
        self
    }

    /// The manifest of a command that has these after its other words.
    pub fn manifest(
        self,
        mut words: Vec<String>,
        settings: Settings,
        variants: &[Variant],
        entrants: Vec<Entrant>,
    ) -> Manifest {
        let mut options = BTreeMap::<String, String>::new();
        for (flag, value) in self.0 {
            let known = options.entry(flag.into()).or_default();
            *known = format!("{known} {}", value.as_deref().unwrap_or("given")).trim().into();
            words.extend([flag.into()].into_iter().chain(value));
        }
        Manifest { options, ..Manifest::new(&words[0], &command_line(&words), settings, variants.into(), entrants) }
    }
}
