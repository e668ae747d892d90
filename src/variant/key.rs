//! A table of keys, and what is made from one: reading, writing, a schema and a form.

use schemars::{Schema, json_schema};
use serde::Serialize;

use super::codec::{Codec, Context, Control};
use crate::game::Setup;
use crate::input::{Fields, Node, Problems, Table, Value};

/// Makes the [`Keys`] of a struct from a [`Key`] for each of its fields.
macro_rules! keys {
    ($owner:ident { $($field:ident: $key:expr),+ $(,)? }) => {{
        // This pattern does not compile unless every field has its key.
        let $owner { $($field: _),+ } = $owner::default();
        Keys::<$owner>::new(vec![$(
            $key.bind::<$owner>(stringify!($field), |all| &all.$field, |all| &mut all.$field)
        ),+])
    }};
}
pub(super) use keys;

/// A part of the workshop's form, in the order shown. A key with none is drawn on the board
/// instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Card {
    #[serde(rename = "Dice and pieces")]
    Basics,
    Stakes,
    #[serde(rename = "The gamble die")]
    Gamble,
    #[serde(rename = "Named pieces")]
    Named,
    #[serde(rename = "House rules")]
    House,
    Twists,
    #[serde(rename = "Special squares")]
    Squares,
    #[serde(rename = "Dark's own rules")]
    Dark,
    #[serde(rename = "Catching up")]
    Behind,
}

/// One key, before it is tied to a field.
pub struct Key<C> {
    codec: C,
    facts: Facts,
}

#[derive(Default)]
struct Facts {
    name: &'static str,
    label: &'static str,
    about: &'static str,
    default: Option<&'static str>,
    example: Option<&'static str>,
    replaces: Option<&'static str>,
    card: Option<Card>,
    is_required: bool,
    is_always_written: bool,
    written_if: Option<fn(&Setup) -> bool>,
}

impl<C: Codec> Key<C> {
    /// `label` stands beside its control in the workshop.
    pub fn new(codec: C, label: &'static str) -> Self {
        Self { codec, facts: Facts { label, ..Facts::default() } }
    }

    /// A sentence for editors to show.
    pub fn about(mut self, about: &'static str) -> Self {
        self.facts.about = about;
        self
    }

    /// What an absent key stands for, as it would be typed. Without one, the field stays blank.
    pub fn default(mut self, text: &'static str) -> Self {
        self.facts.default = Some(text);
        self
    }

    pub fn required(mut self) -> Self {
        self.facts.is_required = true;
        self
    }

    /// Writes it even where it has its default, as the first release did.
    pub fn always_written(mut self) -> Self {
        self.facts.is_always_written = true;
        self
    }

    pub fn written_if(mut self, condition: fn(&Setup) -> bool) -> Self {
        self.facts.written_if = Some(condition);
        self
    }

    pub fn card(mut self, card: Card) -> Self {
        self.facts.card = Some(card);
        self
    }

    /// The table that the workshop starts from, as TOML. In a list, `#` stands for its number.
    pub fn example(mut self, text: &'static str) -> Self {
        self.facts.example = Some(text);
        self
    }

    /// A key that may not be given beside this one.
    pub fn replaces(mut self, key: &'static str) -> Self {
        self.facts.replaces = Some(key);
        self
    }

    pub fn bind<T: 'static>(
        self,
        name: &'static str,
        get: fn(&T) -> &C::Value,
        get_mut: fn(&mut T) -> &mut C::Value,
    ) -> BoundKey<T> {
        BoundKey {
            facts: Facts { name, ..self.facts },
            field: Box::new(CodedField { codec: self.codec, get, get_mut }),
        }
    }
}

/// A key with its field of `T`.
pub struct BoundKey<T> {
    facts: Facts,
    field: Box<dyn Field<T>>,
}

/// Hides a field's type, so that keys of all types fit in one list.
trait Field<T>: Send + Sync {
    fn read(&self, owner: &mut T, node: &Node, context: &Context<'_>) -> Result<(), Problems>;
    fn write(&self, owner: &T, setup: &Setup) -> Option<toml::Value>;
    fn schema(&self) -> Schema;
    fn control(&self) -> Control;
}

struct CodedField<T, C: Codec> {
    codec: C,
    get: fn(&T) -> &C::Value,
    get_mut: fn(&mut T) -> &mut C::Value,
}

impl<T, C: Codec> Field<T> for CodedField<T, C> {
    fn read(&self, owner: &mut T, node: &Node, context: &Context<'_>) -> Result<(), Problems> {
        *(self.get_mut)(owner) = self.codec.read(node, context)?;
        Ok(())
    }

