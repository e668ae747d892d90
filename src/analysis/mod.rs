//! Watching games through an evaluator's eyes. docs/measures.md defines what is measured.

mod ledger;
mod meters;
mod observer;
mod story;
mod turns;

pub use ledger::Ledger;
pub use meters::{Measure, Meters, SCORES};
pub use observer::{Lens, Observer};
