//! The engine: what a position is, and which positions a roll leads to.
//!
//! Only this module knows what a rule does. Its fields are private, so others have to ask.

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
