//! How much of a result the dice decide, by the totals of the [`Ledger`].

use super::measure::Games;
use super::meters::Notes;
use super::{Extra, Ledger, Level, Measure, Meter, Survey, Tally, Topic};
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
    pub dice: Estimate,
    pub choices: Estimate,
    pub drift: Estimate,
    pub dice_share: Estimate,
}

impl LedgerSizes {
    fn of(tally: &Tally) -> Option<Self> {
        let size = |key: usize| tally.meters.get(SIZES, key).estimate();
        Some(Self {
            dice: size(DICE)?,
            choices: size(CHOICES)?,
            drift: size(DRIFT)?,
            dice_share: tally.meters.share(SHARE)?,
        })
    }

    /// For each pairing of the yardstick's levels.
    pub fn by_levels(survey: &Survey) -> impl Iterator<Item = ([Level; 2], Self)> {
        survey.ledger.iter().filter_map(|(levels, tally)| Some((*levels, Self::of(tally)?)))
    }

    /// For the strong player against the weak one, if they were watched in detail.
    pub fn of_people(survey: &Survey) -> Option<Self> {
        Self::of(survey.extra(Extra::PeopleInDetail)?)
    }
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
