//! A table of keys, and what is made from one: reading, writing, a schema and a form.

use schemars::{Schema, json_schema};
use serde::Serialize;

use super::codec::{Codec, Context, Control, Write};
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
    #[serde(rename = "A choice of rolls")]
    Hand,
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
pub struct Key<V> {
    codec: Codec<V>,
    form: FormField,
    facts: Facts,
}

/// A key as the workshop's form shows it.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormField {
    pub(super) key: &'static str,
    label: &'static str,
    pub(super) control: Control,
    card: Option<Card>,
    help: Option<&'static str>,
    #[cfg_attr(test, ts(type = "unknown"))]
    pub(super) default: Option<toml::Value>,
    #[cfg_attr(test, ts(type = "Record<string, unknown> | null"))]
    example: Option<toml::Value>,
    replaces: Option<&'static str>,
    needs: Option<&'static str>,
    #[serde(skip)]
    pub(super) idle: Option<(Condition, &'static str)>,
}

pub type Condition = fn(&Setup) -> bool;

/// What else reading, writing and the schema need to know of a key.
#[derive(Default)]
struct Facts {
    about: &'static str,
    default: Option<&'static str>,
    is_required: bool,
    is_always_written: bool,
    written_if: Option<Condition>,
}

impl<V: 'static> Key<V> {
    /// `label` stands beside its control in the workshop.
    pub fn new(codec: Codec<V>, label: &'static str) -> Self {
        Self { codec, form: FormField { label, ..FormField::default() }, facts: Facts::default() }
    }

    /// A sentence for editors to show.
    pub fn about(mut self, about: &'static str) -> Self {
        self.facts.about = about;
        self
    }

    /// What an absent key stands for, as it would be typed. Without one, the field stays blank.
    pub fn default(mut self, text: &'static str) -> Self {
        self.facts.default = Some(text);
        self.form.default = Some(typed_value(text));
        self
    }

    pub fn required(mut self) -> Self {
        self.facts.is_required = true;
        self
    }

    /// Writes it even where it has its default, because cache keys include it.
    pub fn always_written(mut self) -> Self {
        self.facts.is_always_written = true;
        self
    }

    pub fn written_if(mut self, condition: Condition) -> Self {
        self.facts.written_if = Some(condition);
        self
    }

    pub fn card(mut self, card: Card) -> Self {
        self.form.card = Some(card);
        self
    }

    /// The table that the workshop starts from, as TOML. In a list, `#` stands for the first number
    /// that no other table has there, and `#roll` for the first such roll.
    pub fn example(mut self, text: &'static str) -> Self {
        self.form.example = Some(typed_value(text));
        self
    }

    /// A key that may not be given beside this one.
    pub fn replaces(mut self, key: &'static str) -> Self {
        self.form.replaces = Some(key);
        self
    }

    /// A top-level table without which this key may not be given.
    pub fn needs(mut self, key: &'static str) -> Self {
        self.form.needs = Some(key);
        self
    }

    /// A note for the foot of its card in the workshop.
    pub fn help(mut self, help: &'static str) -> Self {
        self.form.help = Some(help);
        self
    }

    /// When other keys leave this one without effect, and how the workshop says so.
    pub fn idle_if(mut self, condition: Condition, reason: &'static str) -> Self {
        self.form.idle = Some((condition, reason));
        self
    }

    pub fn bind<T: 'static>(
        self,
        key: &'static str,
        get: fn(&T) -> &V,
        get_mut: fn(&mut T) -> &mut V,
    ) -> BoundKey<T> {
        let Codec { control, mut schema, read, write } = self.codec;
        schema.insert("description".into(), self.facts.about.into());
        if let Some(default) = &self.form.default {
            schema.insert("default".into(), serde_json::json!(default));
        }
        BoundKey {
            form: FormField { key, control, ..self.form },
            facts: self.facts,
            schema,
            read: Box::new(move |owner, node, context| {
                read(node, context).map(|value| *get_mut(owner) = value)
            }),
            write: Box::new(move |owner, setup| write(get(owner), setup)),
        }
    }
}

type ReadInto<T> = dyn Fn(&mut T, &Node, &Context<'_>) -> Result<(), Problems> + Send + Sync;

/// A key with its field of `T`. The field's type is hidden, so that all keys fit in one list.
pub struct BoundKey<T> {
    form: FormField,
    facts: Facts,
    schema: Schema,
    read: Box<ReadInto<T>>,
    write: Box<Write<T>>,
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
        self.keys.iter().map(|key| key.form.key).collect()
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
        for BoundKey { form, facts, read, .. } in &self.keys {
            let default = facts.default.map(|text| Node {
                name: form.key.into(),
                ..parent.holding(Value::Text(text.into()))
            });
            if facts.is_required {
                fields.require(parent, form.key, |_| Ok(()));
            }
            let Some(node) = fields.node(form.key).or(default.as_ref()) else { continue };
            let context = Context { earlier: &earlier(&owner), top };
            if let Err(problems) = read(&mut owner, node, &context) {
                fields.problems.extend(problems);
            }
        }
        let context = Context { earlier: &earlier(&owner), top };
        (self.check)(&mut owner, fields, &context);
        owner
    }

    pub fn write(&self, owner: &T, setup: &Setup) -> toml::Table {
        let entry = |BoundKey { form, facts, write, .. }: &BoundKey<T>| {
            let value = write(owner, setup)?;
            let is_needed = facts.is_always_written || form.default.as_ref() != Some(&value);
            let applies = facts.written_if.is_none_or(|condition| condition(setup));
            (is_needed && applies).then(|| (form.key.to_owned(), value))
        };
        self.keys.iter().filter_map(entry).collect()
    }

    /// A table that inherits key by key may lack any key, so the caller adds what is `required`.
    pub fn schema(&self) -> Schema {
        let property = |key: &BoundKey<T>| (key.form.key.to_owned(), key.schema.clone().to_value());
        let properties: serde_json::Map<_, _> = self.keys.iter().map(property).collect();
        json_schema!({ "type": "object", "additionalProperties": false, "properties": properties })
    }

    pub fn required(&self) -> Vec<&'static str> {
        self.keys.iter().filter(|key| key.facts.is_required).map(|key| key.form.key).collect()
    }

    /// In the order of their cards.
    pub fn form(&self) -> Vec<FormField> {
        let mut form: Vec<FormField> = self.keys.iter().map(|key| key.form.clone()).collect();
        form.sort_by_key(|field| field.card);
        form
    }
}

/// Text that is not TOML is a word, as in an override.
fn typed_value(text: &str) -> toml::Value {
    text.parse().unwrap_or_else(|_| text.into())
}
