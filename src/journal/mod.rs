//! Everything that a run has finished so far. Results are made from the journal alone, so a run
//! that was resumed, extended or merged from shards gives the same bytes as one that ran
//! undisturbed.
//!
//! A duel's games are numbered in *units*, which are independent of each other, such as a pair of
//! games on the same dice. A *row* is the stored record of a single game.

mod file;
#[cfg(feature = "reports")]
mod folder;
mod lease;
mod rows;
mod shard;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub use lease::{Lease, in_use};
pub use rows::StoredGame;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use shard::Shard;

use self::file::JournalFile;
use self::rows::RowsDigest;
use crate::error::{Error, Result};
use crate::measures::{Played, Tally};
use crate::progress::{Progress, locked};

/// A killed run loses at most this much play, apart from the games in progress.
const SAVE_EVERY: Duration = Duration::from_millis(250);

/// The results of a run of consecutive units of one duel.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct GameRange {
    units: Range<u64>,
    tally: Tally,
    /// Describes the part of the duel's file of rows that belongs to these units.
    rows: RowsDigest,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum JournalEntry {
    Games(Box<GameRange>),
    Note(Value),
}

#[derive(Default)]
pub struct Journal {
    /// `None` if the journal is kept only in memory.
    folder: Option<PathBuf>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    entries: BTreeMap<String, JournalEntry>,
    unsaved: BTreeSet<String>,
    /// Games that finished before earlier ones did, with their encoded rows, by duel and first
    /// unit. They wait here until the gap is filled.
    out_of_order: BTreeMap<(String, u64), (GameRange, Vec<u8>)>,
    /// The open file, and when it was last saved.
    file: Option<(JournalFile, Instant)>,
    is_closed: bool,
    lease: Option<Arc<Lease>>,
}

impl GameRange {
    fn extend(&mut self, next: &Self) {
        self.units.end = next.units.end;
        self.tally.merge(&next.tally);
        self.rows = self.rows.then(next.rows);
    }
}

impl State {
    fn range(&self, name: &str) -> Option<&GameRange> {
        if let Some(JournalEntry::Games(range)) = self.entries.get(name) {
            Some(range)
        } else {
            None
        }
    }

    fn set(&mut self, name: &str, entry: JournalEntry) {
        self.entries.insert(name.into(), entry);
        self.unsaved.insert(name.into());
    }

    fn save(&mut self) -> Result<()> {
        self.check_lease()?;
        let unsaved = std::mem::take(&mut self.unsaved);
        let Some((file, saved)) = &mut self.file else { return Ok(()) };
        *saved = Instant::now();
        file.append(&self.entries, &unsaved)
    }

    fn check_lease(&self) -> Result<()> {
        self.lease.as_ref().map_or(Ok(()), |lease| lease.check())
    }

    fn check_open(&self) -> Result<()> {
        self.check_lease()?;
        if self.is_closed { Err(Error::failure("the run was interrupted")) } else { Ok(()) }
    }
}

impl Journal {
    /// Opens a journal for reading only.
    pub fn inspect(folder: &Path, progress: &dyn Progress) -> Result<Self> {
        let state = State { entries: file::read(folder, progress)?, ..State::default() };
        Ok(Self { folder: Some(folder.into()), state: Mutex::new(state) })
    }

    pub fn note(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let mut state = locked(&self.state);
        state.check_open()?;
        state.set(
            name,
            JournalEntry::Note(serde_json::to_value(value).expect("notes are plain data")),
        );
        state.save()
    }

    pub fn noted<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        if let Some(JournalEntry::Note(value)) = locked(&self.state).entries.get(name) {
            T::deserialize(value).ok()
        } else {
            None
        }
    }

    /// A duel's totals, which are empty if it has no games yet.
    pub fn tally(&self, name: &str) -> Tally {
        locked(&self.state).range(name).map(|range| range.tally.clone()).unwrap_or_default()
    }

    fn has_rows(&self, name: &str, range: &GameRange) -> bool {
        self.folder
            .as_ref()
            .is_none_or(|folder| rows::read(folder, name, range.rows, |_| Ok(())).is_ok())
    }

    /// The part of `units` that is still to play. The duel's stored games are dropped unless they
    /// are a prefix of `units`.
    pub fn remaining(&self, name: &str, units: Range<u64>) -> Result<Range<u64>> {
        let mut state = locked(&self.state);
        state.check_lease()?;
        let fits = |old: &&GameRange| old.units.start == units.start && old.units.end <= units.end;
        let kept = state.range(name).filter(fits).filter(|old| self.has_rows(name, old)).cloned();
        if kept.is_none() && state.range(name).is_some() {
            // The file must forget the dropped games too, even if none are played in their place.
            state.unsaved.insert(name.into());
        }
        let kept = kept.unwrap_or_else(|| GameRange {
            units: units.start..units.start,
            ..GameRange::default()
        });
        if let Some(folder) = &self.folder {
            rows::truncate(folder, name, kept.rows)?;
        }
        let done = kept.units.end;
        state.entries.insert(name.into(), JournalEntry::Games(Box::new(kept)));
        Ok(done..units.end)
    }

    /// Adds some of the units that [`Self::remaining`] gave. They may come in any order.
    pub fn record(&self, name: &str, played: &Played, keeps_rows: bool) -> Result<()> {
        let (bytes, rows) = if keeps_rows && self.folder.is_some() {
            rows::encode(played)
        } else {
            Default::default()
        };
        let units = played.first_unit..played.first_unit + played.seatings[0].len() as u64;
        let range = GameRange { units, tally: Tally::of(played), rows };
        let mut state = locked(&self.state);
        state.check_open()?;
        state.out_of_order.insert((name.into(), played.first_unit), (range, bytes));
        let State { entries, out_of_order, unsaved, .. } = &mut *state;
        while let Some(JournalEntry::Games(range)) = entries.get_mut(name)
            && let Some((next, bytes)) = out_of_order.remove(&(name.into(), range.units.end))
        {
            if let Some(folder) = &self.folder {
                rows::append(folder, name, &bytes)?;
            }
            range.extend(&next);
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

    /// Calls `take` with each of a duel's stored games in order, and with the number of the first
    /// unit that the journal holds.
    pub fn rows(
        &self,
        name: &str,
        mut take: impl FnMut(u64, StoredGame) -> Result<()>,
    ) -> Result<()> {
        let kept = locked(&self.state).range(name).map(|range| (range.units.start, range.rows));
        let Some((folder, (first_unit, digest))) = self.folder.as_ref().zip(kept) else {
            return Ok(());
        };
        rows::read(folder, name, digest, |row| take(first_unit, row))
    }
}
