//! How long work reports on itself, and the threads that it runs on.

use crate::error::{Error, Result};

/// Told about long work. Library callers get `()`, which says nothing.
pub trait Progress: Sync {
    /// A stage of `total` units starts, and the one before has ended.
    fn begin(&self, _stage: &str, _total: u64, _unit: &str) {}
    fn advance(&self, _units: u64) {}
    fn note(&self, _text: &str) {}
}

impl Progress for () {}

/// Runs `work` on a pool of this many threads, or on the current pool.
pub fn on_threads<T: Send>(threads: Option<usize>, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let Some(threads) = threads else { return work() };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| Error::failure(format!("cannot start {threads} threads: {cause}")))?.install(work)
}
