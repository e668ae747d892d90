//! Carrying a change in the workshop's form into the draft's text. The rest of the text, and every
//! comment, stays as it was typed.

use toml::{Table, Value};
use toml_edit::{Decor, DocumentMut, Item, TableLike};

use crate::input::key_form;

/// The text with the keys that differ between `before` and `after` changed. Text that is not TOML is
/// replaced.
pub fn applied(text: &str, before: &Table, after: &Table) -> String {
    let Ok(mut document) = text.parse::<DocumentMut>() else { return after.to_string() };
    let commented: Vec<_> =
        document.iter().map(|(key, _)| (key.to_owned(), comments(&document, key))).collect();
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
    // The form's board has the rosettes on it, and this key would move them again.
    if let Some(key) = spelling(document.as_table(), "rosettes")
        .filter(|_| before.get("board") != after.get("board"))
    {
        document.remove(&key);
    }
    restore_comments(&mut document, commented);
    document.to_string()
}

/// Puts each comment that was lost above its key, or above the next key if its own has gone.
fn restore_comments(document: &mut DocumentMut, commented: Vec<(String, Vec<String>)>) {
    let mut lost = String::new();
    for (key, earlier) in commented {
        let mut kept = comments(document, &key);
        for comment in earlier {
            match kept.iter().position(|other| *other == comment) {
                Some(place) => drop(kept.remove(place)),
                None => lost += &format!("{comment}\n"),
            }
        }
        if !lost.is_empty() && put_above(document.as_table_mut(), &key, &lost) {
            lost.clear();
        }
    }
    document.set_trailing(lost + document.trailing().as_str().unwrap_or_default());
}

/// Tells whether the key has a line to put them above.
fn put_above(table: &mut toml_edit::Table, key: &str, comments: &str) -> bool {
    let prepend = |decor: &mut Decor| {
        let prefix = decor.prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default();
        decor.set_prefix(format!("{comments}{prefix}"));
        true
    };
    match table.get_key_value_mut(key) {
        Some((_, Item::Table(inner))) if inner.is_dotted() || inner.is_implicit() => {
            let first = inner.iter().next().map(|(key, _)| key.to_owned());
            first.is_some_and(|key| put_above(inner, &key, comments))
        }
        Some((_, Item::Table(inner))) => prepend(inner.decor_mut()),
        Some((_, Item::ArrayOfTables(tables))) => {
            tables.get_mut(0).is_some_and(|first| prepend(first.decor_mut()))
        }
        Some((mut key, _)) => prepend(key.leaf_decor_mut()),
        None => false,
    }
}

fn loses_keys(before: &Table, after: &Table) -> bool {
    before.iter().any(|(key, old)| match (old, after.get(key)) {
        (Value::Table(old), Some(Value::Table(new))) => !is_by_roll(old) && loses_keys(old, new),
        (_, new) => new.is_none(),
    })
}

/// Whether it is one value, such as the weights of dice, and not a table of keys.
fn is_by_roll(table: &Table) -> bool {
    table.keys().any(|key| key.starts_with(|first: char| first.is_ascii_digit()))
}

/// A key as the text has it, which may be in other letters.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    table
        .iter()
        .map(|(typed, _)| typed)
        .find(|typed| key_form(typed) == key_form(key))
        .map(str::to_owned)
}

fn apply(table: &mut dyn TableLike, before: &Table, after: &Table) {
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        spelling(table, key).and_then(|key| table.remove(&key));
    }
    // The text may have the same weights on another scale, so all of them are written.
    let is_changed = |key: &str, new: &Value| is_by_roll(after) || before.get(key) != Some(new);
    for (key, new) in after.iter().filter(|&(key, new)| is_changed(key, new)) {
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
    // What stood on one line stays there, among its comments.
    if item.is_value() && new.is_table() {
        replacement = replacement.into_value().map_or_else(|item| item, Item::Value);
    }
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

/// Every comment of a key at the top of a document, from its `#` to the end of its line.
fn comments(document: &DocumentMut, key: &str) -> Vec<String> {
    let mut alone = document.clone();
    alone.retain(|other, _| other == key);
    alone.set_trailing("");
    let text = alone.to_string();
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
    fn comments_stay_where_their_keys_were() {
        let text = "# Mine\nextends = 'x'\n# fair\ndice = 'd4' # one\n# few\nrerolls = 1\nexit = 'exact'\n";
        let before = "dice = 'd4'\nrerolls = 1\nexit = 'exact'";
        assert_eq!(
            edited(text, before, "dice = { 1 = 3 }\nexit = 'exact'"),
            "# Mine\n# fair\ndice = { 1 = 3 } # one\n# few\nexit = \"exact\"\n"
        );
    }

    #[test]
    fn weights_and_rosettes_become_what_the_form_shows() {
        let text = "dice = { 1 = 20, 2 = 40, 3 = 40 }\n";
        let weights =
            edited(text, "dice = { 1 = 1, 2 = 2, 3 = 2 }", "dice = { 1 = 1, 2 = 2, 3 = 3 }");
        assert_eq!(weights, "dice = { 1 = 1, 2 = 2, 3 = 3 }\n");
        assert_eq!(
            edited("rosettes = 'A1'\n", "board = '* o'", "board = '* *'"),
            "board = \"* *\"\n"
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
