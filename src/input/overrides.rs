//! Reading `+key=value`, and setting that key.

use std::ops::Range;
use std::sync::Arc;

use toml::de::DeValue;

use super::layers::merge;
use super::node::{Builder, key_form};
use super::problem::Origin;
use super::source::Source;
use super::{Catalogue, Node, Problem, Problems, Table, Value};
use crate::error::Result;
use crate::text::{quoted, suggestion};

pub fn apply(
    catalogue: &Catalogue,
    table: &mut Table,
    path: &[String],
    node: Node,
) -> Result<(), Problem> {
    let growing = catalogue.growing_lists.iter().find(|(list, _)| *list == path[0]);
    match (path, growing, table.get_mut(&path[0])) {
        ([key], _, Some(old)) if catalogue.merged_tables.contains(&key.as_str()) => {
            merge(old, node);
            Ok(())
        }
        ([list, item, _, ..], Some((_, key)), _) => {
            set(item_of(table, [list, key, item], &node)?, &path[2..], node)
        }
        _ => set(table, path, node),
    }
}

/// The name, then each override. A `+` starts one only before `key=`, so paths and values may hold
/// a `+`.
pub fn split_overrides(spec: &str) -> Vec<Range<usize>> {
    let is_key = |key: &str| {
        !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-. ".contains(c))
    };
    let starts_override =
        |&at: &usize| spec[at + 1..].split_once('=').is_some_and(|(key, _)| is_key(key));
    let pluses: Vec<usize> =
        spec.match_indices('+').map(|(at, _)| at).filter(starts_override).collect();
    let starts = std::iter::once(0).chain(pluses.iter().map(|at| at + 1));
    starts.zip(pluses.iter().copied().chain([spec.len()])).map(|(start, end)| start..end).collect()
}

/// A value that is not TOML is taken as text, so that words need no quotes.
pub fn read_override(
    source: &Arc<Source>,
    part: Range<usize>,
    layer: usize,
) -> Result<(Vec<String>, Node)> {
    let (key, text) = source.text[part.clone()].split_once('=').unwrap_or_default();
    let path: Vec<String> = key.split('.').map(key_form).collect();
    let key_origin =
        Origin { source: Arc::clone(source), span: part.start..part.start + key.len() };
    let name = path.last().cloned().unwrap_or_default();
    if name == "extends" {
        return Err(key_origin
            .problem("`extends` cannot be overridden")
            .help("put that name before the `+`")
            .into());
    }
    let mut builder =
        Builder { source, layer, offset: key_origin.span.end + 1, problems: Problems::default() };
    let node = match DeValue::parse(text) {
        Ok(value) => builder.node(&name, &key_origin, &value),
        Err(_) => Node {
            value: Value::Text(text.into()),
            name,
            origin: builder.origin(0..text.len()),
            key_origin,
            layer,
        },
    };
    builder.problems.finish(Some((path, node)))
}

/// The table of a `list` that an override means by `item`: the one with that number, or the one
/// whose `key` has that value. If there is none with the value, one is added.
fn item_of<'a>(
    table: &'a mut Table,
    [list, key, item]: [&str; 3],
    given: &Node,
) -> Result<&'a mut Table, Problem> {
    let node = |name: &str, value: Value| Node {
        name: name.into(),
        origin: given.key_origin.clone(),
        ..given.holding(value)
    };
    let parent = table.entry(list.into()).or_insert_with(|| node(list, Value::List(Vec::new())));
    if parent.is_word("none") {
        *parent = node(list, Value::List(Vec::new()));
    }
    let Value::List(items) = &mut parent.value else {
        return Err(given.key_origin.problem(format!("`{list}` is not a list of tables")));
    };
    let has_value = |table: &Node| {
        let value = table.table().ok().and_then(|keys| keys.get(key)?.text().ok());
        value.is_some_and(|value| key_form(value) == item)
    };
    let place = match item.parse::<usize>() {
        Ok(number) => number.wrapping_sub(1),
        Err(_) => items.iter().position(has_value).unwrap_or_else(|| {
            let value = node(key, Value::Text(item.replace('_', " ")));
            items.push(node(list, Value::Table(Table::from([(key.into(), value)]))));
            items.len() - 1
        }),
    };
    let count = items.len();
    match items.get_mut(place) {
        Some(Node { value: Value::Table(keys), .. }) => Ok(keys),
        _ => Err(given
            .key_origin
            .problem(format!("there is no `[[{list}]]` table {item}: there are {count}"))
            .help(format!("count from 1, or add one by its `{key}`, as in `{list}.B6.KEY=VALUE`"))),
    }
}

/// Sets a dotted key. An item of a list of tables goes by its `name`.
fn set(table: &mut Table, path: &[String], node: Node) -> Result<(), Problem> {
    let [key, rest @ ..] = path else { return Ok(()) };
    if rest.is_empty() {
        table.insert(key.clone(), node);
        return Ok(());
    }
    let empty = Node { name: key.clone(), ..node.holding(Value::Table(Table::new())) };
    let parent = table.entry(key.clone()).or_insert_with(|| empty.clone());
    if parent.is_word("none") {
        *parent = empty;
    }
    parent.layer = node.layer;
    parent.origin = node.origin.clone();
    match (&mut parent.value, rest) {
        (Value::Table(inner), _) => set(inner, rest, node),
        (Value::List(items), [wanted, rest @ ..]) if !rest.is_empty() => {
            let name = |item: &Node| Some(item.table().ok()?.get("name")?.text().ok()?.to_owned());
            let names: Vec<String> = items.iter().filter_map(name).collect();
            match items
                .iter_mut()
                .find(|item| name(item).is_some_and(|name| key_form(&name) == *wanted))
            {
                Some(Node { value: Value::Table(inner), .. }) => set(inner, rest, node),
                _ => Err(node
                    .key_origin
                    .problem(format!("no `{key}` is named {}", quoted(wanted)))
                    .help(suggestion(wanted, &names))),
            }
        }
        (Value::List(_), _) => Err(node
            .key_origin
            .problem(format!("`{key}` is a list"))
            .help(format!("write `{key}.NAME.KEY=VALUE`"))),
        (Value::Text(_), _) => Err(node
            .key_origin
            .problem(format!("`{key}` has no keys of its own here"))
            .help("override all of it")),
    }
}
