//! Means and their intervals, over independent units such as pairs of games.

use serde::{Deserialize, Deserializer, Serialize};

/// The normal quantile of a 95% interval.
pub const Z: f64 = 1.959_963_984_540_054;

/// Fewer equal values than this may be equal by chance, so they say nothing of the spread.
const MIN_COUNT_FOR_ZERO_VARIANCE: f64 = 20.0;

/// A measured figure with its 95% interval. An end is infinite where too few games were played to
/// place it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// The interval's lower end.
    #[serde(deserialize_with = "lower_end")]
    pub low: f64,
    /// The interval's upper end.
    #[serde(deserialize_with = "upper_end")]
    pub high: f64,
}

/// JSON has no infinity, so an open end is stored as `null`.
fn lower_end<'de, D: Deserializer<'de>>(stored: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(stored)?.unwrap_or(f64::NEG_INFINITY))
}

fn upper_end<'de, D: Deserializer<'de>>(stored: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(stored)?.unwrap_or(f64::INFINITY))
}

impl Estimate {
    pub(crate) fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    pub(crate) fn normal(value: f64, variance: f64) -> Self {
        let margin = Z * variance.max(0.0).sqrt();
        Self { value, low: value - margin, high: value + margin }
    }

    /// A Student's t interval, for a variance that was estimated with this many degrees of freedom.
    pub(crate) fn student(value: f64, variance: f64, freedom: f64) -> Self {
        let shows_spread =
            variance > 0.0 && freedom >= 1.0 || freedom + 1.0 >= MIN_COUNT_FOR_ZERO_VARIANCE;
        let margin = if shows_spread {
            super::student::quantile(freedom) * variance.max(0.0).sqrt()
        } else {
            f64::INFINITY
        };
        Self { value, low: value - margin, high: value + margin }
    }

    /// As the interval's width implies it.
    pub(crate) fn standard_error(&self) -> f64 {
        self.margin() / Z
    }

    /// How sure it is that the true figure is above 0, from 0 to 1.
    pub(crate) fn confidence_above_zero(&self) -> f64 {
        let score = self.value / self.standard_error().max(f64::MIN_POSITIVE);
        libm::erfc(-score / std::f64::consts::SQRT_2) / 2.0
    }

    /// The same margins around another value.
    pub(crate) fn centred_on(self, value: f64) -> Self {
        self.mapped(|figure| figure + (value - self.value))
    }

    /// With an independent error of up to this size added to both margins.
    pub(crate) fn widened(self, error: f64) -> Self {
        if error == 0.0 {
            return self;
        }
        let Self { value, low, high } = self;
        let wider = |margin: f64| (margin * margin + error * error).sqrt();
        Self { value, low: value - wider(value - low), high: value + wider(high - value) }
    }

    /// Half the interval's width.
    pub(crate) fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// The lower end, the figure and the upper end.
    pub fn points(&self) -> [f64; 3] {
        [self.low, self.value, self.high]
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        self.mapped(|figure| figure * factor)
    }

    pub(crate) fn negated(self) -> Self {
        Self { value: -self.value, low: -self.high, high: -self.low }
    }

    /// Whether the intervals are apart, which noise alone does less than one time in a hundred.
    pub(crate) fn differs(&self, other: &Self) -> bool {
        self.low > other.high || self.high < other.low
    }

    /// The sum of independent estimates.
    pub(crate) fn sum(parts: impl Iterator<Item = Self>) -> Self {
        let [value, below, above] = parts.fold([0.0; 3], |[value, below, above], part| {
            [
                value + part.value,
                below + (part.value - part.low).powi(2),
                above + (part.high - part.value).powi(2),
            ]
        });
        Self { value, low: value - below.sqrt(), high: value + above.sqrt() }
    }

    /// The mean of estimates whose errors may be fully correlated.
    pub(crate) fn cautious_mean(parts: impl Iterator<Item = Self>) -> Option<Self> {
        let parts: Vec<Self> = parts.collect();
        let mean =
            |figure: fn(&Self) -> f64| parts.iter().map(figure).sum::<f64>() / parts.len() as f64;
        (!parts.is_empty()).then(|| Self {
            value: mean(|part| part.value),
            low: mean(|part| part.low),
            high: mean(|part| part.high),
        })
    }

    /// Applies a non-decreasing function to the figure and to both ends.
    pub(crate) fn mapped(self, rising: impl Fn(f64) -> f64) -> Self {
        Self { value: rising(self.value), low: rising(self.low), high: rising(self.high) }
    }
}

/// Whole-number totals, which come out the same in whatever order they are added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sums {
    pub total: i64,
    pub squares: u128,
}

impl Sums {
    #[inline]
    pub fn add(&mut self, value: i64) {
        self.total += value;
        self.squares += u128::from(value.unsigned_abs()).pow(2);
    }

    pub fn merge(&mut self, other: &Self) {
        self.total += other.total;
        self.squares += other.squares;
    }

    /// The sample of `count` values, each multiplied by `scale`.
    pub fn sample(&self, count: u64, scale: f64) -> Sample {
        Sample {
            count: count as f64,
            total: self.total as f64 * scale,
            squares: self.squares as f64 * scale * scale,
        }
    }
}

/// Independent draws from one distribution.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    count: f64,
    total: f64,
    squares: f64,
}

impl Sample {
    /// A sample from pairs of a value and its count.
    pub fn of(values: impl IntoIterator<Item = (f64, f64)>) -> Self {
        values.into_iter().fold(Self::default(), |sample, (value, times)| sample.with(value, times))
    }

