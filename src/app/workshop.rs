//! Checking a draft of a variant, which the page edits both as a form and as text.

use serde::Deserialize;
use toml::{Table, Value};

use super::menu::{DRAFT, Menu, Source};
use super::{edit, faults, view};
use crate::error::{Error, Result};
use crate::game::{Board, Dice, Route, Seat};
use crate::play::foreign;
use crate::variant::{Hints, Variant};

/// Dice that read better by name than as weights.
const DICE: [&str; 10] = [
    "4-binary",
    "3-binary",
    "3-binary-zero-is-4",
    "4-binary-zero-is-5",
    "5-binary",
    "d3",
    "d4",
    "d6",
    "2d4",
    "2d6",
];

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Draft {
    /// A variant of the menu to start from.
    Name(String),
    Toml(String),
    /// A variant file's keys, as the form has them.
    Keys(Table),
    /// A change of the form's keys, to be made in the text.
    Edit {
        toml: String,
        before: Table,
        after: Table,
    },
}

/// Faulty rules are not refused: the answer has `error` set, and whatever else could be worked out.
pub fn check(menu: &Menu, draft: Draft) -> Result<view::Draft> {
    let (text, keys) = match draft {
        Draft::Name(name) => {
            // The original's description would be untrue of the draft, so it is replaced.
            let variant = menu
                .variant(&Source::Name(name.clone()))?
                .described(&format!("Adapted from {name}"), "");
            (form_keys(&variant).to_string(), None)
        }
        Draft::Toml(text) => (text, None),
        Draft::Keys(keys) => (keys.to_string(), Some(keys)),
        Draft::Edit { toml, before, after } => {
            (edit::applied(&foreign::fully_tidied(DRAFT, &toml)?, &before, &after), Some(after))
        }
    };
    let document = foreign::variant_document(DRAFT, &text);
    let variant = document.as_ref().map_err(Error::clone).and_then(Variant::from_document);
    let keys = keys.or_else(|| variant.as_ref().ok().map(form_keys));
    let hints = match (&document, &keys) {
        (Ok(document), Some(keys)) => Hints::new(document, keys),
        _ => Hints::default(),
    };
    Ok(view::Draft {
        faults: variant.as_ref().err().map(|error| faults::of(error, &text)).unwrap_or_default(),
        is_toml: foreign::fully_tidied(DRAFT, &text)
            .is_ok_and(|text| text.parse::<Table>().is_ok()),
        layout: variant.as_ref().ok().map(view::layout),
        toml: text,
        routes: keys.as_ref().map(routes),
        hints,
        keys,
        dice: DICE.into(),
        form: Variant::form(),
        words: variant.as_ref().ok().map(view::rules_in_words),
        error: variant.err().map(|error| error.to_string()),
    })
}

/// A variant's keys as the form edits them. A mirrored dark route is left out, so that it follows
/// changes to light's, and common dice go by their name.
fn form_keys(variant: &Variant) -> Table {
    let rules = variant.rules();
    let mut keys = variant.to_table();
    if *rules.route(Seat::Dark) == rules.route(Seat::Light).mirrored(rules.board()) {
        keys.retain(|key, _| key != "dark_route");
    }
    name_dice(&mut keys);
    keys
}

/// Replaces the weights of common dice by their name, here and in the tables within.
fn name_dice(keys: &mut Table) {
    let weights = |name: &str| {
        let dice: Dice = name.parse().expect("the names are valid");
        let entries = dice.weights().map(|(roll, weight)| (roll.to_string(), weight.into()));
        Value::Table(entries.collect())
    };
    for (key, value) in keys.iter_mut() {
        match DICE.into_iter().find(|name| key == "dice" && weights(name) == *value) {
            Some(name) => *value = name.into(),
            None => value.as_table_mut().into_iter().for_each(name_dice),
        }
    }
}

/// Each side's squares step by step, as far as they are drawn.
fn routes(keys: &Table) -> [Vec<String>; 2] {
    let text = |key: &str| keys.get(key)?.as_str();
    let route = |key: &str| Route::parse(text(key)?).ok();
    let mirror = || Some(route("route")?.mirrored(&text("board")?.parse::<Board>().ok()?));
    let dark = if keys.contains_key("dark_route") { route("dark_route") } else { mirror() };
    [route("route"), dark]
        .map(|route| route.iter().flat_map(Route::steps).map(|(_, at)| at.to_string()).collect())
}
