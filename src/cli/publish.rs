//! `urlab publish`.

use std::path::Path;
use std::process::{Command, Stdio};

use super::Console;
use super::options::command_line;
use crate::error::{Error, FileContext, Result};
use crate::progress::Progress;
use crate::report::{Dossier, Manifest, Outputs, Report, RunFolder, Tallied, terminal};
use crate::tournament::Settings;

/// Make the runs that a dossier lists, and write a page that tests its claims against them
///
/// Everything goes to the dossier's own folder. Runs that are already there are continued or reused.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab publish results/study/dossier.toml")]
pub struct Args {
    /// The dossier's file
    file: String,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let (dossier, folder) = (Dossier::load(&self.file)?, Path::new(&self.file).parent().unwrap_or(Path::new("")));
        let run = |(name, words): (&String, &Vec<String>)| {
            Ok((name.clone(), make(words, &folder.join("runs").join(name), console)?))
        };
        let reports: std::collections::BTreeMap<String, Report> =
            dossier.runs.iter().map(run).collect::<Result<_>>()?;
        let settings = reports.values().next().map_or(Settings::default(), |report| report.page.manifest.settings);
        let command = command_line(&["publish".into(), self.file.clone()]);
        let manifest = Manifest::new("publish", &command, settings, Vec::new(), Vec::new());
        let outputs = Outputs::new(crate::files::parent(Path::new(&self.file)));
        let page = outputs.write(|place| dossier.publish(&reports, place, manifest))?;
        page.warnings.iter().chain(&outputs.notes()).for_each(|note| console.warn(note));
        console.show(|| terminal::page(&page), || serde_json::json!({ "findings": page.findings }))?;
        console.note(&format!("\nOpen {}", folder.join("report.html").display()));
        Ok(())
    }
}

/// Each run is a process of its own, which answers Ctrl-C as it would alone.
fn make(words: &[String], out: &Path, console: &Console) -> Result<Report> {
    console.note(&command_line(words));
    let program = std::env::current_exe().cannot("find", Path::new("urlab"))?;
    let status =
        Command::new(&program).args(words).arg("--out").arg(out).arg("--resume").stdout(Stdio::null()).status();
    let failed = format!("the run in {} did not finish", out.display());
    match status.cannot("start", &program)?.code() {
        Some(0) => {
            RunFolder::open(out).and_then(|(folder, manifest)| Tallied::read(&folder, &manifest)?.report(&manifest))
        }
        Some(2) => Err(Error::input(failed)),
        _ => Err(Error::failure(failed)),
    }
}
