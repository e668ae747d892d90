//! `urlab merge`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Console;
use super::conduct::{Csv, FINISHED, present};
use crate::error::{Error, Result};
use crate::report::{Manifest, RunFolder, Tallied};
use crate::text::{listed, shell_word};
use crate::tournament::{Journal, Shard};

/// The most shards that a message names.
const MOST_NAMED: usize = 30;

/// Join the runs of --shard I/N into the run that one machine would have made
#[derive(clap::Args)]
#[command(after_help = "Example:\n  urlab merge part-0 part-1 part-2 --out whole")]
pub struct Args {
    /// Every shard's folder, in any order
    #[arg(required = true, value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// The folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace a run that is already in the folder
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    csv: Csv,
}

/// A shard as read into memory. It holds no file open, since there may be more shards than a process may open.
struct Part<'a> {
    dir: &'a Path,
    manifest: Manifest,
    shard: Shard,
    journal: Journal,
    is_complete: bool,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        self.check_names()?;
        let parts = self.read_parts(console)?;
        check_whole(&parts)?;
        RunFolder::check_free_advising(&self.out, self.overwrite, ", or add --overwrite")?;
        let mut manifest = parts[&0].manifest.clone();
        manifest.settings.shard = None;
        let folder = RunFolder::create(&self.out, self.overwrite, &manifest)?.writing(self.csv.dialect());
        let journal = Journal::open(&folder.journal(), console)?;
        parts.values().try_for_each(|part| journal.absorb(&part.journal))?;
        let report = Tallied::gather(&manifest, &journal, None)?.write(&folder, &manifest, Some(&journal))?;
        present(console, &report, &folder)
    }

    fn check_names(&self) -> Result<()> {
        let mut seen = BTreeSet::from_iter(self.out.canonicalize());
        match self.dirs.iter().find(|dir| dir.canonicalize().is_ok_and(|place| !seen.insert(place))) {
            Some(dir) => Err(Error::input(format!("{} is named twice", dir.display()))),
            None => Ok(()),
        }
    }

    /// Shards of one run, by their indexes.
    fn read_parts(&self, console: &Console) -> Result<BTreeMap<u64, Part<'_>>> {
        let mut parts = BTreeMap::new();
        for dir in &self.dirs {
            let part = Part::read(dir, console)?;
            if let Some(first) = parts.values().next() {
                part.check_same_run(first)?;
            }
            if let Some(twin) = parts.insert(part.shard.index, part) {
                let both = format!("{} and {}", twin.dir.display(), dir.display());
                return Err(Error::input(format!("{both} are both shard {}", twin.shard)));
            }
        }
        Ok(parts)
    }
}

/// Refuses unless every shard is there, with all of its games.
fn check_whole(parts: &BTreeMap<u64, Part<'_>>) -> Result<()> {
    let count = parts.values().next().map_or(0, |part| part.shard.count);
    let missing = (0..count).filter(|index| !parts.contains_key(index));
    let missing: Vec<String> = missing.map(|index| Shard { index, count }.to_string()).collect();
    if !missing.is_empty() {
        return Err(Error::input(format!("these shards are missing: {}", some_of(missing))));
    }
    let partial: Vec<&Part<'_>> = parts.values().filter(|part| !part.is_complete).collect();
    let Some(first) = partial.first() else { return Ok(()) };
    let names = partial.iter().map(|part| format!("{} (shard {})", part.dir.display(), part.shard));
    Err(Error::input(format!(
        "these shards are partial or damaged: {}\nResume each and merge again, starting with:\n  {}",
        some_of(names.collect()),
        first.resume_command()
    )))
}

fn some_of(mut names: Vec<String>) -> String {
    if names.len() > MOST_NAMED {
        let rest = names.split_off(MOST_NAMED);
        names.push(format!("{} more", rest.len()));
    }
    listed(names, "and")
}

impl<'a> Part<'a> {
    fn read(dir: &'a Path, console: &Console) -> Result<Self> {
        let (folder, manifest) = RunFolder::open(dir)?;
        let Some(shard) = manifest.settings.shard else {
            return Err(Error::input(format!("{} is a whole run, not a shard", dir.display())));
        };
        let journal = Journal::inspect(&folder.journal(), console)?;
        // A journal that says it finished may have lost a line since.
        let has_finished = journal.noted(FINISHED) == Some(manifest.settings.games);
        let is_complete = has_finished && Tallied::is_complete(&manifest, shard, &journal);
        Ok(Self { dir, manifest, shard, journal, is_complete })
    }

    fn check_same_run(&self, first: &Self) -> Result<()> {
        let changes = match first.manifest.changes(&self.manifest) {
            Some(changes) => changes,
            None if first.manifest.settings.games != self.manifest.settings.games => "the number of games".into(),
            None if first.shard.count != self.shard.count => "the number of shards".into(),
            None => return Ok(()),
        };
        let [this, first] = [self.dir, first.dir].map(Path::display);
        Err(Error::input(format!("{this} is not of the same run as {first}: it changes {changes}")))
    }

    fn resume_command(&self) -> String {
        let dir = shell_word(&self.dir.to_string_lossy());
        format!("{} --shard {} --out {dir} --resume", self.manifest.command, self.shard)
    }
}
