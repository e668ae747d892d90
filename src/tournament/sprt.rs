//! A match that goes on until a sequential test decides it.

use rayon::prelude::*;

use super::{DEFAULT_SEED, Duel, MAX_GAMES, check_max_rolls, setters};
use crate::error::{Error, Result};
use crate::game::Seat;
use crate::host::on_threads;
use crate::progress::{Progress, check_cancelled};
use crate::rng::Key;
use crate::sim::DEFAULT_MAX_ROLLS;
use crate::stats::{Estimate, PairCounts, Sample, Sequential, elo_of};
use crate::store::Cache;
use crate::strategy::{Player, Strategy};
use crate::variant::Variant;

/// Tests whether a challenger is stronger than another bot, by a sequential probability ratio test
/// (SPRT).
///
/// ```
/// use urlab::{SprtMatch, Strategy, Variant};
///
/// let [challenger, holder] = [Strategy::load("greedy")?, Strategy::load("random")?];
/// let result = SprtMatch::new(&Variant::load("finkel")?, &challenger, &holder).run()?;
/// assert_eq!(result.passes(), Some(true));
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SprtMatch {
    variant: Variant,
    strategies: [Strategy; 2],
    test: Sequential,
    max_games: u64,
    seed: u64,
    max_rolls: u32,
    threads: Option<usize>,
    cache: Cache,
}

impl SprtMatch {
    /// A test of a gap of 5 Elo against none, with a 5% chance of each kind of error.
    pub fn new(variant: &Variant, challenger: &Strategy, holder: &Strategy) -> Self {
        Self {
            variant: variant.clone(),
            strategies: Strategy::told_apart([challenger.clone(), holder.clone()])
                .try_into()
                .expect("two went in"),
            test: Sequential { elo: [0.0, 5.0], alpha: 0.05, beta: 0.05 },
            max_games: 2_000_000,
            seed: DEFAULT_SEED,
            max_rolls: DEFAULT_MAX_ROLLS,
            threads: None,
            cache: Cache::default(),
        }
    }

    /// The Elo gap that counts as no better, and the one that counts as better.
    pub fn elo(mut self, no_better: f64, better: f64) -> Self {
        self.test.elo = [no_better, better];
        self
    }

    /// The chance of a pass at the lower gap, and of a fail at the higher.
    pub fn risks(mut self, alpha: f64, beta: f64) -> Self {
        self.test = Sequential { alpha, beta, ..self.test };
        self
    }

    setters! {
        /// It gives up without a verdict after this many games. The default is 2 million.
        max_games(games: u64) => max_games;

        /// The seed of all dice and all bots' draws. The default is 1.
        seed(seed: u64) => seed;

        /// A game counts as half a win after this many rolls. The default is 100,000.
        max_rolls(max_rolls: u32) => max_rolls;

        /// How many threads play. The default, and 0, is one for each core.
        threads(threads: usize) => threads;

        /// Where tables and trained bots are kept: a folder, or any [`Cache`].
        cache(cache: impl Into<Cache>) => cache;
    }

    /// Plays until there is a verdict.
    ///
    /// # Errors
    /// If a setting is out of range, or a bot cannot be made ready.
    pub fn run(&self) -> Result<MatchResult> {
        self.run_with(&())
    }

    /// As [`Self::run`], reporting progress.
    ///
    /// # Errors
    /// As [`Self::run`], or if it is cancelled.
    pub fn run_with(&self, progress: &dyn Progress) -> Result<MatchResult> {
        self.check()?;
        on_threads(self.threads, || {
            let player = |bot: usize| {
                Player::new(&self.strategies[bot], &self.variant, &self.cache, progress)
            };
            let players = [player(0)?, player(1)?];
            let key = Key::new(self.seed, &["match"]);
            let games = self.max_games.next_multiple_of(2);
            let duel = Duel::new(self.variant.rules(), players, key, games, self.max_rolls);
            progress.begin_at_most("Playing", duel.games, "games");
            let mut result = MatchResult::new(self.test);
            result.play(&duel, progress)?;
            result.fault_reports = duel.players.iter().flat_map(Player::fault_reports).collect();
            result.stopped = duel.halt();
            Ok(result)
        })
    }

