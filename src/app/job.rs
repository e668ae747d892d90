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
    is_cancelled: AtomicBool,
    host: Option<Arc<dyn Host>>,
}

struct Stage {
    name: String,
    done: u64,
    total: u64,
}

impl Stage {
    fn percent(&self) -> u64 {
        (100.0 * self.done as f64 / self.total.max(1) as f64) as u64
    }
}

impl<T: Send + Sync + 'static> Job<T> {
    fn new(result: OnceLock<Result<T>>, host: Option<Arc<dyn Host>>) -> Arc<Self> {
        let stage = Mutex::new(Stage { name: "Starting".into(), done: 0, total: 1 });
        Arc::new(Self { result, stage, is_cancelled: false.into(), host })
    }

    pub fn done(result: Result<T>) -> Arc<Self> {
        Self::new(result.into(), None)
    }

    fn start(
        host: &Arc<dyn Host>,
        work: impl FnOnce(&dyn Progress) -> Result<T> + Send + 'static,
    ) -> Arc<Self> {
        let job = Self::new(OnceLock::new(), Some(Arc::clone(host)));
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
        let stage = locked(&self.stage);
        format!("Getting ready. {}, {}%", stage.name, stage.percent())
    }

    fn tell_host(&self) {
        self.host.iter().for_each(|host| host.tell(&self.progress()));
    }
}

impl<T: Send + Sync + 'static> Progress for Job<T> {
    fn begin(&self, stage: &str, total: u64, _: &str) {
        *locked(&self.stage) = Stage { name: stage.into(), done: 0, total };
        self.tell_host();
    }

    fn advance(&self, units: u64) {
        let mut stage = locked(&self.stage);
        let before = stage.percent();
        stage.done += units;
        if stage.percent() != before {
            drop(stage);
            self.tell_host();
        }
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// Shares the work between requests that need the same thing.
pub struct Jobs<T>(Mutex<Vec<(String, Arc<Job<T>>)>>);

impl<T: Send + Sync + 'static> Jobs<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// A failure is told once and then tried again, since the user may have mended its cause.
    pub fn find(&self, key: &str) -> Option<Arc<Job<T>>> {
        let mut kept = locked(&self.0);
        let place = kept.iter().position(|(other, _)| other == key)?;
        let job = Arc::clone(&kept[place].1);
        if let Some(Err(_)) = job.result() {
            kept.remove(place);
        }
        Some(job)
    }

    pub fn cancel(&self, key: &str) {
        let mut kept = locked(&self.0);
        for (_, job) in kept.extract_if(.., |(other, job)| other == key && job.is_running()) {
            job.is_cancelled.store(true, Ordering::Relaxed);
        }
    }

    pub fn obtain(
        &self,
        host: &Arc<dyn Host>,
        key: String,
        work: impl FnOnce(&dyn Progress) -> Result<T> + Send + 'static,
    ) -> Result<Arc<Job<T>>> {
        if let Some(job) = self.find(&key) {
            return Ok(job);
        }
        let mut kept = locked(&self.0);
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
