//! Laying a file over what it extends, and overrides over that.

use std::path::Path;
use std::sync::Arc;

use super::catalogue::{is_path, stem};
use super::node::{Builder, key_form};
use super::overrides::{apply, read_override, split_overrides};
use super::problem::Origin;
use super::source::{Place, Source};
use super::{Catalogue, Node, Problem, Table, Value};
use crate::error::{Error, Result};
use crate::text::{folded, listed, printable, quoted};

const MAX_DEPTH: usize = 16;

/// The keys that a name stands for, with everything inherited and overridden in place.
pub struct Document {
    pub label: String,
    pub table: Table,
    /// The start of the named file. An error that belongs to no key points here.
    pub top: Origin,
    /// The layer of the named file. Lower ones are inherited, higher ones are overrides.
    layer: usize,
    /// The label without its overrides.
    base: String,
    parent: Option<String>,
    /// The keys of the file that it extends, with all that that one inherits.
    inherited: Option<Table>,
    overrides: Vec<String>,
}

impl Document {
    /// Reads `NAME+key=value+key=value`.
    pub fn load(catalogue: &Catalogue, spec: &str) -> Result<Self> {
        let name = &spec[split_overrides(spec)[0].clone()];
        if let Some((_, rest)) = name
            .split_once('+')
            .filter(|_| catalogue.find(name, None).is_err() && !is_toml_path(name))
        {
            return Err(Error::input(format!(
                "{} is not an override: write `+key=value`",
                quoted(&format!("+{rest}"))
            )));
        }
        let short = if is_path(name) { stem(Path::new(name)) } else { name.into() };
        let document = Self::resolve(catalogue, &short, catalogue.find(name, None)?)?;
        document.overridden(catalogue, &short, spec)
    }

    /// Applies the overrides that follow the name in `spec`.
    fn overridden(self, catalogue: &Catalogue, base: &str, spec: &str) -> Result<Self> {
        let own_name = self.own_name()?;
        let mut is_named = own_name.is_some();
        let base = own_name.unwrap_or(printable(base));
        let mut document = Self { label: base.clone(), base, ..self };
        let source = Arc::new(Source {
            name: catalogue.noun.into(),
            text: spec.into(),
            place: Place::Typed,
        });
        for part in &split_overrides(spec)[1..] {
            let change = printable(&spec[part.clone()]);
            document.overrides.push(change.clone());
            let (path, node) =
                read_override(&source, part.clone(), document.layer + document.overrides.len())?;
            if path == ["name"] {
                document.label = name(&node)?;
                is_named = true;
            } else if !(is_named && is_prose(&change)) {
                document.label = format!("{}+{change}", document.label);
            }
            apply(catalogue, &mut document.table, &path, node)?;
        }
        Ok(document)
    }

    /// The `name` in the named file itself. A name is not inherited.
    fn own_name(&self) -> Result<Option<String>, Problem> {
        self.table.get("name").filter(|node| node.layer == self.layer).map(name).transpose()
    }

    /// A built-in, which extends only other built-ins.
    pub fn built_in(catalogue: &Catalogue, name: &str) -> Result<Self> {
        let referrer = Source::new(String::new(), "", Place::BuiltIn);
        Self::resolve(catalogue, name, catalogue.find(name, Some(&referrer))?)
    }

    /// Reads text as if it were a file in the current folder.
    pub fn parse(catalogue: &Catalogue, label: &str, text: &str) -> Result<Self> {
        Self::parse_with(catalogue, label, text, "")
    }

    /// As [`Self::parse`], with overrides such as `+pieces=3+dice=d4`.
    pub fn parse_with(
        catalogue: &Catalogue,
        label: &str,
        text: &str,
        overrides: &str,
    ) -> Result<Self> {
        let source = Source::new(printable(label), text, Place::Typed);
        let document = Self::resolve(catalogue, label, source)?;
        document.overridden(catalogue, label, &format!("it{overrides}"))
    }

