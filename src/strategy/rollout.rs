//! Monte Carlo: a position is worth the mean result of quick games from it.

use super::player::BotInstance;
use super::{Player, Priority};
use crate::game::{BySeat, Choice, Objective, Position, Rules, Turn};
use crate::rng::{Key, Rng};
use crate::sim::{Bot, Evaluator, Fault, GameBatch, draw_by_cost};

pub const MAX_ROLLOUTS: u32 = 1_000_000;
/// A rollout that stalls is stopped here, and counts as even.
const LONGEST: u32 = 2000;

#[derive(Clone, Debug)]
pub struct Rollout {
    /// Games for each choice.
    pub games: u32,
    /// How both sides play in them.
    pub policy: Priority,
}

pub struct RolloutBot {
    games: usize,
    objective: Objective,
    temperature: f64,
    batch: GameBatch,
    bots: BySeat<BotInstance>,
    /// All choices of a turn get the same dice, which cancels much of the luck between them.
    key: Key,
}

impl Rollout {
    pub fn bot(&self, rules: &Rules, objective: Objective, temperature: f64) -> RolloutBot {
        let bots = BySeat::from_fn(|_| Player::from(self.policy.clone()).seat());
        RolloutBot {
            games: self.games as usize,
            objective,
            temperature,
            batch: GameBatch::new(rules, LONGEST),
            bots,
            key: Key::default(),
        }
    }
}

impl Evaluator for RolloutBot {
    fn objective(&self) -> Objective {
        self.objective
    }

    fn movers_equity(&mut self, rules: &Rules, position: &Position) -> f64 {
        let deal = |game: usize| (self.key.numbered(game as u64), *position);
        let outcomes =
            self.batch.play(crate::simd::level(), rules, &mut self.bots, self.games, &deal);
        outcomes
            .iter()
            .map(|outcome| outcome.equity(rules, self.objective, position.mover()))
            .sum::<f64>()
            / self.games as f64
    }
}

impl Bot for RolloutBot {
    /// Equal results are common when a game is all but decided, and the policy then picks among the
    /// equals.
    fn choose(&mut self, turn: &Turn<'_>, rng: &mut Rng) -> Result<Choice, Fault> {
        self.key = Key::new(rng.next_u64(), &["rollout"]);
        if self.temperature > 0.0 {
            return Ok(draw_by_cost(self, turn, self.temperature, rng));
        }
        let usual = self.bots[turn.seat()].choose(turn, rng)?;
        let worths =
            turn.choices().iter().map(|choice| (self.worth(turn, choice), choice == usual, choice));
        Ok(worths
            .max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
            .map_or(usual, |(.., choice)| choice))
    }
}
