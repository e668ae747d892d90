//! A laboratory for rule variants of the Royal Game of Ur.
//!
//! Load a [`Variant`] and some [`Strategy`]s, and play a [`Tournament`]:
//!
//! ```
//! use urlab::{Strategy, Tournament, Variant};
//!
//! let bots = [Strategy::load("greedy")?, Strategy::load("random")?];
//! let results = Tournament::new([Variant::load("finkel+pieces=5")?], bots).games(1000).run()?;
//! let best = &results.variants()[0].standings()[0];
//! assert_eq!(best.strategy, "greedy");
//! assert!(best.win_rate.low > 0.8);
//! # Ok::<(), urlab::Error>(())
//! ```
//!
//! Implement [`Bot`] to enter a player of your own, and use [`Rules`] to step through positions yourself.

#![warn(missing_docs)]

mod analysis;
mod cache;
#[doc(hidden)]
pub mod cli;
mod error;
mod files;
mod game;
mod input;
mod learn;
mod play;
mod progress;
mod report;
mod rng;
mod solver;
mod stats;
mod strategy;
mod study;
mod text;
mod tournament;
mod ui;
mod variant;

pub use error::{Error, Result};
pub use game::{Action, Choice, Choices, Move, Objective, Position, Roll, Rules, Seat, Turn};
pub use play::{Bot, Fault};
pub use rng::Rng;
pub use solver::{Solution, Solver};
pub use stats::Estimate;
pub use strategy::Strategy;
pub use tournament::{Results, Standing, Tournament, VariantResults};
pub use variant::Variant;
