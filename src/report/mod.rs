//! What a run leaves on disk and on the screen. Nothing here computes a figure.

pub mod charts;
mod folder;
mod games;
mod manifest;
mod page;
pub mod phrase;
mod sheet;
pub mod terminal;
mod tournament;

pub use folder::RunFolder;
pub use games::GamesFile;
pub use manifest::Manifest;
pub use page::{Block, Page, Table};
pub use sheet::Sheet;

/// Everything that is made from a run's tallies.
pub struct Report {
    pub sheets: Vec<Sheet>,
    pub page: Page,
}
