//! All that a run has finished so far. Results are made from it alone, so a run that was resumed,
//! extended or merged from shards gives the same bytes as one that ran undisturbed.

mod file;
mod rows;
mod shard;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

pub use rows::StoredGame;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use shard::{MAX_SHARDS, Shard};

use self::file::JournalFile;
use self::rows::Mark;
use crate::error::{Error, Result};
use crate::files;
use crate::measures::{Played, Tally};
use crate::progress::{Progress, locked};
use crate::text::quoted;

/// The most play that a kill loses, beyond the games in progress.
const SAVE_EVERY: Duration = Duration::from_millis(250);

/// The games of one duel, from its first unit to the last that has no gap before it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Stretch {
    units: Range<u64>,
    tally: Tally,
    /// How much of the duel's file of single games is whole.
    rows: Mark,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    Games(Box<Stretch>),
    Note(Value),
}

#[derive(Default)]
pub struct Journal {
    /// `None` if it is kept only in memory.
    folder: Option<PathBuf>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    entries: BTreeMap<String, Entry>,
    unsaved: BTreeSet<String>,
    /// Games that finished ahead of earlier ones, by duel and first unit.
    early: BTreeMap<(String, u64), (Stretch, Vec<u8>)>,
    file: Option<(JournalFile, Instant)>,
    is_closed: bool,
}

impl Stretch {
    fn extend(&mut self, next: &Self) {
        self.units.end = next.units.end;
        self.tally.merge(&next.tally);
        self.rows = self.rows.then(next.rows);
    }
}

impl State {
    fn stretch(&self, name: &str) -> Option<&Stretch> {
        if let Some(Entry::Games(stretch)) = self.entries.get(name) { Some(stretch) } else { None }
    }

    fn set(&mut self, name: &str, entry: Entry) {
        self.entries.insert(name.into(), entry);
        self.unsaved.insert(name.into());
    }

    fn save(&mut self) -> Result<()> {
        let (unsaved, Some((file, saved))) = (std::mem::take(&mut self.unsaved), &mut self.file)
        else {
            return Ok(());
        };
        *saved = Instant::now();
        file.append(&self.entries, &unsaved)
    }

    fn check_open(&self) -> Result<()> {
        if self.is_closed { Err(Error::failure("the run was interrupted")) } else { Ok(()) }
    }
}

impl Journal {
    /// Opens the one in this folder to add to it, or starts one.
    pub fn open(folder: &Path, progress: &dyn Progress) -> Result<Self> {
        let journal = Self::inspect(folder, progress)?;
        let mut state = locked(&journal.state);
        state.file = Some((JournalFile::create(folder, &state.entries)?, Instant::now()));
        drop(state);
        Ok(journal)
    }

    /// Opens one to read it, changing nothing.
    pub fn inspect(folder: &Path, progress: &dyn Progress) -> Result<Self> {
        let state = State { entries: file::read(folder, progress)?, ..State::default() };
        Ok(Self { folder: Some(folder.into()), state: Mutex::new(state) })
    }

    /// Removes the files of the one in this folder, and no others.
    pub fn remove(folder: &Path) -> Result<()> {
        let is_ours = |path: &PathBuf| {
            path.ends_with(file::NAME)
                || path.extension().is_some_and(|extension| extension == rows::EXTENSION)
        };
        files::children(folder)
            .into_iter()
            .filter(is_ours)
            .try_for_each(|path| files::remove(&path))
    }

    pub fn note(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let mut state = locked(&self.state);
        state.check_open()?;
        state.set(name, Entry::Note(serde_json::to_value(value).expect("notes are plain data")));
        state.save()
    }

