//! A game that goes one step at a time, as a front end asks.

use std::hash::{BuildHasher, RandomState};

use super::Record;
use crate::error::{Error, Result};
use crate::game::{BySeat, Choice, Coin, DiceSource, Position, Roll, Rules, Seat, Throw, Turn};
use crate::rng::{Key, Purpose, Rng};
use crate::sim::{Bot, GameState};
use crate::strategy::CATALOGUE;

/// What is typed in place of a strategy for a player who is not a bot.
pub const PERSON: &str = "human";
/// What the strategy `human` is called at the table, where that word means a person.
pub const HUMAN_BOT: &str = "human-bot";
/// Two bots that stall are stopped here, while their record is still small enough to read back.
const MAX_ROLLS: u32 = 10_000;
/// After this many tied opening throws a coin decides, since dice with one face always tie.
const MAX_TIES: u64 = 20;

/// Each throw depends only on the seed, the seat and how many it has made, so undoing a move does
/// not change the dice.
#[derive(Clone, Debug)]
pub struct Session {
    record: Record,
    seed: u64,
    /// The game at the record's end, while a roll is thrown and not yet played.
    waiting: Option<GameState>,
}

/// The dice after some number of throws by each seat.
struct TableDice {
    seed: u64,
    throws: BySeat<u32>,
}

impl TableDice {
    fn stream(&self, seat: Seat, purpose: Purpose) -> Rng {
        Rng::keyed(
            Key::new(self.seed, &["table", &seat.to_string()]).numbered(self.throws[seat].into()),
            purpose,
        )
    }
}

impl DiceSource for TableDice {
    fn throw(&mut self, rules: &Rules, position: &Position) -> Roll {
        rules.cup_at(position).throw(&mut self.stream(position.mover(), Purpose::Dice))
    }

    fn toss(&mut self, coin: Coin, seat: Seat) -> bool {
        self.stream(seat, Purpose::Coin).beats(coin.odds)
    }
}

/// A seed that is short enough to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// What a person is called in a game.
pub const PERSON_NAME: &str = "Player";

/// What to call two players, given the label of each that is a bot.
pub fn player_names(bots: [Option<&str>; 2]) -> [String; 2] {
    let names = bots.map(|bot| bot.unwrap_or(PERSON_NAME));
    [0, 1].map(|place| {
        if names[0] == names[1] {
            format!("{} {}", names[place], place + 1)
        } else {
            names[place].into()
        }
    })
}

/// Whether a record's names show that a bot had this seat. A person is called plain "Player" only
/// against a bot.
pub fn is_bot(record: &Record, seat: Seat) -> bool {
    let stem = record.players[seat].split(['+', ' ']).next().unwrap_or_default();
    let is_built_in = CATALOGUE.built_ins.iter().any(|&(name, _)| name == stem && name != PERSON);
    is_built_in
        || stem == HUMAN_BOT
        || record.players[seat.other()] == PERSON_NAME && stem != PERSON_NAME
}

/// The throw for who sits as light, and so starts.
pub struct Opening {
    /// The first player's roll and the second's, if dice decided it.
    rolls: Option<[u8; 2]>,
    /// The first player's seat.
    pub seat: Seat,
}

impl Opening {
    pub fn throw(rules: &Rules, seed: u64) -> Self {
        let rng = &mut Rng::keyed(Key::new(seed, &["opening"]), Purpose::Dice);
        let cup = rules.cup(Seat::Light);
        let rolls = (0..MAX_TIES)
            .map(|_| [cup.throw(rng), cup.throw(rng)].map(Roll::value))
            .find(|[a, b]| a != b);
        let starts = rolls.map_or_else(|| rng.chance(0.5), |[first, second]| first > second);
        Self { rolls, seat: if starts { Seat::Light } else { Seat::Dark } }
    }

    /// An opening without a throw, because the first player has asked for this seat.
    pub fn agreed(seat: Seat) -> Self {
        Self { rolls: None, seat }
    }

    /// Arranges a value of the first player and one of the second by their seats.
    pub fn seated<T>(&self, [first, second]: [T; 2]) -> BySeat<T> {
        BySeat(if self.seat == Seat::Light { [first, second] } else { [second, first] })
    }

    pub fn in_words(&self, [first, second]: &[String; 2]) -> String {
        let thrown = self
            .rolls
            .map(|[a, b]| format!("Opening throw: {first} rolls {a} and {second} rolls {b}. "));
        format!(
            "{}{} starts, as light.",
            thrown.unwrap_or_default(),
            self.seated([first, second])[Seat::Light]
        )
    }
}

