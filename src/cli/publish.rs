//! `urlab publish`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::output::command_line;
use super::{Command, Console};
use crate::report::charts::Chart;
use crate::report::plot::RunFiles;
use crate::report::{Answers, Dossier, Sources, terminal};
use crate::run::{Manifest, Outputs, RunKind};
use crate::tournament::Settings;
use crate::{Error, Output, Progress, Report, Result};

/// Make the runs that a dossier lists, and write a page that tests its claims against them
///
/// Everything goes to the dossier's own folder. Runs that are already there are continued or
/// reused.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab publish results/study/dossier.toml")]
pub struct Args {
    /// The dossier's file
    file: String,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let dossier = Dossier::load(&self.file)?;
        let folder = Path::new(&self.file).parent().unwrap_or(Path::new(""));
        let run = |(name, words): (&String, &Vec<String>)| {
            let report = make(words, &folder.join("runs").join(name), console);
            Ok((name.clone(), report.map_err(|cause| cause.within(&format!("the run `{name}`")))?))
        };
        let reports: BTreeMap<String, Report> =
            dossier.runs.iter().map(run).collect::<Result<_>>()?;
        let settings = reports
            .values()
            .next()
            .map_or(Settings::default(), |report| report.page.manifest.settings);
        let command = command_line(&["publish".into(), self.file.clone()]);
        let blank = Manifest::new(RunKind::Publish, settings, Vec::new(), Vec::new());
        let manifest = Manifest { command: crate::text::printable(&command), ..blank };
        let outputs = Outputs::new(crate::host::files::parent(Path::new(&self.file)));
        let plot = |(name, words): (&String, &Vec<String>)| {
            let chart = draw(name, words, &reports);
            Ok((name.clone(), chart.map_err(|cause| cause.within(&format!("the chart `{name}`")))?))
        };
        let plots = dossier.plots.iter().map(plot).collect::<Result<_>>()?;
        let sources = Sources { reports, plots };
        let mut answers = Answers::read(folder)?;
        let page =
            outputs.write(|place| dossier.publish(&sources, &mut answers, place, manifest))?;
        answers.save()?;
        let of_runs = sources.reports.values().flat_map(Report::warnings);
        let warnings: Vec<&String> = page.warnings.iter().chain(of_runs).collect();
        warnings.iter().copied().chain(&outputs.notes()).for_each(|note| console.warn(note));
        console.show(
            || terminal::page(&page, false),
            || serde_json::json!({ "findings": page.findings, "warnings": warnings }),
        )?;
        console.note(&format!("\nOpen {}", folder.join("report.html").display()));
        Ok(())
    }
}

/// One of the dossier's own charts, from its runs' files as they were just written.
fn draw(name: &str, words: &[String], reports: &BTreeMap<String, Report>) -> Result<Chart> {
    let form = || {
        Error::input(
            "a chart is runs from [runs], then --x, --y and other options of `urlab plot`, \
             without --out",
        )
    };
    let Command::Plot(args) = Command::parse(&[&["plot".into()], words].concat())? else {
        return Err(form());
    };
    let plot = args.plot().filter(|_| args.out.is_none()).ok_or_else(form)?;
    let files = |run: &PathBuf| {
        let report = reports.get(run.to_str()?)?;
        Some(RunFiles::new(report.folder()?, report.written.clone()))
    };
    let runs: Vec<RunFiles> =
        args.dirs.iter().map(files).collect::<Option<_>>().ok_or_else(form)?;
    let chart = plot.draw(name, &runs, &())?;
    Ok(Chart { data: chart.data.as_ref().map(|file| format!("data/{}/{file}", words[0])), ..chart })
}

fn make(words: &[String], out: &Path, console: &Console) -> Result<Report> {
    console.note(&command_line(words));
    if let Some(flag) = super::find_flag(words, &["--out", "--overwrite", "--resume", "--dry-run"])
    {
        return Err(Error::input(format!(
            "leave {flag} out of a dossier's runs: `publish` makes each in its own folder"
        )));
    }
    if super::find_flag(words, &["--shard"]).is_some() {
        return Err(Error::input(
            "leave --shard out of a dossier's runs: a claim needs a whole run",
        ));
    }
    let output =
        Output::new(out).resume().decimal_comma(words.iter().any(|word| word == "--decimal-comma"));
    let progress = console.until_signal()?;
    let report = match Command::parse(words)? {
        Command::Tournament(args) => {
            args.load(console)?.run_into(&output.command(&args.command()), progress)
        }
        Command::Compare(args) => {
            args.load(console)?.run_into(&output.command(&args.command()), progress)
        }
        Command::Sweep(args) => {
            args.load(console)?.run_into(&output.command(&args.command()), progress)
        }
        Command::Design(args) => {
            args.load(console)?.run_into(&output.command(&args.command()), progress)
        }
        _ => Err(Error::input("a dossier's run is a `tournament`, `compare`, `sweep` or `design`")),
    }?;
    report.stopped().cloned().map_or(Ok(report), Err)
}
