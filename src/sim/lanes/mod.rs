//! Many games at once in vector lanes, between priority bots. Results equal the game loop's
//! exactly.
//!
//! All lanes take light's turn and then dark's, so the tables and the bot's filters are the same
//! across a vector. After an extra roll, a lane sits out the opponent's turn. Between rounds, a
//! finished lane takes the next game.

mod dice;
mod draw;

use std::ops::Range;

use crate::simd::dispatch;
use fearless_simd::Level;
use fearless_simd::prelude::*;

use self::dice::{LaneThrows, TURNS_PER_ROUND};
use self::draw::LaneDraws;
use super::Outcome;
use crate::game::lanes::{Filter, LANES, LaneArray, LaneRules, Lanes, ZEROS, lanes_in, vectors};
use crate::game::{BySeat, Seat};
use crate::rng::{Key, Odds, Purpose, REJECTED};

/// A priority bot in the form that lanes use.
pub struct LaneBot {
    filters: Vec<Filter>,
    /// The chance of ignoring the filters and choosing at random.
    blunder: Odds,
    most_choices: i32,
    /// Whether it ever needs a random number.
    draws: bool,
}

impl LaneBot {
    /// `None` if a roll can give too many choices to pick among with one random byte.
    pub fn new(
        rules: &LaneRules<'_>,
        seat: Seat,
        filters: Vec<Filter>,
        blunder: Odds,
    ) -> Option<Self> {
        let most_choices = rules.most_choices(seat);
        let picks_one_piece =
            filters.iter().any(|filter| matches!(filter, Filter::Front | Filter::Back));
        // Picking a piece leaves one choice, unless it is a named piece with several steps to
        // launch on.
        let is_decisive = picks_one_piece && !rules.rules().has_named();
        let draws = !blunder.is_zero() || !is_decisive;
        (most_choices < REJECTED.len() as u32).then_some(Self {
            filters,
            blunder,
            most_choices: most_choices as i32,
            draws,
        })
    }
}

/// The rules and the two bots of some games.
pub struct LaneGames<'a> {
    pub rules: LaneRules<'a>,
    pub bots: BySeat<LaneBot>,
}

/// The games in progress, with their random streams.
struct LaneState {
    lanes: Lanes,
    rolls_left: LaneArray,
    throws: BySeat<LaneThrows>,
    gamble_draws: BySeat<LaneDraws>,
    bot_draws: BySeat<LaneDraws>,
}

impl LaneGames<'_> {
    /// Plays the games with these numbers.
    pub fn play(
        &self,
        level: Level,
        key: Key,
        numbers: Range<u64>,
        max_rolls: u32,
    ) -> Vec<Outcome> {
        let mut state = Box::new(LaneState {
            lanes: Lanes::new(),
            rolls_left: ZEROS,
            throws: BySeat::from_fn(|_| LaneThrows::new()),
            gamble_draws: BySeat::from_fn(|_| LaneDraws::new()),
            bot_draws: BySeat::from_fn(|_| LaneDraws::new()),
        });
        if self.rules.has_extras() {
            dispatch!(level, simd => state.play::<_, true>(simd, self, key, numbers, max_rolls))
        } else {
            dispatch!(level, simd => state.play::<_, false>(simd, self, key, numbers, max_rolls))
        }
    }
}

