//! A game as the text that the page keeps: its record, with what it needs to go on as it was.

use serde::{Deserialize, Serialize};
use toml::Table;

use super::game::Game;
use crate::error::Result;
use crate::game::{BySeat, Seat};
use crate::play::{Record, Session, foreign};

/// It is kept in the record's `[end]`, where other readers pass over it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Notes {
    /// It is text because TOML's integers cannot hold every seed.
    seed: Option<String>,
    light_bot: Option<String>,
    dark_bot: Option<String>,
    /// Whether the side to move has thrown. The seed decides what.
    has_rolled: bool,
    /// Whether the side that moved last has yet to end its turn.
    is_ending_turn: bool,
    opening: Option<String>,
    /// A digit for each turn, in base 16: which of several like pieces moved.
    pieces: String,
}

impl Notes {
    fn read(record: &[u8]) -> Option<Self> {
        let mut keys: Table = foreign::decode("", record).ok()?.parse().ok()?;
        keys.remove("end")?.try_into().ok()
    }
}

impl Game {
    /// Reads any record. `new_seed` serves one that has none.
    pub fn read(bytes: &[u8], new_seed: impl FnOnce() -> u64) -> Result<Self> {
        let mut record = Record::from_bytes("the file", bytes)?;
        let notes = Notes::read(bytes).unwrap_or_default();
        record.renumber(notes.pieces.chars().map(|digit| Some(digit.to_digit(16)? as usize)));
        let seed = notes.seed.and_then(|seed| seed.parse().ok());
        let opening = notes.opening.unwrap_or_else(|| match seed {
            Some(_) => "Opened from a record.".into(),
            None => {
                "Opened from a record. It has no seed, so the dice from here on are new.".into()
            }
        });
        let mut session = Session::new(record, seed.unwrap_or_else(new_seed));
        if notes.has_rolled && seed.is_some() {
            session.roll();
        }
        let ending_turn = session.mover().map(Seat::other).filter(|_| notes.is_ending_turn);
        Ok(Self { session, bots: BySeat([notes.light_bot, notes.dark_bot]), opening, ending_turn })
    }

    pub fn to_toml(&self) -> String {
        let record = self.session.record();
        let [light_bot, dark_bot] = self.bots.0.clone();
        let digits =
            record.played().iter().map(|played| format!("{:x}", played.piece.unwrap_or(0)));
        let notes = Notes {
            seed: Some(self.session.seed().to_string()),
            light_bot,
            dark_bot,
            has_rolled: self.session.turn().is_some(),
            is_ending_turn: self.ending_turn.is_some(),
            opening: Some(self.opening.clone()),
            pieces: digits.collect(),
        };
        record.to_toml_with(&Table::try_from(notes).expect("these are plain keys"))
    }
}
