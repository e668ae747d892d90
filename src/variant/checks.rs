//! Checks of one key against another, and what follows from several together.

use super::codec::Context;
use super::twist_checks::part;
use crate::game::{Betting, NamedPiece, Setup};
use crate::input::{Fields, Node};
use crate::text::{folded, listed, quoted};

pub fn rules(setup: &mut Setup, fields: &mut Fields<'_>, _: &Context<'_>) {
    if !setup.piece.is_empty() {
        named_pieces(setup, fields);
    }
    // Keys that change nothing are dropped, so that equal rules have one cache key.
    setup.dark_pieces = setup.dark_pieces.filter(|&pieces| pieces != setup.pieces);
    let most_pieces = setup.pieces.max(setup.dark_pieces.unwrap_or(0));
    setup.to_win = setup.to_win.filter(|&needed| needed < most_pieces);
    if fields.problems.is_empty() {
        repeat_rolls_occur(setup, fields);
        super::twist_checks::rules(setup, fields);
    }
}

fn named_pieces(setup: &mut Setup, fields: &mut Fields<'_>) {
    setup.pieces = setup.piece.len() as u8;
    fields.get("dark_pieces", |node| node.whole(1..=setup.pieces));
    let tables = fields.get("piece", Node::items).unwrap_or_default();
    let first_named = tables.iter().map(|table| table.layer).min().unwrap_or(0);
    if let Some(pieces) = fields.node("pieces").filter(|pieces| pieces.layer >= first_named) {
        let cause = "`pieces` is not allowed with named pieces, which are counted by their tables";
        let help = "remove it, or set `piece = \"none\"` for identical pieces";
        fields.note(pieces.key_origin.problem(cause).help(help));
    }
    for (number, (piece, table)) in setup.piece.iter().zip(&tables).enumerate() {
        let earlier = &setup.piece[..number];
        if earlier.iter().any(|other| folded(&other.name) == folded(&piece.name)) {
            fields.note(
                part(table, "name")
                    .problem(format!("two pieces are named {}", quoted(&piece.name))),
            );
        }
        if let Some(other) = earlier.iter().find(|other| other.enter_roll == piece.enter_roll)
            && let Some(roll) = piece.enter_roll
        {
            let cause = format!("a roll of {roll} already launches the {}", other.name);
            fields.note(part(table, "enter_roll").problem(cause));
        }
    }
}

/// A list of rolls of which none can be thrown is a slip, since it would change nothing.
fn repeat_rolls_occur(setup: &Setup, fields: &mut Fields<'_>) {
    let playable = setup.playable_rolls();
    let is_idle = !setup.repeat_rolls.is_empty() && setup.repeat_rolls.is_disjoint(&playable);
    if let Some(node) = fields.latest(&["repeat_rolls", "dice"]).filter(|_| is_idle) {
        let cause = format!(
            "`repeat_rolls` has {}, which the dice never throw",
            listed(&setup.repeat_rolls, "and")
        );
        fields.note(node.problem(cause).help(format!("the rolls are {}", listed(playable, "and"))));
    }
}

pub fn betting(betting: &mut Betting, fields: &mut Fields<'_>, _: &Context<'_>) {
    let Betting { purse, ante, .. } = *betting;
    if let Some(node) =
        fields.latest(&["ante", "purse"]).filter(|_| ante > purse && fields.problems.is_empty())
    {
        let problem = node.problem(format!("the ante of {ante} is more than the purse of {purse}"));
        fields.note(problem.help("`purse` is what a side has before it pays the ante"));
    }
}

pub fn piece(piece: &mut NamedPiece, fields: &mut Fields<'_>, context: &Context<'_>) {
    if let Some(stake) = fields.node("stake").filter(|_| !context.top.contains_key("betting")) {
        let problem = stake.key_origin.problem("`stake` does nothing without betting");
        fields.note(problem.help("add a `[betting]` table with a `purse`"));
    }
    if let Some(steps) = fields.node("enter_steps") {
        if fields.node("enter_roll").is_none() {
            let problem = steps.key_origin.problem("`enter_steps` needs an `enter_roll`");
            fields.note(problem.help("without one, the piece enters as an unnamed one does"));
        }
        return;
    }
    let Some(roll) = piece.enter_roll else { return };
    piece.enter_steps.insert(roll);
    let last_step = context.last_step();
    if let Some(node) = fields.node("enter_roll").filter(|_| roll > last_step) {
        let cause =
            format!("this piece cannot enter at step {roll}: the route has {last_step} steps");
        fields.note(node.problem(cause).help("give it `enter_steps`"));
    }
}
