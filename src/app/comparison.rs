//! The workshop's quick comparison of a draft with its original.

use serde::Deserialize;

use super::menu::Source;
use super::{App, view};
use crate::measures::{MEASURES, Measure, Topic};
use crate::report::Table;
use crate::{Error, Report, Result, Study, Variant};

const LABELS: [&str; 2] = ["original", "yours"];

#[derive(Deserialize)]
pub struct Pair {
    original: Source,
    draft: Source,
}

impl App {
    /// Starts the comparison unless it has begun, and tells how it stands.
    pub(super) fn compare(&self, pair: &Pair) -> Result<view::Comparison> {
        let (key, variants) = self.variants_of(pair)?;
        let study = Study::compare(variants).quick(true).cache(self.cache.clone());
        let job = self.comparisons.obtain(&self.host, key, move |job| study.report(job))?;
        Ok(match job.result() {
            None => view::Comparison { progress: Some(job.progress()), ..Default::default() },
            Some(report) => finished(report.map_err(Error::clone)?),
        })
    }

    pub(super) fn cancel_comparison(&self, pair: &Pair) -> Result<()> {
        self.variants_of(pair).map(|(key, _)| self.comparisons.cancel(&key))
    }

    /// The two variants, after a key that stands for both.
    fn variants_of(&self, pair: &Pair) -> Result<(String, [Variant; 2])> {
        let original = self.menu.variant(&pair.original)?.labelled(LABELS[0]);
        let draft = self.menu.variant(&pair.draft)?.labelled(LABELS[1]);
        Ok((original.to_toml() + &draft.to_toml(), [original, draft]))
    }
}

fn finished(report: &Report) -> view::Comparison {
    let tables = report.page.opening.scorecard.clone().into_iter().chain(counters(report));
    let for_page = |texts: &[String]| {
        texts.iter().map(|text| for_the_page(text)).filter(|text| !text.is_empty()).collect()
    };
    view::Comparison {
        progress: None,
        headlines: for_page(&[report.warnings(), report.headlines()].concat()),
        findings: for_page(report.findings()),
        charts: report.charts().map(|(name, svg)| (name.into(), svg.into())).collect(),
        tables: tables.map(view::Tally::from).collect(),
        key: for_the_page(&report.page.opening.key),
    }
}

/// The sentences that name no command, flag or report, since the page has none.
fn for_the_page(text: &str) -> String {
    let is_plain = |sentence: &&str| {
        !["--", "`urlab ", "the report", ".csv"].iter().any(|word| sentence.contains(word))
    };
    text.split_inclusive(". ").filter(is_plain).collect::<String>().trim().into()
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
