//! Values that depend on no other key.

use std::fmt::Display;

use schemars::{Schema, json_schema};
use toml::Value;

use super::{Codec, Context, Control};
use crate::game::Setup;
use crate::input::{Node, Problems, schema};

pub struct Flag;

impl Codec for Flag {
    type Value = bool;

    fn read(&self, node: &Node, _: &Context<'_>) -> Result<bool, Problems> {
        Ok(node.flag()?)
    }

    fn write(&self, &flag: &bool, _: &Setup) -> Option<Value> {
        Some(flag.into())
    }

    fn schema(&self) -> Schema {
        json_schema!({ "type": "boolean" })
    }

    fn control(&self) -> Control {
        Control::Flag
    }
}

/// A whole number from the first to the second.
pub struct Whole<T>(pub T, pub T);

impl<T> Codec for Whole<T>
where
    T: Copy + Display + PartialOrd + TryFrom<u64> + Into<u32> + Send + Sync + 'static,
{
    type Value = T;

    fn read(&self, node: &Node, _: &Context<'_>) -> Result<T, Problems> {
        Ok(node.whole(self.0..=self.1)?)
    }

    fn write(&self, &number: &T, _: &Setup) -> Option<Value> {
        Some(number.into().into())
    }

    fn schema(&self) -> Schema {
        schema::whole(self.0.into(), self.1.into())
    }

    fn control(&self) -> Control {
        Control::Number
    }
}

/// A probability.
pub struct Chance;

impl Codec for Chance {
    type Value = f64;

    fn read(&self, node: &Node, _: &Context<'_>) -> Result<f64, Problems> {
        Ok(node.chance()?)
    }

    fn write(&self, &chance: &f64, _: &Setup) -> Option<Value> {
        Some(chance.into())
    }

    fn schema(&self) -> Schema {
        schema::chance()
    }

    fn control(&self) -> Control {
        Control::Text
    }
}

/// Text for people, which may not be empty.
pub struct Prose;

impl Codec for Prose {
    type Value = String;

    fn read(&self, node: &Node, _: &Context<'_>) -> Result<String, Problems> {
        match node.prose()? {
            text if text.is_empty() => {
                Err(node.problem(format!("`{}` cannot be empty", node.name)).into())
            }
            text => Ok(text),
        }
    }

    fn write(&self, text: &String, _: &Setup) -> Option<Value> {
        Some(text.as_str().into())
    }

    fn schema(&self) -> Schema {
        json_schema!({ "type": "string", "minLength": 1 })
    }

    fn control(&self) -> Control {
        Control::Text
    }
}

/// One of these words.
pub struct Word<T: 'static>(pub &'static [(&'static str, T)]);

impl<T> Word<T> {
    fn words(&self) -> Vec<&'static str> {
        self.0.iter().map(|&(word, _)| word).collect()
    }
}

impl<T: Copy + PartialEq + Send + Sync> Codec for Word<T> {
    type Value = T;

    fn read(&self, node: &Node, _: &Context<'_>) -> Result<T, Problems> {
        Ok(node.word(self.0)?)
    }

    fn write(&self, wanted: &T, _: &Setup) -> Option<Value> {
        self.0.iter().find(|(_, value)| value == wanted).map(|&(word, _)| word.into())
    }

    fn schema(&self) -> Schema {
        json_schema!({ "enum": self.words() })
    }

    fn control(&self) -> Control {
        Control::Word { words: self.words() }
    }
}

/// A value whose key may be absent.
pub struct Optional<C>(pub C);

impl<C: Codec> Codec for Optional<C> {
    type Value = Option<C::Value>;

    fn read(&self, node: &Node, context: &Context<'_>) -> Result<Self::Value, Problems> {
        self.0.read(node, context).map(Some)
    }

    fn write(&self, value: &Self::Value, setup: &Setup) -> Option<Value> {
        self.0.write(value.as_ref()?, setup)
    }

    fn schema(&self) -> Schema {
        self.0.schema()
    }

    fn control(&self) -> Control {
        // The empty word leaves the key out, which a tick box could not.
        match self.0.control() {
            Control::Flag => Control::Word { words: vec!["", "true", "false"] },
            Control::Word { words } => Control::Word { words: [vec![""], words].concat() },
            control => control,
        }
    }
}

/// As [`Optional`], with a word that stands for its absence and so drops an inherited value. A key
/// that has the word as its default is left out when written.
pub struct OrWord<C>(pub &'static str, pub C);

impl<C: Codec> Codec for OrWord<C> {
    type Value = Option<C::Value>;

    fn read(&self, node: &Node, context: &Context<'_>) -> Result<Self::Value, Problems> {
        if node.is_word(self.0) { Ok(None) } else { self.1.read(node, context).map(Some) }
    }

    fn write(&self, value: &Self::Value, setup: &Setup) -> Option<Value> {
        value.as_ref().map_or(Some(self.0.into()), |value| self.1.write(value, setup))
    }

    fn schema(&self) -> Schema {
        schema::or_word(self.0, self.1.schema())
    }

    fn control(&self) -> Control {
        self.1.control()
    }
}
