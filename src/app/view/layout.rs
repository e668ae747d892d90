//! Making the view of a board.

use crate::app::view::{self, Owner};
use crate::game::{Seat, Square};
use crate::variant::{Marking, Variant};

pub fn effect(marking: &Marking) -> view::Effect {
    view::Effect {
        name: marking.name.clone(),
        labels: marking.labels.clone(),
        words: marking.words.clone(),
    }
}

pub fn layout(variant: &Variant) -> view::Layout {
    let rules = variant.rules();
    let dice = rules.cup(Seat::Light).dice();
    let square = |square: Square| view::Square {
        name: square.to_string(),
        row: square.row,
        column: square.column,
        owner: match Seat::BOTH.map(|seat| rules.route(seat).visits(square)) {
            [true, true] => Owner::Shared,
            [true, false] => Owner::Light,
            [false, true] => Owner::Dark,
            [false, false] => Owner::Unused,
        },
        rosette: rules.board().is_rosette(square),
        effect: variant.marking_at(square).as_ref().map(effect),
    };
    let route =
        |seat: Seat| rules.route(seat).steps().map(|(_, square)| square.to_string()).collect();
    view::Layout {
        rows: rules.board().rows(),
        columns: rules.board().columns(),
        squares: rules.board().squares().map(square).collect(),
        routes: Seat::BOTH.map(route),
        betting: rules.has_betting(),
        follow_up_die: rules.follow_up_die().map(|die| die.name),
        binary_dice: dice.binary_count(),
        blank_roll: dice.binary_count().filter(|_| !dice.can_throw(0)).map_or(0, |count| count + 1),
        rides: variant.rides().into_iter().map(|ride| ride.map(|end| end.to_string())).collect(),
    }
}
