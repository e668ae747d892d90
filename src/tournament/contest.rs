//! A match that goes on until a sequential test decides it.

use rayon::prelude::*;

use super::duel::Duel;
use crate::game::Seat;
use crate::progress::Progress;
use crate::stats::{Estimate, PairCounts, Sample, Sequential, elo_of};

#[derive(Clone, Debug, Default)]
pub struct Contest {
    pub counts: PairCounts,
    /// Whether the higher Elo gap was taken. `None` if the games ran out first.
    pub verdict: Option<bool>,
    pub unfinished: u64,
    pub faults: [u64; 2],
}

impl Contest {
    /// Pairs are played ahead on all threads, but tested one by one in order, so it always stops at the same pair.
    pub fn play(duel: &Duel<'_>, test: &Sequential, progress: &dyn Progress) -> Self {
        let (mut contest, mut chunks) = (Self::default(), duel.chunks(0..duel.units()));
        loop {
            // Waves grow with the match, so that little is played in vain.
            let each = (contest.pairs() / 2000).clamp(2, 16) as usize;
            let wave: Vec<_> = chunks.by_ref().take(each * rayon::current_num_threads()).collect();
            let played: Vec<_> = wave.into_par_iter().with_max_len(1).map(|units| duel.play(units)).collect();
            for (first, second) in played.iter().flat_map(|played| played.seatings[0].iter().zip(&played.seatings[1])) {
                let mut score = 0;
                for (game, seat) in [first, second].into_iter().zip(Seat::BOTH) {
                    score += game.winner.map_or(1, |winner| 2 * usize::from(winner == seat));
                    contest.unfinished += u64::from(game.winner.is_none());
                    contest.faults[usize::from(game.winner == Some(seat))] += u64::from(game.forfeit);
                }
                contest.counts[score] += 1;
                contest.verdict = test.verdict(&contest.counts);
                if contest.verdict.is_some() {
                    return contest;
                }
            }
            progress.advance(played.iter().map(|played| 2 * played.seatings[0].len() as u64).sum());
            if played.is_empty() || duel.halt().is_some() {
                return contest;
            }
        }
    }

    pub fn pairs(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The first player's, with an unfinished game as half a win.
    pub fn score(&self) -> Estimate {
        Sample::rate(&[Sample::of(
            (0..).zip(self.counts).map(|(quarters, pairs)| (f64::from(quarters) / 4.0, pairs as f64)),
        )])
    }

    /// Kept finite as if half a game more had gone each way.
    pub fn elo(&self) -> Estimate {
        let margin = 0.5 / (2 * self.pairs() + 1) as f64;
        self.score().mapped(|score| elo_of(score.clamp(margin, 1.0 - margin)))
    }
}
