//! `urlab submit`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clap::Parser;
use serde_json::json;

use super::options::count_up_to;
use super::{Cli, Console};
use crate::error::{Error, FileContext, Result};
use crate::files;
use crate::report::RunFolder;
use crate::text::{joined, printable, shell_word};
use crate::tournament::MAX_SHARDS;

const SCRIPTS: [&str; 2] = ["shards.sh", "merge.sh"];
/// The job sets these itself.
const RESERVED: [&str; 6] = ["--out", "--shard", "--threads", "--resume", "--overwrite", "--dry-run"];

/// Run a tournament, comparison or sweep on a Slurm cluster, as a job array and a merge that follows it
///
/// Submitting again to the same folder continues whatever is unfinished.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  urlab submit --shards 16 --cpus 8 --sbatch=--time=2:00:00 --out big -- tournament --games 1e9"
)]
pub struct Args {
    /// Tasks in the array
    #[arg(long, value_name = "N", value_parser = count_up_to::<u64>(MAX_SHARDS))]
    shards: u64,
    /// Cores for each task
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count_up_to::<u64>(4096))]
    cpus: u64,
    /// A folder that all nodes see, for the scripts, logs and shards; the whole run goes to DIR/merged
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// An option for sbatch; repeat for several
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
    path.to_str()
        .map(shell_word)
        .ok_or_else(|| Error::input(format!("{} is not UTF-8, which a job script needs", path.display())))
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        self.check()?;
        let folder = std::path::absolute(&self.out).cannot("find", &self.out)?;
        let (logs, paths, texts) = (folder.join("logs"), SCRIPTS.map(|name| folder.join(name)), self.scripts(&folder)?);
        if !paths[0].exists() {
            RunFolder::check_free(&folder, false)
                .map_err(|_| Error::input(format!("{} is not empty: choose another folder", folder.display())))?;
        }
        std::fs::create_dir_all(&logs).cannot("create", &logs)?;
        paths.iter().zip(texts).try_for_each(|(path, text)| files::write(path, text))?;
        let (place, mut jobs) = (printable(&folder.to_string_lossy()), Vec::new());
        if !self.dry_run {
            let options = [format!("--array=0-{}", self.shards - 1), "--output=shard-%a.log".into()];
            jobs.push(self.sbatch(&logs, &options, &paths[0])?);
            let options = [
                format!("--dependency=afterok:{}", jobs[0]),
                "--kill-on-invalid-dep=yes".into(),
                "--output=merge.log".into(),
            ];
            jobs.push(self.sbatch(&logs, &options, &paths[1]).map_err(|cause| {
                cause.within(&format!("the shards are job {}, but the merge is not queued", jobs[0]))
            })?);
        }
        let text = || match &jobs[..] {
            [array, merge] => format!(
                "Submitted the shards as job {array} and the merge as job {merge}.\nThe results will be in {place}/merged"
            ),
            _ => format!("Wrote {} in {place}", joined(SCRIPTS, " and ")),
        };
        console.show(text, || json!({ "out": place, "jobs": jobs }))
    }

    /// Finds bad input now rather than after hours in the queue.
    fn check(&self) -> Result<()> {
        if let Some(flag) =
            self.command.iter().find(|word| RESERVED.contains(&word.split('=').next().unwrap_or_default()))
        {
            return Err(Error::input(format!("leave {} out of the command: the job sets it", printable(flag))));
        }
        let parsed = Cli::try_parse_from(["urlab".into()].into_iter().chain(self.command.clone()));
        match parsed.map_err(|cause| Error::input(cause.to_string().trim_start_matches("error: ").trim_end()))?.command
        {
            super::Command::Tournament(mut args) => args.load().map(drop),
            super::Command::Compare(args) => args.load().map(drop),
            super::Command::Sweep(args) => args.load().map(drop),
            _ => Err(Error::input("only `tournament`, `compare` and `sweep` can be split into shards")),
        }
    }

    fn scripts(&self, folder: &Path) -> Result<[String; 2]> {
        let here = Path::new(".");
        let (program, start) = (
            word(&std::env::current_exe().cannot("find", Path::new("urlab"))?)?,
            word(&std::env::current_dir().cannot("find", here)?)?,
        );
        let (command, shards, count) =
            (joined(self.command.iter().map(|word| shell_word(word)), " "), word(&folder.join("shards"))?, self.shards);
        let dialect = if self.command.iter().any(|word| word == "--decimal-comma") { " --decimal-comma" } else { "" };
        Ok([
            // The count is written out, because Slurm's own changes when only some tasks are run again.
            format!(
                "#!/bin/sh\nset -eu\ncd {start}\nexec {program} {} --shard \"$SLURM_ARRAY_TASK_ID/{count}\" --resume \\\n    \
                 --threads \"${{SLURM_CPUS_PER_TASK:-1}}\" --out {shards}/\"$SLURM_ARRAY_TASK_ID\"{}\n",
                shell_word(&self.command[0]),
                &command[shell_word(&self.command[0]).len()..]
            ),
            format!(
                "#!/bin/sh\nset -eu\nexec {program} merge {shards}/* --out {} --overwrite{dialect}\n",
                word(&folder.join("merged"))?
            ),
        ])
    }

    /// Returns the job's number. It starts in the logs' folder, since sbatch would read a `%` in a path as a pattern.
    fn sbatch(&self, logs: &Path, options: &[String], script: &Path) -> Result<String> {
        let mut sbatch = Command::new("sbatch");
        sbatch.args([
            "--parsable",
            "--job-name=urlab",
            "--requeue",
            "--open-mode=append",
            &format!("--cpus-per-task={}", self.cpus),
        ]);
        sbatch.args(options).args(&self.sbatch).arg(script).current_dir(logs).stdin(Stdio::null());
        let output = sbatch.output().map_err(|cause| {
            Error::failure(format!("cannot run sbatch: {cause}. The scripts are written; is Slurm installed here?"))
        })?;
        let job: String =
            String::from_utf8_lossy(&output.stdout).trim().chars().take_while(char::is_ascii_digit).collect();
        if output.status.success() && !job.is_empty() {
            return Ok(job);
        }
        Err(Error::failure(format!(
            "sbatch refused the job: {}",
            printable(String::from_utf8_lossy(&output.stderr).trim())
        )))
    }
}
