//! A game as it was played: its rules, its players, and each roll and choice.

mod destination;
mod file;
mod royalur;

pub use destination::{Destination, numbered};
pub use file::Notation;
use serde_json::{Value, json};

use super::moment::Moment;
use crate::game::{BySeat, Choice, Roll, Rules, Seat, Turn};
use crate::text::{counted, joined, printable};
use crate::tournament::Recalled;
use crate::variant::Variant;

#[derive(Clone, Debug)]
pub struct Record {
    pub variant: Variant,
    pub players: BySeat<String>,
    played: Vec<Played>,
    /// The moment before each turn, and the one after the last.
    moments: Vec<Moment>,
    /// The seat whose bot faulted after the last turn, and so lost.
    forfeited_by: Option<Seat>,
    /// The seat that gave the game up after the last turn.
    resigned_by: Option<Seat>,
}

#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub roll: Roll,
    pub choice: Choice,
    /// Which of the mover's pieces moved.
    pub piece: Option<usize>,
}

impl Record {
    /// `turns` has an entry for each turn that `GameLoop::play` shows its watcher, so a gamble
    /// makes two.
    ///
    /// # Panics
    /// If they are not a game under these rules.
    pub fn from_turns(variant: Variant, players: [String; 2], turns: &[(Roll, Choice)]) -> Self {
        let players = BySeat(players.map(|name| printable(&name)));
        let moments = vec![Moment::start(variant.rules())];
        let mut record = Self {
            variant,
            players,
            played: Vec::new(),
            moments,
            forfeited_by: None,
            resigned_by: None,
        };
        for &(roll, choice) in turns {
            record.push(roll, choice, None);
        }
        record
    }

    /// A game of a tournament.
    pub fn recalled(game: Recalled) -> Self {
        let mut record = Self::from_turns(game.variant, game.players, &game.turns);
        if game.forfeit {
            record.forfeit();
        }
        record
    }

    pub fn rules(&self) -> &Rules {
        self.variant.rules()
    }

    pub fn played(&self) -> &[Played] {
        &self.played
    }

    /// The moment after this many turns.
    pub fn moment(&self, turns: usize) -> &Moment {
        &self.moments[turns]
    }

    pub fn now(&self) -> &Moment {
        self.moment(self.played.len())
    }

    /// A turn, counted from 0, and what was chosen.
    pub fn turn(&self, index: usize) -> (Turn<'_>, Choice) {
        let Played { roll, choice, .. } = self.played[index];
        (Turn::new(self.rules(), &self.moments[index].position, roll), choice)
    }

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

    /// The roll that was gambled, if its die is the next thing to be thrown.
    pub fn gambled(&self) -> Option<Roll> {
        self.played.last().filter(|last| last.choice == Choice::GAMBLE).map(|last| last.roll)
    }

    /// The choice must be legal. `piece` picks among like pieces that could make the move.
    pub(super) fn push(&mut self, roll: Roll, choice: Choice, piece: Option<usize>) {
        let now = self.now();
        let turn = self.rules().turn(&now.position, roll).expect("the game is not over");
        let piece = now.mover(&turn, choice, piece);
        self.moments.push(now.after(&turn, choice, piece));
        self.played.push(Played { roll, choice, piece });
        self.forfeited_by = None;
        self.resigned_by = None;
    }

    pub(super) fn truncate(&mut self, turns: usize) {
        self.played.truncate(turns);
        self.moments.truncate(turns + 1);
        self.forfeited_by = None;
        self.resigned_by = None;
    }

    /// Follows another record of the same game, which since the last call has either gone on or
    /// gone back.
    pub fn catch_up(&mut self, other: &Self) {
        self.truncate(other.played.len());
        for played in &other.played[self.played.len()..] {
            self.push(played.roll, played.choice, played.piece);
        }
    }

    /// The side to move loses by a fault. Playing on takes that back.
    pub fn forfeit(&mut self) {
        self.forfeited_by = self.now().position.turn();
    }

    /// A side gives up, unless the game is over. Playing on takes that back.
    fn resign(&mut self, seat: Seat) {
        self.resigned_by = self.now().position.turn().map(|_| seat);
    }

    pub fn winner(&self) -> Option<Seat> {
        self.forfeited_by.or(self.resigned_by).map(Seat::other).or(self.now().position.winner())
    }

    /// As in `games.csv`, this counts a roll that was thrown and then forfeited.
    fn rolls(&self) -> u32 {
        let has_unplayed_roll = self.forfeited_by.is_some() && self.gambled().is_none();
        self.now().total_rolls() + u32::from(has_unplayed_roll)
    }

    /// A player's name and seat, as in "greedy (dark)".
    pub fn who(&self, seat: Seat) -> String {
        format!("{} ({seat})", self.players[seat])
    }

    /// A turn as in "greedy (dark) rolls 2: 5 to 7 (B3), captures".
    pub fn turn_in_words(&self, index: usize) -> String {
        let (turn, choice) = self.turn(index);
        let missed = |seat: Seat| format!(". {} misses a turn", self.who(seat));
        format!(
            "{} {}: {}{}",
            self.who(turn.seat()),
            roll_in_words(turn.roll()),
            turn.in_words(choice),
            joined(turn.missed_turns(choice).into_iter().map(missed), "")
        )
    }

    /// How the game stands at its end, as a sentence.
    pub fn result(&self) -> String {
        let position = &self.now().position;
        let rolls = counted(self.rolls(), "roll");
        if let Some(loser) = self.forfeited_by.or(self.resigned_by) {
            let verb = if self.resigned_by.is_some() { "resigns" } else { "forfeits" };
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

    pub fn to_json(&self) -> Value {
        let turn = |(turn, choice): (Turn<'_>, Choice)| {
            let played = turn.action(choice).as_move();
            json!({
                "seat": turn.seat().to_string(),
                "roll": turn.roll().value(),
                "gambled": turn.roll().is_converted(),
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
            "forfeited_by": self.forfeited_by.map(|seat| seat.to_string()),
            "resigned_by": self.resigned_by.map(|seat| seat.to_string()),
            "rolls": self.rolls(),
            "turns": self.turns().map(turn).collect::<Value>(),
        })
    }
}

/// The words for a roll that follow a player's name, as in "rolls 2".
pub fn roll_in_words(roll: Roll) -> String {
    match (roll.is_converted(), roll.value()) {
        (false, value) => format!("rolls {value}"),
        (true, 0) => "loses the gamble".into(),
        (true, value) => format!("wins the gamble, for {value}"),
    }
}
