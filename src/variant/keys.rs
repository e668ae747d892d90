//! Every key of a variant file. Reading, writing, the cache key, the JSON Schema and the workshop's
//! form all come from these tables, and a field of [`Setup`] that has no row here does not compile.
//!
//! Keys are read and written in this order. Cache keys depend on it, so keys never change places.
//! A new key is written only where it differs from its default, and so changes no older variant's
//! cache key.

use super::codec::{BoardText, DiceText, RouteText, SquareList};
use super::codec::{CAPTURED, Conversions, Section, Sections, StartList, StepList};
use super::codec::{Chance, Flag, Optional, OrWord, Prose, RollList, Whole, Word};
use super::key::{Card, Key, Keys, keys};
use super::{checks, codec, twist_keys};
use crate::game::{
    Backward, Betting, Blocked, Exit, Gamble, MAX_COUNTERS, MAX_EFFECTS, MAX_NAMED, MAX_PIECES,
    MAX_REROLLS, MAX_ROLL, MAX_STEPS, NamedPiece, Seat, Setup,
};

pub const PIECES: Whole<u8> = Whole(1, MAX_PIECES);
const COUNTERS: Whole<u16> = Whole(0, MAX_COUNTERS);
pub const REROLLS: Whole<u8> = Whole(0, MAX_REROLLS);
pub const EXIT: Word<Exit> =
    Word(&[("exact", Exit::Exact), ("overshoot", Exit::Overshoot), ("bounce", Exit::Bounce)]);
const BACKWARD: Word<Backward> = Word(&[
    ("never", Backward::Never),
    ("always", Backward::Always),
    ("to-capture", Backward::ToCapture),
    ("when-stuck", Backward::WhenStuck),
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
            .default("all")
            .card(Card::House),
        enter_rolls: Key::new(OrWord("any", RollList), "Rolls that enter")
            .about("The only rolls that enter a piece.")
            .default("any")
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
        start: Key::new(StartList, "Starting steps")
            .about("Steps on which a side's pieces begin. The rest wait.")
            .default("[]")
            .card(Card::Twists),
        enter_step: Key::new(OrWord("roll", Whole(1, MAX_STEPS as u8)), "Always enter at step")
            .about("The step on which any entering roll puts an unnamed piece.")
            .default("roll")
            .card(Card::Twists),
        launch_order: Key::new(Flag, "Launch in order")
            .about("A named piece launches only while none before it is waiting.")
            .default("false")
            .card(Card::Named),
        captured: Key::new(CAPTURED, "A captured piece goes")
            .about("Where a captured piece is sent: waiting, swap, back N or step N.")
            .default("waiting")
            .card(Card::Twists),
        must_capture: Key::new(Flag, "Must capture")
            .about("Where a move captures, the moves that do not are illegal.")
            .default("false")
            .card(Card::Twists),
        guard: Key::new(Flag, "Neighbours guard")
            .about("A piece with a friend on the next or previous step is safe.")
            .default("false")
            .card(Card::Twists),
        blockade: Key::new(OrWord("none", PIECES), "Blockade of")
            .about("So many enemies in a row cannot be passed.")
            .default("none")
            .card(Card::Twists),
        repeat_needs_move: Key::new(Flag, "Repeat only after a move")
            .about("A roll in `repeat_rolls` repeats only if it moved a piece.")
            .default("false")
            .card(Card::Twists),
        rerolls: Key::new(REROLLS, "Reroll tokens")
            .about("Tokens a side, each of which buys one new throw.")
            .default("0")
            .card(Card::Twists),
        dark: Key::new(OrWord("none", Section(twist_keys::dark())), "Give dark other rules")
            .about("Rules that dark has in place of light's.")
            .default("none")
            .example("{ rerolls = 1 }")
            .card(Card::Dark),
        behind: Key::new(OrWord("none", Section(twist_keys::behind())), "Help the side behind")
            .about("Rules for a mover with fewer pieces home.")
            .default("none")
            .example("{ by = 1, exit = 'overshoot' }")
            .card(Card::Behind),
        gamble: Key::new(OrWord("none", Section(gamble())), "Offer a gamble")
            .about("A yes/no die that may convert a roll.")
            .default("none")
            .example("{ chance = 0.5, becomes = { 1 = 5 } }")
            .card(Card::Gamble),
        betting: Key::new(OrWord("none", Section(betting())), "Play for counters")
            .about("Counters and a pot.")
            .default("none")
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
        square: Key::new(
            Sections { keys: twist_keys::effect(), most: MAX_EFFECTS, noun: "special square" },
            "Add a special square"
        )
        .about("What some squares do.")
        .example("{ at = 'B#', miss_turn = true }")
        .card(Card::Squares),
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
        fine: Key::new(COUNTERS, "Opponent's fine on a rosette")
            .about("Paid into the pot by the opponent of a side that lands on a rosette.")
            .default("0"),
        skip_each: Key::new(Flag, "Pay for each one passed")
            .about("Whether `skip` is paid for each rosette passed.")
            .default("false"),
        capture: Key::new(COUNTERS, "Won by a capture")
            .about("Paid to the captor for each piece captured.")
            .default("0"),
        left: Key::new(COUNTERS, "Lost for each piece left")
            .about("Paid by the loser to the winner for each piece that is not home.")
            .default("0"),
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
pub fn others() -> [(&'static str, schemars::Schema); 5] {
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
        ("name", text("Its label in results. It is not inherited.")),
        ("description", text("What the variant is.")),
        ("source", text("Where its rules come from.")),
        ("rosettes", rosettes),
    ]
}
