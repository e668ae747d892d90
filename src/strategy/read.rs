//! A strategy file's keys, read and written.

use super::{Kind, Priority, Strategy, Word};
use crate::error::Result;
use crate::game::Objective;
use crate::input::{Document, Fields, Node, Problems};
use crate::text::{distinct, folded, listed, quoted, suggestion};

const COMMON_KEYS: &[&str] = &["extends", "description", "kind", "blunder"];

/// A value of `kind`.
#[derive(Clone, Copy)]
struct Schema {
    name: &'static str,
    keys: &'static [&'static str],
    read: fn(&mut Fields<'_>) -> Kind,
}

const SCHEMAS: &[Schema] = &[
    Schema { name: "priority", keys: &["prefer"], read: |fields| Kind::Priority(priority(fields)) },
    Schema { name: "perfect", keys: &["objective"], read: |_| Kind::Perfect },
];

pub fn strategy(document: &Document) -> Result<Strategy> {
    let (mut problems, kinds) =
        (Problems::default(), SCHEMAS.iter().map(|schema| (schema.name, *schema)).collect::<Vec<_>>());
    let keys: Vec<&str> = COMMON_KEYS.iter().chain(SCHEMAS.iter().flat_map(|schema| schema.keys)).copied().collect();
    let mut fields = Fields::new(&document.table, &distinct(keys), &[], &mut problems);
    let description = fields.get("description", |node| document.description(node)).unwrap_or_default();
    let blunder = fields.get("blunder", Node::chance).unwrap_or(0.0);
    let objective = fields.get("objective", |node| node.word(Objective::WORDS)).unwrap_or_default();
    let schema =
        if fields.node("kind").is_some() { fields.get("kind", |node| node.word(&kinds)) } else { Some(SCHEMAS[0]) };
    let kind = schema.map(|schema| {
        refuse_other_kinds_keys(&mut fields, document, schema);
        (schema.read)(&mut fields)
    });
    problems.finish(kind.map(|kind| Strategy { label: document.label.clone(), description, blunder, objective, kind }))
}

/// Keys that were inherited from before the kind changed are dropped without a word.
fn refuse_other_kinds_keys(fields: &mut Fields<'_>, document: &Document, schema: Schema) {
    let since = fields.node("kind").map_or(0, |node| node.layer);
    for (key, node) in
        document.table.iter().filter(|(key, node)| node.layer >= since && !schema.keys.contains(&key.as_str()))
    {
        let owners: Vec<&str> =
            SCHEMAS.iter().filter(|other| other.keys.contains(&key.as_str())).map(|other| other.name).collect();
        if !owners.is_empty() {
            let problem = node.key_origin.problem(format!("a `{}` strategy has no `{key}`", schema.name));
            fields.note(
                problem.help(format!("remove it, or set `kind` to {}", listed(owners.into_iter().map(quoted), "or"))),
            );
        }
    }
}

fn priority(fields: &mut Fields<'_>) -> Priority {
    let known: Vec<String> = Word::all().map(|word| word.to_string()).collect();
    let items = fields.get("prefer", Node::items).unwrap_or_default();
    let word = |item: &Node| {
        let text = item.text()?;
        let word = Word::all().zip(&known).find(|(_, name)| **name == folded(text)).map(|(word, _)| word);
        word.ok_or_else(|| {
            item.problem(format!("{} is not a word of `prefer`", quoted(text))).help(suggestion(text, &known))
        })
    };
    Priority::new(items.iter().filter_map(|item| fields.problems.keep(word(item))))
}

impl Strategy {
    /// Every resolved key.
    pub(crate) fn to_table(&self) -> toml::Table {
        let mut table = toml::Table::new();
        let mut set = |key: &str, value: toml::Value| drop(table.insert(key.into(), value));
        set("description", self.description.as_str().into());
        match &self.kind {
            Kind::Priority(priority) => {
                set("kind", "priority".into());
                set("prefer", priority.words().iter().map(Word::to_string).collect::<Vec<_>>().into());
            }
            Kind::Perfect => {
                set("kind", "perfect".into());
                set("objective", self.objective.to_string().into());
            }
            Kind::Custom(_) => set("kind", "custom".into()),
        }
        set("blunder", self.blunder.into());
        table
    }
}
