//! The workshop's quick comparison, which runs on a thread of its own until it ends or is dropped.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::{locked, view};
use crate::report::{Block, Table};
use crate::{Error, Progress, Report, Result, Study, Variant};

const LABELS: [&str; 2] = ["original", "yours"];
/// The charts to show first. The others follow by name.
const LEADING: [&str; 3] = ["luck", "skill", "balance"];

pub struct Comparison(Arc<Work>);

#[derive(Default)]
struct Work {
    log: Mutex<Vec<String>>,
    is_cancelled: AtomicBool,
    report: OnceLock<Result<Report>>,
}

impl Progress for Work {
    fn begin(&self, stage: &str, _: u64, _: &str) {
        self.note(stage);
    }

    fn note(&self, text: &str) {
        locked(&self.log).push(text.into());
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl Comparison {
    pub fn start(variants: [Variant; 2]) -> Self {
        let labelled = variants.iter().zip(LABELS).map(|(variant, label)| variant.labelled(label));
        // Its own pool of threads keeps it from holding up the bots of a game in play.
        let study = Study::compare(labelled).quick(true).threads(0);
        let work = Arc::<Work>::default();
        let shared = Arc::clone(&work);
        std::thread::spawn(move || drop(shared.report.set(study.report(&*shared))));
        Self(work)
    }

    pub fn is_running(&self) -> bool {
        self.0.report.get().is_none()
    }

    pub fn status(&self) -> view::Comparison {
        match self.0.report.get() {
            None => view::Comparison::Running { log: locked(&self.0.log).clone() },
            Some(Ok(report)) => view::Comparison::Done {
                log: [report.warnings(), report.findings()].concat(),
                charts: self.charts().into_iter().map(|(name, _)| name.into()).collect(),
                headlines: [report.warnings(), report.headlines()].concat(),
                tables: opening_tables(report).map(view::Tally::from).collect(),
                key: report.page.opening.key.clone(),
            },
            Some(Err(cause)) => {
                view::Comparison::Failed { log: vec![format!("The comparison failed: {cause}")] }
            }
        }
    }

    /// The name and the SVG text of each chart, in the order shown.
    fn charts(&self) -> Vec<(&str, &str)> {
        let mut charts: Vec<_> =
            self.0.report.get().into_iter().flatten().flat_map(Report::charts).collect();
        let rank = |name: &str| {
            LEADING.iter().position(|word| name.starts_with(word)).unwrap_or(LEADING.len())
        };
        charts.sort_by_key(|&(name, _)| (rank(name), name));
        charts
    }

    /// The SVG text of the chart at this place in the status's list.
    pub fn chart(&self, place: usize) -> Result<String> {
        self.charts()
            .get(place)
            .map(|&(_, svg)| svg.into())
            .ok_or_else(|| Error::input("there is no such chart"))
    }
}

/// The scorecard, and what each seat wins where there are counters.
fn opening_tables(report: &Report) -> impl Iterator<Item = Table> {
    let counters = report.page.blocks.iter().filter_map(|block| match block {
        Block::Table(table) if table.caption.starts_with("Counters won") => Some(table),
        _ => None,
    });
    report.page.opening.scorecard.iter().chain(counters).cloned()
}

impl Drop for Comparison {
    fn drop(&mut self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }
}
