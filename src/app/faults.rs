//! Finding the key and the line of each fault in a draft, so that the page can mark them.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::menu::DRAFT;
use super::view::Fault;
use crate::error::{Error, Place};
use crate::input::key_form;
use crate::play::foreign;

pub fn of(error: &Error, text: &str) -> Vec<Fault> {
    let text = foreign::fully_tidied(DRAFT, text).unwrap_or_default();
    let (keys, _) = DeTable::parse_recoverable(&text);
    let fault = |Place { file, offset, cause }: &Place| {
        let before = text.get(..*offset).filter(|_| file == DRAFT);
        Fault {
            path: before.and_then(|_| in_table(keys.get_ref(), *offset)).unwrap_or_default(),
            line: before.map(|before| before.matches('\n').count() + 1),
            cause: cause.clone(),
        }
    };
    match error.places() {
        [] => vec![Fault { path: Vec::new(), line: None, cause: error.to_string() }],
        places => places.iter().map(fault).collect(),
    }
}

/// The keys, and the places in lists, that lead to the innermost value at this offset.
fn in_table(table: &DeTable<'_>, offset: usize) -> Option<Vec<String>> {
    table.iter().find_map(|(key, value)| {
        let rest = in_value(value, offset).or(key.span().contains(&offset).then(Vec::new))?;
        Some([vec![key_form(key.get_ref())], rest].concat())
    })
}

fn in_value(value: &Spanned<DeValue<'_>>, offset: usize) -> Option<Vec<String>> {
    let inner = match value.get_ref() {
        DeValue::Table(table) => in_table(table, offset),
        DeValue::Array(items) => items.iter().enumerate().find_map(|(place, item)| {
            Some([vec![place.to_string()], in_value(item, offset)?].concat())
        }),
        _ => None,
    };
    inner.or(value.span().contains(&offset).then(Vec::new))
}
