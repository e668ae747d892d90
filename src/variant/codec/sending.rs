//! Where a piece is sent, written like `waiting` or `back 3`.

use schemars::{Schema, json_schema};
use toml::Value;

use super::{Codec, Context, Control};
use crate::game::{Captured, Go, MAX_STEPS, Setup};
use crate::input::{self, Node, Problem, Problems};
use crate::text::{folded, joined, quoted, suggestion};

/// A way of writing a value. A word that ends in ` N` takes a number of steps.
type Form<T> = (&'static str, fn(u8) -> T);

/// A codec that is only a list of forms.
pub struct Forms<T: 'static>(&'static [Form<T>]);

pub const CAPTURED: Forms<Captured> = Forms(&[
    ("waiting", |_| Captured::Waiting),
    ("swap", |_| Captured::Swap),
    ("back N", Captured::Back),
    ("step N", Captured::Step),
]);

pub const GO: Forms<Go> = Forms(&[
    ("waiting", |_| Go::Waiting),
    ("home", |_| Go::Home),
    ("step N", Go::Step),
    ("back N", Go::Back),
    ("forward N", Go::Forward),
]);

impl<T> Forms<T> {
    fn parse(&self, node: &Node) -> Result<T, Problem> {
        let text = folded(node.text()?);
        let (word, number) =
            text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
        let number = number.trim_start();
        let form = self.0.iter().find(|(form, _)| form.trim_end_matches(" N") == word);
        match form {
            Some((form, value)) if form.ends_with(" N") => {
                let number = node.holding(input::Value::Text(number.into()));
                let number = Node { name: format!("N in {form}"), ..number };
                Ok(value(number.whole(1..=MAX_STEPS as u8)?))
            }
            Some((_, value)) if number.is_empty() => Ok(value(0)),
            _ => {
                let forms: Vec<&str> = self.0.iter().map(|&(form, _)| form).collect();
                let cause = format!("{} is not a value of {}", quoted(&text), quoted(&node.name));
                Err(node.problem(cause).help(suggestion(&text, &forms)))
            }
        }
    }
}

impl<T: PartialEq + Send + Sync> Forms<T> {
    /// A value as it is written.
    pub fn text(&self, wanted: &T) -> String {
        let written = |(form, value): &Form<T>| {
            let number = (1..=MAX_STEPS as u8).find(|&number| value(number) == *wanted)?;
            Some(form.replace('N', &number.to_string()))
        };
        self.0.iter().find_map(written).unwrap_or_default()
    }
}

impl<T: PartialEq + Send + Sync> Codec for Forms<T> {
    type Value = T;

    fn read(&self, node: &Node, _: &Context<'_>) -> Result<T, Problems> {
        Ok(self.parse(node)?)
    }

    fn write(&self, value: &T, _: &Setup) -> Option<Value> {
        Some(self.text(value).into())
    }

    fn schema(&self) -> Schema {
        let forms =
            |number: &'static str| self.0.iter().map(move |(form, _)| form.replace('N', number));
        let pattern = format!("^({})$", joined(forms("[1-9][0-9]?"), "|"));
        json_schema!({ "type": "string", "pattern": pattern, "examples": Vec::from_iter(forms("3")) })
    }

    fn control(&self) -> Control {
        Control::Text
    }
}
