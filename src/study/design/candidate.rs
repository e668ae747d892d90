//! A candidate, and what is known of it.

use std::collections::BTreeMap;

use super::space::Genes;
use crate::measures::{DuelTallies, MEASURES, Measure};
use crate::stats::Estimate;
use crate::study::Goal;
use crate::study::goal::Rank;
use crate::variant::Variant;

pub type Figures = BTreeMap<String, Estimate>;

/// A figure that could be anything.
pub const UNKNOWN: Estimate = Estimate { value: 0.0, low: f64::NEG_INFINITY, high: f64::INFINITY };

#[derive(Clone)]
pub struct Candidate {
    pub genes: Genes,
    pub variant: Variant,
    /// From the first screening, which all candidates have on the same dice.
    pub first: Figures,
    /// The best figure so far for each measure: a forecast, or from its latest games.
    pub known: Figures,
    /// The share of its latest games that reached the cap on rolls.
    pub unfinished: f64,
    /// The screenings that it has had.
    pub screenings: usize,
    /// Whether the expert has measured it.
    pub is_studied: bool,
    /// Whether that showed the game to be broken.
    pub has_flaw: bool,
}

impl Candidate {
    pub fn new(genes: Genes, variant: Variant) -> Self {
        Self {
            genes,
            variant,
            first: Figures::new(),
            known: Figures::new(),
            unfinished: 0.0,
            screenings: 0,
            is_studied: false,
            has_flaw: false,
        }
    }

    /// Whether it seems to meet the wants, with no flaw.
    pub fn is_fit(&self, goal: &Goal) -> bool {
        self.prospect(goal)[..2] == [0.0; 2]
    }

    pub fn prospect(&self, goal: &Goal) -> Rank {
        let figure =
            |name: &str| self.known.get(name).copied().or((!self.is_studied).then_some(UNKNOWN));
        // A forecast is taken optimistically, so that little-known candidates get studied.
        let is_forecast = !self.is_studied && !self.first.contains_key(&goal.figure);
        goal.prospect(figure, self.unfinished, self.has_flaw, is_forecast.into())
    }
}

pub fn figures(duels: &DuelTallies, is_wanted: impl Fn(&Measure) -> bool) -> Figures {
    let wanted = MEASURES.iter().filter(|measure| is_wanted(measure));
    wanted.filter_map(|measure| Some((measure.name.into(), measure.of(duels)?))).collect()
}

/// The best first. Equals keep their order.
pub fn sort<T>(items: &mut [T], rank: impl Fn(&T) -> Rank) {
    // A float's bits order as it does once the negative ones are turned round.
    let ordered = |number: f64| {
        let bits = (number + 0.0).to_bits() as i64;
        if bits < 0 { bits ^ i64::MAX } else { bits }
    };
    items.sort_by_cached_key(|item| rank(item).map(ordered));
}

/// Up to `count` of some candidates, which are sorted best first. Among those that meet the wants,
/// a lesser one that differs in two knobs from those before it goes ahead of a near copy.
pub fn varied<'a>(sorted: &[&'a Candidate], goal: &Goal, count: usize) -> Vec<&'a Candidate> {
    let mut chosen: Vec<&Candidate> = sorted.first().copied().into_iter().collect();
    for (must_meet, least_distance) in [(true, 2), (true, 1), (false, 2), (false, 1), (false, 0)] {
        for &candidate in sorted.iter().filter(|candidate| !must_meet || candidate.is_fit(goal)) {
            let differs = |other: &&Candidate| {
                !std::ptr::eq(*other, candidate)
                    && other.genes.distance(&candidate.genes) >= least_distance
            };
            if chosen.len() < count && chosen.iter().all(differs) {
                chosen.push(candidate);
            }
        }
    }
    chosen
}
