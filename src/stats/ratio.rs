//! The ratio of two totals over independent units, such as captures over rolls in games of unlike
//! length.

use serde::{Deserialize, Serialize};

use super::Estimate;

/// Amounts are kept as whole numbers of 2⁻²⁴, so that totals do not depend on the order of adding.
const ONE: f64 = (1 << 24) as f64;

/// The count of units, and the sums of x, y, x², xy and y², where x is a unit's numerator and y its
/// denominator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ratio(u64, [i128; 5]);

impl Ratio {
    pub fn add(&mut self, numerator: f64, denominator: f64) {
        let [x, y] =
            [numerator, denominator].map(|amount| i128::from((amount * ONE).round() as i64));
        self.merge(&Self(1, [x, y, x * x, x * y, y * y]));
    }

    pub fn merge(&mut self, other: &Self) {
        self.0 += other.0;
        self.1.iter_mut().zip(other.1).for_each(|(sum, other)| *sum += other);
    }

    pub fn units(&self) -> u64 {
        self.0
    }

    /// The ratio and its variance by the delta method. `None` with fewer than two units.
    pub fn moments(&self) -> Option<(f64, f64)> {
        let [x, y, xx, xy, yy] = self.1.map(|sum| sum as f64);
        let units = self.0 as f64;
        let ratio = x / y;
        let scatter = (xx - 2.0 * ratio * xy + ratio * ratio * yy).max(0.0);
        (self.0 > 1 && y > 0.0).then(|| (ratio, scatter / (y * y) * units / (units - 1.0)))
    }

    pub fn estimate(&self) -> Option<Estimate> {
        self.moments()
            .map(|(ratio, variance)| Estimate::student(ratio, variance, self.0 as f64 - 1.0))
    }

    /// The estimate for a ratio that cannot be negative. Its ends are open where a few units
    /// show no scatter.
    pub fn amount(&self) -> Option<Estimate> {
        let [x, y, ..] = self.1.map(|sum| sum as f64);
        let alone = (y > 0.0).then(|| Estimate::student(x / y, 0.0, 0.0));
        let estimate = self.estimate().or(alone)?;
        let low = if estimate.high.is_finite() { estimate.low.max(0.0) } else { estimate.low };
        Some(Estimate { low, ..estimate })
    }

    /// As [`Self::amount`], for a ratio from 0 to 1. Where the units all agree, the interval allows
    /// for as many that do not as could have been missed.
    pub fn fraction(&self) -> Option<Estimate> {
        let Some((value, variance)) = self.moments() else { return self.amount() };
        if variance > 0.0 {
            return Some(self.estimate()?.mapped(|share| share.clamp(0.0, 1.0)));
        }
        let agreeing = libm::pow(0.05, 1.0 / self.0 as f64);
        Some(Estimate { value, low: value * agreeing, high: 1.0 - (1.0 - value) * agreeing })
    }

    /// The estimate for a ratio that lies from 0 to 1. The interval is widened by the rule of
    /// three, since an event that was never seen may still happen in 3 of this many units.
    pub fn share(&self) -> Option<Estimate> {
        let (ratio, variance) = self.moments()?;
        let estimate = if variance > 0.0 { self.estimate()? } else { Estimate::exact(ratio) };
        let unseen = 3.0 / self.0 as f64;
        let Estimate { value, low, high } = estimate.mapped(|share| share.clamp(0.0, 1.0));
        Some(Estimate {
            value,
            low: low.min(value * (1.0 - unseen).max(0.0)),
            high: high.max(value + (1.0 - value) * unseen.min(1.0)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn intervals_cover_the_true_ratio_when_a_units_events_go_together() {
        let mut rng = Rng::new(5);
        let covered = (0..1000).filter(|_| {
            let mut ratio = Ratio::default();
            for _ in 0..300 {
                let length = f64::from(1 + rng.below(9));
                ratio.add(length * f64::from(rng.chance(0.3)), length);
            }
            ratio.share().is_some_and(|share| (share.low..=share.high).contains(&0.3))
        });
        assert!((930..=970).contains(&covered.count()));
    }
}
