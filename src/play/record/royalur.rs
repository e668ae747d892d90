//! Games in the JSON notation of RoyalUr-Java, versions 1 and 2.
//!
//! Either side may start there, and in urlab light always does. The rules are the same for both, so
//! a game that dark started is read with the colours exchanged.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Record;
use crate::error::{Error, Result};
use crate::game::{Choice, Seat, Turn};
use crate::play::foreign;
use crate::text::{printable, quoted};
use crate::variant::Variant;

/// A key that only this notation has.
pub const MARK: &str = "\"notation_version\"";

#[derive(Deserialize)]
struct Game {
    notation_version: u32,
    #[serde(default)]
    metadata: Map<String, Value>,
    settings: Settings,
    initial_state: Start,
    states: Vec<State>,
}

#[derive(Deserialize)]
struct Settings {
    board_shape: String,
    paths: String,
    dice: String,
    start_pieces: u8,
    safe_rosettes: bool,
    rosettes_grant_rolls: bool,
    captures_grant_rolls: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum Colour {
    L,
    D,
}

#[derive(Deserialize)]
struct Start {
    board: Board,
    players: Map<String, Value>,
    turn: Colour,
}

#[derive(Deserialize)]
struct Board {
    pieces: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum State {
    /// With moves, it is followed by the one that was made. With none, the turn is lost.
    Roll {
        turn: Colour,
        roll: Thrown,
        moves: Vec<Value>,
    },
    Move {
        turn: Colour,
        roll: Thrown,
        r#move: Moved,
    },
    Resigned {
        player: Colour,
    },
    Abandoned {
        player: Option<Colour>,
    },
    Win {
        winner: Option<Colour>,
    },
    Wait4roll,
    Wait4move,
}

#[derive(Deserialize)]
struct Thrown {
    value: u8,
}

/// A piece that enters has no source, and one that leaves has no destination.
#[derive(Deserialize)]
struct Moved {
    src: Option<Piece>,
    dest: Option<Piece>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Piece {
    /// Its step, negative for dark.
    Signed(i8),
    /// Version 1 counts from 0.
    Indexed { index: u8 },
}

impl Piece {
    fn step(&self) -> u8 {
        match *self {
            Self::Signed(step) => step.unsigned_abs(),
            Self::Indexed { index } => index.saturating_add(1),
        }
    }
}

impl Settings {
    /// It has the name of the built-in with these rules, if there is one.
    fn variant(&self) -> Result<Variant, String> {
        let known = |what: &str, name: &str, names: &[(&str, &'static str)]| {
            // Its names have been written both as `FourBinary` and as `four_binary`.
            let plain = name.to_lowercase().replace('_', "");
            let found = names.iter().find(|(theirs, _)| *theirs == plain);
            found
                .map(|&(_, ours)| ours)
                .ok_or(format!("urlab does not know its {what}, {}", quoted(name)))
        };
        let board =
            known("board", &self.board_shape, &[("standard", "standard"), ("aseb", "long")])?;
        let routes = ["bell", "aseb", "masters", "murray", "skiriuk"].map(|name| (name, name));
        let route = known("paths", &self.paths, &routes)?;
        let dice = known(
            "dice",
            &self.dice,
            &[
                ("fourbinary", "4-binary"),
                ("threebinary0eq4", "3-binary-zero-is-4"),
                ("threebinary0max", "3-binary-zero-is-4"),
            ],
        )?;
        let [safe, extra_roll] = [self.safe_rosettes, self.rosettes_grant_rolls]
            .map(|is_on| if is_on { "rosettes" } else { "none" });
        let text = format!(
            "board = '{board}'\nroute = '{route}'\ndice = '{dice}'\npieces = {}\nsafe = \
             '{safe}'\nextra_roll = '{extra_roll}'\ncapture_extra_roll = {}",
            self.start_pieces, self.captures_grant_rolls
        );
        let own =
            foreign::variant("royalur", &text).map_err(|error| error.headline().to_owned())?;
        let is_same =
            |other: &Variant| other.rules().cache_key(true) == own.rules().cache_key(true);
        let built_in = foreign::built_in_variants().into_iter().flatten().find(is_same);
        Ok(built_in.unwrap_or(own))
    }
}

pub fn parse(label: &str, text: &str) -> Result<Record> {
    let game = serde_json::from_str(text).map_err(|cause| printable(&cause.to_string()));
    game.and_then(|game: Game| game.record()).map_err(|cause| {
        Error::input(format!("cannot read {label} as a game in RoyalUr's notation: {cause}"))
    })
}

impl Game {
    fn seat(&self, colour: Colour) -> Seat {
        if colour == self.initial_state.turn { Seat::Light } else { Seat::Dark }
    }

    fn record(&self) -> Result<Record, String> {
        if !(1..=2).contains(&self.notation_version) {
            return Err(format!(
                "it has version {}, and urlab reads 1 and 2",
                self.notation_version
            ));
        }
        let Start { board, players, turn: first } = &self.initial_state;
        if !board.pieces.is_empty() || players.values().any(|player| player["score"] != 0) {
            return Err(
                "it begins in the middle of a game, and a record must begin at the start".into()
            );
        }
        let mut names = ["Light", "Dark"]
            .map(|key| self.metadata.get(key).and_then(Value::as_str).unwrap_or(key).to_owned());
        names.rotate_left(usize::from(*first == Colour::D));
        let mut record = Record::new(self.settings.variant()?, names);
        for (number, state) in (1..).zip(&self.states) {
            self.add(&mut record, state).map_err(|cause| format!("in state {number}, {cause}"))?;
        }
        Ok(record)
    }

    fn add(&self, record: &mut Record, state: &State) -> Result<(), String> {
        match state {
            State::Roll { turn, roll, moves } if moves.is_empty() => {
                self.play(record, *turn, roll, None)?
            }
            State::Move { turn, roll, r#move } => self.play(record, *turn, roll, Some(r#move))?,
            State::Resigned { player } | State::Abandoned { player: Some(player) } => {
                record.resign(self.seat(*player))
            }
            State::Win { winner }
                if winner.is_some_and(|winner| record.winner() != Some(self.seat(winner))) =>
            {
                return Err("the winner is not the one that the moves give".into());
            }
            _ => {}
        }
        Ok(())
    }

    fn play(
        &self,
        record: &mut Record,
        colour: Colour,
        thrown: &Thrown,
        moved: Option<&Moved>,
    ) -> Result<(), String> {
        let rules = record.rules();
        let position = record.position();
        let seat = self.seat(colour);
        if position.turn() != Some(seat) || record.winner().is_some() {
            return Err("a side moves out of turn".into());
        }
        let roll = rules.roll(thrown.value).map_err(|error| error.to_string())?;
        let turn = Turn::new(rules, position, roll);
        let wanted = moved.map(|moved| {
            (
                moved.src.as_ref().map_or(0, Piece::step),
                moved.dest.as_ref().map_or(rules.home_step(seat), Piece::step),
            )
        });
        let is_it = |&choice: &Choice| {
            turn.action(choice).as_move().map(|played| (played.from, played.to)) == wanted
        };
        let choice = turn.choices().iter().find(is_it).ok_or_else(|| {
            let what = wanted.map_or("passing".into(), |(from, to)| format!("{from} to {to}"));
            format!(
                "{what} is not legal with a roll of {} in {}",
                thrown.value,
                rules.notation(position)
            )
        })?;
        record.push(roll, choice, None);
        Ok(())
    }
}
