//! Values that are tables of further keys.

use std::sync::Arc;

use schemars::json_schema;
use toml::Value;

use super::{Codec, Context, Control};
use crate::input::{self, Fields, Node, Problem, Problems, schema};
use crate::text::listed;
use crate::variant::key::Keys;
use crate::variant::read::key_names;

fn read_table<T: Default>(
    keys: &Keys<T>,
    node: &Node,
    context: &Context<'_>,
) -> Result<T, Problems> {
    let names = keys.names();
    let help = || format!("write a table of {}, or \"none\"", listed(&names, "and"));
    let table = node.table().map_err(|problem| problem.help(help()))?;
    let mut problems = Problems::default();
    let mut fields = Fields::new(table, &names, &key_names(), &mut problems);
    let value = keys.read(node, &mut fields, context.top, |_| context.earlier.clone());
    if problems.is_empty() { Ok(value) } else { Err(problems) }
}

/// A `[table]`.
pub fn section<T: Default + 'static>(keys: Keys<T>) -> Codec<T> {
    let keys = Arc::new(keys);
    let shared = Arc::clone(&keys);
    Codec::new(
        Control::Table { fields: keys.form() },
        keys.schema(),
        move |node, context| read_table(&shared, node, context),
        move |value, setup| keys.write(value, setup),
    )
}

/// Up to `most` `[[tables]]`, or `none`. `noun` is what one of them describes.
pub fn sections<T: Default + 'static>(
    keys: Keys<T>,
    most: usize,
    noun: &'static str,
) -> Codec<Vec<T>> {
    let control = Control::Tables { fields: keys.form() };
    let required = keys.required();
    let Codec { mut schema, read, write, .. } = section(keys);
    schema.insert("required".into(), required.into());
    let list = json_schema!({ "type": "array", "minItems": 1, "maxItems": most, "items": schema });
    let read_all = move |node: &Node, context: &Context<'_>| {
        let mut values = Vec::new();
        let mut all_problems = Problems::default();
        for table in tables(node, most, noun)? {
            match read(table, context) {
                Ok(value) => values.push(value),
                Err(problems) => all_problems.extend(problems),
            }
        }
        if all_problems.is_empty() { Ok(values) } else { Err(all_problems) }
    };
    Codec {
        control,
        schema: schema::or_word("none", list),
        read: Box::new(read_all),
        write: Box::new(move |values, setup| {
            let tables = values.iter().filter_map(|value| write(value, setup));
            (!values.is_empty()).then(|| Value::Array(tables.collect()))
        }),
    }
}

fn tables<'a>(node: &'a Node, most: usize, noun: &str) -> Result<&'a [Node], Problem> {
    let name = &node.name;
    match &node.value {
        input::Value::List(tables) if (1..=most).contains(&tables.len()) => Ok(tables),
        input::Value::List(tables) => {
            let count = tables.len();
            Err(node.problem(format!("there are {count} {noun}s, and there must be 1 to {most}")))
        }
        _ if node.is_word("none") => Ok(&[]),
        _ => {
            let plural = format!("{name}s");
            let has_plural = key_names().contains(&plural.as_str());
            let guess =
                if has_plural { format!("did you mean `{plural}`? ") } else { String::new() };
            let help = format!("{guess}A {noun} is a `[[{name}]]` table, with double brackets");
            Err(node.key_origin.problem(format!("`{name}` must be a list of tables")).help(help))
        }
    }
}
