//! Many games at once in vector lanes, for priority bots without house rules. Results equal the game loop's exactly.
//!
//! All lanes take light's turn, then dark's, so tables and the bot's words are the same across a vector.
//! A lane sits out the opponent's turn after an extra roll. Between rounds, a finished lane takes the next game.

mod dice;
mod draw;
mod extras;
mod plan;
mod row;
mod step;
mod words;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

pub use plan::Plan;

use self::dice::{Cups, TURNS_A_ROUND};
use self::draw::Streams;
use self::extras::Extras;
use self::row::{LANES, Row, ZEROS, lanes_in};
use crate::game::{BySeat, Seat};
use crate::play::Outcome;
use crate::rng::{Key, Purpose};

/// Added to the winner's seat in `State::turn`.
const WON: i32 = 2;
/// The `State::turn` of a lane with no game.
const EMPTY: i32 = 4;
/// The choice to gamble, above every step.
const GAMBLE: i32 = 1 << 30;

struct State {
    at: BySeat<Row>,
    waiting: BySeat<Row>,
    turn: Row,
    rolls_left: Row,
    captures: Row,
    /// The roll being played, or -1 where the seat has none.
    roll: Row,
    /// The mover's steps whose square holds an enemy.
    foe: Row,
    /// Choices as bits, as in [`Choices`](crate::game::Choices).
    legal: Row,
    /// Those that the bot's words keep, and then the one that it plays.
    kept: Row,
    cups: BySeat<Cups>,
    minds: BySeat<Streams>,
    extras: Extras,
}

/// Plays the games with these numbers.
pub fn play(level: Level, plan: &Plan<'_>, key: Key, numbers: Range<u64>, max_rolls: u32) -> Vec<Outcome> {
    let mut state = Box::new(State {
        at: BySeat([ZEROS; 2]),
        waiting: BySeat([ZEROS; 2]),
        turn: Row([EMPTY; LANES]),
        rolls_left: ZEROS,
        captures: ZEROS,
        roll: ZEROS,
        foe: ZEROS,
        legal: ZEROS,
        kept: ZEROS,
        cups: BySeat::from_fn(|_| Cups::new()),
        minds: BySeat::from_fn(|_| Streams::new()),
        extras: Extras::new(),
    });
    if plan.has_extras {
        dispatch!(level, simd => play_on::<_, true>(simd, &mut state, plan, key, numbers, max_rolls))
    } else {
        dispatch!(level, simd => play_on::<_, false>(simd, &mut state, plan, key, numbers, max_rolls))
    }
}

#[inline(always)]
fn play_on<S: Simd, const EXTRAS: bool>(
    simd: S,
    state: &mut State,
    plan: &Plan<'_>,
    key: Key,
    numbers: Range<u64>,
    max_rolls: u32,
) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::default(); (numbers.end - numbers.start) as usize];
    let (mut playing, mut unplayed) = ([0; LANES], 0..outcomes.len());
    loop {
        let mut live = step::live_lanes(simd, state);
        for lane in lanes_in(!live) {
            if state.turn.0[lane] != EMPTY {
                outcomes[playing[lane]] = state.outcome(lane, max_rolls);
                state.turn.0[lane] = EMPTY;
            }
            if let Some(game) = unplayed.next() {
                state.restart::<EXTRAS>(lane, plan, key.numbered(numbers.start + game as u64), max_rolls);
                (playing[lane], live) = (game, live | 1 << lane);
            }
        }
        if live == 0 {
            return outcomes;
        }
        for cups in &mut state.cups.0 {
            cups.load(simd, &plan.rules.cup);
        }
        for turn in 0..2 * TURNS_A_ROUND {
            step::take_turn::<S, EXTRAS>(simd, state, plan, Seat::BOTH[turn % 2]);
        }
    }
}

impl State {
    #[inline(always)]
    fn restart<const EXTRAS: bool>(&mut self, lane: usize, plan: &Plan<'_>, key: Key, max_rolls: u32) {
        for seat in Seat::BOTH {
            (self.at[seat].0[lane], self.waiting[seat].0[lane]) = (0, plan.seats[seat].pieces);
        }
        (self.turn.0[lane], self.rolls_left.0[lane], self.captures.0[lane]) = (Seat::Light as i32, max_rolls as i32, 0);
        Cups::restart(&mut self.cups, lane, key, &plan.rules.cup);
        if plan.seats.0.iter().any(|seat| seat.draws) {
            Streams::restart(&mut self.minds, lane, key, Purpose::Bot);
        }
        if EXTRAS {
            self.extras.restart(lane, plan, key);
        }
    }

    #[inline(always)]
    fn outcome(&self, lane: usize, max_rolls: u32) -> Outcome {
        let winner = Seat::BOTH.get((self.turn.0[lane] - WON) as usize).copied();
        Outcome {
            winner,
            forfeit: false,
            rolls: max_rolls - self.rolls_left.0[lane] as u32,
            captures: self.captures.0[lane] as u32,
            light_net: winner.map_or(0, |winner| self.extras.light_net(lane, winner)),
        }
    }
}
