//! The expert behind hints and reviews, chosen so that nobody waits long for it.

use std::fmt;

use crate::error::Result;
use crate::game::{Demand, Objective, Position, Rules, Seat, Turn};
use crate::progress::Progress;
use crate::sim::{Evaluator, RankedChoice};
use crate::solver::{DEFAULT_TOLERANCE, Solution, SolveLimit, SolveTask};
use crate::store::Cache;
use crate::strategy::{Expert, ExpertSpec};
use crate::variant::Variant;

/// Solving this many positions takes a few seconds.
const MAX_POSITIONS: u64 = 3_000_000;
/// Of a larger game, an endgame of up to this many is solved, which takes about a second.
const ENDGAME_POSITIONS: f64 = 1e6;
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
/// assert!(adviser.chance(&variant.rules().start(), urlab::Seat::Light) > Some(0.5));
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Adviser {
    variant: Variant,
    /// That of the whole game or of an endgame.
    table: Option<Solution>,
    /// For the positions that the table lacks, or why it failed its check.
    network: Option<Result<Expert, String>>,
}

/// Where an adviser's figures come from, and so how far they can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Basis {
    /// Nothing, since the network failed its check.
    Unknown,
    /// A solved table in the endgame, and nothing before it.
    OnlyInEndgame,
    /// A briefly trained network that passed its check.
    Estimated,
    /// A network at first, and a solved table in the endgame.
    ExactInEndgame,
    /// A solved table.
    Exact,
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unknown => "left out, since the trained network failed its check",
            Self::OnlyInEndgame => "exact in the endgame, and left out before it, since the trained network failed its check",
            Self::Estimated => "estimated by a briefly trained network",
            Self::ExactInEndgame => {
                "exact in the endgame, and estimated by a briefly trained network before it"
            }
            Self::Exact => "exact, from the solved table",
        })
    }
}

impl Adviser {
    /// Uses the solved table if it is small or already in the cache. Otherwise it solves the
    /// endgame, and for the rest trains a network on `budget` positions, which is 3 million by default.
    /// The network is checked as a study's expert is, and is not used if it fails.
    ///
    /// # Errors
    /// If the cache cannot be written, or the work is cancelled.
    pub fn new(
        variant: &Variant,
        budget: Option<u64>,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let task = SolveTask::best_play(variant, Objective::Win, DEFAULT_TOLERANCE)?;
        let part = || match ExpertSpec::can_solve(std::slice::from_ref(variant), MAX_POSITIONS) {
            true => Some(task),
            false if variant.rules().demands(Demand::DeclinesProgress) => None,
            false => task.largest_endgame(ENDGAME_POSITIONS),
        };
        let limit = SolveLimit::Unlimited { memory: None };
        let solve = || part().map(|part| part.solution(cache, limit, progress));
        let table = match task.cached(cache).map(Ok).or_else(solve) {
            // Solving is refused if the games need not end, or if the table does not fit in memory.
            Some(Err(error)) if error.is_bad_input() => None,
            table => table.transpose()?,
        };
        let effort = BUDGET as f64 / ExpertSpec::usual_budget(variant.rules()) as f64;
        let spec = ExpertSpec { perfect: false, budget, effort: budget.map_or(effort, |_| 1.0) };
        let network = match &table {
            Some(table) if table.covers(&variant.rules().start()) => None,
            _ => {
                let checked = spec.checked(variant, cache, progress)?;
                Some(checked.check.fault(variant).map_or(Ok(checked.expert), Err))
            }
        };
        Ok(Self { variant: variant.clone(), table, network })
    }

    /// Where its figures for a whole game come from.
    pub fn basis(&self) -> Basis {
        match (&self.table, &self.network) {
            (_, None) => Basis::Exact,
            (None, Some(Ok(_))) => Basis::Estimated,
            (Some(_), Some(Ok(_))) => Basis::ExactInEndgame,
            (None, Some(Err(_))) => Basis::Unknown,
            (Some(_), Some(Err(_))) => Basis::OnlyInEndgame,
        }
    }

    /// A sentence on why it leaves chances out, if it does.
    pub fn fault(&self) -> Option<String> {
        let fault = self.network.as_ref()?.as_ref().err()?;
        Some(format!("On {}, {fault}.", self.variant.label()))
    }

    /// Where its figures for one position and its choices come from.
    pub fn basis_at(&self, position: &Position) -> Basis {
        if self.table_for(position).is_some() {
            Basis::Exact
        } else if self.at(position).is_some() {
            Basis::Estimated
        } else {
            Basis::Unknown
        }
    }

    fn table_for(&self, position: &Position) -> Option<&Solution> {
        self.table.as_ref().filter(|table| table.covers(position))
    }

    /// What values a position and all that can follow it, unless its chances are left out.
    pub(crate) fn at(&self, position: &Position) -> Option<impl Evaluator> {
        let network = self.network.as_ref().and_then(|network| network.as_ref().ok());
        let table = self.table.as_ref();
        (network.is_some() || self.table_for(position).is_some())
            .then_some(Sources { table, network })
    }

    /// A seat's chance of winning, before the dice are thrown. `None` where it is left out.
    pub fn chance(&self, position: &Position, seat: Seat) -> Option<f64> {
        Some(self.at(position)?.equity(self.variant.rules(), position, seat))
    }

    /// Every choice of a turn with the chance of winning after it, best first. `None` where the
    /// chances are left out.
    pub fn rank(&self, turn: &Turn<'_>) -> Option<Vec<RankedChoice>> {
        Some(self.at(turn.position())?.rank(turn))
    }
}

struct Sources<'a> {
    table: Option<&'a Solution>,
    network: Option<&'a Expert>,
}

impl Evaluator for Sources<'_> {
    fn objective(&self) -> Objective {
        Objective::Win
    }

    fn movers_equity(&mut self, rules: &Rules, position: &Position) -> f64 {
        match (self.table.filter(|table| table.covers(position)), self.network) {
            (Some(mut table), _) => table.movers_equity(rules, position),
            (None, Some(mut network)) => network.movers_equity(rules, position),
            (None, None) => unreachable!("play never leaves an endgame"),
        }
    }
}
