//! The keys of the `[[square]]`, `[dark]` and `[behind]` tables.

use super::codec::{dice, flag, go, prose, roll_list, square_list, start_list, word};
use super::key::{Key, Keys, keys};
use super::keys::{exit, pieces, rerolls};
use super::twist_checks;
use crate::game::{Behind, Dark, Dice, Effect, Exit, IfTaken, Rolls, Squares};

const IF_TAKEN: &[(&str, IfTaken)] = &[("fall", IfTaken::Fall), ("stay", IfTaken::Stay)];

pub fn effect() -> Keys<Effect> {
    keys!(Effect {
        at: Key::new(square_list(), "Squares")
            .about("The squares that have this effect.")
            .required(),
        name: Key::new(prose().optional(), "Name")
            .about("What the board, the rules and the reports call these squares."),
        go: Key::new(go().or_word("none"), "Sends a piece")
            .about("Where a piece that lands is sent: step N, back N, forward N, waiting or home.")
            .default("none"),
        if_taken: Key::new(word(IF_TAKEN), "If that is taken")
            .about("Whether it falls to the next free step below a held target, or stays.")
            .default("fall"),
        optional: Key::new(flag(), "May be declined")
            .about("The mover may let the piece stay, in place of `go`.")
            .default("false"),
        miss_turn: Key::new(flag(), "Costs a turn")
            .about("Whoever lands here misses its next turn.")
            .default("false"),
        stop: Key::new(flag(), "Cannot be passed")
            .about("No move passes over this square.")
            .default("false"),
        leave_rolls: Key::new(roll_list().or_word("any"), "Left only by rolls")
            .about("A piece here moves only by these rolls, and never backward.")
            .default("any"),
    })
    .checked_by(twist_checks::effect)
}

pub fn dark() -> Keys<Dark> {
    keys!(Dark {
        start: Key::new(start_list().optional(), "Starting steps")
            .about("Steps on which dark's pieces begin."),
        rerolls: Key::new(rerolls().optional(), "Reroll tokens").about("Dark's reroll tokens."),
        dice: own_dice(),
        exit: own_exit(),
        enter_rolls: enter_rolls(),
        extra_roll: extra_roll(),
        capture_extra_roll: capture_extra_roll(),
    })
}

pub fn behind() -> Keys<Behind> {
    keys!(Behind {
        by: Key::new(pieces(), "Pieces behind")
            .about("It applies to a mover with at least this many fewer pieces home.")
            .default("1")
            .always_written(),
        dice: own_dice(),
        exit: own_exit(),
        enter_rolls: enter_rolls(),
        extra_roll: extra_roll(),
        capture_extra_roll: capture_extra_roll(),
    })
}

fn own_dice() -> Key<Option<Dice>> {
    Key::new(dice().optional(), "Dice").about("The dice that this side throws instead.")
}

fn own_exit() -> Key<Option<Exit>> {
    Key::new(exit().optional(), "Bearing off").about("What bears this side's pieces off instead.")
}

fn enter_rolls() -> Key<Option<Option<Rolls>>> {
    Key::new(roll_list().or_word("any").optional(), "Rolls that enter")
        .about("The only rolls that enter this side's pieces.")
}

fn extra_roll() -> Key<Option<Squares>> {
    Key::new(square_list().optional(), "Another roll on")
        .about("Squares where landing earns this side another roll.")
}

fn capture_extra_roll() -> Key<Option<bool>> {
    Key::new(flag().optional(), "A capture rolls again")
        .about("Whether a capture earns this side another roll.")
}
