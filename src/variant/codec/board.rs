//! Boards, routes, and squares and steps on them.

use std::collections::BTreeSet;

use schemars::{Schema, json_schema};
use toml::Value;

use super::{Codec, Context, Control};
use crate::game::{Board, MAX_STEPS, Route, Seat, Setup, Square, Squares};
use crate::input::{self, Node, Problem, Problems, schema};
use crate::text::{joined, quoted, suggestion};

/// A board's name or drawing, with its rosettes moved to where the key `rosettes` says.
pub struct BoardText;

impl Codec for BoardText {
    type Value = Board;

    fn read(&self, node: &Node, context: &Context<'_>) -> Result<Board, Problems> {
        let board: Board = node.parsed(str::parse)?;
        let Some(rosettes) = context.top.get("rosettes") else { return Ok(board) };
        let moved = squares(rosettes, Some(&board))?;
        // A board that is drawn later has its own rosettes.
        let is_redrawn =
            context.latest(&["rosettes", "board"]).is_some_and(|node| node.name == "board");
        Ok(if is_redrawn { board } else { board.with_rosettes(|square| moved.contains(&square)) })
    }

    fn write(&self, board: &Board, _: &Setup) -> Option<Value> {
        Some(board.to_string().into())
    }

    fn schema(&self) -> Schema {
        json_schema!({ "type": "string", "examples": ["standard", "long"] })
    }

    fn control(&self) -> Control {
        Control::Text
    }
}

/// One seat's route. A name is that of light's route, so for dark it is flipped.
pub struct RouteText(pub Seat);

impl RouteText {
    fn check_fits(
        &self,
        route: &Route,
        board: &Board,
        node: &Node,
        context: &Context<'_>,
    ) -> Result<(), Problem> {
        let Some(square) = route.leaves(board) else { return Ok(()) };
        let (whose, key, help) = match self.0 {
            Seat::Light => ("the route", "route", "give a `route` that fits this `board`"),
            Seat::Dark if node.is_word("mirror") => {
                ("dark's route, the mirror of light's,", "route", "give a `dark_route`")
            }
            Seat::Dark => ("dark's route", "dark_route", "give a `dark_route` that fits"),
        };
        let culprit = context.latest(&[key, "board"]).unwrap_or(node);
        Err(culprit
            .problem(format!("{whose} crosses {square}, where the board has no square"))
            .help(help))
    }
}

impl Codec for RouteText {
    type Value = Route;

    fn read(&self, node: &Node, context: &Context<'_>) -> Result<Route, Problems> {
        let is_dark = self.0 == Seat::Dark;
        let route = if is_dark && node.is_word("mirror") {
            context.earlier.route.clone()
        } else {
            route(node)?
        };
        let Some(board) = context.board() else { return Ok(route) };
        let is_flipped = is_dark && node.text().is_ok_and(Route::is_name);
        let route = if is_flipped { route.mirrored(board) } else { route };
        self.check_fits(&route, board, node, context)?;
        Ok(route)
    }

    fn write(&self, route: &Route, _: &Setup) -> Option<Value> {
        Some(route.to_string().into())
    }

    fn schema(&self) -> Schema {
        schema::text_or_list(&["bell", "masters", "skiriuk", "murray", "aseb", "A4 A1 B1 B8 A8 A7"])
    }

    fn control(&self) -> Control {
        Control::Text
    }
}

fn route(node: &Node) -> Result<Route, Problem> {
    let corners =
        if let input::Value::Text(_) = node.value { vec![node.clone()] } else { node.items()? };
    let text = corners.iter().map(Node::text).collect::<Result<Vec<_>, _>>()?.join(" ");
    Route::parse(&text).map_err(|cause| node.problem(cause))
}

/// Squares by name, or `rosettes`, `none` or `all`.
pub struct SquareList;

impl Codec for SquareList {
    type Value = Squares;

    fn read(&self, node: &Node, context: &Context<'_>) -> Result<Squares, Problems> {
        Ok(squares(node, context.board())?)
    }

    fn write(&self, squares: &Squares, setup: &Setup) -> Option<Value> {
        Some(setup.squares_text(squares).into())
    }

    fn schema(&self) -> Schema {
        schema::text_or_list(&["rosettes", "none", "all", "B4 B8"])
    }

    fn control(&self) -> Control {
        Control::Text
    }
}

impl Setup {
    /// The shortest way to write these squares.
    pub(in crate::variant) fn squares_text(&self, squares: &Squares) -> String {
        match squares {
            _ if squares.is_empty() => "none".into(),
            _ if *squares == self.board.rosettes() => "rosettes".into(),
            _ if squares.len() == self.board.squares().count() => "all".into(),
            _ => joined(squares, " "),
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

/// Steps on the board.
pub struct StepList;

impl Context<'_> {
    /// The last step on the longer route, or the limit if a route was faulty.
    pub fn last_step(&self) -> u8 {
        match Seat::BOTH.map(|seat| self.earlier.route_of(seat).length()) {
            [0, _] | [_, 0] => MAX_STEPS as u8,
            [light, dark] => light.max(dark),
        }
    }
}

impl Codec for StepList {
    type Value = BTreeSet<u8>;

    fn read(&self, node: &Node, context: &Context<'_>) -> Result<Self::Value, Problems> {
        Ok(node.wholes(1..=context.last_step())?.into_iter().collect())
    }

    fn write(&self, steps: &Self::Value, _: &Setup) -> Option<Value> {
        Some(Vec::from_iter(steps.iter().copied()).into())
    }

    fn schema(&self) -> Schema {
        json_schema!({ "type": "array", "items": schema::whole(1_u32, MAX_STEPS as u32) })
    }

    fn control(&self) -> Control {
        Control::List
    }
}

/// A step for each piece in turn, where 0 is waiting. `none` is the empty list.
pub struct StartList;

impl Codec for StartList {
    type Value = Vec<u8>;

    fn read(&self, node: &Node, _: &Context<'_>) -> Result<Vec<u8>, Problems> {
        Ok(if node.is_word("none") { Vec::new() } else { node.wholes(0..=MAX_STEPS as u8)? })
    }

    fn write(&self, steps: &Vec<u8>, _: &Setup) -> Option<Value> {
        Some(steps.clone().into())
    }

    fn schema(&self) -> Schema {
        let steps =
            json_schema!({ "type": "array", "items": schema::whole(0_u32, MAX_STEPS as u32) });
        schema::or_word("none", steps)
    }

    fn control(&self) -> Control {
        Control::List
    }
}
