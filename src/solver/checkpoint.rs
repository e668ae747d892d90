//! Saving an unfinished stage every few minutes, so that a kill loses little.

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::converge::Phase;
use super::layer::LayerFile;
use super::units::CELL_BYTES;
use super::values::{Values, View};
use crate::error::Result;
use crate::host::Stopwatch;
use crate::progress::Progress;
use crate::store::{Durability, Header, Location, PAYLOAD, Sealed};
use crate::text;

/// Raise it when a stage's cells change their order, so that older checkpoints are not used.
const LAYOUT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct CheckpointDetails {
    planes: usize,
    phase: Phase,
}

pub struct Checkpoints<'a> {
    file: Location,
    key: String,
    label: &'a str,
    interval: Duration,
    last: Stopwatch,
}

impl<'a> Checkpoints<'a> {
    /// Those of the stage that starts with this layer.
    pub fn new(first: &LayerFile, layout: &str, label: &'a str, interval: Duration) -> Self {
        let key = format!("{}\ncheckpoint {LAYOUT}{layout}", first.key);
        let file = first.location.at(first.location.path.with_extension("part"));
        Self { file, key, label, interval, last: Stopwatch::start() }
    }

    /// Fills the values from the last checkpoint, if there is a whole one.
    pub fn restore(&self, values: &mut Values) -> io::Result<Option<Phase>> {
        let sealed = Sealed::open(&self.file, &self.key).ok();
        let Some(CheckpointDetails { planes, phase }) = sealed.and_then(|sealed| sealed.details())
        else {
            return Ok(None);
        };
        values.planes = planes;
        let reader = self.file.open()?.reader;
        let saved = View::new(&[], Some((&*reader, PAYLOAD as u64)));
        saved.stream(values.len(), |start, cells| values.write(start, cells))?;
        Ok(Some(phase))
    }

    /// A checkpoint is not worth filling the disk for, so one that has no room is left out.
    pub fn save_if_due(
        &mut self,
        values: &Values,
        phase: &Phase,
        progress: &dyn Progress,
    ) -> Result<()> {
        if self.last.elapsed() < self.interval {
            return Ok(());
        }
        self.last = Stopwatch::start();
        let bytes = (values.len() * CELL_BYTES) as f64;
        if bytes > self.file.room() {
            let size = text::bytes(bytes);
            progress.warn(&format!("the disk has no room for a checkpoint of {size}."));
            return Ok(());
        }
        let details = CheckpointDetails { planes: values.planes, phase: phase.clone() };
        let header = Header::new(&self.key, self.label, "a checkpoint", &details);
        header.write(&self.file, Durability::Synced, |payload| {
            values.view().stream(values.len(), |_, cells| payload.add(cells))
        })
    }

    pub fn remove(&self) -> Result<()> {
        self.file.remove()
    }
}
