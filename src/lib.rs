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
//! | To | Use |
//! |---|---|
//! | compare, sweep, design or explain variants | [`Study`] |
//! | play a round robin, a match or one game | [`Tournament`], [`SprtMatch`], [`Game`] |
//! | solve a variant or train a bot, and ask for the best move | [`Solver`], [`Trainer`] |
//! | find the best weights or rules of thumb for a variant | [`Tuner`] |
//! | fit a player to recorded games | [`Fitter`] |
//! | play with people, and review their games | [`play`] |
//! | enter a player of your own | [`Bot`] |
//! | step through a game or through positions yourself | [`Stepper`], [`Rules`] |
//! | step many games for a learning agent | [`Environment`], [`Observations`], [`Strategy::batched`] |
//! | hold a contest, or check an outside bot | [`Tournament::entrants`], [`Strategy::check`] |
//! | get a variant in words, or the schema of a file | [`Variant::in_words`], [`Variant::schema`], [`Strategy::schema`] |
//! | keep tables and trained bots in a folder or in memory | [`Cache`] |
//! | read results as tables, or open a saved run | [`Sheet`], [`SavedRun`] |
//! | follow or cancel long work | [`Progress`] |
//! | write CSV files, charts and a report, and resume or merge runs | `Output`, `Report` |
//!
//! [`Error::kind`] tells bad input from a solve that is too large, a cancellation and a failure of the
//! machine. A bot that returns a [`Fault`] forfeits its game, and [`Fault::caused_by`] keeps its own
//! error. A run that a program makes has no command in its report unless `Output::command` gives one,
//! but the `urlab` program can still resume it.
//!
//! The `reports` feature adds the last row, `app` what answers the browser's page, and `cli` the
//! `urlab` program. All are on by default.

#![warn(missing_docs)]

#[cfg(feature = "app")]
pub mod app;
mod bits;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod environment;
mod error;
mod game;
mod host;
mod input;
mod journal;
mod learn;
mod measures;
#[cfg(feature = "reports")]
mod output;
mod pace;
pub mod play;
mod progress;
#[cfg(feature = "reports")]
mod report;
mod rng;
mod run;
mod sim;
mod simd;
mod solver;
mod stats;
mod store;
mod strategy;
mod study;
mod text;
mod tournament;
mod tune;
mod variant;

pub use environment::{Ending, Environment, Observations};
pub use error::{Error, ErrorKind, Result};
pub use game::{
    Action, Choice, Choices, Move, Objective, Position, Roll, Rules, Seat, Shift, Throw, Turn,
};
pub use learn::{Checkpoint, TrainedBot, Trainer};
pub use measures::weakness::Weakness;
pub use measures::{Breakdown, Cell, Flaw, FlawKind, Measure, Row, Sheet};
#[cfg(feature = "reports")]
pub use output::Output;
pub use progress::Progress;
#[cfg(feature = "reports")]
pub use report::Report;
pub use rng::Rng;
pub use run::SavedRun;
pub use sim::{Bot, Fault, Next, RankedChoice, Stepper};
pub use solver::{Solution, Solver};
pub use stats::Estimate;
pub use store::Cache;
pub use strategy::{Finding, Fit, FittedWeight, Fitter, Grade, Strategy, YardstickKind};
pub use study::{Explanation, Goal, Study, StudyResults, VariantFigures, Want};
pub use tournament::{
    Game, GameLog, MatchResult, PlayedTurn, Recalled, Results, SprtMatch, Standing, Tournament,
    VariantResults,
};
pub use tune::{Example, TunedBot, TunedTip, Tuner};
pub use variant::{Knob, Variant};
