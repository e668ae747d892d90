//! The single figures of a variant, by the names that CSV files, `--want` and `--maximize` use.

use super::Survey;
use crate::analysis::Measure;
use crate::game::Seat;
use crate::stats::{Estimate, Sample, match_length};
use crate::text::{folded, quoted, suggestion};
use crate::tournament::Seating;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Headline,
    Length,
    Rolls,
    Skill,
    Seats,
    Drama,
    Counters,
    Stakes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Rate,
    /// With at least this many decimals.
    Amount(usize),
}

/// The least edge in a chance of winning that is worth naming: one game in 2,000.
pub const LEAST_EDGE: f64 = 0.0005;

/// The least difference in a figure that is worth naming, however surely it is measured.
#[derive(Clone, Copy, Debug)]
pub enum Least {
    Absolute(f64),
    /// A share of the larger figure.
    Relative(f64),
}

pub struct Figure {
    pub name: &'static str,
    pub title: &'static str,
    pub topic: Topic,
    pub form: Form,
    pub least: Least,
    /// `None` where it does not apply, or too few games show it.
    pub of: fn(&Survey) -> Option<Estimate>,
}

const fn rate(name: &'static str, title: &'static str, topic: Topic, of: fn(&Survey) -> Option<Estimate>) -> Figure {
    Figure { name, title, topic, form: Form::Rate, least: Least::Absolute(0.01), of }
}

const fn amount(
    name: &'static str,
    title: &'static str,
    topic: Topic,
    decimals: usize,
    of: fn(&Survey) -> Option<Estimate>,
) -> Figure {
    Figure { name, title, topic, form: Form::Amount(decimals), least: Least::Relative(0.02), of }
}

use Topic::{Counters, Drama, Headline, Length, Rolls, Seats, Skill, Stakes};

pub const FIGURES: &[Figure] = &[
    rate("light_win", "First mover wins", Headline, light_win).least(LEAST_EDGE),
    amount("rolls_mean", "Rolls a game", Headline, 1, |survey| Some(rolls(survey))),
    amount("skill_elo", "Skill ladder, in Elo", Headline, 0, |survey| Some(survey.skill_elo())).least(10.0),
    rate("unfinished", "Unfinished", Headline, unfinished).least(0.001),
    amount("rolls_p05", "Rolls: 5%", Length, 0, |survey| Some(survey.self_play.lengths.quantile_estimate(0.05))),
    amount("rolls_median", "Median", Length, 0, |survey| Some(survey.self_play.lengths.quantile_estimate(0.5))),
    amount("rolls_p95", "95%", Length, 0, |survey| Some(survey.self_play.lengths.quantile_estimate(0.95))),
    amount("moves_p05", "Moves: 5%", Length, 0, |survey| Some(survey.self_play.meters.moves.quantile_estimate(0.05))),
    amount("moves_median", "Median", Length, 0, |survey| Some(survey.self_play.meters.moves.quantile_estimate(0.5))),
    amount("moves_p95", "95%", Length, 0, |survey| Some(survey.self_play.meters.moves.quantile_estimate(0.95))),
    amount("moves_mean", "Moves a game", Rolls, 1, |survey| mean(survey, Measure::Moves)),
    amount("captures_mean", "Captures a game", Rolls, 1, |survey| Some(Sample::mean(&[survey.self_play.captures()])))
        .least(0.2),
    rate("lost_turns", "Rolls with no move or gamble", Rolls, |survey| share(survey, Measure::LostTurns)),
    rate("real_choices", "With a choice", Rolls, |survey| share(survey, Measure::RealChoices)),
    rate("telling_choices", "With one that matters", Rolls, |survey| share(survey, Measure::TellingChoices)),
    amount("skill_per_100_rolls", "Ladder scaled to 100 rolls", Skill, 0, skill_for_length).least(10.0),
    rate("upset_rate", "Casual beats expert", Skill, |survey| Some(Sample::rate(&[survey.reference()?.0.scores(1)]))),
    amount("match_length", "Games for a 95% match", Skill, 0, games_to_be_sure).least(2.0),
    rate("dice_share", "The dice's share", Skill, |survey| {
        survey.reference()?.1.meters.get(Measure::DiceShare, 0).share()
    }),
    amount("lead_changes", "Lead changes", Drama, 1, |survey| mean(survey, Measure::LeadChanges)).least(0.1),
    rate("winner_lowest", "Winner's lowest chance", Drama, |survey| share(survey, Measure::WinnersLowest)),
    rate("decided_at", "Share played when decided", Drama, |survey| share(survey, Measure::DecidedAt)),
    amount("light_net_mean", "First mover's counters", Counters, 2, |survey| {
        betting(survey, Sample::mean(&[survey.self_play.light_net()]))
    })
    .least(0.05),
    amount("dark_net_mean", "Second mover's", Counters, 2, |survey| {
        betting(survey, Sample::mean(&[survey.self_play.light_net()]).negated())
    })
    .least(0.05),
    amount("net_spread", "Standard deviation", Counters, 1, |survey| survey.self_play.net_spread()),
    rate("pot_dry", "Pot runs dry", Counters, |survey| share(survey, Measure::PotRunsDry)),
    rate("winner_loses_counters", "Winner loses counters", Stakes, |survey| {
        share(survey, Measure::WinnerLosesCounters)
    }),
    rate("counters_change_choice", "Choices that counters change", Stakes, |survey| {
        share(survey, Measure::CountersChangeChoice)
    }),
    amount("counters_edge", "Counters gained by playing for them", Stakes, 2, |survey| {
        Some(Sample::mean(&[survey.for_counters.as_ref()?.net(0)]))
    })
    .least(0.05),
    rate("idle_rolls", "Rolls that move nothing", Rolls, |survey| share(survey, Measure::IdleRolls)),
    rate("comeback_rate", "Winner had trailed", Drama, |survey| share(survey, Measure::WinnerTrailed)),
    rate("upset_rate_as_light", "Casual as light", Seats, |survey| upsets_as(survey, Seat::Light)),
    rate("upset_rate_as_dark", "Casual as dark", Seats, |survey| upsets_as(survey, Seat::Dark)),
];

