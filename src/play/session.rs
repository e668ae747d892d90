//! A game that goes one step at a time, as a front end asks.

use super::Record;
use crate::error::{Error, Result};
use crate::game::{Choice, Coin, DiceSource, Position, Roll, Rules, Seat, Turn};
use crate::progress::Progress;
use crate::rng::{Key, Purpose, Rng};
use crate::sim::{Bot, Fault};
use crate::store::Cache;
use crate::strategy::{Player, Strategy};

/// Two bots that stall are stopped here, while their record is still small enough to read back.
const MAX_ROLLS: u32 = 10_000;

/// A game in play. Each throw depends only on the seed, the seat and how many it has made, so
/// undoing a move does not change the dice. The game is stopped as unfinished after 10,000 rolls.
///
/// ```
/// use urlab::play::{Record, Session};
/// use urlab::{Cache, Seat, Strategy, Variant};
///
/// let record = Record::new(Variant::load("tablet")?, ["Ann", "greedy"]);
/// let mut session = Session::new(record, 7);
/// let mut bot = session.bot(&Strategy::load("greedy")?, Seat::Dark, &Cache::default(), &())?;
/// while let Some(turn) = session.roll() {
///     let choice = match turn.seat() {
///         Seat::Light => turn.choices().first(),
///         Seat::Dark => session.ask(&mut *bot)?,
///     };
///     session.choose(choice)?;
/// }
/// assert!(session.record().winner().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Session {
    record: Record,
    seed: u64,
    /// The roll that is thrown and not yet played.
    waiting: Option<Roll>,
}

impl DiceSource for &Session {
    fn throw(&mut self, rules: &Rules, position: &Position) -> Roll {
        rules.cup_at(position).throw(&mut self.stream(position.mover(), Purpose::Dice))
    }

    fn toss(&mut self, coin: Coin, seat: Seat) -> bool {
        self.stream(seat, Purpose::Coin).beats(coin.odds)
    }
}

impl Session {
    /// Plays on from the end of a record, which may be empty.
    pub fn new(record: Record, seed: u64) -> Self {
        let mut session = Self { record, seed, waiting: None };
        session.throw_follow_up();
        session
    }

    /// The game so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// What decides the dice and the bots' draws.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The side that has to roll or choose, or `None` once the game has ended.
    pub fn mover(&self) -> Option<Seat> {
        let now = self.record.now();
        let is_mid_roll = self.waiting.is_some() || !self.record.needs_throw();
        now.position.turn().filter(|_| is_mid_roll || now.total_rolls() < MAX_ROLLS)
    }

    /// The roll that waits to be played.
    pub fn turn(&self) -> Option<Turn<'_>> {
        self.record.rules().turn(self.record.position(), self.waiting?)
    }

    /// Throws the dice, unless a roll is waiting, and goes on while a roll can only be held. Gives the turn, or `None` once the game has ended.
    pub fn roll(&mut self) -> Option<Turn<'_>> {
        while self.waiting.is_none() && self.mover().is_some() {
            let now = self.record.now();
            let roll = self.record.rules().draw(&now.position, now.due, &mut &*self);
            let turn = Turn::new(self.record.rules(), &now.position, roll);
            match turn.is_held().then(|| turn.choices().first()) {
                Some(hold) => self.record.push(roll, hold, None),
                None => self.waiting = Some(roll),
            }
        }
        self.turn()
    }

    /// Plays the waiting roll. If the choice has a [follow-up](Turn::follow_up), that is thrown at
    /// once.
    ///
    /// # Errors
    /// If no roll is waiting, or this is not one of its choices.
    pub fn choose(&mut self, choice: Choice) -> Result<()> {
        self.choose_piece(choice, None)
    }

    /// `piece` picks among like pieces that could make the move.
    pub(crate) fn choose_piece(&mut self, choice: Choice, piece: Option<usize>) -> Result<()> {
        let turn = self.turn().filter(|turn| turn.choices().contains(choice));
        let roll = turn.ok_or_else(|| Error::input("that is not a legal choice now"))?.roll();
        self.record.push(roll, choice, piece);
        self.waiting = None;
        self.throw_follow_up();
        Ok(())
    }

    /// A strategy's bot, ready to play this game in this seat.
    ///
    /// # Errors
    /// If it needs a table, a network or a program that cannot be had.
    pub fn bot(
        &self,
        strategy: &Strategy,
        seat: Seat,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Box<dyn Bot>> {
        let mut bot = Player::new(strategy, &self.record.variant, cache, progress)?.seat();
        bot.begin(self.record.rules(), seat);
        Ok(Box::new(bot))
    }

    /// What a bot would play with the waiting roll.
    ///
    /// # Errors
    /// The bot's own fault, with its cause. It is also a fault if its choice is not legal, or no roll
    /// is waiting.
    pub fn ask(&self, bot: &mut dyn Bot) -> Result<Choice, Fault> {
        let turn = self.turn().ok_or_else(|| Fault::new("no roll is waiting to be played"))?;
        if turn.choices().is_forced() {
            return Ok(turn.choices().first());
        }
        let choice = bot.choose(&turn, &mut self.stream(turn.seat(), Purpose::Bot))?;
        turn.choices().contains(choice).then_some(choice).ok_or_else(Fault::illegal)
    }

    #[cfg(feature = "app")]
    pub(crate) fn rename(&mut self, rename: fn(&str) -> String) {
        self.record.players.0 = self.record.players.0.each_ref().map(|name| rename(name));
    }

    /// The mover's fault, as the front ends report it.
    #[cfg(feature = "app")]
    pub(crate) fn blame(&self, fault: &Fault) -> Error {
        let who = self.record.who(self.record.position().mover());
        Error::failure(format!("{who} cannot choose: {fault}"))
    }

    /// Whether [`Self::undo`] has a turn to go back to.
    pub fn can_undo(&self, seats: &[Seat]) -> bool {
        self.last_turn_of(seats).is_some()
    }

    /// Goes back to the last turn in which one of these seats had something to play, with its roll
    /// waiting again. Tells whether there was one.
    pub fn undo(&mut self, seats: &[Seat]) -> bool {
        let Some(index) = self.last_turn_of(seats) else { return false };
        self.waiting = Some(self.record.played()[index].roll);
        self.record.truncate(index);
        true
    }

    fn last_turn_of(&self, seats: &[Seat]) -> Option<usize> {
        self.record.turns().rposition(|(turn, _)| {
            seats.contains(&turn.seat()) && !turn.is_lost() && !turn.is_held()
        })
    }

    fn throw_follow_up(&mut self) {
        if !self.record.needs_throw() {
            self.roll();
        }
    }

    fn stream(&self, seat: Seat, purpose: Purpose) -> Rng {
        let key = Key::new(self.seed, &["table", &seat.to_string()]);
        Rng::keyed(key.numbered(self.record.now().rolls[seat].into()), purpose)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn the_dice_are_fair() {
        let record = Record::new(Variant::load("finkel").unwrap(), ["a", "b"]);
        let mut counts = [0.0_f64; 5];
        for seed in 0..8000 {
            let roll = Session::new(record.clone(), seed).roll().unwrap().roll();
            counts[usize::from(roll.value())] += 1.0;
        }
        for (count, expected) in counts.into_iter().zip([500.0_f64, 2000.0, 3000.0, 2000.0, 500.0])
        {
            assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{counts:?}");
        }
    }
}
