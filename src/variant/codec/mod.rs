//! The kinds of value that a key can have. Each knows how it is read, written, described and
//! edited.

mod board;
mod dice;
mod plain;
mod sending;
mod tables;

pub use board::{BoardText, RouteText, SquareList, StartList, StepList};
pub use dice::{Conversions, DiceText, RollList};
pub use plain::{Chance, Flag, Optional, OrWord, Prose, Whole, Word};
use schemars::Schema;
pub use sending::{CAPTURED, GO};
use serde::Serialize;
pub use tables::{Section, Sections};

use super::key::FormField;
use crate::game::{Board, Setup};
use crate::input::{Node, Problems, Table, latest};

pub trait Codec: Send + Sync + 'static {
    type Value: 'static;

    fn read(&self, node: &Node, context: &Context<'_>) -> Result<Self::Value, Problems>;

    /// `None` leaves the key out.
    fn write(&self, value: &Self::Value, setup: &Setup) -> Option<toml::Value>;

    /// It covers the plain spellings of what [`Self::read`] takes.
    fn schema(&self) -> Schema;

    fn control(&self) -> Control;
}

/// How the workshop's form lets a value be edited.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Control {
    Flag,
    Number,
    Text,
    /// Numbers with commas between them.
    List,
    /// Entries like `1=5`, with commas between them.
    Pairs,
    /// A name, or pairs.
    Dice,
    Word {
        words: Vec<&'static str>,
    },
    /// A table that may be absent.
    Table {
        fields: Vec<FormField>,
    },
    /// Any number of tables.
    Tables {
        fields: Vec<FormField>,
    },
}

/// What a value may depend on.
pub struct Context<'a> {
    /// The rules of the keys before this one. The others, and any that were faulty, are blank.
    pub earlier: &'a Setup,
    /// The file's top-level keys, for blaming the right one.
    pub top: &'a Table,
}

impl<'a> Context<'a> {
    /// `None` if its key was faulty.
    pub fn board(&self) -> Option<&'a Board> {
        Some(&self.earlier.board).filter(|board| board.rows() > 0)
    }

    /// Of these top-level keys, the one given last.
    pub fn latest(&self, keys: &[&str]) -> Option<&'a Node> {
        latest(self.top, keys)
    }
}
