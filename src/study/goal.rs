//! What a design is searched for.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::measures::{Form, Measure, Survey, balance, skill};
use crate::stats::Estimate;
use crate::text::{printable, quoted};

/// A range for a measure, read from text like `light_win=0.49..0.51` or `rolls_mean<120`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Want {
    pub(crate) text: String,
    pub(crate) figure: String,
    low: Option<f64>,
    high: Option<f64>,
}

impl FromStr for Want {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text).map_err(Error::input)
    }
}

impl Want {
    fn parse(text: &str) -> Result<Self, String> {
        let form = || {
            format!(
                "{} is not a want: write one like 'light_win=0.49..0.51' or 'rolls_mean<120'",
                quoted(text)
            )
        };
        let number = |text: &str| {
            let (digits, scale) =
                text.trim().strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
            digits
                .trim()
                .parse::<f64>()
                .ok()
                .filter(|number| number.is_finite())
                .map(|number| number / scale)
                .ok_or_else(form)
        };
        let (name, rest) = text.split_at(text.find(['<', '>', '=']).ok_or_else(form)?);
        let sign = &rest[..1];
        let bound = rest[1..].trim_start_matches('=');
        let (low, high) = match (sign, bound.split_once("..")) {
            ("<", None) => (None, Some(number(bound)?)),
            (">", None) => (Some(number(bound)?), None),
            ("=", Some((low, high))) if number(low)? < number(high)? => {
                (Some(number(low)?), Some(number(high)?))
            }
            _ => return Err(form()),
        };
        let figure = Measure::named(name)?;
        if figure.form == Form::Rate
            && low.into_iter().chain(high).any(|bound| !(0.0..=1.0).contains(&bound))
        {
            return Err(format!(
                "`{}` is a fraction from 0 to 1: write a bound like 0.49 or 49%",
                figure.name
            ));
        }
        Ok(Self { text: printable(text), figure: figure.name.into(), low, high })
    }

    /// How far a value is outside the range, relative to the range's size.
    fn miss(&self, value: f64) -> f64 {
        let gap = (self.low.map_or(0.0, |low| low - value))
            .max(self.high.map_or(0.0, |high| value - high))
            .max(0.0);
        gap / self
            .low
            .zip(self.high)
            .map_or(self.low.or(self.high).map_or(1.0, f64::abs) / 5.0, |(low, high)| high - low)
            .max(1e-3)
    }

    /// Where the figure's interval lies against the range. A rough figure settles nothing.
    pub(crate) fn verdict(&self, figure: Option<Estimate>, is_rough: bool) -> &'static str {
        let Some(Estimate { value, low, high }) = figure else { return "not measured" };
        let wanted = self.low.unwrap_or(f64::NEG_INFINITY)..=self.high.unwrap_or(f64::INFINITY);
        let is_inside = wanted.contains(&low) && wanted.contains(&high);
        let is_outside = high < *wanted.start() || low > *wanted.end();
        let spans_range = low < *wanted.start() && high > *wanted.end();
        match wanted.contains(&value) {
            _ if spans_range => "undecided",
            true if is_inside && !is_rough => "met",
            true => "probably met",
            false if is_outside && !is_rough => "missed",
            false => "probably missed",
        }
    }
}

fn measure(name: &str, survey: &Survey) -> Option<Estimate> {
    Measure::named(name).ok()?.of(survey)
}

/// What a design search looks for: rules that meet every want, and among those the best by one
/// measure.
///
/// Measures are named as the columns of `balance.csv`. The default raises `skill_elo`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Goal {
    pub(crate) wants: Vec<Want>,
    /// The measure to push, and whether up.
    pub(crate) figure: String,
    pub(crate) maximize: bool,
}

impl Default for Goal {
    fn default() -> Self {
        Self { wants: Vec::new(), figure: skill::SKILL_ELO.name.into(), maximize: true }
    }
}

impl Goal {
    /// The goal of raising a measure.
    ///
    /// # Errors
    /// If no measure has that name.
    pub fn maximize(measure: &str) -> Result<Self, Error> {
        Ok(Self {
            figure: Measure::named(measure).map_err(Error::input)?.name.into(),
            ..Self::default()
        })
    }

    /// The goal of lowering a measure.
    ///
    /// # Errors
    /// If no measure has that name.
    pub fn minimize(measure: &str) -> Result<Self, Error> {
        Ok(Self { maximize: false, ..Self::maximize(measure)? })
    }

    /// Adds a want.
    pub fn want(mut self, want: Want) -> Self {
        self.wants.push(want);
        self
    }

    /// Lower is better: first how far the wants are missed, then the figure. A miss within `doubt`
    /// times a figure's margin of error is forgiven, so that a rough look does not throw out a good
    /// design.
    pub(crate) fn rank(&self, survey: &Survey, doubt: f64) -> (f64, f64) {
        let miss = |want: &Want| {
            let Estimate { value, low, high } = measure(&want.figure, survey)?;
            let nearest = value.clamp(want.low.unwrap_or(f64::MIN), want.high.unwrap_or(f64::MAX));
            Some(
                want.miss(
                    nearest.clamp(value - doubt * (value - low), value + doubt * (high - value)),
                ),
            )
        };
        // A game that often stalls is no design, whatever its other figures.
        let stalls = balance::UNFINISHED
            .of(survey)
            .map_or(0.0, |unfinished| 100.0 * (unfinished.value - 0.01).max(0.0));
        let pushed = measure(&self.figure, survey)
            .map_or(f64::MAX, |figure| if self.maximize { -figure.value } else { figure.value });
        (stalls + self.wants.iter().map(|want| miss(want).unwrap_or(1e6)).sum::<f64>(), pushed)
    }

    /// The measures that it speaks of.
    pub(crate) fn measures(&self) -> Vec<&'static Measure> {
        let names =
            crate::text::distinct(self.wants.iter().map(|want| &want.figure).chain([&self.figure]));
        names.into_iter().filter_map(|name| Measure::named(name).ok()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_is_no_stronger_than_its_interval_and_its_bot() {
        let want: Want = "rolls_mean=100..110".parse().unwrap();
        for ([low, value, high], sound, rough) in [
            ([101.0, 105.0, 109.0], "met", "probably met"),
            ([99.0, 102.0, 105.0], "probably met", "probably met"),
            ([108.0, 112.0, 116.0], "probably missed", "probably missed"),
            ([111.0, 115.0, 119.0], "missed", "probably missed"),
            ([95.0, 115.0, 135.0], "undecided", "undecided"),
            ([95.0, 105.0, 115.0], "undecided", "undecided"),
        ] {
            let figure = Some(Estimate { value, low, high });
            assert_eq!(
                [false, true].map(|is_rough| want.verdict(figure, is_rough)),
                [sound, rough]
            );
        }
    }
}
