//! A dossier's file.

use std::collections::BTreeMap;

use super::check::Check;
use super::{Claim, Dossier};
use crate::error::{Error, Result};
use crate::input::{Catalogue, Document, Fields, Node, Problem, Problems};
use crate::text::quoted;

const CATALOGUE: Catalogue = Catalogue {
    noun: "dossier",
    folder: "dossiers",
    built_ins: &[],
    merged_tables: &[],
    growing_lists: &[],
};
const COMMANDS: [&str; 4] = ["tournament", "compare", "sweep", "design"];

impl Dossier {
    pub fn load(path: &str) -> Result<Self> {
        let document = Document::load(&CATALOGUE, path)?;
        let mut problems = Problems::default();
        let mut fields = Fields::new(
            &document.table,
            &["title", "intro", "runs", "figures", "charts", "claim"],
            &[],
            &mut problems,
        );
        let title = fields
            .get("title", Node::prose)
            .filter(|title| !title.is_empty())
            .unwrap_or("Claims".into());
        let intro = fields.get("intro", Node::prose).unwrap_or_default();
        let runs = word_lists(&mut fields, "runs", |name, words| {
            let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let is_run = words.first().is_some_and(|word| COMMANDS.contains(&word.as_str()));
            (!is_plain || !is_run).then_some(
                "a run has a name of letters and digits, and starts with tournament, compare, \
                 sweep or design",
            )
        });
        let figures = word_lists(&mut fields, "figures", |_, words| {
            let is_whole = words.len() >= 3
                && runs.contains_key(&words[0])
                && words[3..].iter().all(|word| word.contains('='));
            (!is_whole).then_some(
                "a figure is a run from [runs], a CSV file's stem, a column, and COLUMN=VALUE for \
                 its row",
            )
        });
        let plots = word_lists(&mut fields, "charts", |name, words| {
            let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            (!is_plain || !words.first().is_some_and(|run| runs.contains_key(run))).then_some(
                "a chart has a name of letters and digits, and is runs from [runs] and then the \
                 options of `urlab plot`",
            )
        });
        let items = fields.get("claim", Node::items).unwrap_or_default();
        let claims = items.iter().filter_map(|node| claim(node, fields.problems)).collect();
        let dossier = problems.finish(Some(Self { title, intro, runs, figures, plots, claims }))?;
        if dossier.claims.is_empty() {
            return Err(Error::input(format!(
                "{} has no [[claim]], so there is nothing to publish",
                quoted(path)
            )));
        }
        Ok(dossier)
    }
}

/// A table of texts, each split as a shell would. `fault` says what is wrong with an entry.
fn word_lists(
    fields: &mut Fields<'_>,
    key: &str,
    fault: impl Fn(&str, &[String]) -> Option<&'static str>,
) -> BTreeMap<String, Vec<String>> {
    let words = |(name, node): (&String, &Node)| -> Result<_, Problem> {
        let words = node.parsed(|text| {
            shlex::split(text).ok_or_else(|| format!("{} has an unclosed quote", quoted(text)))
        })?;
        fault(name, &words).map_or(Ok((name.clone(), words)), |fault| Err(node.problem(fault)))
    };
    fields
        .get(key, Node::table)
        .into_iter()
        .flatten()
        .filter_map(|entry| fields.problems.keep(words(entry)))
        .collect()
}

fn claim(node: &Node, problems: &mut Problems) -> Option<Claim> {
    let mut fields = Fields::new(
        problems.keep(node.table())?,
        &["title", "answer", "text", "table", "charts", "checks"],
        &[],
        problems,
    );
    let title = fields.require(node, "title", Node::prose);
    let [answer, text] =
        ["answer", "text"].map(|key| fields.get(key, Node::prose).unwrap_or_default());
    let charts = fields
        .get("charts", |node| node.items()?.iter().map(Node::prose).collect())
        .unwrap_or_default();
    let table = fields.get("table", rows).unwrap_or_default();
    let check = |pair: &Node| match &pair.items()?[..] {
        [says, test] => test.parsed(|test| Check::new(says.prose().unwrap_or_default(), test)),
        _ => Err(pair.problem(
            "a check is a sentence and a test, like [\"It is fair\", \"light = 0.49..0.51\"]",
        )),
    };
    let checks = fields.require(node, "checks", |node| node.items()?.iter().map(check).collect());
    Some(Claim { title: title?, text, answer, table, charts, checks: checks? })
}

fn rows(table: &Node) -> Result<Vec<Vec<String>>, Problem> {
    let mut rows = Vec::<Vec<String>>::new();
    for row in &table.items()? {
        let cells: Vec<String> = row.items()?.iter().map(Node::prose).collect::<Result<_, _>>()?;
        if cells.is_empty() || rows.first().is_some_and(|header| header.len() != cells.len()) {
            return Err(row.problem("a row is a list of texts, with as many as the table's first"));
        }
        rows.push(cells);
    }
    Ok(rows)
}