    fn write(&self, owner: &T, setup: &Setup) -> Option<toml::Value> {
        self.codec.write((self.get)(owner), setup)
    }

    fn schema(&self) -> Schema {
        self.codec.schema()
    }

    fn control(&self) -> Control {
        self.codec.control()
    }
}

/// A key as the workshop's form shows it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormField {
    key: &'static str,
    label: &'static str,
    control: Control,
    card: Option<Card>,
    #[cfg_attr(test, ts(type = "unknown"))]
    default: Option<toml::Value>,
    #[cfg_attr(test, ts(type = "Record<string, unknown> | null"))]
    example: Option<toml::Value>,
    replaces: Option<&'static str>,
}

/// Checks one key against another, and fills in what follows from several.
pub type Check<T> = fn(&mut T, &mut Fields<'_>, &Context<'_>);

/// The keys of one TOML table.
pub struct Keys<T> {
    keys: Vec<BoundKey<T>>,
    check: Check<T>,
}

impl<T: Default> Keys<T> {
    pub fn new(keys: Vec<BoundKey<T>>) -> Self {
        Self { keys, check: |_, _, _| {} }
    }

    pub fn checked_by(self, check: Check<T>) -> Self {
        Self { check, ..self }
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.keys.iter().map(|key| key.facts.name).collect()
    }

    /// Reads every key that it can, so that all faults are noted. A faulty key's field stays blank.
    ///
    /// `parent` is blamed for a missing key. `earlier` gives the rules that have been read so far.
    pub fn read(
        &self,
        parent: &Node,
        fields: &mut Fields<'_>,
        top: &Table,
        earlier: impl Fn(&T) -> Setup,
    ) -> T {
        let mut owner = T::default();
        for BoundKey { facts, field } in &self.keys {
            let default = facts.default.map(|text| Node {
                name: facts.name.into(),
                ..parent.holding(Value::Text(text.into()))
            });
            if facts.is_required {
                fields.require(parent, facts.name, |_| Ok(()));
            }
            let Some(node) = fields.node(facts.name).or(default.as_ref()) else { continue };
            let context = Context { earlier: &earlier(&owner), top };
            if let Err(problems) = field.read(&mut owner, node, &context) {
                fields.problems.extend(problems);
            }
        }
        let context = Context { earlier: &earlier(&owner), top };
        (self.check)(&mut owner, fields, &context);
        owner
    }

    pub fn write(&self, owner: &T, setup: &Setup) -> toml::Table {
        let entry = |BoundKey { facts, field }: &BoundKey<T>| {
            let value = field.write(owner, setup)?;
            let is_needed =
                facts.is_always_written || facts.default.map(typed_value).as_ref() != Some(&value);
            let applies = facts.written_if.is_none_or(|condition| condition(setup));
            (is_needed && applies).then(|| (facts.name.to_owned(), value))
        };
        self.keys.iter().filter_map(entry).collect()
    }

    /// A table that inherits key by key may lack any key, so the caller adds what is `required`.
    pub fn schema(&self) -> Schema {
        let property = |BoundKey { facts, field }: &BoundKey<T>| {
            let mut schema = field.schema();
            schema.insert("description".into(), facts.about.into());
            if let Some(default) = facts.default {
                schema.insert("default".into(), serde_json::json!(typed_value(default)));
            }
            (facts.name.to_owned(), schema.to_value())
        };
        let properties: serde_json::Map<_, _> = self.keys.iter().map(property).collect();
        json_schema!({ "type": "object", "additionalProperties": false, "properties": properties })
    }

    pub fn required(&self) -> Vec<&'static str> {
        self.keys.iter().filter(|key| key.facts.is_required).map(|key| key.facts.name).collect()
    }

    /// In the order of their cards.
    pub fn form(&self) -> Vec<FormField> {
        let form_field = |BoundKey { facts, field }: &BoundKey<T>| FormField {
            key: facts.name,
            label: facts.label,
            control: field.control(),
            card: facts.card,
            default: facts.default.map(typed_value),
            example: facts.example.map(typed_value),
            replaces: facts.replaces,
        };
        let mut form: Vec<FormField> = self.keys.iter().map(form_field).collect();
        form.sort_by_key(|field| field.card);
        form
    }
}

/// Text that is not TOML is a word, as in an override.
fn typed_value(text: &str) -> toml::Value {
    text.parse().unwrap_or_else(|_| text.into())
}
