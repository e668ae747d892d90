//! Reading a table key by key, so that no key goes unnoticed.

use super::{Node, Problem, Problems, Table};
use crate::text::{quoted, suggestion};

/// The one of these keys that was given last, which is the likeliest cause of a conflict between
/// them.
pub fn latest<'a>(table: &'a Table, keys: &[&str]) -> Option<&'a Node> {
    keys.iter().rev().filter_map(|&key| table.get(key)).max_by_key(|node| node.layer)
}

pub struct Fields<'a> {
    table: &'a Table,
    pub problems: &'a mut Problems,
}

impl<'a> Fields<'a> {
    /// Notes each key that is not `known`. `outer` are the keys of the top level, where this table
    /// is below it.
    pub fn new(
        table: &'a Table,
        known: &[&str],
        outer: &[&str],
        problems: &'a mut Problems,
    ) -> Self {
        for (key, node) in table.iter().filter(|(key, _)| !known.contains(&key.as_str())) {
            let help = if outer.contains(&key.as_str()) {
                format!("`{key}` is a top-level key: move it above the first [table] of the file")
            } else {
                suggestion(key, known)
            };
            problems
                .0
                .push(node.key_origin.problem(format!("unknown key {}", quoted(key))).help(help));
        }
        Self { table, problems }
    }

    pub fn node(&self, key: &str) -> Option<&'a Node> {
        self.table.get(key)
    }

    pub fn latest(&self, keys: &[&str]) -> Option<&'a Node> {
        latest(self.table, keys)
    }

    /// `None` if the key is absent or its value is bad. A bad value is noted.
    pub fn get<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&'a Node) -> Result<T, Problem>,
    ) -> Option<T> {
        self.problems.keep(read(self.table.get(key)?))
    }

    /// As [`Self::get`], where `parent` is at fault if the key is absent.
    pub fn require<T>(
        &mut self,
        parent: &Node,
        key: &str,
        read: impl FnOnce(&'a Node) -> Result<T, Problem>,
    ) -> Option<T> {
        if self.node(key).is_none() {
            self.note(parent.problem(format!("{} needs the key `{key}`", quoted(&parent.name))));
        }
        self.get(key, read)
    }

    pub fn note(&mut self, problem: Problem) {
        self.problems.0.push(problem);
    }
}
