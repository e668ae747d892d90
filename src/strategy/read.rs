//! A strategy file's keys, read and checked.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use super::external::External;
use super::features::{FEATURES, Feature};
use super::habits::{ByHabit, HABITS, Habit, Habits};
use super::mcts::MAX_ITERATIONS;
use super::rollout::{MAX_ROLLOUTS, Rollout};
use super::search::{Leaves, MAX_DEPTH, Search};
use super::{Kind, MOST_SECONDS, Priority, SECONDS_KEYS, Strategy, Tip};
use crate::error::Result;
use crate::game::Objective;
use crate::input::{Document, Fields, Node, Problem, Problems, Value};
use crate::learn::{MAX_BUDGET, Training};
use crate::text::{folded, listed, quoted};

pub const MAX_FAULTS: u64 = 1_000_000_000;
pub const MAX_TEMPERATURE: f64 = 1e6;
pub const MAX_WEIGHT: f64 = 1000.0;
/// How long an outside bot may be given.
pub const SECONDS: RangeInclusive<f64> = 0.001..=86_400.0;
const COMMON_KEYS: &[&str] = &["extends", "name", "description", "kind", "blunder"];

/// A value of `kind`.
#[derive(Clone, Copy)]
pub struct KindReader {
    pub name: &'static str,
    keys: &'static [&'static str],
    read: fn(&mut Fields<'_>) -> Option<Kind>,
}

pub const KINDS: &[KindReader] = &[
    KindReader {
        name: "priority",
        keys: &["prefer"],
        read: |fields| Some(Kind::Priority(priority(fields))),
    },
    KindReader {
        name: "search",
        keys: &[
            "objective",
            "temperature",
            "depth",
            "margin",
            "evaluator",
            "weights",
            "budget",
            "seed",
        ],
        read: search,
    },
    KindReader {
        name: "rollout",
        keys: &["objective", "temperature", "rollouts", "prefer"],
        read: rollout,
    },
    KindReader {
        name: "learned",
        keys: &["objective", "temperature", "budget", "seed"],
        read: |fields| Some(Kind::Learned(training(fields))),
    },
    KindReader {
        name: "perfect",
        keys: &["objective", "temperature"],
        read: |_| Some(Kind::Perfect),
    },
    KindReader {
        name: "habits",
        keys: &["weights", "temperature", "foresight", "stated", SECONDS_KEYS[0], SECONDS_KEYS[1]],
        read: habits,
    },
    KindReader { name: "mcts", keys: &["objective", "iterations"], read: mcts },
    KindReader {
        name: "external",
        keys: &["command", "timeout", "start_timeout", "max_faults", "log"],
        read: external,
    },
];

pub fn strategy(document: &Document) -> Result<Strategy> {
    let kinds: Vec<(&str, KindReader)> =
        KINDS.iter().map(|reader| (reader.name, *reader)).collect();
    let known: Vec<&str> = super::keys::all().into_iter().map(|(name, ..)| name).collect();
    let mut problems = Problems::default();
    let mut fields = Fields::new(&document.table, &known, &[], &mut problems);
    let description =
        fields.get("description", |node| document.description(node)).unwrap_or_default();
    let blunder = fields.get("blunder", Node::chance).unwrap_or(0.0);
    let objective = fields.get("objective", |node| node.word(Objective::WORDS)).unwrap_or_default();
    let reader = if fields.node("kind").is_some() {
        fields.get("kind", |node| node.word(&kinds))
    } else {
        Some(KINDS[0])
    };
    let kind = reader.and_then(|reader| {
        refuse_other_kinds_keys(&mut fields, reader);
        (reader.read)(&mut fields)
    });
    let is_habits = matches!(kind, Some(Kind::Habits(..)));
    let temperature = fields
        .get("temperature", |node| node.real(0.0..=MAX_TEMPERATURE))
        .unwrap_or(is_habits.into());
    let seconds = SECONDS_KEYS.map(|key| fields.get(key, |node| node.real(0.0..=MOST_SECONDS)));
    problems.finish(kind.map(|kind| Strategy {
        label: document.label.clone(),
        name: None,
        description,
        blunder,
        objective,
        temperature,
        seconds: seconds.map(|seconds| seconds.filter(|_| is_habits)),
        kind,
    }))
}

fn refuse_other_kinds_keys(fields: &mut Fields<'_>, kind: KindReader) {
    let keys: BTreeSet<_> = KINDS.iter().flat_map(|other| other.keys).collect();
    for key in keys.into_iter().filter(|key| !kind.keys.contains(key)) {
        let owners =
            KINDS.iter().filter(|owner| owner.keys.contains(key)).map(|owner| quoted(owner.name));
        refuse(fields, key, ("kind", kind.name), &listed(owners, "or"));
    }
}

/// Refuses a key that another key's value leaves no use for, unless it was inherited from before
/// that was set.
fn refuse(fields: &mut Fields<'_>, key: &str, (switch, value): (&str, &str), others: &str) {
    let since = fields.node(switch).map_or(0, |node| node.layer);
    if let Some(node) = fields.node(key).filter(|node| node.layer >= since) {
        let problem =
            node.key_origin.problem(format!("`{key}` has no use where `{switch}` is `{value}`"));
        fields.note(problem.help(format!("remove it, or set `{switch}` to {others}")));
    }
}

