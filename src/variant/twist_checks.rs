//! Checks of starts, special squares and one side's own rules against the routes and the dice.

use std::collections::BTreeMap;

use super::codec::Context;
use crate::game::{
    Backward, Behind, Captured, Dark, Effect, Go, IfTaken, Seat, Setup, Square, StackMoves, Unused,
};
use crate::input::{Fields, Node, Problem};
use crate::text::listed;

/// Every key must have been read without a fault.
pub fn rules(setup: &mut Setup, fields: &mut Fields<'_>) {
    drop_idle_keys(setup, fields);
    let mut problems = vec![start(setup, fields), steps(setup, fields), choices_fit(setup, fields)];
    let tables = fields.get("square", Node::items).unwrap_or_default();
    for (number, table) in tables.iter().enumerate().take(setup.square.len()) {
        problems.push(effect_fits(setup, number, table));
    }
    problems.into_iter().filter_map(Result::err).for_each(|problem| fields.note(problem));
}

/// A key of a table, or the table itself if it lacks that key.
pub fn part<'a>(table: &'a Node, key: &str) -> &'a Node {
    table.table().ok().and_then(|keys| keys.get(key)).unwrap_or(table)
}

/// A key that changes nothing is a slip, unless a later change has left it idle. It is dropped, so
/// that equal rules have one cache key.
fn drop_idle_keys(setup: &mut Setup, fields: &mut Fields<'_>) {
    let mut refuse = |key: &str, needed: &str, cause: &str| {
        let is_latest =
            |node: &&Node| fields.node(needed).is_none_or(|other| other.layer <= node.layer);
        if let Some(node) = fields.node(key).filter(is_latest) {
            fields.note(node.key_origin.problem(format!("`{key}` does nothing {cause}")));
        }
    };
    if setup.piece.is_empty() && std::mem::take(&mut setup.launch_order) {
        refuse("launch_order", "piece", "without named pieces");
    }
    if !setup.has_plain_entry() && setup.enter_step.take().is_some() {
        refuse(
            "enter_step",
            "piece",
            "for named pieces with an `enter_roll`, which have `enter_steps`",
        );
    }
    if setup.repeat_rolls.is_empty() && std::mem::take(&mut setup.repeat_needs_move) {
        refuse("repeat_needs_move", "repeat_rolls", "without `repeat_rolls`");
    }
    if setup.hand == 1 && std::mem::take(&mut setup.unused) != Unused::Drop {
        refuse("unused", "hand", "without a `hand` of 2 or 3");
    }
    if setup.earn_rerolls.is_empty() && setup.most_rerolls.take().is_some() {
        refuse("most_rerolls", "earn_rerolls", "without `earn_rerolls`");
    }
    if setup.backward == Backward::Never && setup.backward_rolls.take().is_some() {
        refuse("backward_rolls", "backward", "without `backward`");
    }
    if setup.stack.is_empty() && std::mem::take(&mut setup.stack_moves) != StackMoves::Singly {
        refuse("stack_moves", "stack", "without `stack`");
    }
    setup.first_dice.take_if(|dice| *dice == setup.dice);
    let has_only_by =
        |behind: &mut Behind| *behind == Behind { by: behind.by, ..Behind::default() };
    if setup.behind.take_if(has_only_by).is_some() {
        refuse("behind", "behind", "with only `by`: give it a rule, such as `exit` or `dice`");
    }
    setup.dark.take_if(|dark| *dark == Dark::default());
}

fn choices_fit(setup: &Setup, fields: &Fields<'_>) -> Result<(), Problem> {
    let refuse =
        |is_wrong: bool, keys: &[&str], cause: String, help: String| match fields.latest(keys) {
            Some(node) if is_wrong => Err(node.problem(cause).help(help)),
            _ => Ok(()),
        };
    let cause = "a `hand` of several rolls cannot go with a `gamble`".into();
    refuse(
        setup.hand > 1 && setup.gamble.is_some(),
        &["hand", "gamble"],
        cause,
        "leave one of them out".into(),
    )?;
    let tokens = Seat::BOTH.map(|seat| setup.for_seat(seat).rerolls).into_iter().fold(0, u8::max);
    let cause = format!("a side starts with {tokens} tokens, which is more than `most_rerolls`");
    let is_over = setup.most_rerolls.is_some_and(|most| most < tokens);
    refuse(is_over, &["most_rerolls", "rerolls"], cause, format!("make that at least {tokens}"))?;
    let mut playable = setup.playable_rolls();
    playable.remove(&0);
    let is_idle = setup.backward_rolls.as_ref().is_some_and(|rolls| rolls.is_disjoint(&playable));
    let cause = "`backward_rolls` has no roll that can move a piece".into();
    refuse(
        is_idle,
        &["backward_rolls", "dice"],
        cause,
        format!("the rolls are {}", listed(playable, "and")),
    )
}

