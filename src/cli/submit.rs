//! `urlab submit`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::options::count_up_to;
use super::sbatch::{self, Job, Options};
use super::{Command, Console};
use crate::error::{Error, FileContext, Result};
use crate::files;
use crate::journal::MAX_SHARDS;
use crate::progress::Progress;
use crate::run::{Outputs, RunFolder};
use crate::text::{joined, listed, printable, shell_word};

const SHARDS_SCRIPT: &str = "shards.sh";
const MERGE_SCRIPT: &str = "merge.sh";
const LOGS: &str = "logs";
/// The job sets these itself.
const RESERVED: [&str; 6] =
    ["--out", "--shard", "--threads", "--resume", "--overwrite", "--dry-run"];

/// Run a tournament, comparison or sweep on a Slurm cluster, as a job array and a merge that
/// follows it
///
/// Submitting again to the same folder continues whatever is unfinished.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab submit --shards 16 --cpus 8 --sbatch=--time=2:00:00 \
                        --out big -- tournament --games 1e9")]
pub struct Args {
    /// Tasks in the array
    #[arg(long, value_name = "N", value_parser = count_up_to::<u64>(MAX_SHARDS))]
    shards: u64,
    /// Cores for each task
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count_up_to::<u64>(4096))]
    cpus: u64,
    /// A folder that all nodes see, for the scripts, logs and shards; the whole run goes to
    /// DIR/merged
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// An option for sbatch; repeat for several. Those that pick or delay tasks do not reach the
    /// merge
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    sbatch: Vec<String>,
    /// Write the scripts, but submit nothing
    #[arg(long)]
    dry_run: bool,
    /// What to run, as you would type it after `urlab`
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<String>,
}

fn word(path: &Path) -> Result<String> {
    path.to_str().map(shell_word).ok_or_else(|| {
        Error::input(format!("{} is not UTF-8, which a job script needs", path.display()))
    })
}

