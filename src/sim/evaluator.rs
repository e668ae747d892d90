//! What choices and rolls are worth, given what positions are worth.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use crate::game::{Choice, Objective, Position, Roll, Rules, Seat, Turn};

/// Values this close are equal, so that the order of a sum does not pick among equal choices.
const ROUNDING: f64 = 1e-12;

/// One of a turn's choices, with what it is worth. Values are chances of winning, or counters won
/// by the game's end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RankedChoice {
    /// The choice.
    pub choice: Choice,
    /// The value to the side that makes it.
    pub value: f64,
    /// The value to light.
    pub light_value: f64,
    /// How much less it is worth than the best choice.
    pub cost: f64,
}

/// A way to play a roll. Several from one position are rated together, which is quicker for a network.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub roll: Roll,
    pub choice: Choice,
    /// The mover's equity after it, once it is rated.
    pub worth: f64,
}

/// Those of one roll are side by side.
pub type Prospects = SmallVec<[Prospect; 32]>;

impl Prospect {
    #[inline(always)]
    pub fn all_of(turn: &Turn<'_>, prospects: &mut Prospects) {
        for choice in turn.choices().iter() {
            prospects.push(Self { roll: turn.roll(), choice, worth: 0.0 });
        }
    }

    /// Rates it by itself.
    #[inline(always)]
    pub fn rate<E: Evaluator + ?Sized>(&mut self, by: &mut E, rules: &Rules, position: &Position) {
        self.worth = match self.choice.follow_up(self.roll) {
            Some(throw) => by.expected(rules, position, rules.outcomes(position, throw)),
            None => {
                by.equity(rules, &rules.after(position, self.roll, self.choice), position.mover())
            }
        };
    }

    /// The best of a roll's. A tie goes to the first choice, which moves forward if any does, so that
    /// a side with nothing to gain does not stall.
    #[inline(always)]
    pub fn best(prospects: &[Self]) -> (Choice, f64) {
        prospects.iter().fold((Choice::PASS, f64::NEG_INFINITY), |best, next| {
            select_unpredictable(next.worth > best.1 + ROUNDING, (next.choice, next.worth), best)
        })
    }

    #[inline(always)]
    pub fn by_roll(prospects: &[Self]) -> impl Iterator<Item = &[Self]> {
        prospects.chunk_by(|a, b| a.roll == b.roll)
    }

    /// The mean over some rolls of each one's best worth. The prospects are in the order of the rolls.
    #[inline(always)]
    pub fn mean_best(prospects: &[Self], rolls: impl Iterator<Item = (Roll, f64)>) -> f64 {
        rolls
            .zip(Self::by_roll(prospects))
            .map(|((_, chance), own)| chance * Self::best(own).1)
            .sum()
    }
}

/// Gives positions an *equity*: the part of what is played for that a side can expect, from 0 to 1.
/// The two sides' equities add up to 1.
pub trait Evaluator {
    fn objective(&self) -> Objective;

    /// The equity of the side to move in an unfinished position.
    fn movers_equity(&mut self, rules: &Rules, position: &Position) -> f64;

    /// A seat's equity in any position. Extra rolls break the alternation of turns, so callers name
    /// the seat instead of negating by ply.
    #[inline]
    fn equity(&mut self, rules: &Rules, position: &Position, seat: Seat) -> f64 {
        let equity = match position.is_over() {
            true => self.objective().winners_equity(rules, position),
            false => self.movers_equity(rules, position),
        };
        position.equity_for(seat, equity)
    }

    /// Fills in each prospect's worth.
    #[inline]
    fn rate(&mut self, rules: &Rules, position: &Position, prospects: &mut [Prospect]) {
        prospects.iter_mut().for_each(|prospect| prospect.rate(self, rules, position));
    }

    /// The mover's equity after a choice.
    #[inline]
    fn worth(&mut self, turn: &Turn<'_>, choice: Choice) -> f64 {
        let mut only = [Prospect { roll: turn.roll(), choice, worth: 0.0 }];
        self.rate(turn.rules(), turn.position(), &mut only);
        only[0].worth
    }

    /// The turn with only the choices that are worth a closer look.
    #[inline(always)]
    fn contenders<'a>(&mut self, turn: &Turn<'a>) -> Turn<'a> {
        *turn
    }

    /// Each of the turn's choices with its worth.
    #[inline]
    fn rated(&mut self, turn: &Turn<'_>) -> Prospects {
        let mut prospects = Prospects::new();
        Prospect::all_of(turn, &mut prospects);
        self.rate(turn.rules(), turn.position(), &mut prospects);
        prospects
    }

    /// The best choice and its equity.
    #[inline]
    fn best(&mut self, turn: &Turn<'_>) -> (Choice, f64) {
        let turn = self.contenders(turn);
        Prospect::best(&self.rated(&turn))
    }

    /// Every choice of the turn, best first.
    fn rank(&mut self, turn: &Turn<'_>) -> Vec<RankedChoice> {
        let objective = self.objective();
        let amount = |equity: f64| objective.amount(turn.rules(), equity);
        let best = self.best(turn).1;
        let ranked = |&Prospect { choice, worth: equity, .. }: &Prospect| {
            let light_value = amount(turn.position().equity_for(Seat::Light, equity));
            RankedChoice {
                choice,
                value: amount(equity),
                light_value,
                cost: amount(best) - amount(equity),
            }
        };
        let mut ranking: Vec<_> = self.rated(turn).iter().map(ranked).collect();
        ranking.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        ranking
    }

    /// The mover's expected equity over these rolls, if it chooses best after each.
    fn expected(
        &mut self,
        rules: &Rules,
        position: &Position,
        rolls: impl Iterator<Item = (Roll, f64)> + Clone,
    ) -> f64 {
        let mut prospects = Prospects::new();
        for (roll, _) in rolls.clone() {
            Prospect::all_of(&self.contenders(&Turn::new(rules, position, roll)), &mut prospects);
        }
        self.rate(rules, position, &mut prospects);
        Prospect::mean_best(&prospects, rolls)
    }
}
