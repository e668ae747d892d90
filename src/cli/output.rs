//! The options of a run's folder, and showing a run that has ended.

use std::path::PathBuf;

use serde_json::{Map, Value};

use super::Console;
use crate::report::terminal;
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
    let page = folder.join("report.html");
    console.note(&format!(
        "\nWrote CSV files and charts to {}\nOpen {}",
        folder.display(),
        page.display()
    ));
    report.stopped().cloned().map_or(Ok(()), Err)
}
