//! Long work that the host runs, and that the page asks after: bots, advisers and comparisons.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::Host;
use crate::error::{Error, Result};
use crate::progress::{Progress, locked};

/// How many jobs of one kind may run at once. More are refused rather than queued.
const MAX_RUNNING: usize = 3;
const MAX_KEPT: usize = 16;

pub struct Job<T> {
    result: OnceLock<Result<T>>,
    stage: Mutex<Stage>,
    log: Mutex<Vec<String>>,
    is_cancelled: AtomicBool,
}

struct Stage {
    name: String,
    done: u64,
    total: u64,
}

impl<T: Send + Sync + 'static> Job<T> {
    fn new(result: OnceLock<Result<T>>) -> Arc<Self> {
        let stage = Mutex::new(Stage { name: "Starting".into(), done: 0, total: 1 });
        Arc::new(Self { result, stage, log: Mutex::default(), is_cancelled: false.into() })
    }

    pub fn done(result: Result<T>) -> Arc<Self> {
        Self::new(result.into())
    }

    pub fn start(
        host: &dyn Host,
        work: impl FnOnce(&dyn Progress) -> Result<T> + Send + 'static,
    ) -> Arc<Self> {
        let job = Self::new(OnceLock::new());
        let shared = Arc::clone(&job);
        host.run(Box::new(move || drop(shared.result.set(work(&*shared)))));
        job
    }

    /// `None` while it runs.
    pub fn result(&self) -> Option<Result<&T, &Error>> {
        self.result.get().map(Result::as_ref)
    }

    pub fn value(&self) -> Option<&T> {
        self.result()?.ok()
    }

    pub fn is_running(&self) -> bool {
        self.result().is_none()
    }

    /// How far it is, as a sentence.
    pub fn progress(&self) -> String {
        let Stage { name, done, total } = &*locked(&self.stage);
        let percent = 100.0 * *done as f64 / (*total).max(1) as f64;
        format!("Getting ready. {name}, {percent:.0}%")
    }

    /// Its stages and notes so far.
    pub fn log(&self) -> Vec<String> {
        locked(&self.log).clone()
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T: Send + Sync> Progress for Job<T> {
    fn begin(&self, stage: &str, total: u64, _: &str) {
        *locked(&self.stage) = Stage { name: stage.into(), done: 0, total };
        self.note(stage);
    }

    fn advance(&self, units: u64) {
        locked(&self.stage).done += units;
    }

    fn note(&self, text: &str) {
        locked(&self.log).push(text.into());
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// Shares the work between games that need the same thing.
pub struct Jobs<T>(Mutex<Vec<(String, Arc<Job<T>>)>>);

impl<T: Send + Sync + 'static> Jobs<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    pub fn obtain(
        &self,
        host: &dyn Host,
        key: String,
        work: impl FnOnce(&dyn Progress) -> Result<T> + Send + 'static,
    ) -> Result<Arc<Job<T>>> {
        let mut kept = locked(&self.0);
        // A failure is tried again, since the user may have solved the variant meanwhile.
        kept.retain(|(_, job)| !matches!(job.result(), Some(Err(_))));
        if let Some((_, job)) = kept.iter().find(|(other, _)| *other == key) {
            return Ok(Arc::clone(job));
        }
        if kept.iter().filter(|(_, job)| job.is_running()).count() >= MAX_RUNNING {
            return Err(Error::input(format!(
                "{MAX_RUNNING} others are still getting ready: try again in a moment"
            )));
        }
        if kept.len() >= MAX_KEPT
            && let Some(oldest) = kept.iter().position(|(_, job)| !job.is_running())
        {
            kept.remove(oldest);
        }
        let job = Job::start(host, work);
        kept.push((key, Arc::clone(&job)));
        Ok(job)
    }
}
