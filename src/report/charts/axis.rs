//! An axis: its title, its range and its ticks.

use std::ops::Range;

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::report::phrase::fixed;

#[derive(Clone)]
pub struct Axis {
    pub title: String,
    percent: bool,
    whole: bool,
    low: f64,
    high: f64,
    /// Where a dashed line stands.
    pub mark: Option<f64>,
    /// A range that is shaded. Its ends may be infinite.
    pub band: Option<[f64; 2]>,
    /// A range that the user chose, whatever the figures are.
    pub limits: Option<[f64; 2]>,
    /// The names of the places 0, 1, 2 and so on, on an axis that has names instead of numbers.
    pub names: Vec<String>,
    /// Whether it runs from its far end, as rows do from the top.
    pub is_reversed: bool,
}

impl Axis {
    pub fn plain(title: &str) -> Self {
        Self {
            title: title.into(),
            percent: false,
            whole: false,
            low: f64::INFINITY,
            high: f64::NEG_INFINITY,
            mark: None,
            band: None,
            limits: None,
            names: Vec::new(),
            is_reversed: false,
        }
    }

    pub fn percent(title: &str) -> Self {
        Self { percent: true, ..Self::plain(title) }
    }

    /// With ticks only at whole numbers.
    pub fn whole(title: &str) -> Self {
        Self { whole: true, ..Self::plain(title) }
    }

    pub fn named(title: &str, names: Vec<String>) -> Self {
        Self { limits: Some([-0.5, names.len().max(1) as f64 - 0.5]), names, ..Self::plain(title) }
    }

    /// Names from the top down.
    pub fn rows(title: &str, names: Vec<String>) -> Self {
        Self { is_reversed: true, ..Self::named(title, names) }
    }

    pub fn untitled(&self) -> Self {
        Self { title: String::new(), ..self.clone() }
    }

    pub fn is_percent(&self) -> bool {
        self.percent
    }

    pub fn shows(&self, value: f64) -> bool {
        let Range { start, end } = self.range();
        (start..=end).contains(&value)
    }

    pub fn marked(self, mark: f64) -> Self {
        Self { mark: Some(mark), ..self.covering(mark, mark) }
    }

    pub fn banded(self, band: [f64; 2]) -> Self {
        Self { band: Some(band), ..self.holding(band) }
    }

    pub fn covering(self, low: f64, high: f64) -> Self {
        self.holding([low, high])
    }

    /// Widens the range to include the finite ones among these values.
    pub fn holding(self, values: impl IntoIterator<Item = f64>) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        finite.fold(self, |axis, value| Self {
            low: axis.low.min(value),
            high: axis.high.max(value),
            ..axis
        })
    }

    /// Adds this share of the range at both ends, so that markers there are not cut off.
    pub fn padded(self, share: f64) -> Self {
        let Range { start, end } = self.range();
        self.covering(start - share * (end - start), end + share * (end - start))
    }

    /// The range to draw. It is never empty or infinite, because plotters would hang.
    pub fn range(&self) -> Range<f64> {
        if let Some([low, high]) = self.limits {
            return low..high;
        }
        let room = if self.percent { 0.01 } else { 1.0 };
        match self.high - self.low {
            width if width > 1e-9 * self.high.abs().max(1.0) => self.low..self.high,
            width if width >= 0.0 => self.low - room..self.high + room,
            _ => 0.0..1.0,
        }
    }

    /// Round values within the range, with their labels.
    pub fn ticks(&self, most: usize) -> Vec<(f64, String)> {
        if !self.names.is_empty() {
            return (0..).map(f64::from).zip(self.names.iter().cloned()).collect();
        }
        let Range { start, end } = self.range();
        let slack = (end - start) * 1e-6;
        let mut ticks = RangedCoordf64::from(start - slack..end + slack).key_points(most);
        ticks.retain(|tick| !self.whole || (tick - tick.round()).abs() < 1e-6);
        let (scale, sign) = if self.percent { (100.0, "%") } else { (1.0, "") };
        let lone_step = if self.whole { 1.0 } else { end - start };
        let step = ticks.get(1).map_or(lone_step, |second| second - ticks[0]) * scale;
        let decimals = (-step.log10() - 1e-6).ceil().max(0.0) as usize;
        ticks.into_iter().map(|tick| (tick, fixed(tick * scale, decimals) + sign)).collect()
    }

    /// The pixel of a value, on an axis that runs from one pixel to another.
    pub fn place(&self, value: f64, (from, to): (i32, i32)) -> i32 {
        let pixels = if self.is_reversed { (to, from) } else { (from, to) };
        let range = self.range();
        RangedCoordf64::from(range.clone()).map(&value.clamp(range.start, range.end), pixels)
    }
}
