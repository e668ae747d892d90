//! The rules that send pieces elsewhere, or give one side rules of its own, as plain data.

use super::{Dice, Exit, Rolls, Seat, Setup, Square, Squares};

pub const MAX_REROLLS: u8 = 9;
/// Drawings mark each effect with a letter, and `o` already stands for a plain square.
pub const MAX_EFFECTS: usize = 25;

/// Where a captured piece is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Captured {
    #[default]
    Waiting,
    Back(u8),
    Step(u8),
    Swap,
}

/// Where a square sends the piece that lands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Go {
    Waiting,
    Home,
    Step(u8),
    Back(u8),
    Forward(u8),
}

impl Go {
    /// The step that it aims at from this one.
    pub fn target(self, from: u8, home: u8) -> u8 {
        let target = match self {
            Self::Waiting => 0,
            Self::Home => home,
            Self::Step(step) => step,
            Self::Back(distance) => from.saturating_sub(distance),
            Self::Forward(distance) => from + distance,
        };
        target.min(home)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IfTaken {
    #[default]
    Fall,
    Stay,
}

/// A `[[square]]` table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub at: Squares,
    /// It is no rule, so only a variant has it and its rules do not.
    pub name: Option<String>,
    pub go: Option<Go>,
    pub if_taken: IfTaken,
    pub optional: bool,
    pub miss_turn: bool,
    pub stop: bool,
    pub leave_rolls: Option<Rolls>,
}

impl Effect {
    /// The same without its name, unless that leaves nothing.
    pub fn rule(&self) -> Option<Self> {
        let rule = Self { name: None, ..self.clone() };
        let idle = Self { at: self.at.clone(), ..Self::default() };
        (rule != idle && !self.at.is_empty()).then_some(rule)
    }
}

/// The `[dark]` table. `None` leaves a rule as light has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dark {
    pub start: Option<Vec<u8>>,
    pub rerolls: Option<u8>,
    pub dice: Option<Dice>,
    pub exit: Option<Exit>,
    pub enter_rolls: Option<Option<Rolls>>,
    pub extra_roll: Option<Squares>,
    pub capture_extra_roll: Option<bool>,
}

/// The `[behind]` table. `None` leaves a rule as the side usually has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Behind {
    pub by: u8,
    pub dice: Option<Dice>,
    pub exit: Option<Exit>,
    pub enter_rolls: Option<Option<Rolls>>,
    pub extra_roll: Option<Squares>,
    pub capture_extra_roll: Option<bool>,
}

impl Setup {
    /// The rules as one side has them while it is not behind, with no `[dark]` or `[behind]` left.
    pub fn for_seat(&self, seat: Seat) -> Self {
        let dark = self.dark.clone().filter(|_| seat == Seat::Dark).unwrap_or_default();
        let usual = self.clone();
        Self {
            start: dark.start.unwrap_or(usual.start),
            rerolls: dark.rerolls.unwrap_or(usual.rerolls),
            dice: dark.dice.unwrap_or(usual.dice),
            exit: dark.exit.unwrap_or(usual.exit),
            enter_rolls: dark.enter_rolls.unwrap_or(usual.enter_rolls),
            extra_roll: dark.extra_roll.unwrap_or(usual.extra_roll),
            capture_extra_roll: dark.capture_extra_roll.unwrap_or(usual.capture_extra_roll),
            dark: None,
            behind: None,
            ..usual
        }
    }

    /// As [`Self::for_seat`], while that side is behind. `None` without a catch-up rule.
    pub fn when_behind(&self, seat: Seat) -> Option<Self> {
        let behind = self.behind.clone()?;
        let usual = self.for_seat(seat);
        Some(Self {
            dice: behind.dice.unwrap_or(usual.dice),
            exit: behind.exit.unwrap_or(usual.exit),
            enter_rolls: behind.enter_rolls.unwrap_or(usual.enter_rolls),
            extra_roll: behind.extra_roll.unwrap_or(usual.extra_roll),
            capture_extra_roll: behind.capture_extra_roll.unwrap_or(usual.capture_extra_roll),
            ..usual
        })
    }

    /// The usual dice, and any others that a side may throw.
    pub fn all_dice(&self) -> impl Iterator<Item = &Dice> {
        let dark = self.dark.as_ref().and_then(|dark| dark.dice.as_ref());
        let behind = self.behind.as_ref().and_then(|behind| behind.dice.as_ref());
        [&self.dice].into_iter().chain(dark).chain(behind).chain(&self.first_dice)
    }

    /// The most tokens that a seat can hold.
    pub fn most_rerolls_of(&self, seat: Seat) -> u8 {
        let start = self.for_seat(seat).rerolls;
        if self.earn_rerolls.is_empty() { start } else { self.most_rerolls.unwrap_or(start.max(1)) }
    }

    /// The step of each of a side's pieces before the first roll.
    pub fn start_of(&self, seat: Seat) -> Vec<u8> {
        let mut steps = self.for_seat(seat).start;
        steps.resize(self.pieces_of(seat).into(), 0);
        steps
    }

    pub fn effect_at(&self, square: Square) -> Option<&Effect> {
        self.square.iter().find(|effect| effect.at.contains(&square))
    }
}
