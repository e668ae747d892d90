//! From a variant file's keys to checked rules.

use std::sync::Arc;

use super::{Origin, RULE_KEYS, Variant, keys};
use crate::error::Result;
use crate::game::{Rules, Setup};
use crate::input::{Document, Fields, Problems};

/// Every key that may stand at the top of a file.
pub fn key_names() -> Vec<&'static str> {
    keys::others().map(|(name, _)| name).into_iter().chain(RULE_KEYS.names()).collect()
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
        let rules = Rules::new(setup).map_err(|flaw| {
            let origin = fields.latest(flaw.keys).map_or(&document.top, |node| &node.origin);
            origin.problem(flaw.reason).help(flaw.remedy)
        })?;
        Ok(Self {
            label: document.label.clone(),
            origin: Origin::Embedded.into(),
            description,
            source,
            rules: Arc::new(rules),
        })
    }
}
