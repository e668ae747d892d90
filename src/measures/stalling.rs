//! Telling from a study's games that experts stall.

use super::duel::DuelTallies;
use super::flaw::{Flaw, FlawKind};
use super::{balance, depth, pace, people};
use crate::stats::Sample;

/// Experts stall if their games are this many times as long as is usual, and surely longer.
const STALLING_RATIO: f64 = 1.2;
/// So they do if surely more than this share of their games never end.
const MOST_UNFINISHED: f64 = 0.01;

/// How long the expert's games are under Finkel's rules, given how long people's are. The ratio grows
/// with the pieces, from 1.07 with two to 1.28 with seven or nine.
fn usual_rolls(peoples: f64) -> f64 {
    peoples * (1.0 + peoples / 550.0).min(1.3)
}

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
        // The user's own strong and weak player may play a game of any length.
        let humans = self.of(depth::SAME_DICE).or(self.of(people::PEOPLE))?;
        let peoples = Sample::mean(&[humans.rolls()]);
        let usual = peoples.mapped(usual_rolls);
        let is_long = experts.value > STALLING_RATIO * usual.value && experts.low > usual.high;
        is_long.then(|| {
            format!(
                "Experts stall: they play {:.0} rolls where the bot “human” plays {:.0}.",
                experts.value, peoples.value
            )
        })
    }
}
