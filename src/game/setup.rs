//! Every rule of a variant as plain data, and what each demands of the engine and the solver.
//!
//! A field has the name of its key in a variant file, and `variant/keys.rs` says what each means.

use std::collections::{BTreeMap, BTreeSet};

use self::Demand::{
    Aftermath, DeclinesProgress, GeneralSweep, GeneralSweepForCounters, HouseLanes, IrregularMoves,
    LeavesLonePaths, MayStall, NoLanes, RollsAfterExit,
};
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
    pub enter_roll: u8,
    pub enter_steps: BTreeSet<u8>,
    pub stake: Option<u16>,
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

/// Something that a faster or simpler part of the program assumes away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    /// A move is not a plain shift forward, or more than its last square decides if it is legal.
    IrregularMoves,
    /// More can follow a roll than a landing, a capture to waiting, one payment and an extra roll.
    /// `aftermath.rs` then plays every choice.
    Aftermath,
    /// The solver's row sweep cannot express the rule. It needs a position to be only pieces
    /// and purses, a move to depend on the opponent only through the squares that it holds and its
    /// pieces home, and every victim to go to waiting.
    GeneralSweep,
    /// The same, where counters are played for: a move changes the opponent's purse.
    GeneralSweepForCounters,
    /// The vector lanes do not know the rule. Every rule demands this until `game/lanes` has it
    /// too.
    NoLanes,
    /// The vector lanes know the rule only for identical pieces with no betting or gamble.
    HouseLanes,
    /// A piece can reach steps that it could not reach alone on the board.
    LeavesLonePaths,
    /// The side that bears a piece off can be the next to roll, so the solver needs that layer.
    RollsAfterExit,
    /// It lets both sides put off bearing off, so a game need not end.
    MayStall,
    /// A side can choose not to advance, which makes solving slow and often impossible.
    DeclinesProgress,
}

impl Setup {
    /// The keys in force that make this demand.
    pub fn keys_demanding(&self, demand: Demand) -> Vec<&'static str> {
        // There is no `..` here, so that a new rule does not compile until its demands are stated.
        let Self {
            board: _,
            route: _,
            dark_route: _,
            pieces: _,
            dice: _,
            safe: _,
            extra_roll: _,
            capture_extra_roll: _,
            exit,
            dark_pieces: _,
            to_win,
            enter_rolls,
            repeat_rolls,
            stack,
            backward,
            pass,
            overtake,
            blocked,
            start,
            enter_step,
            launch_order,
            captured,
            must_capture,
            guard,
            blockade,
            repeat_needs_move,
            rerolls,
            dark,
            behind,
            gamble,
            betting,
            piece: _,
            square,
        } = self;
        let Betting {
            purse: _,
            ante: _,
            land: _,
            skip: _,
            skip_on_exit: _,
            fine,
            skip_each,
            capture,
            left,
        } = betting.unwrap_or_default();
        let has_effect = |is_meant: fn(&Effect) -> bool| square.iter().any(is_meant);
        let dark_has = |is_meant: fn(&Dark) -> bool| dark.as_ref().is_some_and(is_meant);
        let retreats_at_will = matches!(backward, Backward::Always | Backward::ToCapture);
        let rules: &[(&str, bool, &[Demand])] = &[
            ("exit", *exit == Exit::Bounce, &[HouseLanes, IrregularMoves]),
            ("to_win", to_win.is_some(), &[HouseLanes]),
            ("enter_rolls", enter_rolls.is_some(), &[HouseLanes]),
            ("repeat_rolls", !repeat_rolls.is_empty(), &[HouseLanes, RollsAfterExit]),
            ("stack", !stack.is_empty(), &[HouseLanes]),
            ("pass", *pass, &[HouseLanes, IrregularMoves, MayStall, DeclinesProgress]),
            (
                "backward",
                retreats_at_will,
                &[HouseLanes, IrregularMoves, LeavesLonePaths, MayStall, DeclinesProgress],
            ),
            ("overtake", !overtake, &[HouseLanes, IrregularMoves]),
            ("blocked", *blocked == Blocked::Slide, &[HouseLanes, IrregularMoves, LeavesLonePaths]),
            ("gamble", gamble.is_some(), &[MayStall]),
            (
                "backward",
                *backward == Backward::WhenStuck,
                &[HouseLanes, IrregularMoves, LeavesLonePaths],
            ),
            ("start", !start.is_empty(), &[HouseLanes, LeavesLonePaths]),
            ("enter_step", enter_step.is_some(), &[HouseLanes, IrregularMoves]),
            ("launch_order", *launch_order, &[NoLanes, IrregularMoves]),
            (
                "captured",
                *captured != Captured::Waiting,
                &[HouseLanes, Aftermath, LeavesLonePaths, GeneralSweep],
            ),
            ("must_capture", *must_capture, &[HouseLanes, IrregularMoves]),
            ("guard", *guard, &[HouseLanes, IrregularMoves, Aftermath, GeneralSweep]),
            ("blockade", blockade.is_some(), &[HouseLanes, IrregularMoves]),
            ("repeat_needs_move", *repeat_needs_move, &[HouseLanes, Aftermath]),
            (
                "rerolls",
                *rerolls > 0 || dark_has(|dark| dark.rerolls > Some(0)),
                &[NoLanes, Aftermath, GeneralSweep],
            ),
            ("dark", dark.is_some(), &[HouseLanes]),
            ("dark", dark_has(|dark| dark.start.is_some()), &[LeavesLonePaths]),
            ("dark", dark_has(|dark| dark.exit == Some(Exit::Bounce)), &[IrregularMoves]),
            ("behind", behind.is_some(), &[NoLanes, IrregularMoves, LeavesLonePaths]),
            ("betting", skip_each, &[NoLanes, Aftermath]),
            ("betting", fine + capture + left > 0, &[NoLanes, Aftermath, GeneralSweepForCounters]),
            ("square", !square.is_empty(), &[HouseLanes, IrregularMoves]),
            (
                "square",
                has_effect(|effect| effect.go.is_some()),
                &[Aftermath, LeavesLonePaths, RollsAfterExit],
            ),
            (
                "square",
                has_effect(|effect| effect.miss_turn),
                &[NoLanes, Aftermath, GeneralSweep, RollsAfterExit],
            ),
        ];
        let demanding = rules
            .iter()
            .filter(|(_, is_in_force, demands)| *is_in_force && demands.contains(&demand));
        demanding.map(|&(key, ..)| key).collect()
    }

    pub fn demands(&self, demand: Demand) -> bool {
        !self.keys_demanding(demand).is_empty()
    }

    /// Whether anything can bar a move that passes over it.
    pub fn has_obstacles(&self) -> bool {
        !self.overtake || self.blockade.is_some() || self.square.iter().any(|effect| effect.stop)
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
