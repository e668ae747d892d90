//! Telling from a study's games that experts stall.

use super::duel::DuelTallies;
use super::flaw::{Flaw, FlawKind};
use super::{balance, pace, people};

/// Under Finkel's rules, the expert's games are up to this many times as long as people's.
const USUAL_RATIO: f64 = 1.15;
/// Experts stall if theirs are this many times as long, and surely longer than usual.
const STALLING_RATIO: f64 = 1.3;
/// So they do if surely more than this share of their games never end.
const MOST_UNFINISHED: f64 = 0.01;

impl DuelTallies {
    pub fn flaws(&self) -> Vec<Flaw> {
        let stalling = self.stalling().map(|text| Flaw { kind: FlawKind::Stalling, text });
        stalling.into_iter().chain(self.rule_flaws.iter().cloned()).collect()
    }

    /// The expert's own error is left out of this, since a bot that plays too long a game is no
    /// likelier than one that plays too short a one.
    fn stalling(&self) -> Option<String> {
        let unfinished = balance::UNFINISHED.sampled(self)?;
        if unfinished.low > MOST_UNFINISHED {
            return Some(format!(
                "Experts stall: {:.0}% of their games reach the cap on rolls.",
                100.0 * unfinished.value
            ));
        }
        let experts = pace::ROLLS_MEAN.sampled(self)?;
        let peoples = people::ROLLS_MEAN.sampled(self)?;
        let is_long = experts.value > STALLING_RATIO * peoples.value
            && experts.low > USUAL_RATIO * peoples.high;
        is_long.then(|| {
            format!(
                "Experts stall: they play {:.0} rolls where people play {:.0}.",
                experts.value, peoples.value
            )
        })
    }
}
