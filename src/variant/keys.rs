//! Every key of a variant file. Reading, writing, the cache key, the JSON Schema and the workshop's
//! form all come from these tables, and a field of [`Setup`] that has no row here does not compile.
//!
//! Keys are read and written in this order. Cache keys depend on it, so keys never change places.
//! A new key is written only where it differs from its default, and so changes no other variant's
//! cache key.

use super::codec::{
    Codec, Spread, board, captured, chance, conversions, dice, flag, prose, roll_list, route,
    section, sections, square_list, start_list, step_list, whole, word, word_list,
};
use super::key::{Card, Key, Keys, keys};
use super::{checks, twist_keys};
use crate::game::{
    Backward, Betting, Blocked, Earning, Exit, Gamble, MAX_COUNTERS, MAX_EFFECTS, MAX_HAND,
    MAX_NAMED, MAX_PIECES, MAX_REROLLS, MAX_ROLL, MAX_STEPS, NamedPiece, Seat, Setup, StackMoves,
    Unused,
};

const BACKWARD: &[(&str, Backward)] = &[
    ("never", Backward::Never),
    ("always", Backward::Always),
    ("to-capture", Backward::ToCapture),
    ("when-stuck", Backward::WhenStuck),
];
const BLOCKED: &[(&str, Blocked)] = &[("stop", Blocked::Stop), ("slide", Blocked::Slide)];

const UNUSED: &[(&str, Unused)] = &[
    ("drop", Unused::Drop),
    ("keep", Unused::Keep),
    ("give", Unused::Give),
    ("play", Unused::Play),
];
const EARNINGS: &[(&str, Earning)] = &[
    ("no-move", Earning::NoMove),
    ("capture", Earning::Capture),
    ("captured", Earning::Captured),
    ("rosette", Earning::Rosette),
    ("exit", Earning::Exit),
];
const STACK_MOVES: &[(&str, StackMoves)] =
    &[("singly", StackMoves::Singly), ("together", StackMoves::Together)];

const SPELLING: &str = "Squares are rosettes, none, all, or a list like B4 B8. Dice are a name, or \
                        weights like 0=1, 1=3, 4=2.";
const SENDING: &str = "A piece goes to waiting or home, or to step 5, back 3 or forward 3. A \
                       captured one can also swap.";
const NO_SHELTER: &str = "No square is safe, so this has no effect.";
const NO_CAPTURES: &str = "Nothing can be captured, so this has no effect.";
const OWN_STAKES: &str = "Each piece's own stake is used instead.";

fn has_no_captures(setup: &Setup) -> bool {
    Spread::of(&setup.safe, setup) == Spread::All
}

pub fn has_own_stakes(setup: &Setup) -> bool {
    !setup.piece.is_empty() && setup.piece.iter().all(|piece| piece.stake.is_some())
}

pub fn pieces() -> Codec<u8> {
    whole(1, MAX_PIECES)
}

pub fn rerolls() -> Codec<u8> {
    whole(0, MAX_REROLLS)
}

pub fn exit() -> Codec<Exit> {
    word(&[("exact", Exit::Exact), ("overshoot", Exit::Overshoot), ("bounce", Exit::Bounce)])
}

