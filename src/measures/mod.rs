//! What is measured of games. docs/measures.md defines each measure for users.
//!
//! Each theme's file has all of its measures: what is collected, and each one's name, caption and
//! least notable difference. This file only lists them.

pub mod balance;
pub mod betting;
mod breakdown;
pub mod depth;
pub mod drama;
mod ledger;
pub mod luck;
mod measure;
mod meters;
mod observer;
pub mod pace;
pub mod people;
pub mod skill;
mod squares;
mod survey;
mod tally;
pub mod weakness;

pub use breakdown::{Breakdown, KeyKind};
pub use ledger::Ledger;
pub use measure::{Form, LEAST_EDGE, Measure, Topic};
pub use meters::{Meter, Meters};
use observer::Watcher;
pub use observer::{ObserverConfig, Watch};
pub use survey::{BLUNDER_RATES, DuelSpec, Extra, Level, Survey};
pub use tally::{Played, Seating, Tally};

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
];

/// What every study leads with.
pub static HEADLINES: [&Measure; 3] = [&balance::LIGHT_WIN, &pace::ROLLS_MEAN, &skill::SKILL_ELO];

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
];

/// The watchers of one game that is measured in detail.
fn watchers() -> Vec<Box<dyn Watcher>> {
    vec![
        Box::<pace::PaceWatcher>::default(),
        Box::<drama::DramaWatcher>::default(),
        Box::<squares::SquaresWatcher>::default(),
        Box::<betting::BettingWatcher>::default(),
    ]
}
