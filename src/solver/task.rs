//! One thing to solve.

use std::time::Duration;

use fearless_simd::Level;

use super::endgame::Endgame;
use super::shape::Shape;
use super::units::ONE;
use crate::error::{Error, Result};
use crate::game::{BySeat, Choice, Objective, Rules, Turn};
use crate::variant::Variant;

pub const DEFAULT_TOLERANCE: f64 = 1e-6;
/// The rolls that a full cell stands for.
pub const MAX_ROLLS: u32 = 1 << 14;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(5 * 60);

/// A fixed way of playing for both seats.
pub trait Policy: Sync {
    /// Reports each choice that may be made, with its probability.
    fn chances(&self, turn: &Turn<'_>, report: &mut dyn FnMut(Choice, f64));
    /// Text that differs for policies that differ.
    fn key(&self) -> String;
    /// Whether choices depend on the purses.
    fn sees_counters(&self) -> bool;
    /// Whether they depend on more of the opponent's pieces than which contested squares they hold.
    fn sees_whole_opponent(&self) -> bool;
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// The mover's equity.
    Equity,
    /// The rolls that are still to come, as a fraction of [`MAX_ROLLS`].
    Rolls,
}

impl Quantity {
    pub fn first_guess(self) -> u32 {
        if self == Self::Equity { ONE / 2 } else { 0 }
    }

    /// What each roll adds to a cell.
    pub fn per_roll(self) -> u32 {
        if self == Self::Equity { 0 } else { ONE / MAX_ROLLS }
    }
}

/// A table that is less sure than this is not worth the name of exact, unless its tolerance asked for
/// less.
const MAX_TABLE_ERROR: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct SolveTask<'a> {
    pub(super) variant: &'a Variant,
    pub(super) objective: Objective,
    pub(super) tolerance: f64,
    /// `None` for best play.
    pub(super) policy: Option<&'a dyn Policy>,
    pub(super) shape: Shape,
    pub(super) quantity: Quantity,
    pub(super) level: Level,
    pub(super) checkpoint_interval: Duration,
}

impl<'a> SolveTask<'a> {
    pub fn best_play(variant: &'a Variant, objective: Objective, tolerance: f64) -> Result<Self> {
        if !(1e-8..=1e-2).contains(&tolerance) {
            return Err(Error::input(format!(
                "the tolerance must be from 1e-8 to 0.01, not {tolerance:e}"
            )));
        }
        let rules = variant.rules();
        let objective = objective.under(variant.rules());
        let counters = objective == Objective::Counters;
        let shape = Shape::new(rules, rules.has_like_seats(), counters);
        Ok(Self { objective, tolerance, ..Self::new(variant, shape) })
    }

    /// A task that finds each side's chance of winning when both follow a policy.
    pub fn fixed_play(variant: &'a Variant, policy: &'a dyn Policy) -> Self {
        let counters = policy.sees_counters() && variant.rules().counters() > 0;
        let shape = Shape::new(variant.rules(), false, counters);
        Self { policy: Some(policy), ..Self::new(variant, shape) }
    }

    fn new(variant: &'a Variant, shape: Shape) -> Self {
        Self {
            variant,
            objective: Objective::Win,
            tolerance: DEFAULT_TOLERANCE,
            policy: None,
            shape,
            quantity: Quantity::Equity,
            level: crate::simd::level(),
            checkpoint_interval: CHECKPOINT_INTERVAL,
        }
    }

    /// The same task for only what can follow these pieces home.
    pub fn endgame_from(self, homes: BySeat<u8>) -> Self {
        self.only(Endgame::EMPTY.with(homes, self.shape.mirrored))
    }

    pub(super) fn only(mut self, endgame: Endgame) -> Self {
        self.shape.endgame = endgame;
        self
    }

    /// `None` if it solves the whole game.
    pub(super) fn endgame(&self) -> Option<Endgame> {
        Some(self.shape.endgame).filter(|&endgame| endgame != Endgame::WHOLE_GAME)
    }

    /// What messages call it.
    pub(super) fn label(&self) -> String {
        let label = self.variant.label();
        match self.endgame() {
            Some(_) => format!("{label}'s endgame"),
            None => label.into(),
        }
    }

    /// The cell of a finished game whose winner has this purse.
    pub(super) fn ending(&self, purse: u32) -> u32 {
        match (self.quantity, self.objective) {
            (Quantity::Rolls, _) => 0,
            (_, Objective::Win) => ONE,
            (_, Objective::Counters) => {
                let equity = (f64::from(purse) / f64::from(self.rules().counters())).min(1.0);
                (f64::from(ONE) * equity).round() as u32
            }
        }
    }

    pub(super) fn rules(&self) -> &'a Rules {
        self.variant.rules()
    }

    pub(super) fn cell_bytes(&self) -> usize {
        if self.tolerance < DEFAULT_TOLERANCE { 4 } else { 2 }
    }

    pub(super) fn key(&self) -> String {
        let policy =
            self.policy.map(|policy| format!("policy = {}\n", policy.key())).unwrap_or_default();
        let endgame = self.endgame().map(|from| format!("from = {from}\n")).unwrap_or_default();
        format!(
            "objective = {}\ntolerance = {:e}\n{endgame}{policy}{}",
            self.objective,
            self.tolerance,
            self.rules().cache_key(self.shape.counters)
        )
    }

    /// Refuses values whose bounds are too far apart to be called exact.
    pub(super) fn check_settled(&self, error: f64) -> Result<()> {
        if error <= MAX_TABLE_ERROR.max(2.0 * self.tolerance) {
            Ok(())
        } else {
            Err(self.unsettled())
        }
    }

    pub(super) fn unsettled(&self) -> Error {
        Error::unsolvable(format!(
            "cannot solve {}: its games are so long that the values do not settle.",
            self.label()
        ))
    }
}
