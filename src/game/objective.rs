//! What a side plays for.

use std::fmt;

use super::{Position, Rules, Seat};

/// What a side tries to get the most of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The chance of winning the race.
    #[default]
    Win,
    /// Expected counters at the end. Without betting there are none, and this plays for the win.
    Counters,
}

impl Objective {
    pub(crate) const WORDS: &[(&str, Self)] = &[("win", Self::Win), ("counters", Self::Counters)];

    /// What it comes to under these rules.
    pub(crate) fn under(self, rules: &Rules) -> Self {
        if rules.counters() > 0 { self } else { Self::Win }
    }

    /// The winner's share of what was played for, from 0 to 1. The loser has the rest.
    #[inline]
    pub(crate) fn winners_equity(self, rules: &Rules, end: &Position) -> f64 {
        match self {
            Self::Win => 1.0,
            Self::Counters => f64::from(end.purses[end.mover]) / f64::from(rules.counters()),
        }
    }

    /// The mover's share, if it has this chance of winning and no more counters change hands before
    /// the pot does.
    pub(crate) fn equity_by_race(self, rules: &Rules, position: &Position, chance: f64) -> f64 {
        let purse = f64::from(position.purses[position.mover]);
        match self {
            Self::Win => chance,
            Self::Counters => {
                (purse + chance * f64::from(position.pot)) / f64::from(rules.counters())
            }
        }
    }

    /// A share as users count it: the chance of winning, or counters won.
    pub(crate) fn amount(self, rules: &Rules, share: f64) -> f64 {
        match self {
            Self::Win => share,
            Self::Counters => (share - 0.5) * f64::from(rules.counters()),
        }
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::WORDS[*self as usize].0)
    }
}

impl Position {
    /// Turns the share of the side to move (or of the winner) into this seat's, and back.
    #[inline(always)]
    pub(crate) fn equity_for(&self, seat: Seat, movers_equity: f64) -> f64 {
        std::hint::select_unpredictable(self.mover == seat, movers_equity, 1.0 - movers_equity)
    }
}
