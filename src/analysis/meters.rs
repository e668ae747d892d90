//! Totals of everything that observers measure.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::stats::{Histogram, Ratio};

/// The key of [`Measure::WinsByScore`] is the trailer's pieces home times this, plus the leader's.
pub const SCORES: usize = 16;

/// Each is a ratio, and some have one for each of several keys. Stored runs hold these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// Wins less the dice's gift, by the duel's first bot and its second.
    AdjustedWins,
    AdjustedLightWins,
    /// The sizes of a game's totals: the dice, the choices and the drift.
    LedgerSizes,
    /// The dice's size over that of the dice and the choices.
    DiceShare,
    Moves,
    LostTurns,
    RealChoices,
    TellingChoices,
    LeadChanges,
    WinnersLowest,
    DecidedAt,
    /// By the deficit in pieces home.
    Comebacks,
    WinsByScore,
    /// These four are by square.
    Occupancy,
    SquareCaptures,
    SquareWorth,
    SquareStays,
    /// By how far behind the nearest enemy is.
    CapturedByDistance,
    /// By the opponent's pieces on its first four steps, and by the mover's on its last two.
    BlockedByOpening,
    BlockedByEnding,
    /// By roll.
    GamblesTaken,
    /// By named piece.
    PieceWorth,
    PieceCounters,
    PotRunsDry,
    WinnerLosesCounters,
    CountersChangeChoice,
    IdleRolls,
    WinnerTrailed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meters {
    ratios: BTreeMap<Measure, BTreeMap<usize, Ratio>>,
    /// Moves in a game.
    pub moves: Histogram,
    /// Light's purse at the end.
    pub purses: Histogram,
}

impl Meters {
    pub fn is_empty(&self) -> bool {
        self.ratios.is_empty()
    }

    pub fn get(&self, measure: Measure, key: usize) -> Ratio {
        self.ratios.get(&measure).and_then(|ratios| ratios.get(&key)).copied().unwrap_or_default()
    }

    /// Each key that came up, ascending.
    pub fn by_key(&self, measure: Measure) -> impl Iterator<Item = (usize, &Ratio)> {
        self.ratios.get(&measure).into_iter().flatten().map(|(&key, ratio)| (key, ratio))
    }

    fn entry(&mut self, measure: Measure, key: usize) -> &mut Ratio {
        self.ratios.entry(measure).or_default().entry(key).or_default()
    }

    pub fn merge(&mut self, other: &Self) {
        for (&measure, ratios) in &other.ratios {
            ratios.iter().for_each(|(&key, ratio)| self.entry(measure, key).merge(ratio));
        }
        self.moves.merge(&other.moves);
        self.purses.merge(&other.purses);
    }
}

/// The totals of one unit of games, which is what intervals are taken over.
#[derive(Default)]
pub struct Notes {
    /// By measure and key.
    sums: Vec<Vec<[f64; 2]>>,
    touched: Vec<(Measure, usize)>,
}

impl Notes {
    /// `below` must be above 0.
    #[inline]
    pub fn add(&mut self, measure: Measure, key: usize, above: f64, below: f64) {
        if self.sums.get(measure as usize).is_none_or(|sums| sums.len() <= key) {
            self.sums.resize(self.sums.len().max(measure as usize + 1), Vec::new());
            self.sums[measure as usize].resize(key + 1, [0.0; 2]);
        }
        let sums = &mut self.sums[measure as usize][key];
        if sums[1] == 0.0 {
            self.touched.push((measure, key));
        }
        *sums = [sums[0] + above, sums[1] + below];
    }

    /// One occasion on which something has this amount, or does or does not happen.
    #[inline]
    pub fn count(&mut self, measure: Measure, key: impl Into<usize>, amount: impl Into<f64>) {
        self.add(measure, key.into(), amount.into(), 1.0);
    }

    pub fn file(&mut self, meters: &mut Meters) {
        for (measure, key) in self.touched.drain(..) {
            let [above, below] = std::mem::take(&mut self.sums[measure as usize][key]);
            meters.entry(measure, key).add(above, below);
        }
    }
}
