//! The keys of the `[[square]]`, `[dark]` and `[behind]` tables.

use super::codec::{DiceText, Flag, GO, Optional, OrWord, RollList, SquareList, StartList, Word};
use super::key::{Key, Keys, keys};
use super::keys::{EXIT, PIECES, REROLLS};
use super::twist_checks;
use crate::game::{Behind, Dark, Effect, Exit, IfTaken};

const IF_TAKEN: Word<IfTaken> = Word(&[("fall", IfTaken::Fall), ("stay", IfTaken::Stay)]);

pub fn effect() -> Keys<Effect> {
    keys!(Effect {
        at: Key::new(SquareList, "Squares").about("The squares that have this effect.").required(),
        go: Key::new(OrWord("none", GO), "Sends a piece")
            .about("Where a piece that lands is sent: step N, back N, forward N, waiting or home.")
            .default("none"),
        if_taken: Key::new(IF_TAKEN, "If that is taken")
            .about("Whether it falls to the next free step below a held target, or stays.")
            .default("fall"),
        miss_turn: Key::new(Flag, "Costs a turn")
            .about("Whoever lands here misses its next turn.")
            .default("false"),
        stop: Key::new(Flag, "Cannot be passed")
            .about("No move passes over this square.")
            .default("false"),
        leave_rolls: Key::new(OrWord("any", RollList), "Left only by rolls")
            .about("A piece here moves only by these rolls, and never backward.")
            .default("any"),
    })
    .checked_by(twist_checks::effect)
}

pub fn dark() -> Keys<Dark> {
    keys!(Dark {
        start: Key::new(Optional(StartList), "Starting steps")
            .about("Steps on which dark's pieces begin."),
        rerolls: Key::new(Optional(REROLLS), "Reroll tokens").about("Dark's reroll tokens."),
        dice: dice(),
        exit: exit(),
        enter_rolls: enter_rolls(),
        extra_roll: extra_roll(),
        capture_extra_roll: capture_extra_roll(),
    })
}

pub fn behind() -> Keys<Behind> {
    keys!(Behind {
        by: Key::new(PIECES, "Pieces behind")
            .about("It applies to a mover with at least this many fewer pieces home.")
            .default("1")
            .always_written(),
        dice: dice(),
        exit: exit(),
        enter_rolls: enter_rolls(),
        extra_roll: extra_roll(),
        capture_extra_roll: capture_extra_roll(),
    })
}

fn dice() -> Key<Optional<DiceText>> {
    Key::new(Optional(DiceText), "Dice").about("The dice that this side throws instead.")
}

fn exit() -> Key<Optional<Word<Exit>>> {
    Key::new(Optional(EXIT), "Bearing off").about("What bears this side's pieces off instead.")
}

fn enter_rolls() -> Key<Optional<OrWord<RollList>>> {
    Key::new(Optional(OrWord("any", RollList)), "Rolls that enter")
        .about("The only rolls that enter this side's pieces.")
}

fn extra_roll() -> Key<Optional<SquareList>> {
    Key::new(Optional(SquareList), "Another roll on")
        .about("Squares where landing earns this side another roll.")
}

fn capture_extra_roll() -> Key<Optional<Flag>> {
    Key::new(Optional(Flag), "A capture rolls again")
        .about("Whether a capture earns this side another roll.")
}
