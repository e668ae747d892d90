//! A run on disk: its folder, its manifest and tallies, and what may continue or join it. Writing
//! one needs the `reports` feature, and reading one does not.

#[cfg(feature = "reports")]
mod claim;
#[cfg(feature = "reports")]
mod describe;
mod folder;
mod manifest;
mod options;
#[cfg(feature = "reports")]
mod outputs;
#[cfg(feature = "reports")]
mod resumption;
mod saved;
#[cfg(feature = "reports")]
mod shards;
mod tallied;

pub use self::folder::RunFolder;
pub use self::manifest::{Manifest, RunKind};
pub use self::saved::SavedRun;
pub use self::tallied::Tallied;
#[cfg(feature = "reports")]
pub use self::{
    claim::{FINISHED, PAGE},
    folder::JOURNAL,
    outputs::{CHARTS, Outputs, PREVIOUS},
    shards::Shards,
};
