//! `urlab merge`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Console;
use super::conduct::{Csv, FINISHED, present};
use crate::error::{Error, Result};
use crate::report::{Manifest, RunFolder, Tallied};
use crate::text::listed;
use crate::tournament::{Journal, Shard};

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

struct Part {
    /// Held, so that nothing writes to it meanwhile.
    folder: RunFolder,
    manifest: Manifest,
    shard: Shard,
    journal: Journal,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let parts = self.open(console)?;
        let mut manifest = parts[&0].manifest.clone();
        manifest.settings.shard = None;
        let folder = RunFolder::create(&self.out, self.overwrite, &manifest)?.writing(self.csv.dialect());
        let journal = Journal::open(&folder.journal(), console)?;
        parts.values().try_for_each(|part| journal.absorb(&part.journal))?;
        present(
            console,
            &Tallied::gather(&manifest, &journal, None)?.write(&folder, &manifest, Some(&journal))?,
            &folder,
        )
    }

    /// Every shard of one run, by its index.
    fn open(&self, console: &Console) -> Result<BTreeMap<u64, Part>> {
        let (mut parts, mut unfinished) = (BTreeMap::<u64, Part>::new(), Vec::new());
        for dir in &self.dirs {
            let (name, is_this) =
                (dir.display(), |other: &std::path::Path| other.canonicalize().ok() == dir.canonicalize().ok());
            if dir.exists() && (is_this(&self.out) || parts.values().any(|part| is_this(part.folder.path()))) {
                return Err(Error::input(format!("{name} is named twice")));
            }
            let (folder, manifest) = RunFolder::open(dir)?;
            let shard =
                manifest.settings.shard.ok_or_else(|| Error::input(format!("{name} is a whole run, not a shard")))?;
            if let Some(first) = parts.values().next() {
                let sizes = [
                    (first.manifest.settings.games != manifest.settings.games, "--games"),
                    (first.shard.count != shard.count, "the number of shards"),
                ];
                let sizes = sizes.into_iter().find(|size| size.0).map(|size| size.1.into());
                if let Some(changes) = first.manifest.changes(&manifest).or(sizes) {
                    return Err(Error::input(format!(
                        "{name} is not of the same run as {}: it changes {changes}",
                        first.folder.path().display()
                    )));
                }
            }
            let journal = Journal::inspect(&folder.journal(), console)?;
            if journal.noted(FINISHED) != Some(manifest.settings.games) {
                unfinished.push(format!("{name} (shard {shard})"));
            }
            if let Some(twin) = parts.insert(shard.index, Part { folder, manifest, shard, journal }) {
                return Err(Error::input(format!(
                    "{} and {name} are both shard {shard}",
                    twin.folder.path().display()
                )));
            }
        }
        let count = parts.values().next().map_or(0, |part| part.shard.count);
        let missing: Vec<Shard> =
            (0..count).filter(|index| !parts.contains_key(index)).map(|index| Shard { index, count }).collect();
        if !missing.is_empty() {
            return Err(Error::input(format!("these shards are missing: {}", listed(missing.iter().take(30), "and"))));
        }
        if !unfinished.is_empty() {
            return Err(Error::input(format!(
                "these are partial, so finish them with --resume: {}",
                listed(unfinished, "and")
            )));
        }
        Ok(parts)
    }
}
