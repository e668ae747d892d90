//! Totals of everything that watchers count.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::stats::{Estimate, Histogram, Ratio};

/// Names a ratio of two totals, or one for each of several keys. Stored runs hold the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meter(pub(super) &'static str);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meters {
    ratios: BTreeMap<String, BTreeMap<usize, Ratio>>,
    /// Moves in a game.
    pub(super) moves: Histogram,
    /// Light's purse at the end.
    pub(super) purses: Histogram,
}

impl Meters {
    pub fn is_empty(&self) -> bool {
        self.ratios.is_empty()
    }

    pub fn get(&self, meter: Meter, key: usize) -> Ratio {
        self.ratios.get(meter.0).and_then(|ratios| ratios.get(&key)).copied().unwrap_or_default()
    }

    /// The mean amount on an occasion, for a meter without keys.
    pub(super) fn mean(&self, meter: Meter) -> Option<Estimate> {
        self.get(meter, 0).estimate()
    }

    /// As [`Self::mean`], for amounts from 0 to 1.
    pub(super) fn share(&self, meter: Meter) -> Option<Estimate> {
        self.get(meter, 0).share()
    }

    /// Each key that came up, ascending.
    pub(super) fn by_key(&self, meter: Meter) -> impl Iterator<Item = (usize, &Ratio)> {
        self.ratios.get(meter.0).into_iter().flatten().map(|(&key, ratio)| (key, ratio))
    }

    fn ratios_of(&mut self, name: &str) -> &mut BTreeMap<usize, Ratio> {
        self.ratios.entry(name.into()).or_default()
    }

    pub fn merge(&mut self, other: &Self) {
        for (name, ratios) in &other.ratios {
            let own = self.ratios_of(name);
            ratios.iter().for_each(|(&key, ratio)| own.entry(key).or_default().merge(ratio));
        }
        self.moves.merge(&other.moves);
        self.purses.merge(&other.purses);
    }
}

/// Where watchers count. A unit is a pair of games on the same dice, or a game with no twin.
/// Intervals are taken over units, so each is summed apart.
#[derive(Default)]
pub struct Notes {
    /// The units that have ended.
    pub meters: Meters,
    /// This unit's two totals, by meter and key.
    unit: Vec<(Meter, Vec<[f64; 2]>)>,
}

impl Notes {
    /// Adds to both totals of a ratio. `occasions` must be above 0.
    pub fn add(&mut self, meter: Meter, key: usize, amount: f64, occasions: f64) {
        let known = self.unit.iter().position(|&(other, _)| other == meter);
        let place = known.unwrap_or_else(|| {
            self.unit.push((meter, Vec::new()));
            self.unit.len() - 1
        });
        let sums = &mut self.unit[place].1;
        if sums.len() <= key {
            sums.resize(key + 1, [0.0; 2]);
        }
        sums[key][0] += amount;
        sums[key][1] += occasions;
    }

    /// One occasion on which something has this amount, or does or does not happen.
    pub fn count(&mut self, meter: Meter, amount: impl Into<f64>) {
        self.add(meter, 0, amount.into(), 1.0);
    }

    /// As [`Self::count`], for one of a meter's keys.
    pub fn count_for(&mut self, meter: Meter, key: impl Into<usize>, amount: impl Into<f64>) {
        self.add(meter, key.into(), amount.into(), 1.0);
    }

    pub fn end_unit(&mut self) {
        for (meter, sums) in self.unit.iter_mut().filter(|(_, sums)| !sums.is_empty()) {
            let ratios = self.meters.ratios_of(meter.0);
            for (key, [amount, occasions]) in sums.drain(..).enumerate() {
                if occasions > 0.0 {
                    ratios.entry(key).or_default().add(amount, occasions);
                }
            }
        }
    }
}
