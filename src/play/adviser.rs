//! The expert behind hints and reviews, chosen so that nobody waits long for it.

use std::fmt;

use crate::error::Result;
use crate::game::{Objective, Position, Seat, Turn};
use crate::progress::Progress;
use crate::sim::{Evaluator, RankedChoice};
use crate::solver::{DEFAULT_TOLERANCE, SolveTask};
use crate::store::Cache;
use crate::strategy::{Expert, ExpertSpec};
use crate::variant::Variant;

/// Solving this many positions takes a few seconds.
const MAX_POSITIONS: u64 = 3_000_000;
/// Learning from this many positions takes a few seconds.
const BUDGET: u64 = 3_000_000;

/// An expert at one variant, who gives chances of winning. It must be asked only about games of
/// that variant.
///
/// ```
/// use urlab::play::{Adviser, Basis};
/// # let folder = tempfile::tempdir().unwrap();
/// # let cache = urlab::Cache::from(folder.path());
/// let variant = urlab::Variant::load("finkel+pieces=1")?;
/// let adviser = Adviser::new(&variant, None, &cache, &())?;
/// assert_eq!(adviser.basis(), Basis::Exact);
/// assert!(adviser.chance(&variant.rules().start(), urlab::Seat::Light) > 0.5);
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Adviser {
    variant: Variant,
    pub(crate) expert: Expert,
}

/// Where an adviser's figures come from, and so how far they can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Basis {
    /// A briefly trained network.
    Estimated,
    /// The solved table.
    Exact,
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Estimated => "estimated by a briefly trained network",
            Self::Exact => "exact, from the solved table",
        })
    }
}

impl Adviser {
    /// Uses the solved table if it is small or already in the cache. Otherwise it trains a network
    /// on `budget` positions, which is 3 million by default.
    ///
    /// # Errors
    /// If the cache cannot be written, or the work is cancelled.
    pub fn new(
        variant: &Variant,
        budget: Option<u64>,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let is_small = ExpertSpec::can_solve(std::slice::from_ref(variant), MAX_POSITIONS);
        let spec = ExpertSpec::new(is_small, Some(budget.unwrap_or(BUDGET)));
        let task = SolveTask::best_play(variant, Objective::Win, DEFAULT_TOLERANCE)?;
        let cached = task.cached(cache).map(Expert::Table);
        let expert = match cached.map_or_else(|| spec.expert(variant, cache, progress), Ok) {
            // Solving is refused if the games need not end, or if the table does not fit in memory.
            Err(error) if is_small && error.is_bad_input() => {
                spec.learn(variant, Objective::Win, cache, progress)?
            }
            expert => expert?,
        };
        Ok(Self { variant: variant.clone(), expert })
    }

    /// Where its figures come from.
    pub fn basis(&self) -> Basis {
        match self.expert {
            Expert::Table(_) => Basis::Exact,
            Expert::Network(_) => Basis::Estimated,
        }
    }

    /// A seat's chance of winning, before the dice are thrown.
    pub fn chance(&self, position: &Position, seat: Seat) -> f64 {
        (&self.expert).equity(self.variant.rules(), position, seat)
    }

    /// Every choice of a turn with the chance of winning after it, best first.
    pub fn rank(&self, turn: &Turn<'_>) -> Vec<RankedChoice> {
        (&self.expert).rank(turn)
    }
}
