//! Luck against skill under each model of what makes a player weak.

use serde::{Deserialize, Serialize};

use super::betting::{self, FOR_COUNTERS};
use super::duel::{DuelSpec, DuelTallies, Need, Role, Setting};
use super::skill::{self, BLUNDER_RATES};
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
    /// Every one of them.
    pub const ALL: [Self; 2] = [Self::Temperature, Self::Search];

    /// Its name in `weakness.csv`.
    pub fn name(self) -> &'static str {
        Model::from(self).name()
    }
}

/// Every model that a study can have a curve for.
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

    /// The expert's duel with each weaker player, after that player's level. `ladder` counts the
    /// user's bots.
    pub fn duels(self, ladder: usize) -> Vec<(f64, DuelSpec)> {
        let against = |setting, role| {
            DuelSpec::new(self.name(), setting, [Role::Expert(0.0), role]).for_need(Need::WinRate)
        };
        let tempered = |level| against(Setting::Amount(level), Role::Tempered(level));
        let named = |place| against(Setting::Count(place), Role::Ladder(place));
        let search = |budget| DuelSpec {
            games_divisor: 8,
            need: None,
            core_seconds: 5e-4 * f64::from(budget),
            ..against(Setting::Count(budget), Role::Search(budget))
        };
        match self {
            Self::Blunder => BLUNDER_RATES.map(|rate| (rate, skill::curve_duel(rate))).into(),
            Self::Temperature => TEMPERATURES.map(|level| (level, tempered(level))).into(),
            Self::Search => SEARCH_BUDGETS.map(|budget| (budget.into(), search(budget))).into(),
            Self::Ladder => (0..ladder as u32).map(|place| (place.into(), named(place))).collect(),
            Self::Counters => {
                COUNTERS_BLUNDER_RATES.map(|rate| (rate, betting::copy_duel(rate))).into()
            }
        }
    }

    /// Empty if the study has no games under this model.
    pub fn rungs(self, duels: &DuelTallies) -> Vec<Rung> {
        let rung = |(level, duel): (f64, DuelSpec)| {
            let tally = duels.of(duel)?;
            Some(Rung {
                level,
                win_rate: skill::experts_wins(duels, duel)?,
                counters: duels.of(FOR_COUNTERS).map(|_| Sample::mean(&[tally.net(0)])),
                games: tally.games(),
            })
        };
        // The ladder cannot have more bots than the study has duels.
        self.duels(duels.all().count()).into_iter().filter_map(rung).collect()
    }
}