    fn check(&self) -> Result<()> {
        let Sequential { elo: [no_better, better], alpha, beta } = self.test;
        if !(-1000.0 <= no_better && no_better < better && better <= 1000.0) {
            return Err(Error::input(
                "the first Elo gap must be below the second, and both from -1000 to 1000",
            ));
        }
        if ![alpha, beta].iter().all(|&risk| risk > 0.0 && risk < 0.5) {
            return Err(Error::input("each chance of an error must be above 0 and below 0.5"));
        }
        if !(1..=MAX_GAMES).contains(&self.max_games) {
            return Err(Error::input("a match must have from 1 to 10¹² games"));
        }
        check_max_rolls(self.max_rolls)
    }
}

/// How an [`SprtMatch`] ended.
#[derive(Clone, Debug)]
pub struct MatchResult {
    pub(crate) test: Sequential,
    pub(crate) counts: PairCounts,
    verdict: Option<bool>,
    pub(crate) unfinished: u64,
    /// The games that each bot lost by a fault.
    pub(crate) faults: [u64; 2],
    pub(crate) fault_reports: Vec<String>,
    stopped: Option<String>,
}

impl MatchResult {
    fn new(test: Sequential) -> Self {
        Self {
            test,
            counts: PairCounts::default(),
            verdict: None,
            unfinished: 0,
            faults: [0; 2],
            fault_reports: Vec::new(),
            stopped: None,
        }
    }

    /// Pairs are played ahead on all threads, but tested one by one in order, so it always stops at
    /// the same pair.
    fn play(&mut self, duel: &Duel<'_>, progress: &dyn Progress) -> Result<()> {
        let mut chunks = duel.chunks(0..duel.units());
        loop {
            check_cancelled(progress)?;
            // Waves grow with the match, so that little is played in vain.
            let each = (self.pairs() / 2000).clamp(2, 16) as usize;
            let wave: Vec<_> = chunks.by_ref().take(each * rayon::current_num_threads()).collect();
            let played: Vec<_> =
                wave.into_par_iter().with_max_len(1).map(|units| duel.play(units)).collect();
            for (first, second) in
                played.iter().flat_map(|played| played.seatings[0].iter().zip(&played.seatings[1]))
            {
                let mut score = 0;
                for (game, seat) in [first, second].into_iter().zip(Seat::BOTH) {
                    score += game.winner.map_or(1, |winner| 2 * usize::from(winner == seat));
                    self.unfinished += u64::from(game.winner.is_none());
                    self.faults[usize::from(game.winner == Some(seat))] += u64::from(game.forfeit);
                }
                self.counts[score] += 1;
                self.verdict = self.test.verdict(&self.counts);
                if self.verdict.is_some() {
                    return Ok(());
                }
            }
            progress.advance(played.iter().map(|played| 2 * played.seatings[0].len() as u64).sum());
            if played.is_empty() || duel.halt().is_some() {
                return Ok(());
            }
        }
    }

    /// Whether the higher Elo gap was accepted. `None` if the games ran out first.
    pub fn passes(&self) -> Option<bool> {
        self.verdict
    }

    /// The games that counted.
    pub fn games(&self) -> u64 {
        2 * self.pairs()
    }

    /// Why it ended early, if an outside bot faulted too often.
    pub fn stopped(&self) -> Option<&str> {
        self.stopped.as_deref()
    }

    fn pairs(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The challenger's score, with an unfinished game as half a win.
    pub fn score(&self) -> Estimate {
        Sample::rate(&[Sample::of(
            (0..)
                .zip(self.counts)
                .map(|(quarters, pairs)| (f64::from(quarters) / 4.0, pairs as f64)),
        )])
    }

    /// The challenger's Elo gap, which stopping early tends to exaggerate. It is kept finite as if
    /// half a game more had gone each way.
    pub fn elo(&self) -> Estimate {
        let margin = 0.5 / (2 * self.pairs() + 1) as f64;
        self.score().mapped(|score| elo_of(score.clamp(margin, 1.0 - margin)))
    }
}
