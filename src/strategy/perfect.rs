//! The bot that plays from a solved table.

use std::collections::VecDeque;

use crate::game::{Choice, Turn};
use crate::play::Evaluator;
use crate::solver::Solution;

/// Nearly every look-up misses the processor's caches. So the cells of many games' turns are first listed, and then
/// read in one tight loop, where the misses overlap.
pub struct Perfect {
    solution: Solution,
    /// The choices of the turns that are expected, in order.
    listed: Vec<Listed>,
    /// How many each of those turns has.
    turns: VecDeque<usize>,
    /// How many have been chosen among.
    used: usize,
}

struct Listed {
    choice: Choice,
    cell: usize,
    /// The choice is worth this, plus the cell's share times `sign`.
    worth: f64,
    sign: f64,
}

impl Perfect {
    pub fn new(solution: Solution) -> Self {
        Self { solution, listed: Vec::new(), turns: VecDeque::new(), used: 0 }
    }

    #[inline]
    pub fn expect(&mut self, turn: &Turn<'_>) {
        for choice in turn.choices.iter() {
            let next = (choice != Choice::GAMBLE).then(|| turn.rules.after(turn.position, turn.roll, choice));
            self.listed.push(match next.filter(|next| !next.over) {
                Some(next) => {
                    let worth = next.share_for(turn.seat(), 0.0);
                    Listed { choice, cell: self.solution.cell(&next), worth, sign: 1.0 - 2.0 * worth }
                }
                None => Listed { choice, cell: 0, worth: (&self.solution).worth(turn, choice), sign: 0.0 },
            });
        }
        self.turns.push_back(turn.choices.count());
    }

    /// Turns that were expected must come in the same order.
    #[inline]
    pub fn choose(&mut self, turn: &Turn<'_>) -> Choice {
        if self.turns.is_empty() {
            self.expect(turn);
        }
        if self.used == 0 {
            self.listed.iter_mut().for_each(|listed| listed.worth += listed.sign * self.solution.read(listed.cell));
        }
        let options = &self.listed[self.used..][..self.turns.pop_front().expect("the turn is listed")];
        let better = |best: &'_ Listed, other: &'_ Listed| other.worth > best.worth;
        let best = options
            .iter()
            .fold(&options[0], |best, other| std::hint::select_unpredictable(better(best, other), other, best));
        let choice = best.choice;
        self.used += options.len();
        if self.turns.is_empty() {
            self.listed.clear();
            self.used = 0;
        }
        choice
    }
}
