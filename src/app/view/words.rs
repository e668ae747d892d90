//! Rules and moves in the words of someone at the table.

use super::Words;
use crate::game::{Action, Choice, Move, Seat, Turn};
use crate::text::{counted, listed};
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

/// A choice as in "Capture on step 7, from 5, and roll again".
pub fn summary(turn: &Turn<'_>, choice: Choice) -> String {
    let action = turn.action(choice);
    let Action::Move(played) = action else {
        return action.wording().map(|wording| wording.command.into()).unwrap_or_default();
    };
    let Move { from, to, lands, counters, .. } = played;
    let home = turn.rules().home_step(turn.seat());
    let is_rosette = played.rosette && to == lands;
    let place =
        if is_rosette { format!("the rosette at {lands}") } else { format!("step {lands}") };
    let step = match from {
        _ if lands == home && from == 0 => "Go straight home".into(),
        _ if lands == home => format!("Go home from {from}"),
        0 if played.captures => format!("Enter and capture on {place}"),
        0 => format!("Enter on {place}"),
        _ if played.captures => format!("Capture on {place}, from {from}"),
        _ if lands < from => format!("Back from {from} to {place}"),
        _ => format!("From {from} to {place}"),
    };
    let sent = match to {
        _ if to == lands => None,
        0 => Some("be sent back to wait".into()),
        _ if to == home => Some("be sent home".into()),
        _ => Some(format!("be sent to {to}")),
    };
    let payment = (counters != 0).then(|| {
        format!(
            "{} {}",
            if counters > 0 { "take" } else { "pay" },
            counted(counters.unsigned_abs(), "counter")
        )
    });
    let again = played.extra_roll.then(|| "roll again".into());
    let missed = played.misses_turn.then(|| "miss a turn".into());
    let parts = [Some(step), sent, payment, again, missed].into_iter().flatten();
    let name =
        played.piece.map(|piece| format!("{}: ", turn.rules().piece_names()[usize::from(piece)]));
    format!("{}{}", name.unwrap_or_default(), listed(parts, "and"))
}

/// The topics of [`rules_in_words`] that a choice brings into play.
pub fn topics(turn: &Turn<'_>, choice: Choice) -> Vec<&'static str> {
    let action = turn.action(choice);
    let Action::Move(played) = action else {
        return Vec::from_iter(action.wording().map(|wording| wording.topic));
    };
    let topics = [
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
