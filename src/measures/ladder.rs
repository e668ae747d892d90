//! The direct gaps from weaker players to the expert.
//!
//! A player that errs blindly makes a bad option look like skill, since the expert only has to
//! leave it alone. So the headline gap is from a bot that is tuned to the variant.

use super::duel::{DuelSpec, DuelTallies, Need, Role, Setting};
use super::measure::{Games, Measure, Topic};
use super::skill::{self, LEAST_ELO};
use crate::stats::Estimate;

const fn against(name: &'static str, role: Role) -> DuelSpec {
    DuelSpec::new(name, Setting::None, [Role::Expert(0.0), role]).for_need(Need::WinRate)
}

/// The expert meets random play in the last duel of its blunder curve.
pub const DUELS: [DuelSpec; 3] = [AGAINST_BEGINNER, AGAINST_HUMAN, AGAINST_TUNED];
const AGAINST_BEGINNER: DuelSpec = against("beginner_gap", Role::Beginner);
const AGAINST_HUMAN: DuelSpec = against("people_gap", Role::Human);
pub const AGAINST_TUNED: DuelSpec = against("depth", Role::Tuned);

/// From the weakest player up, each with what a chart calls it.
#[cfg(feature = "reports")]
pub static RUNGS: [(&Measure, &str); 4] = [
    (&RANDOM_GAP_ELO, "random play"),
    (&BEGINNER_GAP_ELO, "beginner"),
    (&PEOPLE_GAP_ELO, "people"),
    (&DEPTH_ELO, "rules of thumb"),
];

pub static DEPTH_ELO: Measure =
    Measure::amount("depth_elo", "Elo from rules of thumb to expert", Topic::Headline, |duels| {
        gap(duels, AGAINST_TUNED)
    })
    .least(LEAST_ELO / 2.0)
    .from(Games::ExpertAgainstTuned)
    .compared("more depth", "less depth");

pub static PEOPLE_GAP_ELO: Measure =
    Measure::amount("people_gap_elo", "Elo from people to expert", Topic::Headline, |duels| {
        gap(duels, AGAINST_HUMAN)
    })
    .least(LEAST_ELO)
    .from(Games::ExpertAgainst("the bot “human”"))
    .compared("a wider gap from people to the expert", "a narrower gap from people to the expert");

pub static BEGINNER_GAP_ELO: Measure =
    Measure::amount("beginner_gap_elo", "Elo from beginner to expert", Topic::Skill, |duels| {
        gap(duels, AGAINST_BEGINNER)
    })
    .least(LEAST_ELO)
    .from(Games::ExpertAgainst("the bot “beginner”"));

pub static RANDOM_GAP_ELO: Measure =
    Measure::amount("random_gap_elo", "Elo from random play to expert", Topic::Skill, |duels| {
        gap(duels, skill::curve_duel(1.0))
    })
    .least(LEAST_ELO)
    .from(Games::ExpertAgainst("random play"));

/// Nothing beats perfect play, so a gap below 0 is noise there. A trained expert that is surely
/// beaten measures no gap.
fn gap(duels: &DuelTallies, duel: DuelSpec) -> Option<Estimate> {
    let tally = duels.of(duel)?;
    let mut gap = skill::elo_gap(tally);
    if tally.score().high >= 1.0 {
        gap.high = f64::INFINITY;
    }
    (gap.high >= 0.0 || duels.solved.is_some()).then(|| gap.mapped(|elo| elo.max(0.0)))
}
