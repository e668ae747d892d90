//! Values that are tables of further keys.

use schemars::{Schema, json_schema};
use toml::Value;

use super::{Codec, Context, Control};
use crate::game::Setup;
use crate::input::{self, Fields, Node, Problems, schema};
use crate::text::listed;
use crate::variant::key::Keys;

fn read_table<T: Default>(
    keys: &Keys<T>,
    node: &Node,
    context: &Context<'_>,
) -> Result<T, Problems> {
    let names = keys.names();
    let help = || format!("write a table of {}, or \"none\"", listed(&names, "and"));
    let table = node.table().map_err(|problem| problem.help(help()))?;
    let mut problems = Problems::default();
    let mut fields = Fields::new(table, &names, &crate::variant::read::key_names(), &mut problems);
    let value = keys.read(node, &mut fields, context.top, |_| context.earlier.clone());
    if problems.is_empty() { Ok(value) } else { Err(problems) }
}

/// A `[table]`.
pub struct Section<T>(pub Keys<T>);

impl<T: Default + 'static> Codec for Section<T> {
    type Value = T;

    fn read(&self, node: &Node, context: &Context<'_>) -> Result<T, Problems> {
        read_table(&self.0, node, context)
    }

    fn write(&self, value: &T, setup: &Setup) -> Option<Value> {
        Some(self.0.write(value, setup).into())
    }

    fn schema(&self) -> Schema {
        self.0.schema()
    }

    fn control(&self) -> Control {
        Control::Table { fields: self.0.form() }
    }
}

/// Some `[[tables]]`, or `none`.
pub struct Sections<T> {
    pub keys: Keys<T>,
    pub most: usize,
    /// What one table describes.
    pub noun: &'static str,
}

impl<T: Default + 'static> Codec for Sections<T> {
    type Value = Vec<T>;

    fn read(&self, node: &Node, context: &Context<'_>) -> Result<Vec<T>, Problems> {
        let Self { keys, most, noun } = self;
        let name = &node.name;
        let tables = match &node.value {
            input::Value::List(tables) => tables,
            _ if node.is_word("none") => return Ok(Vec::new()),
            _ => {
                let plural = format!("{name}s");
                let has_plural = crate::variant::read::key_names().contains(&plural.as_str());
                let guess =
                    if has_plural { format!("did you mean `{plural}`? ") } else { String::new() };
                let problem = node.key_origin.problem(format!("`{name}` must be a list of tables"));
                return Err(problem
                    .help(format!("{guess}A {noun} is a `[[{name}]]` table, with double brackets"))
                    .into());
            }
        };
        if !(1..=*most).contains(&tables.len()) {
            let count = tables.len();
            return Err(node
                .problem(format!("there are {count} {noun}s, and there must be 1 to {most}"))
                .into());
        }
        let mut values = Vec::new();
        let mut all_problems = Problems::default();
        for table in tables {
            match read_table(keys, table, context) {
                Ok(value) => values.push(value),
                Err(problems) => all_problems.extend(problems),
            }
        }
        if all_problems.is_empty() { Ok(values) } else { Err(all_problems) }
    }

    fn write(&self, values: &Vec<T>, setup: &Setup) -> Option<Value> {
        let tables = values.iter().map(|value| self.keys.write(value, setup).into());
        (!values.is_empty()).then(|| Value::Array(tables.collect()))
    }

    fn schema(&self) -> Schema {
        let mut table = self.keys.schema();
        table.insert("required".into(), self.keys.required().into());
        schema::or_word(
            "none",
            json_schema!({ "type": "array", "minItems": 1, "maxItems": self.most, "items": table }),
        )
    }

    fn control(&self) -> Control {
        Control::Tables { fields: self.keys.form() }
    }
}
