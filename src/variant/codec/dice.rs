//! Dice, and lists and tables of their rolls.

use std::collections::BTreeMap;

use schemars::{Schema, json_schema};
use toml::Value;

use super::{Codec, Context, Control};
use crate::game::{Dice, MAX_ROLL, ROLLS, Rolls, Setup};
use crate::input::{self, Node, Problem, Problems, schema};

const MAX_WEIGHT: u32 = 1_000_000_000;

/// The entries of a table like `{ 1 = 5, 2 = 6 }`: each roll, and its value under another name.
fn entries(node: &Node, value_name: &str) -> Result<Vec<(u8, Node)>, Problem> {
    let entry = |value: &Node| {
        let roll = value.key("a roll").whole(0..=MAX_ROLL)?;
        Ok((roll, Node { name: value_name.into(), ..value.clone() }))
    };
    node.table()?.values().map(entry).collect()
}

fn table_by_roll(entries: impl Iterator<Item = (u8, u32)>) -> Value {
    Value::Table(entries.map(|(roll, value)| (roll.to_string(), value.into())).collect())
}

fn schema_by_roll(most: u32) -> Schema {
    let rolls: Vec<String> = (0..=MAX_ROLL).map(|roll| roll.to_string()).collect();
    json_schema!({
        "type": "object",
        "minProperties": 1,
        "propertyNames": { "enum": rolls },
        "additionalProperties": schema::whole(0_u32, most),
    })
}

/// A kind of dice by name, or a weight for each roll.
pub struct DiceText;

impl Codec for DiceText {
    type Value = Dice;

    fn read(&self, node: &Node, _: &Context<'_>) -> Result<Dice, Problems> {
        if !matches!(node.value, input::Value::Table(_)) {
            return Ok(node.parsed(str::parse)?);
        }
        let mut weights = [0; ROLLS];
        for (roll, weight) in entries(node, "a weight")? {
            weights[usize::from(roll)] += u64::from(weight.whole(0..=MAX_WEIGHT)?);
        }
        Ok(Dice::from_weights(weights).map_err(|cause| node.problem(cause))?)
    }

    fn write(&self, dice: &Dice, _: &Setup) -> Option<Value> {
        Some(table_by_roll(dice.weights()))
    }

    fn schema(&self) -> Schema {
        let named = json_schema!({ "type": "string", "examples": ["4-binary", "3-binary-zero-is-4", "d4", "2d4"] });
        json_schema!({ "anyOf": [named, schema_by_roll(MAX_WEIGHT)] })
    }

    fn control(&self) -> Control {
        Control::Dice
    }
}

/// Some rolls, or `none`.
pub struct RollList;

impl Codec for RollList {
    type Value = Rolls;

    fn read(&self, node: &Node, _: &Context<'_>) -> Result<Rolls, Problems> {
        Ok(if node.is_word("none") {
            Rolls::new()
        } else {
            node.wholes(0..=MAX_ROLL)?.into_iter().collect()
        })
    }

    fn write(&self, rolls: &Rolls, _: &Setup) -> Option<Value> {
        Some(Vec::from_iter(rolls.iter().copied()).into())
    }

    fn schema(&self) -> Schema {
        schema::or_word(
            "none",
            json_schema!({ "type": "array", "items": schema::whole(0_u8, MAX_ROLL) }),
        )
    }

    fn control(&self) -> Control {
        Control::List
    }
}

/// What the gamble makes of each roll.
pub struct Conversions;

impl Codec for Conversions {
    type Value = BTreeMap<u8, u8>;

    fn read(&self, node: &Node, context: &Context<'_>) -> Result<Self::Value, Problems> {
        let can_throw = |roll: u8| context.earlier.all_dice().any(|dice| dice.can_throw(roll));
        let dice_are_faulty = context.earlier.dice.total() == 0;
        let dice_layer = context.latest(&["dice", "dark", "behind"]).map_or(0, |node| node.layer);
        let mut becomes = BTreeMap::new();
        for (roll, entry) in entries(node, "a roll")? {
            let converted = entry.whole(0..=MAX_ROLL)?;
            // New dice may leave an inherited entry idle, which is no slip.
            let is_inherited = entry.layer < dice_layer;
            if dice_are_faulty || can_throw(roll) {
                becomes.insert(roll, converted);
            } else if !is_inherited {
                return Err(entry
                    .key_origin
                    .problem(format!("the dice never throw {roll}"))
                    .into());
            }
        }
        if becomes.is_empty() {
            let problem = node.problem("`becomes` has no roll that the dice throw");
            return Err(problem.help("list one, or set `gamble = \"none\"`").into());
        }
        Ok(becomes)
    }

    fn write(&self, becomes: &Self::Value, _: &Setup) -> Option<Value> {
        Some(table_by_roll(becomes.iter().map(|(&roll, &converted)| (roll, converted.into()))))
    }

    fn schema(&self) -> Schema {
        schema_by_roll(MAX_ROLL.into())
    }

    fn control(&self) -> Control {
        Control::Pairs
    }
}
