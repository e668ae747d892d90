//! The file in which the page saves all of a playtester's games. docs/sharing.md describes it.

use serde::Deserialize;

use super::Record;
use crate::error::{Error, Result};
use crate::text::printable;

const FORMAT: u32 = 1;
const MARK: &str = "\"playtests\"";
const BEST_RATING: u8 = 5;

/// A game, with what the page noted of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Playtest {
    /// Its rules and its turns.
    pub record: Record,
    /// The seconds that each turn took, where a person played it and it was timed.
    pub seconds: Vec<Option<f64>>,
    /// From 1 to 5.
    pub rating: Option<u8>,
    /// What the player wrote of it.
    pub remark: String,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Deserialize)]
struct File {
    playtests: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    record: String,
    #[serde(default)]
    seconds: Vec<Option<f64>>,
    rating: Option<u8>,
    #[serde(default)]
    remark: String,
}

impl From<Record> for Playtest {
    fn from(record: Record) -> Self {
        Self { record, seconds: Vec::new(), rating: None, remark: String::new() }
    }
}

impl Playtest {
    /// Whether this text is meant to be a file of playtests, whole or not.
    pub(crate) fn is_in(text: &str) -> bool {
        text.trim_start().starts_with('{') && text.contains(MARK)
    }

    /// Reads the text of a file of playtests. Errors call it `label`.
    ///
    /// # Errors
    /// If it is damaged, or a game in it is not whole and legal.
    pub fn read_all(label: &str, text: &str) -> Result<Vec<Self>> {
        let damaged = |cause: serde_json::Error| {
            Error::input(format!(
                "{label} is damaged or cut short: {}",
                printable(&cause.to_string())
            ))
        };
        let Version { format } = serde_json::from_str(text).map_err(damaged)?;
        if format > FORMAT {
            return Err(Error::input(format!(
                "{label} has format {format}, and this urlab reads up to {FORMAT}: use a newer urlab"
            )));
        }
        let File { playtests } = serde_json::from_str(text).map_err(damaged)?;
        (1..)
            .zip(playtests)
            .map(|(number, entry)| entry.checked(&format!("game {number} of {label}")))
            .collect()
    }
}

impl Entry {
    fn checked(self, label: &str) -> Result<Playtest> {
        let Self { record, seconds, rating, remark } = self;
        let record = Record::from_bytes(label, record.as_bytes())?;
        if rating.is_some_and(|rating| !(1..=BEST_RATING).contains(&rating)) {
            return Err(Error::input(format!(
                "the rating of {label} must be from 1 to {BEST_RATING}"
            )));
        }
        if seconds.len() > record.played().len() || seconds.iter().flatten().any(|&time| time < 0.0)
        {
            return Err(Error::input(format!(
                "the seconds of {label} must be one time of 0 or more for each turn"
            )));
        }
        Ok(Playtest { record, seconds, rating, remark: printable(remark.trim()) })
    }
}
