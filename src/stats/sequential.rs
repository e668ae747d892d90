//! The generalised sequential probability ratio test, over pairs of games.

/// Pairs by the first player's score in them: 0, 1/4, 1/2, 3/4 and 1.
pub type PairCounts = [u64; 5];

/// A test between two Elo gaps, with the chances of wrongly taking the higher (`alpha`) and the
/// lower (`beta`).
#[derive(Clone, Copy, Debug)]
pub struct Sequential {
    pub elo: [f64; 2],
    pub alpha: f64,
    pub beta: f64,
}

/// What an empty count stands as, so that any mean score is possible.
const EMPTY: f64 = 0.001;

pub fn elo_of(score: f64) -> f64 {
    400.0 * libm::log10(score / (1.0 - score))
}

pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-elo / 400.0))
}

/// The fewest games, an odd number, of which a player with this chance above 1/2 wins most with
/// that confidence.
pub fn match_length(chance: f64, confidence: f64) -> f64 {
    // Two more games change the result only from a lead or a deficit of one, and `tie` is the
    // chance of either's start.
    let mut games = 1.0;
    let mut wins = chance;
    let mut tie = chance * (1.0 - chance);
    while wins < confidence && games < 1e7 {
        wins += tie * (2.0 * chance - 1.0);
        games += 2.0;
        tie *= chance * (1.0 - chance) * 4.0 * games / (games + 1.0);
    }
    games
}

impl Sequential {
    /// The ratios at which the lower gap and the higher are taken.
    pub fn bounds(&self) -> [f64; 2] {
        [libm::log(self.beta / (1.0 - self.alpha)), libm::log((1.0 - self.beta) / self.alpha)]
    }

    /// The log of the ratio of the likeliest explanation under each gap. It needs no variance,
    /// which like bots lack.
    pub fn log_ratio(&self, counts: &PairCounts) -> f64 {
        let counts = counts.map(|count| (count as f64).max(EMPTY));
        let [lower, higher] = self.elo.map(|elo| shortfall(&counts, score_of(elo)));
        lower - higher
    }

    /// Whether the higher gap is taken, once either is.
    pub fn verdict(&self, counts: &PairCounts) -> Option<bool> {
        let ratio = self.log_ratio(counts);
        let [lower, upper] = self.bounds();
        (ratio <= lower || ratio >= upper).then_some(ratio >= upper)
    }
}

/// The log-likelihood that is lost by holding the mean score to `mean`. The likeliest chances are
/// then the observed ones divided by `1 + tilt × (score - mean)`, for the tilt that gives that
/// mean.
fn shortfall(counts: &[f64; 5], mean: f64) -> f64 {
    let gaps = || counts.iter().zip([0.0, 0.25, 0.5, 0.75, 1.0].map(|score: f64| score - mean));
    let mut low = -1.0 / (1.0 - mean);
    let mut high = 1.0 / mean;
    let mut tilt = 0.0;
    for _ in 0..200 {
        let terms = gaps().map(|(count, gap)| (count, gap / (1.0 + tilt * gap)));
        let (slope, bend) = terms.fold((0.0, 0.0), |(slope, bend), (count, term)| {
            (slope + count * term, bend + count * term * term)
        });
        if slope * slope < 1e-12 * bend {
            break;
        }
        *(if slope > 0.0 { &mut low } else { &mut high }) = tilt;
        // Newton's step, or the bracket's middle where that would leave it.
        tilt = Some(tilt + slope / bend)
            .filter(|&next| low < next && next < high)
            .unwrap_or((low + high) / 2.0);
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
                    counts
                        [if rng.chance(0.6) { 2 } else { 4 * usize::from(rng.chance(sweeps)) }] +=
                        1;
                    test.verdict(&counts)
                })
            };
            let wrong = (0..2000).filter(|_| play() != Some(truth)).count() as f64 / 2000.0;
            assert!((0.7 * allowed..1.2 * allowed).contains(&wrong), "{truth}: {wrong}");
        }
    }
}
