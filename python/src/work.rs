//! Long work on a thread of its own, while the caller's thread shows progress and hears Ctrl-C.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(50);

enum Event {
    Stage(String, u64, String),
    Note(String),
}

#[derive(Default)]
pub struct Watch {
    events: Mutex<Vec<Event>>,
    done: AtomicU64,
    /// The first exception, of a bot or of a signal. It cancels the work.
    exception: Mutex<Option<PyErr>>,
    has_raised: AtomicBool,
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl urlab::Progress for Watch {
    fn begin(&self, stage: &str, total: u64, unit: &str) {
        self.done.store(0, Relaxed);
        locked(&self.events).push(Event::Stage(stage.into(), total, unit.into()));
    }

    fn advance(&self, units: u64) {
        self.done.fetch_add(units, Relaxed);
    }

    fn note(&self, text: &str) {
        locked(&self.events).push(Event::Note(text.into()));
    }

    fn is_cancelled(&self) -> bool {
        self.has_raised.load(Relaxed)
    }
}

impl Watch {
    pub fn new() -> Arc<Self> {
        Arc::default()
    }

    pub fn raise(&self, exception: PyErr) {
        locked(&self.exception).get_or_insert(exception);
        self.has_raised.store(true, Relaxed);
    }

    /// `display` has the methods `begin`, `show` and `note`.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        display: &Py<PyAny>,
        work: impl FnOnce() -> urlab::Result<T> + Send,
    ) -> PyResult<T> {
        let caller = thread::current();
        let has_ended = AtomicBool::new(false);
        let outcome = thread::scope(|scope| {
            let worker = scope.spawn(|| {
                let outcome = work();
                has_ended.store(true, Relaxed);
                caller.unpark();
                outcome
            });
            loop {
                py.detach(|| thread::park_timeout(POLL));
                let is_last = has_ended.load(Relaxed) || worker.is_finished();
                if let Err(exception) = py.check_signals().and_then(|()| self.show(py, display)) {
                    self.raise(exception);
                }
                if is_last {
                    break py.detach(|| worker.join());
                }
            }
        });
        let outcome = outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        match locked(&self.exception).take() {
            Some(exception) => Err(exception),
            None => outcome.map_err(crate::exception),
        }
    }

    fn show(&self, py: Python<'_>, display: &Py<PyAny>) -> PyResult<()> {
        let events = std::mem::take(&mut *locked(&self.events));
        for event in events {
            match event {
                Event::Stage(stage, total, unit) => {
                    display.call_method1(py, "begin", (stage, total, unit))
                }
                Event::Note(text) => display.call_method1(py, "note", (text,)),
            }?;
        }
        display.call_method1(py, "show", (self.done.load(Relaxed),)).map(drop)
    }
}
