//! The engine: what a position is, and which positions a roll leads to. Only this module knows the rules.

mod action;
mod board;
mod choices;
mod dice;
mod legal;
pub mod mask;
mod notation;
mod objective;
mod position;
mod route;
mod rules;
mod seat;
mod setup;
mod throws;
mod track;
mod turn;
mod viability;

pub use action::{Action, Move};
pub use board::{Board, Square};
pub use choices::{Choice, Choices};
pub use dice::{Dice, MAX_ROLL, ROLLS, Roll};
pub use objective::Objective;
pub use position::{Position, Side};
pub use route::{MAX_STEPS, Route};
pub use rules::Rules;
pub use seat::{BySeat, Seat};
pub use setup::{
    Backward, Betting, Exit, Gamble, House, MAX_COUNTERS, MAX_NAMED, MAX_PIECES, NamedPiece, Setup, Squares,
};
pub use throws::{Cup, Throws};
pub use track::{Place, Track};
pub use turn::Turn;
pub use viability::Flaw;
