//! Values that depend on no other key.

use std::collections::BTreeSet;
use std::fmt::Display;

use schemars::json_schema;

use super::{Codec, Context, Control};
use crate::input::{Node, schema};

pub fn flag() -> Codec<bool> {
    let schema = json_schema!({ "type": "boolean" });
    Codec::new(Control::Flag, schema, |node, _| node.flag(), |&flag, _| flag)
}

pub fn whole<T>(least: T, most: T) -> Codec<T>
where
    T: Copy + Display + PartialOrd + TryFrom<u64> + Into<u32> + Send + Sync + 'static,
{
    Codec::new(
        Control::Number,
        schema::whole(least.into(), most.into()),
        move |node, _| node.whole(least..=most),
        |&number: &T, _| number.into(),
    )
}

/// A probability.
pub fn chance() -> Codec<f64> {
    Codec::new(Control::Text, schema::chance(), |node, _| node.chance(), |&chance, _| chance)
}

/// Text for people, which may not be empty.
pub fn prose() -> Codec<String> {
    let read = |node: &Node, _: &Context<'_>| match node.prose()? {
        text if text.is_empty() => Err(node.problem(format!("`{}` cannot be empty", node.name))),
        text => Ok(text),
    };
    let schema = json_schema!({ "type": "string", "minLength": 1 });
    Codec::new(Control::Text, schema, read, |text, _| text.clone())
}

/// Any of these words, or `none`.
pub fn word_list<T: Copy + Ord + Send + Sync>(
    meanings: &'static [(&str, T)],
) -> Codec<BTreeSet<T>> {
    let words = schema::words(meanings.iter().map(|&(word, _)| word));
    Codec::new(
        Control::List,
        json_schema!({ "anyOf": [{ "type": "array", "items": words }, { "type": "string" }] }),
        |node, _| match node.is_word("none") {
            true => Ok(BTreeSet::new()),
            false => node.items()?.iter().map(|item| item.word(meanings)).collect(),
        },
        |chosen: &BTreeSet<T>, _| {
            let named = meanings.iter().filter(|(_, value)| chosen.contains(value));
            named.map(|&(word, _)| word).collect::<Vec<_>>()
        },
    )
}

/// One of these words.
pub fn word<T: Copy + PartialEq + Send + Sync>(meanings: &'static [(&str, T)]) -> Codec<T> {
    let words: Vec<&str> = meanings.iter().map(|&(word, _)| word).collect();
    Codec {
        schema: schema::words(&words),
        control: Control::Word { words },
        read: Box::new(|node, _| Ok(node.word(meanings)?)),
        write: Box::new(|wanted, _| {
            meanings.iter().find(|(_, value)| value == wanted).map(|&(word, _)| word.into())
        }),
    }
}
