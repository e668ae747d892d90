//! The workshop's quick comparison: `urlab compare` as a process of its own, so that it can be stopped at any point.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::error::{Error, FileContext, Result};
use crate::text::{joined, printable};
use crate::variant::Variant;

const FILES: [&str; 2] = ["original.toml", "yours.toml"];
const OUT: &str = "run";
const RESULT: &str = "result.json";
const LOG: &str = "log.txt";
/// The charts to show first. The others follow by name.
const LEADING: [&str; 3] = ["luck", "skill", "balance"];

pub struct Comparison {
    child: Child,
    folder: TempDir,
}

impl Comparison {
    /// Both are written out resolved, so the process reads nothing that a request named.
    pub fn start(variants: [Variant; 2]) -> Result<Self> {
        let folder = tempfile::tempdir().cannot("write in", &std::env::temp_dir())?;
        let paths = FILES.map(|name| folder.path().join(name));
        paths.iter().zip(variants).try_for_each(|(path, variant)| crate::files::write(path, variant.to_toml()))?;
        let create = |name: &str| File::create(folder.path().join(name)).cannot("write in", folder.path());
        let program = std::env::current_exe().map_err(|cause| Error::failure(format!("cannot find urlab: {cause}")))?;
        let mut command = Command::new(&program);
        command.arg("compare").args(paths).args(["--quick", "--json", "--out"]).arg(folder.path().join(OUT));
        command.stdin(Stdio::null()).stdout(create(RESULT)?).stderr(create(LOG)?);
        Ok(Self { child: command.spawn().cannot("start", &program)?, folder })
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    pub fn status(&mut self) -> Value {
        let ended = self.child.try_wait().ok().flatten();
        let read = |name: &str| fs::read_to_string(self.folder.path().join(name)).unwrap_or_default();
        let log: Vec<String> = read(LOG).lines().map(printable).collect();
        let Some(ended) = ended else { return json!({ "state": "running", "log": log }) };
        match serde_json::from_str::<Value>(&read(RESULT)) {
            Ok(result) if ended.success() => {
                let names = self.charts().into_iter().filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
                let sentences = ["warnings", "findings"].into_iter().filter_map(|key| result[key].as_array()).flatten();
                json!({ "state": "done", "log": sentences.collect::<Vec<_>>(), "charts": names.collect::<Value>() })
            }
            _ => {
                json!({ "state": "failed", "log": [format!("The comparison failed ({ended}). {}", joined(log, " "))] })
            }
        }
    }

    fn charts(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.path().join(OUT).join("charts")).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "svg"));
        paths.sort_by_cached_key(|path| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            (LEADING.iter().position(|word| name.starts_with(word)).unwrap_or(LEADING.len()), name)
        });
        paths
    }

    /// By its place in the status's list.
    pub fn chart(&self, place: usize) -> Result<String> {
        let path = self.charts().into_iter().nth(place).ok_or_else(|| Error::input("there is no such chart"))?;
        fs::read_to_string(&path).cannot("read", &path)
    }
}

impl Drop for Comparison {
    fn drop(&mut self) {
        // Either fails only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