fn named(jobs: &[Job]) -> String {
    listed(jobs.iter().map(|job| format!("job {job}")), "and")
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        self.check()?;
        let options = Options::sort(&self.sbatch, self.shards)?;
        let folder = std::path::absolute(&self.out).cannot("find", &self.out)?;
        self.write_scripts(&folder, console)?;
        let mut jobs = Vec::new();
        if !self.dry_run {
            self.queue(&folder, &options, &mut jobs).map_err(|cause| match &jobs[..] {
                [] => cause,
                arrays => cause
                    .within(&format!("the shards are in {}, but the rest failed", named(arrays))),
            })?;
        }
        let place = printable(&folder.to_string_lossy());
        let text = || match jobs.split_last() {
            Some((merge, arrays)) => format!(
                "Submitted the shards as {} and the merge as job {merge}.\nThe results will be in \
                 {place}/merged",
                named(arrays)
            ),
            None => format!("Wrote {SHARDS_SCRIPT} and {MERGE_SCRIPT} in {place}"),
        };
        let numbers: Vec<&String> = jobs.iter().map(|job| &job.number).collect();
        let cluster = jobs.first().and_then(|job| job.cluster.as_ref());
        console.show(text, || json!({ "out": place, "jobs": numbers, "cluster": cluster }))
    }

    /// Finds bad input now rather than after hours in the queue.
    fn check(&self) -> Result<()> {
        if let Some(flag) = super::find_flag(&self.command, &RESERVED) {
            return Err(Error::input(format!("leave {flag} out of the command: the job sets it")));
        }
        match Command::parse(&self.command)? {
            Command::Tournament(args) => args.load().map(drop),
            Command::Compare(args) => args.load().map(drop),
            Command::Sweep(args) => args.load().map(drop),
            _ => Err(Error::input(
                "only `tournament`, `compare` and `sweep` can be split into shards",
            )),
        }
    }

    fn write_scripts(&self, folder: &Path, console: &Console) -> Result<()> {
        let shards_script = self.shards_script(folder)?;
        let merge_script = self.merge_script(folder)?;
        let is_ours = folder.join(SHARDS_SCRIPT).exists();
        RunFolder::check_free(folder, is_ours)?;
        let logs = folder.join(LOGS);
        std::fs::create_dir_all(&logs).cannot("create", &logs)?;
        let outputs = Outputs::new(folder);
        outputs.write(|place| {
            files::write(&place.join(SHARDS_SCRIPT), shards_script)?;
            files::write(&place.join(MERGE_SCRIPT), merge_script)
        })?;
        outputs.notes().iter().for_each(|note| console.warn(note));
        Ok(())
    }

    /// Its argument, if it has one, is the shard of the array's first task.
    fn shards_script(&self, folder: &Path) -> Result<String> {
        let program = program()?;
        let start = word(&std::env::current_dir().cannot("find", Path::new("."))?)?;
        let shards = word(&folder.join("shards"))?;
        // The job's options go right after the command's name: `--json` may come before that, and
        // `--` later.
        let name_place = self.command.iter().position(|word| !word.starts_with('-')).unwrap_or(0);
        let (head, tail) = self.command.split_at(name_place + 1);
        let [head, tail] =
            [head, tail].map(|words| joined(words.iter().map(|word| shell_word(word)), " "));
        // The count is written out, because Slurm's own changes when only some tasks are run again.
        let count = self.shards;
        Ok(format!(
            "#!/bin/sh\nset -eu\ncd {start}\nshard=$((SLURM_ARRAY_TASK_ID + ${{1:-0}}))\nexec \
             {program} {head} --shard \"$shard/{count}\" --resume \\\n    --threads \
             \"${{SLURM_CPUS_PER_TASK:-1}}\" --out {shards}/\"$shard\" {tail}\n"
        ))
    }

    fn merge_script(&self, folder: &Path) -> Result<String> {
        let program = program()?;
        let shards = word(&folder.join("shards"))?;
        let merged = word(&folder.join("merged"))?;
        let dialect = if self.command.iter().any(|word| word == "--decimal-comma") {
            " --decimal-comma"
        } else {
            ""
        };
        Ok(format!(
            "#!/bin/sh\nset -eu\nexec {program} merge {shards}/* --out {merged} \
             --overwrite{dialect}\n"
        ))
    }

    /// Adds the arrays to `jobs` and then the merge, so that after a failure it holds what was
    /// queued.
    fn queue(&self, folder: &Path, options: &Options, jobs: &mut Vec<Job>) -> Result<()> {
        let logs = folder.join(LOGS);
        for (first_shard, tasks) in self.arrays(options) {
            let offset = (first_shard > 0).then_some(first_shard);
            let log = offset.map_or("shard-%a.log".into(), |first| format!("shard-{first}+%a.log"));
            let mut words = self.job_options(&log, &options.shards, jobs);
            words.push(format!("--array={tasks}{}", options.throttle));
            jobs.push(Job::queue(&logs, &words, &folder.join(SHARDS_SCRIPT), offset)?);
        }
        let mut words = self.job_options("merge.log", &options.merge, jobs);
        words.push("--kill-on-invalid-dep=yes".into());
        words.push(format!(
            "--dependency=afterok:{}",
            joined(jobs.iter().map(|job| &job.number), ":")
        ));
        jobs.push(Job::queue(&logs, &words, &folder.join(MERGE_SCRIPT), None)?);
        Ok(())
    }

    /// Each array's first shard and its tasks. There are several if Slurm allows no array of all
    /// the shards.
    fn arrays(&self, options: &Options) -> Vec<(u64, String)> {
        if let Some(tasks) = &options.tasks {
            return vec![(0, tasks.clone())];
        }
        let size = sbatch::max_array_size();
        let array = |first: u64| (first, format!("0-{}", size.min(self.shards - first) - 1));
        (0..self.shards).step_by(size as usize).map(array).collect()
    }

    /// The last of a repeated option wins, so the user's come after the defaults.
    fn job_options(&self, log: &str, users: &[String], queued: &[Job]) -> Vec<String> {
        let mut words =
            Vec::from(["--job-name=urlab", "--requeue", "--open-mode=append"].map(String::from));
        words.push(format!("--cpus-per-task={}", self.cpus));
        words.push(format!("--output={log}"));
        words.extend_from_slice(users);
        // A job can wait only for jobs on its own cluster, so all follow the first.
        if let Some(Job { cluster: Some(cluster), .. }) = queued.first() {
            words.push(format!("--clusters={cluster}"));
        }
        words
    }
}

fn program() -> Result<String> {
    word(&std::env::current_exe().cannot("find", Path::new("urlab"))?)
}
