//! Who sits where at the table, and what they are called.

use crate::game::{BySeat, Roll, Rules, Seat};
use crate::rng::{Key, Purpose, Rng};

/// What is typed in place of a strategy for a player who is not a bot.
pub const PERSON: &str = "human";
/// What the strategy `human` is called at the table, where that word means a person.
pub const HUMAN_BOT: &str = "human-bot";
/// The bot that a person meets unless they ask for another.
pub const USUAL_OPPONENT: &str = "expectimax";
/// After this many tied opening throws a coin decides, since dice with one face always tie.
const MAX_TIES: u64 = 20;
/// What a person is called in a game.
pub const PERSON_NAME: &str = "Player";

/// Cuts a random number down to a seed that is short enough to type again.
pub fn short_seed(random: u64) -> u64 {
    random % 1_000_000_000
}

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

/// The throw for who sits as light, and so starts.
pub struct Opening {
    /// The first player's roll and the second's, if dice decided it.
    rolls: Option<[u8; 2]>,
    /// The first player's seat.
    seat: Seat,
}

impl Opening {
    /// There is no throw if the first player has asked for a seat.
    pub fn new(rules: &Rules, seed: u64, wanted: Option<Seat>) -> Self {
        if let Some(seat) = wanted {
            return Self { rolls: None, seat };
        }
        let rng = &mut Rng::keyed(Key::new(seed, &["opening"]), Purpose::Dice);
        let cup = rules.cup(Seat::Light);
        let rolls = (0..MAX_TIES)
            .map(|_| [cup.throw(rng), cup.throw(rng)].map(Roll::value))
            .find(|[a, b]| a != b);
        let starts = rolls.map_or_else(|| rng.chance(0.5), |[first, second]| first > second);
        Self { rolls, seat: if starts { Seat::Light } else { Seat::Dark } }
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

#[test]
fn either_player_starts_as_often() {
    let variant = crate::Variant::load("finkel").unwrap();
    let starts = |&seed: &u64| Opening::new(variant.rules(), seed, None).seat == Seat::Light;
    let count = (0..8000).filter(starts).count();
    assert!(count.abs_diff(4000) < 180, "{count}");
}
