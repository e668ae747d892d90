//! Progress, notes and errors on standard error.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use super::advice::Flags;
use super::signals;
use crate::error::{Error, Result};
use crate::progress::{Progress, locked};
use crate::text::{grouped, visible};

/// Where standard error is a log rather than a terminal, a line of progress is written this often.
const LOG_EVERY: Duration = Duration::from_secs(10);

static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);

pub struct Bars {
    pub flags: Flags,
    stage: Mutex<Option<Stage>>,
}

struct Stage {
    bar: ProgressBar,
    next_log: Duration,
}

impl Bars {
    pub fn new(flags: Flags) -> Self {
        Self { flags, stage: Mutex::new(None) }
    }

    pub fn error(&self, error: &Error) {
        self.end_stage();
        self.note(&format!("error: {}", self.flags.advised(error)));
    }

    /// Makes Ctrl-C and the like cancel the work that reports here, in place of ending the process.
    pub fn listen() -> Result<()> {
        static LISTENING: OnceLock<Result<()>> = OnceLock::new();
        LISTENING
            .get_or_init(|| signals::on_stop(|| IS_SIGNALLED.store(true, Ordering::Relaxed)))
            .clone()
    }

    fn stage(&self) -> MutexGuard<'_, Option<Stage>> {
        locked(&self.stage)
    }

    pub fn end_stage(&self) {
        self.stage().take().inspect(|stage| stage.bar.finish_and_clear());
    }
}

fn log(text: &str) {
    let text: String = text.chars().map(|c| if c == '\n' { c } else { visible(c) }).collect();
    // With standard error gone there is nowhere to report that.
    let _ = writeln!(io::stderr(), "{text}");
}

/// By the mean speed so far. The latest speed can be far off, since some work reports in bursts.
fn time_left(elapsed: Duration, done: u64, total: u64) -> HumanDuration {
    let left = elapsed.as_secs_f64() * total.saturating_sub(done) as f64 / done as f64;
    HumanDuration(Duration::try_from_secs_f64(left).unwrap_or_default())
}

impl Progress for Bars {
    fn begin(&self, stage: &str, total: u64, unit: &str) {
        self.end_stage();
        let style = ProgressStyle::with_template(
            "{prefix} {wide_bar} {human_pos}/{human_len} {msg}, {eta} left",
        );
        let eta = move |state: &ProgressState, text: &mut dyn std::fmt::Write| {
            let _ = write!(text, "{:#}", time_left(state.elapsed(), state.pos(), total));
        };
        let style = style.expect("the template is valid").with_key("eta", eta);
        let bar = ProgressBar::new(total).with_style(style);
        let bar = bar.with_prefix(stage.to_owned()).with_message(unit.to_owned());
        if bar.is_hidden() {
            log(&format!("{stage}: {} {unit}", grouped(total)));
        }
        bar.tick();
        *self.stage() = Some(Stage { bar, next_log: LOG_EVERY });
    }

    fn begin_at_most(&self, stage: &str, _most: u64, unit: &str) {
        self.end_stage();
        let style = ProgressStyle::with_template("{prefix} {spinner} {human_pos} {msg}");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        let bar = bar.with_prefix(stage.to_owned()).with_message(unit.to_owned());
        *self.stage() = Some(Stage { bar, next_log: LOG_EVERY });
    }

    fn advance(&self, units: u64) {
        if let Some(Stage { bar, next_log }) = &mut *self.stage() {
            bar.inc(units);
            if bar.is_hidden() && bar.elapsed() >= *next_log {
                *next_log = bar.elapsed() + LOG_EVERY;
                let state = match bar.length() {
                    Some(total) => {
                        let done = 100.0 * bar.position() as f64 / total.max(1) as f64;
                        let left = time_left(bar.elapsed(), bar.position(), total);
                        format!("{done:.0}%, about {left} left")
                    }
                    None => format!("{} {} so far", grouped(bar.position()), bar.message()),
                };
                log(&format!("{}: {state}", bar.prefix()));
            }
        }
    }

    fn is_cancelled(&self) -> bool {
        IS_SIGNALLED.load(Ordering::Relaxed)
    }

    fn on_cancelled(&self, error: &Error) {
        self.error(error);
        std::process::exit(1)
    }

    fn note(&self, text: &str) {
        match &*self.stage() {
            Some(stage) => stage.bar.suspend(|| log(text)),
            None => log(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_mean_speed() {
        let left = |done| time_left(Duration::from_secs(60), done, 100).0.as_secs();
        assert_eq!([0, 25, 75, 101].map(left), [0, 180, 20, 0]);
    }
}
