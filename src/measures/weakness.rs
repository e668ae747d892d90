//! Luck against skill under each model of what makes a player weak.

use serde::{Deserialize, Serialize};

use super::{Extra, Survey, Tally};
use crate::stats::{Estimate, Sample};

/// In points of the chance of winning.
const TEMPERATURES: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
/// Iterations for each legal choice.
const SEARCH_BUDGETS: [u32; 4] = [1, 4, 16, 64];
const COUNTERS_BLUNDER_RATES: [f64; 4] = [0.05, 0.2, 0.5, 1.0];

/// A way for the expert's opponent to be weaker, besides blunders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Weakness {
    /// It is the expert at a temperature, and so makes small mistakes more often than large ones.
    Temperature,
    /// It is a tree search with a small budget.
    Search,
}

impl Weakness {
    pub(crate) const ALL: [Self; 2] = [Self::Temperature, Self::Search];

    pub(crate) fn name(self) -> &'static str {
        Model::from(self).name()
    }

    pub(crate) fn duels(self) -> Vec<Extra> {
        match self {
            Self::Temperature => TEMPERATURES.map(Extra::Temperature).into(),
            Self::Search => SEARCH_BUDGETS.map(Extra::Search).into(),
        }
    }
}

pub fn counters_duels() -> [Extra; 4] {
    COUNTERS_BLUNDER_RATES.map(Extra::Counters)
}

/// Every model that a survey can have a curve for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    Blunder,
    Temperature,
    Search,
    /// The user's own list of bots.
    Ladder,
    /// Blunders, where both sides play for counters.
    Counters,
}

impl From<Weakness> for Model {
    fn from(weakness: Weakness) -> Self {
        match weakness {
            Weakness::Temperature => Self::Temperature,
            Weakness::Search => Self::Search,
        }
    }
}

/// The expert's results against one weaker player.
pub struct Rung {
    /// The blunder rate, the temperature, the iterations, or the bot's place in the ladder.
    pub level: f64,
    pub win_rate: Estimate,
    pub counters: Option<Estimate>,
    pub games: u64,
}

impl Model {
    pub const ALL: [Self; 5] =
        [Self::Blunder, Self::Temperature, Self::Search, Self::Ladder, Self::Counters];

    pub fn name(self) -> &'static str {
        match self {
            Self::Blunder => "blunder",
            Self::Temperature => "temperature",
            Self::Search => "search",
            Self::Ladder => "ladder",
            Self::Counters => "counters",
        }
    }

    /// Empty if the survey has no games under this model.
    pub fn rungs(self, survey: &Survey) -> Vec<Rung> {
        let rung = |level: f64, tally: &Tally| Rung {
            level,
            win_rate: Sample::rate(&[tally.scores(0)]),
            counters: survey.for_counters.as_ref().map(|_| Sample::mean(&[tally.net(0)])),
            games: tally.games(),
        };
        if self == Self::Blunder {
            return survey.curve.iter().map(|(rate, tally)| rung(*rate, tally)).collect();
        }
        let level = |duel: Extra| match (self, duel) {
            (Self::Temperature, Extra::Temperature(level))
            | (Self::Counters, Extra::Counters(level)) => Some(level),
            (Self::Search, Extra::Search(level)) | (Self::Ladder, Extra::Ladder(level)) => {
                Some(level.into())
            }
            _ => None,
        };
        survey.extras.iter().filter_map(|(duel, tally)| Some(rung(level(*duel)?, tally))).collect()
    }

    /// The expert's mean win rate over the rungs, by which variants can be put in order.
    pub fn mean_win_rate(self, survey: &Survey) -> Option<Estimate> {
        let rungs = self.rungs(survey);
        let total = Estimate::sum(rungs.iter().map(|rung| rung.win_rate));
        (!rungs.is_empty()).then(|| total.scaled(1.0 / rungs.len() as f64))
    }
}
