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
use crate::game::lanes::{
    Filter, LANES, LaneArray, LaneRules, Lanes, ZEROS, has_several, lanes_in, vectors,
};
use crate::game::{BySeat, Choices, Seat, Turn};
use crate::rng::{Key, Odds, Purpose, REJECTED};

/// A priority bot in the form that lanes use.
pub struct LaneBot {
    filters: Vec<Filter>,
    /// What the filters do, for a turn that is deferred to the scalar engine.
    narrow: Box<dyn Fn(&Turn<'_>) -> Choices>,
    /// The chance of ignoring the filters and choosing at random.
    blunder: Odds,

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
        narrow: impl Fn(&Turn<'_>) -> Choices + 'static,
    ) -> Option<Self> {
        let most_choices = rules.most_choices(seat);
        let picks_one_piece =
            filters.iter().any(|filter| matches!(filter, Filter::Front | Filter::Back));
        // Picking a piece leaves one choice, unless it is a named piece with several steps to
        // launch on, or it can move both ways. A lost roll that may be thrown again has no piece to pick.
        let is_decisive = picks_one_piece
            && !rules.rules().has_named()
            && !rules.has_backward_moves()
            && !rules.has_rerolls();
        let draws = !blunder.is_zero() || !is_decisive;
        (most_choices < REJECTED.len() as u32).then_some(Self {
            filters,
            narrow: Box::new(narrow),
            blunder,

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
            dispatch!(level, simd => state.play::<_, true, false, true>(simd, self, key, numbers, max_rolls))
        } else if self.rules.has_twists() {
            dispatch!(level, simd => state.play::<_, false, true, true>(simd, self, key, numbers, max_rolls))
        } else if self.rules.has_house_rules() {
            dispatch!(level, simd => state.play::<_, false, true, false>(simd, self, key, numbers, max_rolls))
        } else if self.rules.has_shifts() {
            dispatch!(level, simd => state.play::<_, false, false, true>(simd, self, key, numbers, max_rolls))
        } else {
            // The commonest routes get their own copy, whose loops have no branches and so unroll.
            dispatch!(level, simd => state.play::<_, false, false, false>(simd, self, key, numbers, max_rolls))
        }
    }
}

impl LaneState {
    /// `MORE` stands for twists under house rules, and otherwise for routes with shifts.
    #[inline(always)]
    fn play<S: Simd, const EXTRAS: bool, const HOUSE: bool, const MORE: bool>(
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
            for seat in Seat::BOTH {
                self.throws[seat].load(simd, games.rules.rules().cup(seat));
            }
            for turn in 0..2 * TURNS_PER_ROUND {
                let seat = Seat::BOTH[turn % 2];
                self.throw(simd, seat);
                if HOUSE {
                    self.take_house_turn::<S, MORE>(simd, games, seat);
                } else {
                    self.take_turn::<S, EXTRAS, MORE>(simd, games, seat);
                }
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
        LaneThrows::restart(
            &mut self.throws,
            lane,
            key,
            Seat::BOTH.map(|seat| games.rules.rules().cup(seat)),
        );
        if games.bots.0.iter().any(|bot| bot.draws) {
            LaneDraws::restart(&mut self.bot_draws, lane, key, Purpose::Bot);
        }
        if EXTRAS && games.rules.has_gamble() {
            LaneDraws::restart(&mut self.gamble_draws, lane, key, Purpose::Coin);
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

    /// One roll in each lane where this seat is to move.
    #[inline(always)]
    fn throw<S: Simd>(&mut self, simd: S, seat: Seat) {
        for first in vectors(simd) {
            let left = self.rolls_left.load(simd, first);
            let rolls = self.lanes.to_move(simd, first, seat) & left.simd_ne(0);
            self.rolls_left.store(simd, first, left + rolls.to_vector());
            self.lanes.roll.store(simd, first, self.throws[seat].throw(simd, first, rolls));
        }
    }

    /// Plays the rolls under house rules.
    #[inline(always)]
    fn take_house_turn<S: Simd, const TWISTS: bool>(
        &mut self,
        simd: S,
        games: &LaneGames<'_>,
        seat: Seat,
    ) {
        let bot = &games.bots[seat];
        let mut deferred = self.lanes.find_house_choices::<S, TWISTS>(simd, &games.rules, seat);
        for &filter in &bot.filters {
            deferred |= self.lanes.narrow_house::<S, TWISTS>(simd, &games.rules, seat, filter);
        }
        for lane in lanes_in(deferred) {
            self.lanes.play_scalar(lane, &games.rules, seat, &mut |turn| {
                self.bot_draws[seat].draw_scalar(lane, |rng| {
                    let blunders = !bot.blunder.is_zero() && rng.beats(bot.blunder);
                    if blunders { turn.choices() } else { (bot.narrow)(turn) }.random(rng)
                })
            });
        }
        self.choose::<S, true>(simd, bot, seat);
        self.lanes.play_house::<S, TWISTS>(simd, &games.rules, seat);
    }

    /// Plays the rolls, and then any that a gamble makes of them.
    #[inline(always)]
    fn take_turn<S: Simd, const EXTRAS: bool, const SHIFTS: bool>(
        &mut self,
        simd: S,
        games: &LaneGames<'_>,
        seat: Seat,
    ) {
        let mut may_gamble = EXTRAS && games.rules.has_gamble();
        loop {
            self.lanes.find_choices::<S, EXTRAS, SHIFTS>(simd, &games.rules, seat, may_gamble);
            for &filter in &games.bots[seat].filters {
                self.lanes.narrow::<S, EXTRAS>(simd, &games.rules, seat, filter);
            }
            self.choose::<S, false>(simd, &games.bots[seat], seat);
            self.lanes.play::<S, EXTRAS, SHIFTS>(simd, &games.rules, seat);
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
    fn choose<S: Simd, const HOUSE: bool>(&mut self, simd: S, bot: &LaneBot, seat: Seat) {
        let lanes = &mut self.lanes;

        if !bot.blunder.is_zero() {
            // Only a lane with several choices draws, as in the game loop.
            let mut blunders = ZEROS;
            for first in vectors(simd) {
                let legal = lanes.legal.load(simd, first);
                let backward = if HOUSE { &lanes.legal_backward } else { &ZEROS }.load(simd, first);
                blunders.store(simd, first, has_several(simd, [legal, backward]));
            }
            self.bot_draws[seat].beat(simd, bot.blunder, &mut blunders);
            for first in vectors(simd) {
                let restored = lanes.legal.load(simd, first) & blunders.load(simd, first);
                lanes.kept.store(simd, first, lanes.kept.load(simd, first) | restored);
                if HOUSE {
                    let restored =
                        lanes.legal_backward.load(simd, first) & blunders.load(simd, first);
                    lanes.kept_backward.store(
                        simd,
                        first,
                        lanes.kept_backward.load(simd, first) | restored,
                    );
                }
            }
        }
        if bot.draws {
            self.bot_draws[seat]
                .pick::<S, HOUSE>(simd, [&mut lanes.kept, &mut lanes.kept_backward]);
        }
    }
}
