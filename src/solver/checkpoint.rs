//! Saving an unfinished stage every few minutes, so that a kill loses little.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::converge::Phase;
use super::cost::Resources;
use super::layer::LayerFile;
use super::store::{CELL_BYTES, Store, View};
use crate::error::Result;
use crate::files;
use crate::progress::Progress;
use crate::store::{Header, PAYLOAD, Sealed};
use crate::text;

pub const INTERVAL: Duration = Duration::from_secs(5 * 60);
/// Raise it when a stage's cells change their order, so that older checkpoints are not used.
const LAYOUT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct CheckpointDetails {
    planes: usize,
    phase: Phase,
}

pub struct Checkpoints<'a> {
    path: PathBuf,
    key: String,
    label: &'a str,
    interval: Duration,
    last: Instant,
}

impl<'a> Checkpoints<'a> {
    /// Those of the stage that starts with this layer.
    pub fn new(first: &LayerFile, label: &'a str, interval: Duration) -> Self {
        let key = format!("{}\ncheckpoint {LAYOUT}", first.key);
        Self { path: first.path.with_extension("part"), key, label, interval, last: Instant::now() }
    }

    /// Fills the store from the last checkpoint, if there is a whole one.
    pub fn restore(&self, store: &mut Store) -> io::Result<Option<Phase>> {
        let sealed = Sealed::open(&self.path, &self.key).ok();
        let Some(CheckpointDetails { planes, phase }) = sealed.and_then(|sealed| sealed.details())
        else {
            return Ok(None);
        };
        store.planes = planes;
        let file = File::open(&self.path)?;
        let saved = View::new(&[], Some((&file, PAYLOAD as u64)));
        saved.stream(store.len(), |start, cells| store.write(start, cells))?;
        Ok(Some(phase))
    }

    /// A checkpoint is not worth filling the disk for, so one that has no room is left out.
    pub fn save_if_due(
        &mut self,
        store: &Store,
        phase: &Phase,
        progress: &dyn Progress,
    ) -> Result<()> {
        if self.last.elapsed() < self.interval {
            return Ok(());
        }
        self.last = Instant::now();
        let bytes = (store.len() * CELL_BYTES) as f64;
        if bytes > Resources::disk(files::parent(&self.path)) {
            let size = text::bytes(bytes);
            progress.warn(&format!("the disk has no room for a checkpoint of {size}."));
            return Ok(());
        }
        let details = CheckpointDetails { planes: store.planes, phase: phase.clone() };
        Header::new(&self.key, self.label, "a checkpoint", &details).write(&self.path, |payload| {
            store.view().stream(store.len(), |_, cells| payload.add(cells))
        })
    }

    pub fn remove(&self) -> Result<()> {
        files::remove(&self.path)
    }
}
