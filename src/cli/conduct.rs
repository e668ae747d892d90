//! Seeing a long run through: its folder, its journal, and what happens on Ctrl-C.

use std::path::PathBuf;
use std::sync::mpsc::channel;

use serde_json::{Map, Value};

use super::options::{Threads, command_line};
use super::{Console, signals};
use crate::error::{Error, Result};
use crate::progress::{Progress, on_threads};
use crate::report::{Dialect, Manifest, Report, RunFolder, Tallied, terminal};
use crate::tournament::Journal;

/// The journal's note of the games that the run had when it last got to its end.
pub const FINISHED: &str = "finished";

#[derive(clap::Args)]
pub struct Output {
    /// The folder for the results [default: a new one under ./results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace a run that is already in the folder
    #[arg(long, requires = "out")]
    overwrite: bool,
    /// Continue the run in the folder, or extend it to more --games
    #[arg(long, requires = "out", conflicts_with = "overwrite")]
    resume: bool,
    #[command(flatten)]
    csv: Csv,
}

#[derive(clap::Args)]
pub struct Csv {
    /// Write CSV with semicolons and decimal commas, for spreadsheets that expect those
    #[arg(long)]
    decimal_comma: bool,
}

impl Csv {
    pub fn dialect(&self) -> Dialect {
        if self.decimal_comma { Dialect::Semicolons } else { Dialect::Commas }
    }
}

enum Event {
    Signal,
    Ended(std::thread::Result<Result<()>>),
}

impl Output {
    /// Fails early, before bots take time to get ready.
    pub fn check(&self, manifest: &Manifest) -> Result<()> {
        match &self.out {
            Some(path) if self.resume => RunFolder::check_resumable(path, manifest),
            Some(path) => RunFolder::check_free(path, self.overwrite),
            None => Ok(()),
        }
    }

    fn create(&self, manifest: &Manifest) -> Result<RunFolder> {
        let folder = match &self.out {
            Some(path) if self.resume => RunFolder::resume(path, manifest),
            Some(path) => RunFolder::create(path, self.overwrite, manifest),
            None => RunFolder::fresh(manifest),
        };
        Ok(folder?.writing(self.csv.dialect()))
    }

    fn continuation(&self, folder: &RunFolder, manifest: &Manifest) -> String {
        let shard = manifest.settings.shard.map(|shard| ["--shard".into(), shard.to_string()]);
        let words = shard.into_iter().flatten().chain(self.csv.decimal_comma.then(|| "--decimal-comma".into()));
        let words: Vec<String> =
            words.chain(["--out".into(), folder.path().to_string_lossy().into(), "--resume".into()]).collect();
        format!("To continue, run:\n  {}{}", manifest.command, &command_line(&words)["urlab".len()..])
    }

    /// `work` fills the journal, and says why it stopped short if it did. `tally` reads the results from it.
    ///
    /// The work has a thread of its own, so that a signal is answered at once whatever it is in the middle of.
    pub fn conduct(
        &self,
        (console, threads): (&Console, &Threads),
        manifest: &Manifest,
        work: impl FnOnce(&Journal) -> Result<Option<String>> + Send,
        tally: impl Fn(&Journal, Option<&str>) -> Result<Tallied> + Sync,
    ) -> Result<()> {
        let (events, inbox) = channel();
        let interrupts = events.clone();
        signals::on_stop(move || drop(interrupts.send(Event::Signal)))?;
        let folder = self.create(manifest)?;
        let (journal, continuation) =
            (Journal::open(&folder.journal(), console)?, self.continuation(&folder, manifest));
        let finish = || {
            let halt = work(&journal)?;
            journal.note(FINISHED, &Some(manifest.settings.games).filter(|_| halt.is_none()))?;
            let shard = manifest
                .settings
                .shard
                .map(|shard| format!("this is shard {shard}, and `urlab merge` joins it to the others"));
            let tallied = tally(&journal, halt.as_deref().or(shard.as_deref()))?;
            present(console, &tallied.write(&folder, manifest, Some(&journal))?, &folder)?;
            halt.map_or(Ok(()), |cause| Err(Error::failure(format!("the run stopped early: {cause}"))))
        };
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let ended = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| threads.install(finish)));
                drop(events.send(Event::Ended(ended)));
            });
            if let Ok(Event::Ended(ended)) = inbox.recv() {
                let ended = ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                return ended.map_err(|error| {
                    if error.is_bad_input() { error } else { error.advised(&format!("\n{continuation}")) }
                });
            }
            // On a pool of its own, since the work may hold every thread of the other.
            let written = on_threads(Some(1), || {
                journal.close()?;
                tally(&journal, Some("the run was interrupted"))?.write(&folder, manifest, None)
            });
            let written = written.map_or_else(
                |cause| cause.to_string(),
                |_| format!("partial results are in {}", folder.path().display()),
            );
            console.error(&Error::failure(format!("interrupted: {written}\n{continuation}")));
            std::process::exit(1)
        })
    }
}

/// Shows a finished run, and says where it is.
pub fn present(console: &Console, report: &Report, folder: &RunFolder) -> Result<()> {
    let (path, page) = (folder.path(), &report.page);
    let json = || {
        let about = [("out", path.to_string_lossy().into()), ("seed", page.manifest.settings.seed.into())];
        let prose = [("findings", page.findings.clone().into()), ("warnings", page.warnings.clone().into())];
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
    page.warnings.iter().for_each(|warning| console.warn(warning));
    console.show(|| terminal::page(page), json)?;
    console.note(&format!(
        "\nWrote CSV files and charts to {}\nOpen {}",
        path.display(),
        path.join("report.html").display()
    ));
    Ok(())
}
