//! From a variant file's keys to checked rules.

use std::sync::Arc;

use super::{Origin, RULE_KEYS, Variant, keys};
use crate::error::Result;
use crate::game::{Effect, Rules, Setup};
use crate::input::{Document, Fields, Node, Problems};

/// Every key that may stand at the top of a file.
pub fn key_names() -> Vec<&'static str> {
    keys::others().map(|(name, _)| name).into_iter().chain(RULE_KEYS.names()).collect()
}

/// Of rules that cannot be played, the first special square with which they cannot. `None` if they
/// cannot without any either.
fn trap(setup: &Setup) -> Option<usize> {
    let is_playable = |count: usize| {
        Rules::new(Setup { square: setup.square[..count].to_vec(), ..setup.clone() }).is_ok()
    };
    (0..setup.square.len()).rev().find(|&count| is_playable(count))
}

impl Variant {
    pub(crate) fn from_document(document: &Document) -> Result<Self> {
        if let Some(turns) =
            document.table.get("turns").filter(|_| document.table.contains_key("rules"))
        {
            let help = "`replay`, `analyze --record` and `play --resume` open it";
            return Err(turns
                .key_origin
                .problem("this is a game record, not a variant")
                .help(help)
                .into());
        }
        let mut problems = Problems::default();
        let mut fields = Fields::new(&document.table, &key_names(), &[], &mut problems);
        let description =
            fields.get("description", |node| document.description(node)).unwrap_or_default();
        let source = fields.get("source", |node| document.source(node)).unwrap_or_default();
        let setup = RULE_KEYS.read(&document.root(), &mut fields, &document.table, Setup::clone);
        if !fields.problems.is_empty() {
            return Err(problems.into());
        }
        // An override can switch an effect off, and a table with none is not worth keeping.
        let tables = fields.get("square", Node::items).unwrap_or_default();
        let mut squares = setup.square.clone();
        squares.retain(|square| {
            square.rule().is_some() || square.name.is_some() && !square.at.is_empty()
        });
        let kept =
            Setup { square: squares.iter().filter_map(Effect::rule).collect(), ..setup.clone() };
        let rules = Rules::new(kept).map_err(|flaw| match trap(&setup) {
            Some(number) => tables[number]
                .problem(format!("because of this square, {}", flaw.reason))
                .help("a lone piece must be able to get past it, and home"),
            None => {
                let origin = fields.latest(flaw.keys).map_or(&document.top, |node| &node.origin);
                origin.problem(flaw.reason).help(flaw.remedy)
            }
        })?;
        Ok(Self {
            label: document.label.clone(),
            origin: Origin::Embedded.into(),
            description,
            is_described: fields
                .node("description")
                .is_some_and(|node| document.is_described(node)),
            source,
            rules: Arc::new(rules),
            squares: squares.into(),
            varied: None,
            // A file that is only a part of some rules is no base.
            extended: document
                .extended()
                .and_then(|parent| Self::from_document(&parent).ok())
                .map(Arc::new),
        })
    }
}
