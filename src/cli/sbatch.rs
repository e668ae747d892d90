//! Talking to Slurm: which of a user's options go to which job, and what `sbatch` answers.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::error::{Error, Result};
use crate::text::{joined, printable, quoted};

/// Slurm's own default for `MaxArraySize`.
const DEFAULT_MAX_ARRAY_SIZE: u64 = 1001;
/// Short options that take no value, so that another can follow in the same word, as in `-Qv`.
const SHORT_FLAGS: &str = "HOQVWhsv";

#[derive(Clone, Copy)]
enum Role {
    Both,
    Shards,
    Merge,
    Array,
    /// It would hide the job's number.
    Dropped,
    /// It would keep the script from being queued.
    Refused,
}

/// The options that are not for both jobs: the name, the shortest form that sbatch takes for it,
/// and its letter.
const ROLES: [(&str, &str, Option<char>, Role); 13] = [
    ("array", "ar", Some('a'), Role::Array),
    ("begin", "be", Some('b'), Role::Shards),
    ("dependency", "dep", Some('d'), Role::Shards),
    ("error", "er", Some('e'), Role::Shards),
    ("hold", "ho", Some('H'), Role::Shards),
    ("output", "ou", Some('o'), Role::Shards),
    ("wait", "wait", Some('W'), Role::Merge),
    ("quiet", "qu", Some('Q'), Role::Dropped),
    ("help", "he", Some('h'), Role::Refused),
    ("test-only", "te", None, Role::Refused),
    ("usage", "usa", None, Role::Refused),
    ("version", "vers", Some('V'), Role::Refused),
    ("wrap", "wr", None, Role::Refused),
];

/// The words of `--sbatch`, sorted by the job that they are for.
#[derive(Default)]
pub struct Options {
    pub shards: Vec<String>,
    pub merge: Vec<String>,
    /// The shards that `--array` picks, if it picks any.
    pub picked: Option<BTreeSet<u64>>,
    /// The `%N` of `--array`, which limits the tasks that run at once, or nothing.
    pub throttle: String,
}

impl Options {
    pub fn sort(words: &[String], shards: u64) -> Result<Self> {
        let mut options = Self::default();
        let mut words = words.iter().flat_map(|word| split_flags(word)).peekable();
        while let Some(word) = words.next() {
            let (role, attached) = read_option(&word)?;
            let separate = words.next_if(|next| attached.is_none() && !next.starts_with('-'));
            let whole = [word.clone()].into_iter().chain(separate.clone());
            match role {
                Role::Both => {
                    options.shards.extend(whole.clone());
                    options.merge.extend(whole);
                }
                Role::Shards => options.shards.extend(whole),
                Role::Merge => options.merge.extend(whole),
                Role::Array => options
                    .set_array(attached.or(separate.as_deref()).unwrap_or_default(), shards)?,
                Role::Dropped => {}
                Role::Refused => {
                    return Err(Error::input(format!(
                        "with {}, sbatch would not queue the jobs",
                        quoted(&word)
                    )));
                }
            }
        }
        Ok(options)
    }

    fn set_array(&mut self, array: &str, shards: u64) -> Result<()> {
        let (tasks, throttle) =
            array.trim().split_at(array.trim().find('%').unwrap_or(array.trim().len()));
        let last = shards - 1;
        let is_only_throttle = tasks.is_empty() && !throttle.is_empty();
        self.picked = read_tasks(tasks, last);
        self.throttle = throttle.into();
        if self.picked.is_none() && !is_only_throttle {
            return Err(Error::input(format!(
                "the array {} must pick from the shards 0 to {last}",
                quoted(array)
            )));
        }
        Ok(())
    }
}

/// Reads a list of numbers and ranges, in which a range may have a step, as in `1,4-10:2`.
fn read_tasks(list: &str, last: u64) -> Option<BTreeSet<u64>> {
    let mut tasks = BTreeSet::new();
    for item in list.split(',') {
        let (range, step) = item.split_once(':').unwrap_or((item, "1"));
        let (low, high) = range.split_once('-').unwrap_or((range, range));
        let low: u64 = low.parse().ok()?;
        let high = high.parse().ok().filter(|high| (low..=last).contains(high))?;
        tasks.extend((low..=high).step_by(step.parse().ok().filter(|&step| step > 0)?));
    }
    Some(tasks)
}

