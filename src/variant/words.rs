//! Every resolved rule in plain words.

use super::Variant;
use super::choice_words::{dice, hand, has_rerolls, powers, rerolls};
use super::codec::Spread;
use super::keys::has_own_stakes;
use super::throwing::{throwing, yes_or_no};
use super::twist_words::{catching_up, differences, start};
use crate::game::{
    Backward, Betting, Blocked, Captured, Dice, Exit, Gamble, NamedPiece, Seat, Setup, Squares,
    StackMoves,
};
use crate::text::{counted, joined, listed};

/// Whom the words are for. A reader wants the dice's chances, and a player how to throw them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Reader,
    Player,
}

impl Audience {
    /// The words for this audience. A player is spoken to.
    pub fn says<T>(self, to_reader: T, to_player: T) -> T {
        if self == Self::Player { to_player } else { to_reader }
    }

    pub fn dice(self, dice: &Dice) -> String {
        if self == Self::Player { throwing(dice) } else { chances(dice) }
    }
}

impl Variant {
    /// A topic and its sentences, for each rule in force.
    pub fn in_words(&self) -> Vec<(&'static str, String)> {
        self.topics(Audience::Reader)
    }

    /// As [`Self::in_words`], for someone who throws the dice by hand.
    pub fn for_players(&self) -> Vec<(&'static str, String)> {
        self.topics(Audience::Player)
    }

    /// Whether its rules name squares or steps that a board's own marks do not show.
    #[cfg(feature = "reports")]
    pub(crate) fn needs_coordinates(&self) -> bool {
        let setup = self.rules.setup();
        let own = [setup.for_seat(Seat::Dark)].into_iter().chain(setup.when_behind(Seat::Light));
        let is_unmarked = |own: Setup| own.extra_roll != setup.extra_roll;
        Seat::BOTH
            .into_iter()
            .any(|seat| revisits(setup, seat) || setup.start_of(seat).iter().any(|&step| step > 0))
            || setup.piece.iter().any(|piece| piece.enter_roll.is_some())
            || setup.enter_step.is_some()
            || matches!(setup.captured, Captured::Step(_))
            || self.markings().iter().any(|marking| marking.name.is_none())
            || [&setup.safe, &setup.extra_roll, &setup.stack]
                .iter()
                .any(|squares| Spread::of(squares, setup) == Spread::Others)
            || own.into_iter().any(is_unmarked)
    }

    fn topics(&self, audience: Audience) -> Vec<(&'static str, String)> {
        let setup = self.rules.setup();
        let mut topics = vec![("Pieces", pieces(setup, audience)), ("Dice", dice(setup, audience))];
        topics.extend(hand(setup, audience).map(|words| ("Hand", words)));
        topics.extend(rerolls(setup, audience).map(|words| ("Rerolls", words)));
        if let Some(gamble) = &setup.gamble {
            topics.push(("Gamble", gamble_words(setup, gamble, audience)));
            topics.extend(
                (audience == Audience::Player).then(|| ("Yes or no", yes_or_no(gamble.chance))),
            );
        }
        let can_wait = Seat::BOTH.into_iter().any(|seat| self.rules.can_wait(seat));
        topics.extend(can_wait.then(|| ("Entering", entering(setup))));
        topics.extend([
            ("Moving", moving(setup, can_wait, audience)),
            ("Capturing", capturing(setup, can_wait, audience)),
            (
                "Extra rolls",
                extra_rolls(setup, audience.says("A side rolls", "Roll")).unwrap_or("None.".into()),
            ),
            ("Bearing off", bearing_off(setup.exit).into()),
        ]);
        topics.extend(powers(setup).map(|words| ("Powers", words)));
        topics.extend(self.squares_in_words(audience).map(|words| ("Squares", words)));
        let dark = differences(&setup.for_seat(Seat::Light), &setup.for_seat(Seat::Dark), audience);
        topics.extend(dark.map(|words| ("Dark", format!("Dark plays differently. {words}"))));
        topics.extend(catching_up(&self.rules, audience).map(|words| ("Catching up", words)));
        topics.extend(
            setup.betting.map(|betting| ("Betting", betting_words(setup, betting, audience))),
        );
        topics.push(("Winning", winning(setup, audience)));
        topics
    }
}

/// The squares as the object of "on", or `None` if there are none.
fn place(setup: &Setup, squares: &Squares) -> Option<String> {
    match Spread::of(squares, setup) {
        Spread::None => None,
        Spread::Rosettes => Some("a rosette".into()),
        Spread::All => Some("any square".into()),
        Spread::Others => Some(listed(squares, "or")),
    }
}

