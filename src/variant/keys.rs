//! Every key of a variant file. Reading, writing, the cache key, the JSON Schema and the workshop's
//! form all come from these tables, and a field of [`Setup`] that has no row here does not compile.
//!
//! Keys are read and written in this order. Cache keys depend on it, so a new key goes at the end.
//! It is written only where it differs from its default, and so changes no older variant's cache
//! key.

use super::codec::{BoardText, DiceText, RouteText, SquareList};
use super::codec::{Chance, Flag, Optional, OrWord, Prose, RollList, Whole, Word};
use super::codec::{Conversions, Section, Sections, StepList};
use super::key::{Card, Key, Keys, keys};
use super::{checks, codec};
use crate::game::{
    Backward, Betting, Blocked, Exit, Gamble, MAX_COUNTERS, MAX_NAMED, MAX_PIECES, MAX_ROLL,
    NamedPiece, Seat, Setup,
};

const PIECES: Whole<u8> = Whole(1, MAX_PIECES);
const COUNTERS: Whole<u16> = Whole(0, MAX_COUNTERS);
const EXIT: Word<Exit> =
    Word(&[("exact", Exit::Exact), ("overshoot", Exit::Overshoot), ("bounce", Exit::Bounce)]);
const BACKWARD: Word<Backward> = Word(&[
    ("never", Backward::Never),
    ("always", Backward::Always),
    ("to-capture", Backward::ToCapture),
]);
const BLOCKED: Word<Blocked> = Word(&[("stop", Blocked::Stop), ("slide", Blocked::Slide)]);

pub fn rules() -> Keys<Setup> {
    keys!(Setup {
        board: Key::new(BoardText, "Board")
            .about("A name, or a drawing: * a rosette, o a plain square, . no square.")
            .default("standard")
            .always_written(),
        route: Key::new(RouteText(Seat::Light), "Route")
            .about("Light's route: a name, or its first square, corners and last square.")
            .default("bell")
            .always_written(),
        dark_route: Key::new(RouteText(Seat::Dark), "Dark's route")
            .about("Dark's route; by default light's, flipped top to bottom.")
            .default("mirror")
            .always_written(),
        pieces: Key::new(PIECES, "Pieces a side")
            .about("Pieces a side.")
            .default("7")
            .always_written()
            .written_if(|setup| setup.piece.is_empty())
            .card(Card::Basics),
        dice: Key::new(DiceText, "Dice")
            .about("A kind of dice, or a weight for each roll.")
            .default("4-binary")
            .always_written()
            .card(Card::Basics),
        safe: Key::new(SquareList, "Safe squares")
            .about("Squares where a piece cannot be captured.")
            .default("rosettes")
            .always_written()
            .card(Card::Basics),
        extra_roll: Key::new(SquareList, "Another roll on")
            .about("Squares where landing earns another roll.")
            .default("rosettes")
            .always_written()
            .card(Card::Basics),
        capture_extra_roll: Key::new(Flag, "A capture rolls again")
            .about("A capture earns another roll.")
            .default("false")
            .always_written()
            .card(Card::Basics),
        exit: Key::new(EXIT, "Bearing off")
            .about("What bears a piece off.")
            .default("exact")
            .always_written()
            .card(Card::Basics),
        dark_pieces: Key::new(Optional(PIECES), "Dark's pieces")
            .about("Dark's pieces, as a handicap.")
            .card(Card::House),
        to_win: Key::new(OrWord("all", PIECES), "Pieces home to win")
            .about("Pieces home that win.")
            .card(Card::House),
        enter_rolls: Key::new(OrWord("any", RollList), "Rolls that enter")
            .about("The only rolls that enter a piece.")
            .card(Card::House),
        repeat_rolls: Key::new(RollList, "Rolls that repeat")
            .about("Rolls that earn another.")
            .default("[]")
            .card(Card::House),
        stack: Key::new(SquareList, "Stack on")
            .about("Squares that hold many pieces of one side.")
            .default("none")
            .card(Card::House),
        backward: Key::new(BACKWARD, "Moving back")
            .about("When a piece may move back.")
            .default("never")
            .card(Card::House),
        pass: Key::new(Flag, "May pass")
            .about("A side may decline to move.")
            .default("false")
            .card(Card::House),
        overtake: Key::new(Flag, "May overtake")
            .about("Whether a move may pass a piece of its own side.")
            .default("true")
            .card(Card::House),
        blocked: Key::new(BLOCKED, "When blocked")
            .about("What a move onto a safe enemy does.")
            .default("stop")
            .card(Card::House),
        gamble: Key::new(OrWord("none", Section(gamble())), "Offer a gamble")
            .about("A yes/no die that may convert a roll.")
            .example("{ chance = 0.5, becomes = { 1 = 5 } }")
            .card(Card::Gamble),
        betting: Key::new(OrWord("none", Section(betting())), "Play for counters")
            .about("Counters and a pot.")
            .example("{ purse = 25, ante = 5, land = 1, skip = 1 }")
            .card(Card::Stakes),
        piece: Key::new(
            Sections { keys: piece(), most: MAX_NAMED, noun: "named piece" },
            "Add a named piece"
        )
        .about("Named pieces, in place of `pieces`.")
        .example("{ name = 'bird #', enter_roll = '#' }")
        .replaces("pieces")
        .card(Card::Named),
    })
    .checked_by(checks::rules)
}

