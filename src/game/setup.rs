//! Every rule of a variant as plain data, before it is compiled into [`Rules`](super::Rules).

use std::collections::{BTreeMap, BTreeSet};

use super::{Board, BySeat, Dice, Route, Square};

pub const MAX_PIECES: u8 = 15;
pub const MAX_NAMED: usize = 8;
pub const MAX_COUNTERS: u16 = 10_000;

pub type Squares = BTreeSet<Square>;

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub board: Board,
    pub routes: BySeat<Route>,
    pub pieces: BySeat<u8>,
    /// Empty where pieces are identical. A side with fewer pieces has the first ones.
    pub named: Vec<NamedPiece>,
    pub dice: Dice,
    pub safe: Squares,
    pub extra_roll: Squares,
    pub capture_extra_roll: bool,
    pub exit: Exit,
    pub gamble: Option<Gamble>,
    pub betting: Option<Betting>,
    pub house: House,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Exact,
    Overshoot,
    Bounce,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedPiece {
    pub name: String,
    pub enter_roll: u8,
    pub enter_steps: BTreeSet<u8>,
    pub stake: Option<u16>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gamble {
    pub chance: f64,
    pub becomes: BTreeMap<u8, u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Betting {
    pub purse: u16,
    pub ante: u16,
    pub land: u16,
    pub skip: u16,
    pub skip_on_exit: bool,
}

/// The default is no house rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct House {
    pub to_win: Option<u8>,
    pub enter_rolls: Option<BTreeSet<u8>>,
    pub repeat_rolls: BTreeSet<u8>,
    pub stack: Squares,
    pub backward: Backward,
    pub pass: bool,
    pub no_overtaking: bool,
    pub slide: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backward {
    #[default]
    Never,
    Always,
    ToCapture,
}

impl Setup {
    /// The keys in force that let a side put off bearing off, in words.
    pub fn stalling_rules(&self) -> Option<String> {
        let rules = [
            (self.house.pass, "`pass`"),
            (self.house.backward != Backward::Never, "`backward`"),
            (self.gamble.is_some(), "`gamble`"),
        ];
        Some(crate::text::listed(rules.into_iter().filter_map(|(used, key)| used.then_some(key)), "or"))
            .filter(|keys| !keys.is_empty())
    }

    /// Every value that a side may have to play: the main dice's, and the gamble's yes and no.
    pub fn playable_rolls(&self) -> BTreeSet<u8> {
        let mut rolls: BTreeSet<u8> = self.dice.weights().map(|(roll, _)| roll).collect();
        if let Some(gamble) = &self.gamble {
            rolls.extend(gamble.becomes.values().filter(|_| gamble.chance > 0.0));
            rolls.extend((gamble.chance < 1.0).then_some(0));
        }
        rolls
    }
}
