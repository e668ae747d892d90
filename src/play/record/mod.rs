//! A game as it was played: its rules, its players, and each roll and choice.

mod disk;
mod file;
mod royalur;

#[cfg(feature = "cli")]
pub use file::Notation;
use serde_json::{Value, json};

use super::Moment;
use crate::game::{BySeat, Choice, Position, Roll, Rules, Seat, Turn};
use crate::text::{counted, joined, printable};
use crate::variant::Variant;

/// A game's rules, its players, and each roll and choice. A [`Session`](super::Session) makes one.
///
/// ```
/// use urlab::play::{Record, Session};
///
/// let mut session = Session::new(Record::new(urlab::Variant::load("finkel")?, ["Ann", "Bob"]), 1);
/// let choice = session.roll().unwrap().choices().first();
/// session.choose(choice)?;
/// let record = Record::from_bytes("game.toml", session.record().to_toml().as_bytes())?;
/// assert!(record.turn_in_words(0).starts_with("Ann (light) rolls"));
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) variant: Variant,
    pub(crate) players: BySeat<String>,
    played: Vec<Played>,
    /// The moment before each turn, and the one after the last.
    moments: Vec<Moment>,
    /// The seat that lost after the last turn without the game being played out, and how.
    conceded: Option<(Seat, Concession)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Concession {
    Forfeit,
    Resignation,
}

#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub roll: Roll,
    pub choice: Choice,
    /// Which of the mover's pieces moved.
    #[cfg_attr(not(feature = "app"), allow(dead_code, reason = "the front ends read it"))]
    pub piece: Option<usize>,
}

impl Record {
    /// A game with no turns yet, between light and dark.
    pub fn new(variant: Variant, players: [impl AsRef<str>; 2]) -> Self {
        let players = BySeat(players.map(|name| printable(name.as_ref())));
        let moments = vec![Moment::start(variant.rules())];
        Self { variant, players, played: Vec::new(), moments, conceded: None }
    }

    /// The variant that it was played under.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// That variant's rules.
    pub fn rules(&self) -> &Rules {
        self.variant.rules()
    }

    /// The name of a seat's player.
    pub fn player(&self, seat: Seat) -> &str {
        &self.players[seat]
    }

    /// The position after the last turn.
    pub fn position(&self) -> &Position {
        &self.now().position
    }

    pub(crate) fn played(&self) -> &[Played] {
        &self.played
    }

    /// The moment after this many turns.
    pub(crate) fn moment(&self, turns: usize) -> &Moment {
        &self.moments[turns]
    }

    pub(crate) fn now(&self) -> &Moment {
        self.moment(self.played.len())
    }

    /// A turn, counted from 0, and what was chosen.
    ///
    /// # Panics
    /// If there is no such turn.
    pub fn turn(&self, index: usize) -> (Turn<'_>, Choice) {
        let Played { roll, choice, .. } = self.played[index];
        (Turn::new(self.rules(), &self.moments[index].position, roll), choice)
    }