pub fn sentences<const N: usize>(sentences: [Option<String>; N]) -> String {
    joined(sentences.into_iter().flatten(), " ")
}

fn pieces(setup: &Setup, audience: Audience) -> String {
    let [light, dark] = Seat::BOTH.map(|seat| setup.pieces_of(seat));
    let names = |count: u8| match setup.piece.get(..count.into()) {
        Some(named) => format!(" ({})", listed(named.iter().map(|piece| &piece.name), "and")),
        None => String::new(),
    };
    let [light_has, dark_has] = [light, dark].map(|count| counted(count, "piece") + &names(count));
    let count = if light == dark {
        format!("{} {light_has}", audience.says("Each side has", "You each have"))
    } else {
        format!("Light has {light_has}, and dark has {dark_has}")
    };
    sentences([Some(format!("{count}.")), start(setup), Some("Light moves first.".into())])
}

fn chances(dice: &Dice) -> String {
    let total = dice.total();
    let chances = dice.weights().map(|(roll, weight)| format!("{roll} ({weight} in {total})"));
    let mean: f64 = dice
        .weights()
        .map(|(roll, weight)| f64::from(roll) * f64::from(weight) / f64::from(total))
        .sum();
    format!("A roll is {}: {mean:.2} on average.", listed(chances, "or"))
}

fn gamble_words(setup: &Setup, gamble: &Gamble, audience: Audience) -> String {
    let unless = if has_rerolls(setup) { " and is not thrown again" } else { "" };
    let mover = audience.says("the mover", "you");
    format!(
        "After a roll of {}, {mover} may throw a yes/no die instead of moving, and must if the \
         roll has no move{unless}. On yes ({}% of the time), {}, and the new roll is played. On no, \
         it is a roll of 0. Neither can be gambled again.",
        listed(gamble.becomes.keys(), "or"),
        (gamble.chance * 10_000.0).round() / 100.0,
        listed(
            gamble.becomes.iter().map(|(roll, converted)| format!("{roll} becomes {converted}")),
            "and"
        ),
    )
}

fn entering(setup: &Setup) -> String {
    let launch = |piece: &NamedPiece| {
        let steps = listed(&piece.enter_steps, "or");
        Some(format!(
            "The {} enters on a roll of {}, at step {steps}.",
            piece.name, piece.enter_roll?
        ))
    };
    let launches: Vec<String> = setup.piece.iter().filter_map(launch).collect();
    let piece = if launches.is_empty() { "A waiting piece" } else { "Any other waiting piece" };
    let plain = match setup.enter_step {
        Some(step) if setup.enter_rolls.is_some() => format!("{piece} enters at step {step}."),
        Some(step) => {
            let but = if setup.playable_rolls().contains(&0) { " but 0" } else { "" };
            format!("{piece} enters at step {step}, on any roll{but}.")
        }
        None => format!("{piece} enters at the step equal to the roll."),
    };
    let how = joined(launches.iter().chain(setup.has_plain_entry().then_some(&plain)), " ");
    let order = "A piece may not enter while one that is named before it waits.";
    let jumps = setup.enter_step.is_some() || !launches.is_empty();
    let passing = "An entering piece passes over every earlier step.";
    sentences([
        Some(how),
        entry_limit(setup),
        setup.launch_order.then(|| order.into()),
        (jumps && setup.has_obstacles()).then(|| passing.into()),
    ])
}

pub fn entry_limit(setup: &Setup) -> Option<String> {
    let rolls = listed(setup.enter_rolls.as_ref()?, "or");
    Some(format!("Only a roll of {rolls} may enter a piece."))
}

fn revisits(setup: &Setup, seat: Seat) -> bool {
    let squares: Squares = setup.route_of(seat).steps().map(|(_, square)| square).collect();
    squares.len() < setup.route_of(seat).length().into()
}

