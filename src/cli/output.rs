//! The options of a run's folder, and showing a run that has ended.

use std::path::PathBuf;

use clap::{ArgMatches, Args, FromArgMatches};
use serde_json::{Map, Value};

use super::Console;
use super::options::{Split, Threads};
use crate::report::terminal;
use crate::run::RunKind;
use crate::text::{joined, shell_word};
use crate::{Output, Progress, Report, Result};

#[derive(clap::Args)]
pub struct OutputArgs {
    /// The folder for the results [default: a new one under ./results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace a run that is already in the folder
    #[arg(long, requires = "out")]
    overwrite: bool,
    /// Continue the run in the folder, or extend it to more games, variants or bots
    #[arg(long, requires = "out", conflicts_with = "overwrite")]
    resume: bool,
    #[command(flatten)]
    csv: Csv,
    /// Print every table and finding of the report, and not only its summary
    #[arg(long)]
    pub details: bool,
}

#[derive(clap::Args)]
pub struct Csv {
    /// Write CSV with semicolons and decimal commas, for spreadsheets that expect those
    #[arg(long)]
    pub decimal_comma: bool,
}

impl OutputArgs {
    pub fn output(&self) -> Output {
        let output = self
            .out
            .as_ref()
            .map_or_else(Output::default, Output::new)
            .decimal_comma(self.csv.decimal_comma);
        match (self.overwrite, self.resume) {
            (true, _) => output.overwrite(),
            (_, true) => output.resume(),
            _ => output,
        }
    }
}

/// All that was given to a command. It must be the first field of the command's arguments, because
/// clap takes each value out as it fills the others.
pub struct Typed(ArgMatches);

impl FromArgMatches for Typed {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.clone_from(matches);
        Ok(())
    }
}

impl Args for Typed {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}

/// The options that change no result.
#[derive(clap::Args)]
struct Incidental {
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    split: Split,
}

impl Typed {
    /// The command that remakes a run whose arguments are an `A`. It spells out clap's defaults.
    pub fn remaking<A: Args>(&self, kind: RunKind) -> String {
        let all = A::augment_args(clap::Command::default());
        let incidental = Incidental::augment_args(clap::Command::default());
        let mut words = vec![kind.to_string()];
        for argument in all.get_arguments() {
            let id = argument.get_id().as_str();
            if incidental.get_arguments().any(|other| other.get_id() == id) {
                continue;
            }
            let flag = argument.get_long().map(|long| format!("--{long}"));
            if !argument.get_action().takes_values() {
                words.extend(flag.filter(|_| self.0.get_flag(id)));
                continue;
            }
            for value in self.0.get_raw(id).into_iter().flatten() {
                words.extend(flag.clone());
                words.push(value.to_string_lossy().into());
            }
        }
        command_line(&words)
    }
}

/// A command line that a shell would read back as these words.
pub fn command_line(words: &[String]) -> String {
    format!("urlab {}", joined(words.iter().map(|word| shell_word(word)), " "))
}

pub fn note_skipped(console: &Console, skipped: &[(String, String)]) {
    skipped.iter().for_each(|(label, reason)| console.note(&format!("Skipping {label}: {reason}")));
}

/// Shows a run and says where it is. One that stopped early is then an error.
pub fn present(console: &Console, report: &Report, has_details: bool) -> Result<()> {
    let folder = report.folder().expect("a command's run has a folder");
    let json = || {
        let mut json = Map::new();
        json.insert("out".into(), folder.to_string_lossy().into());
        json.insert("seed".into(), report.page.manifest.settings.seed.into());
        json.insert("headlines".into(), report.headlines().into());
        json.insert("findings".into(), report.findings().into());
        json.insert("warnings".into(), report.warnings().into());
        json.extend(report.sheets.iter().map(|sheet| (sheet.name.into(), sheet.to_json())));
        Value::Object(json)
    };
    report.warnings().iter().for_each(|warning| console.warn(warning));
    console.show(|| terminal::page(&report.page, has_details), json)?;
    note_folder(console, report);
    report.stopped().cloned().map_or(Ok(()), Err)
}

pub fn note_folder(console: &Console, report: &Report) {
    if console.caller.is_some() {
        return;
    }
    let folder = report.folder().expect("a command's run has a folder");
    let page = folder.join("report.html");
    console.note(&format!(
        "\nWrote CSV files and charts to {}\nOpen {}",
        folder.display(),
        page.display()
    ));
}
