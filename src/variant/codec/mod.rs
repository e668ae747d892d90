//! The kinds of value that a key can have. Each knows how it is read, written, described and
//! edited.

mod board;
mod dice;
mod plain;
mod sending;
mod tables;

pub use board::{Spread, board, route, square_list, start_list, step_list};
pub use dice::{conversions, dice, roll_list};
pub use plain::{chance, flag, prose, whole, word, word_list};
use schemars::Schema;
pub use sending::{captured, go};
use serde::Serialize;
pub use tables::{section, sections};
use toml::Value;

use super::key::FormField;
use crate::game::{Board, Setup};
use crate::input::{Node, Problem, Problems, Table, latest, schema};

type Read<V> = dyn Fn(&Node, &Context<'_>) -> Result<V, Problems> + Send + Sync;
/// `None` leaves the key out.
pub type Write<V> = dyn Fn(&V, &Setup) -> Option<Value> + Send + Sync;

/// A kind of value, which is a `V` in the rules.
pub struct Codec<V> {
    pub control: Control,
    /// It covers the plain spellings of what `read` takes.
    pub schema: Schema,
    pub read: Box<Read<V>>,
    pub write: Box<Write<V>>,
}

impl<V: 'static> Codec<V> {
    /// One that is always written.
    fn new<E: Into<Problems>, W: Into<Value>>(
        control: Control,
        schema: Schema,
        read: impl Fn(&Node, &Context<'_>) -> Result<V, E> + Send + Sync + 'static,
        write: impl Fn(&V, &Setup) -> W + Send + Sync + 'static,
    ) -> Self {
        Self {
            control,
            schema,
            read: Box::new(move |node, context| read(node, context).map_err(E::into)),
            write: Box::new(move |value, setup| Some(write(value, setup).into())),
        }
    }

    /// The same, for a key that may be absent.
    pub fn optional(self) -> Codec<Option<V>> {
        let Self { control, schema, read, write } = self;
        Codec {
            // The empty word leaves the key out, which a tick box could not.
            control: match control {
                Control::Flag => Control::Word { words: vec!["", "true", "false"] },
                Control::Word { words } => Control::Word { words: [vec![""], words].concat() },
                control => control,
            },
            schema,
            read: Box::new(move |node, context| read(node, context).map(Some)),
            write: Box::new(move |value, setup| write(value.as_ref()?, setup)),
        }
    }

    /// The same, with a word that stands for no value and so drops an inherited one. A key that has
    /// the word as its default is left out when written.
    pub fn or_word(self, word: &'static str) -> Codec<Option<V>> {
        let Self { control, schema, read, write } = self;
        Codec {
            control,
            schema: schema::or_word(word, schema),
            read: Box::new(move |node, context| {
                (!node.is_word(word)).then(|| read(node, context)).transpose()
            }),
            write: Box::new(move |value, setup| {
                value.as_ref().map_or(Some(word.into()), |value| write(value, setup))
            }),
        }
    }
}

fn wholes_or_none(node: &Node, most: u8) -> Result<Vec<u8>, Problem> {
    if node.is_word("none") { Ok(Vec::new()) } else { node.wholes(0..=most) }
}

/// The schema of a list of whole numbers.
fn list_schema(least: u8, most: u8) -> Schema {
    schemars::json_schema!({ "type": "array", "items": schema::whole(least, most) })
}

/// How the workshop's form lets a value be edited.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Control {
    Flag,
    Number,
    #[default]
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
