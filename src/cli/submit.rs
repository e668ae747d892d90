//! `urlab submit`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::options::count_up_to;
use super::sbatch::{self, Job, Options};
use super::{Command, Console};
use crate::error::{Error, FileContext, Result};
use crate::host::files;
use crate::journal::Shard;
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
    #[arg(long, value_name = "N", value_parser = count_up_to::<u64>(Shard::MAX_COUNT))]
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

struct Script {
    name: &'static str,
    text: String,
    /// The parts of the text that say what is run.
    essentials: Vec<String>,
}

impl Script {
    /// An edited script is the one that is submitted, so it must run what this one would.
    fn check_kept(&self, folder: &Path, outputs: &Outputs) -> Result<()> {
        let path = folder.join(self.name);
        let kept = std::fs::read_to_string(&path).cannot("read", &path)?;
        if self.essentials.iter().all(|part| kept.contains(part)) {
            return Ok(());
        }
        let new = outputs.written().into_iter().find(|(name, _)| name == self.name);
        Err(Error::input(format!(
            "{} has your edits, and runs another command than this one, so nothing was submitted. \
             Make your edits in {} too, and move that over it",
            path.display(),
            new.map(|(_, new)| new).unwrap_or_default().display()
        )))
    }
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
        self.check(console)?;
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
    fn check(&self, console: &Console) -> Result<()> {
        if let Some(flag) = super::find_flag(&self.command, &RESERVED) {
            return Err(Error::input(format!("leave {flag} out of the command: the job sets it")));
        }
        match Command::parse(&self.command)? {
            Command::Tournament(args) => args.load(console).map(drop),
            Command::Compare(args) => args.load(console).map(drop),
            Command::Sweep(args) => args.load(console).map(drop),
            _ => Err(Error::input(
                "only `tournament`, `compare` and `sweep` can be split into shards",
            )),
        }
    }

    fn write_scripts(&self, folder: &Path, console: &Console) -> Result<()> {
        let scripts = [self.shards_script(folder)?, self.merge_script(folder)?];
        let is_ours = folder.join(SHARDS_SCRIPT).exists();
        RunFolder::check_free(folder, is_ours)?;
        let logs = folder.join(LOGS);
        std::fs::create_dir_all(&logs).cannot("create", &logs)?;
        let outputs = Outputs::new(folder);
        outputs.write(|place| {
            scripts
                .iter()
                .try_for_each(|script| files::write(&place.join(script.name), &script.text))
        })?;
        for script in &scripts {
            script.check_kept(folder, &outputs)?;
        }
        outputs.notes().iter().for_each(|note| console.warn(note));
        Ok(())
    }

    /// Its argument, if it has one, is the shard of the array's first task.
    fn shards_script(&self, folder: &Path) -> Result<Script> {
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
        let place = format!("cd {start}\n");
        let words = format!(
            " {head} --shard \"$shard/{count}\" --resume \\\n    --threads \
             \"${{SLURM_CPUS_PER_TASK:-1}}\" --out {shards}/\"$shard\" {tail}\n"
        );
        let text = format!(
            "#!/bin/sh\nset -eu\n{place}shard=$((SLURM_ARRAY_TASK_ID + ${{1:-0}}))\nexec \
             {program}{words}"
        );
        Ok(Script { name: SHARDS_SCRIPT, text, essentials: vec![place, words] })
    }

    fn merge_script(&self, folder: &Path) -> Result<Script> {
        let program = program()?;
        let shards = word(&folder.join("shards"))?;
        let merged = word(&folder.join("merged"))?;
        let dialect = if self.command.iter().any(|word| word == "--decimal-comma") {
            " --decimal-comma"
        } else {
            ""
        };
        let words = format!(" merge {shards}/* --out {merged} --overwrite{dialect}\n");
        let text = format!("#!/bin/sh\nset -eu\nexec {program}{words}");
        Ok(Script { name: MERGE_SCRIPT, text, essentials: vec![words] })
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
        let all = || (0..self.shards).collect();
        let shards: Vec<u64> = options.picked.clone().unwrap_or_else(all).into_iter().collect();
        let size = sbatch::max_array_size();
        let array = |shards: &[u64]| {
            let first = shards[0] / size * size;
            let tasks: Vec<u64> = shards.iter().map(|shard| shard - first).collect();
            (first, sbatch::write_tasks(&tasks))
        };
        shards.chunk_by(|a, b| a / size == b / size).map(array).collect()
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
    word(
        &super::LAUNCHER
            .get()
            .cloned()
            .map_or_else(std::env::current_exe, Ok)
            .cannot("find", Path::new("urlab"))?,
    )
}
