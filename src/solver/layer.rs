//! A finished layer's file, from which later stages read and a killed run continues.

use std::io;

use serde::{Deserialize, Serialize};

use super::shape::LayerId;
use super::values::View;
use crate::error::{FileContext, Result};
use crate::store::{Durability, Header, Location, PAYLOAD, Payload, ReadAt, Sealed};

#[derive(Serialize, Deserialize)]
struct LayerDetails {
    /// No cell is further than this from the truth. It includes what the layer inherits from those
    /// that it reads.
    bound: f64,
}

/// Where a layer's file belongs.
pub struct LayerFile {
    id: LayerId,
    cells: usize,
    pub location: Location,
    /// The key that the file must carry.
    pub key: String,
}

/// The mover's equities in 32 bits, in the order of the index.
pub struct FinishedLayer {
    pub id: LayerId,
    pub cells: usize,
    pub bound: f64,
    sealed: Sealed,
    reader: Box<dyn ReadAt>,
}

impl LayerFile {
    pub fn new(workspace: &Location, table_key: &str, id: LayerId, cells: usize) -> Self {
        let LayerId { mover, homes: [mine, theirs], spent } = id;
        let spent =
            if spent == [0; 2] { String::new() } else { format!("-{}-{}", spent[0], spent[1]) };
        let name = format!("{mover}-{mine}-{theirs}{spent}.layer");
        Self { id, cells, location: workspace.join(&name), key: format!("{table_key}\n{name}") }
    }

    /// Whether an earlier run left it whole. A layer with only an estimated error does not count.
    pub fn is_whole(&self) -> bool {
        self.open().is_ok() && Sealed::open(&self.location, &self.key).is_ok()
    }

    /// It does not check the cells, so the file must be this run's or have been found whole.
    pub fn open(&self) -> Result<FinishedLayer> {
        let path = &self.location.path;
        let file = self.location.open().cannot("read", path)?;
        let sealed = Sealed::peek(file.bytes).cannot("read", path)?;
        let details = sealed.details().filter(|_| sealed.payload::<u32>().len() == self.cells);
        let LayerDetails { bound } = details.ok_or("it is not this layer").cannot("read", path)?;
        Ok(FinishedLayer { id: self.id, cells: self.cells, bound, sealed, reader: file.reader })
    }

    pub fn write(
        &self,
        label: &str,
        bound: f64,
        fill: impl FnOnce(&mut Payload<'_>) -> io::Result<()>,
    ) -> Result<()> {
        Header::new(&self.key, label, "a layer", &LayerDetails { bound }).write(
            &self.location,
            Durability::Unsynced,
            fill,
        )
    }
}

impl FinishedLayer {
    /// The first `resident` cells are read from the map, where they come to take memory, and the
    /// rest from the file.
    pub fn view(&self, resident: usize) -> View<'_> {
        let mapped = &self.sealed.payload()[..resident.min(self.cells)];
        View::new(mapped, Some((&*self.reader, (PAYLOAD + size_of_val(mapped)) as u64)))
    }
}
