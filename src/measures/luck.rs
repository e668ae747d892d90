//! How much of a result the dice decide, by the totals of the [`Ledger`].

use super::duel::{DuelSpec, DuelTallies, Seats, Watching};
use super::ledger::Ledger;
use super::measure::{Games, Measure, Topic};
use super::meters::{Meter, Notes};
use super::skill::SkillLevel::{self, Casual, Expert, Novice};

use crate::sim::Outcome;
use crate::stats::Estimate;

/// The size of each of a game's totals, by the keys below.
const SIZES: Meter = Meter("ledger_sizes");
const DICE: usize = 0;
const CHOICES: usize = 1;
const DRIFT: usize = 2;
/// The dice's size over that of the dice and the choices.
const SHARE: Meter = Meter("dice_share");

/// The pairs of players that have a ledger.
pub const PAIRINGS: [[SkillLevel; 2]; 6] = [
    [Novice, Novice],
    [Casual, Novice],
    [Casual, Casual],
    [Expert, Novice],
    [Expert, Casual],
    [Expert, Expert],
];

pub fn ledger_duel(levels: [SkillLevel; 2]) -> DuelSpec {
    DuelSpec {
        seats: Seats::SwappedUnlessAlike,
        watching: Watching::Ledger,
        games_divisor: 8,
        ..DuelSpec::between_experts("ledger", levels.map(SkillLevel::blunder_rate))
    }
}

pub static DICE_SHARE: Measure =
    Measure::rate("dice_share", "The dice's share", Topic::Skill, |duels| {
        duels.of(ledger_duel([Expert, Casual]))?.meters.share(SHARE)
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
    /// `None` unless the study had this duel, and watched it.
    pub fn of(duels: &DuelTallies, duel: DuelSpec) -> Option<Self> {
        let size =
            |key: usize| duels.covered(|duels| duels.of(duel)?.meters.get(SIZES, key).estimate());
        Some(Self {
            dice: size(DICE)?,
            choices: size(CHOICES)?,
            // This is the expert's own error, which perfect play has none of.
            drift: duels.of(duel)?.meters.get(SIZES, DRIFT).estimate()?,
            dice_share: duels.covered_share(|duels| duels.of(duel)?.meters.share(SHARE))?,
        })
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