    fn resolve(catalogue: &Catalogue, label: &str, source: Source) -> Result<Self> {
        let top = Origin { source: Arc::new(source), span: 0..0 };
        let mut chain = Vec::<(Arc<Source>, Table)>::new();
        let mut parent = None;
        let mut source = Arc::clone(&top.source);
        loop {
            let mut table = Builder::document(&source, MAX_DEPTH - chain.len())?;
            if table.is_empty() && matches!(source.place, Place::File(_)) {
                return Err(empty_file(catalogue, &source));
            }
            let extends = table.remove("extends");
            chain.push((Arc::clone(&source), table));
            let Some(extends) = extends else { break };
            let name = extends.text()?.trim();
            parent.get_or_insert_with(|| {
                printable(&if is_path(name) { stem(Path::new(name)) } else { folded(name) })
            });
            source = Arc::new(
                catalogue
                    .find(name, Some(&source))
                    .map_err(|error| extends.problem(error.to_string()))?,
            );
            let refuse = |how: String| Err(extends.problem(format!("`extends` goes {how}")).into());
            if chain.iter().any(|(seen, _)| is_same_file(seen, &source)) {
                return refuse(format!("in a circle, back to {}", source.name));
            }
            if chain.len() > MAX_DEPTH {
                return refuse(format!("deeper than the limit of {MAX_DEPTH}"));
            }
        }
        let mut table = Table::new();
        let mut inherited = None;
        for (depth, (_, own)) in chain.into_iter().enumerate().rev() {
            if depth == 0 && parent.is_some() {
                inherited = Some(table.clone());
            }
            for (key, node) in own {
                match table.get_mut(&key) {
                    Some(old) if catalogue.merged_tables.contains(&key.as_str()) => {
                        merge(old, node)
                    }
                    _ => drop(table.insert(key, node)),
                }
            }
        }
        Ok(Self {
            label: printable(label),
            table,
            top,
            layer: MAX_DEPTH,
            base: String::new(),
            parent,
            inherited,
            overrides: Vec::new(),
        })
    }

    /// The file that it extends.
    pub fn extended(&self) -> Option<Self> {
        Some(Self {
            label: self.parent.clone()?,
            table: self.inherited.clone()?,
            top: self.top.clone(),
            layer: self.layer - 1,
            base: String::new(),
            parent: None,
            inherited: None,
            overrides: Vec::new(),
        })
    }

    /// The whole file as a node with no content, from which defaults take their place.
    pub fn root(&self) -> Node {
        let origin = self.top.clone();
        Node {
            value: Value::Table(Table::new()),
            name: self.label.clone(),
            key_origin: origin.clone(),
            origin,
            layer: 0,
        }
    }

    /// If later layers have changed the rules, names what this node's text was written about and
    /// lists the changes.
    fn changes_since(&self, node: &Node) -> Option<String> {
        let overrides: Vec<&String> =
            self.overrides.iter().filter(|change| !is_prose(change)).collect();
        match &self.parent {
            _ if node.layer > self.layer => None,
            _ if !overrides.is_empty() => {
                Some(format!("{} with {}", self.base, listed(overrides, "and")))
            }
            Some(parent) if node.layer < self.layer => Some(format!("Adapted from {parent}")),
            _ => None,
        }
    }

    /// The description at this node. One that was written for other rules may be untrue of these,
    /// so a list of the changes replaces it.
    pub fn description(&self, node: &Node) -> Result<String, Problem> {
        let text = node.prose()?;
        Ok(self.changes_since(node).unwrap_or(text))
    }

    /// Whether the description at this node was written for these rules.
    pub fn is_described(&self, node: &Node) -> bool {
        self.changes_since(node).is_none()
    }

    /// The citation at this node, with a note if the rules have since been changed.
    pub fn source(&self, node: &Node) -> Result<String, Problem> {
        let text = node.prose()?;
        Ok(if self.changes_since(node).is_some() { format!("Changed from: {text}") } else { text })
    }
}

fn name(node: &Node) -> Result<String, Problem> {
    Some(node.prose()?)
        .filter(|name| !name.is_empty())
        .ok_or(node.problem("`name` cannot be empty"))
}

/// A file with no keys is far more often a failed save or copy than a wish for every default.
fn empty_file(catalogue: &Catalogue, source: &Source) -> Error {
    let cause = if source.text.trim().is_empty() { "is empty" } else { "has only comments" };
    Error::input(format!(
        "{} {cause}: a {} file needs at least one key",
        source.name, catalogue.noun
    ))
}

fn is_toml_path(name: &str) -> bool {
    folded(name).ends_with(".toml")
}

fn is_same_file(a: &Source, b: &Source) -> bool {
    matches!((&a.place, &b.place), (Place::File(a), Place::File(b)) if a.canonicalize().ok() == b.canonicalize().ok())
}

pub(super) fn merge(old: &mut Node, mut new: Node) {
    if let (Value::Table(inherited), Value::Table(given)) = (&mut old.value, &mut new.value) {
        inherited.append(given);
        std::mem::swap(inherited, given);
    }
    *old = new;
}

/// Whether an override sets words about the file, and no rule.
fn is_prose(change: &str) -> bool {
    let key = change.split('=').next().unwrap_or_default();
    ["name", "description", "source"].contains(&&*key_form(key))
}
