//! What each rule demands of the engine, the lanes and the solver.
//!
//! No pattern here has `..` or a bare `_` arm, so a new key or a new value of one does not compile until
//! its demands are stated.

use self::Demand::{
    Aftermath, DeclinesProgress, ExitsTogether, GeneralChoices, GeneralSweep,
    GeneralSweepForCounters, HouseLanes, IrregularMoves, LeavesLonePaths, MayStall, NoLanes,
    RollsAfterExit,
};
use super::{
    Backward, Behind, Betting, Blocked, Captured, Dark, Effect, Exit, Gamble, IfTaken, NamedPiece,
    Setup, StackMoves, Unused,
};

/// Something that a faster or simpler part of the program assumes away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    /// A move is not a plain shift forward, or a square that it passes can bar it.
    IrregularMoves,
    /// Something else that plain rules lack decides which choices a roll has.
    GeneralChoices,
    /// More can follow a roll than a landing, a capture to waiting, one payment and an extra roll.
    /// `play.rs` then takes its `FULL` path.
    Aftermath,
    /// The solver's row sweep cannot express the rule. It needs a position to have no markers, a move
    /// to depend on the opponent only through the squares that it holds and its pieces home, and every
    /// victim to go to waiting.
    GeneralSweep,
    /// The same, where counters are played for: a move changes the opponent's purse.
    GeneralSweepForCounters,
    /// The vector lanes do not know the rule. Every rule demands this until `game/lanes` has it too.
    NoLanes,
    /// The vector lanes know the rule only for identical pieces with no betting or gamble.
    HouseLanes,
    /// A piece can reach steps that it could not reach alone on the board.
    LeavesLonePaths,
    /// The side that bears a piece off can be the next to roll, so the solver needs that layer.
    RollsAfterExit,
    /// One move can bear several pieces off.
    ExitsTogether,
    /// It lets both sides put off bearing off, so a game need not end.
    MayStall,
    /// A side can choose not to advance, which makes solving slow and often impossible.
    DeclinesProgress,
}

type Demands = &'static [Demand];

/// What a rule with a marker demands, unless the lanes know it.
const MARKER: Demands = &[NoLanes, Aftermath, GeneralSweep];
const REROLLS: Demands = &[HouseLanes, Aftermath, GeneralSweep];

fn when(is_in_force: bool, demands: Demands) -> Demands {
    if is_in_force { demands } else { &[] }
}

impl Setup {
    /// The keys in force that make this demand.
    pub fn keys_demanding(&self, demand: Demand) -> Vec<&'static str> {
        let rows = self.demands_by_key().into_iter();
        rows.filter(|(_, demands)| demands.contains(&demand)).map(|(key, _)| key).collect()
    }

    pub fn demands(&self, demand: Demand) -> bool {
        !self.keys_demanding(demand).is_empty()
    }

    fn demands_by_key(&self) -> Vec<(&'static str, Demands)> {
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
            piece,
            square,
            hand,
            unused,
            first_dice,
            earn_rerolls,
            most_rerolls: _,
            backward_rolls,
            stack_moves,
        } = self;
        let mut rows = vec![
            ("exit", exit.demands()),
            ("to_win", when(to_win.is_some(), &[HouseLanes])),
            ("enter_rolls", when(enter_rolls.is_some(), &[HouseLanes])),
            ("repeat_rolls", when(!repeat_rolls.is_empty(), &[HouseLanes, RollsAfterExit])),
            ("stack", when(!stack.is_empty(), &[HouseLanes])),
            ("pass", when(*pass, &[HouseLanes, GeneralChoices, MayStall, DeclinesProgress])),
            ("backward", backward.demands()),
            ("overtake", when(!overtake, &[HouseLanes, IrregularMoves])),
            ("blocked", blocked.demands()),
            ("start", when(!start.is_empty(), &[HouseLanes, LeavesLonePaths])),
            ("enter_step", when(enter_step.is_some(), &[HouseLanes, IrregularMoves])),
            ("launch_order", when(*launch_order, &[NoLanes, GeneralChoices])),
            ("captured", captured.demands()),
            ("must_capture", when(*must_capture, &[HouseLanes, GeneralChoices])),
            ("guard", when(*guard, &[HouseLanes, GeneralChoices, Aftermath, GeneralSweep])),
            ("blockade", when(blockade.is_some(), &[HouseLanes, IrregularMoves])),
            ("repeat_needs_move", when(*repeat_needs_move, &[HouseLanes, Aftermath])),
            ("rerolls", when(*rerolls > 0, REROLLS)),
            ("hand", when(*hand > 1, MARKER)),
            ("unused", unused.demands()),
            ("first_dice", when(first_dice.is_some(), MARKER)),
            ("earn_rerolls", when(!earn_rerolls.is_empty(), MARKER)),
            ("backward_rolls", when(backward_rolls.is_some(), &[NoLanes])),
            ("stack_moves", stack_moves.demands()),
        ];
        let mut add = |key, all: &[Demands]| rows.extend(all.iter().map(|&demands| (key, demands)));
        dark.iter().for_each(|dark| add("dark", &dark.demands()));
        behind.iter().for_each(|behind| add("behind", &behind.demands()));
        gamble.iter().for_each(|Gamble { chance: _, becomes: _ }| add("gamble", &[&[MayStall]]));
        betting.iter().for_each(|betting| add("betting", &betting.demands()));
        square.iter().for_each(|effect| add("square", &effect.demands()));
        piece.iter().for_each(|piece| add("piece", &piece.demands()));
        rows
    }
}

