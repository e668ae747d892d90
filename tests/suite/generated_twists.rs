//! Random starts, captures, tokens, special squares and one side's own rules.

use std::collections::BTreeMap;

use urlab::Rng;

use crate::generated::{some, squares, upto, weights};
use crate::naive::{Naive, Own, Sending, Special};

const CHANCE: f64 = 0.25;

fn sending(rng: &mut Rng, words: &[&'static str], most: usize) -> Sending {
    let word = words[upto(rng, 0, words.len() - 1)];
    (word, if ["step", "back", "forward"].contains(&word) { upto(rng, 1, most) } else { 0 })
}

fn own(rng: &mut Rng, naive: &Naive) -> Own {
    let dice: BTreeMap<usize, u32> = some(rng, &[0, 1, 1, 3, 5], 0.6)
        .into_iter()
        .chain([2])
        .map(|roll| (roll, 1 + rng.below(3)))
        .collect();
    Own {
        dice: rng.chance(0.5).then_some(dice),
        exit: rng.chance(0.5).then(|| ["exact", "overshoot", "bounce"][upto(rng, 0, 2)]),
        enter_rolls: rng.chance(0.3).then(|| rng.chance(0.5).then(|| vec![1, 2])),
        extra_roll: rng.chance(0.5).then(|| some(rng, &naive.squares_marked("*o"), 0.2)),
        capture_extra_roll: Some(rng.chance(0.5)),
    }
}

pub fn add_twists(naive: &mut Naive, rng: &mut Rng) {
    let shorter = naive.routes[0].len().min(naive.routes[1].len());
    if rng.chance(CHANCE) {
        naive.starts =
            [0, 1].map(|_| (0..upto(rng, 0, 3)).map(|_| upto(rng, 0, shorter)).collect());
    }
    naive.enter_step =
        (naive.birds.is_empty() && rng.chance(CHANCE)).then(|| upto(rng, 1, shorter));
    naive.launch_order = !naive.birds.is_empty() && rng.chance(0.5);
    naive.captured = rng.chance(0.4).then(|| sending(rng, &["swap", "back", "step"], shorter));
    naive.must_capture = rng.chance(CHANCE);
    naive.guard = rng.chance(CHANCE);
    naive.blockade = rng.chance(CHANCE).then(|| upto(rng, 1, 3));
    naive.repeat_needs_move = !naive.repeat_rolls.is_empty() && rng.chance(0.5);
    if rng.chance(CHANCE) {
        naive.backward = "when-stuck";
    }
    if rng.chance(CHANCE) {
        naive.rerolls = [0, 1].map(|_| rng.below(3));
    }
    if rng.chance(CHANCE) {
        naive.dark = own(rng, naive);
    }
    naive.behind = rng.chance(CHANCE).then(|| (upto(rng, 1, 2), own(rng, naive)));
    if let Some(betting) = &mut naive.betting {
        [betting.fine, betting.capture, betting.left] = [0; 3].map(|_| rng.below(3));
        betting.skip_each = rng.chance(0.5);
    }
    let mut free = naive.squares_marked("*o");
    for _ in 0..upto(rng, 0, 3) {
        let at = some(rng, &free, 0.2);
        free.retain(|square| !at.contains(square));
        let words = ["step", "back", "forward", "waiting", "home"];
        let go = rng.chance(0.6).then(|| sending(rng, &words, shorter));
        naive.specials.push(Special {
            at,
            go,
            stays: go.is_some() && rng.chance(0.4),
            optional: false,
            miss_turn: rng.chance(CHANCE),
            stop: rng.chance(CHANCE),
            leave_rolls: rng.chance(CHANCE).then(|| vec![upto(rng, 1, 3), 2]),
        });
    }
}

fn sending_text((word, number): Sending) -> String {
    if number == 0 { format!("{word:?}") } else { format!("\"{word} {number}\"") }
}

pub fn twist_keys(naive: &Naive) -> Vec<String> {
    let mut lines = vec![
        format!("start = {:?}\nrerolls = {}", naive.starts[0], naive.rerolls[0]),
        format!("launch_order = {}\nguard = {}", naive.launch_order, naive.guard),
        format!("must_capture = {}", naive.must_capture),
        format!("repeat_needs_move = {}", naive.repeat_needs_move),
    ];
    lines.extend(naive.enter_step.map(|step| format!("enter_step = {step}")));
    lines.extend(naive.captured.map(|whither| format!("captured = {}", sending_text(whither))));
    lines.extend(naive.blockade.map(|length| format!("blockade = {length}")));
    lines
}

fn own_keys(own: &Own) -> impl Iterator<Item = String> {
    let rolls = |rolls: &Option<Vec<usize>>| {
        rolls.as_ref().map_or("\"any\"".into(), |rolls| format!("{rolls:?}"))
    };
    let keys = [
        own.dice.as_ref().map(|dice| format!("dice = {}", weights(dice))),
        own.exit.map(|exit| format!("exit = {exit:?}")),
        own.enter_rolls.as_ref().map(|list| format!("enter_rolls = {}", rolls(list))),
        own.extra_roll.as_ref().map(|list| format!("extra_roll = {:?}", squares(list))),
        own.capture_extra_roll.map(|flag| format!("capture_extra_roll = {flag}")),
    ];
    keys.into_iter().flatten()
}

pub fn twist_tables(naive: &Naive) -> Vec<String> {
    let mut lines = vec!["[dark]".to_owned()];
    lines.extend(
        (naive.starts[0] != naive.starts[1]).then(|| format!("start = {:?}", naive.starts[1])),
    );
    lines.extend(
        (naive.rerolls[0] != naive.rerolls[1]).then(|| format!("rerolls = {}", naive.rerolls[1])),
    );
    lines.extend(own_keys(&naive.dark));
    if let Some((by, own)) = &naive.behind {
        lines.push(format!("[behind]\nby = {by}"));
        lines.extend(own_keys(own));
    }
    for Special { at, go, stays, optional, miss_turn, stop, leave_rolls } in &naive.specials {
        lines.push(format!(
            "[[square]]\nat = {:?}\nmiss_turn = {miss_turn}\nstop = {stop}",
            squares(at)
        ));
        lines.extend(go.map(|go| format!("go = {}", sending_text(go))));
        lines.extend(optional.then(|| "optional = true".into()));
        lines.extend(stays.then(|| "if_taken = \"stay\"".into()));
        lines.extend(leave_rolls.as_ref().map(|rolls| format!("leave_rolls = {rolls:?}")));
    }
    lines
}