impl LaneState {
    #[inline(always)]
    fn play<S: Simd, const EXTRAS: bool>(
        &mut self,
        simd: S,
        games: &LaneGames<'_>,
        key: Key,
        numbers: Range<u64>,
        max_rolls: u32,
    ) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::default(); (numbers.end - numbers.start) as usize];
        let mut unplayed = 0..outcomes.len();
        let mut game_in_lane = [0; LANES];
        loop {
            let mut live = self.live_lanes(simd);
            for lane in lanes_in(!live) {
                if self.lanes.has_game(lane) {
                    outcomes[game_in_lane[lane]] = self.outcome(lane, max_rolls);
                    self.lanes.clear(lane);
                }
                if let Some(game) = unplayed.next() {
                    self.restart::<EXTRAS>(
                        lane,
                        games,
                        key.numbered(numbers.start + game as u64),
                        max_rolls,
                    );
                    game_in_lane[lane] = game;
                    live |= 1 << lane;
                }
            }
            if live == 0 {
                return outcomes;
            }
            for throws in &mut self.throws.0 {
                throws.load(simd, games.rules.rules().cup(Seat::Light));
            }
            for turn in 0..2 * TURNS_PER_ROUND {
                self.take_turn::<S, EXTRAS>(simd, games, Seat::BOTH[turn % 2]);
            }
        }
    }

    /// A bit for each lane whose game goes on.
    #[inline(always)]
    fn live_lanes<S: Simd>(&self, simd: S) -> u64 {
        let mut live = 0;
        for first in vectors(simd) {
            let goes_on =
                self.lanes.undecided(simd, first) & self.rolls_left.load(simd, first).simd_ne(0);
            live |= goes_on.to_bitmask() << first;
        }
        live
    }

    #[inline(always)]
    fn restart<const EXTRAS: bool>(
        &mut self,
        lane: usize,
        games: &LaneGames<'_>,
        key: Key,
        max_rolls: u32,
    ) {
        self.lanes.restart::<EXTRAS>(lane, &games.rules);
        self.rolls_left.0[lane] = max_rolls as i32;
        LaneThrows::restart(&mut self.throws, lane, key, games.rules.rules().cup(Seat::Light));
        if games.bots.0.iter().any(|bot| bot.draws) {
            LaneDraws::restart(&mut self.bot_draws, lane, key, Purpose::Bot);
        }
        if EXTRAS && games.rules.has_gamble() {
            LaneDraws::restart(&mut self.gamble_draws, lane, key, Purpose::Gamble);
        }
    }

    #[inline(always)]
    fn outcome(&self, lane: usize, max_rolls: u32) -> Outcome {
        Outcome {
            winner: self.lanes.winner(lane),
            forfeit: false,
            rolls: max_rolls - self.rolls_left.0[lane] as u32,
            captures: self.lanes.captures(lane),
            light_net: self.lanes.light_net(lane),
        }
    }

    /// One roll in each lane where this seat is to move, and then any roll that a gamble makes of
    /// it.
    #[inline(always)]
    fn take_turn<S: Simd, const EXTRAS: bool>(
        &mut self,
        simd: S,
        games: &LaneGames<'_>,
        seat: Seat,
    ) {
        for first in vectors(simd) {
            let left = self.rolls_left.load(simd, first);
            let rolls = self.lanes.to_move(simd, first, seat) & left.simd_ne(0);
            self.rolls_left.store(simd, first, rolls.select(left - 1, left));
            self.lanes.roll.store(simd, first, self.throws[seat].throw(simd, first, rolls));
        }
        let mut may_gamble = EXTRAS && games.rules.has_gamble();
        loop {
            self.lanes.find_choices::<S, EXTRAS>(simd, &games.rules, seat, may_gamble);
            self.choose::<S, EXTRAS>(simd, &games.bots[seat], seat);
            self.lanes.play::<S, EXTRAS>(simd, &games.rules, seat);
            if !may_gamble {
                return;
            }
            may_gamble = false;
            let mut yes = self.lanes.gamblers(simd);
            self.gamble_draws[seat].beat(simd, games.rules.rules().gamble_odds(), &mut yes);
            self.lanes.convert_rolls(simd, &games.rules, &yes);
        }
    }

    /// Leaves one choice in each lane that has any.
    #[inline(always)]
    fn choose<S: Simd, const EXTRAS: bool>(&mut self, simd: S, bot: &LaneBot, seat: Seat) {
        let lanes = &mut self.lanes;
        for &filter in &bot.filters {
            lanes.narrow::<S, EXTRAS>(simd, seat, filter);
        }
        if !bot.blunder.is_zero() {
            // Only a lane with several choices draws, as in the game loop.
            let mut blunders = ZEROS;
            for first in vectors(simd) {
                let legal = lanes.legal.load(simd, first);
                blunders.store(simd, first, legal & (legal - 1));
            }
            self.bot_draws[seat].beat(simd, bot.blunder, &mut blunders);
            for first in vectors(simd) {
                let restored = lanes.legal.load(simd, first) & blunders.load(simd, first);
                lanes.kept.store(simd, first, lanes.kept.load(simd, first) | restored);
            }
        }
        if bot.draws {
            self.bot_draws[seat].pick(simd, bot.most_choices, &mut lanes.kept);
        }
    }
}
