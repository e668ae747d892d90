//! The games that a study plays on one variant.

use serde::{Deserialize, Serialize};

use super::Plan;
use crate::analysis::Lens;
use crate::cache::Cache;
use crate::error::Result;
use crate::game::Objective;
use crate::progress::Progress;
use crate::rng::Key;
use crate::stats::{Estimate, Sample, elo_of};
use crate::strategy::{Judge, Player};
use crate::tournament::{BLUNDER_RATES, Duel, Tally, play_all};
use crate::variant::Variant;

/// The ledger's players: the yardstick at these blunder rates.
pub const LEVELS: [(&str, f64); 3] = [("novice", 1.0), ("casual", 0.2), ("expert", 0.0)];
const LEDGER_PAIRINGS: [[usize; 2]; 6] = [[0, 0], [1, 0], [1, 1], [2, 0], [2, 1], [2, 2]];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Survey {
    /// Light's chance, where it is solved.
    pub solved: Option<f64>,
    /// The yardstick against itself, watched in detail.
    pub self_play: Tally,
    /// The yardstick against its blundering self, by blunder rate.
    pub curve: Vec<(f64, Tally)>,
    /// Each blunder rate against the next.
    pub gaps: Vec<Tally>,
    /// By the two players' places in [`LEVELS`].
    pub ledger: Vec<([usize; 2], Tally)>,
    /// With betting, a bot that plays for counters against the yardstick.
    pub for_counters: Option<Tally>,
}

impl Survey {
    pub fn make(plan: &Plan, variant: &Variant, cache: &Cache, stage: &str, progress: &dyn Progress) -> Result<Self> {
        let (rules, judge) = (variant.rules(), plan.yardstick.judge(variant, cache, progress)?);
        let for_counters =
            (rules.counters() > 0).then(|| plan.yardstick.learn(variant, Objective::Counters, cache, progress));
        let (for_counters, yardstick) = (for_counters.transpose()?, Player::from(judge.clone()));
        // Dice do not depend on the variant, so that equal rules give equal figures.
        let duel = |name: &str, rates: [f64; 2]| Duel {
            rules,
            players: rates.map(|rate| yardstick.blundering(rate)),
            key: Key::new(plan.seed, &["study", name, &format!("{rates:?}")]),
            paired: rates[0] != rates[1],
            games: plan.games,
            max_rolls: plan.max_rolls,
            lens: None,
        };
        let lens = |detailed: bool| {
            Some(Lens { judge: judge.clone(), detailed, for_counters: for_counters.clone().filter(|_| detailed) })
        };
        let few = (plan.games / 8).max(4).next_multiple_of(2);
        let mut duels = vec![Duel { lens: lens(true), ..duel("self", [0.0; 2]) }];
        duels.extend(BLUNDER_RATES.map(|rate| Duel { paired: true, ..duel("curve", [0.0, rate]) }));
        duels.extend(BLUNDER_RATES.array_windows().map(|&rates| duel("gap", rates)));
        let levels = |pairing: [usize; 2]| pairing.map(|level| LEVELS[level].1);
        duels.extend(LEDGER_PAIRINGS.map(|pairing| Duel {
            games: few,
            lens: lens(false),
            ..duel("ledger", levels(pairing))
        }));
        duels.extend(for_counters.iter().map(|judge| Duel {
            players: [judge.clone().into(), yardstick.clone()],
            paired: true,
            ..duel("counters", [0.0; 2])
        }));
        progress.begin(stage, duels.iter().map(|duel| duel.games).sum(), "games");
        let mut tallies = play_all(&duels, progress, None)?.into_iter();
        Ok(Self {
            solved: if let Judge::Table(solution) = &judge { Some(solution.start_value()) } else { None },
            self_play: tallies.next().unwrap_or_default(),
            curve: BLUNDER_RATES.into_iter().zip(&mut tallies).collect(),
            gaps: tallies.by_ref().take(BLUNDER_RATES.len() - 1).collect(),
            ledger: LEDGER_PAIRINGS.into_iter().zip(&mut tallies).collect(),
            for_counters: tallies.next(),
        })
    }

    /// The yardstick's win rate by its opponent's blunder rate.
    pub fn skill_curve(&self) -> Vec<(f64, Estimate)> {
        self.curve.iter().map(|(rate, tally)| (*rate, Sample::rate(&[tally.scores(0)]))).collect()
    }

    /// The sum of the gaps between neighbouring blunder rates. One gap from 0 to 1 would be too near 100% to measure.
    pub fn skill_elo(&self) -> Estimate {
        let gaps = self.gaps.iter().map(|tally| {
            let margin = 0.5 / (tally.total(|seating| seating.games) + 1) as f64;
            Sample::rate(&[tally.points(0)]).mapped(|score| elo_of(score.clamp(margin, 1.0 - margin)))
        });
        Estimate::sum(gaps)
    }

    /// The expert against the casual player, the pairing that single figures of luck are given for.
    pub fn reference(&self) -> Option<(&Tally, &Tally)> {
        let curve = self.curve.iter().find(|(rate, _)| *rate == LEVELS[1].1)?;
        Some((&curve.1, &self.ledger.iter().find(|(pairing, _)| *pairing == [2, 1])?.1))
    }

    pub fn games(&self) -> impl Iterator<Item = &Tally> {
        let lists = self
            .curve
            .iter()
            .map(|(_, tally)| tally)
            .chain(&self.gaps)
            .chain(self.ledger.iter().map(|(_, tally)| tally));
        lists.chain([&self.self_play]).chain(&self.for_counters)
    }
}
