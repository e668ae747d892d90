//! The first few faults of a variant's games.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::progress::locked;
use crate::sim::Fault;

const MOST_KEPT: usize = 5;

/// It keeps the faults of the lowest game numbers, so the order in which threads finish does not
/// matter.
#[derive(Default)]
pub struct FirstFaults(Mutex<BTreeMap<u64, Fault>>);

impl FirstFaults {
    pub fn add(&self, game: u64, fault: Fault) {
        let mut faults = locked(&self.0);
        faults.insert(game, fault);
        if faults.len() > MOST_KEPT {
            faults.pop_last();
        }
    }

    pub fn to_vec(&self) -> Vec<Fault> {
        locked(&self.0).values().cloned().collect()
    }
}