fn moving(setup: &Setup, can_wait: bool, audience: Audience) -> String {
    let backward = match setup.backward {
        Backward::Never => None,
        Backward::Always => {
            Some("A piece on the board may move back by the roll instead, to step 1 or later.")
        }
        Backward::ToCapture => Some(
            "A piece on the board may move back by the roll instead, to step 1 or later, if that captures.",
        ),
        Backward::WhenStuck if !can_wait => Some(
            "If no piece can move forward, one moves back by the roll instead, to step 1 or later.",
        ),
        Backward::WhenStuck => Some(
            "If no piece can enter or move forward, one on the board moves back by the roll instead, \
 to step 1 or later.",
        ),
    };
    let friend = audience.says("a piece of its own side", "another of your pieces");
    let friends = audience.says("its own side's pieces", "your own pieces");
    let passing = match (setup.overtake, setup.blockade) {
        (true, None) => "It may pass any other piece.".into(),
        (false, None) => format!("It may pass enemies, but not {friend}."),
        (overtake, Some(length)) => {
            let wall = match length {
                1 => "an enemy".into(),
                _ => format!("{length} or more enemies in a row along its route"),
            };
            let own = if overtake { String::new() } else { format!(", or {friend}") };
            format!("It may not pass {wall}{own}.")
        }
    };
    let may_return = Seat::BOTH.into_iter().any(|seat| {
        let mut own = [setup.for_seat(seat)].into_iter().chain(setup.when_behind(seat));
        revisits(setup, seat) || own.any(|own| own.exit == Exit::Bounce)
    });
    let own_square = if may_return { ", or on the square that it left" } else { "" };
    let comma = if may_return { "," } else { "" };
    let leaving = match setup.stack_moves {
        StackMoves::Singly => "they leave one at a time",
        StackMoves::Together => "from then on they move as one, to any square",
    };
    let landing = match place(setup, &setup.stack) {
        _ if Spread::of(&setup.stack, setup) == Spread::All => {
            format!("It may land on {friends}; {leaving}.")
        }
        Some(place) => {
            format!("It may land on {friends}{own_square}{comma} only on {place}; {leaving}.")
        }
        None => format!("It may not land on {friend}{own_square}."),
    };
    let duty = match setup.pass {
        true => audience.says("A side may decline to move", "You may decline to move"),
        false => audience.says("A side that can move must", "If you can move, you must"),
    };
    let forward = audience.says(
        "A roll moves one piece that many steps forward",
        "Move one piece forward by your roll",
    );
    sentences([
        Some(format!("{forward}. {passing} {landing}")),
        backward.map(String::from),
        setup
            .backward_rolls
            .as_ref()
            .map(|rolls| format!("Only a roll of {} moves a piece back.", listed(rolls, "or"))),
        Some(match setup.hand {
            1 => format!("{duty}; a roll with no move loses the turn."),
            _ => format!("With the roll that is chosen, {}.", duty.to_lowercase()),
        }),
    ])
}

fn capturing(setup: &Setup, can_wait: bool, audience: Audience) -> String {
    let blocked = if setup.blocked == Blocked::Slide {
        "a forward move onto it goes one step further, if it can land there"
    } else {
        "nothing may land on it"
    };
    let safety =
        place(setup, &setup.safe).map(|place| format!("A piece on {place} is safe: {blocked}."));
    let whither = match setup.captured {
        Captured::Waiting => "back to waiting".into(),
        Captured::Back(by) => {
            format!("back {}, or to waiting if that is nearer", counted(by, "step"))
        }
        Captured::Step(step) => format!("back to step {step}, or to its own step if that is lower"),
        Captured::Swap if !can_wait => "to the square that the captor left".into(),
        Captured::Swap => {
            "to the square that the captor left, or to waiting if the captor was waiting or that \
             square is not on its route"
                .into()
        }
    };
    let falls = match setup.captured {
        Captured::Waiting => false,
        Captured::Swap => !setup.stack.is_empty(),
        Captured::Back(_) | Captured::Step(_) => true,
    };
    let revisits = Seat::BOTH.into_iter().any(|seat| revisits(setup, seat));
    let others = [
        (setup.pass, "decline to move"),
        (setup.gamble.is_some(), "gamble"),
        (has_rerolls(setup), "throw again"),
    ];
    let but = match listed(others.iter().filter(|(has, _)| *has).map(|(_, verb)| verb), "or") {
        verbs if verbs.is_empty() => verbs,
        verbs => format!(", though {} may {verbs}", audience.says("it", "you")),
    };
    let guard = format!(
        "A piece with a friend on the board at the next or previous step is safe: {blocked}."
    );
    sentences([
        Some(format!(
            "{} it {whither}.",
            audience.says("Landing on an enemy sends", "Land on an enemy to send")
        )),
        falls.then(|| FALLING.into()),
        (setup.captured == Captured::Swap && revisits)
            .then(|| "Where its route has that square twice, it takes the lower step.".into()),
        setup.must_capture.then(|| {
            format!(
                "{} may make no other move{but}.",
                audience.says("A side that can capture", "If you can capture, you")
            )
        }),
        (!setup.stack.is_subset(&setup.safe)).then(|| "A stack is captured whole.".into()),
        safety.or_else(|| Some("No square is safe.".into())),
        setup.guard.then_some(guard),
    ])
}

