//! From a variant file's keys to checked rules.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Variant;
use super::read_tables::{betting, gamble, named_pieces};
use crate::error::Result;
use crate::game::{
    Backward, Board, BySeat, Dice, Exit, House, MAX_PIECES, MAX_ROLL, ROLLS, Route, Rules, Setup, Square, Squares,
};
use crate::input::{Document, Fields, Node, Problem, Problems, Value};
use crate::text::{listed, quoted, suggestion};

pub const KEYS: &[&str] = &[
    "extends",
    "description",
    "source",
    "board",
    "rosettes",
    "route",
    "dark_route",
    "pieces",
    "dice",
    "safe",
    "extra_roll",
    "capture_extra_roll",
    "exit",
    "piece",
    "gamble",
    "betting",
    "dark_pieces",
    "to_win",
    "enter_rolls",
    "repeat_rolls",
    "stack",
    "backward",
    "pass",
    "overtake",
    "blocked",
];
pub const EXITS: &[(&str, Exit)] = &[("exact", Exit::Exact), ("overshoot", Exit::Overshoot), ("bounce", Exit::Bounce)];
pub const BACKWARD: &[(&str, Backward)] =
    &[("never", Backward::Never), ("always", Backward::Always), ("to-capture", Backward::ToCapture)];

pub fn variant(document: &Document) -> Result<Variant> {
    if let Some(turns) = document.table.get("turns").filter(|_| document.table.contains_key("rules")) {
        let help = "`replay`, `analyze --record` and `play --resume` open it";
        return Err(turns.key_origin.problem("this is a game record, not a variant").help(help).into());
    }
    let mut problems = Problems::default();
    let mut fields = Fields::new(&document.table, KEYS, &[], &mut problems);
    let description = fields.get("description", |node| document.description(node)).unwrap_or_default();
    let source = fields.get("source", |node| document.source(node)).unwrap_or_default();
    let rules = setup(&mut fields).filter(|_| fields.problems.0.is_empty()).and_then(|setup| {
        let rules = Rules::new(setup).map_err(|flaw| {
            let origin = fields.latest(flaw.keys).map_or(&document.top, |node| &node.origin);
            origin.problem(flaw.reason).help(flaw.remedy)
        });
        fields.problems.keep(rules)
    });
    problems.finish(rules.map(|rules| Variant {
        label: document.label.clone(),
        name: None,
        description,
        source,
        rules: Arc::new(rules),
    }))
}

/// Reads every key that it can, so that all faults are noted. Keys that depend on a faulty one are checked less.
fn setup(fields: &mut Fields<'_>) -> Option<Setup> {
    let board = or_default(fields, "board", |node| node.parsed(str::parse), "standard".parse().ok());
    // A board drawn later has its own rosettes.
    let moved = fields.get("rosettes", |node| squares(node, board.as_ref()));
    let moved = moved.filter(|_| fields.latest(&["rosettes", "board"]).is_some_and(|node| node.name == "rosettes"));
    let board =
        board.map(|board| moved.map_or(board.clone(), |moved| board.with_rosettes(|square| moved.contains(&square))));
    let routes = routes(fields, board.as_ref());
    let dice = or_default(fields, "dice", dice, "4-binary".parse().ok());
    let gamble = gamble(fields, dice.as_ref());
    let betting = betting(fields);
    let named = named_pieces(fields, routes.as_ref());
    let light_pieces = match named.len() {
        0 => fields.get("pieces", |node| node.whole(1..=MAX_PIECES)).unwrap_or(7),
        count => count as u8,
    };
    let most_dark = if named.is_empty() { MAX_PIECES } else { light_pieces };
    let dark_pieces = fields.get("dark_pieces", |node| node.whole(1..=most_dark)).unwrap_or(light_pieces);
    let house = house(fields, board.as_ref(), light_pieces.max(dark_pieces));
    let [safe, extra_roll] = ["safe", "extra_roll"].map(|key| fields.get(key, |node| squares(node, board.as_ref())));
    let capture_extra_roll = fields.get("capture_extra_roll", Node::flag).unwrap_or(false);
    let exit = fields.get("exit", |node| node.word(EXITS)).unwrap_or(Exit::Exact);
    let board = board?;
    let setup = Setup {
        routes: routes?,
        pieces: BySeat([light_pieces, dark_pieces]),
        named,
        dice: dice?,
        safe: safe.unwrap_or_else(|| rosettes(&board)),
        extra_roll: extra_roll.unwrap_or_else(|| rosettes(&board)),
        capture_extra_roll,
        exit,
        gamble,
        betting,
        house,
        board,
    };
    if fields.problems.0.is_empty() {
        check_rolls_occur(fields, &setup);
    }
    Some(setup)
}

/// The default if the key is absent, and `None` if its value is bad.
fn or_default<T>(
    fields: &mut Fields<'_>,
    key: &str,
    read: impl FnOnce(&Node) -> Result<T, Problem>,
    default: Option<T>,
) -> Option<T> {
    if fields.node(key).is_some() { fields.get(key, read) } else { default }
}

