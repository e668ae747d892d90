//! Noticing that a written answer is older than the results of its checks.
//!
//! A file beside the dossier keeps the results that each answer had when it was first published.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::error::{Error, FileContext, Result};
use crate::host::files;
use crate::text::listed;

const FILE: &str = "answers.json";

/// Each check's result, by its test.
pub type Results = BTreeMap<String, String>;

pub struct Answers {
    path: PathBuf,
    /// By the answer's text, as it is written in the dossier.
    earlier: BTreeMap<String, Results>,
    kept: BTreeMap<String, Results>,
}

impl Answers {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let earlier = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => BTreeMap::new(),
            bytes => serde_json::from_slice(&bytes.cannot("read", &path)?).map_err(|cause| {
                Error::input(format!(
                    "{} is damaged ({cause}): remove it to accept all answers as they stand",
                    path.display()
                ))
            })?,
        };
        Ok(Self { path, earlier, kept: BTreeMap::new() })
    }

    /// A warning, if the checks have changed since this answer was written.
    pub fn check(&mut self, answer: &str, results: Results) -> Option<String> {
        if answer.is_empty() {
            return None;
        }
        let mut then = self.earlier.get(answer).cloned().unwrap_or_default();
        let change = |(test, now): (&String, &String)| {
            let before = then.get(test).filter(|before| *before != now)?;
            Some(format!("“{test}” was {before} and is now {now}"))
        };
        let changes: Vec<String> = results.iter().filter_map(change).collect();
        for (test, result) in results {
            then.entry(test).or_insert(result);
        }
        self.kept.entry(answer.into()).or_default().extend(then);
        (!changes.is_empty()).then(|| {
            format!(
                "This answer may be out of date, since it was written for other results: {}.",
                listed(changes, "and")
            )
        })
    }

    pub fn save(&self) -> Result<()> {
        files::write(
            &self.path,
            serde_json::to_string_pretty(&self.kept).cannot("write", &self.path)? + "\n",
        )
    }
}