fn priority(fields: &mut Fields<'_>) -> Priority {
    // A condition has spaces in it, so only commas divide a text that has one.
    let items = fields.get("prefer", |node| match &node.value {
        Value::Text(text) if folded(text).contains(" if ") => {
            Ok(text.split(',').map(|item| node.holding(Value::Text(item.into()))).collect())
        }
        _ => node.items(),
    });
    let items: Vec<Node> = items.unwrap_or_default();
    let tip = |item: &Node| {
        Tip::parse(item.text()?).map_err(|[fault, help]| item.problem(fault).help(help))
    };
    Priority::new(items.iter().filter_map(|item| fields.problems.keep(tip(item))))
}

fn training(fields: &mut Fields<'_>) -> Training {
    let usual = Training::default();
    Training {
        budget: fields.get("budget", |node| node.whole(1..=MAX_BUDGET)).unwrap_or(usual.budget),
        seed: fields.get("seed", |node| node.whole(0..=i64::MAX as u64)).unwrap_or(usual.seed),
    }
}

fn search(fields: &mut Fields<'_>) -> Option<Kind> {
    let depth = fields.get("depth", |node| node.whole(1..=MAX_DEPTH)).unwrap_or(2);
    let margin = fields.get("margin", Node::chance).unwrap_or(1.0);
    let leaves = if fields
        .get("evaluator", |node| node.word(&[("features", false), ("learned", true)]))
        == Some(true)
    {
        refuse(fields, "weights", ("evaluator", "learned"), "`features`");
        Leaves::Learned(training(fields))
    } else {
        ["budget", "seed"]
            .into_iter()
            .for_each(|key| refuse(fields, key, ("evaluator", "features"), "`learned`"));
        Leaves::Features(weights(fields))
    };
    Some(Kind::Search(Search { depth, margin, leaves }))
}

fn weights(fields: &mut Fields<'_>) -> Vec<(Feature, f64)> {
    let Some(table) = fields.get("weights", Node::table) else {
        return vec![(Feature::Progress, 1.0)];
    };
    let mut weights = Fields::new(
        table,
        &FEATURES.iter().map(|&(name, _)| name).collect::<Vec<_>>(),
        COMMON_KEYS,
        fields.problems,
    );
    let given = FEATURES.iter().filter_map(|&(name, feature)| {
        Some((feature, weights.get(name, |node| node.real(-MAX_WEIGHT..=MAX_WEIGHT))?))
    });
    given.filter(|&(_, weight)| weight != 0.0).collect()
}

fn habits(fields: &mut Fields<'_>) -> Option<Kind> {
    let names = HABITS.map(Habit::name);
    let foresight = fields.get("foresight", Node::flag).unwrap_or(false);
    let by_name = HABITS.map(|habit| (habit.name(), habit));
    let stated = fields.get("stated", Node::items).unwrap_or_default();
    let stated = stated.iter().filter_map(|item| fields.problems.keep(item.word(&by_name)));
    let stated = crate::text::distinct(stated);
    let weights = fields.get("weights", Node::table).map(|table| {
        let mut weights = Fields::new(table, &names, COMMON_KEYS, fields.problems);
        let weight = |name| weights.get(name, |node| node.real(-MAX_WEIGHT..=MAX_WEIGHT));
        ByHabit(names.map(weight).map(Option::unwrap_or_default))
    });
    Some(Kind::Habits(Box::new(Habits::new(weights.unwrap_or_default(), foresight)), stated))
}

fn mcts(fields: &mut Fields<'_>) -> Option<Kind> {
    let iterations = fields.get("iterations", |node| node.whole(1..=MAX_ITERATIONS));
    Some(Kind::Mcts { iterations: iterations.unwrap_or(64) })
}

fn rollout(fields: &mut Fields<'_>) -> Option<Kind> {
    let games = fields.get("rollouts", |node| node.whole(1..=MAX_ROLLOUTS)).unwrap_or(64);
    Some(Kind::Rollout(Rollout { games, policy: priority(fields) }))
}

fn external(fields: &mut Fields<'_>) -> Option<Kind> {
    let mut seconds = |key: &str, usual: Duration| {
        fields.get(key, |node| node.real(SECONDS)).map_or(usual, Duration::from_secs_f64)
    };
    let timeout = seconds("timeout", External::USUAL_TIMEOUT);
    let start_timeout = seconds("start_timeout", External::USUAL_START_TIMEOUT);
    let max_faults = fields
        .get("max_faults", |node| node.whole(1..=MAX_FAULTS))
        .unwrap_or(External::USUAL_MAX_FAULTS);
    let log = fields.get("log", log_path);
    let kind = fields.node("kind")?.clone();
    let command = fields.require(&Node { name: "external".into(), ..kind }, "command", command)?;
    let folder = fields.node("command")?.origin.source.folder().into();
    Some(Kind::External(External {
        timeout,
        start_timeout,
        max_faults,
        log,
        ..External::new(command, folder)
    }))
}

/// A relative path starts from the folder of the file that gives it.
fn log_path(node: &Node) -> Result<PathBuf, Problem> {
    match node.text()?.trim() {
        "" => Err(node.problem("`log` must name a file").help("write `log = \"bot.log\"`")),
        name => Ok(node.origin.source.folder().join(name)),
    }
}

fn command(node: &Node) -> Result<Vec<String>, Problem> {
    let form = || {
        node.problem("`command` must be a program and its arguments")
            .help("write `command = [\"python3\", \"bot.py\"]`")
    };
    let Value::List(items) = &node.value else { return Err(form()) };
    let words =
        items.iter().map(|item| item.text().map(str::to_owned)).collect::<Result<Vec<_>, _>>()?;
    if words.first().is_none_or(String::is_empty) { Err(form()) } else { Ok(words) }
}
