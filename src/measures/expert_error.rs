//! How far a trained expert's figures may be from those of perfect play. docs/performance.md says
//! how often the intervals hold them.
//!
//! `study/side_duels.rs` repeats the study on the check's smaller game with a trained and a perfect
//! expert. Any reading of the tallies is widened by how it differs there, so a new measure needs no
//! code for that.
//!
//! A rate allows for twice that difference. An amount allows for twice that times the ratio of the
//! two bots' regrets (1 to 5), and at least for 3% of itself for each point of regret. That
//! allowance and the sampling margin add up as squares.

use super::duel::DuelTallies;
use crate::stats::Estimate;

/// The error that a check shows is one draw from many, so an interval allows for this many times it.
const COVER: f64 = 2.0;
/// A smaller game can hide an error, so an amount is taken to be out by at least this many times
/// the expert's regret, as a share of itself.
const LEAST_ERROR_A_REGRET: f64 = 3.0;

impl DuelTallies {
    /// How much a figure differs between the trained and the perfect expert of the check's game.
    fn trial_error(&self, reading: impl Fn(&Self) -> Option<Estimate>) -> Option<f64> {
        let [trained, perfect] = self.trial.as_deref()?.each_ref().map(reading);
        Some((trained?.value - perfect?.value).abs())
    }

    /// An amount whose interval covers the expert's error too. That grows with the game.
    pub fn covered(&self, reading: impl Fn(&Self) -> Option<Estimate>) -> Option<Estimate> {
        let figure = reading(self)?;
        let Some(check) = self.check.filter(|_| self.trial.is_some()) else { return Some(figure) };
        let shown = COVER * check.error_growth() * self.trial_error(reading).unwrap_or(0.0);
        Some(figure.widened(shown.max(LEAST_ERROR_A_REGRET * check.regret * figure.value.abs())))
    }

    /// As [`Self::covered`], for a figure from 0 to 1, whose error is much the same in a larger game.
    pub fn covered_share(&self, reading: impl Fn(&Self) -> Option<Estimate>) -> Option<Estimate> {
        let wider = reading(self)?.widened(COVER * self.trial_error(reading).unwrap_or(0.0));
        Some(wider.mapped(|share| share.clamp(0.0, 1.0)))
    }
}
