//! What a bot's choices cost it in its own games against an expert.

use rayon::prelude::*;

use super::{Expert, Player};
use crate::game::{BySeat, Choice, Position, Roll, Rules, Seat, Turn};
use crate::rng::Key;
use crate::sim::{Evaluator, GameLoop};
use crate::stats::{Estimate, Sample};

/// Games are played in a fixed number of streams, so that no result depends on the threads.
const STREAMS: u64 = 16;

/// Pairs of games, with the seats swapped, against one opponent.
#[derive(Clone, Copy)]
pub struct Trials<'a> {
    pub rules: &'a Rules,
    pub opponent: &'a Expert,
    /// With `seed`, it keys the dice.
    pub name: &'a str,
    pub seed: u64,
    /// The games have at least so many in all.
    pub rolls: u64,
    pub max_rolls: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Costs {
    pub a_game: Estimate,
    /// The share of the games that did not end.
    pub unfinished: f64,
}

/// A turn that had several choices.
#[derive(Clone, Debug)]
pub struct Decision {
    position: Position,
    roll: Roll,
    /// Of each choice.
    pub costs: Vec<f64>,
}

impl Decision {
    pub fn turn<'a>(&'a self, rules: &'a Rules) -> Turn<'a> {
        Turn::new(rules, &self.position, self.roll)
    }
}

impl Costs {
    /// The bot's share of wins. Whatever its choices do not cost it, the dice and the seats give
    /// back evenly.
    pub fn wins(&self) -> Estimate {
        self.a_game.negated().mapped(|loss| (0.5 + loss) * (1.0 - self.unfinished))
    }
}

impl Trials<'_> {
    /// What the player's choices cost it in a game, by a judge.
    pub fn costs<J: Evaluator>(&self, player: &Player, judge: impl Fn() -> J + Sync) -> Costs {
        let games = self.play(player, judge, |judge, turn, choice| {
            let (best, worth) = judge.best(turn);
            if choice == best { 0.0 } else { worth - judge.worth(turn, choice) }
        });
        let mean = |of_game: fn(&(Vec<f64>, bool)) -> f64| {
            let pairs = games.chunks(2).map(|pair| pair.iter().map(of_game).sum::<f64>() / 2.0);
            Sample::mean(&[Sample::of(pairs.map(|figure| (figure, 1.0)))])
        };
        Costs {
            a_game: mean(|(costs, _)| costs.iter().sum()),
            unfinished: mean(|&(_, has_ended)| f64::from(!has_ended)).value,
        }
    }

    /// The player's decisions, as the opponent judges them.
    pub fn decisions(&self, player: &Player) -> Vec<Decision> {
        let games = self.play(
            player,
            || self.opponent,
            |judge, turn, _| {
                let worths: Vec<f64> = judge.rated(turn).iter().map(|each| each.worth).collect();
                let best = worths.iter().copied().fold(f64::NEG_INFINITY, f64::max);
                Decision {
                    position: *turn.position(),
                    roll: turn.roll(),
                    costs: worths.iter().map(|worth| best - worth).collect(),
                }
            },
        );
        games.into_iter().flat_map(|(decisions, _)| decisions).collect()
    }

    /// For each game, what `see` makes of each of the player's decisions, and whether it ended.
    fn play<J, T: Send>(
        &self,
        player: &Player,
        judge: impl Fn() -> J + Sync,
        see: impl Fn(&mut J, &Turn<'_>, Choice) -> T + Sync,
    ) -> Vec<(Vec<T>, bool)> {
        let opponent = Player::from(self.opponent.clone());
        let stream = |stream: u64| {
            let key = Key::new(self.seed.wrapping_mul(STREAMS).wrapping_add(stream), &[self.name]);
            let mut judge = judge();
            let mut game = GameLoop::new(self.rules, self.max_rolls);
            let mut bots = BySeat([player.seat(), opponent.seat()]);
            let mut games = Vec::new();
            let mut rolls = 0;
            while rolls < self.rolls / STREAMS {
                let key = key.numbered(games.len() as u64 / 2);
                for seat in Seat::BOTH {
                    let mut seen = Vec::new();
                    let outcome = game.play(self.rules, key, &mut bots, |turn, choice| {
                        if turn.seat() == seat && !turn.choices().is_forced() {
                            seen.push(see(&mut judge, turn, choice));
                        }
                    });
                    games.push((seen, outcome.winner.is_some()));
                    rolls += u64::from(outcome.rolls);
                    bots.0.swap(0, 1);
                }
            }
            games
        };
        (0..STREAMS).into_par_iter().flat_map_iter(stream).collect()
    }
}
