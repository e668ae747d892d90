//! Bradley-Terry ratings on the Elo scale.

use super::matrix::{Cholesky, Matrix, dot};
use super::{Estimate, Sample};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// Wins credited to both sides of each meeting: one drawn game. It keeps ratings finite at 0% and
/// 100%.
const PRIOR: f64 = 0.5;
const MAX_NEWTON_STEPS: usize = 200;
/// The fit stops once no logit moves by this much.
const TOLERANCE: f64 = 1e-10;

/// All the games between two players.
#[derive(Clone, Debug)]
pub struct HeadToHead {
    pub players: [usize; 2],
    /// For each way that an independent unit of games can end: each player's wins in it, and how
    /// often it came.
    pub units: Vec<([f64; 2], f64)>,
}

impl HeadToHead {
    fn wins(&self, side: usize) -> f64 {
        PRIOR + self.units.iter().map(|(wins, times)| wins[side] * times).sum::<f64>()
    }

    /// The first player's chance of winning a game.
    fn expected(&self, logits: &[f64]) -> f64 {
        1.0 / (1.0 + libm::exp(logits[self.players[1]] - logits[self.players[0]]))
    }

    /// The Fisher information about the difference between the two logits.
    fn information(&self, expected: f64) -> f64 {
        (self.wins(0) + self.wins(1)) * expected * (1.0 - expected)
    }

    /// The observed variance of the first player's wins beyond those expected, plus the prior's.
    fn score_variance(&self, expected: f64) -> f64 {
        let surplus =
            self.units.iter().map(|&([won, lost], times)| (won - (won + lost) * expected, times));
        Sample::of(surplus).scatter() + PRIOR
    }
}

/// Fitted ratings. Intervals are the sandwich estimate over units.
pub struct Ratings {
    logits: Vec<f64>,
    information: Option<Cholesky>,
    score_variance: Matrix,
}

fn solve(factors: &Option<Cholesky>, target: &[f64]) -> Vec<f64> {
    factors.as_ref().map_or(vec![0.0; target.len()], |factors| factors.solve(target))
}

impl Ratings {
    /// A player's rating less the other's, or less the mean if there is no other.
    pub fn gap(&self, player: usize, other: Option<usize>) -> Estimate {
        let count = self.logits.len();
        let origin =
            |each: usize| other.map_or(1.0 / count as f64, |other| f64::from(each == other));
        let contrast: Vec<f64> =
            (0..count).map(|each| f64::from(each == player) - origin(each)).collect();
        let influence = solve(&self.information, &contrast);
        let variance = dot(&influence, &self.score_variance.times(&influence));
        Estimate::normal(dot(&contrast, &self.logits), variance).scaled(ELO_PER_LOGIT)
    }
}

/// The share of games that a player wins against one who is rated this much lower.
pub fn expected_score(gap: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-gap / ELO_PER_LOGIT))
}

/// The ratings of `count` players, all of whom the meetings must connect.
pub fn ratings(count: usize, meetings: &[HeadToHead]) -> Ratings {
    let mut logits = vec![0.0; count];
    // Only differences are determined. Pinning player 0 makes the information matrix invertible.
    let factors = |logits: &[f64]| {
        let mut information =
            laplacian(count, meetings, |meeting| meeting.information(meeting.expected(logits)));
        information[(0, 0)] += 1.0;
        information.cholesky()
    };
    for _ in 0..MAX_NEWTON_STEPS {
        let mut gradient = vec![0.0; count];
        for meeting in meetings {
            let surplus =
                meeting.wins(0) - (meeting.wins(0) + meeting.wins(1)) * meeting.expected(&logits);
            gradient[meeting.players[0]] += surplus;
            gradient[meeting.players[1]] -= surplus;
        }
        let step = solve(&factors(&logits), &gradient);
        let longest = step.iter().fold(0.0_f64, |longest, part| longest.max(part.abs()));
        // Newton's step overshoots where results are lopsided, unless it is kept short.
        logits.iter_mut().zip(&step).for_each(|(logit, part)| *logit += part / longest.max(1.0));
        if longest < TOLERANCE {
            break;
        }
    }
    let score_variance =
        laplacian(count, meetings, |meeting| meeting.score_variance(meeting.expected(&logits)));
    Ratings { information: factors(&logits), logits, score_variance }
}

/// The Laplacian of the meetings under these weights.
fn laplacian(count: usize, meetings: &[HeadToHead], weight: impl Fn(&HeadToHead) -> f64) -> Matrix {
    let mut matrix = Matrix::zeros(count);
    for meeting in meetings {
        let [a, b] = meeting.players;
        let weight = weight(meeting);
        matrix[(a, a)] += weight;
        matrix[(b, b)] += weight;
        matrix[(a, b)] -= weight;
        matrix[(b, a)] -= weight;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    fn ratings(count: usize, meetings: &[HeadToHead], anchor: Option<usize>) -> Vec<Estimate> {
        let fitted = super::ratings(count, meetings);
        (0..count).map(|player| fitted.gap(player, anchor)).collect()
    }

    fn singles(players: [usize; 2], won: f64, lost: f64) -> HeadToHead {
        HeadToHead { players, units: vec![([1.0, 0.0], won), ([0.0, 1.0], lost)] }
    }

    #[test]
    fn odds_of_ten_to_one_are_400_points() {
        let meetings = [singles([0, 1], 1e7, 1e6)];
        assert!((ratings(2, &meetings, Some(1))[0].value - 400.0).abs() < 0.01);
        assert!((ratings(2, &meetings, None)[1].value + 200.0).abs() < 0.01);
    }

    #[test]
    fn clean_sweeps_and_no_results_stay_finite() {
        let rated = ratings(
            3,
            &[singles([0, 1], 1e9, 0.0), singles([0, 2], 1e9, 0.0), singles([1, 2], 0.0, 0.0)],
            Some(2),
        );
        assert!(rated.iter().all(|rating| rating.low.is_finite() && rating.high.is_finite()));
        assert!(
            rated[0].low > 2000.0 && rated[0].high > rated[0].value && rated[1].value.abs() < 0.01,
            "{rated:?}"
        );
    }

    #[test]
    fn intervals_cover_the_true_ratings_when_a_pair_shares_its_luck() {
        let truth = [0.0, 100.0, 300.0];
        let mut rng = Rng::new(9);
        let covered = (0..1000).filter(|_| {
            let meetings = [[0, 1], [0, 2], [1, 2]].map(|[a, b]| {
                let chance = 1.0 / (1.0 + 10_f64.powf((truth[b] - truth[a]) / 400.0));
                // Both games of a pair go the same way, so intervals over games would be too narrow
                // by a root of 2.
                let won = (0..300).filter(|_| rng.chance(chance)).count() as f64;
                HeadToHead {
                    players: [a, b],
                    units: vec![([2.0, 0.0], won), ([0.0, 2.0], 300.0 - won)],
                }
            });
            let rating = ratings(3, &meetings, Some(0))[2];
            (rating.low..=rating.high).contains(&truth[2])
        });
        assert!((930..=970).contains(&covered.count()));
    }
}
