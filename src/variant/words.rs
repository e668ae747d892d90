//! Every resolved rule in plain words.

use super::Variant;
use crate::game::{Backward, Betting, Blocked, Exit, Gamble, NamedPiece, Seat, Setup, Squares};
use crate::text::{counted, joined, listed};

impl Variant {
    /// A topic and its sentences, for each rule in force.
    pub(crate) fn in_words(&self) -> Vec<(&'static str, String)> {
        let setup = self.rules.setup();
        let mut topics = vec![("Pieces", pieces(setup)), ("Dice", dice(setup))];
        topics.extend(setup.gamble.as_ref().map(|gamble| ("Gamble", gamble_words(gamble))));
        topics.extend([
            ("Entering", entering(setup)),
            ("Moving", moving(setup)),
            ("Capturing", capturing(setup)),
            ("Extra rolls", extra_rolls(setup)),
            ("Bearing off", bearing_off(setup.exit).into()),
        ]);
        topics
            .extend(setup.betting.map(|betting| ("Betting", betting_words(betting, &setup.piece))));
        topics.push(("Winning", winning(setup)));
        topics
    }
}

/// The squares as the object of "on", or `None` if there are none.
fn place(setup: &Setup, squares: &Squares) -> Option<String> {
    match setup.squares_text(squares).as_str() {
        "none" => None,
        "rosettes" => Some("a rosette".into()),
        "all" => Some("any square".into()),
        _ => Some(listed(squares, "or")),
    }
}

fn sentences<const N: usize>(sentences: [Option<String>; N]) -> String {
    joined(sentences.into_iter().flatten(), " ")
}

fn pieces(setup: &Setup) -> String {
    let [light, dark] = Seat::BOTH.map(|seat| setup.pieces_of(seat));
    let names = |count: u8| match setup.piece.get(..count.into()) {
        Some(named) => format!(" ({})", listed(named.iter().map(|piece| &piece.name), "and")),
        None => String::new(),
    };
    let [light_has, dark_has] = [light, dark].map(|count| counted(count, "piece") + &names(count));
    let count = if light == dark {
        format!("Each side has {light_has}")
    } else {
        format!("Light has {light_has}, and dark has {dark_has}")
    };
    format!("{count}. Light moves first.")
}

fn dice(setup: &Setup) -> String {
    let total = setup.dice.total();
    let chances =
        setup.dice.weights().map(|(roll, weight)| format!("{roll} ({weight} in {total})"));
    let mean: f64 = setup
        .dice
        .weights()
        .map(|(roll, weight)| f64::from(roll) * f64::from(weight) / f64::from(total))
        .sum();
    format!("A roll is {}: {mean:.2} on average.", listed(chances, "or"))
}

fn gamble_words(gamble: &Gamble) -> String {
    format!(
        "After a roll of {}, the mover may throw a yes/no die instead of moving, and must if the \
         roll has no move. On yes ({}% of the time), {}, and the new roll is played. On no, it is \
         a roll of 0.",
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
        format!(
            "The {} enters on a roll of {}, at step {}.",
            piece.name,
            piece.enter_roll,
            listed(&piece.enter_steps, "or")
        )
    };
    let how = match setup.piece.is_empty() {
        true => "A waiting piece enters at the step equal to the roll.".into(),
        false => joined(setup.piece.iter().map(launch), " "),
    };
    let limit = setup
        .enter_rolls
        .as_ref()
        .map(|rolls| format!("Only a roll of {} may enter a piece.", listed(rolls, "or")));
    sentences([Some(how), limit])
}

