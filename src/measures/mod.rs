//! What is measured of games. docs/measures.md defines each measure for users.
//!
//! Each theme's file has all of its measures: the duels that they read, what is counted in those,
//! and each one's name, caption and least notable difference. This file only lists them.

pub mod balance;
pub mod betting;
mod breakdown;
pub mod depth;
pub mod drama;
mod duel;
mod expert_error;
mod flaw;
pub mod ladder;
mod ledger;
pub mod luck;
mod measure;
mod meters;
mod need;
mod observer;
pub mod pace;
pub mod people;
mod purses;
mod sheet;
pub mod skill;
pub mod squares;
pub mod stakes;
mod stalling;
mod stated;
mod stored;
mod tally;
mod watcher;
pub mod weakness;
pub mod wins;

pub use breakdown::{Breakdown, Detail};
pub use duel::{DuelSpec, DuelTallies, Need, Role, SELF_PLAY, Seats, Setting, Watching};
pub use flaw::{Flaw, FlawKind};
pub use ledger::Ledger;
pub use measure::{Form, Measure, Topic};
pub use meters::{Meters, Notes};
pub use need::Allotment;
pub use observer::Watch;
pub use purses::Evening;
pub use sheet::{Cell, Row, Sheet};
pub use skill::{BLUNDER_RATES, SkillLevel};
pub use tally::{Played, Seating, Tally};

use serde::{Deserialize, Serialize};

use self::weakness::{Model, Weakness};
#[cfg(feature = "reports")]
pub use self::{
    breakdown::KeyKind,
    measure::{Games, LEAST_EDGE},
};
use crate::text::{folded, quoted, suggestion};

/// The single figures of a variant, in the order of `balance.csv`. New ones go at the end.
pub static MEASURES: &[&Measure] = &[
    &balance::LIGHT_WIN,
    &pace::ROLLS_MEAN,
    &skill::SKILL_ELO,
    &balance::UNFINISHED,
    &pace::ROLLS_P05,
    &pace::ROLLS_MEDIAN,
    &pace::ROLLS_P95,
    &pace::MOVES_P05,
    &pace::MOVES_MEDIAN,
    &pace::MOVES_P95,
    &pace::MOVES_MEAN,
    &pace::CAPTURES_MEAN,
    &pace::LOST_TURNS,
    &pace::REAL_CHOICES,
    &pace::TELLING_CHOICES,
    &skill::SKILL_PER_100_ROLLS,
    &skill::UPSET_RATE,
    &skill::MATCH_LENGTH,
    &luck::DICE_SHARE,
    &drama::LEAD_CHANGES,
    &drama::WINNER_LOWEST,
    &drama::DECIDED_AT,
    &betting::LIGHT_NET_MEAN,
    &betting::DARK_NET_MEAN,
    &betting::NET_SPREAD,
    &betting::POT_DRY,
    &betting::WINNER_LOSES_COUNTERS,
    &betting::COUNTERS_CHANGE_CHOICE,
    &betting::COUNTERS_EDGE,
    &pace::IDLE_ROLLS,
    &drama::COMEBACK_RATE,
    &skill::UPSET_RATE_AS_LIGHT,
    &skill::UPSET_RATE_AS_DARK,
    &people::ROLLS_MEAN,
    &people::MINUTES,
    &people::CAPTURES_MEAN,
    &people::LIGHT_WIN,
    &people::LEAD_CHANGES,
    &people::COMEBACK_RATE,
    &people::WEAK_WIN,
    &people::WEAK_WIN_AS_LIGHT,
    &people::WEAK_WIN_AS_DARK,
    &pace::BRANCHING,
    &depth::SKILL_LEVELS,
    &depth::SEED_SPREAD,
    &depth::SKILL_TRACE,
    &betting::SKILL_COUNTERS,
    &balance::EXPERT_CHECK,
    &ladder::DEPTH_ELO,
    &ladder::PEOPLE_GAP_ELO,
    &ladder::BEGINNER_GAP_ELO,
    &ladder::RANDOM_GAP_ELO,
    &stakes::NET_MEAN,
    &stakes::NET_SPREAD,
    &stakes::BUST_RATE,
    &stakes::STRONG_AHEAD,
    &stakes::GAMBLER_ROLLS_MEAN,
    &stakes::GAMBLER_NET_SPREAD,
    &stakes::GAMBLER_WINNER_LOSES_COUNTERS,
];

/// The measures with a figure for each of several keys, in the order of `details.csv`.
pub static BREAKDOWNS: &[&Breakdown] = &[
    &drama::COMEBACKS,
    &squares::PRESSURE,
    &pace::BLOCKED_BY_OPENING,
    &pace::BLOCKED_BY_ENDING,
    &pace::GAMBLES,
    &squares::OCCUPANCY,
    &squares::CAPTURES,
    &squares::WORTH,
    &squares::STAYS,
    &drama::WINS_BY_SCORE,
    &squares::PIECE_WORTH,
    &betting::PIECE_COUNTERS,
    &squares::LANDINGS,
    &squares::RIDES,
];

/// The measures that a study takes only if it is asked to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OptionalMeasures {
    pub weaknesses: Vec<Weakness>,
    pub skill_trace: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub played_details: bool,
}

/// Every duel that the measures read, with this many bots of the user's for the expert to meet. A study leaves out
/// those that need an expert or counters where it has none.
pub fn duels(asked: &OptionalMeasures, added_bots: usize) -> Vec<DuelSpec> {
    let of_model = |model: Model| model.duels(added_bots).into_iter().map(|(_, duel)| duel);
    let mut duels = vec![SELF_PLAY];
    duels.extend(of_model(Model::Blunder));
    duels.extend(skill::gap_duels());
    duels.extend(luck::PAIRINGS.map(luck::ledger_duel));
    duels.extend([betting::FOR_COUNTERS, people::PEOPLE, depth::SAME_DICE]);
    duels.extend(ladder::DUELS);
    duels.push(stakes::GAMBLERS);
    duels.extend(asked.played_details.then_some(people::PEOPLE_IN_DETAIL));
    duels.extend(of_model(Model::Counters));
    duels.extend(asked.weaknesses.iter().flat_map(|&weakness| of_model(weakness.into())));
    duels.extend(of_model(Model::Ladder));
    duels.extend(depth::trace_duels().into_iter().filter(|_| asked.skill_trace));
    duels
}

impl Breakdown {
    /// Every breakdown, in the order of `details.csv`.
    pub fn all() -> &'static [&'static Self] {
        BREAKDOWNS
    }
}

impl Measure {
    /// Every measure, in the order of `balance.csv`.
    pub fn all() -> &'static [&'static Self] {
        MEASURES
    }

    /// The measure of a column.
    ///
    /// # Errors
    /// If there is none. The message suggests a name.
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let found = MEASURES.iter().copied().find(|measure| folded(measure.name) == folded(name));
        found.ok_or_else(|| {
            let known: Vec<&str> = MEASURES.iter().map(|measure| measure.name).collect();
            format!("{} is not a measure: {}", quoted(name), suggestion(name, &known))
        })
    }
}