pub const FALLING: &str = "If any piece holds that square, it falls back to the nearest empty one, or \
 to waiting if there is none.";

/// A sentence that starts with `who_rolls`, or `None` if nothing earns an extra roll.
pub fn extra_rolls(setup: &Setup, who_rolls: &str) -> Option<String> {
    let condition = if setup.repeat_needs_move { " that moves a piece" } else { ", moved or not" };
    let repeated = &setup.repeat_rolls;
    let reasons = [
        place(setup, &setup.extra_roll).map(|place| format!("landing on {place}")),
        setup.capture_extra_roll.then(|| "capturing".into()),
        (!repeated.is_empty()).then(|| format!("a roll of {}{condition}", listed(repeated, "or"))),
    ];
    let reasons = joined(reasons.into_iter().flatten(), ", or after ");
    (!reasons.is_empty()).then(|| format!("{who_rolls} once more after {reasons}."))
}

pub fn bearing_off(exit: Exit) -> &'static str {
    match exit {
        Exit::Exact => "A piece needs the exact roll to reach home, one step past the last square.",
        Exit::Overshoot => {
            "Any roll that is large enough takes a piece home, one step past the last square."
        }
        Exit::Bounce => {
            "Home is one step past the last square. A larger roll walks the excess back from home."
        }
    }
}

fn betting_words(setup: &Setup, betting: Betting, audience: Audience) -> String {
    let Betting { purse, ante, land, skip, skip_on_exit, fine, skip_each, capture, left } = betting;
    let each = if skip_each { " for each" } else { "" };
    let stakes: Vec<String> = setup
        .piece
        .iter()
        .filter_map(|piece| Some(format!("{} for the {}", piece.stake?, piece.name)))
        .collect();
    let all_staked = has_own_stakes(setup);
    // A payment of nothing is no rule, unless a stake can take its place.
    let [land, skip] = [land, skip].map(|amount| match all_staked {
        true => Some("the piece's stake".into()),
        false => (amount > 0 || !stakes.is_empty()).then(|| amount.to_string()),
    });
    let free = if skip_on_exit {
        "enters a piece or lands on a rosette"
    } else {
        "enters a piece, lands on a rosette or bears off"
    };
    let purse = counted(purse, "counter");
    let replacing = if all_staked { "" } else { ", in place of both amounts," };
    sentences([
        Some(audience.says(
            format!("Each side has {purse} and pays {ante} into the pot."),
            format!("Take {purse} each, and each pay {ante} into the pot."),
        )),
        land.map(|land| format!("Landing on a rosette takes {land} from the pot.")),
        skip.map(|skip| {
            format!(
                "A move that passes over rosettes pays {skip} into the pot{each}, unless it {free}."
            )
        }),
        (!stakes.is_empty())
            .then(|| format!("The stakes{replacing} are {}.", listed(&stakes, "and"))),
        (fine > 0).then(|| {
            let lands = audience.says(
                "a side lands on a rosette, the other",
                "you land on a rosette, your opponent",
            );
            format!("When {lands} pays {fine} into the pot.")
        }),
        (capture > 0).then(|| {
            format!("A captor takes {capture} from the other side for each piece captured.")
        }),
        (left > 0)
            .then(|| format!("The loser pays the winner {left} for each piece that is not home.")),
        Some("A payment stops at what the payer holds, and the winner takes the pot.".into()),
    ])
}

fn winning(setup: &Setup, audience: Audience) -> String {
    let its = audience.says("its", "your");
    let goal = match setup.to_win {
        Some(needed) if needed > setup.pieces.min(setup.pieces_of(Seat::Dark)) => {
            let has = audience.says("it has", "you have");
            format!("{} home, or all of {its} own if {has} fewer,", counted(needed, "piece"))
        }
        Some(needed) => format!("{} home", counted(needed, "piece")),
        None => format!("all {its} pieces home"),
    };
    audience.says(
        format!("The first side with {goal} wins."),
        format!("Be the first with {goal} to win."),
    )
}
