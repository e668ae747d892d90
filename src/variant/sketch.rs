//! What can be read of a draft's keys, even while the draft has faults.

use toml::{Table, Value};

use super::codec::Control;
use super::key::FormField;
use super::read::key_names;
use super::{Marking, RULE_KEYS};
use crate::game::Setup;
use crate::input::{Document, Fields, Problems};

/// Rules in which each faulty key is left blank.
pub struct Sketch(Setup);

impl Sketch {
    pub fn new(document: &Document) -> Self {
        let mut ignored = Problems::default();
        let mut fields = Fields::new(&document.table, &key_names(), &[], &mut ignored);
        Self(RULE_KEYS.read(&document.root(), &mut fields, &document.table, Setup::clone))
    }

    /// The board's drawing, with its rosettes where the key `rosettes` puts them.
    pub fn board(&self) -> Option<String> {
        self.0.board.squares().next().map(|_| self.0.board.to_string())
    }

    pub fn markings(&self) -> Vec<Marking> {
        Marking::all(&self.0.square, self.0.backward)
    }

    /// The rolls that can move a piece.
    pub fn rolls(&self) -> Vec<u8> {
        self.0.playable_rolls().into_iter().filter(|&roll| roll > 0).collect()
    }

    /// The path of each of the form's keys that is set and has no effect, with the reason.
    pub fn idle_keys(&self, keys: &Table) -> Vec<(String, &'static str)> {
        idle(&RULE_KEYS.form(), keys, &self.0, "")
    }
}

fn idle(
    form: &[FormField],
    keys: &Table,
    setup: &Setup,
    path: &str,
) -> Vec<(String, &'static str)> {
    let mut found = Vec::new();
    for field in form {
        let path = format!("{path}{}", field.key);
        let value = keys.get(field.key).filter(|&value| Some(value) != field.default.as_ref());
        match (value, &field.control, field.idle) {
            (Some(Value::Table(keys)), Control::Table { fields }, _) => {
                found.extend(idle(fields, keys, setup, &format!("{path}.")));
            }
            (Some(_), _, Some((is_idle, reason))) if is_idle(setup) => found.push((path, reason)),
            _ => {}
        }
    }
    found
}
