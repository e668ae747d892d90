//! Seeing a long run through: its folder, its journal, and what is saved if it is cancelled.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::Output;
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::host::on_threads;
use crate::journal::Journal;
use crate::progress::{Progress, check_cancelled, locked};
use crate::report::{Dialect, GameSource, Report};
use crate::run::{FINISHED, Manifest, PREVIOUS, RunFolder, Tallied};
use crate::store::Cache;
use crate::strategy::ExpertSpec;

const CANCEL_POLL: Duration = Duration::from_millis(10);

/// Fills the journal, and says why it stopped short if it did.
pub type Play<'a> = Box<dyn FnOnce(&Journal) -> Result<Option<String>> + 'a>;

/// A run of any kind.
pub trait Job: Sync {
    fn manifest(&self) -> Manifest;

    /// The expert that measures its games, if there is one.
    fn expert(&self) -> Option<ExpertSpec>;

    fn cache(&self) -> &Cache;

    /// Does all that can fail on bad input, before any file is written.
    fn prepare<'a>(&'a self, progress: &'a dyn Progress) -> Result<Play<'a>>;

    fn gather(
        &self,
        manifest: &Manifest,
        journal: &Journal,
        stopped: Option<&str>,
    ) -> Result<Tallied>;
}

struct Conductor<'a> {
    output: &'a Output,
    job: &'a dyn Job,
    manifest: Manifest,
    opened: OnceLock<(RunFolder, Journal)>,
    /// Whether every game has been played. The work then notices a cancellation by itself.
    is_writing: Mutex<bool>,
}

impl Output {
    /// The work has a thread of its own, so that partial results are saved at once whatever it is
    /// in the middle of.
    pub(super) fn conduct(
        &self,
        job: &dyn Job,
        threads: Option<usize>,
        progress: &dyn Progress,
    ) -> Result<Report> {
        let conductor = Conductor {
            output: self,
            job,
            manifest: self.settled(job.manifest()),
            opened: OnceLock::new(),
            is_writing: Mutex::new(false),
        };
        self.check(&conductor.manifest, job.expert())?;
        let (ended, has_ended) = channel::<()>();
        std::thread::scope(|scope| {
            let worker = scope.spawn(|| {
                // Dropping it wakes the other thread, even in a panic.
                let _ended = ended;
                on_threads(threads, || conductor.finish(progress))
            });
            while has_ended.recv_timeout(CANCEL_POLL) == Err(RecvTimeoutError::Timeout) {
                // Holding the lock keeps the work from starting to write.
                let is_writing = locked(&conductor.is_writing);
                if progress.is_cancelled() && !*is_writing {
                    return Err(conductor.abandon(false, progress));
                }
            }
            match worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Err(error) if error.kind() == ErrorKind::Cancelled => {
                    Err(conductor.abandon(*locked(&conductor.is_writing), progress))
                }
                Err(error) if !error.is_bad_input() => Err(conductor.resumable(error)),
                outcome => outcome,
            }
        })
    }
}

impl Conductor<'_> {
    fn finish(&self, progress: &dyn Progress) -> Result<Report> {
        let play = self.job.prepare(progress)?;
        check_cancelled(progress)?;
        let folder = self.output.create(&self.manifest)?;
        let journal = folder.open_journal(progress)?;
        let cache = self.job.cache();
        cache.copies.iter().try_for_each(|copies| copies.attach(&folder.journal()))?;
        let (folder, journal) = self.opened.get_or_init(|| (folder, journal));
        let halt = play(journal)?;
        {
            let mut is_writing = locked(&self.is_writing);
            check_cancelled(progress)?;
            *is_writing = true;
        }
        let settings = self.manifest.settings;
        journal.note(FINISHED, &Some(settings.games).filter(|_| halt.is_none()))?;
        let shard = settings.shard.map(|shard| {
            format!("this is shard {shard}, and `urlab merge` joins it to the others")
        });
        let tallied =
            self.job.gather(&self.manifest, journal, halt.as_deref().or(shard.as_deref()))?;
        let mut report = Report::save(
            &tallied,
            &self.manifest,
            Some(GameSource { journal, cache, progress }),
            folder,
            self.output.dialect,
        )?;
        report.stopped = halt
            .map(|cause| self.resumable(Error::failure(format!("the run stopped early: {cause}"))));
        Ok(report)
    }

    /// Saves partial results, if there are no better ones, and gives the error that says where.
    fn abandon(&self, is_writing: bool, progress: &dyn Progress) -> Error {
        let saved =
            self.opened.get().map_or("no game had been played".into(), |(folder, journal)| {
                // It takes a pool of its own, since the work may hold every thread of the other.
                let saved = on_threads(Some(1), || self.save_so_far(folder, journal, is_writing));
                folder.release();
                saved.unwrap_or_else(|cause| cause.to_string())
            });
        let error =
            self.resumable(Error::new(ErrorKind::Cancelled, format!("interrupted: {saved}")));
        progress.on_cancelled(&error);
        error
    }

    /// Returns what the folder then holds, in words.
    fn save_so_far(
        &self,
        folder: &RunFolder,
        journal: &Journal,
        is_writing: bool,
    ) -> Result<String> {
        journal.close()?;
        let place = folder.path().display();
        let previous = folder.path().join(PREVIOUS);
        let also = match previous.exists() {
            true => {
                format!(", and the finished ones from before it grew in {}", previous.display())
            }
            false => String::new(),
        };
        if is_writing {
            return Ok(format!(
                "every game is played, but the rows of single games were still being written. The \
                 other results are in {place}{also}"
            ));
        }
        if folder.has_results(&self.manifest, journal) {
            return Ok(format!("the results in {place} are as they were{also}"));
        }
        let tallied = self.job.gather(&self.manifest, journal, Some("the run was interrupted"))?;
        Report::save(&tallied, &self.manifest, None, folder, self.output.dialect)?;
        Ok(format!("partial results are in {place}{also}"))
    }

    fn resumable(&self, error: Error) -> Error {
        let Some((folder, _)) = self.opened.get() else { return error };
        let Some(command) = self.manifest.resume_command(folder.path()) else { return error };
        let dialect =
            if self.output.dialect == Dialect::Semicolons { " --decimal-comma" } else { "" };
        error.with_remedy(Remedy::Continue(command + dialect))
    }
}
