//! How long work reports on itself.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Error, ErrorKind, Result};

/// Hears how long work is going, and can cancel it. `()` ignores everything.
///
/// Its methods are called from any thread, and should return quickly.
///
/// ```
/// use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
/// use urlab::{ErrorKind, Progress, Strategy, Tournament, Variant};
///
/// struct StopEarly(AtomicU64);
///
/// impl Progress for StopEarly {
///     fn advance(&self, games: u64) {
///         self.0.fetch_add(games, Relaxed);
///     }
///
///     fn is_cancelled(&self) -> bool {
///         self.0.load(Relaxed) > 1000
///     }
/// }
///
/// let endless = Tournament::new([Variant::load("finkel")?], [Strategy::load("random")?]);
/// let outcome = endless.games(1_000_000_000).run_with(&StopEarly(AtomicU64::new(0)));
/// assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), urlab::Error>(())
/// ```
pub trait Progress: Sync {
    /// A stage of `total` units starts, and the one before has ended.
    fn begin(&self, _stage: &str, _total: u64, _unit: &str) {}

    /// As [`Self::begin`], for a stage that usually ends long before its last unit.
    fn begin_at_most(&self, stage: &str, most: u64, unit: &str) {
        self.begin(&format!("{stage} at most"), most, unit);
    }

    /// So many more of the stage's units are done.
    fn advance(&self, _units: u64) {}

    /// A sentence on what the work is doing or will take.
    fn note(&self, _text: &str) {}

    /// A sentence on something that may be wrong.
    fn warn(&self, text: &str) {
        self.note(&format!("warning: {text}"));
    }

    /// Asked between batches of games, rounds of training and sweeps of the solver. Once it is
    /// true, the work ends with [`ErrorKind::Cancelled`]. What was finished stays in the cache and
    /// in the run's folder.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// A run with a folder was cancelled, and has saved what it had. Its threads may still be
    /// finishing their batches, so a program that is about to exit can do so here.
    fn on_cancelled(&self, _error: &Error) {}
}

impl Progress for () {}

/// Passes on cancellation and nothing else, for work inside a stage.
pub struct Silenced<'a>(pub &'a dyn Progress);

impl Progress for Silenced<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

pub fn check_cancelled(progress: &dyn Progress) -> Result<()> {
    if progress.is_cancelled() {
        Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"))
    } else {
        Ok(())
    }
}

/// A panic on another thread is reported there, and is no reason for a second one.
pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
