//! What a design is searched for.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::measures::{DuelTallies, Form, Measure, balance, ladder};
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

    /// As [`Self::miss`], where the part of a miss that may be noise counts for little.
    fn likely_miss(&self, figure: Estimate) -> f64 {
        let [low, high] = self.range();
        let nearest = figure.value.clamp(low, high).clamp(figure.low, figure.high);
        let sure_miss = self.miss(nearest);
        let penalty = if sure_miss > 0.0 { SURELY_MISSED } else { 0.0 };
        penalty + 0.8 * sure_miss + 0.2 * self.miss(figure.value)
    }

    /// Its ends, which are infinite where it has none.
    pub(crate) fn range(&self) -> [f64; 2] {
        [self.low.unwrap_or(f64::NEG_INFINITY), self.high.unwrap_or(f64::INFINITY)]
    }

    /// The negative log of the chance that the true figure is in the range, and then how far it
    /// misses.
    fn surprise(&self, figure: Estimate) -> f64 {
        const MOST: f64 = 20.0;
        let spread = figure.standard_error().max(1e-12);
        if !spread.is_finite() {
            return 0.0;
        }
        let [below, up_to] = self
            .range()
            .map(|end| libm::erfc((figure.value - end) / spread / std::f64::consts::SQRT_2) / 2.0);
        (-libm::log((up_to - below).max(0.0))).min(MOST) + self.miss(figure.value)
    }

    /// Where a figure's interval lies against the range, in words such as "probably met". A rough
    /// figure settles nothing.
    pub fn verdict(&self, figure: Option<Estimate>, is_rough: bool) -> &'static str {
        let Some(Estimate { value, low, high }) = figure else { return "not measured" };
        let wanted = self.range()[0]..=self.range()[1];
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

/// Numbers to sort by, the lowest first: how far the wants are missed, whether the game has a flaw,
/// and the measure that is pushed.
pub type Rank = [f64; 3];

/// Added for each want that is surely missed, so that one small miss ranks above two.
const SURELY_MISSED: f64 = 0.5;
/// The miss of a want whose measure does not apply.
const UNMEASURED: f64 = 1e6;

/// A game that often stalls is no design, whatever its other figures.
fn stalling(unfinished: f64) -> f64 {
    100.0 * (unfinished - 0.01).max(0.0)
}

fn measure(name: &str, duels: &DuelTallies) -> Option<Estimate> {
    Measure::named(name).ok()?.of(duels)
}

/// What a design search looks for: rules that meet every want, and among those the best by one
/// measure.
///
/// Measures are named as the columns of `balance.csv`. The default raises `depth_elo`.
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
        Self { wants: Vec::new(), figure: ladder::DEPTH_ELO.name.into(), maximize: true }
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

    pub(crate) fn rank(&self, duels: &DuelTallies) -> Rank {
        let miss = |want: &Want| {
            measure(&want.figure, duels).map_or(UNMEASURED, |figure| want.likely_miss(figure))
        };
        let stalls =
            balance::UNFINISHED.of(duels).map_or(0.0, |unfinished| stalling(unfinished.value));
        let pushed =
            measure(&self.figure, duels).map_or(f64::MAX, |figure| self.pushed(figure, 0.0));
        [
            stalls + self.wants.iter().map(miss).sum::<f64>(),
            f64::from(!duels.flaws().is_empty()),
            pushed,
        ]
    }

    /// As [`Self::rank`], from uncertain figures. All that more likely than not meet the wants are
    /// equal in that. The pushed measure is taken to be `optimism` standard errors better.
    pub(super) fn prospect(
        &self,
        figure: impl Fn(&str) -> Option<Estimate>,
        unfinished: f64,
        has_flaw: bool,
        optimism: f64,
    ) -> Rank {
        let surprise =
            |want: &Want| figure(&want.figure).map_or(UNMEASURED, |figure| want.surprise(figure));
        let doubt =
            (self.wants.iter().map(surprise).sum::<f64>() - std::f64::consts::LN_2).max(0.0);
        [
            stalling(unfinished) + doubt,
            has_flaw.into(),
            figure(&self.figure).map_or(f64::MAX, |figure| self.pushed(figure, optimism)),
        ]
    }

    fn pushed(&self, figure: Estimate, optimism: f64) -> f64 {
        let hope =
            Some(optimism * figure.standard_error()).filter(|hope| hope.is_finite()).unwrap_or(0.0);
        (if self.maximize { -figure.value } else { figure.value }) - hope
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
