//! Forecasting what the expert would measure, from people's games and the candidates studied so
//! far. It is Gaussian-process regression, and only decides which candidate is studied next.

use super::candidate::Candidate;
use crate::measures::{Form, MEASURES, Measure, Topic, people};
use crate::stats::{Estimate, Matrix, dot};

/// What candidates are compared by, besides their knobs.
static CUES: [&Measure; 5] = [
    &people::ROLLS_MEAN,
    &people::MINUTES,
    &people::CAPTURES_MEAN,
    &people::COMEBACK_RATE,
    &people::LIGHT_WIN,
];
/// How far an amount is expected to be from its guide, as a logarithm, before any is known.
const AMOUNT_SPREAD: f64 = 0.12;
const RATE_SPREAD: f64 = 0.01;

/// Each candidate's cues, in standard deviations over all candidates.
fn standard_cues(candidates: &[Candidate]) -> Vec<Vec<f64>> {
    let cue = |candidate: &Candidate, measure: &Measure| {
        candidate.first.get(measure.name).map_or(0.0, |figure| scaled(measure, figure.value))
    };
    let mut cues = vec![Vec::new(); candidates.len()];
    for measure in CUES {
        let values: Vec<f64> = candidates.iter().map(|candidate| cue(candidate, measure)).collect();
        let (mean, spread) = mean_and_spread(&values);
        cues.iter_mut()
            .zip(values)
            .for_each(|(cues, value)| cues.push((value - mean) / spread.max(0.05)));
    }
    cues
}

fn mean_and_spread(values: &[f64]) -> (f64, f64) {
    let count = values.len().max(1) as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt())
}

/// Amounts change by factors, so they are modelled on a scale that is logarithmic away from 0.
fn scaled(measure: &Measure, value: f64) -> f64 {
    if measure.form == Form::Rate { value } else { libm::asinh(value) }
}

fn unscaled(measure: &Measure, value: f64) -> f64 {
    if measure.form == Form::Rate { value } else { libm::sinh(value) }
}

/// The measure of people's games that an amount roughly follows.
fn guide(measure: &Measure) -> Option<&'static Measure> {
    if measure.topic == Topic::Length || *measure == crate::measures::pace::MOVES_MEAN {
        return Some(&people::ROLLS_MEAN);
    }
    let is_guide = |other: &&Measure| other.namesake == Some(measure) && people::is_cheap(other);
    MEASURES.iter().copied().find(is_guide).filter(|_| measure.form != Form::Rate)
}

/// Gives each candidate that has not been studied a forecast of this measure, if there is any
/// basis.
pub fn update(candidates: &mut [Candidate], measure: &Measure) {
    let cues = standard_cues(candidates);
    let guide = guide(measure);
    let baseline = |place: usize| {
        let figure = guide.and_then(|guide| candidates[place].first.get(guide.name));
        figure.map_or(0.0, |figure| scaled(measure, figure.value))
    };
    let observe = |place: usize| {
        let figure =
            candidates[place].known.get(measure.name).filter(|_| candidates[place].is_studied)?;
        let figure = figure.mapped(|value| scaled(measure, value) - baseline(place));
        figure.standard_error().is_finite().then_some((place, figure))
    };
    let observed: Vec<(usize, Estimate)> = (0..candidates.len()).filter_map(observe).collect();
    if observed.is_empty() && guide.is_none() {
        return;
    }
    let (mean, spread) =
        mean_and_spread(&observed.iter().map(|(_, figure)| figure.value).collect::<Vec<_>>());
    let variance =
        spread.max(if measure.form == Form::Rate { RATE_SPREAD } else { AMOUNT_SPREAD }).powi(2);
    // A common level, a trend in the cues, and an effect of each knob's value.
    let covariance = |a: usize, b: usize| {
        let knobs = candidates[a].genes.values.len() + 1;
        let shared = 1.0 - candidates[a].genes.distance(&candidates[b].genes) as f64 / knobs as f64;
        variance * (0.5 + 0.5 * dot(&cues[a], &cues[b]) / CUES.len() as f64 + 0.5 * shared.powi(2))
    };
    let scatter = 0.05 * variance;
    let mut matrix = Matrix::zeros(observed.len());
    for (row, &(a, figure)) in observed.iter().enumerate() {
        observed
            .iter()
            .enumerate()
            .for_each(|(column, &(b, _))| matrix[(row, column)] = covariance(a, b));
        matrix[(row, row)] += scatter + figure.standard_error().powi(2);
    }
    let Some(factors) = matrix.cholesky() else { return };
    let weights =
        factors.solve(&observed.iter().map(|(_, figure)| figure.value - mean).collect::<Vec<_>>());
    let forecast = |place: usize| {
        let likeness: Vec<f64> =
            observed.iter().map(|&(other, _)| covariance(place, other)).collect();
        let doubt = covariance(place, place) + scatter - dot(&likeness, &factors.solve(&likeness));
        Estimate::normal(baseline(place) + mean + dot(&likeness, &weights), doubt)
            .mapped(|value| unscaled(measure, value))
    };
    let forecasts: Vec<Estimate> = (0..candidates.len()).map(forecast).collect();
    for (candidate, forecast) in
        candidates.iter_mut().zip(forecasts).filter(|(candidate, _)| !candidate.is_studied)
    {
        candidate.known.insert(measure.name.into(), forecast);
    }
}
