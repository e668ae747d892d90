//! The engine: what a position is, and which positions a roll leads to.
//!
//! Only this module knows what a rule does. Its fields are private, so others have to ask.
//!
//! Rules are data. `Setup` has a field for each key of a variant file, and a test holds that only
//! `game` and `variant` read it. `Rules` compiles it into sets of each seat's steps, so a move is a
//! shift, and nothing branches on a variant's name. A move reports its own effects, and the solver
//! and the front ends ask for those rather than work them out.
//!
//! A `Position` is `Copy`. Each side keeps three sets of its steps: those that it stands on, those
//! whose square holds a friend, and those whose square holds an enemy. The last two let a route
//! visit a square twice.
//!
//! Anything else that a side has, apart from its counters, is a *marker*: a small count, such as
//! its reroll tokens or a turn that it owes. A marker's row in `game/marker.rs` gives its place in
//! a position's text, the solver's index, the network's inputs, the bot protocol and the front
//! ends. Its rolls in hand are a `Hand`, and the pairs of hands that the rules allow are one more
//! dimension of the solver's index.
//!
//! A *narrow* choice is a piece and a way. A *wide* one also picks a roll of the hand or declines a
//! ride, and `game/wide.rs` unpacks it into a roll and a narrow choice. Filling a hand is a forced
//! choice, `hold`, so every driver of a game sees only throws and choices.
//!
//! `game/play.rs` is the only scalar code that plays a move. It is compiled three times, so that
//! plain variants do not pay for the other rules.
//!
//! `generator` also finds what a side's next throw could do, with four rolls in a vector
//! (`game/landings.rs`). Threats and the features of `habits` are read from those *landings*.

mod action;
mod arrange;
mod board;
mod choices;
mod cup;
mod danger;
mod demand;
mod dice;
mod difference;
mod earnings;
mod generator;
mod hand;
mod hand_text;
#[cfg(feature = "app")]
mod hindrance;
mod in_force;
mod landings;
pub mod lanes;
mod legal;
mod marker;
mod notation;
mod objective;
mod outlook;
mod payments;
mod pieces;
mod play;
mod position;
mod powers;
mod property;
mod quad;
mod reach;
mod route;
mod rules;
mod seat;
mod setup;
mod side;
mod step;
#[cfg(feature = "reports")]
mod summary;
mod threat;
mod throw;
mod track;
mod turn;
mod twists;
mod viability;
mod wide;

pub use action::{Action, Move};
pub use board::{Board, Square};
pub use choices::{Choice, Choices};
pub use cup::Cup;
pub use danger::Striking;
pub use demand::Demand;
use dice::RollSet;
pub use dice::{Dice, MAX_ROLL, ROLLS, Roll};
pub use hand::{Hand, MAX_HAND};
use landings::Landings;
pub use landings::LandingsRoom;
pub use marker::{Kind as MarkerKind, Marker, Markers};
pub use objective::Objective;
pub use play::Shift;
pub use position::Position;
pub use property::MoveProperty;
pub use route::{MAX_STEPS, Route};
pub use rules::Rules;
pub use seat::{BySeat, Seat};
pub use setup::{
    Backward, Betting, Blocked, Earning, Exit, Gamble, MAX_COUNTERS, MAX_NAMED, MAX_PIECES,
    NamedPiece, Rolls, Setup, Squares, StackMoves, Unused,
};
pub use side::Side;
pub use step::{Step, StepSet};
pub use threat::{Prospects, Threat};
pub use throw::{Coin, DiceSource, Throw};
pub use track::Track;
pub use turn::Turn;
pub use twists::{Behind, Captured, Dark, Effect, Go, IfTaken, MAX_EFFECTS, MAX_REROLLS};
pub use viability::Flaw;