fn gamble() -> Keys<Gamble> {
    keys!(Gamble {
        chance: Key::new(Chance, "Chance of yes").about("The chance of yes.").required(),
        becomes: Key::new(Conversions, "Roll = becomes")
            .about("What each roll turns into.")
            .required(),
    })
}

fn betting() -> Keys<Betting> {
    keys!(Betting {
        purse: Key::new(COUNTERS, "Purse").about("Counters a side before the ante.").required(),
        ante: Key::new(COUNTERS, "Ante")
            .about("Paid by each side into the pot.")
            .default("0")
            .always_written(),
        land: Key::new(COUNTERS, "Won on a rosette")
            .about("Taken on landing on a rosette.")
            .default("0")
            .always_written(),
        skip: Key::new(COUNTERS, "Paid to pass one")
            .about("Paid on passing over a rosette.")
            .default("0")
            .always_written(),
        skip_on_exit: Key::new(Flag, "Also on bearing off")
            .about("Whether bearing off pays `skip` too.")
            .default("false")
            .always_written(),
    })
    .checked_by(checks::betting)
}

fn piece() -> Keys<NamedPiece> {
    keys!(NamedPiece {
        name: Key::new(Prose, "Name").about("What it is called.").required(),
        enter_roll: Key::new(Whole(1, MAX_ROLL), "Launching roll")
            .about("The only roll that launches it.")
            .required(),
        enter_steps: Key::new(StepList, "Launching steps")
            .about("Where it may launch; by default the step equal to its roll."),
        stake: Key::new(Optional(COUNTERS), "Stake")
            .about("Replaces `land` and `skip` for it.")
            .written_if(|setup| setup.betting.is_some()),
    })
    .checked_by(checks::piece)
}

/// The keys that are no rule of their own, each with its schema.
pub fn others() -> [(&'static str, schemars::Schema); 4] {
    let text = |about: &str| schemars::json_schema!({ "description": about, "type": "string" });
    let mut rosettes = codec::Codec::schema(&SquareList);
    rosettes.insert(
        "description".into(),
        "Squares that have the rosettes instead of those drawn.".into(),
    );
    [
        (
            "extends",
            text("A name, or a path relative to this file, that supplies the keys left out."),
        ),
        ("description", text("What the variant is.")),
        ("source", text("Where its rules come from.")),
        ("rosettes", rosettes),
    ]
}
