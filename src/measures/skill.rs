//! How much better play wins.

use serde::{Deserialize, Serialize};

use super::duel::{DuelSpec, DuelTallies, Need};
use super::measure::{Games, Measure, Topic};
use super::pace;
use super::tally::Tally;
use crate::game::Seat;
use crate::stats::{Estimate, elo_of, match_length};

pub(super) const LEAST_ELO: f64 = 10.0;

pub const BLUNDER_RATES: [f64; 8] = [0.0, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0];

/// The expert at a named rate of blunders. Stored runs hold the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum SkillLevel {
    Novice = 0,
    Casual = 1,
    Expert = 2,
}

impl SkillLevel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Novice => "novice",
            Self::Casual => "casual",
            Self::Expert => "expert",
        }
    }

    pub fn blunder_rate(self) -> f64 {
        match self {
            Self::Novice => 1.0,
            Self::Casual => 0.2,
            Self::Expert => 0.0,
        }
    }
}

impl From<SkillLevel> for u8 {
    fn from(level: SkillLevel) -> Self {
        level as Self
    }
}

impl TryFrom<u8> for SkillLevel {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        let levels = [Self::Novice, Self::Casual, Self::Expert];
        levels.into_iter().find(|&level| level as u8 == number).ok_or("there is no such level")
    }
}

/// The expert against its copy at this blunder rate.
pub fn curve_duel(rate: f64) -> DuelSpec {
    DuelSpec::between_experts("curve", [0.0, rate]).for_need(Need::WinRate)
}

/// The expert at each blunder rate against its copy at the next.
pub fn gap_duels() -> impl Iterator<Item = DuelSpec> {
    BLUNDER_RATES
        .array_windows()
        .map(|&rates| DuelSpec::between_experts("gap", rates).for_need(Need::EloGap))
}

pub static SKILL_ELO: Measure =
    Measure::amount("skill_elo", "Elo summed over steps of blunders", Topic::Skill, summed_gaps)
        .least(LEAST_ELO)
        .from(Games::BlunderSteps)
        .compared("more skill", "less skill");

pub static SKILL_PER_100_ROLLS: Measure = Measure::amount(
    "skill_per_100_rolls",
    "Summed Elo scaled to 100 rolls",
    Topic::Skill,
    elo_for_length,
)
.least(LEAST_ELO)
.from(Games::BlunderSteps);

pub static UPSET_RATE: Measure =
    Measure::rate("upset_rate", "Casual beats expert", Topic::Skill, |duels| {
        Some(against_casual(duels)?.win_rate(1))
    })
    .from(Games::ExpertAgainstCasual);

pub static UPSET_RATE_AS_LIGHT: Measure =
    Measure::rate("upset_rate_as_light", "Casual wins as light", Topic::Seats, |duels| {
        upsets_as(duels, Seat::Light)
    })
    .from(Games::ExpertAgainstCasual);

pub static UPSET_RATE_AS_DARK: Measure =
    Measure::rate("upset_rate_as_dark", "Casual wins as dark", Topic::Seats, |duels| {
        upsets_as(duels, Seat::Dark)
    })
    .from(Games::ExpertAgainstCasual);

pub static MATCH_LENGTH: Measure =
    Measure::amount("match_length", "Games for a 95% match", Topic::Skill, games_to_be_sure)
        .least(2.0)
        .from(Games::ExpertAgainstCasual);

/// The expert's win rate by its opponent's blunder rate.
pub fn curve(duels: &DuelTallies) -> Vec<(f64, Estimate)> {
    let point = |rate| Some((rate, experts_wins(duels, curve_duel(rate))?));
    BLUNDER_RATES.into_iter().filter_map(point).collect()
}

/// The expert's wins in a duel. Where its check had no such duel, the error is taken to be that
/// against the casual player.
pub(super) fn experts_wins(duels: &DuelTallies, duel: DuelSpec) -> Option<Estimate> {
    duels.of(duel)?;
    duels.covered_share(|duels| Some(duels.of(duel).or(against_casual(duels))?.win_rate(0)))
}

fn against_casual(duels: &DuelTallies) -> Option<&Tally> {
    duels.of(curve_duel(SkillLevel::Casual.blunder_rate()))
}

/// The sum of the gaps between neighbouring blunder rates. `None` if fewer blunders surely lose
/// on some step, since the steps are then no scale of skill.
fn summed_gaps(duels: &DuelTallies) -> Option<Estimate> {
    let gap = |duel| duels.of(duel).map(elo_gap).filter(|gap| gap.high >= 0.0);
    let gaps: Vec<Estimate> = gap_duels().map(gap).collect::<Option<_>>()?;
    Some(Estimate::sum(gaps.into_iter()))
}

/// Kept finite as if half a game more had gone each way.
pub(super) fn elo_gap(tally: &Tally) -> Estimate {
    let margin = 0.5 / (tally.games() + 1) as f64;
    tally.score().mapped(|score| elo_of(score.clamp(margin, 1.0 - margin)))
}

/// An edge grows about as the root of a game's length. The length's own error is small beside the
/// skill's.
fn elo_for_length(duels: &DuelTallies) -> Option<Estimate> {
    let rolls = pace::ROLLS_MEAN.of(duels)?.value.max(1.0);
    Some(summed_gaps(duels)?.scaled((100.0 / rolls).sqrt()))
}

fn upsets_as(duels: &DuelTallies, seat: Seat) -> Option<Estimate> {
    Some(against_casual(duels)?.seconds_win_rate_as(seat))
}

/// `None` unless the expert is surely the stronger.
fn games_to_be_sure(duels: &DuelTallies) -> Option<Estimate> {
    let edge = against_casual(duels)?.score();
    // The length falls as the edge rises, and `mapped` needs a function that rises.
    (edge.low > 0.5).then(|| edge.mapped(|chance| -match_length(chance, 0.95)).negated())
}