/// Rising tasks as `--array` takes them.
pub fn write_tasks(tasks: &[u64]) -> String {
    let range = |run: &[u64]| match run {
        [low, .., high] => format!("{low}-{high}"),
        _ => joined(run, ""),
    };
    joined(tasks.chunk_by(|a, b| a + 1 == *b).map(range), ",")
}

/// `-Qa0-3` becomes `-Q` and `-a0-3`.
fn split_flags(word: &str) -> Vec<String> {
    match word.strip_prefix('-').and_then(|letters| letters.split_at_checked(1)) {
        Some((flag, rest)) if SHORT_FLAGS.contains(flag) && !rest.is_empty() => {
            [vec![format!("-{flag}")], split_flags(&format!("-{rest}"))].concat()
        }
        _ => vec![word.into()],
    }
}

/// An option's role, and its value if that is in the same word.
fn read_option(word: &str) -> Result<(Role, Option<&str>)> {
    if let Some(long) = word.strip_prefix("--").filter(|long| !long.is_empty()) {
        let (typed, value) =
            long.split_once('=').map_or((long, None), |(typed, value)| (typed, Some(value)));
        let known = ROLES
            .iter()
            .find(|(name, shortest, ..)| name.starts_with(typed) && typed.starts_with(shortest));
        return Ok((known.map_or(Role::Both, |&(.., role)| role), value));
    }
    let mut letters = word.strip_prefix('-').unwrap_or_default().chars();
    let Some(typed) = letters.next().filter(char::is_ascii_alphabetic) else {
        return Err(Error::input(format!(
            "{} is not an option for sbatch: write --sbatch=--NAME=VALUE",
            quoted(word)
        )));
    };
    let known = ROLES.iter().find(|(_, _, letter, _)| *letter == Some(typed));
    Ok((
        known.map_or(Role::Both, |&(.., role)| role),
        Some(letters.as_str()).filter(|value| !value.is_empty()),
    ))
}

/// The most tasks that one array may have here.
pub fn max_array_size() -> u64 {
    let configured = || {
        let output =
            Command::new("scontrol").args(["show", "config"]).stdin(Stdio::null()).output().ok()?;
        let config = String::from_utf8_lossy(&output.stdout);
        let line = config.lines().find(|line| line.starts_with("MaxArraySize"))?;
        line.split_once('=')?.1.trim().parse().ok()
    };
    configured().filter(|&size| size > 0).unwrap_or(DEFAULT_MAX_ARRAY_SIZE)
}

pub struct Job {
    pub number: String,
    /// Slurm names it when the job was sent to a cluster by name.
    pub cluster: Option<String>,
}

impl Job {
    /// Runs sbatch in the logs' folder, since it would read a `%` in a log's path as a pattern.
    pub fn queue(
        logs: &Path,
        options: &[String],
        script: &Path,
        argument: Option<u64>,
    ) -> Result<Self> {
        let mut sbatch = Command::new("sbatch");
        sbatch
            .arg("--parsable")
            .args(options)
            .arg(script)
            .args(argument.map(|number| number.to_string()));
        // This variable would make an array of the merge.
        sbatch.env_remove("SBATCH_ARRAY_INX").current_dir(logs).stdin(Stdio::null());
        let output = sbatch.output().map_err(|cause| {
            Error::failure(format!(
                "cannot run sbatch: {cause}. The scripts are written; is Slurm installed here?"
            ))
        })?;
        // A site's wrapper may print other lines too.
        let job = String::from_utf8_lossy(&output.stdout).lines().rev().find_map(Self::parse);
        let complaint = printable(String::from_utf8_lossy(&output.stderr).trim());
        match job {
            Some(job) if output.status.success() => Ok(job),
            Some(job) => Err(Error::failure(format!(
                "sbatch queued job {job}, but then failed: {complaint}"
            ))),
            None if output.status.success() => Err(Error::failure(
                "sbatch gave no job's number: see with `squeue` whether it queued one",
            )),
            None => Err(Error::failure(format!("sbatch refused the job: {complaint}"))),
        }
    }

    /// Reads `NUMBER` or `NUMBER;CLUSTER`.
    fn parse(line: &str) -> Option<Self> {
        let mut parts = line.trim().split(';');
        let number: u64 = parts.next()?.parse().ok()?;
        Some(Self {
            number: number.to_string(),
            cluster: parts.next().filter(|name| !name.is_empty()).map(printable),
        })
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cluster {
            Some(cluster) => write!(f, "{} on {cluster}", self.number),
            None => write!(f, "{}", self.number),
        }
    }
}
