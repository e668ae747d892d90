//! Many games a step at a time, for bots that keep no state. Results equal [`GameLoop::play`]'s
//! exactly.
//!
//! Alone, a game is a chain of branches on dice, which a processor cannot predict. Here the games
//! are sorted by what they need next, so each loop does one thing to independent games. Table
//! look-ups overlap for the same reason.

use std::hint::select_unpredictable;

use crate::simd::dispatch_narrow;
use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x32};

use super::{Bot, GameLoop, Outcome};
use crate::bits;
use crate::game::{BySeat, Choice, Position, Rules, Turn};
use crate::rng::Key;

/// More would not stay in the first-level cache.
const GAMES: usize = 32;
const ALL: u64 = u64::MAX >> (64 - GAMES);

/// A bot that can play many games at once.
pub trait Stateless: Bot {
    /// Told of a turn some time before it is asked to choose in it.
    fn expect(&mut self, _turn: &Turn<'_>) {}
}

pub struct Batch {
    games: Box<[GameLoop; GAMES]>,
}

/// What each game needs next: a [`Choice`] to be applied, or one of the constants here.
#[derive(Clone, Copy)]
struct Needs([u8; GAMES]);

const GAMBLE: u8 = Choice::GAMBLE.code();
const PASS: u8 = Choice::PASS.code();
const FREE: u8 = 255;
const THROW: u8 = 254;
/// Plus the seat.
const ASK: u8 = 252;

impl Needs {
    /// The games with this need, as bits.
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, need: u8) -> u64 {
        u8x32::from_slice(simd, &self.0).simd_eq(need).to_bitmask()
    }

    #[inline(always)]
    fn rolled(&mut self, slot: usize, turn: &Turn<'_>) {
        self.0[slot] = select_unpredictable(
            turn.choices().is_forced(),
            turn.choices().first().code(),
            ASK + turn.seat() as u8,
        );
    }
}

#[inline(always)]
fn slots(games: u64) -> impl Iterator<Item = usize> {
    bits::members(games).map(|slot| usize::from(slot) % GAMES)
}

impl Batch {
    pub fn new(rules: &Rules, max_rolls: u32) -> Self {
        Self {
            games: vec![GameLoop::new(rules, max_rolls); GAMES]
                .try_into()
                .expect("the length is right"),
        }
    }

    /// Plays `count` games, each on the dice and from the position that `deal` gives for its
    /// number.
    pub fn play<B: Stateless>(
        &mut self,
        level: Level,
        rules: &Rules,
        bots: &mut BySeat<B>,
        count: usize,
        deal: &dyn Fn(usize) -> (Key, Position),
    ) -> Vec<Outcome> {
        dispatch_narrow!(level, simd => play(simd, &mut self.games, rules, bots, count, deal))
    }
}

#[inline(always)]
fn play<S: Simd, B: Stateless>(
    simd: S,
    games: &mut [GameLoop; GAMES],
    rules: &Rules,
    bots: &mut BySeat<B>,
    count: usize,
    deal: &dyn Fn(usize) -> (Key, Position),
) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::default(); count];
    let mut unplayed = 0..count;
    let mut numbers = [0; GAMES];
    let mut needs = Needs([FREE; GAMES]);
    loop {
        let mut free = needs.of(simd, FREE);
        let mut throws = needs.of(simd, THROW);
        for (slot, number) in slots(free).zip(&mut unplayed) {
            let (key, position) = deal(number);
            games[slot].restart(rules, key, &position);
            numbers[slot] = number;
            free ^= 1 << slot;
            throws |= 1 << slot;
        }
        if free == ALL {
            return outcomes;
        }
        for slot in slots(needs.of(simd, GAMBLE)) {
            let GameLoop { state, dice, .. } = &mut games[slot];
            needs.0[slot] = select_unpredictable(state.gamble(rules, dice), GAMBLE, PASS);
        }
        for slot in slots(needs.of(simd, GAMBLE)) {
            games[slot].state.find_converted_choices(rules);
            needs.rolled(slot, &games[slot].state.turn(rules));
        }
        for slot in slots(throws) {
            let GameLoop { state, dice, .. } = &mut games[slot];
            if state.has_ended() {
                outcomes[numbers[slot]] = state.outcome(rules);
                needs.0[slot] = FREE;
            } else {
                state.throw(rules, dice);
                needs.rolled(slot, &state.turn(rules));
            }
        }
        for (asked, bot) in
            [needs.of(simd, ASK), needs.of(simd, ASK + 1)].into_iter().zip(&mut bots.0)
        {
            slots(asked).for_each(|slot| bot.expect(&games[slot].state.turn(rules)));
            for slot in slots(asked) {
                needs.0[slot] = games[slot].ask(rules, bot).map_or(THROW, Choice::code);
            }
        }
        let passes = needs.of(simd, PASS);
        let moves =
            ALL ^ (passes | needs.of(simd, GAMBLE) | needs.of(simd, THROW) | needs.of(simd, FREE));
        for slot in slots(passes) {
            games[slot].state.apply(rules, Choice::PASS);
            needs.0[slot] = THROW;
        }
        for slot in slots(moves) {
            games[slot]
                .state
                .apply(rules, Choice::from_code(std::mem::replace(&mut needs.0[slot], THROW)));
        }
    }
}