    pub fn noted<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        if let Some(Entry::Note(value)) = locked(&self.state).entries.get(name) {
            T::deserialize(value).ok()
        } else {
            None
        }
    }

    /// Empty if the duel has no games yet.
    pub fn tally(&self, name: &str) -> Tally {
        locked(&self.state).stretch(name).map(|stretch| stretch.tally.clone()).unwrap_or_default()
    }

    /// Whether it has just these units of a duel, with any single games that were kept undamaged.
    pub fn holds(&self, name: &str, units: Range<u64>) -> bool {
        match locked(&self.state).stretch(name) {
            Some(stretch) if !stretch.units.is_empty() => {
                stretch.units == units && self.has_rows(name, stretch)
            }
            _ => units.is_empty(),
        }
    }

    fn has_rows(&self, name: &str, stretch: &Stretch) -> bool {
        self.folder
            .as_ref()
            .is_none_or(|folder| rows::read(folder, name, stretch.rows, |_| Ok(())).is_ok())
    }

    /// Those of a duel's units that are still to play. What it has is dropped if it is not the
    /// start of them.
    pub fn remaining(&self, name: &str, units: Range<u64>) -> Result<Range<u64>> {
        let mut state = locked(&self.state);
        let fits = |old: &&Stretch| old.units.start == units.start && old.units.end <= units.end;
        let kept = state.stretch(name).filter(fits).filter(|old| self.has_rows(name, old)).cloned();
        if kept.is_none() && state.stretch(name).is_some() {
            // The file must forget the dropped games too, even if none are played in their place.
            state.unsaved.insert(name.into());
        }
        let kept = kept
            .unwrap_or_else(|| Stretch { units: units.start..units.start, ..Stretch::default() });
        self.folder.iter().try_for_each(|folder| rows::cut(folder, name, kept.rows))?;
        let done = kept.units.end;
        state.entries.insert(name.into(), Entry::Games(Box::new(kept)));
        Ok(done..units.end)
    }

    /// Takes in some of the units that [`Self::remaining`] gave, in any order.
    pub fn record(&self, name: &str, played: &Played, keeps_rows: bool) -> Result<()> {
        let (bytes, rows) = if keeps_rows && self.folder.is_some() {
            rows::encode(played)
        } else {
            Default::default()
        };
        let units = played.first_unit..played.first_unit + played.seatings[0].len() as u64;
        let stretch = Stretch { units, tally: Tally::of(played), rows };
        let mut state = locked(&self.state);
        state.check_open()?;
        state.early.insert((name.into(), played.first_unit), (stretch, bytes));
        let State { entries, early, unsaved, .. } = &mut *state;
        while let Some(Entry::Games(stretch)) = entries.get_mut(name)
            && let Some((next, bytes)) = early.remove(&(name.into(), stretch.units.end))
        {
            self.folder.iter().try_for_each(|folder| rows::append(folder, name, &bytes))?;
            stretch.extend(&next);
            unsaved.insert(name.into());
        }
        if state.file.as_ref().is_some_and(|(_, saved)| saved.elapsed() >= SAVE_EVERY) {
            state.save()
        } else {
            Ok(())
        }
    }

    pub fn save(&self) -> Result<()> {
        locked(&self.state).save()
    }

    /// Saves it, and makes all that is still at work fail when it next reports.
    pub fn close(&self) -> Result<()> {
        let mut state = locked(&self.state);
        state.is_closed = true;
        state.save()
    }

    /// Hands over a duel's single games, if they were kept, counting from the start of its first
    /// unit.
    pub fn rows(
        &self,
        name: &str,
        mut take: impl FnMut(u64, StoredGame) -> Result<()>,
    ) -> Result<()> {
        let kept =
            locked(&self.state).stretch(name).map(|stretch| (stretch.units.start, stretch.rows));
        let Some((folder, (first_unit, mark))) = self.folder.as_ref().zip(kept) else {
            return Ok(());
        };
        rows::read(folder, name, mark, |row| take(first_unit, row))
    }

    /// Adds the next shard's games to the end of each duel's, and its notes where there is none. A
    /// gap is an error.
    pub fn absorb(&self, shard: &Self) -> Result<()> {
        let mut state = locked(&self.state);
        for (name, entry) in &locked(&shard.state).entries {
            let merged = match (state.entries.get(name), entry) {
                (_, Entry::Games(next)) if next.units.is_empty() => continue,
                (Some(Entry::Note(_)), Entry::Note(_)) => continue,
                (None, Entry::Note(_)) => entry.clone(),
                (None, Entry::Games(next)) if next.units.start == 0 => entry.clone(),
                (Some(Entry::Games(stretch)), Entry::Games(next))
                    if stretch.units.end == next.units.start =>
                {
                    let mut longer = stretch.clone();
                    longer.extend(next);
                    Entry::Games(longer)
                }
                _ => {
                    return Err(Error::input(format!(
                        "the shards' games of {} do not join up",
                        quoted(name)
                    )));
                }
            };
            if let (Entry::Games(next), Some((from, to))) =
                (entry, shard.folder.as_ref().zip(self.folder.as_ref()))
            {
                rows::copy(from, to, name, next.rows)?;
            }
            state.set(name, merged);
        }
        state.save()
    }
}
