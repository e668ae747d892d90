//! Checking a draft of a variant, which the page edits both as a form and as text.

use serde::Deserialize;
use toml::{Table, Value};

use super::menu::{DRAFT, Menu, Source};
use super::{edit, faults, view};
use crate::error::{Error, Result};
use crate::game::{Board, Dice, Route, Seat};
use crate::input::key_form;
use crate::play::foreign;
use crate::variant::{CATALOGUE, Sketch, Variant};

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
    /// A change of the form's keys, to be made in the text.
    Edit {
        toml: String,
        before: Table,
        after: Table,
    },
}

/// Faulty rules are not refused: the answer has the faults, and whatever else could be worked out.
pub fn check(menu: &Menu, draft: Draft) -> Result<view::Draft> {
    let text = match draft {
        Draft::Name(name) => {
            // The original's description would be untrue of the draft, so it is replaced.
            let description = format!("Adapted from {name}");
            form_keys(&menu.variant(&Source::Name { name })?.described(&description, ""))
                .to_string()
        }
        Draft::Toml(text) => text,
        Draft::Edit { toml, before, after } => {
            edit::applied(&foreign::fully_tidied(DRAFT, &toml)?, &before, &after)
        }
    };
    let document = foreign::variant_document(DRAFT, &text);
    let variant = document.as_ref().map_err(Error::clone).and_then(Variant::from_document);
    let sketch = document.as_ref().ok().map(Sketch::new);
    let typed = foreign::fully_tidied(DRAFT, &text).ok().and_then(|text| text.parse().ok());
    // The form's keys lack those that the rules drop for having no effect.
    let idle = sketch.as_ref().zip(typed.as_ref()).map(|(sketch, typed)| sketch.idle_keys(typed));
    let keys = typed.map(|typed| match &variant {
        Ok(variant) => with_idle_squares(form_keys(variant), typed),
        Err(_) => faulty_keys(typed, sketch.as_ref()),
    });
    let markings = sketch.as_ref().map(Sketch::markings).unwrap_or_default();
    let effects = markings.iter().flat_map(|marking| {
        marking.squares.iter().map(|square| (square.to_string(), view::effect(marking)))
    });
    Ok(view::Draft {
        faults: variant.as_ref().err().map(|error| faults::of(error, &text)).unwrap_or_default(),
        layout: variant.as_ref().ok().map(view::layout),
        toml: text,
        routes: keys.as_ref().map(routes).unwrap_or_default(),
        effects: effects.collect(),
        idle: idle.unwrap_or_default(),
        rolls: sketch.as_ref().map(Sketch::rolls).unwrap_or_default(),
        keys,
        dice: DICE.into(),
        form: Variant::form(),
        words: variant.as_ref().ok().map(view::rules_in_words),
    })
}

/// A variant drops a table that does nothing yet, and the form must keep it while it is filled in.
fn with_idle_squares(mut keys: Table, typed: Table) -> Table {
    let count = |keys: &Table| keys.get("square").and_then(Value::as_array).map_or(0, Vec::len);
    let typed = normalised(typed);
    if count(&typed) > count(&keys) {
        keys.insert("square".into(), typed["square"].clone());
    }
    for (key, value) in typed.into_iter().filter(|(_, value)| value.is_table()) {
        keys.entry(key).or_insert(value);
    }
    keys
}

/// The keys of text that has faults: those that were typed, over those that it inherits.
fn faulty_keys(typed: Table, sketch: Option<&Sketch>) -> Table {
    let mut typed = normalised(typed);
    let parent = typed.remove("extends").map(|name| Table::from_iter([("extends".into(), name)]));
    let parent = foreign::variant(DRAFT, &parent.unwrap_or_default().to_string());
    let mut keys = parent.as_ref().map(form_keys).unwrap_or_default();
    for (key, value) in typed {
        match (keys.get_mut(&key), value) {
            (Some(Value::Table(own)), Value::Table(more))
                if CATALOGUE.merged_tables.contains(&&*key) =>
            {
                own.extend(more)
            }
            (_, value) => drop(keys.insert(key, value)),
        }
    }
    keys.extend(sketch.and_then(Sketch::board).map(|board| ("board".into(), board.into())));
    let route = keys.get("route").and_then(|route| Route::parse(route.as_str()?).ok());
    keys.extend(route.map(|route| ("route".into(), route.to_string().into())));
    keys
}

/// The same with each key spelled as the form has it.
fn normalised(keys: Table) -> Table {
    fn within(value: Value) -> Value {
        match value {
            Value::Table(keys) => normalised(keys).into(),
            Value::Array(items) => Value::Array(items.into_iter().map(within).collect()),
            other => other,
        }
    }
    keys.into_iter().map(|(key, value)| (key_form(&key), within(value))).collect()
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

/// Each side's squares step by step, as far as they make a route.
fn routes(keys: &Table) -> [Vec<String>; 2] {
    let text = |key: &str| keys.get(key)?.as_str();
    let route = |key: &str| {
        let corners: Vec<&str> = text(key)?.split_whitespace().collect();
        (1..=corners.len()).rev().find_map(|count| Route::parse(&corners[..count].join(" ")).ok())
    };
    let mirror = || Some(route("route")?.mirrored(&text("board")?.parse::<Board>().ok()?));
    let dark = if keys.contains_key("dark_route") { route("dark_route") } else { mirror() };
    [route("route"), dark]
        .map(|route| route.iter().flat_map(Route::steps).map(|(_, at)| at.to_string()).collect())
}
