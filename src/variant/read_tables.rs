//! The tables of a variant file: `[betting]`, `[gamble]` and `[[piece]]`.

use std::collections::{BTreeMap, BTreeSet};

use super::read::KEYS;
use crate::game::{Betting, BySeat, Dice, Gamble, MAX_COUNTERS, MAX_NAMED, MAX_ROLL, MAX_STEPS, NamedPiece, Route};
use crate::input::{Fields, Node, Problem, Value};
use crate::text::{folded, listed, quoted};

/// The table's node and its fields, unless it is absent or `"none"`.
fn section<'a>(outer: &'a mut Fields<'_>, node: Option<&'a Node>, known: &[&str]) -> Option<(&'a Node, Fields<'a>)> {
    let node = node.filter(|node| !node.is_word("none"))?;
    let table =
        node.table().map_err(|problem| problem.help(format!("write a table of {}, or \"none\"", listed(known, "and"))));
    Some((node, Fields::new(outer.problems.keep(table)?, known, KEYS, outer.problems)))
}

fn amount(node: &Node) -> Result<u16, Problem> {
    node.whole(0..=MAX_COUNTERS)
}

pub fn betting(outer: &mut Fields<'_>) -> Option<Betting> {
    let (node, mut fields) = section(outer, outer.node("betting"), &["purse", "ante", "land", "skip", "skip_on_exit"])?;
    let purse = fields.require(node, "purse", amount);
    let [ante, land, skip] = ["ante", "land", "skip"].map(|key| fields.get(key, amount).unwrap_or(0));
    let skip_on_exit = fields.get("skip_on_exit", Node::flag).unwrap_or(false);
    let purse = purse?;
    if ante > purse {
        let problem =
            fields.latest(&["ante", "purse"])?.problem(format!("the ante of {ante} is more than the purse of {purse}"));
        fields.note(problem.help("`purse` is what a side has before it pays the ante"));
    }
    Some(Betting { purse, ante, land, skip, skip_on_exit })
}

pub fn gamble(outer: &mut Fields<'_>, dice: Option<&Dice>) -> Option<Gamble> {
    let dice_layer = outer.node("dice").map_or(0, |node| node.layer);
    let (node, mut fields) = section(outer, outer.node("gamble"), &["chance", "becomes"])?;
    let chance = fields.require(node, "chance", Node::chance);
    let becomes = fields.require(node, "becomes", |node| {
        let mut becomes = BTreeMap::new();
        for entry in node.table()?.values() {
            let roll = entry.key("a roll").whole(0..=MAX_ROLL)?;
            let converted = Node { name: "a roll".into(), ..entry.clone() }.whole(0..=MAX_ROLL)?;
            match dice {
                // New dice may make an inherited entry idle, which is no slip.
                Some(dice) if !dice.can_throw(roll) && entry.layer < dice_layer => {}
                Some(dice) if !dice.can_throw(roll) => {
                    return Err(entry.key_origin.problem(format!("the dice never throw {roll}")));
                }
                _ => drop(becomes.insert(roll, converted)),
            }
        }
        if becomes.is_empty() {
            return Err(node
                .problem("`becomes` has no roll that the dice throw")
                .help("list one, or set `gamble = \"none\"`"));
        }
        Ok(becomes)
    });
    Some(Gamble { chance: chance?, becomes: becomes? })
}

pub fn named_pieces(fields: &mut Fields<'_>, routes: Option<&BySeat<Route>>) -> Vec<NamedPiece> {
    let Some(node) = fields.node("piece").filter(|node| !node.is_word("none")) else { return Vec::new() };
    let tables = match &node.value {
        Value::List(tables) if (1..=MAX_NAMED).contains(&tables.len()) => tables,
        Value::List(tables) => {
            fields.note(
                node.problem(format!("there are {} named pieces, and there must be 1 to {MAX_NAMED}", tables.len())),
            );
            return Vec::new();
        }
        _ => {
            let help = "did you mean `pieces`? A named piece is a `[[piece]]` table, with double brackets";
            fields.note(node.key_origin.problem("`piece` must be a list of tables").help(help));
            return Vec::new();
        }
    };
    let first_named = tables.iter().map(|table| table.layer).min().unwrap_or(0);
    if let Some(pieces) = fields.node("pieces").filter(|pieces| pieces.layer >= first_named) {
        let problem =
            pieces.key_origin.problem("`pieces` is not allowed with named pieces, which are counted by their tables");
        fields.note(problem.help("remove it, or set `piece = \"none\"` for identical pieces"));
    }
    let longest = routes.map_or(MAX_STEPS as u8, |routes| routes.0.iter().map(Route::length).max().unwrap_or(0));
    let mut pieces = Vec::new();
    for table in tables {
        pieces.extend(named_piece(fields, table, longest, &pieces));
    }
    pieces
}

fn named_piece(outer: &mut Fields<'_>, table: &Node, last_step: u8, earlier: &[NamedPiece]) -> Option<NamedPiece> {
    let has_betting = outer.node("betting").is_some();
    let (node, mut fields) = section(outer, Some(table), &["name", "enter_roll", "enter_steps", "stake"])?;
    let name = fields.require(node, "name", |node| match node.prose()? {
        name if name.is_empty() => Err(node.problem("a piece's name cannot be empty")),
        name if earlier.iter().any(|piece| folded(&piece.name) == folded(&name)) => {
            Err(node.problem(format!("two pieces are named {}", quoted(&name))))
        }
        name => Ok(name),
    });
    let has_steps = fields.node("enter_steps").is_some();
    let enter_roll = fields.require(node, "enter_roll", |node| {
        let roll = node.whole(1..=MAX_ROLL)?;
        if let Some(other) = earlier.iter().find(|piece| piece.enter_roll == roll) {
            return Err(node.problem(format!("a roll of {roll} already launches the {}", other.name)));
        }
        if roll > last_step && !has_steps {
            let problem =
                node.problem(format!("this piece cannot enter at step {roll}: the route has {last_step} steps"));
            return Err(problem.help("give it `enter_steps`"));
        }
        Ok(roll)
    });
    let enter_steps =
        fields.get("enter_steps", |node| node.items()?.iter().map(|step| step.whole(1..=last_step)).collect());
    let stake = fields.get("stake", |node| match has_betting {
        true => amount(node),
        false => Err(node
            .key_origin
            .problem("`stake` does nothing without betting")
            .help("add a `[betting]` table with a `purse`")),
    });
    let enter_roll = enter_roll?;
    Some(NamedPiece {
        name: name?,
        enter_roll,
        enter_steps: enter_steps.unwrap_or_else(|| BTreeSet::from([enter_roll])),
        stake,
    })
}
