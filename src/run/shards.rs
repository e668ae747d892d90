//! The shards of one run, checked to be all there before they are joined.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{FINISHED, Manifest, RunFolder, RunKind};
use crate::error::{Error, Result};
use crate::journal::{Journal, Shard};
use crate::progress::Progress;
use crate::study::StudyTallies;
use crate::text::first_few;

/// The most shards that a message names.
const MOST_NAMED: usize = 30;

/// Every shard of a run, each with all of its games, by their indexes.
pub struct Shards(BTreeMap<u64, Part>);

/// A shard as read into memory. It holds no file open, since there may be more shards than a
/// process may open.
struct Part {
    dir: PathBuf,
    manifest: Manifest,
    shard: Shard,
    journal: Journal,
    is_complete: bool,
}

impl Shards {
    pub fn read(dirs: &[PathBuf], progress: &dyn Progress) -> Result<Self> {
        let mut parts = BTreeMap::new();
        for dir in dirs {
            let part = Part::read(dir, progress)?;
            if let Some(first) = parts.values().next() {
                part.check_same_run(first)?;
            }
            if let Some(twin) = parts.insert(part.shard.index, part) {
                let both = format!("{} and {}", twin.dir.display(), dir.display());
                return Err(Error::input(format!("{both} are both shard {}", twin.shard)));
            }
        }
        if parts.is_empty() {
            return Err(Error::input("there are no shards to merge"));
        }
        // A stored shard with only the expert's games is incomplete beside one that has people's.
        let players = |part: &Part| StudyTallies::plan_of(&part.journal)?.players;
        let fullest = parts.values().find_map(players);
        for part in parts.values_mut() {
            part.is_complete &= players(part) == fullest;
        }
        check_whole(&parts).map(|()| Self(parts))
    }

    /// The manifest of the whole run.
    pub fn manifest(&self) -> Manifest {
        let mut manifest = self.0[&0].manifest.clone();
        manifest.settings.shard = None;
        manifest
    }

    pub fn copy_into(&self, journal: &Journal) -> Result<()> {
        self.0.values().try_for_each(|part| journal.absorb(&part.journal))
    }
}

/// Refuses unless every shard is there, with all of its games.
fn check_whole(parts: &BTreeMap<u64, Part>) -> Result<()> {
    let count = parts.values().next().map_or(0, |part| part.shard.count);
    let missing = (0..count).filter(|index| !parts.contains_key(index));
    let missing: Vec<String> = missing.map(|index| Shard { index, count }.to_string()).collect();
    if !missing.is_empty() {
        return Err(Error::input(format!(
            "these shards are missing: {}",
            first_few(missing, MOST_NAMED)
        )));
    }
    let partial: Vec<&Part> = parts.values().filter(|part| !part.is_complete).collect();
    let Some(first) = partial.first() else { return Ok(()) };
    let names = partial.iter().map(|part| format!("{} (shard {})", part.dir.display(), part.shard));
    Err(Error::input(format!(
        "these shards are partial or damaged: {}\nResume each and merge again, starting with:\n  \
         {}",
        first_few(names.collect(), MOST_NAMED),
        first
            .manifest
            .resume_command(&first.dir)
            .unwrap_or_else(|| first.dir.display().to_string())
    )))
}

impl Part {
    fn read(dir: &Path, progress: &dyn Progress) -> Result<Self> {
        let (folder, manifest) = RunFolder::open(dir)?;
        let Some(shard) = manifest.settings.shard else {
            return Err(Error::input(format!("{} is a whole run, not a shard", dir.display())));
        };
        let journal = Journal::inspect(&folder.journal(), progress)?;
        // A journal that says it finished may have lost a line since.
        let has_finished = journal.noted(FINISHED) == Some(manifest.settings.games);
        let is_complete = has_finished
            && match manifest.kind {
                RunKind::Tournament => manifest.round_robin().is_complete(shard, &journal),
                _ => StudyTallies::is_complete(&manifest.variants, shard, &journal),
            };
        Ok(Self { dir: dir.into(), manifest, shard, journal, is_complete })
    }

    fn check_same_run(&self, first: &Self) -> Result<()> {
        let changes = match first.manifest.changes(&self.manifest) {
            Some(changes) => changes,
            None if first.manifest.settings.games != self.manifest.settings.games => {
                "the number of games".into()
            }
            None if first.shard.count != self.shard.count => "the number of shards".into(),
            None => return Ok(()),
        };
        let [this, first] = [&self.dir, &first.dir].map(|dir| dir.display());
        Err(Error::input(format!("{this} is not of the same run as {first}: it changes {changes}")))
    }
}
