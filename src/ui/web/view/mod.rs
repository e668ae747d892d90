//! What the routes answer with, as JSON. These shapes are a released interface, and page/views.d.ts
//! is generated from them. A seat is 0 for light and 1 for dark, and pairs are in that order.

#[cfg(test)]
mod declarations;
mod game;

pub use game::{game, history};
use serde::Serialize;

use super::games::Phase;

/// Rules in plain words, as topics with their sentences.
type Words = Vec<(&'static str, String)>;

/// What a new game can be set up with.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Menu {
    pub variants: Vec<Entry>,
    pub players: Vec<Entry>,
    /// The name of the player that is not a bot.
    pub person: &'static str,
    /// The bot that is offered first.
    pub opponent: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entry {
    pub name: String,
    pub description: String,
}

/// A game as it stands now.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Game {
    id: String,
    revision: u64,
    label: String,
    /// It is text because a JavaScript number cannot hold every seed.
    seed: String,
    layout: Layout,
    words: Words,
    sides: [Side; 2],
    frame: Frame,
    /// Whose turn it is, unless the game is over.
    seat: Option<u8>,
    phase: Phase,
    prompt: String,
    /// The roll that waits to be played.
    roll: Option<Roll>,
    choices: Vec<Choice>,
    /// Whether the bot to move has failed to get ready.
    stuck: bool,
    /// Whether the bot to move is still getting ready.
    preparing: bool,
    can_undo: bool,
    advice: Option<Advice>,
    /// The latest turns in words, newest first.
    log: Vec<String>,
    tally: Option<Tally>,
}

/// The parts of the table that stay the same all game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Layout {
    rows: u8,
    columns: u8,
    squares: Vec<Square>,
    routes: [Vec<String>; 2],
    betting: bool,
    gamble: bool,
    rerolls: bool,
    /// How many two-sided dice light usually throws, unless the dice are of another kind.
    binary_dice: Option<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Square {
    name: String,
    row: u8,
    column: u8,
    owner: Owner,
    rosette: bool,
    effect: Option<Effect>,
}

/// What a special square does.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Effect {
    /// A word or two for each part of it.
    labels: Vec<String>,
    words: String,
}

/// Whose route visits a square.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Owner {
    Shared,
    Light,
    Dark,
    Unused,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Side {
    name: String,
    bot: bool,
    /// The name of each piece, if it has one.
    pieces: Vec<Option<String>>,
}

/// The table after some number of turns.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Frame {
    turns: usize,
    /// How far along its route each piece is.
    steps: [Vec<u8>; 2],
    purses: [u32; 2],
    pot: u32,
    rerolls: [u8; 2],
    owes_turn: [bool; 2],
    /// The turn that led here.
    last: Option<Played>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Played {
    roll: Roll,
    words: String,
    piece: Option<usize>,
    path: Vec<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Roll {
    seat: u8,
    value: u8,
    /// What the main dice show. After a gamble, that is still the roll that was gambled.
    main: u8,
    gamble_won: Option<bool>,
    /// As in the layout, for the dice of this throw.
    binary_dice: Option<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Choice {
    kind: ChoiceKind,
    words: String,
    /// Any of these pieces can make the move.
    pieces: Vec<usize>,
    path: Vec<u8>,
    /// The step that the square at the end of the path sends the piece to.
    sent: Option<u8>,
    captures: bool,
    /// The mover's chance of winning after it, once the evaluator is ready.
    worth: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum ChoiceKind {
    Move,
    Gamble,
    Pass,
    Reroll,
    /// The pass of a turn that has nothing else to play.
    Lost,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Advice {
    preparing: bool,
    note: String,
    /// Light's chance of winning, once the evaluator is ready.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    light: Option<f64>,
}

/// Each side's rolls against their expectation, when the game is over.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Tally {
    caption: String,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

/// Every moment of a game so far, with the review once the evaluator is ready.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct History {
    frames: Vec<Frame>,
    review: Option<Review>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Review {
    /// Light's chance of winning in each frame.
    chances: Vec<f64>,
    notes: Vec<Note>,
    /// The costliest turns, counted from 0, worst first.
    blunders: Vec<usize>,
}

/// One turn's luck and cost, in the mover's chance of winning, and its best choice in words.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Note {
    luck: f64,
    cost: f64,
    best: String,
}

/// A checked draft of a variant. If it is faulty, `error` is set and other parts may be missing.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Draft<Field> {
    pub toml: String,
    pub routes: Option<[Vec<String>; 2]>,
    #[cfg_attr(test, ts(type = "Record<string, any> | null"))]
    pub keys: Option<toml::Table>,
    /// The names of dice to suggest.
    pub dice: Vec<&'static str>,
    pub form: Vec<Field>,
    pub words: Option<Words>,
    pub error: Option<String>,
}

/// How the workshop's comparison stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum Comparison {
    None { log: Vec<String> },
    Running { log: Vec<String> },
    Done { log: Vec<String>, charts: Vec<String> },
    Failed { log: Vec<String> },
}
