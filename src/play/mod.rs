//! Playing by hand: one stepwise session, its records, and the terminal and browser front ends that
//! drive it.

#![cfg(feature = "cli")]
#![allow(missing_docs)]

pub(crate) mod adviser;
pub(crate) mod foreign;
mod mistakes;
pub(crate) mod moment;
pub(crate) mod record;
pub(crate) mod review;
mod session;
pub(crate) mod tally;

pub use adviser::{Adviser, basis};
pub use mistakes::{Mistakes, PlayerMistakes};
pub use record::{Destination, Notation, Record};
pub use review::Review;
pub use session::{
    HUMAN_BOT, Opening, PERSON, PERSON_NAME, Session, fresh_seed, is_bot, player_names,
};
