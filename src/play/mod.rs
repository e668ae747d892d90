//! Games that are played one step at a time, their records, and an expert's view of them.
//!
//! | To | Use |
//! |---|---|
//! | play a game with people or bots, and undo its turns | [`Session`] |
//! | read, write or look through a game | [`Record`] |
//! | read the games that a playtester sent back | [`Playtest`] |
//! | ask what a position or a choice is worth | [`Adviser`] |
//! | find the luck and the blunders of one game | [`Review`] |
//! | find where players lose over many games | [`Mistakes`] |

mod adviser;
pub(crate) mod foreign;
mod mistakes;
mod moment;
mod playtests;
mod record;
mod review;
#[cfg(feature = "app")]
pub(crate) mod seating;
mod session;
mod tally;

pub use adviser::{Adviser, Basis};
pub use mistakes::{Mistake, MistakeKind, Mistakes, Phase, PlayerMistakes};
pub(crate) use moment::Moment;
pub use playtests::Playtest;
#[cfg(feature = "cli")]
pub(crate) use record::Notation;
pub use record::Record;
pub use review::{Note, Performance, Review};
pub use session::Session;
pub use tally::{Counted, DiceCount};
