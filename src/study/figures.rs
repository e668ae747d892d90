//! The single figures of a variant, by the names that CSV files, `--want` and `--maximize` use.

use super::Survey;
use crate::analysis::Measure;
use crate::stats::{Estimate, Sample, match_length};
use crate::text::{folded, quoted, suggestion};
use crate::tournament::Seating;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Headline,
    Length,
    Rolls,
    Skill,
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

pub struct Figure {
    pub name: &'static str,
    pub title: &'static str,
    pub topic: Topic,
    pub form: Form,
    /// `None` where it does not apply, or too few games show it.
    pub of: fn(&Survey) -> Option<Estimate>,
}

const fn figure(
    name: &'static str,
    title: &'static str,
    topic: Topic,
    form: Form,
    of: fn(&Survey) -> Option<Estimate>,
) -> Figure {
    Figure { name, title, topic, form, of }
}

use Form::{Amount, Rate};
use Topic::{Counters, Drama, Headline, Length, Rolls, Skill, Stakes};

pub const FIGURES: &[Figure] = &[
    figure("light_win", "First mover wins", Headline, Rate, light_win),
    figure("rolls_mean", "Rolls a game", Headline, Amount(1), |survey| Some(rolls(survey))),
    figure("skill_elo", "Skill, in Elo", Headline, Amount(0), |survey| Some(survey.skill_elo())),
    figure("unfinished", "Unfinished", Headline, Rate, unfinished),
    figure("rolls_p05", "Rolls: 5%", Length, Amount(0), |survey| {
        Some(survey.self_play.lengths.quantile_estimate(0.05))
    }),
    figure("rolls_median", "Median", Length, Amount(0), |survey| Some(survey.self_play.lengths.quantile_estimate(0.5))),
    figure("rolls_p95", "95%", Length, Amount(0), |survey| Some(survey.self_play.lengths.quantile_estimate(0.95))),
    figure("moves_p05", "Moves: 5%", Length, Amount(0), |survey| {
        Some(survey.self_play.meters.moves.quantile_estimate(0.05))
    }),
    figure("moves_median", "Median", Length, Amount(0), |survey| {
        Some(survey.self_play.meters.moves.quantile_estimate(0.5))
    }),
    figure("moves_p95", "95%", Length, Amount(0), |survey| Some(survey.self_play.meters.moves.quantile_estimate(0.95))),
    figure("moves_mean", "Moves a game", Rolls, Amount(1), |survey| amount(survey, Measure::Moves)),
    figure("captures_mean", "Captures a game", Rolls, Amount(1), |survey| {
        Some(Sample::mean(&[survey.self_play.captures()]))
    }),
    figure("lost_turns", "Rolls with no move", Rolls, Rate, |survey| share(survey, Measure::LostTurns)),
    figure("real_choices", "With a choice", Rolls, Rate, |survey| share(survey, Measure::RealChoices)),
    figure("telling_choices", "With one that matters", Rolls, Rate, |survey| share(survey, Measure::TellingChoices)),
    figure("skill_per_100_rolls", "Elo at 100 rolls", Skill, Amount(0), skill_for_length),
    figure("upset_rate", "Casual beats expert", Skill, Rate, |survey| {
        Some(Sample::rate(&[survey.reference()?.0.scores(1)]))
    }),
    figure("match_length", "Games for a 95% match", Skill, Amount(0), games_to_be_sure),
    figure("dice_share", "The dice's share", Skill, Rate, |survey| {
        survey.reference()?.1.meters.get(Measure::DiceShare, 0).share()
    }),
    figure("lead_changes", "Lead changes", Drama, Amount(1), |survey| amount(survey, Measure::LeadChanges)),
    figure("winner_lowest", "Winner's lowest chance", Drama, Rate, |survey| share(survey, Measure::WinnersLowest)),
    figure("decided_at", "Share played when decided", Drama, Rate, |survey| share(survey, Measure::DecidedAt)),
    figure("light_net_mean", "First mover's counters", Counters, Amount(2), |survey| {
        betting(survey, Sample::mean(&[survey.self_play.light_net()]))
    }),
    figure("dark_net_mean", "Second mover's", Counters, Amount(2), |survey| {
        betting(survey, Sample::mean(&[survey.self_play.light_net()]).negated())
    }),
    figure("net_spread", "Standard deviation", Counters, Amount(1), |survey| {
        survey.self_play.meters.purses.deviation()
    }),
    figure("pot_dry", "Pot runs dry", Counters, Rate, |survey| share(survey, Measure::PotRunsDry)),
    figure("winner_loses_counters", "Winner loses counters", Stakes, Rate, |survey| {
        share(survey, Measure::WinnerLosesCounters)
    }),
    figure("counters_change_choice", "Choices that counters change", Stakes, Rate, |survey| {
        share(survey, Measure::CountersChangeChoice)
    }),
    figure("counters_edge", "Counters gained by playing for them", Stakes, Amount(2), |survey| {
        Some(Sample::mean(&[survey.for_counters.as_ref()?.net(0)]))
    }),
];

impl Figure {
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

fn amount(survey: &Survey, measure: Measure) -> Option<Estimate> {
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
    let [unfinished, games] =
        [Seating::unfinished, |seating: &Seating| seating.games].map(|count| survey.self_play.total(count) as f64);
    Some(Sample::rate(&[Sample::of([(1.0, unfinished), (0.0, games - unfinished)])]))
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
