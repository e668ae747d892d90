//! Exact counts of whole numbers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::sample::{Estimate, Sample, Z};

/// Values below this one are counted in an array, which is fast. Nearly every game is shorter.
const SMALL: u32 = 1024;

/// Stored as pairs of a value and its count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(u32, u64)>", into = "Vec<(u32, u64)>")]
pub struct Histogram {
    small: Vec<u64>,
    large: BTreeMap<u32, u64>,
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: u32, times: u64) {
        if value >= SMALL {
            *self.large.entry(value).or_default() += times;
            return;
        }
        let bin = value as usize;
        if bin >= self.small.len() {
            self.small.resize(bin + 1, 0);
        }
        self.small[bin] += times;
    }

    pub fn merge(&mut self, other: &Self) {
        other.counts().for_each(|(value, times)| self.add(value, times));
    }

    /// Each value that came, ascending, with its count.
    pub fn counts(&self) -> impl Iterator<Item = (u32, u64)> {
        let small = (0..).zip(self.small.iter().copied());
        let large = self.large.iter().map(|(&value, &times)| (value, times));
        small.chain(large).filter(|&(_, times)| times > 0)
    }

    pub fn total(&self) -> u64 {
        self.counts().map(|(_, times)| times).sum()
    }

    /// The least value that at least this share of the values do not exceed.
    pub fn quantile(&self, share: f64) -> u32 {
        let wanted = share * self.total() as f64;
        let mut seen = 0;
        let reached = self.counts().find(|&(_, times)| {
            seen += times;
            seen as f64 >= wanted
        });
        reached.map_or(0, |(value, _)| value)
    }

    /// With the interval of order statistics, for independent values. An end that lies beyond the
    /// sample is open.
    pub fn quantile_estimate(&self, share: f64) -> Estimate {
        let margin = Z * (share * (1.0 - share) / self.total().max(1) as f64).sqrt();
        let at = |share: f64| f64::from(self.quantile(share));
        Estimate {
            value: at(share),
            low: if share < margin { f64::NEG_INFINITY } else { at(share - margin) },
            high: if share + margin > 1.0 { f64::INFINITY } else { at(share + margin) },
        }
    }

    /// The mean squared distance from the mean.
    pub fn variance(&self) -> Option<Estimate> {
        let mean_of = |quantity: &dyn Fn(f64) -> f64| {
            Sample::mean(&[Sample::of(
                self.counts().map(|(value, times)| (quantity(value.into()), times as f64)),
            )])
        };
        let mean = mean_of(&|value| value).value;
        (self.total() > 1).then(|| mean_of(&|value| (value - mean).powi(2)))
    }
}

impl From<Vec<(u32, u64)>> for Histogram {
    fn from(counts: Vec<(u32, u64)>) -> Self {
        let mut histogram = Self::default();
        counts.into_iter().for_each(|(value, times)| histogram.add(value, times));
        histogram
    }
}

impl From<Histogram> for Vec<(u32, u64)> {
    fn from(histogram: Histogram) -> Self {
        histogram.counts().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_of_any_size_are_exact() {
        let counts = vec![(3, 1), (1023, 2), (1025, 1), (100_001, 1), (u32::MAX, 1)];
        let histogram = Histogram::from(counts.clone());
        assert_eq!(Vec::from(histogram.clone()), counts);
        assert_eq!(
            [0.1, 0.5, 0.6, 0.8].map(|share| histogram.quantile(share)),
            [3, 1023, 1025, 100_001]
        );
    }

    #[test]
    fn a_few_values_cannot_bound_a_far_quantile() {
        let estimate = Histogram::from(vec![(3, 2), (9, 2)]).quantile_estimate(0.95);
        assert_eq!((estimate.value, estimate.high), (9.0, f64::INFINITY));
    }
}
