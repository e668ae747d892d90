//! A dossier's page, and its files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::check::{self, Check};
use super::{Answers, Claim, Dossier, Reports};
use crate::error::{Error, FileContext, Result};
use crate::host::files;
use crate::input::key_form;
use crate::report::charts::{Chart, slug};
use crate::report::picture::Picture;
use crate::report::sheet::Row;
use crate::report::{Block, Dialect, Opening, Page, Report, Sheet, Table, markdown};
use crate::run::Manifest;
use crate::text::{quoted, suggestion};
use crate::variant::Variant;

/// A run with up to this many variants has the rules of all of them shown.
const FEW: usize = 12;

/// What a dossier's page is made from.
pub struct Sources {
    pub reports: Reports,
    /// The dossier's own charts, by their names.
    pub plots: BTreeMap<String, Chart>,
}

/// A claim, tested.
struct Tested {
    title: String,
    verdict: String,
    is_rough: bool,
    answer: String,
    warning: Option<String>,
    blocks: Vec<Block>,
    rows: Vec<Row>,
}

impl Tested {
    /// What a reader should hear first. A verdict says less than an answer, so it only stands in for one.
    fn lead(&self) -> String {
        match (&*self.answer, &self.warning) {
            ("", _) => format!("By its checks it is {}.", self.verdict),
            (answer, Some(_)) => format!("{answer} (This may be out of date.)"),
            (answer, None) if self.is_rough => format!("{answer} (This rests on rough figures.)"),
            (answer, None) => answer.into(),
        }
    }
}

fn made(path: PathBuf) -> Result<PathBuf> {
    std::fs::create_dir_all(&path).cannot("create", &path).map(|()| path)
}

impl Dossier {
    fn table(&self, claim: &Claim, reports: &Reports) -> Result<Option<Table>> {
        let Some((header, rows)) = claim.table.split_first() else { return Ok(None) };
        let filled = |row: &Vec<String>| row.iter().map(|cell| self.fill(cell, reports)).collect();
        let rows: Vec<Vec<String>> = rows.iter().map(filled).collect::<Result<_>>()?;
        Ok(Some(Table::new("", 1, header, rows)))
    }

    fn test(
        &self,
        number: usize,
        claim: &Claim,
        sources: &Sources,
        answers: &mut Answers,
    ) -> Result<Tested> {
        let reports = &sources.reports;
        let holds = claim.checks.iter().map(|check| check.holds(|name| self.figure(name, reports)));
        let holds = holds.collect::<Result<Vec<_>>>()?;
        let is_rough = |check: &Check| check.figures().any(|name| self.is_rough(name, reports));
        let title = format!("{number}. {}", claim.title);
        let has_rough_check = claim.checks.iter().any(is_rough);
        let verdict = check::hedged(check::verdict(&holds), has_rough_check);
        let results = || claim.checks.iter().zip(holds.iter().copied());
        let checked =
            || results().map(|(check, holds)| (check, check::hedged(holds, is_rough(check))));
        let row = |(check, word): (&Check, String)| {
            Row::default()
                .with("claim", title.as_str())
                .with("verdict", verdict.as_str())
                .with("check", check.says.as_str())
                .with("test", check.test())
                .with("result", word)
        };
        let warning = answers.check(
            &claim.answer,
            results().map(|(check, holds)| (check.test(), check::hedged(holds, false))).collect(),
        );
        let answer = self.fill(&claim.answer, reports)?;
        let statements = checked().map(|(check, word)| vec![check.says.clone(), word]);
        let charts = claim.charts.iter().map(|name| sources.chart(name).map(Block::Chart));
        let mut charts = charts.collect::<Result<Vec<_>>>()?.into_iter();
        let paragraph = |text: String| (!text.is_empty()).then_some(Block::Text(text));
        let mut blocks = vec![Block::Heading(title.clone())];
        blocks.extend(paragraph(answer.clone()));
        blocks.extend(warning.clone().map(Block::Text));
        blocks.extend(charts.next());
        blocks.extend(self.table(claim, reports)?.map(Block::Table));
        blocks.extend(paragraph(self.fill(&claim.text, reports)?));
        // A question has an answer, and nothing to support or refute.
        let caption = match claim.title.ends_with('?') && !answer.is_empty() {
            true => "The checks".into(),
            false => format!("The checks, by which the claim is {verdict}"),
        };
        let checks = Block::Table(Table::new("", 2, &["Statement", "Result"], statements));
        blocks.push(Block::Folded(caption, [checks].into_iter().chain(charts).collect()));
        Ok(Tested {
            rows: checked().map(row).collect(),
            title,
            verdict,
            is_rough: has_rough_check,
            answer,
            warning,
            blocks,
        })
    }

