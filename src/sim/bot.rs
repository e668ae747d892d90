//! What a player has to implement.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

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

/// Why a bot could not choose. Faults are equal if their messages are.
#[derive(Clone, Debug)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: String,
    cause: Option<Arc<dyn Error + Send + Sync>>,
}

impl Fault {
    /// A fault with this message.
    pub fn new(message: impl AsRef<str>) -> Self {
        Self(Box::new(Details { message: printable(message.as_ref()), cause: None }))
    }

    /// A fault that keeps the bot's own error, as its [`Error::source`].
    pub fn caused_by(cause: impl Error + Send + Sync + 'static) -> Self {
        let message = printable(&cause.to_string());
        Self(Box::new(Details { message, cause: Some(Arc::new(cause)) }))
    }

    #[cold]
    pub(crate) fn illegal() -> Self {
        Self::new("it made a choice that is not legal")
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl Error for Fault {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(self.0.cause.as_deref()?)
    }
}

impl PartialEq for Fault {
    fn eq(&self, other: &Self) -> bool {
        self.0.message == other.0.message
    }
}

impl Eq for Fault {}
