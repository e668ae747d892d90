//! A strategy file's keys, read and written.

use super::{Kind, Priority, Strategy, Word};
use crate::error::Result;
use crate::input::{Document, Fields, Node, Problems};
use crate::text::{folded, quoted, suggestion};

const KEYS: &[&str] = &["extends", "description", "kind", "blunder", "prefer"];

pub fn strategy(document: &Document) -> Result<Strategy> {
    let mut problems = Problems::default();
    let mut fields = Fields::new(&document.table, KEYS, &[], &mut problems);
    let description = fields.get("description", |node| document.description(node)).unwrap_or_default();
    let blunder = fields.get("blunder", Node::chance).unwrap_or(0.0);
    fields.get("kind", |node| node.word(&[("priority", ())]));
    let kind = Kind::Priority(priority(&mut fields));
    problems.finish(Some(Strategy { label: document.label.clone(), description, blunder, kind }))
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
            Kind::Custom(_) => set("kind", "custom".into()),
        }
        set("blunder", self.blunder.into());
        table
    }
}
