//! The generalised sequential probability ratio test (SPRT), over pairs of games.

/// The pentanomial counts: how many pairs gave the first player a score of 0, 1/4, 1/2, 3/4 and 1.
pub type PairCounts = [u64; 5];

/// An SPRT between two Elo gaps. `alpha` is the chance of wrongly accepting the higher gap, and
/// `beta` that of wrongly accepting the lower.
#[derive(Clone, Copy, Debug)]
pub struct Sequential {
    pub elo: [f64; 2],
    pub alpha: f64,
    pub beta: f64,
}

/// Stands in for a count of 0, so that every mean score has some likelihood.
const PSEUDO_COUNT: f64 = 0.001;
const MAX_NEWTON_STEPS: usize = 200;

pub fn elo_of(score: f64) -> f64 {
    400.0 * libm::log10(score / (1.0 - score))
}

pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-elo / 400.0))
}

/// The shortest match, of an odd number of games, that a player wins with probability `confidence`
/// if it wins each game with `chance`, which is above 1/2.
pub fn match_length(chance: f64, confidence: f64) -> f64 {
    // Two more games change the winner only of a match that was decided by one game. `tie_chance`
    // is the chance of a tie after `games + 1` games, halved.
    let mut games = 1.0;
    let mut wins = chance;
    let mut tie_chance = chance * (1.0 - chance);
    while wins < confidence && games < 1e7 {
        wins += tie_chance * (2.0 * chance - 1.0);
        games += 2.0;
        tie_chance *= chance * (1.0 - chance) * 4.0 * games / (games + 1.0);
    }
    games
}

impl Sequential {
    /// The log-likelihood ratios at which the lower gap and the higher gap are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [libm::log(self.beta / (1.0 - self.alpha)), libm::log((1.0 - self.beta) / self.alpha)]
    }

    /// The log-likelihood ratio, with the likelihood maximised under each gap. Unlike the normal
    /// approximation it needs no variance, which is 0 between bots that play alike.
    pub fn log_ratio(&self, counts: &PairCounts) -> f64 {
        let counts = counts.map(|count| (count as f64).max(PSEUDO_COUNT));
        let [lower, higher] = self.elo.map(|elo| log_likelihood_loss(&counts, score_of(elo)));
        lower - higher
    }

    /// Whether the higher gap is accepted, or `None` while the test goes on.
    pub fn verdict(&self, counts: &PairCounts) -> Option<bool> {
        let ratio = self.log_ratio(counts);
        let [lower, upper] = self.bounds();
        (ratio <= lower || ratio >= upper).then_some(ratio >= upper)
    }
}

/// The log-likelihood that is lost by holding the mean score to `mean`. The likeliest chances are
/// then the observed ones divided by `1 + tilt × (score - mean)`, for the tilt that gives that
/// mean.
fn log_likelihood_loss(counts: &[f64; 5], mean: f64) -> f64 {
    let gaps = || counts.iter().zip([0.0, 0.25, 0.5, 0.75, 1.0].map(|score: f64| score - mean));
    let mut low = -1.0 / (1.0 - mean);
    let mut high = 1.0 / mean;
    let mut tilt = 0.0;
    for _ in 0..MAX_NEWTON_STEPS {
        let mut gradient = 0.0;
        let mut curvature = 0.0;
        for (count, gap) in gaps() {
            let term = gap / (1.0 + tilt * gap);
            gradient += count * term;
            curvature += count * term * term;
        }
        if gradient * gradient < 1e-12 * curvature {
            break;
        }
        if gradient > 0.0 {
            low = tilt;
        } else {
            high = tilt;
        }
        // Take Newton's step, or bisect where that step would leave the bracket.
        let next = tilt + gradient / curvature;
        tilt = if low < next && next < high { next } else { (low + high) / 2.0 };
    }
    gaps().map(|(count, gap)| count * libm::log1p(tilt * gap)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn ratios_are_those_of_fastchess() {
        for (counts, elo, expected) in [
            ([223, 9863, 21279, 10037, 246], [0.5, 2.5], -3.07),
            ([871, 26175, 55983, 26678, 821], [0.0, 2.0], -4.98),
        ] {
            let ratio = Sequential { elo, alpha: 0.05, beta: 0.05 }.log_ratio(&counts);
            assert!((ratio - expected).abs() < 0.01, "{ratio}");
        }
    }

    #[test]
    fn match_lengths_are_those_of_the_binomial_distribution() {
        // At 0.8, the majority of 5 games has 0.9421 and that of 7 has 0.9667. At 0.6, 65 have
        // 0.9490 and 67 have 0.9515.
        assert_eq!([0.96, 0.8, 0.6].map(|chance| match_length(chance, 0.95)), [1.0, 7.0, 67.0]);
    }

    #[test]
    fn wrong_verdicts_are_as_rare_as_asked() {
        let test = Sequential { elo: [0.0, 30.0], alpha: 0.05, beta: 0.1 };
        let mut rng = Rng::new(4);
        for (truth, allowed) in [(false, test.alpha), (true, test.beta)] {
            // Six pairs in ten are split, as they are on shared dice.
            let sweeps = (score_of(test.elo[usize::from(truth)]) - 0.3) / 0.4;
            let mut play = || {
                let mut counts = [0; 5];
                std::iter::repeat(()).find_map(|()| {
                    let score =
                        if rng.chance(0.6) { 2 } else { 4 * usize::from(rng.chance(sweeps)) };
                    counts[score] += 1;
                    test.verdict(&counts)
                })
            };
            let wrong = (0..2000).filter(|_| play() != Some(truth)).count() as f64 / 2000.0;
            assert!((0.7 * allowed..1.2 * allowed).contains(&wrong), "{truth}: {wrong}");
        }
    }
}
