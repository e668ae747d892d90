//! Boards, routes, and squares and steps on them.

use std::collections::BTreeSet;

use schemars::json_schema;

use super::{Codec, Context, Control, list_schema, wholes_or_none};
use crate::game::{Board, MAX_STEPS, Route, Seat, Setup, Square, Squares};
use crate::input::{self, Node, Problem, schema};
use crate::text::{joined, quoted, suggestion};

/// A board's name or drawing, with its rosettes moved to where the key `rosettes` says.
pub fn board() -> Codec<Board> {
    let schema = json_schema!({ "type": "string", "examples": ["standard", "long"] });
    Codec::new(Control::Text, schema, read_board, |board, _| board.to_string())
}

fn read_board(node: &Node, context: &Context<'_>) -> Result<Board, Problem> {
    let board: Board = node.parsed(str::parse)?;
    let Some(rosettes) = context.top.get("rosettes") else { return Ok(board) };
    let moved = squares(rosettes, Some(&board))?;
    // A board that is drawn later has its own rosettes.
    let is_redrawn =
        context.latest(&["rosettes", "board"]).is_some_and(|node| node.name == "board");
    Ok(if is_redrawn { board } else { board.with_rosettes(|square| moved.contains(&square)) })
}

/// One seat's route. A name is that of light's route, so for dark it is flipped.
pub fn route(seat: Seat) -> Codec<Route> {
    Codec::new(
        Control::Text,
        schema::text_or_list(&[
            "bell",
            "masters",
            "skiriuk",
            "murray",
            "aseb",
            "A4 A1 B1 B8 A8 A7",
        ]),
        move |node, context| read_route(seat, node, context),
        |route, _| route.to_string(),
    )
}

fn read_route(seat: Seat, node: &Node, context: &Context<'_>) -> Result<Route, Problem> {
    let is_mirror = seat == Seat::Dark && node.is_word("mirror");
    let route = if is_mirror { context.earlier.route.clone() } else { typed_route(node)? };
    let Some(board) = context.board() else { return Ok(route) };
    let is_flipped = seat == Seat::Dark && node.text().is_ok_and(Route::is_name);
    let route = if is_flipped { route.mirrored(board) } else { route };
    let Some(square) = route.leaves(board) else { return Ok(route) };
    let (whose, key, help) = match seat {
        Seat::Light => ("the route", "route", "give a `route` that fits this `board`"),
        _ if is_mirror => ("dark's route, the mirror of light's,", "route", "give a `dark_route`"),
        Seat::Dark => ("dark's route", "dark_route", "give a `dark_route` that fits"),
    };
    let cause = format!("{whose} crosses {square}, where the board has no square");
    Err(context.latest(&[key, "board"]).unwrap_or(node).problem(cause).help(help))
}

fn typed_route(node: &Node) -> Result<Route, Problem> {
    let corners =
        if let input::Value::Text(_) = node.value { vec![node.clone()] } else { node.items()? };
    let text = corners.iter().map(Node::text).collect::<Result<Vec<_>, _>>()?.join(" ");
    Route::parse(&text).map_err(|cause| node.problem(cause))
}

/// Squares by name, or `rosettes`, `none` or `all`.
pub fn square_list() -> Codec<Squares> {
    let write = |squares: &Squares, setup: &Setup| match Spread::of(squares, setup) {
        Spread::None => "none".into(),
        Spread::Rosettes => "rosettes".into(),
        Spread::All => "all".into(),
        Spread::Others => joined(squares, " "),
    };
    let schema = schema::text_or_list(&["rosettes", "none", "all", "B4 B8"]);
    Codec::new(Control::Text, schema, |node, context| squares(node, context.board()), write)
}

/// Which of a board's squares a list has.
#[derive(PartialEq, Eq)]
pub enum Spread {
    None,
    Rosettes,
    All,
    Others,
}

impl Spread {
    pub fn of(squares: &Squares, setup: &Setup) -> Self {
        match squares {
            _ if squares.is_empty() => Self::None,
            _ if *squares == setup.board.rosettes() => Self::Rosettes,
            _ if squares.len() == setup.board.squares().count() => Self::All,
            _ => Self::Others,
        }
    }
}

/// Without a board, which happens if its key was faulty, only the spelling is checked.
fn squares(node: &Node, board: Option<&Board>) -> Result<Squares, Problem> {
    let mut squares = Squares::new();
    for item in node.items()? {
        let text = item.text()?;
        if item.is_word("rosettes") {
            squares.extend(board.into_iter().flat_map(Board::rosettes));
        } else if item.is_word("all") {
            squares.extend(board.into_iter().flat_map(Board::squares));
        } else if text.contains(|c: char| c.is_ascii_digit()) {
            let square: Square = item.parsed(str::parse)?;
            if board.is_some_and(|board| !board.contains(square)) {
                return Err(item.problem(format!("the board has no square {square}")));
            }
            squares.insert(square);
        } else if !item.is_word("none") {
            let cause =
                format!("{} is neither a square like `B4` nor a word for several", quoted(text));
            return Err(item.problem(cause).help(suggestion(text, &["rosettes", "none", "all"])));
        }
    }
    Ok(squares)
}

impl Context<'_> {
    /// The last step on the longer route, or the limit if a route was faulty.
    pub fn last_step(&self) -> u8 {
        match Seat::BOTH.map(|seat| self.earlier.route_of(seat).length()) {
            [0, _] | [_, 0] => MAX_STEPS as u8,
            [light, dark] => light.max(dark),
        }
    }
}

/// Steps on the board. An empty list is not written.
pub fn step_list() -> Codec<BTreeSet<u8>> {
    Codec {
        control: Control::List,
        schema: list_schema(1, MAX_STEPS as u8),
        read: Box::new(|node, context| {
            Ok(node.wholes(1..=context.last_step())?.into_iter().collect())
        }),
        write: Box::new(|steps, _| {
            (!steps.is_empty()).then(|| Vec::from_iter(steps.clone()).into())
        }),
    }
}

/// A step for each piece in turn, where 0 is waiting. `none` is the empty list.
pub fn start_list() -> Codec<Vec<u8>> {
    Codec::new(
        Control::List,
        schema::or_word("none", list_schema(0, MAX_STEPS as u8)),
        |node, _| wholes_or_none(node, MAX_STEPS as u8),
        |steps, _| steps.clone(),
    )
}
