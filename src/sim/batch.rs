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
use crate::game::{BySeat, Choice, Position, Rules, Throw, Turn};
use crate::rng::Key;

/// The games in progress at once. More would not stay in the first-level cache.
const GAMES: usize = 32;
const ALL_GAMES: u64 = u64::MAX >> (64 - GAMES);

/// A bot that can play many games at once.
pub trait Stateless: Bot {
    /// Announces a turn shortly before the bot is asked to choose in it, so that the bot can do its
    /// table lookups for many games together.
    fn expect(&mut self, _turn: &Turn<'_>) {}
}

pub struct GameBatch {
    games: Box<[GameLoop; GAMES]>,
}

/// Each game's next action: the code of a [`Choice`] to apply, or one of the constants below.
#[derive(Clone, Copy)]
struct NextActions([u8; GAMES]);

const FOLLOW_UP: u8 = Choice::FOLLOW_UP.code();
const PASS: u8 = Choice::PASS.code();
const HOLD: u8 = Choice::HOLD.code();
/// The slot has no game.
const FREE: u8 = 255;
/// The game is between rolls.
const THROW: u8 = 254;
/// Light's bot must choose. `ASK + 1` stands for dark's.
const ASK: u8 = 252;

impl NextActions {
    /// A bit for each game whose next action is this one.
    #[inline(always)]
    fn games_at<S: Simd>(&self, simd: S, action: u8) -> u64 {
        u8x32::from_slice(simd, &self.0).simd_eq(action).to_bitmask()
    }

    /// A forced choice is applied next, and any other is put to the seat's bot.
    #[inline(always)]
    fn set_after_roll(&mut self, slot: usize, turn: &Turn<'_>) {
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

impl GameBatch {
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
    let mut actions = NextActions([FREE; GAMES]);
    loop {
        let mut free = actions.games_at(simd, FREE);
        let mut throws = actions.games_at(simd, THROW);
        for (slot, number) in slots(free).zip(&mut unplayed) {
            let (key, position) = deal(number);
            games[slot].restart(rules, key, &position);
            numbers[slot] = number;
            free ^= 1 << slot;
            throws |= 1 << slot;
        }
        if free == ALL_GAMES {
            return outcomes;
        }
        for slot in slots(actions.games_at(simd, FOLLOW_UP)) {
            let GameLoop { state, dice, .. } = &mut games[slot];
            let throw = state.play(rules, Choice::FOLLOW_UP);
            state.throw(rules, throw, dice);
            actions.set_after_roll(slot, &state.turn(rules));
        }
        for slot in slots(throws) {
            let GameLoop { state, dice, .. } = &mut games[slot];
            if state.has_no_more_rolls() {
                outcomes[numbers[slot]] = state.outcome(rules);
                actions.0[slot] = FREE;
            } else {
                state.throw(rules, Throw::USUAL, dice);
                actions.set_after_roll(slot, &state.turn(rules));
            }
        }
        for (asked, bot) in [actions.games_at(simd, ASK), actions.games_at(simd, ASK + 1)]
            .into_iter()
            .zip(&mut bots.0)
        {
            slots(asked).for_each(|slot| bot.expect(&games[slot].state.turn(rules)));
            for slot in slots(asked) {
                actions.0[slot] = games[slot].ask(rules, bot).map_or(THROW, Choice::code);
            }
        }
        let passes = actions.games_at(simd, PASS);
        let holds = actions.games_at(simd, HOLD);
        let moves = ALL_GAMES
            ^ (passes
                | holds
                | actions.games_at(simd, FOLLOW_UP)
                | actions.games_at(simd, THROW)
                | actions.games_at(simd, FREE));
        for slot in slots(passes) {
            games[slot].state.play(rules, Choice::PASS);
            actions.0[slot] = THROW;
        }
        for slot in slots(holds) {
            games[slot].state.play(rules, Choice::HOLD);
            actions.0[slot] = THROW;
        }
        for slot in slots(moves) {
            let code = std::mem::replace(&mut actions.0[slot], THROW);
            games[slot].state.play(rules, Choice::from_code(code));
        }
    }
}