impl Figure {
    const fn least(self, difference: f64) -> Self {
        Self { least: Least::Absolute(difference), ..self }
    }

    /// Whether two values are further apart than the noise, and by enough to matter.
    pub fn is_notable(&self, first: Estimate, second: Estimate) -> bool {
        let least = match self.least {
            Least::Absolute(difference) => difference,
            Least::Relative(share) => share * first.value.abs().max(second.value.abs()),
        };
        first.differs(&second) && (first.value - second.value).abs() >= least
    }

    /// Whether it comes from the bot that plays for counters, which is trained even beside a perfect yardstick.
    pub fn needs_counters_bot(&self) -> bool {
        ["counters_change_choice", "counters_edge"].contains(&self.name)
    }

    pub fn named(name: &str) -> Result<&'static Self, String> {
        FIGURES.iter().find(|figure| folded(figure.name) == folded(name)).ok_or_else(|| {
            format!(
                "{} is not a measure: {}",
                quoted(name),
                suggestion(name, &FIGURES.iter().map(|figure| figure.name).collect::<Vec<_>>())
            )
        })
    }

    /// The first three, which every study leads with.
    pub fn headlines() -> &'static [Self] {
        &FIGURES[..3]
    }

    pub fn is_exact(&self, survey: &Survey) -> bool {
        self.name == "light_win" && survey.solved.is_some()
    }
}

fn upsets_as(survey: &Survey, seat: Seat) -> Option<Estimate> {
    Some(survey.reference()?.0.win_rate_as(1, seat))
}

fn mean(survey: &Survey, measure: Measure) -> Option<Estimate> {
    survey.self_play.meters.get(measure, 0).estimate()
}

fn share(survey: &Survey, measure: Measure) -> Option<Estimate> {
    survey.self_play.meters.get(measure, 0).share()
}

fn betting(survey: &Survey, estimate: Estimate) -> Option<Estimate> {
    survey.for_counters.as_ref().map(|_| estimate)
}

fn light_win(survey: &Survey) -> Option<Estimate> {
    survey.solved.map(Estimate::exact).or_else(|| share(survey, Measure::AdjustedLightWins))
}

fn rolls(survey: &Survey) -> Estimate {
    Sample::mean(&[survey.self_play.rolls()])
}

fn unfinished(survey: &Survey) -> Option<Estimate> {
    let tally = &survey.self_play;
    Some(Sample::proportion(tally.total(Seating::unfinished), tally.total(|seating| seating.games)))
}

/// An edge grows about as the root of a game's length. The length's own error is small beside the skill's.
fn skill_for_length(survey: &Survey) -> Option<Estimate> {
    Some(survey.skill_elo().scaled((100.0 / rolls(survey).value.max(1.0)).sqrt()))
}

/// `None` unless the expert is surely the stronger.
fn games_to_be_sure(survey: &Survey) -> Option<Estimate> {
    let edge = Some(Sample::rate(&[survey.reference()?.0.points(0)])).filter(|edge| edge.low > 0.5)?;
    Some(edge.mapped(|chance| -match_length(chance, 0.95)).negated())
}