impl Exit {
    fn demands(self) -> Demands {
        match self {
            Self::Exact | Self::Overshoot => &[],
            Self::Bounce => &[HouseLanes, IrregularMoves],
        }
    }
}

impl Backward {
    fn demands(self) -> Demands {
        match self {
            Self::Never => &[],
            Self::WhenStuck => &[HouseLanes, IrregularMoves, LeavesLonePaths],
            Self::Always | Self::ToCapture => {
                &[HouseLanes, IrregularMoves, LeavesLonePaths, MayStall, DeclinesProgress]
            }
        }
    }
}

impl Unused {
    fn demands(self) -> Demands {
        match self {
            Self::Drop | Self::Keep | Self::Give => &[],
            Self::Play => &[RollsAfterExit],
        }
    }
}

impl StackMoves {
    fn demands(self) -> Demands {
        match self {
            Self::Singly => &[],
            Self::Together => &[NoLanes, Aftermath, GeneralSweep, ExitsTogether, LeavesLonePaths],
        }
    }
}

impl NamedPiece {
    fn demands(&self) -> [Demands; 3] {
        let Self { name: _, enter_roll, enter_steps: _, stake: _, immune, harmless, decisive } =
            self;
        [
            when(enter_roll.is_none() || *harmless, &[NoLanes, GeneralChoices]),
            when(*immune, &[NoLanes, GeneralChoices, Aftermath, GeneralSweep]),
            when(*decisive, &[NoLanes, Aftermath, GeneralSweep]),
        ]
    }
}

impl Blocked {
    fn demands(self) -> Demands {
        match self {
            Self::Stop => &[],
            Self::Slide => &[HouseLanes, IrregularMoves, LeavesLonePaths],
        }
    }
}

impl Captured {
    fn demands(self) -> Demands {
        match self {
            Self::Waiting => &[],
            Self::Back(_) | Self::Step(_) | Self::Swap => {
                &[HouseLanes, Aftermath, LeavesLonePaths, GeneralSweep]
            }
        }
    }
}

impl Betting {
    fn demands(self) -> [Demands; 2] {
        let Self {
            purse: _,
            ante: _,
            land: _,
            skip: _,
            skip_on_exit: _,
            fine,
            skip_each,
            capture,
            left,
        } = self;
        [
            when(skip_each, &[NoLanes, Aftermath]),
            when(fine + capture + left > 0, &[NoLanes, Aftermath, GeneralSweepForCounters]),
        ]
    }
}

impl Effect {
    fn demands(&self) -> [Demands; 6] {
        let Self {
            at: _,
            name: _,
            go,
            if_taken: IfTaken::Fall | IfTaken::Stay,
            optional,
            miss_turn,
            stop,
            leave_rolls: _,
        } = self;
        [
            &[HouseLanes, GeneralChoices],
            when(*stop, &[IrregularMoves]),
            when(go.is_some(), &[Aftermath, LeavesLonePaths, RollsAfterExit]),
            when(*optional, &[NoLanes]),
            when(*miss_turn, MARKER),
            when(*miss_turn, &[RollsAfterExit]),
        ]
    }
}

impl Dark {
    fn demands(&self) -> [Demands; 4] {
        let Self {
            start,
            rerolls,
            dice: _,
            exit,
            enter_rolls: _,
            extra_roll: _,
            capture_extra_roll: _,
        } = self;
        [
            &[HouseLanes],
            when(start.is_some(), &[LeavesLonePaths]),
            when(*rerolls > Some(0), REROLLS),
            exit.unwrap_or_default().demands(),
        ]
    }
}

impl Behind {
    fn demands(&self) -> [Demands; 3] {
        let Self { by: _, dice, exit, enter_rolls, extra_roll, capture_extra_roll } = self;
        let is_more_than_exit = dice.is_some()
            || enter_rolls.is_some()
            || extra_roll.is_some()
            || capture_extra_roll.is_some();
        [
            &[HouseLanes, GeneralChoices, LeavesLonePaths],
            when(is_more_than_exit, &[NoLanes]),
            exit.unwrap_or_default().demands(),
        ]
    }
}
