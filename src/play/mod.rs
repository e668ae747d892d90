//! Playing one game: the [`Bot`] trait and the one game loop.

mod bot;
mod game;

pub use bot::{Bot, Fault};
pub use game::{DEFAULT_MAX_ROLLS, Game, Observer, Outcome};
