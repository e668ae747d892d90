//! How far a figure moves with the weights of people's stand-ins that no games stand behind.

use super::duel::DuelTallies;
use crate::stats::Estimate;

impl DuelTallies {
    /// The figure, with each end of its interval moved out by the most that another stated choice
    /// moves the figure that way. The variance of the games' noise is taken out of that.
    pub(super) fn across_stated_choices(
        &self,
        figure: Estimate,
        reading: impl Fn(&Self) -> Option<Estimate>,
    ) -> Estimate {
        let Some(usual) = reading(self) else { return figure };
        let shift = |other: Estimate| {
            let change = Estimate::sum([other, usual.negated()].into_iter());
            let noise = change.standard_error();
            (change.value.powi(2) - noise.powi(2)).max(0.0).sqrt().copysign(change.value)
        };
        let shifts: Vec<f64> = self.varied.iter().filter_map(&reading).map(shift).collect();
        Estimate {
            value: figure.value,
            low: figure.low + shifts.iter().copied().fold(0.0, f64::min),
            high: figure.high + shifts.iter().copied().fold(0.0, f64::max),
        }
    }
}
