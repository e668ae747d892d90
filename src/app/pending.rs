//! Bots and evaluators that get ready on a thread of their own, while the page goes on.

use std::sync::{Arc, Mutex, OnceLock};

use super::locked;
use crate::error::{Error, Result};
use crate::progress::Progress;

/// How many jobs of one cache may run at once. Training cannot be stopped, so more are refused
/// rather than queued.
const MAX_RUNNING: usize = 3;
const MAX_KEPT: usize = 16;

pub struct Pending<T> {
    result: OnceLock<Result<T>>,
    stage: Mutex<Stage>,
}

#[derive(Default)]
struct Stage {
    name: String,
    done: u64,
    total: u64,
}

impl<T> Pending<T> {
    fn new() -> Arc<Self> {
        let stage = Stage { name: "Starting".into(), done: 0, total: 1 };
        Arc::new(Self { result: OnceLock::new(), stage: Mutex::new(stage) })
    }

    pub fn ready(result: Result<T>) -> Arc<Self> {
        Arc::new(Self { result: result.into(), stage: Mutex::default() })
    }

    pub fn get(&self) -> Option<&Result<T>> {
        self.result.get()
    }

    /// How far it is, unless it is done.
    pub fn progress(&self) -> Option<String> {
        let Stage { name, done, total } = &*locked(&self.stage);
        let percent = 100.0 * *done as f64 / (*total).max(1) as f64;
        self.get().is_none().then(|| format!("{name}, {percent:.0}%"))
    }
}

impl<T: Send + Sync> Progress for Pending<T> {
    fn begin(&self, stage: &str, total: u64, _: &str) {
        *locked(&self.stage) = Stage { name: stage.into(), done: 0, total };
    }

    fn advance(&self, units: u64) {
        locked(&self.stage).done += units;
    }
}

/// Shares the work between games that need the same thing.
pub struct JobCache<T>(Mutex<Vec<(String, Arc<Pending<T>>)>>);

impl<T: Send + Sync + 'static> JobCache<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    pub fn obtain(
        &self,
        key: String,
        make: impl FnOnce(&dyn Progress) -> Result<T> + Send + 'static,
    ) -> Result<Arc<Pending<T>>> {
        let mut kept = locked(&self.0);
        // A failure is tried again, since the user may have solved the variant meanwhile.
        kept.retain(|(_, pending)| !matches!(pending.get(), Some(Err(_))));
        if let Some((_, pending)) = kept.iter().find(|(other, _)| *other == key) {
            return Ok(Arc::clone(pending));
        }
        if kept.iter().filter(|(_, pending)| pending.get().is_none()).count() >= MAX_RUNNING {
            return Err(Error::input(format!(
                "{MAX_RUNNING} others are still getting ready: try again in a moment"
            )));
        }
        if kept.len() >= MAX_KEPT
            && let Some(oldest) = kept.iter().position(|(_, pending)| pending.get().is_some())
        {
            kept.remove(oldest);
        }
        let pending = Pending::new();
        kept.push((key, Arc::clone(&pending)));
        let worker = Arc::clone(&pending);
        std::thread::spawn(move || drop(worker.result.set(make(&*worker))));
        Ok(pending)
    }
}