    /// Writes the page as HTML and Markdown, with its charts, its boards and every run's CSV files.
    pub fn publish(
        &self,
        sources: &Sources,
        answers: &mut Answers,
        folder: &Path,
        mut manifest: Manifest,
    ) -> Result<Page> {
        let reports = &sources.reports;
        let tested = (1..)
            .zip(&self.claims)
            .map(|(number, claim)| self.test(number, claim, sources, answers));
        let tested = tested.collect::<Result<Vec<_>>>()?;
        let stale = tested
            .iter()
            .filter_map(|claim| Some(format!("{} — {}", claim.title, claim.warning.as_ref()?)));
        let warnings = stale.collect();
        let summary = tested.iter().map(|claim| vec![claim.title.clone(), claim.lead()]);
        let opening = Opening {
            intro: self.fill(&self.intro, reports)?,
            scorecard: Some(Table::new("The answers", 2, &["Claim", "Answer"], summary)),
            is_unfolded: true,
            hides_boards: true,
            ..Opening::default()
        };
        let finding = |claim: &Tested| {
            let stop = if claim.title.ends_with(['.', '?', '!']) { "" } else { "." };
            format!("{}{stop} {}", claim.title, claim.lead())
        };
        let findings =
            [opening.intro.clone()].into_iter().chain(tested.iter().map(finding)).collect();
        let method = reports.iter().flat_map(|(name, Report { page, .. })| {
            let source = format!("The files in data/{name} come from: {}", page.manifest.command);
            let warnings = page.warnings.iter().map(move |text| format!("That run warns: {text}"));
            [source].into_iter().chain(warnings)
        });
        Sheet::new("claims", tested.iter().flat_map(|claim| claim.rows.clone()))
            .write(folder, Dialect::Commas)?;
        manifest.variants = sources.variants();
        let blocks = tested.into_iter().flat_map(|claim| claim.blocks).collect();
        let page = Page {
            title: self.title.clone(),
            opening,
            findings,
            warnings,
            blocks,
            method: method.collect(),
            manifest,
        };
        write(&page, reports, folder).map(|()| page)
    }
}

fn write(page: &Page, reports: &Reports, folder: &Path) -> Result<()> {
    for (name, report) in reports {
        let data = made(folder.join("data").join(name))?;
        let mut sheets = report.sheets.iter().filter(|sheet| !sheet.rows.is_empty());
        sheets.try_for_each(|sheet| sheet.write(&data, Dialect::Commas))?;
    }
    let charts = made(folder.join("charts"))?;
    page.charts().try_for_each(|chart| chart.write(&charts))?;
    let boards = made(folder.join("boards"))?;
    let mut rules = Vec::new();
    for (place, variant) in page.manifest.variants.iter().enumerate() {
        let stem = slug(place, &page.manifest.variants);
        files::write(&boards.join(format!("{stem}.svg")), Picture::of(variant).svg())?;
        rules.push(markdown::rules(variant, &stem));
    }
    files::write(&folder.join("report.html"), page.to_html()?)?;
    files::write(&folder.join("findings.md"), markdown::page(page, &rules))
}

impl Sources {
    /// The variants whose rules are shown: all of a small run's, and the first of a sweep's.
    fn variants(&self) -> Vec<Variant> {
        let mut shown = Vec::<Variant>::new();
        for report in self.reports.values() {
            let all = &report.page.manifest.variants;
            let is_sweep = all.iter().any(|variant| variant.varied().is_some());
            for variant in all.iter().take(if is_sweep { 1 } else { FEW }) {
                if shown.iter().all(|other| other.label() != variant.label()) {
                    shown.push(variant.clone().with_varied(None));
                }
            }
        }
        shown
    }

    fn chart(&self, path: &str) -> Result<Chart> {
        if let Some(chart) = self.plots.get(&key_form(path)) {
            return Ok(chart.clone());
        }
        let all = || {
            self.reports.iter().flat_map(|(run, report)| {
                report.page.charts().map(move |chart| (format!("{run}/{}", chart.name), run, chart))
            })
        };
        let found = all().find(|(name, ..)| name == path).map(|(name, run, chart)| Chart {
            name: name.replace('/', "-"),
            data: chart.data.as_ref().map(|file| format!("data/{run}/{file}")),
            ..chart.clone()
        });
        found.ok_or_else(|| {
            let known: Vec<String> =
                self.plots.keys().cloned().chain(all().map(|(name, ..)| name)).collect();
            Error::input(format!(
                "there is no chart {}: {}",
                quoted(path),
                suggestion(path, &known)
            ))
        })
    }
}
