//! What a player has to implement.

use crate::game::{Choice, Rules, Seat, Turn};
use crate::rng::Rng;
use crate::text::printable;

/// A player. [`Strategy::custom`](crate::Strategy::custom) enters one in a tournament.
///
/// One bot plays many games, one after another. Results repeat if it draws only from the [`Rng`]
/// that it is handed and carries nothing from one game to the next.
pub trait Bot {
    /// Picks one of [`Turn::choices`]. It is asked only when there are several.
    ///
    /// # Errors
    /// A fault, or a choice that is not legal, forfeits the game.
    fn choose(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Fault>;

    /// Called before each game.
    fn begin(&mut self, _rules: &Rules, _seat: Seat) {}
}

/// Why a bot could not choose.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(Box<str>);

impl Fault {
    /// A fault with this message.
    pub fn new(message: impl AsRef<str>) -> Self {
        Self(printable(message.as_ref()).into())
    }
}
