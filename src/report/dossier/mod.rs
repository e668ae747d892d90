//! A page of claims, each tested against the figures of some runs.

mod check;
mod read;

use std::collections::BTreeMap;
use std::path::Path;

use self::check::Check;
use super::charts::Chart;
use super::phrase::{amount, rate};
use super::sheet::Row;
use super::{Block, Dialect, Page, Report, Sheet, Table};
use crate::error::{Error, FileContext, Result};
use crate::files;
use crate::run::Manifest;
use crate::stats::Estimate;
use crate::text::{quoted, suggestion};

pub struct Dossier {
    title: String,
    intro: String,
    /// Each run's command, by its name.
    pub runs: BTreeMap<String, Vec<String>>,
    /// Each figure's run, sheet, column and filters, by its name.
    figures: BTreeMap<String, Vec<String>>,
    claims: Vec<Claim>,
}

struct Claim {
    title: String,
    /// With `{figure}` for an amount, and `{figure%}` for a rate.
    text: String,
    /// The author's reading in a sentence, filled in as `text` is.
    answer: String,
    /// Each as `RUN/CHART`.
    charts: Vec<String>,
    checks: Vec<Check>,
}

/// Each run's report, by its name.
pub type Reports = BTreeMap<String, Report>;

impl Dossier {
    fn figure(&self, name: &str, reports: &Reports) -> Result<Estimate> {
        let unknown = || {
            Error::input(format!(
                "[figures] has no {}: {}",
                quoted(name),
                suggestion(name, &self.figures.keys().collect::<Vec<_>>())
            ))
        };
        let words = self.figures.get(name).ok_or_else(unknown)?;
        let rows = reports[&words[0]]
            .sheets
            .iter()
            .filter(|sheet| sheet.name == words[1])
            .flat_map(|sheet| &sheet.rows);
        let fits = |row: &&Row| {
            words[3..]
                .iter()
                .filter_map(|filter| filter.split_once('='))
                .all(|(column, value)| row.has(column, value))
        };
        match rows.filter(fits).filter_map(|row| row.figure(&words[2])).collect::<Vec<_>>()[..] {
            [figure] => Ok(figure),
            ref found => Err(Error::input(format!(
                "the figure {} is in {} rows of {}.csv, and must be in one",
                quoted(name),
                found.len(),
                words[1]
            ))),
        }
    }

    fn is_rough(&self, figure: &str, reports: &Reports) -> bool {
        self.figures.get(figure).is_some_and(|words| reports[&words[0]].is_rough())
    }

    fn fill(&self, text: &str, reports: &Reports) -> Result<String> {
        let Some((before, (name, after))) =
            text.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
        else {
            return Ok(text.into());
        };
        let figure = self.figure(name.trim_end_matches('%'), reports)?;
        let shown = if name.ends_with('%') {
            rate(figure)
        } else {
            amount(figure, usize::from(figure.value.abs() < 100.0))
        };
        let caveat =
            if self.is_rough(name.trim_end_matches('%'), reports) { ", roughly" } else { "" };
        Ok(format!("{before}{shown}{caveat}{}", self.fill(after, reports)?))
    }

    /// Writes the page as HTML and Markdown, with its charts and every run's CSV files.
    pub fn publish(&self, reports: &Reports, folder: &Path, manifest: Manifest) -> Result<Page> {
        let mut blocks = Vec::new();
        let mut findings = vec![self.fill(&self.intro, reports)?];
        let mut rows = Vec::new();
        for (number, claim) in (1..).zip(&self.claims) {
            let holds = claim
                .checks
                .iter()
                .map(|check| check.holds(|name| self.figure(name, reports)))
                .collect::<Result<Vec<_>>>()?;
            let is_rough = |check: &Check| check.figures().any(|name| self.is_rough(name, reports));
            let title = format!("{number}. {}", claim.title);
            let verdict = check::hedged(check::verdict(&holds), claim.checks.iter().any(is_rough));
            let checked = || {
                let results = claim.checks.iter().zip(&holds);
                results.map(|(check, &holds)| {
                    (check, check::hedged(check::word(holds), is_rough(check)))
                })
            };
            let row =
                Row::default().with("claim", title.as_str()).with("verdict", verdict.as_str());
            rows.extend(checked().map(|(check, word)| {
                row.clone()
                    .with("check", check.says.as_str())
                    .with("test", check.test())
                    .with("result", word)
            }));
            let table = Table::new(
                &format!("Verdict on {number}: {verdict}"),
                2,
                &["Statement", "Result"],
                checked().map(|(check, word)| vec![check.says.clone(), word]),
            );
            let answer = self.fill(&claim.answer, reports)?;
            findings.push(format!("{title} Verdict: {verdict}. {answer}").trim_end().into());
            blocks.extend([
                Block::Heading(title),
                Block::Text(self.fill(&claim.text, reports)?),
                Block::Table(table),
            ]);
            blocks.extend(
                claim
                    .charts
                    .iter()
                    .map(|name| chart(name, reports).map(Block::Chart))
                    .collect::<Result<Vec<_>>>()?,
            );
        }
        let method = reports.iter().map(|(name, report)| {
            format!("The files in data/{name} come from: {}", report.page.manifest.command)
        });
        let warnings = reports.values().flat_map(|report| report.page.warnings.clone()).collect();
        let page = Page {
            title: self.title.clone(),
            findings,
            warnings,
            blocks,
            method: method.collect(),
            manifest,
        };
        let made = |path: std::path::PathBuf| {
            std::fs::create_dir_all(&path).cannot("create", &path).map(|()| path)
        };
        for (name, report) in reports {
            let data = made(folder.join("data").join(name))?;
            report
                .sheets
                .iter()
                .filter(|sheet| !sheet.rows.is_empty())
                .try_for_each(|sheet| sheet.write(&data, Dialect::Commas))?;
        }
        let charts = made(folder.join("charts"))?;
        page.charts().try_for_each(|chart| chart.write(&charts))?;
        Sheet::new("claims", rows).write(folder, Dialect::Commas)?;
        files::write(&folder.join("report.html"), page.to_html()?)?;
        files::write(&folder.join("findings.md"), super::markdown::page(&page)).map(|()| page)
    }
}

fn chart(path: &str, reports: &Reports) -> Result<Chart> {
    let all = || {
        reports.iter().flat_map(|(run, report)| {
            report.page.charts().map(move |chart| (format!("{run}/{}", chart.name), chart))
        })
    };
    let found = all()
        .find(|(name, _)| name == path)
        .map(|(name, chart)| Chart { name: name.replace('/', "-"), ..chart.clone() });
    found.ok_or_else(|| {
        Error::input(format!(
            "there is no chart {}: {}",
            quoted(path),
            suggestion(path, &all().map(|(name, _)| name).collect::<Vec<_>>())
        ))
    })
}