    fn with(self, value: f64, times: f64) -> Self {
        Self {
            count: self.count + times,
            total: self.total + times * value,
            squares: self.squares + times * value * value,
        }
    }

    /// The sum of squared distances from the mean.
    pub fn scatter(&self) -> f64 {
        (self.squares - self.total * self.total / self.count.max(f64::MIN_POSITIVE)).max(0.0)
    }

    /// The mean over several samples, such as one for each opponent. Only the spread within each is
    /// noise.
    pub fn mean(strata: &[Self]) -> Estimate {
        let (count, total) = totals(strata);
        // One value has no spread of its own. Pooling the strata gives an interval that errs on the
        // wide side.
        if strata.len() > 1 && strata.iter().any(|sample| sample.count == 1.0) {
            let squares = strata.iter().map(|sample| sample.squares).sum();
            return Self::mean(&[Self { count, total, squares }]);
        }
        let scatter: f64 = strata
            .iter()
            .map(|sample| sample.scatter() * sample.count / (sample.count - 1.0).max(1.0))
            .sum();
        let freedom = strata.iter().map(|sample| (sample.count - 1.0).max(0.0)).sum();
        Estimate::student(total / count, scatter / (count * count), freedom)
    }

    /// The share of independent trials that were hits.
    pub fn proportion(hits: u64, trials: u64) -> Estimate {
        Self::rate(&[Self::of([(1.0, hits as f64), (0.0, (trials - hits) as f64)])])
    }

    /// As [`Self::mean`], for scores from 0 to 1. As in Agresti and Coull's interval, two scores of
    /// 0 and two of 1 are added first, so that it stays honest at 0%, at 100%, and when every pair
    /// is split.
    pub fn rate(strata: &[Self]) -> Estimate {
        let (count, total) = totals(strata);
        let added = 2.0 / strata.len() as f64;
        let padded: Vec<Self> =
            strata.iter().map(|sample| sample.with(0.0, added).with(1.0, added)).collect();
        let scatter: f64 = padded.iter().map(Self::scatter).sum();
        let around =
            Estimate::normal((total + 2.0) / (count + 4.0), scatter / (count + 4.0).powi(2));
        let value = total / count;
        Estimate { value, low: around.low.clamp(0.0, value), high: around.high.clamp(value, 1.0) }
    }
}

/// An empty sample counts as one value of 0, so that nothing is NaN.
fn totals(strata: &[Sample]) -> (f64, f64) {
    (
        strata.iter().map(|sample| sample.count).sum::<f64>().max(1.0),
        strata.iter().map(|sample| sample.total).sum(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    /// The share of 2,000 simulated matches whose interval holds the true rate.
    fn coverage(sweep: f64, split: f64, pairs: usize) -> f64 {
        let mut rng = Rng::new(3);
        let truth = sweep + split / 2.0;
        let covered = (0..2000).filter(|_| {
            let score = |_| match f64::from(rng.next_u32()) / 2_f64.powi(32) {
                draw if draw < sweep => (1.0, 1.0),
                draw if draw < sweep + split => (0.5, 1.0),
                _ => (0.0, 1.0),
            };
            let interval = Sample::rate(&[Sample::of((0..pairs).map(score))]);
            (interval.low..=interval.high).contains(&truth)
        });
        covered.count() as f64 / 2000.0
    }

    #[test]
    fn rate_intervals_cover_95_percent_however_a_pair_is_correlated() {
        for (sweep, split) in [(0.25, 0.5), (0.1, 0.85), (0.6, 0.0), (0.85, 0.13)] {
            let covered = coverage(sweep, split, 1000);
            assert!((0.935..0.97).contains(&covered), "{sweep}, {split}: {covered}");
        }
    }

    #[test]
    fn rate_intervals_are_not_too_narrow_for_few_or_lopsided_pairs() {
        for (sweep, split, pairs) in
            [(0.0, 0.01, 100), (0.97, 0.03, 30), (0.3, 0.4, 10), (0.01, 0.99, 50)]
        {
            assert!(coverage(sweep, split, pairs) > 0.935, "{sweep}, {split}, {pairs}");
        }
    }

    #[test]
    fn a_mean_has_the_textbook_interval() {
        // 2, 4, 4, 4, 5, 5, 7, 9 have mean 5 and sample variance 32/7.
        let mean = Sample::mean(&[Sample::of([
            (2.0, 1.0),
            (4.0, 3.0),
            (5.0, 2.0),
            (7.0, 1.0),
            (9.0, 1.0),
        ])]);
        assert_eq!(mean.value, 5.0);
        // With 7 degrees of freedom, t is 2.3646.
        assert!((mean.high - 5.0 - 2.3646 * (32.0_f64 / 7.0 / 8.0).sqrt()).abs() < 1e-3);
    }

    #[test]
    fn too_few_values_give_an_open_interval_rather_than_one_of_no_width() {
        for values in [[(7.0, 1.0)], [(7.0, 3.0)]] {
            assert_eq!(
                Sample::mean(&[Sample::of(values)]).points(),
                [f64::NEG_INFINITY, 7.0, f64::INFINITY]
            );
        }
        let one_each = Sample::mean(&[Sample::of([(4.0, 1.0)]), Sample::of([(6.0, 1.0)])]);
        assert!((one_each.high - 5.0 - 12.706).abs() < 1e-3);
    }
}
