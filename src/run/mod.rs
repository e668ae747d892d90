//! A run on disk: its folder, its manifest and tallies, and what may continue or join it.

mod folder;
mod manifest;
mod options;
mod outputs;
mod resumption;
mod shards;
mod tallied;

pub use folder::{CHARTS, PAGE, RunFolder};
pub use manifest::{Manifest, RunKind};
pub use outputs::{Outputs, PREVIOUS};
pub use shards::Shards;
pub use tallied::Tallied;

/// The journal's note of the games that the run had when it last got to its end.
pub const FINISHED: &str = "finished";
