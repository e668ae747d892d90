//! Every rule of a variant as plain data.
//!
//! A field has the name of its key in a variant file, and `variant/keys.rs` says what each means.

use std::collections::{BTreeMap, BTreeSet};

use super::{Behind, Board, Captured, Dark, Dice, Effect, Route, Seat, Square};

pub const MAX_PIECES: u8 = 15;
pub const MAX_NAMED: usize = 8;
pub const MAX_COUNTERS: u16 = 10_000;

pub type Squares = BTreeSet<Square>;
pub type Rolls = BTreeSet<u8>;

/// `Default` gives a blank to read a file into. The keys' own defaults are in their table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub board: Board,
    pub route: Route,
    pub dark_route: Route,
    pub pieces: u8,
    pub dice: Dice,
    pub safe: Squares,
    pub extra_roll: Squares,
    pub capture_extra_roll: bool,
    pub exit: Exit,
    pub dark_pieces: Option<u8>,
    pub to_win: Option<u8>,
    pub enter_rolls: Option<Rolls>,
    pub repeat_rolls: Rolls,
    pub stack: Squares,
    pub backward: Backward,
    pub pass: bool,
    pub overtake: bool,
    pub blocked: Blocked,
    pub start: Vec<u8>,
    pub enter_step: Option<u8>,
    pub launch_order: bool,
    pub captured: Captured,
    pub must_capture: bool,
    pub guard: bool,
    pub blockade: Option<u8>,
    pub repeat_needs_move: bool,
    pub rerolls: u8,
    pub dark: Option<Dark>,
    pub behind: Option<Behind>,
    pub gamble: Option<Gamble>,
    pub betting: Option<Betting>,
    /// Empty where pieces are identical. A side with fewer pieces has the first ones.
    pub piece: Vec<NamedPiece>,
    pub square: Vec<Effect>,
    pub hand: u8,
    pub unused: Unused,
    pub first_dice: Option<Dice>,
    pub earn_rerolls: BTreeSet<Earning>,
    pub most_rerolls: Option<u8>,
    pub backward_rolls: Option<Rolls>,
    pub stack_moves: StackMoves,
}

/// What becomes of the rolls of a hand that were not chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unused {
    #[default]
    Drop,
    Keep,
    Give,
    Play,
}

/// What earns a reroll token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Earning {
    NoMove,
    Capture,
    Captured,
    Rosette,
    Exit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StackMoves {
    #[default]
    Singly,
    Together,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exit {
    #[default]
    Exact,
    Overshoot,
    Bounce,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backward {
    #[default]
    Never,
    Always,
    ToCapture,
    WhenStuck,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blocked {
    #[default]
    Stop,
    Slide,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedPiece {
    pub name: String,
    /// Without one it enters as an unnamed piece does.
    pub enter_roll: Option<u8>,
    pub enter_steps: BTreeSet<u8>,
    pub stake: Option<u16>,
    pub immune: bool,
    pub harmless: bool,
    pub decisive: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gamble {
    pub chance: f64,
    pub becomes: BTreeMap<u8, u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Betting {
    pub purse: u16,
    pub ante: u16,
    pub land: u16,
    pub skip: u16,
    pub skip_on_exit: bool,
    pub fine: u16,
    pub skip_each: bool,
    pub capture: u16,
    pub left: u16,
}

impl Setup {
    /// Whether anything can bar a move that passes over it.
    pub fn has_obstacles(&self) -> bool {
        !self.overtake || self.blockade.is_some() || self.square.iter().any(|effect| effect.stop)
    }

    /// Whether any piece enters with no launch roll of its own.
    pub fn has_plain_entry(&self) -> bool {
        self.piece.is_empty() || self.piece.iter().any(|piece| piece.enter_roll.is_none())
    }

    pub fn route_of(&self, seat: Seat) -> &Route {
        if seat == Seat::Light { &self.route } else { &self.dark_route }
    }

    pub fn pieces_of(&self, seat: Seat) -> u8 {
        self.dark_pieces.filter(|_| seat == Seat::Dark).unwrap_or(self.pieces)
    }

    /// Every value that any side's main dice can throw.
    pub fn thrown_rolls(&self) -> Rolls {
        self.all_dice().flat_map(Dice::weights).map(|(roll, _)| roll).collect()
    }

    /// Every value that a side may have to play: the main dice's, and the gamble's yes and no.
    pub fn playable_rolls(&self) -> Rolls {
        let thrown = self.thrown_rolls();
        let mut rolls = thrown.clone();
        if let Some(gamble) = &self.gamble {
            for converted in thrown.iter().filter_map(|roll| gamble.becomes.get(roll)) {
                rolls.extend((gamble.chance > 0.0).then_some(converted));
                rolls.extend((gamble.chance < 1.0).then_some(0));
            }
        }
        rolls
    }
}
