//! Finding the best rules of thumb for a variant, against the costs that an expert gives.
//!
//! Copying the expert is no way to tune, since a bot meets other positions than the expert does. So
//! each search learns from the bot's own games, starts from several points, and keeps what does
//! best on fresh dice.

mod tips;
mod tuner;
mod weights;

pub use tuner::{Example, TunedBot, TunedTip, Tuner};

use crate::error::Result;
use crate::game::Rules;
use crate::progress::{Progress, check_cancelled};
use crate::stats::Estimate;
use crate::strategy::{CATALOGUE, Decision, Expert, Kind, Player, Strategy, Trials};

/// What a search learns from: games against an expert.
#[derive(Clone, Copy)]
pub struct Practice<'a> {
    pub rules: &'a Rules,
    pub expert: &'a Expert,
    pub seed: u64,
    /// The rolls of each round's games.
    pub rolls: u64,
    pub max_rolls: u32,
    pub progress: &'a dyn Progress,
}

impl Practice<'_> {
    fn trials<'a>(&'a self, name: &'a str, rolls: u64) -> Trials<'a> {
        let Self { rules, expert, seed, max_rolls, .. } = *self;
        Trials { rules, opponent: expert, name, seed, rolls, max_rolls }
    }

    /// A round of a bot's decisions in which the choice matters. The name keys the dice.
    fn decisions(&self, bot: &Player, name: &str) -> Result<Vec<Decision>> {
        /// A solved table's values are no finer than this.
        const LEAST_COST: f64 = 1e-6;
        check_cancelled(self.progress)?;
        let mut decisions = self.trials(name, self.rolls).decisions(bot);
        decisions.retain(|decision| decision.costs.iter().any(|&cost| cost > LEAST_COST));
        self.progress.advance(1);
        Ok(decisions)
    }

    /// A bot's wins as its costs give them, in games as long as so many rounds.
    fn wins(&self, bot: &Strategy, name: &str, rounds: u64) -> Result<Estimate> {
        check_cancelled(self.progress)?;
        let trials = self.trials(name, rounds * self.rolls);
        Ok(trials.costs(&Player::of(bot), || self.expert).wins())
    }

    /// The bot that wins most on fresh dice. Those that may be the best play on for longer, and a
    /// tie goes to the earlier.
    fn best_of(&self, mut bots: Vec<Strategy>) -> Result<Strategy> {
        for (name, rounds) in [("heat", 1), ("final", 4)] {
            let wins = bots.iter().map(|bot| self.wins(bot, name, rounds));
            let mut ranked: Vec<_> =
                wins.collect::<Result<Vec<_>>>()?.into_iter().zip(bots).collect();
            ranked.sort_by(|a, b| b.0.value.total_cmp(&a.0.value));
            let best = ranked[0].0;
            let contenders = ranked.into_iter().filter(|(wins, _)| !wins.differs(&best));
            bots = contenders.map(|(_, bot)| bot).take(MOST_FINALISTS).collect();
            if bots.len() == 1 {
                break;
            }
        }
        Ok(bots.swap_remove(0))
    }
}

const MOST_FINALISTS: usize = 3;

/// What a search found, beside the best built-in bot of its kind.
pub struct Found {
    pub bot: Strategy,
    built_in: Strategy,
}

/// The built-in bots of some kind.
fn built_ins(is_meant: impl Fn(&Kind) -> bool) -> Vec<Strategy> {
    let all = CATALOGUE.built_ins.iter().map(|&(name, _)| Strategy::built_in(name));
    all.filter(|bot| is_meant(&bot.kind)).collect()
}
