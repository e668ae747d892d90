//! Playing one game: the [`Bot`] trait and the game loop.

mod batch;
mod bot;
mod game;
mod worth;

pub use batch::{Batch, Stateless};
pub use bot::{Bot, Fault};
pub use game::{DEFAULT_MAX_ROLLS, Game, Outcome};
pub use worth::{Evaluator, Greedy};
