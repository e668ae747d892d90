//! Dice, and lists and tables of their rolls.

use std::collections::BTreeMap;

use schemars::{Schema, json_schema};
use toml::Value;

use super::{Codec, Context, Control, list_schema, wholes_or_none};
use crate::game::{Dice, MAX_ROLL, ROLLS, Rolls};
use crate::input::{self, Node, Problem, schema};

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
pub fn dice() -> Codec<Dice> {
    let named = json_schema!({ "type": "string", "examples": ["4-binary", "3-binary-zero-is-4", "d4", "2d4"] });
    let schema = json_schema!({ "anyOf": [named, schema_by_roll(MAX_WEIGHT)] });
    Codec::new(Control::Dice, schema, read_dice, |dice, _| table_by_roll(dice.weights()))
}

fn read_dice(node: &Node, _: &Context<'_>) -> Result<Dice, Problem> {
    if !matches!(node.value, input::Value::Table(_)) {
        return node.parsed(str::parse);
    }
    let mut weights = [0; ROLLS];
    for (roll, weight) in entries(node, "a weight")? {
        weights[usize::from(roll)] += u64::from(weight.whole(0..=MAX_WEIGHT)?);
    }
    Dice::from_weights(weights).map_err(|cause| node.problem(cause))
}

/// Some rolls, or `none`.
pub fn roll_list() -> Codec<Rolls> {
    Codec::new(
        Control::List,
        schema::or_word("none", list_schema(0, MAX_ROLL)),
        |node, _| wholes_or_none(node, MAX_ROLL).map(Rolls::from_iter),
        |rolls, _| Vec::from_iter(rolls.clone()),
    )
}

/// What the gamble makes of each roll.
pub fn conversions() -> Codec<BTreeMap<u8, u8>> {
    Codec::new(Control::Pairs, schema_by_roll(MAX_ROLL.into()), read_conversions, |becomes, _| {
        table_by_roll(becomes.iter().map(|(&roll, &converted)| (roll, converted.into())))
    })
}

fn read_conversions(node: &Node, context: &Context<'_>) -> Result<BTreeMap<u8, u8>, Problem> {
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
            return Err(entry.key_origin.problem(format!("the dice never throw {roll}")));
        }
    }
    if becomes.is_empty() {
        let problem = node.problem("`becomes` has no roll that the dice throw");
        return Err(problem.help("list one, or set `gamble = \"none\"`"));
    }
    Ok(becomes)
}
