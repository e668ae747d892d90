//! How much of a result the dice decide, by the totals of the [`Ledger`].

use super::measure::Games;
use super::meters::Notes;
use super::{Ledger, Level, Measure, Meter, Survey, Tally, Topic};
use crate::sim::Outcome;
use crate::stats::Estimate;

/// The size of each of a game's totals, by the keys below.
const SIZES: Meter = Meter("ledger_sizes");
const DICE: usize = 0;
const CHOICES: usize = 1;
const DRIFT: usize = 2;
/// The dice's size over that of the dice and the choices.
const SHARE: Meter = Meter("dice_share");

pub static DICE_SHARE: Measure =
    Measure::rate("dice_share", "The dice's share", Topic::Skill, |survey| {
        survey.ledger_of([Level::Expert, Level::Casual])?.meters.share(SHARE)
    })
    .from(Games::ExpertAgainstCasual);

/// The mean size of each total in games between two players.
pub struct LedgerSizes {
    pub players: [Level; 2],
    pub dice: Estimate,
    pub choices: Estimate,
    pub drift: Estimate,
    pub dice_share: Estimate,
}

pub fn ledger_sizes(survey: &Survey) -> Vec<LedgerSizes> {
    let sizes = |(players, tally): &([Level; 2], Tally)| {
        let size = |key: usize| tally.meters.get(SIZES, key).estimate();
        Some(LedgerSizes {
            players: *players,
            dice: size(DICE)?,
            choices: size(CHOICES)?,
            drift: size(DRIFT)?,
            dice_share: tally.meters.share(SHARE)?,
        })
    };
    survey.ledger.iter().filter_map(sizes).collect()
}

pub(super) fn note_ledger(ledger: &Ledger, outcome: &Outcome, notes: &mut Notes) {
    let dice = ledger.luck.abs();
    let choices = ledger.choices.abs();
    if outcome.winner.is_some() && !outcome.forfeit && dice + choices > 0.0 {
        notes.count_for(SIZES, DICE, dice);
        notes.count_for(SIZES, CHOICES, choices);
        notes.count_for(SIZES, DRIFT, ledger.drift.abs());
        notes.add(SHARE, 0, dice, dice + choices);
    }
}
