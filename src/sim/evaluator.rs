//! What choices and rolls are worth, given what positions are worth.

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

    /// The mover's equity after a choice.
    #[inline]
    fn worth(&mut self, turn: &Turn<'_>, choice: Choice) -> f64 {
        let rules = turn.rules();
        if let Some(throw) = turn.follow_up(choice) {
            return self.expected(rules, turn.position(), rules.outcomes(turn.position(), throw));
        }
        self.equity(rules, &rules.after(turn.position(), turn.roll(), choice), turn.seat())
    }

    /// The turn with only the choices that are worth a closer look.
    #[inline(always)]
    fn contenders<'a>(&mut self, turn: &Turn<'a>) -> Turn<'a> {
        *turn
    }

    /// The best choice and its equity. A tie goes to the first choice, which moves forward if any
    /// does, so that a side with nothing to gain does not stall.
    #[inline]
    fn best(&mut self, turn: &Turn<'_>) -> (Choice, f64) {
        let mut best = (Choice::PASS, f64::NEG_INFINITY);
        for choice in self.contenders(turn).choices().iter() {
            let equity = self.worth(turn, choice);
            let is_better = equity > best.1 + ROUNDING;
            best = std::hint::select_unpredictable(is_better, (choice, equity), best);
        }
        best
    }

    /// Every choice of the turn, best first.
    fn rank(&mut self, turn: &Turn<'_>) -> Vec<RankedChoice> {
        let objective = self.objective();
        let amount = |equity: f64| objective.amount(turn.rules(), equity);
        let best = self.best(turn).1;
        let ranked = |choice: Choice| {
            let equity = self.worth(turn, choice);
            let light_value = amount(turn.position().equity_for(Seat::Light, equity));
            RankedChoice {
                choice,
                value: amount(equity),
                light_value,
                cost: amount(best) - amount(equity),
            }
        };
        let mut ranking: Vec<_> = turn.choices().iter().map(ranked).collect();
        ranking.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        ranking
    }

    /// The mover's expected equity over these rolls, if it chooses best after each.
    fn expected(
        &mut self,
        rules: &Rules,
        position: &Position,
        rolls: impl Iterator<Item = (Roll, f64)>,
    ) -> f64 {
        rolls.map(|(roll, chance)| chance * self.best(&Turn::new(rules, position, roll)).1).sum()
    }
}
