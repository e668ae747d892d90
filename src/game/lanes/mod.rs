//! The rules, with one game in each SIMD lane.
//!
//! This is the scalar engine's logic on 32-bit sets of steps. A rule that is not implemented here
//! declares [`Demand::NoLanes`](super::Demand), and tests check that both engines play the same
//! games.
//!
//! A choice is a bit: the step that a move leaves, the step that a named piece launches on, or
//! `GAMBLE`. An argument called `first` is the first lane of the vector to work on.
//!
//! The lanes for plain rules, named pieces, betting and the gamble find and play their own moves.
//! Those for house rules share `generator` with the scalar engine, and hand it any turn that may
//! bring something rare, such as the capture of a stack.

mod array;
mod extras;
mod filter;
mod house;
mod house_moves;
mod moves;
mod plan;
mod risk;
mod steps;
mod transfer;

pub use array::{LANES, LaneArray, Mask, Vector, ZEROS, lanes_in, look_up, vectors};
use fearless_simd::prelude::*;
pub use filter::Filter;
pub use house::has_several;
pub use plan::LaneRules;

use self::extras::Extras;
use self::house::House;
use super::{BySeat, Seat};

/// Added to the winner's seat in `Lanes::turn`.
const WON: i32 = 2;
/// The `Lanes::turn` of a lane with no game.
const EMPTY: i32 = 4;
/// The bit for the choice to gamble, which is above every step's bit.
const GAMBLE: i32 = 1 << 30;

/// A position in each lane, with the roll that is being played there.
pub struct Lanes {
    occupied: BySeat<LaneArray>,
    waiting: BySeat<LaneArray>,
    /// The seat to move, `WON` plus the winner's seat, or `EMPTY`.
    turn: LaneArray,
    captures: LaneArray,
    /// The mover's steps whose square holds an enemy.
    enemies: LaneArray,
    extras: Extras,
    house: House,
    /// The roll to play, or -1 where the seat has none.
    pub roll: LaneArray,
    /// The legal choices, as bits.
    pub legal: LaneArray,
    /// The choices that the bot's filters have kept. At most one may be left when they are played.
    pub kept: LaneArray,
    /// The same for moves backward, under house rules.
    pub legal_backward: LaneArray,
    pub kept_backward: LaneArray,
}

impl Lanes {
    pub fn new() -> Self {
        Self {
            occupied: BySeat([ZEROS; 2]),
            waiting: BySeat([ZEROS; 2]),
            turn: LaneArray([EMPTY; LANES]),
            captures: ZEROS,
            enemies: ZEROS,
            extras: Extras::new(),
            house: House::new(),
            roll: ZEROS,
            legal: ZEROS,
            kept: ZEROS,
            legal_backward: ZEROS,
            kept_backward: ZEROS,
        }
    }

    #[inline(always)]
    pub fn restart<const EXTRAS: bool>(&mut self, lane: usize, rules: &LaneRules<'_>) {
        for seat in Seat::BOTH {
            self.occupied[seat].0[lane] = 0;
            self.waiting[seat].0[lane] = rules.seats[seat].pieces;
        }
        self.turn.0[lane] = Seat::Light as i32;
        self.captures.0[lane] = 0;
        if EXTRAS {
            self.extras.restart(lane, rules);
        } else if rules.has_house_rules() {
            self.set_position(lane, rules, &rules.rules.start());
        }
    }

    #[inline(always)]
    pub fn has_game(&self, lane: usize) -> bool {
        self.turn.0[lane] != EMPTY
    }

    #[inline(always)]
    pub fn clear(&mut self, lane: usize) {
        self.turn.0[lane] = EMPTY;
    }

    #[inline(always)]
    pub fn winner(&self, lane: usize) -> Option<Seat> {
        Seat::BOTH.get((self.turn.0[lane] - WON) as usize).copied()
    }

    #[inline(always)]
    pub fn captures(&self, lane: usize) -> u32 {
        self.captures.0[lane] as u32
    }

    /// The counters that light has won, or 0 if the game is not over.
    #[inline(always)]
    pub fn light_net(&self, lane: usize) -> i32 {
        self.winner(lane).map_or(0, |winner| self.extras.light_net(lane, winner))
    }

    /// The lanes of one vector that have a game with no winner yet.
    #[inline(always)]
    pub fn undecided<S: Simd>(&self, simd: S, first: usize) -> Mask<S> {
        self.turn.load(simd, first).simd_lt(WON)
    }

    /// The lanes of one vector in which this seat is to roll.
    #[inline(always)]
    pub fn to_move<S: Simd>(&self, simd: S, first: usize, seat: Seat) -> Mask<S> {
        self.turn.load(simd, first).simd_eq(seat as i32)
    }
}
