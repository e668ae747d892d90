//! Options that several commands share.

use std::path::PathBuf;

use serde_json::{Map, Value};

use super::Console;
use crate::error::{Error, Result};
use crate::input::parse_count;
use crate::learn::MAX_BUDGET;
use crate::play::DEFAULT_MAX_ROLLS;
use crate::progress::{Progress, on_threads};
use crate::report::{Manifest, Report, RunFolder, terminal};
use crate::text::{folded, grouped, joined, shell_word, suggestion};
use crate::tournament::DEFAULT_SEED;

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
    pub fn words(&self) -> Vec<String> {
        let yardstick = self.perfect.map(|perfect| ["--yardstick", YARDSTICKS[usize::from(perfect)]].map(String::from));
        yardstick
            .into_iter()
            .chain(self.budget.map(|budget| ["--budget".into(), budget.to_string()]))
            .flatten()
            .collect()
    }
}

#[derive(clap::Args)]
pub struct Output {
    /// The folder for the results [default: a new one under ./results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace a run that is already in the folder
    #[arg(long, requires = "out")]
    overwrite: bool,
}

impl Output {
    /// Fails early, before bots take time to get ready.
    pub fn check(&self) -> Result<()> {
        self.out.as_ref().map_or(Ok(()), |path| RunFolder::check_free(path, self.overwrite))
    }

    pub fn create(&self, manifest: &Manifest) -> Result<RunFolder> {
        match &self.out {
            Some(path) => RunFolder::create(path, self.overwrite, manifest),
            None => RunFolder::fresh(manifest),
        }
    }
}

/// Shows a finished run, and says where it is.
pub fn present(console: &Console, report: &Report, folder: &RunFolder) -> Result<()> {
    let path = folder.path();
    let json = || {
        let about = [("out", path.to_string_lossy().into()), ("seed", report.page.manifest.settings.seed.into())];
        let prose =
            [("findings", report.page.findings.clone().into()), ("warnings", report.page.warnings.clone().into())];
        let sheets = report.sheets.iter().map(|sheet| (sheet.name, sheet.to_json()));
        Value::Object(
            about
                .into_iter()
                .chain(prose)
                .chain(sheets)
                .map(|(key, value)| (key.to_owned(), value))
                .collect::<Map<_, _>>(),
        )
    };
    console.show(|| terminal::page(&report.page), json)?;
    report.page.warnings.iter().for_each(|warning| console.warn(warning));
    console.note(&format!(
        "\nWrote CSV files and charts to {}\nOpen {}",
        path.display(),
        path.join("report.html").display()
    ));
    Ok(())
}
