//! Running a tournament or a study into a folder, where it can be continued, merged and redrawn.

mod conduct;
mod jobs;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::journal::Journal;
use crate::progress::Progress;
use crate::report::{Dialect, GameSource, Report};
use crate::run::{JOURNAL, Manifest, RunFolder, Shards, Tallied};
use crate::store::RunCopies;
use crate::strategy::{ExpertSpec, Strategy};
use crate::study::StudyTallies;
use crate::text::printable;
use crate::tournament::EXPERT;

/// Where and how a run is written: its journal, CSV files, charts and `report.html`.
///
/// The default is the next unused folder under `./results`.
///
/// ```
/// # let scratch = tempfile::tempdir().unwrap();
/// # let folder = scratch.path().join("run");
/// use urlab::{Output, Strategy, Tournament, Variant};
///
/// let tournament = Tournament::new([Variant::load("blitz")?], [Strategy::load("greedy")?]);
/// let output = Output::new(&folder).resume();
/// tournament.clone().games(100).run_into(&output, &())?;
/// // Only the second hundred are played now.
/// tournament.games(200).run_into(&output, &())?;
/// assert!(folder.join("summary.csv").exists());
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Output {
    folder: Option<PathBuf>,
    if_taken: IfTaken,
    dialect: Dialect,
    command: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum IfTaken {
    #[default]
    Refuse,
    Overwrite,
    Resume,
}

impl Output {
    /// This folder, which must be empty or new.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::default() }
    }

    /// Replaces a run that is in the folder. Files that urlab did not write are kept.
    pub fn overwrite(self) -> Self {
        Self { if_taken: IfTaken::Overwrite, ..self }
    }

    /// Continues the run that is in the folder, or extends it to more games, variants or bots.
    pub fn resume(self) -> Self {
        Self { if_taken: IfTaken::Resume, ..self }
    }

    /// Whether CSV files have semicolons and decimal commas.
    pub fn decimal_comma(self, commas: bool) -> Self {
        Self { dialect: if commas { Dialect::Semicolons } else { Dialect::Commas }, ..self }
    }

    /// The command that remakes the run, for `run.toml` and the report. By default there is none.
    pub fn command(self, command: &str) -> Self {
        Self { command: printable(command), ..self }
    }

    /// Joins the folders of a run's shards into the run that one machine would have made.
    ///
    /// # Errors
    /// If a shard is missing, partial or of another run, or the folder is taken.
    pub fn merge<P: AsRef<Path>>(
        &self,
        shards: impl IntoIterator<Item = P>,
        progress: &dyn Progress,
    ) -> Result<Report> {
        let dirs: Vec<PathBuf> = shards.into_iter().map(|dir| dir.as_ref().into()).collect();
        let mut seen: BTreeSet<_> =
            self.folder.iter().flat_map(|folder| folder.canonicalize()).collect();
        if let Some(dir) =
            dirs.iter().find(|dir| dir.canonicalize().is_ok_and(|place| !seen.insert(place)))
        {
            return Err(Error::input(format!("{} is named twice", dir.display())));
        }
        if self.if_taken == IfTaken::Resume {
            return Err(Error::input("a merge cannot be resumed, but it can overwrite"));
        }
        let shards = Shards::read(&dirs, progress)?;
        let manifest = shards.manifest();
        let folder = self.create(&manifest)?;
        let journal = folder.open_journal(progress)?;
        shards.copy_into(&journal)?;
        let tallied = Tallied::gather(&manifest, &journal, None)?;
        let cache = &folder.cache(&manifest);
        Report::save(
            &tallied,
            &manifest,
            Some(GameSource { journal: &journal, cache, progress }),
            &folder,
            self.dialect,
        )
    }

    /// The run that is to be continued, and its folder.
    fn resumed(&self) -> Option<(&Path, Manifest)> {
        let path = self.folder.as_deref().filter(|_| self.if_taken == IfTaken::Resume)?;
        Some((path, RunFolder::manifest_at(path)?))
    }

    /// The manifest that a run will have here.
    fn settled(&self, manifest: Manifest) -> Manifest {
        let manifest = Manifest { command: self.command.clone(), ..manifest };
        match self.resumed() {
            Some((_, earlier)) => manifest.continuing(&earlier),
            None => manifest,
        }
    }

    /// Makes built-in bots what they were when the run that is continued began.
    fn restore<'a>(&self, bots: impl IntoIterator<Item = &'a mut Strategy>) {
        if let Some((_, earlier)) = self.resumed() {
            bots.into_iter().for_each(|bot| earlier.restore(bot));
        }
    }

    /// The trained bots that a run has here already.
    fn copies(&self, manifest: Manifest) -> Arc<RunCopies> {
        let manifest = self.settled(manifest);
        let earlier = self.resumed().map(|(path, _)| RunFolder::copies_at(path, &manifest));
        Arc::new(earlier.unwrap_or_default())
    }

    /// Fails early, before bots take time to get ready.
    fn check(&self, manifest: &Manifest, expert: Option<ExpertSpec>) -> Result<()> {
        match (&self.folder, self.if_taken) {
            (Some(path), IfTaken::Resume) => {
                RunFolder::check_resumable(path, manifest)?;
                check_expert(path, manifest, expert)
            }
            (Some(path), if_taken) => RunFolder::check_free(path, if_taken == IfTaken::Overwrite),
            (None, _) => Ok(()),
        }
    }

    fn create(&self, manifest: &Manifest) -> Result<RunFolder> {
        match (&self.folder, self.if_taken) {
            (Some(path), IfTaken::Resume) => RunFolder::resume(path, manifest),
            (Some(path), if_taken) => {
                RunFolder::create(path, if_taken == IfTaken::Overwrite, manifest)
            }
            (None, _) => RunFolder::fresh(manifest),
        }
    }
}

/// Refuses to grow a run whose old games were measured in another way than the new would be.
fn check_expert(path: &Path, manifest: &Manifest, new: Option<ExpertSpec>) -> Result<()> {
    if RunFolder::manifest_at(path).is_none_or(|saved| saved.entries() == manifest.entries()) {
        return Ok(());
    }
    let journal = Journal::inspect(&path.join(JOURNAL), &())?;
    let old = match StudyTallies::plan_of(&journal) {
        Some(plan) => plan.expert,
        None => journal.noted(EXPERT).or(new),
    };
    if old == new {
        return Ok(());
    }
    let [old, new] = [old, new].map(|spec| spec.map_or("no expert".into(), |spec| spec.in_words()));
    Err(Error::input(format!(
        "cannot resume {}: its games were measured by {old}, and with these variants they would \
             be measured by {new}. Start a new run; fixing --yardstick and --budget lets that one \
             grow.",
        path.display()
    )))
}