fn routes(fields: &mut Fields<'_>, board: Option<&Board>) -> Option<BySeat<Route>> {
    let light = or_default(fields, "route", route, Route::parse("bell").ok());
    let given = fields.node("dark_route").filter(|node| !node.is_word("mirror"));
    let drawn = given.map(|node| fields.problems.keep(route(node)));
    let (light, board) = (light?, board?);
    let dark = match (given, drawn) {
        (Some(node), Some(dark)) if node.text().is_ok_and(Route::is_name) => dark?.mirrored(board),
        (_, Some(dark)) => dark?,
        (_, None) => light.mirrored(board),
    };
    let (square, whose, keys, help): (_, _, &[&str], _) = match (light.leaves(board), dark.leaves(board)) {
        (None, None) => return Some(BySeat([light, dark])),
        (Some(square), _) => (square, "the route", &["route", "board"], "give a `route` that fits this `board`"),
        (_, Some(square)) if given.is_some() => {
            (square, "dark's route", &["dark_route", "board"], "give a `dark_route` that fits")
        }
        (_, Some(square)) => {
            (square, "dark's route, the mirror of light's,", &["route", "board"], "give a `dark_route`")
        }
    };
    let problem = fields.latest(keys)?.problem(format!("{whose} crosses {square}, where the board has no square"));
    fields.note(problem.help(help));
    None
}

fn route(node: &Node) -> Result<Route, Problem> {
    let corners: Vec<Node> = if let Value::Text(_) = node.value { vec![node.clone()] } else { node.items()? };
    let text = corners.iter().map(Node::text).collect::<Result<Vec<_>, _>>()?.join(" ");
    Route::parse(&text).map_err(|cause| node.problem(cause))
}

fn dice(node: &Node) -> Result<Dice, Problem> {
    let Value::Table(table) = &node.value else { return node.parsed(str::parse) };
    let mut weights = [0; ROLLS];
    for weight in table.values() {
        let roll = weight.key("a roll").whole(0..=MAX_ROLL)?;
        weights[usize::from(roll)] +=
            Node { name: "a weight".into(), ..weight.clone() }.whole(0..=1_000_000_000_u64)?;
    }
    Dice::from_weights(weights).map_err(|cause| node.problem(cause))
}

pub fn rosettes(board: &Board) -> Squares {
    board.squares().filter(|&square| board.is_rosette(square)).collect()
}

fn squares(node: &Node, board: Option<&Board>) -> Result<Squares, Problem> {
    const WORDS: [&str; 3] = ["rosettes", "none", "all"];
    let mut squares = Squares::new();
    for item in node.items()? {
        let text = item.text()?;
        match (WORDS.iter().find(|word| item.is_word(word)), board) {
            (Some(&"rosettes"), Some(board)) => squares.extend(rosettes(board)),
            (Some(&"all"), Some(board)) => squares.extend(board.squares()),
            (Some(_), _) => {}
            (None, _) if !text.contains(|c: char| c.is_ascii_digit()) => {
                let problem =
                    item.problem(format!("{} is neither a square like `B4` nor a word for several", quoted(text)));
                return Err(problem.help(suggestion(text, &WORDS)));
            }
            (None, _) => {
                let square: Square = item.parsed(str::parse)?;
                if board.is_some_and(|board| !board.contains(square)) {
                    return Err(item.problem(format!("the board has no square {square}")));
                }
                squares.insert(square);
            }
        }
    }
    Ok(squares)
}

fn house(fields: &mut Fields<'_>, board: Option<&Board>, most_pieces: u8) -> House {
    let rolls = |node: &Node| -> Result<BTreeSet<u8>, Problem> {
        node.items()?.iter().map(|item| item.whole(0..=MAX_ROLL)).collect()
    };
    let to_win = |node: &Node| if node.is_word("all") { Ok(MAX_PIECES) } else { node.whole(1..=MAX_PIECES) };
    House {
        to_win: fields.get("to_win", to_win).filter(|&needed| needed < most_pieces),
        enter_rolls: fields
            .get("enter_rolls", |node| (!node.is_word("any")).then(|| rolls(node)).transpose())
            .flatten(),
        repeat_rolls: fields
            .get("repeat_rolls", |node| if node.is_word("none") { Ok(BTreeSet::new()) } else { rolls(node) })
            .unwrap_or_default(),
        stack: fields.get("stack", |node| squares(node, board)).unwrap_or_default(),
        backward: fields.get("backward", |node| node.word(BACKWARD)).unwrap_or_default(),
        pass: fields.get("pass", Node::flag).unwrap_or(false),
        no_overtaking: !fields.get("overtake", Node::flag).unwrap_or(true),
        slide: fields.get("blocked", |node| node.word(&[("stop", false), ("slide", true)])).unwrap_or(false),
    }
}

/// A list of rolls of which none can be thrown is a slip: it would change nothing.
fn check_rolls_occur(fields: &mut Fields<'_>, setup: &Setup) {
    let (playable, repeated) = (setup.playable_rolls(), &setup.house.repeat_rolls);
    if let Some(node) =
        fields.latest(&["repeat_rolls", "dice"]).filter(|_| !repeated.is_empty() && repeated.is_disjoint(&playable))
    {
        let problem =
            node.problem(format!("`repeat_rolls` has {}, which the dice never throw", listed(repeated, "and")));
        fields.note(problem.help(format!("the rolls are {}", listed(playable, "and"))));
    }
}
