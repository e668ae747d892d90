//! A game between two bots on keyed dice, and the loop that plays it.

use super::throws::Throws;
use super::{Bot, Fault, GameState, Outcome};
use crate::game::{BySeat, Choice, Coin, DiceSource, Position, Roll, Rules, Seat, Turn};
use crate::rng::{Key, Purpose, Rng};

pub const DEFAULT_MAX_ROLLS: u32 = 100_000;

/// One game's state and random streams. It is restarted for each game rather than rebuilt, because
/// the streams are large.
#[derive(Clone, Debug)]
pub struct GameLoop {
    pub(super) state: GameState,
    pub(super) dice: SeatDice,
    bot_draws: BySeat<Rng>,
    /// Whether the bots draw from other streams than usual, so that the same dice make another
    /// game.
    pub has_other_draws: bool,
    /// Why the last game that was forfeited was.
    pub fault: Option<Fault>,
}

/// Each seat has dice of its own, so its rolls do not depend on what either side plays.
#[derive(Clone, Debug)]
pub(super) struct SeatDice {
    throws: BySeat<Throws>,
    coins: BySeat<Rng>,
    /// For any other dice than the usual ones.
    catch_ups: BySeat<Rng>,
}

impl DiceSource for SeatDice {
    #[inline(always)]
    fn throw(&mut self, rules: &Rules, position: &Position) -> Roll {
        let seat = position.mover();
        match rules.other_cup(position) {
            None => self.throws[seat].next(rules.cup(seat)),
            Some(cup) => cup.throw(&mut self.catch_ups[seat]),
        }
    }

    #[inline(always)]
    fn toss(&mut self, coin: Coin, seat: Seat) -> bool {
        self.coins[seat].beats(coin.odds)
    }
}

fn unkeyed() -> BySeat<Rng> {
    BySeat::from_fn(|_| Rng::new(0))
}

impl SeatDice {
    pub fn new() -> Self {
        Self {
            throws: BySeat::from_fn(|_| Throws::unkeyed()),
            coins: unkeyed(),
            catch_ups: unkeyed(),
        }
    }

    #[inline(always)]
    pub fn restart(&mut self, rules: &Rules, key: Key) {
        Throws::restart(self.throws.0.each_mut(), key, Seat::BOTH.map(|seat| rules.cup(seat)));
        if rules.has_other_cups() {
            Rng::restart_both(self.catch_ups.0.each_mut(), key, Purpose::CatchUp);
        }
        if rules.has_coin() {
            Rng::restart_both(self.coins.0.each_mut(), key, Purpose::Coin);
        }
    }
}

impl GameLoop {
    pub fn new(rules: &Rules, max_rolls: u32) -> Self {
        Self {
            state: GameState::new(rules.start(), max_rolls),
            dice: SeatDice::new(),
            bot_draws: unkeyed(),
            fault: None,
            has_other_draws: false,
        }
    }

    #[inline(always)]
    pub(super) fn restart(&mut self, rules: &Rules, key: Key, position: &Position) {
        self.state.restart(position);
        self.dice.restart(rules, key);
        let key = if self.has_other_draws { key.other() } else { key };
        Rng::restart_both(self.bot_draws.0.each_mut(), key, Purpose::Bot);
    }

    /// Plays from the start to the end. `watch` sees every turn, forced ones too, with the choice
    /// that is about to be played.
    ///
    /// The bots that use this loop are slow beside a dynamic call, so it is compiled once for all
    /// of them.
    pub fn play(
        &mut self,
        rules: &Rules,
        key: Key,
        bots: &mut BySeat<impl Bot>,
        mut watch: impl FnMut(&Turn<'_>, Choice),
    ) -> Outcome {
        let [light, dark] = &mut bots.0;
        self.play_from(rules, &rules.start(), key, BySeat([light, dark]), &mut watch)
    }

    /// As [`Self::play`], from any position.
    pub fn play_from(
        &mut self,
        rules: &Rules,
        start: &Position,
        key: Key,
        mut bots: BySeat<&mut dyn Bot>,
        watch: &mut dyn FnMut(&Turn<'_>, Choice),
    ) -> Outcome {
        self.restart(rules, key, start);
        for seat in Seat::BOTH {
            bots[seat].begin(rules, seat);
        }
        while self.state.advance(rules, &mut self.dice) {
            let turn = self.state.turn(rules);
            let choice = match turn.choices().is_forced() {
                true => Some(turn.choices().first()),
                false => self.ask(rules, &mut *bots[turn.seat()]),
            };
            if let Some(choice) = choice {
                watch(&self.state.turn(rules), choice);
                self.state.play(rules, choice);
            }
        }
        self.state.outcome(rules)
    }

    /// The bot's choice, or `None` if it has forfeited the game.
    #[inline(always)]
    pub(super) fn ask(&mut self, rules: &Rules, bot: &mut (impl Bot + ?Sized)) -> Option<Choice> {
        let turn = self.state.turn(rules);
        match bot.choose(&turn, &mut self.bot_draws[turn.seat()]) {
            Ok(choice) if turn.choices().contains(choice) => Some(choice),
            answer => {
                self.fault = Some(answer.err().unwrap_or_else(Fault::illegal));
                self.state.forfeit();
                None
            }
        }
    }
}
