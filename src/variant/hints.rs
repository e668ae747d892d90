//! What the workshop's form says of a draft's keys, even while the draft has faults.

use serde::Serialize;
use toml::{Table, Value};

use super::RULE_KEYS;
use super::codec::Control;
use super::key::FormField;
use super::read::key_names;
use crate::game::Setup;
use crate::input::{Document, Fields, Problems};

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hints {
    /// The path of each key that is set and has no effect, with the reason.
    idle: Vec<(String, &'static str)>,
    /// The rolls that can move a piece.
    rolls: Vec<u8>,
}

impl Hints {
    /// `keys` are those of the document, as the form has them.
    pub fn new(document: &Document, keys: &Table) -> Self {
        let mut ignored = Problems::default();
        let mut fields = Fields::new(&document.table, &key_names(), &[], &mut ignored);
        let setup = RULE_KEYS.read(&document.root(), &mut fields, &document.table, Setup::clone);
        let rolls = setup.playable_rolls().into_iter().filter(|&roll| roll > 0).collect();
        Self { idle: idle(&RULE_KEYS.form(), keys, &setup, ""), rolls }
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
