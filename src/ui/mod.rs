//! Playing by hand: one stepwise session, its records, and the terminal and browser front ends that
//! drive it.

mod adviser;
mod foreign;
mod mistakes;
mod moment;
mod record;
mod review;
mod session;
mod tally;
pub mod terminal;
pub mod web;

pub use adviser::{Adviser, basis};
pub use mistakes::{Mistakes, PlayerMistakes};
pub use record::{Destination, Notation, Record};
pub use review::Review;
pub use session::{
    HUMAN_BOT, Opening, PERSON, PERSON_NAME, Session, fresh_seed, is_bot, player_names,
};
