//! How much better play wins.

use super::measure::Games;
use super::{Level, Measure, Survey, Tally, Topic, pace};
use crate::game::Seat;
use crate::stats::{Estimate, Sample, elo_of, match_length};

const LEAST_ELO: f64 = 10.0;

pub static SKILL_ELO: Measure =
    Measure::amount("skill_elo", "Skill ladder, in Elo", Topic::Headline, |survey| {
        Some(ladder(survey))
    })
    .least(LEAST_ELO)
    .from(Games::Ladder)
    .compared("more skill", "less skill");

pub static SKILL_PER_100_ROLLS: Measure = Measure::amount(
    "skill_per_100_rolls",
    "Ladder scaled to 100 rolls",
    Topic::Skill,
    ladder_for_length,
)
.least(LEAST_ELO)
.from(Games::Ladder)
.compared("more skill for its length", "less skill for its length");

pub static UPSET_RATE: Measure =
    Measure::rate("upset_rate", "Casual beats expert", Topic::Skill, |survey| {
        Some(Sample::rate(&[survey.expert_against(Level::Casual)?.scores(1)]))
    })
    .from(Games::ExpertAgainstCasual);

pub static UPSET_RATE_AS_LIGHT: Measure =
    Measure::rate("upset_rate_as_light", "Casual wins as light", Topic::Seats, |survey| {
        upsets_as(survey, Seat::Light)
    })
    .from(Games::ExpertAgainstCasual);

pub static UPSET_RATE_AS_DARK: Measure =
    Measure::rate("upset_rate_as_dark", "Casual wins as dark", Topic::Seats, |survey| {
        upsets_as(survey, Seat::Dark)
    })
    .from(Games::ExpertAgainstCasual);

pub static MATCH_LENGTH: Measure =
    Measure::amount("match_length", "Games for a 95% match", Topic::Skill, games_to_be_sure)
        .least(2.0)
        .from(Games::ExpertAgainstCasual);

/// The yardstick's win rate by its opponent's blunder rate.
pub fn curve(survey: &Survey) -> Vec<(f64, Estimate)> {
    survey.curve.iter().map(|(rate, tally)| (*rate, Sample::rate(&[tally.scores(0)]))).collect()
}

/// The sum of the gaps between neighbouring blunder rates. One gap from 0 to 1 would be too near
/// 100% to measure.
fn ladder(survey: &Survey) -> Estimate {
    Estimate::sum(survey.gaps.iter().map(elo_gap))
}

/// Kept finite as if half a game more had gone each way.
fn elo_gap(tally: &Tally) -> Estimate {
    let margin = 0.5 / (tally.games() + 1) as f64;
    Sample::rate(&[tally.points(0)]).mapped(|score| elo_of(score.clamp(margin, 1.0 - margin)))
}

/// An edge grows about as the root of a game's length. The length's own error is small beside the
/// skill's.
fn ladder_for_length(survey: &Survey) -> Option<Estimate> {
    let rolls = pace::ROLLS_MEAN.of(survey)?.value.max(1.0);
    Some(ladder(survey).scaled((100.0 / rolls).sqrt()))
}

fn upsets_as(survey: &Survey, seat: Seat) -> Option<Estimate> {
    Some(survey.expert_against(Level::Casual)?.win_rate_as(1, seat))
}

/// `None` unless the expert is surely the stronger.
fn games_to_be_sure(survey: &Survey) -> Option<Estimate> {
    let edge = Sample::rate(&[survey.expert_against(Level::Casual)?.points(0)]);
    // The length falls as the edge rises, and `mapped` needs a function that rises.
    (edge.low > 0.5).then(|| edge.mapped(|chance| -match_length(chance, 0.95)).negated())
}
