//! Many games at once in vector lanes, for priority bots on plain rules. Results equal the game loop's exactly.
//!
//! All lanes take light's turn, then dark's, so tables and the bot's words are the same across a vector.
//! A lane sits out the opponent's turn after an extra roll. Between rounds, a finished lane takes the next game.

mod plan;
mod step;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

pub use plan::Plan;

use crate::game::{BySeat, Seat, Throws};
use crate::play::Outcome;
use crate::rng::{Key, Purpose, Rng};

const LANES: usize = 64;
/// A lane holds this many rolls for each seat, and so can take this many turns between visits.
const TURNS_A_ROUND: usize = 8;
/// Added to the winner's seat in `State::turn`.
const WON: i32 = 2;
/// The `State::turn` of a lane with no game.
const EMPTY: i32 = 4;

/// A number for each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i32; LANES]);

const ZEROS: Row = Row([0; LANES]);

struct State {
    at: BySeat<Row>,
    waiting: BySeat<Row>,
    dice: BySeat<Row>,
    /// Rolls used in this round.
    thrown: BySeat<Row>,
    turn: Row,
    rolls_left: Row,
    captures: Row,
    /// The steps that the mover may leave, then those that its words keep, then the one that it leaves.
    legal: Row,
    kept: Row,
    minds: [BySeat<Rng>; LANES],
}

/// Plays the games with these numbers.
pub fn play(level: Level, plan: &Plan<'_>, key: Key, numbers: Range<u64>, max_rolls: u32) -> Vec<Outcome> {
    dispatch!(level, simd => play_on(simd, plan, key, numbers, max_rolls))
}

#[inline(always)]
fn play_on<S: Simd>(simd: S, plan: &Plan<'_>, key: Key, numbers: Range<u64>, max_rolls: u32) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::default(); (numbers.end - numbers.start) as usize];
    let mut state = State {
        at: BySeat([ZEROS; 2]),
        waiting: BySeat([ZEROS; 2]),
        dice: BySeat([ZEROS; 2]),
        thrown: BySeat([ZEROS; 2]),
        turn: Row([EMPTY; LANES]),
        rolls_left: ZEROS,
        captures: ZEROS,
        legal: ZEROS,
        kept: ZEROS,
        minds: std::array::from_fn(|_| BySeat::from_fn(|_| Rng::new(0))),
    };
    let mut throws: [BySeat<Throws>; LANES] = std::array::from_fn(|_| Throws::unkeyed());
    let (mut playing, mut unplayed) = ([0; LANES], 0..outcomes.len());
    loop {
        let mut live = step::live_lanes(simd, &state);
        for lane in lanes_in(!live) {
            if state.turn.0[lane] != EMPTY {
                outcomes[playing[lane]] = state.outcome(lane, max_rolls);
                state.turn.0[lane] = EMPTY;
            }
            if let Some(game) = unplayed.next() {
                let key = key.numbered(numbers.start + game as u64);
                state.restart(lane, plan, key, max_rolls);
                Throws::restart(&mut throws[lane], key);
                (playing[lane], live) = (game, live | 1 << lane);
            }
        }
        if live == 0 {
            return outcomes;
        }
        for (lane, throws) in throws.iter_mut().enumerate() {
            for seat in Seat::BOTH {
                throws[seat].skip(std::mem::take(&mut state.thrown[seat].0[lane]) as u32);
                state.dice[seat].0[lane] = throws[seat].peek_eight(plan.cup) as i32;
            }
        }
        for _ in 0..TURNS_A_ROUND {
            step::take_turn(simd, &mut state, plan, Seat::Light);
            step::take_turn(simd, &mut state, plan, Seat::Dark);
        }
    }
}

#[inline(always)]
fn lanes_in(lanes: u64) -> impl Iterator<Item = usize> {
    crate::game::mask::steps(lanes).map(|lane| usize::from(lane) % LANES)
}

impl State {
    #[inline(always)]
    fn restart(&mut self, lane: usize, plan: &Plan<'_>, key: Key, max_rolls: u32) {
        for seat in Seat::BOTH {
            (self.at[seat].0[lane], self.thrown[seat].0[lane]) = (0, 0);
            self.waiting[seat].0[lane] = plan.seats[seat].pieces;
            if plan.seats[seat].draws {
                self.minds[lane][seat].restart(key, Purpose::Bot, seat as usize);
            }
        }
        (self.turn.0[lane], self.rolls_left.0[lane], self.captures.0[lane]) = (Seat::Light as i32, max_rolls as i32, 0);
    }

    #[inline(always)]
    fn outcome(&self, lane: usize, max_rolls: u32) -> Outcome {
        Outcome {
            winner: Seat::BOTH.get((self.turn.0[lane] - WON) as usize).copied(),
            rolls: max_rolls - self.rolls_left.0[lane] as u32,
            captures: self.captures.0[lane] as u32,
            ..Outcome::default()
        }
    }
}
