//! Measures of skill and luck from the literature. docs/measures.md cites each.

use super::duel::{DuelSpec, DuelTallies, Role, Seats, Setting};
use super::measure::{Games, Measure, Topic};
use super::skill;
use crate::stats::{Estimate, Sample, elo_of};

/// The weaker search's iterations for each legal choice, on each rung of the skill trace.
const TRACE_BUDGETS: [u32; 8] = [2, 4, 8, 16, 32, 64, 128, 256];
/// The trace's regression line is read at the tenth rung.
const FORECAST_RUNG: f64 = 9.0;

/// `human` against itself, twice on each set of dice.
pub const SAME_DICE: DuelSpec = DuelSpec {
    seats: Seats::SwappedWithNewDraws,
    ..DuelSpec::new("same_dice", Setting::None, [Role::Human; 2])
};

/// Tree searches against others with half their budget.
pub fn trace_duels() -> [DuelSpec; 8] {
    TRACE_BUDGETS.map(|budget| DuelSpec {
        games_divisor: 20,
        core_seconds: 1.5e-3 * f64::from(budget),
        ..DuelSpec::new("trace", Setting::Count(budget), [2 * budget, budget].map(Role::Search))
    })
}

pub static SKILL_LEVELS: Measure =
    Measure::amount("skill_levels", "Levels of skill, 75% apart", Topic::Depth, |duels| {
        Some(skill::SKILL_ELO.of(duels)?.scaled(1.0 / elo_of(0.75)))
    })
    .decimals(1)
    .least(0.1)
    .from(Games::BlunderSteps);

pub static SEED_SPREAD: Measure =
    Measure::rate("seed_spread", "Spread of light's wins over dice", Topic::Depth, |duels| {
        let variance = Sample::mean(&[duels.of(SAME_DICE)?.twin_products()]);
        Some(variance.mapped(|variance| variance.clamp(0.0, 0.25).sqrt()))
    })
    .from(Games::SameDice);

pub static SKILL_TRACE: Measure =
    Measure::amount("skill_trace", "Skill trace", Topic::Depth, skill_trace)
        .decimals(2)
        .least(0.02)
        .from(Games::Searches);

fn skill_trace(duels: &DuelTallies) -> Option<Estimate> {
    let score = |duel: DuelSpec| {
        let points = Sample::rate(&[duels.of(duel)?.points(0)]);
        Some(points.mapped(|points| 2.0 * points - 1.0))
    };
    Some(trace_of(&trace_duels().into_iter().map(score).collect::<Option<Vec<_>>>()?))
}

/// It rises with both the forecast and the area, so the ends of their intervals bound its own.
fn trace_of(scores: &[Estimate]) -> Estimate {
    let count = scores.len() as f64;
    let middle = (count - 1.0) / 2.0;
    let scatter = count * (count * count - 1.0) / 12.0;
    // A least-squares line's value is a weighted sum of the scores.
    let contribution = |(rung, score): (usize, &Estimate)| {
        let weight = 1.0 / count + (FORECAST_RUNG - middle) * (rung as f64 - middle) / scatter;
        if weight < 0.0 { score.negated().scaled(-weight) } else { score.scaled(weight) }
    };
    let forecast = Estimate::sum(scores.iter().enumerate().map(contribution));
    let area =
        Estimate::sum(scores.iter().map(|score| score.mapped(|score| score.max(0.0) / count)));
    let trace = |forecast: f64, area: f64| {
        let forecast = forecast.clamp(0.0, 1.0);
        forecast + (1.0 - forecast) * area.max(0.0)
    };
    Estimate {
        value: trace(forecast.value, area.value),
        low: trace(forecast.low, area.low),
        high: trace(forecast.high, area.high),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_trace_of_a_straight_line_is_worked_out_by_hand() {
        let trace = |first: f64, slope: f64| {
            let scores: Vec<_> =
                (0..8).map(|rung| Estimate::exact(first + slope * f64::from(rung))).collect();
            trace_of(&scores).value
        };
        // The line reaches 0.55 at the tenth rung, and the scores' mean is 0.275.
        assert!((trace(0.1, 0.05) - (0.55 + 0.45 * 0.275)).abs() < 1e-12);
        // This one is below 0 there, and its positive scores add up to 0.6.
        assert!((trace(0.3, -0.1) - 0.6 / 8.0).abs() < 1e-12);
    }
}