impl Session {
    /// Plays on from the end of a record, which may be empty.
    pub fn new(record: Record, seed: u64) -> Self {
        let mut session = Self { record, seed, waiting: None };
        session.throw_gamble_die();
        session
    }

    /// Whether playing on could give this longer game, whose rolls must then be this seed's.
    pub fn could_reach(&self, other: &Record) -> bool {
        let mut session = self.clone();
        other.continues(&self.record)
            && other.played()[self.record.played().len()..].iter().all(|played| {
                session.roll();
                session.turn().is_some_and(|turn| turn.roll() == played.roll)
                    && session.choose(played.choice, None).is_ok()
            })
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The side that has to roll or choose, or `None` once the game has ended.
    pub fn mover(&self) -> Option<Seat> {
        let now = self.record.now();
        now.position.turn().filter(|_| self.waiting.is_some() || now.total_rolls() < MAX_ROLLS)
    }

    /// The roll that waits to be played.
    pub fn turn(&self) -> Option<Turn<'_>> {
        Some(self.waiting.as_ref()?.turn(self.record.rules()))
    }

    fn dice(&self) -> TableDice {
        TableDice { seed: self.seed, throws: self.record.now().rolls }
    }

    /// The game at the record's end, with this roll waiting if there is one.
    fn state(&self, roll: Option<Roll>) -> GameState {
        let mut state = GameState::new(self.record.now().position, MAX_ROLLS);
        if let Some(roll) = roll {
            state.set_roll(self.record.rules(), roll);
        }
        state
    }

    /// Throws the main dice, unless a roll is waiting or the game has ended.
    pub fn roll(&mut self) {
        if self.waiting.is_none() && self.mover().is_some() {
            let mut state = self.state(None);
            state.throw(self.record.rules(), Throw::USUAL, &mut self.dice());
            self.waiting = Some(state);
        }
    }

    /// `piece` picks among like pieces that could make the move. A gamble's die is thrown at once.
    pub fn choose(&mut self, choice: Choice, piece: Option<usize>) -> Result<()> {
        let turn = self.turn().filter(|turn| turn.choices().contains(choice));
        let roll = turn.ok_or_else(|| Error::input("that is not a legal choice now"))?.roll();
        self.record.push(roll, choice, piece);
        self.waiting = None;
        self.throw_gamble_die();
        Ok(())
    }

    fn throw_gamble_die(&mut self) {
        if let Some(roll) = self.record.gambled() {
            let mut state = self.state(Some(roll));
            let throw = state.play(self.record.rules(), Choice::GAMBLE);
            state.throw(self.record.rules(), throw, &mut self.dice());
            self.waiting = Some(state);
        }
    }

    /// What a bot would play with the waiting roll.
    pub fn ask(&self, bot: &mut impl Bot) -> Result<Choice> {
        let turn = self.turn().ok_or_else(|| Error::input("no roll is waiting to be played"))?;
        if turn.choices().is_forced() {
            return Ok(turn.choices().first());
        }
        let who = self.record.who(turn.seat());
        match bot.choose(&turn, &mut self.dice().stream(turn.seat(), Purpose::Bot)) {
            Ok(choice) if turn.choices().contains(choice) => Ok(choice),
            Ok(_) => Err(Error::failure(format!("{who} made a choice that is not legal"))),
            Err(fault) => Err(Error::failure(format!("{who} cannot choose: {fault}"))),
        }
    }

    /// The last turn that one of these seats had something to play in.
    pub fn last_turn_of(&self, seats: BySeat<bool>) -> Option<usize> {
        self.record.turns().rposition(|(turn, _)| seats[turn.seat()] && !turn.is_lost())
    }

    /// Goes back to the last turn of these seats, with its roll waiting again. Tells whether there
    /// was one.
    pub fn undo(&mut self, seats: BySeat<bool>) -> bool {
        let Some(index) = self.last_turn_of(seats) else { return false };
        let roll = self.record.played()[index].roll;
        self.record.truncate(index);
        self.waiting = Some(self.state(Some(roll)));
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn the_dice_and_the_opening_are_fair() {
        let variant = Variant::load("finkel").unwrap();
        let mut counts = [0.0_f64; 5];
        let mut starts = 0;
        for seed in 0..8000 {
            let mut session =
                Session::new(Record::from_turns(variant.clone(), Default::default(), &[]), seed);
            session.roll();
            counts[usize::from(session.turn().unwrap().roll().value())] += 1.0;
            starts += i32::from(Opening::throw(variant.rules(), seed).seat == Seat::Light);
        }
        for (count, expected) in counts.into_iter().zip([500.0_f64, 2000.0, 3000.0, 2000.0, 500.0])
        {
            assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{counts:?}");
        }
        assert!((starts - 4000).abs() < 180, "{starts}");
    }
}
