//! How long work reports on itself, and the threads that it runs on.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result};

/// Told about long work. Library callers get `()`, which says nothing.
pub trait Progress: Sync {
    /// A stage of `total` units starts, and the one before has ended.
    fn begin(&self, _stage: &str, _total: u64, _unit: &str) {}
    fn advance(&self, _units: u64) {}
    fn note(&self, _text: &str) {}
}

impl Progress for () {}

/// A panic on another thread is reported there, and is no reason for a second one.
pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The threads of the current pool that can run at once.
pub fn cores() -> usize {
    rayon::current_num_threads().min(std::thread::available_parallelism().map_or(1, usize::from))
}

/// Runs `work` on a pool of this many threads, or on the current pool.
pub fn on_threads<T: Send>(threads: Option<usize>, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let Some(threads) = threads else { return work() };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| Error::failure(format!("cannot start {threads} threads: {cause}")))?.install(work)
}

/// Each one that this machine has.
#[cfg(test)]
pub fn instruction_sets() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;

    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser =
        [best.as_sse2().map(Level::Sse2), best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser = [None];
    lesser.into_iter().flatten().chain([best]).collect()
}
