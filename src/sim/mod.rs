//! Playing games: the one game loop, its dice, and the [`Bot`] trait.

mod batch;
mod bot;
mod evaluator;
mod game;
mod lanes;
mod softmax;
mod state;
mod stepper;
mod throws;

pub use batch::{GameBatch, Stateless};
pub use bot::{Bot, Fault};
pub use evaluator::{Evaluator, Prospect, Prospects, RankedChoice};
pub use game::{DEFAULT_MAX_ROLLS, GameLoop};
pub use lanes::{LaneBot, LaneGames};
#[cfg(feature = "cli")]
pub use softmax::POINTS;
pub use softmax::{Tempered, chances, draw_by_cost, draw_by_score, exp_of_negative, greedy};
pub use state::{GameState, Next, Outcome};
pub use stepper::Stepper;
