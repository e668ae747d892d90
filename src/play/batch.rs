//! Many games a step at a time, for bots that keep no state. Results equal [`Game::play`]'s exactly.
//!
//! Alone, a game is a chain of branches on dice, which a processor cannot predict. Here the games are sorted by what
//! they need next, so each loop does one thing to independent games. Table look-ups overlap for the same reason.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use super::{Bot, Game, Outcome};
use crate::game::{BySeat, Choice, Position, Rules, Turn, mask};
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
    games: Box<[Game; GAMES]>,
}

/// What each game needs next: a [`Choice`] to be applied, or one of the constants here.
#[derive(Clone, Copy)]
struct Needs([u8; GAMES]);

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
        self.0[slot] = select_unpredictable(turn.choices.is_forced(), turn.choices.first().0, ASK + turn.seat() as u8);
    }
}

#[inline(always)]
fn slots(games: u64) -> impl Iterator<Item = usize> {
    mask::steps(games).map(|slot| usize::from(slot) % GAMES)
}

impl Batch {
    pub fn new(rules: &Rules, max_rolls: u32) -> Self {
        Self { games: vec![Game::new(rules, max_rolls); GAMES].try_into().expect("the length is right") }
    }

    /// Plays `count` games, each on the dice and from the position that `deal` gives for its number.
    pub fn play<B: Stateless>(
        &mut self,
        level: Level,
        rules: &Rules,
        bots: &mut BySeat<B>,
        count: usize,
        deal: &dyn Fn(usize) -> (Key, Position),
    ) -> Vec<Outcome> {
        dispatch!(level, simd => play(simd, &mut self.games, rules, bots, count, deal))
    }
}

#[inline(always)]
fn play<S: Simd, B: Stateless>(
    simd: S,
    games: &mut [Game; GAMES],
    rules: &Rules,
    bots: &mut BySeat<B>,
    count: usize,
    deal: &dyn Fn(usize) -> (Key, Position),
) -> Vec<Outcome> {
    let (mut outcomes, mut unplayed) = (vec![Outcome::default(); count], 0..count);
    let (mut numbers, mut needs) = ([0; GAMES], Needs([FREE; GAMES]));
    loop {
        let (mut free, mut throws) = (needs.of(simd, FREE), needs.of(simd, THROW));
        for (slot, number) in slots(free).zip(&mut unplayed) {
            let (key, position) = deal(number);
            games[slot].restart(rules, key, &position);
            (numbers[slot], free, throws) = (number, free ^ 1 << slot, throws | 1 << slot);
        }
        if free == ALL {
            return outcomes;
        }
        for slot in slots(needs.of(simd, Choice::GAMBLE.0)) {
            needs.0[slot] = select_unpredictable(games[slot].gamble(rules), Choice::GAMBLE.0, Choice::PASS.0);
        }
        for slot in slots(needs.of(simd, Choice::GAMBLE.0)) {
            games[slot].find_choices(rules);
            needs.rolled(slot, &games[slot].turn(rules));
        }
        for slot in slots(throws) {
            if games[slot].has_ended() {
                (outcomes[numbers[slot]], needs.0[slot]) = (games[slot].outcome(rules), FREE);
            } else {
                games[slot].throw(rules);
                needs.rolled(slot, &games[slot].turn(rules));
            }
        }
        for (asked, bot) in [needs.of(simd, ASK), needs.of(simd, ASK + 1)].into_iter().zip(&mut bots.0) {
            slots(asked).for_each(|slot| bot.expect(&games[slot].turn(rules)));
            for slot in slots(asked) {
                needs.0[slot] = games[slot].ask(rules, bot).map_or(THROW, |choice| choice.0);
            }
        }
        let passes = needs.of(simd, Choice::PASS.0);
        let moves = ALL ^ (passes | needs.of(simd, Choice::GAMBLE.0) | needs.of(simd, THROW) | needs.of(simd, FREE));
        for slot in slots(passes) {
            games[slot].apply(rules, Choice::PASS);
            needs.0[slot] = THROW;
        }
        for slot in slots(moves) {
            games[slot].apply(rules, Choice(std::mem::replace(&mut needs.0[slot], THROW)));
        }
    }
}
