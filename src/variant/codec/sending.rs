//! Where a piece is sent, written like `waiting` or `back 3`.

use schemars::json_schema;

use super::{Codec, Control};
use crate::game::{Captured, Go, MAX_STEPS};
use crate::input::{self, Node, Problem};
use crate::text::{folded, joined, quoted, suggestion};

/// A way of writing a value. A word that ends in ` N` takes a number of steps.
type Form<T> = (&'static str, fn(u8) -> T);

pub fn captured() -> Codec<Captured> {
    codec(&[
        ("waiting", |_| Captured::Waiting),
        ("swap", |_| Captured::Swap),
        ("back N", Captured::Back),
        ("step N", Captured::Step),
    ])
}

pub fn go() -> Codec<Go> {
    codec(&[
        ("waiting", |_| Go::Waiting),
        ("home", |_| Go::Home),
        ("step N", Go::Step),
        ("back N", Go::Back),
        ("forward N", Go::Forward),
    ])
}

fn codec<T: PartialEq>(forms: &'static [Form<T>]) -> Codec<T> {
    let with = |number: &'static str| forms.iter().map(move |(form, _)| form.replace('N', number));
    let pattern = format!("^({})$", joined(with("[1-9][0-9]?"), "|"));
    let schema = json_schema!({ "type": "string", "pattern": pattern, "examples": Vec::from_iter(with("3")) });
    Codec::new(Control::Text, schema, |node, _| read(forms, node), |value, _| write(forms, value))
}

fn read<T>(forms: &[Form<T>], node: &Node) -> Result<T, Problem> {
    let text = folded(node.text()?);
    let (word, number) =
        text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let number = number.trim_start();
    match forms.iter().find(|(form, _)| form.trim_end_matches(" N") == word) {
        Some((form, value)) if form.ends_with(" N") => {
            let number = node.holding(input::Value::Text(number.into()));
            let number = Node { name: format!("N in {form}"), ..number };
            Ok(value(number.whole(1..=MAX_STEPS as u8)?))
        }
        Some((_, value)) if number.is_empty() => Ok(value(0)),
        _ => {
            let forms: Vec<&str> = forms.iter().map(|&(form, _)| form).collect();
            let cause = format!("{} is not a value of {}", quoted(&text), quoted(&node.name));
            Err(node.problem(cause).help(suggestion(&text, &forms)))
        }
    }
}

fn write<T: PartialEq>(forms: &[Form<T>], wanted: &T) -> String {
    let written = |(form, value): &Form<T>| {
        let number = (1..=MAX_STEPS as u8).find(|&number| value(number) == *wanted)?;
        Some(form.replace('N', &number.to_string()))
    };
    forms.iter().find_map(written).unwrap_or_default()
}
