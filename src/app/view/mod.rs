//! What the routes answer with, as JSON. page/views.d.ts is generated from these types.
//! A seat is 0 for light and 1 for dark, and pairs are in that order.

#[cfg(test)]
mod declarations;
mod game;
mod layout;
mod words;

use std::collections::BTreeMap;

pub use game::{game, history, review};
pub use layout::{effect, layout};
use serde::Serialize;
pub use words::rules_in_words;

use super::game::Phase;
use crate::play::Performance;
use crate::report::Table;
use crate::stats::Estimate;
use crate::variant::FormField;

/// Rules in plain words, as topics with their sentences.
type Words = Vec<(&'static str, String)>;

/// What a new game can be set up with.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Menu {
    pub variants: Vec<Entry>,
    /// The board of each variant.
    pub layouts: Vec<Layout>,
    /// The name of a variant that suits a first game.
    pub short_game: &'static str,
    pub players: Vec<Entry>,
    /// Each level of the lobby, with its bot.
    pub levels: Vec<(&'static str, &'static str)>,
    /// The name of the player that is not a bot.
    pub person: &'static str,
    /// The bot that is offered first.
    pub opponent: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entry {
    pub name: String,
    /// What the page calls it.
    pub title: String,
    pub description: String,
}

/// A game as it stands now.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Game {
    /// The whole game as a record, which the page keeps and sends with each request.
    saved: String,
    title: String,
    /// It is text because a JavaScript number cannot hold every seed.
    seed: String,
    layout: Layout,
    words: Words,
    sides: [Side; 2],
    frame: Frame,
    /// Whose turn it is, unless the game is over.
    seat: Option<u8>,
    winner: Option<u8>,
    phase: Phase,
    prompt: String,
    /// The roll that waits to be played.
    roll: Option<Roll>,
    /// The rolls that the mover chooses among, under rules with a hand.
    hand: Vec<u8>,
    choices: Vec<Choice>,
    /// Whether that roll leaves nothing to do but pass.
    is_lost: bool,
    /// Whether the bot to move has failed to get ready.
    stuck: bool,
    /// Whether the bot to move is still getting ready.
    preparing: bool,
    /// Whether any bot is still getting ready.
    is_waiting: bool,
    can_undo: bool,
    /// The latest turns in words, newest first.
    log: Vec<String>,
    tally: Option<Tally>,
}

/// The parts of the table that stay the same all game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    rows: u8,
    columns: u8,
    squares: Vec<Square>,
    routes: [Vec<String>; 2],
    betting: bool,
    /// The name of the yes/no die, if there is one.
    follow_up_die: Option<&'static str>,
    /// How many two-sided dice light usually throws, unless the dice are of another kind.
    binary_dice: Option<u8>,
    /// The roll that such dice give when none shows its dot.
    blank_roll: u8,
    /// Each square that sends a piece to another, with that other.
    rides: Vec<[String; 2]>,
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
    name: Option<String>,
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
#[serde(rename_all = "camelCase")]
struct Side {
    name: String,
    bot: bool,
    /// The name of each piece, if it has one.
    pieces: Vec<Option<String>>,
    /// The roll that launches each named piece.
    launch_rolls: Vec<Option<u8>>,
    /// How far a bot is with getting ready, or why it cannot play.
    status: Option<String>,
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
    /// What else each side has, in words.
    markers: [Vec<String>; 2],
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
    /// Whether it is only the rest of a hand that is played.
    is_from_hand: bool,
    /// What the main dice show. After a follow-up, that is still the roll before it.
    main: u8,
    /// Whether the yes/no die said yes, if it was thrown.
    follow_up_won: Option<bool>,
    /// As in the layout, for the dice of this throw.
    binary_dice: Option<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Choice {
    /// `move`, or the name of another action.
    kind: &'static str,
    /// The roll of the hand that it plays, if it plays one.
    roll: Option<u8>,
    /// What plays it on a keyboard, unless it is a move.
    key: Option<char>,
    words: String,
    /// The same as a player would say it.
    summary: String,
    /// A word or two of that, for a small screen.
    brief: String,
    /// The topics of the rules that it brings into play.
    topics: Vec<&'static str>,
    /// Any of these pieces can make the move.
    pieces: Vec<usize>,
    path: Vec<u8>,
    /// The step that the square at the end of the path sends the piece to.
    sent: Option<u8>,
    captures: bool,
}

/// What the adviser says of a game. Until it is ready, there is only the note.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    pub note: String,
    pub is_waiting: bool,
    /// Light's chance of winning, if any roll that is waiting is played in the best way.
    pub light: Option<f64>,
    /// The mover's chance of winning after each choice.
    pub worths: Vec<f64>,
    pub review: Option<Review>,
}

/// A table of figures, such as each side's rolls against their expectation.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tally {
    caption: String,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl From<Table> for Tally {
    fn from(Table { caption, header, rows, .. }: Table) -> Self {
        Self { caption, header, rows }
    }
}

/// Every moment of a game so far.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct History {
    frames: Vec<Frame>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    /// A sentence on which figures are exact.
    basis: String,
    /// Light's chance of winning in each frame, unless it is left out.
    chances: Vec<Option<f64>>,
    notes: Vec<Option<Note>>,
    /// The costliest turns of people, or else of bots, counted from 0, worst first.
    blunders: Vec<usize>,
    players: [Performance; 2],
}

/// One turn's luck and cost, in the mover's chance of winning.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Note {
    luck: f64,
    cost: f64,
    /// The best choice, where a worse one was made.
    better: Option<Choice>,
}

/// A checked draft of a variant. If it has faults, some parts may be missing.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub toml: String,
    pub routes: [Vec<String>; 2],
    /// The special squares by name.
    pub effects: BTreeMap<String, Effect>,
    /// `None` if the text is not TOML, so that the form's changes cannot be made in it.
    #[cfg_attr(test, ts(type = "Record<string, any> | null"))]
    pub keys: Option<toml::Table>,
    /// The names of dice to suggest.
    pub dice: Vec<&'static str>,
    pub form: Vec<FormField>,
    /// The path of each key that is set and has no effect, with the reason.
    pub idle: Vec<(String, &'static str)>,
    /// The rolls that can move a piece.
    pub rolls: Vec<u8>,
    pub words: Option<Words>,
    pub faults: Vec<Fault>,
    pub layout: Option<Layout>,
}

/// One cause of a draft's error.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fault {
    /// The keys, and the places in lists, that lead to the faulty value.
    pub path: Vec<String>,
    pub line: Option<usize>,
    pub cause: String,
}

/// Games of the bot `human` against itself. A figure is missing if no game ended.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    pub games: u64,
    pub unfinished: u64,
    pub rolls: Option<Figure>,
    pub light_win: Option<Figure>,
    pub captures: Option<Figure>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Figure {
    value: f64,
    /// Half the width of its 95% interval, unless too few games ended to tell.
    margin: Option<f64>,
}

impl From<Estimate> for Figure {
    fn from(Estimate { value, low, high, .. }: Estimate) -> Self {
        Self { value, margin: Some((high - low) / 2.0).filter(|margin| margin.is_finite()) }
    }
}

/// How the workshop's comparison stands.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Comparison {
    /// Until it is done, there is only this.
    pub progress: Option<String>,
    pub headlines: Vec<String>,
    pub findings: Vec<String>,
    /// The name and the SVG text of each.
    pub charts: Vec<(String, String)>,
    pub tables: Vec<Tally>,
    pub key: String,
}
