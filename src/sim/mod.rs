//! Playing games: the one game loop, its dice, and the [`Bot`] trait.
//!
//! `sim::GameState` says what comes `Next`: a throw, a choice by a seat, or the end. A choice leads
//! either to a new position, as a reroll does, or to a *follow-up*, which is another throw in the
//! same position, as a gamble does. `game/throw.rs` defines the throws and their outcomes. The game
//! loop, the batches, the evaluators, the solver, the learner and the session take their steps from
//! there. The gamble is named outside `game` only where users meet the word (keys, preferences,
//! measures, records and buttons), and in the lanes.
//!
//! A *schedule* is an order in which the steps of many games are carried out. Each driver of a game
//! has its own `DiceSource`, since stored runs and bots fix their streams. Tests hold that these
//! three schedules give the same outcomes on every instruction set of the machine.
//!
//! | Schedule | Serves | Why |
//! |---|---|---|
//! | `GameLoop` | Any bot | It plays one game at a time. |
//! | `GameBatch` | Bots with no state | 32 games are sorted by what each needs next, which removes the branches on dice that a processor cannot predict. |
//! | `LaneGames` | Priority bots | It plays a game in each *lane*, which is one element of a SIMD vector. Rules that demand `NoLanes` are played in batches. |

mod batch;
mod bot;
mod evaluator;
mod game;
mod lanes;
mod softmax;
mod state;
mod stepper;
mod throws;

pub use batch::{GameBatch, Stateless};
pub use bot::{Bot, Fault};
pub use evaluator::{Evaluator, Prospect, Prospects, RankedChoice};
pub use game::{DEFAULT_MAX_ROLLS, GameLoop};
pub use lanes::{LaneBot, LaneGames};
#[cfg(feature = "cli")]
pub use softmax::POINTS;
pub use softmax::{Tempered, chances, draw_by_cost, draw_by_score, exp_of_negative, greedy};
pub use state::{GameState, Next, Outcome};
pub use stepper::Stepper;