fn moving(setup: &Setup) -> String {
    let backward = match setup.backward {
        Backward::Never => None,
        Backward::Always => {
            Some("A piece on the board may move back by the roll instead, to step 1 or later.")
        }
        Backward::ToCapture => {
            Some("A piece on the board may move back by the roll instead, if that captures.")
        }
    };
    let passing = if !setup.overtake {
        "It may pass enemies, but not a piece of its own side."
    } else {
        "It may pass any other piece."
    };
    let landing = match place(setup, &setup.stack) {
        Some(place) => format!(
            "It may land on its own side's pieces only on {place}; they leave one at a time."
        ),
        None => "It may not land on a piece of its own side.".into(),
    };
    let duty = if setup.pass { "A side may decline to move" } else { "A side that can move must" };
    sentences([
        Some(format!("A roll moves one piece that many steps forward. {passing} {landing}")),
        backward.map(String::from),
        Some(format!("{duty}; a roll with no move loses the turn.")),
    ])
}

fn capturing(setup: &Setup) -> String {
    let blocked = if setup.blocked == Blocked::Slide {
        "a forward move onto it goes one step further, if it can land there"
    } else {
        "nothing may land on it"
    };
    let safety =
        place(setup, &setup.safe).map(|place| format!("A piece on {place} is safe: {blocked}."));
    sentences([
        Some("Landing on an enemy sends it back to waiting.".into()),
        (!setup.stack.is_subset(&setup.safe)).then(|| "A stack is captured whole.".into()),
        safety.or_else(|| Some("No square is safe.".into())),
    ])
}

fn extra_rolls(setup: &Setup) -> String {
    let repeated = &setup.repeat_rolls;
    let reasons = [
        place(setup, &setup.extra_roll).map(|place| format!("landing on {place}")),
        setup.capture_extra_roll.then(|| "capturing".into()),
        (!repeated.is_empty())
            .then(|| format!("a roll of {}, moved or not", listed(repeated, "or"))),
    ];
    match joined(reasons.into_iter().flatten(), ", or after ") {
        reasons if reasons.is_empty() => "None.".into(),
        reasons => format!("A side rolls once more after {reasons}."),
    }
}

fn bearing_off(exit: Exit) -> &'static str {
    match exit {
        Exit::Exact => "A piece needs the exact roll to reach home, one step past the last square.",
        Exit::Overshoot => {
            "Any roll that reaches home, one step past the last square, or goes beyond it."
        }
        Exit::Bounce => {
            "Home is one step past the last square. A larger roll walks the excess back from home."
        }
    }
}

fn betting_words(betting: Betting, named: &[NamedPiece]) -> String {
    let Betting { purse, ante, land, skip, skip_on_exit } = betting;
    let stakes: Vec<String> = named
        .iter()
        .filter_map(|piece| Some(format!("{} for the {}", piece.stake?, piece.name)))
        .collect();
    let all_staked = !named.is_empty() && stakes.len() == named.len();
    let [land, skip] = [land, skip]
        .map(|amount| if all_staked { "the piece's stake".into() } else { amount.to_string() });
    let free = if skip_on_exit {
        "enters a piece or lands on a rosette"
    } else {
        "enters a piece, lands on a rosette or bears off"
    };
    let replacing = if all_staked { "" } else { ", in place of both amounts," };
    sentences([
        Some(format!("Each side has {} and pays {ante} into the pot.", counted(purse, "counter"))),
        Some(format!("Landing on a rosette takes {land} from the pot.")),
        Some(format!("A move that passes over rosettes pays {skip} into it, unless it {free}.")),
        (!stakes.is_empty())
            .then(|| format!("The stakes{replacing} are {}.", listed(&stakes, "and"))),
        Some("A payment stops at what the payer holds, and the winner takes the pot.".into()),
    ])
}

fn winning(setup: &Setup) -> String {
    match setup.to_win {
        Some(needed) if needed > setup.pieces.min(setup.pieces_of(Seat::Dark)) => {
            format!(
                "The first side with {} home, or all of its own if it has fewer, wins.",
                counted(needed, "piece")
            )
        }
        Some(needed) => format!("The first side with {} home wins.", counted(needed, "piece")),
        None => "The first side with all its pieces home wins.".into(),
    }
}