pub fn rules() -> Keys<Setup> {
    keys!(Setup {
        board: Key::new(board(), "Board")
            .about("A name, or a drawing: * a rosette, o a plain square, . no square.")
            .default("standard")
            .always_written(),
        route: Key::new(route(Seat::Light), "Route")
            .about("Light's route: a name, or its first square, corners and last square.")
            .default("bell")
            .always_written(),
        dark_route: Key::new(route(Seat::Dark), "Dark's route")
            .about("Dark's route; by default light's, flipped top to bottom.")
            .default("mirror")
            .always_written(),
        pieces: Key::new(pieces(), "Pieces a side")
            .about("Pieces a side.")
            .default("7")
            .always_written()
            .written_if(|setup| setup.piece.is_empty())
            .card(Card::Basics),
        dice: Key::new(dice(), "Dice")
            .about("A kind of dice, or a weight for each roll.")
            .default("4-binary")
            .always_written()
            .card(Card::Basics),
        safe: Key::new(square_list(), "Safe squares")
            .about("Squares where a piece cannot be captured.")
            .help(SPELLING)
            .default("rosettes")
            .always_written()
            .card(Card::Basics),
        extra_roll: Key::new(square_list(), "Another roll on")
            .about("Squares where landing earns another roll.")
            .default("rosettes")
            .always_written()
            .card(Card::Basics),
        capture_extra_roll: Key::new(flag(), "A capture rolls again")
            .about("A capture earns another roll.")
            .idle_if(has_no_captures, NO_CAPTURES)
            .default("false")
            .always_written()
            .card(Card::Basics),
        exit: Key::new(exit(), "Bearing off")
            .about("What bears a piece off.")
            .default("exact")
            .always_written()
            .card(Card::Basics),
        dark_pieces: Key::new(pieces().optional(), "Dark's pieces")
            .about("Dark's pieces, as a handicap.")
            .card(Card::House),
        to_win: Key::new(pieces().or_word("all"), "Pieces home to win")
            .about("Pieces home that win.")
            .idle_if(|setup| setup.to_win.is_none(), "That is every piece, as usual.")
            .default("all")
            .card(Card::House),
        enter_rolls: Key::new(roll_list().or_word("any"), "Rolls that enter")
            .about("The only rolls that enter a piece.")
            .default("any")
            .card(Card::House),
        repeat_rolls: Key::new(roll_list(), "Rolls that repeat")
            .about("Rolls that earn another.")
            .default("[]")
            .card(Card::House),
        stack: Key::new(square_list(), "Stack on")
            .about("Squares that hold many pieces of one side.")
            .default("none")
            .card(Card::House),
        backward: Key::new(word(BACKWARD), "Moving back")
            .about("When a piece may move back.")
            .default("never")
            .card(Card::House),
        pass: Key::new(flag(), "May pass")
            .about("A side may decline to move.")
            .default("false")
            .card(Card::House),
        overtake: Key::new(flag(), "May overtake")
            .about("Whether a move may pass a piece of its own side.")
            .default("true")
            .card(Card::House),
        blocked: Key::new(word(BLOCKED), "When blocked")
            .about("What a move onto a safe enemy does.")
            .idle_if(|setup| setup.safe.is_empty() && !setup.guard, NO_SHELTER)
            .default("stop")
            .card(Card::House),
        start: Key::new(start_list(), "Starting steps")
            .about("Steps on which a side's pieces begin. The rest wait.")
            .default("[]")
            .card(Card::Twists),
        enter_step: Key::new(whole(1, MAX_STEPS as u8).or_word("roll"), "Always enter at step")
            .about("The step on which any entering roll puts an unnamed piece.")
            .default("roll")
            .card(Card::Twists),
        launch_order: Key::new(flag(), "Launch in order")
            .about("A named piece launches only while none before it is waiting.")
            .idle_if(|setup| setup.piece.is_empty(), "This needs named pieces.")
            .default("false")
            .card(Card::Named),
        captured: Key::new(captured(), "A captured piece goes")
            .about("Where a captured piece is sent: waiting, swap, back N or step N.")
            .help(SENDING)
            .idle_if(has_no_captures, NO_CAPTURES)
            .default("waiting")
            .card(Card::Twists),
        must_capture: Key::new(flag(), "Must capture")
            .about("Where a move captures, the moves that do not are illegal.")
            .idle_if(has_no_captures, NO_CAPTURES)
            .default("false")
            .card(Card::Twists),
        guard: Key::new(flag(), "Neighbours guard")
            .about("A piece with a friend on the next or previous step is safe.")
            .default("false")
            .card(Card::Twists),
        blockade: Key::new(pieces().or_word("none"), "Blockade of")
            .about("So many enemies in a row cannot be passed.")
            .default("none")
            .card(Card::Twists),
        repeat_needs_move: Key::new(flag(), "Repeat only after a move")
            .about("A roll in `repeat_rolls` repeats only if it moved a piece.")
            .idle_if(|setup| setup.repeat_rolls.is_empty(), "This needs rolls that repeat.")
            .default("false")
            .card(Card::Twists),
        rerolls: Key::new(rerolls(), "Reroll tokens")
            .about("Tokens a side, each of which buys one new throw.")
            .default("0")
            .card(Card::Twists),
        dark: Key::new(section(twist_keys::dark()).or_word("none"), "Give dark other rules")
            .about("Rules that dark has in place of light's.")
            .default("none")
            .example("{ rerolls = 1 }")
            .card(Card::Dark),
        behind: Key::new(section(twist_keys::behind()).or_word("none"), "Help the side behind")
            .about("Rules for a mover with fewer pieces home.")
            .default("none")
            .example("{ by = 1, exit = 'overshoot' }")
            .card(Card::Behind),
        gamble: Key::new(section(gamble()).or_word("none"), "Offer a gamble")
            .about("A yes/no die that may convert a roll.")
            .default("none")
            .example("{ chance = 0.5, becomes = { 1 = 5 } }")
            .card(Card::Gamble),
        betting: Key::new(section(betting()).or_word("none"), "Play for counters")
            .about("Counters and a pot.")
            .default("none")
            .example("{ purse = 25, ante = 5, land = 1, skip = 1 }")
            .card(Card::Stakes),
        piece: Key::new(sections(piece(), MAX_NAMED, "named piece"), "Add a named piece")
            .about("Named pieces, in place of `pieces`.")
            .example("{ name = 'bird #', enter_roll = '#roll' }")
            .replaces("pieces")
            .card(Card::Named),
        square: Key::new(
            sections(twist_keys::effect(), MAX_EFFECTS, "special square"),
            "Add a special square"
        )
        .about("What some squares do.")
        .example("{ at = 'B#', miss_turn = true }")
        .card(Card::Squares),
        hand: Key::new(whole(1, MAX_HAND as u8), "Rolls in hand")
            .about("The rolls that the mover holds when it chooses one to play.")
            .default("1")
            .card(Card::Hand),
        unused: Key::new(word(UNUSED), "The other rolls")
            .about("Whether the rolls that were not chosen are lost, kept, given to the next mover or played too.")
            .default("drop")
            .card(Card::Hand),
        first_dice: Key::new(dice().or_word("usual"), "Dice of the first throw")
            .about("The dice of the game's first throw.")
            .default("usual")
            .card(Card::Twists),
        earn_rerolls: Key::new(word_list(EARNINGS), "A reroll is earned by")
            .about("What earns a reroll token.")
            .help("A reroll can be earned by any of no-move, capture, captured, rosette and exit.")
            .default("[]")
            .card(Card::Twists),
        most_rerolls: Key::new(whole(1, MAX_REROLLS).optional(), "Most reroll tokens")
            .about("The most tokens that a side can hold; by default those at the start, or 1.")
            .card(Card::Twists),
        backward_rolls: Key::new(roll_list().or_word("any"), "Rolls that move back")
            .about("The only rolls that `backward` applies to.")
            .default("any")
            .card(Card::House),
        stack_moves: Key::new(word(STACK_MOVES), "A stack moves")
            .about("Whether a side's pieces on one step move as one.")
            .default("singly")
            .card(Card::House),
    })
    .checked_by(checks::rules)
}

