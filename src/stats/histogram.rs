//! Counts of whole numbers in bounded memory.

use serde::{Deserialize, Serialize};

use super::sample::{Estimate, Sample, Z};

/// Values keep this many significant bits, so those below 1,024 are exact and the rest are within 0.2%.
const BITS: u32 = 10;
const HALF: u32 = 1 << (BITS - 1);

/// Stored as pairs of a value and its count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(u32, u64)>", into = "Vec<(u32, u64)>")]
pub struct Histogram {
    bins: Vec<u64>,
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: u32, times: u64) {
        let dropped = (u32::BITS - value.leading_zeros()).saturating_sub(BITS);
        let bin = (dropped * HALF + (value >> dropped)) as usize;
        if bin >= self.bins.len() {
            self.bins.resize(bin + 1, 0);
        }
        self.bins[bin] += times;
    }

    pub fn merge(&mut self, other: &Self) {
        other.counts().for_each(|(value, times)| self.add(value, times));
    }

    /// Each value that came, ascending, with its count.
    pub fn counts(&self) -> impl Iterator<Item = (u32, u64)> {
        (0_u32..).zip(&self.bins).filter(|&(_, &times)| times > 0).map(|(bin, &times)| {
            let dropped = (bin / HALF).saturating_sub(1);
            ((bin - dropped * HALF) << dropped, times)
        })
    }

    pub fn total(&self) -> u64 {
        self.bins.iter().sum()
    }

    /// The least value that at least this share of the values do not exceed.
    pub fn quantile(&self, share: f64) -> u32 {
        let (wanted, mut seen) = (share * self.total() as f64, 0);
        let reached = self.counts().find(|&(_, times)| {
            seen += times;
            seen as f64 >= wanted
        });
        reached.map_or(0, |(value, _)| value)
    }

    /// With the interval of order statistics, for independent values.
    pub fn quantile_estimate(&self, share: f64) -> Estimate {
        let margin = Z * (share * (1.0 - share) / self.total().max(1) as f64).sqrt();
        let [low, value, high] =
            [share - margin, share, (share + margin).min(1.0)].map(|share| self.quantile(share).into());
        Estimate { value, low, high }
    }

    /// The standard deviation.
    pub fn deviation(&self) -> Option<Estimate> {
        let sample = |of: &dyn Fn(f64) -> f64| {
            Sample::mean(&[Sample::of(self.counts().map(|(value, times)| (of(value.into()), times as f64)))])
        };
        let mean = sample(&|value| value).value;
        (self.total() > 1).then(|| sample(&|value| (value - mean).powi(2)).mapped(|variance| variance.max(0.0).sqrt()))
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
    fn small_values_are_exact_and_large_ones_close() {
        let histogram = Histogram::from(vec![(3, 1), (1023, 2), (1025, 1), (100_001, 1), (u32::MAX, 1)]);
        assert_eq!(Vec::from(histogram.clone()), [(3, 1), (1023, 2), (1024, 1), (99_968, 1), (0xffc0_0000, 1)]);
        assert_eq!([0.1, 0.5, 0.6].map(|share| histogram.quantile(share)), [3, 1023, 1024]);
    }
}
