//! Correcting an announced time from the speed that the work shows.

use crate::host::{Stopwatch, cores};
use crate::progress::Progress;
use crate::text;

/// The first stages are too small to tell the speed, so this part of the work must be done.
const LEAST_DONE: f64 = 0.05;
/// A forecast of less than this is not worth a word.
const LEAST_SECONDS: f64 = 3.0;
/// A forecast is worth a word if it is this many times the last one, or the other way about.
const NOTABLE_RATIO: f64 = 1.3;

pub struct Pace {
    started: Stopwatch,
    /// The estimated work, in core-seconds.
    done: f64,
    total: f64,
    /// The seconds in all that were last announced.
    announced: f64,
}

impl Pace {
    pub fn new(core_seconds: f64) -> Self {
        let announced = core_seconds / cores() as f64;
        Self { started: Stopwatch::start(), done: 0.0, total: core_seconds, announced }
    }

    /// Work that was estimated at these core-seconds is done.
    pub fn finish(&mut self, core_seconds: f64, progress: &dyn Progress) {
        self.done += core_seconds;
        if let Some(left) = self.revise(self.started.elapsed().as_secs_f64()) {
            progress.note(&format!("At the speed so far, roughly {} to go.", text::duration(left)));
        }
    }

    /// The seconds that are left, if they are far from what was announced.
    fn revise(&mut self, elapsed: f64) -> Option<f64> {
        let forecast = elapsed * self.total / self.done;
        let left = forecast - elapsed;
        let ratio = (forecast / self.announced).max(self.announced / forecast);
        let is_known = self.done >= LEAST_DONE * self.total;
        (is_known && left >= LEAST_SECONDS && ratio >= NOTABLE_RATIO).then(|| {
            self.announced = forecast;
            left
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_machine_is_told_once_and_a_right_estimate_stands() {
        let mut pace = Pace { done: 10.0, total: 100.0, announced: 50.0, ..Pace::new(0.0) };
        assert_eq!(pace.revise(5.5), None);
        assert_eq!(pace.revise(20.0), Some(180.0));
        pace.done = 50.0;
        assert_eq!(pace.revise(105.0), None);
    }
}
