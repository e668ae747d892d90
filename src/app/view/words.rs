//! Rules and moves in the words of someone at the table.

use super::Words;
use crate::game::{Action, Choice, Seat, Turn};
use crate::text::{counted, distinct, listed};
use crate::variant::Variant;

/// The variant's rules, after its board and its routes.
pub fn rules_in_words(variant: &Variant) -> Words {
    let rules = variant.rules();
    let board = rules.board();
    let rosettes = match listed(board.squares().filter(|&square| board.is_rosette(square)), "and") {
        squares if squares.is_empty() => "It has no rosettes.".into(),
        squares => format!("Rosettes are on {squares}."),
    };
    let squares = counted(board.squares().count() as u64, "square");
    let size = format!("It has {squares}, with letters for rows and numbers for columns.");
    let route = |seat: Seat, name: &str| {
        let route = rules.route(seat);
        let corners = route.to_string().replace(' ', " to ");
        format!(
            "{name} goes from {corners} and then off the board, over {}.",
            counted(route.length(), "step")
        )
    };
    let routes = format!("{} {}", route(Seat::Light, "Light"), route(Seat::Dark, "Dark"));
    [vec![("Board", format!("{size} {rosettes}")), ("Routes", routes)], variant.in_words()].concat()
}

/// Why a roll has no move, as in "No move with a 3: your own piece is in the way."
pub fn no_move(turn: &Turn<'_>) -> String {
    let rolls = Some(distinct(turn.hand()))
        .filter(|hand| !hand.is_empty())
        .unwrap_or(vec![turn.roll().value()]);
    match rolls[..] {
        [0] => "No move: a 0 moves nothing.".into(),
        _ => format!(
            "No move with a {}: {}.",
            listed(&rolls, "or a"),
            listed(turn.hindrances(), "and")
        ),
    }
}

/// The topics of [`rules_in_words`] that a choice brings into play.
pub fn topics(turn: &Turn<'_>, choice: Choice) -> Vec<&'static str> {
    let action = turn.action(choice);
    let Action::Move(played) = action else {
        return Vec::from_iter(action.wording().map(|wording| wording.topic));
    };
    let topics = [
        (turn.rules().has_hand(), "Hand"),
        (played.from == 0, "Entering"),
        (played.captures, "Capturing"),
        (played.extra_roll, "Extra rolls"),
        (played.exits, "Bearing off"),
        (played.exits, "Winning"),
        (played.to != played.lands || played.misses_turn, "Squares"),
        (played.counters != 0, "Betting"),
        (played.from > 0, "Moving"),
    ];
    topics.into_iter().filter(|&(applies, _)| applies).map(|(_, topic)| topic).collect()
}
