//! Putting the bots of a round robin on one scale of ratings.

use super::results::PairingTally;
use crate::measures::wins::ADJUSTED_WINS;
use crate::stats::{self, Estimate, HeadToHead, Ratings};

/// An exact chance stands as this many games, which is as far as the solver's error allows.
const EXACT_GAMES: f64 = 1e6;

pub struct Scale {
    /// The bots that games connect. A stopped run may have others, which cannot be compared with them.
    rated: Vec<usize>,
    ratings: Ratings,
    is_exact: bool,
}

impl Scale {
    pub fn new(pairings: &[PairingTally], bots: usize) -> Self {
        let played: Vec<&PairingTally> =
            pairings.iter().filter(|pairing| pairing.is_known()).collect();
        let rated = largest_group(&played, bots);
        let meeting = |pairing: &&PairingTally| {
            let [first, second] = pairing.bots.map(|bot| rated.binary_search(&bot).ok());
            (first != second)
                .then_some(HeadToHead { players: [first?, second?], units: units(pairing) })
        };
        let meetings: Vec<HeadToHead> = played.iter().filter_map(meeting).collect();
        let is_exact = pairings.iter().all(|pairing| pairing.exact.is_some());
        Self { ratings: stats::ratings(rated.len().max(1), &meetings), rated, is_exact }
    }

    pub fn has(&self, bot: usize) -> bool {
        self.rated.contains(&bot)
    }

    /// A bot's rating less the other's, or less the mean. `None` unless both are on the scale.
    pub fn gap(&self, bot: usize, other: Option<usize>) -> Option<Estimate> {
        let place = |bot: usize| self.rated.binary_search(&bot);
        let gap = self.ratings.gap(place(bot).ok()?, other.map(place).transpose().ok()?);
        Some(if self.is_exact { Estimate::exact(gap.value) } else { gap })
    }
}

/// The most bots that these pairings connect, ascending.
fn largest_group(played: &[&PairingTally], bots: usize) -> Vec<usize> {
    let mut groups: Vec<usize> = (0..bots).collect();
    for pairing in played {
        let [kept, joining] = pairing.bots.map(|bot| groups[bot]);
        groups.iter_mut().filter(|group| **group == joining).for_each(|group| *group = kept);
    }
    let members = |group: usize| (0..bots).filter(|&bot| groups[bot] == group).collect::<Vec<_>>();
    let mut candidates: Vec<usize> = played.iter().map(|pairing| groups[pairing.bots[0]]).collect();
    candidates.dedup();
    candidates.into_iter().map(members).max_by_key(Vec::len).unwrap_or_default()
}

/// The best results that the pairing has: exact, luck-adjusted, or plain.
fn units(pairing: &PairingTally) -> Vec<([f64; 2], f64)> {
    match (pairing.exact_score(0), [0, 1].map(|side| pairing.tally.adjusted(ADJUSTED_WINS, side))) {
        (Some(score), _) => vec![([score, 1.0 - score], EXACT_GAMES)],
        // An adjusted mean can stray below 0, which a rating could not fit.
        (_, [Some([low, high]), Some([other_low, other_high])])
            if (low.0 + high.0).min(other_low.0 + other_high.0) > 0.0 =>
        {
            vec![
                ([2.0 * low.0, 2.0 * other_high.0], low.1),
                ([2.0 * high.0, 2.0 * other_low.0], high.1),
            ]
        }
        _ => pairing.tally.unit_wins().collect(),
    }
}