fn gamble() -> Keys<Gamble> {
    keys!(Gamble {
        chance: Key::new(chance(), "Chance of yes").about("The chance of yes.").required(),
        becomes: Key::new(conversions(), "Roll = becomes")
            .about("What each roll turns into.")
            .required(),
    })
}

fn betting() -> Keys<Betting> {
    let counters = || whole(0, MAX_COUNTERS);
    keys!(Betting {
        purse: Key::new(counters(), "Purse").about("Counters a side before the ante.").required(),
        ante: Key::new(counters(), "Ante")
            .about("Paid by each side into the pot.")
            .default("0")
            .always_written(),
        land: Key::new(counters(), "Won on a rosette")
            .about("Taken on landing on a rosette.")
            .idle_if(has_own_stakes, OWN_STAKES)
            .default("0")
            .always_written(),
        skip: Key::new(counters(), "Paid to pass one")
            .about("Paid on passing over a rosette.")
            .idle_if(has_own_stakes, OWN_STAKES)
            .default("0")
            .always_written(),
        skip_on_exit: Key::new(flag(), "Also on bearing off")
            .about("Whether bearing off pays `skip` too.")
            .default("false")
            .always_written(),
        fine: Key::new(counters(), "Opponent's fine on a rosette")
            .about("Paid into the pot by the opponent of a side that lands on a rosette.")
            .default("0"),
        skip_each: Key::new(flag(), "Pay for each one passed")
            .about("Whether `skip` is paid for each rosette passed.")
            .default("false"),
        capture: Key::new(counters(), "Won by a capture")
            .about("Paid to the captor for each piece captured.")
            .default("0"),
        left: Key::new(counters(), "Lost for each piece left")
            .about("Paid by the loser to the winner for each piece that is not home.")
            .default("0"),
    })
    .checked_by(checks::betting)
}

fn piece() -> Keys<NamedPiece> {
    keys!(NamedPiece {
        name: Key::new(prose(), "Name").about("What it is called.").required(),
        enter_roll: Key::new(whole(1, MAX_ROLL).optional(), "Launching roll").about(
            "The only roll that launches it. Without one, it enters as an unnamed piece does."
        ),
        enter_steps: Key::new(step_list(), "Launching steps")
            .about("Where it may launch; by default the step equal to its roll."),
        stake: Key::new(whole(0, MAX_COUNTERS).optional(), "Stake")
            .about("Replaces `land` and `skip` for it.")
            .needs("betting")
            .written_if(|setup| setup.betting.is_some()),
        immune: Key::new(flag(), "Cannot be captured")
            .about("It is always as if on a safe square.")
            .default("false"),
        harmless: Key::new(flag(), "Cannot capture")
            .about("It may not land on an enemy.")
            .default("false"),
        decisive: Key::new(flag(), "Wins by going home")
            .about("Bringing it home wins at once.")
            .default("false"),
    })
    .checked_by(checks::piece)
}

/// The keys that are no rule of their own, each with its schema.
pub fn others() -> [(&'static str, schemars::Schema); 5] {
    let text = |about: &str| schemars::json_schema!({ "description": about, "type": "string" });
    let mut rosettes = square_list().schema;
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
