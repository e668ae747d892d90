//! Carrying a change in the workshop's form into the draft's text. The rest of the text, and every
//! comment, stays as it was typed.

use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

use crate::text::folded;

/// The text with the keys that differ between `before` and `after` changed. Text that is not TOML is
/// replaced.
pub fn applied(text: &str, before: &Table, after: &Table) -> String {
    let Ok(mut document) = text.parse::<DocumentMut>() else { return after.to_string() };
    let comments_before = comments(&document);
    let nothing = Table::new();
    // A key that is inherited would outlive its removal, so the draft then spells out every key.
    let inherits = spelling(document.as_table(), "extends").filter(|_| loses_keys(before, after));
    if let Some(key) = &inherits {
        document.remove(key);
    }
    apply(document.as_table_mut(), before, after);
    if inherits.is_some() {
        apply(document.as_table_mut(), &nothing, after);
    }
    // The comments of what was removed go to the end.
    let mut kept = comments(&document);
    let mut text = document.to_string();
    for comment in comments_before {
        match kept.iter().position(|other| *other == comment) {
            Some(place) => drop(kept.remove(place)),
            None => text = format!("{}\n{comment}\n", text.trim_end()),
        }
    }
    text
}

fn loses_keys(before: &Table, after: &Table) -> bool {
    before.iter().any(|(key, old)| match (old, after.get(key)) {
        (Value::Table(old), Some(Value::Table(new))) => loses_keys(old, new),
        (_, new) => new.is_none(),
    })
}

/// A key as the text has it, which may be in other letters.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    table
        .iter()
        .map(|(typed, _)| typed)
        .find(|typed| folded(typed) == folded(key))
        .map(str::to_owned)
}

fn apply(table: &mut dyn TableLike, before: &Table, after: &Table) {
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        spelling(table, key).and_then(|key| table.remove(&key));
    }
    for (key, new) in after.iter().filter(|&(key, new)| before.get(key) != Some(new)) {
        match spelling(table, key).and_then(|key| table.get_key_value_mut(&key)) {
            Some((mut typed, item)) => {
                let was_value = item.is_value();
                change(item, before.get(key), new);
                // The spacing of `key = value` does not suit `[key]`, nor the other way about.
                if item.is_value() != was_value {
                    typed.leaf_decor_mut().clear();
                }
            }
            None => drop(table.insert(key, item_of(new))),
        }
    }
}

fn change(item: &mut Item, old: Option<&Value>, new: &Value) {
    let nothing = Table::new();
    let keys_of =
        |value: Option<&Value>| value.and_then(Value::as_table).unwrap_or(&nothing).clone();
    if let (Some(table), Value::Table(new)) = (item.as_table_like_mut(), new) {
        return apply(table, &keys_of(old), new);
    }
    if let (Item::ArrayOfTables(tables), Some(Value::Array(old)), Value::Array(new)) =
        (&mut *item, old, new)
        && [old.len(), new.len()] == [tables.len(); 2]
    {
        for (table, (old, new)) in tables.iter_mut().zip(old.iter().zip(new)) {
            apply(table, &keys_of(Some(old)), &keys_of(Some(new)));
        }
        return;
    }
    let mut replacement = item_of(new);
    if let (Some(old), Some(new)) = (item.as_value(), replacement.as_value_mut()) {
        *new.decor_mut() = old.decor().clone();
    }
    *item = replacement;
}

/// A value as a new file would have it.
fn item_of(value: &Value) -> Item {
    let fill = |keys: &Table| {
        let mut table = toml_edit::Table::new();
        apply(&mut table, &Table::new(), keys);
        table
    };
    match value {
        Value::Table(keys) => fill(keys).into(),
        Value::Array(items) if !items.is_empty() && items.iter().all(Value::is_table) => {
            Item::ArrayOfTables(items.iter().filter_map(Value::as_table).map(fill).collect())
        }
        _ => value.to_string().parse::<toml_edit::Value>().expect("a value is TOML").into(),
    }
}

/// Every comment of a document, from its `#` to the end of its line.
fn comments(document: &DocumentMut) -> Vec<String> {
    let text = document.to_string();
    let tokens = toml_parser::Source::new(&text).lex();
    let comments = tokens.filter(|token| token.kind() == toml_parser::lexer::TokenKind::Comment);
    comments.map(|token| text[token.span().start()..token.span().end()].to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(text: &str, before: &str, after: &str) -> String {
        applied(text, &before.parse().unwrap(), &after.parse().unwrap())
    }

    #[test]
    fn an_edit_changes_its_key_and_keeps_every_comment() {
        let text = "# Mine\nPieces = 4 # few\n\n[betting] # stakes\n# enough\npurse = 9\n";
        let before = "pieces = 4\nbetting.purse = 9";
        assert_eq!(edited(text, before, "pieces = 5\nbetting.purse = 9"), text.replace('4', "5"));
        assert_eq!(
            edited(text, before, "pieces = 4"),
            "# Mine\nPieces = 4 # few\n# stakes\n# enough\n"
        );
    }

    #[test]
    fn removing_an_inherited_key_spells_out_the_others() {
        let before = "pieces = 4\nbetting.purse = 9";
        let text = "extends = 'x'\n";
        assert_eq!(
            edited(text, before, "pieces = 5\nbetting.purse = 9"),
            "extends = 'x'\npieces = 5\n"
        );
        assert_eq!(edited(text, before, "pieces = 4"), "pieces = 4\n");
    }
}