    /// Each turn and what was chosen. A follow-up, such as a gamble's roll, is a turn of its own.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = (Turn<'_>, Choice)> + ExactSizeIterator {
        (0..self.played.len()).map(|index| self.turn(index))
    }

    /// Whether this is the other's game, as far as that goes.
    pub fn continues(&self, other: &Self) -> bool {
        let turns = |record: &Self| {
            let played = record.played.iter().take(other.played.len());
            played.map(|played| (played.roll, played.choice)).collect::<Vec<_>>()
        };
        turns(self) == turns(other) && self.rules().cache_key(true) == other.rules().cache_key(true)
    }

    /// The choice must be legal. `piece` picks among like pieces that could make the move.
    pub(crate) fn push(&mut self, roll: Roll, choice: Choice, piece: Option<usize>) {
        let now = self.now();
        let turn = self.rules().turn(&now.position, roll).expect("the game is not over");
        let piece = now.mover(&turn, choice, piece);
        self.moments.push(now.after(&turn, choice, piece));
        self.played.push(Played { roll, choice, piece });
        self.conceded = None;
    }

    /// Plays the turns again, each with the piece that is given for it if that one can make the move.
    #[cfg(feature = "app")]
    pub(crate) fn renumber(&mut self, mut pieces: impl Iterator<Item = Option<usize>>) {
        let conceded = self.conceded;
        let played = self.played.clone();
        self.truncate(0);
        for Played { roll, choice, .. } in played {
            self.push(roll, choice, pieces.next().flatten());
        }
        self.conceded = conceded;
    }

    pub(super) fn truncate(&mut self, turns: usize) {
        self.played.truncate(turns);
        self.moments.truncate(turns + 1);
        self.conceded = None;
    }

    /// Follows another record of the same game, which since the last call has either gone on or
    /// gone back.
    #[cfg(feature = "cli")]
    pub(crate) fn catch_up(&mut self, other: &Self) {
        self.truncate(other.played.len());
        for played in &other.played[self.played.len()..] {
            self.push(played.roll, played.choice, played.piece);
        }
    }

    /// The side to move loses by a fault. Playing on takes that back.
    pub(crate) fn forfeit(&mut self) {
        self.conceded = self.position().turn().map(|seat| (seat, Concession::Forfeit));
    }

    /// A side gives up, unless the game is over. Playing on takes that back.
    fn resign(&mut self, seat: Seat) {
        self.conceded = self.position().turn().map(|_| (seat, Concession::Resignation));
    }

    fn conceded_by(&self, how: Concession) -> Option<Seat> {
        self.conceded.filter(|&(_, concession)| concession == how).map(|(seat, _)| seat)
    }

    /// The seat whose bot faulted after the last turn, and so lost.
    pub fn forfeited_by(&self) -> Option<Seat> {
        self.conceded_by(Concession::Forfeit)
    }

    /// The seat that gave the game up after the last turn.
    pub fn resigned_by(&self) -> Option<Seat> {
        self.conceded_by(Concession::Resignation)
    }

    /// `None` if the game is unfinished.
    pub fn winner(&self) -> Option<Seat> {
        self.conceded.map(|(loser, _)| loser.other()).or(self.position().winner())
    }

    /// The game's length. As in `games.csv`, this counts a roll that was thrown and then forfeited.
    pub fn rolls(&self) -> u32 {
        let has_unplayed_roll = self.forfeited_by().is_some() && self.needs_throw();
        self.now().total_rolls() + u32::from(has_unplayed_roll)
    }

    /// Whether the next turn starts with a throw of the main dice.
    pub(super) fn needs_throw(&self) -> bool {
        self.now().due.starts_roll() && self.rules().throws_due(self.position()) > 0
    }

    /// A player's name and seat, as in "greedy (dark)".
    pub(crate) fn who(&self, seat: Seat) -> String {
        format!("{} ({seat})", self.players[seat])
    }

    /// A turn as in "greedy (dark) rolls 2: 5 to 7 (B3), captures".
    ///
    /// # Panics
    /// If there is no such turn.
    pub fn turn_in_words(&self, index: usize) -> String {
        let (turn, choice) = self.turn(index);
        let missed = |seat: Seat| format!(". {} misses a turn", self.who(seat));
        format!(
            "{} {}: {}{}",
            self.who(turn.seat()),
            turn.roll().in_words(),
            turn.in_words(choice),
            joined(turn.missed_turns(choice).into_iter().map(missed), "")
        )
    }

    /// How the game stands at its end, as a sentence.
    pub fn result(&self) -> String {
        let position = self.position();
        let rolls = counted(self.rolls(), "roll");
        if let Some((loser, how)) = self.conceded {
            let verb = if how == Concession::Resignation { "resigns" } else { "forfeits" };
            return format!(
                "{} {verb} after {rolls}, so {} wins.",
                self.who(loser),
                self.who(loser.other())
            );
        }
        let Some(winner) = position.winner() else {
            return format!("The game is unfinished after {rolls}.");
        };
        let net = self.rules().net_counters(position, winner);
        let counters = self.rules().has_betting().then(|| {
            let change = match net {
                0 => "as many as".into(),
                1.. => format!("{net} more than"),
                _ => format!("{} fewer than", -net),
            };
            format!(
                ", and has {}, {change} before the game",
                counted(position.purse(winner), "counter")
            )
        });
        format!("{} wins after {rolls}{}.", self.who(winner), counters.unwrap_or_default())
    }

    /// The game as `urlab replay --json` gives it.
    pub fn to_json(&self) -> Value {
        let turn = |(turn, choice): (Turn<'_>, Choice)| {
            let played = turn.action(choice).as_move();
            json!({
                "seat": turn.seat().to_string(),
                "roll": (turn.roll().notation() != "-").then(|| turn.roll().value()),
                "gambled": !turn.roll().starts_roll(),
                "move": turn.in_words(choice),
                "action": turn.action(choice).name(),
                "from": played.map(|played| played.from),
                "to": played.map(|played| played.to),
                "captures": turn.captures(choice),
                "position": turn.outcome_notation(choice),
            })
        };
        json!({
            "variant": self.variant.label(),
            "light": self.players[Seat::Light],
            "dark": self.players[Seat::Dark],
            "winner": self.winner().map(|seat| seat.to_string()),
            "forfeited_by": self.forfeited_by().map(|seat| seat.to_string()),
            "resigned_by": self.resigned_by().map(|seat| seat.to_string()),
            "rolls": self.rolls(),
            "turns": self.turns().map(turn).collect::<Value>(),
        })
    }
}

impl From<crate::Recalled> for Record {
    fn from(game: crate::Recalled) -> Self {
        let mut record = Self::new(game.variant, game.players);
        for (roll, choice) in game.turns {
            record.push(roll, choice, None);
        }
        if game.forfeit {
            record.forfeit();
        }
        record
    }
}
