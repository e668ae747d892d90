//! The workshop's quick comparison of a draft with its original.

use serde::Deserialize;

use super::job::Job;
use super::menu::Source;
use super::{App, view};
use crate::measures::{MEASURES, Measure, Topic};
use crate::progress::locked;
use crate::report::Table;
use crate::{Error, Report, Result, Study};

const LABELS: [&str; 2] = ["original", "yours"];

#[derive(Deserialize)]
pub struct Pair {
    original: Source,
    draft: Source,
}

impl App {
    pub(super) fn compare(&self, pair: &Pair) -> Result<view::Comparison> {
        let variants = [self.menu.variant(&pair.original)?, self.menu.variant(&pair.draft)?];
        let labelled = variants.iter().zip(LABELS).map(|(variant, label)| variant.labelled(label));
        let study = Study::compare(labelled).quick(true).cache(self.cache.clone());
        let mut comparison = locked(&self.comparison);
        if comparison.as_ref().is_some_and(|job| job.is_running()) {
            return Err(Error::input("a comparison is running already: wait for it, or cancel it"));
        }
        Ok(status(comparison.insert(Job::start(&*self.host, move |job| study.report(job)))))
    }

    pub(super) fn comparison(&self) -> view::Comparison {
        locked(&self.comparison).as_deref().map(status).unwrap_or_default()
    }

    pub(super) fn close_comparison(&self) -> view::Comparison {
        locked(&self.comparison).take().inspect(|job| job.cancel());
        view::Comparison::default()
    }

    /// The SVG text of the chart at this place in the comparison's list.
    pub(super) fn chart(&self, place: &str) -> Option<String> {
        let job = locked(&self.comparison).clone()?;
        let (_, svg) = job.value()?.charts().nth(place.parse().ok()?)?;
        Some(svg.into())
    }
}

fn status(job: &Job<Report>) -> view::Comparison {
    let unfinished = |state, log| view::Comparison { state, log, ..Default::default() };
    let report = match job.result() {
        Some(Ok(report)) => report,
        Some(Err(cause)) => {
            return unfinished(
                view::State::Failed,
                vec![format!("The comparison failed: {cause}")],
            );
        }
        None => return unfinished(view::State::Running, job.log()),
    };
    let tables = report.page.opening.scorecard.clone().into_iter().chain(counters(report));
    view::Comparison {
        state: view::State::Done,
        log: [report.warnings(), report.findings()].concat(),
        charts: report.charts().map(|(name, _)| name.into()).collect(),
        headlines: [report.warnings(), report.headlines()].concat(),
        tables: tables.map(view::Tally::from).collect(),
        key: report.page.opening.key.clone(),
    }
}

/// What each seat wins, unless neither variant has counters.
fn counters(report: &Report) -> Option<Table> {
    let balance = report.sheets.iter().find(|sheet| sheet.name == "balance")?;
    let row = |measure: &&Measure| {
        let write = |figure| measure.with_interval(figure);
        let figures = balance.rows.iter().map(|row| row.figure(measure.name).map(write));
        [measure.title.into()].into_iter().chain(figures.map(Option::unwrap_or_default)).collect()
    };
    let rows = MEASURES.iter().filter(|measure| measure.topic == Topic::Counters).map(row);
    let caption =
        if report.is_rough() { "Counters won a game (rough)" } else { "Counters won a game" };
    let table = Table::new(caption, 1, &["", LABELS[0], LABELS[1]], rows).without_empty_rows();
    (!table.rows.is_empty()).then_some(table)
}