fn start(setup: &Setup, fields: &Fields<'_>) -> Result<(), Problem> {
    let mut holders = BTreeMap::<Square, Seat>::new();
    for seat in Seat::BOTH {
        let own = fields.node("dark").and_then(|dark| dark.table().ok()?.get("start"));
        let Some(node) = own.filter(|_| seat == Seat::Dark).or(fields.node("start")) else {
            continue;
        };
        let route = setup.route_of(seat);
        for step in setup.start_of(seat).into_iter().filter(|&step| step > 0) {
            let square = route.square(step).ok_or_else(|| {
                let length = route.length();
                node.problem(format!(
                    "{seat} cannot start on step {step}: its route has {length} steps"
                ))
            })?;
            match holders.insert(square, seat) {
                Some(holder) if holder != seat => {
                    let problem = node.problem(format!("both sides would start on {square}"));
                    return Err(problem.help("give dark other steps, with `start` under `[dark]`"));
                }
                Some(_) if !setup.stack.contains(&square) => {
                    let problem =
                        node.problem(format!("two {seat} pieces would start on {square}"));
                    return Err(problem.help("only a square in `stack` holds several"));
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// `enter_step` must be on both routes, and the step of `captured` on either.
fn steps(setup: &Setup, fields: &Fields<'_>) -> Result<(), Problem> {
    let [light, dark] = Seat::BOTH.map(|seat| setup.route_of(seat).length());
    let captured = if let Captured::Step(step) = setup.captured { Some(step) } else { None };
    let limits = [
        ("enter_step", setup.enter_step, light.min(dark)),
        ("captured", captured, light.max(dark)),
    ];
    for (key, step, length) in limits {
        if let Some((node, step)) = fields.node(key).zip(step.filter(|&step| step > length)) {
            return Err(
                node.problem(format!("step {step} is off the route, which has {length} steps"))
            );
        }
    }
    Ok(())
}

fn effect_fits(setup: &Setup, number: usize, table: &Node) -> Result<(), Problem> {
    let effect = &setup.square[number];
    let earlier = &setup.square[..number];
    if let Some(square) = earlier.iter().find_map(|other| other.at.intersection(&effect.at).next())
    {
        let problem = part(table, "at").problem(format!("{square} is in two `[[square]]` tables"));
        return Err(problem.help("put all of a square's effects in one table"));
    }
    if table.table().is_ok_and(|keys| keys.len() == 1) {
        let help = "give it `go`, `miss_turn`, `stop` or `leave_rolls`";
        return Err(part(table, "at").problem("this square has no effect").help(help));
    }
    for seat in Seat::BOTH {
        let route = setup.route_of(seat);
        if !effect.at.iter().any(|&square| route.visits(square)) {
            continue;
        }
        if let Some(Go::Step(step)) = effect.go
            && step > route.length()
        {
            let cause =
                format!("step {step} is off {seat}'s route, which has {} steps", route.length());
            return Err(part(table, "go").problem(cause).help("`go = \"home\"` bears a piece off"));
        }
        let playable = setup.for_seat(seat).playable_rolls();
        let moves = |roll: &u8| *roll > 0 && playable.contains(roll);
        if let Some(rolls) = effect.leave_rolls.as_ref().filter(|rolls| !rolls.iter().any(moves)) {
            let wanted = if rolls.is_empty() { "no roll".into() } else { listed(rolls, "and") };
            let cause =
                format!("`leave_rolls` has {wanted}, so {seat}'s dice never move a piece on");
            let help = format!("its rolls are {}", listed(playable, "and"));
            return Err(part(table, "leave_rolls").problem(cause).help(help));
        }
    }
    Ok(())
}

pub fn effect(effect: &mut Effect, fields: &mut Fields<'_>, _: &Context<'_>) {
    if effect.go.is_none()
        && fields.problems.is_empty()
        && std::mem::take(&mut effect.optional)
        && let Some(node) =
            fields.latest(&["optional", "go"]).filter(|node| node.name == "optional")
    {
        fields.note(node.key_origin.problem("`optional` does nothing without `go`"));
    }
    let is_idle = effect.go.is_none() && effect.if_taken == IfTaken::Stay;
    if let Some(node) =
        fields.latest(&["if_taken", "go"]).filter(|_| is_idle && fields.problems.is_empty())
    {
        effect.if_taken = IfTaken::Fall;
        if node.name == "if_taken" {
            fields.note(node.key_origin.problem("`if_taken` does nothing without `go`"));
        }
    }
}
