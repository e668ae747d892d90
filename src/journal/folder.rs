//! A journal that a run plays into on disk: opening, closing, removing and joining.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use super::file::{self, JournalFile};
use super::{Journal, JournalEntry, Lease, rows};
use crate::error::{Error, FileContext, Result};
use crate::host::files;
use crate::progress::{Progress, locked};
use crate::store::RunCopies;
use crate::text::quoted;

impl Journal {
    /// Opens the journal in this folder for adding to, or starts one.
    pub fn open(folder: &Path, lease: Option<Arc<Lease>>, progress: &dyn Progress) -> Result<Self> {
        let journal = Self::inspect(folder, progress)?;
        let mut state = locked(&journal.state);
        state.file = Some((JournalFile::create(folder, &state.entries)?, Instant::now()));
        state.lease = lease;
        drop(state);
        Ok(journal)
    }

    /// Removes the journal's files from this folder, and leaves any others.
    pub fn remove(folder: &Path) -> Result<()> {
        let is_ours = |path: &PathBuf| {
            path.ends_with(file::NAME)
                || RunCopies::is_copy(path)
                || path.extension().is_some_and(|extension| extension == rows::EXTENSION)
        };
        files::children(folder)
            .into_iter()
            .filter(is_ours)
            .try_for_each(|path| files::remove(&path))
    }

    /// Whether the journal has exactly these units of a duel, and any rows kept for them are
    /// intact.
    pub fn holds(&self, name: &str, units: Range<u64>) -> bool {
        match locked(&self.state).range(name) {
            Some(range) if !range.units.is_empty() => {
                range.units == units && self.has_rows(name, range)
            }
            _ => units.is_empty(),
        }
    }

    /// Saves the journal and refuses later additions, which stops any worker at its next report.
    pub fn close(&self) -> Result<()> {
        let mut state = locked(&self.state);
        state.is_closed = true;
        state.save()
    }

    /// Appends the next shard's games to each duel's, and copies the notes and bots that this journal lacks.
    /// A gap between the two is an error.
    pub fn absorb(&self, shard: &Self) -> Result<()> {
        let mut state = locked(&self.state);
        if let Some((from, to)) = shard.folder.as_ref().zip(self.folder.as_ref()) {
            for source in files::children(from).iter().filter(|path| RunCopies::is_copy(path)) {
                let target = to.join(source.file_name().unwrap_or_default());
                if !target.exists() {
                    files::write(&target, std::fs::read(source).cannot("read", source)?)?;
                }
            }
        }
        for (name, entry) in &locked(&shard.state).entries {
            let merged = match (state.entries.get(name), entry) {
                (_, JournalEntry::Games(next)) if next.units.is_empty() => continue,
                (Some(JournalEntry::Note(_)), JournalEntry::Note(_)) => continue,
                (None, JournalEntry::Note(_)) => entry.clone(),
                (None, JournalEntry::Games(next)) if next.units.start == 0 => entry.clone(),
                (Some(JournalEntry::Games(range)), JournalEntry::Games(next))
                    if range.units.end == next.units.start =>
                {
                    let mut longer = range.clone();
                    longer.extend(next);
                    JournalEntry::Games(longer)
                }
                _ => {
                    return Err(Error::input(format!(
                        "the shards' games of {} do not join up",
                        quoted(name)
                    )));
                }
            };
            if let (JournalEntry::Games(next), Some((from, to))) =
                (entry, shard.folder.as_ref().zip(self.folder.as_ref()))
            {
                rows::copy(from, to, name, next.rows)?;
            }
            state.set(name, merged);
        }
        state.save()
    }
}
