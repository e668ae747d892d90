//! The bot that plays from a solved table.

use std::hint::select_unpredictable;

use crate::game::{Choice, Turn};
use crate::sim::Evaluator;
use crate::solver::{CellLookup, Solution};

/// Nearly every look-up misses the processor's caches. So the positions of many games' turns are
/// first listed, and then looked up together, where the misses overlap.
pub struct Perfect {
    solution: Solution,
    /// The choices of the turns that are expected, in order, with a search and then a share for
    /// each.
    listed: Vec<Listed>,
    searches: Vec<CellLookup>,
    shares: Vec<f64>,
    /// How many have been chosen among.
    used: usize,
}

/// A choice is worth `base`, plus `sign` times the share that was looked up.
struct Listed {
    choice: Choice,
    base: f64,
    sign: f64,
}

impl Perfect {
    pub fn new(solution: Solution) -> Self {
        Self { solution, listed: Vec::new(), searches: Vec::new(), shares: Vec::new(), used: 0 }
    }

    #[inline(always)]
    pub fn expect(&mut self, turn: &Turn<'_>) {
        for choice in turn.choices().iter() {
            let next = turn.rules().after(turn.position(), turn.roll(), choice);
            if turn.follow_up(choice).is_some() || next.is_over() {
                self.expect_unlisted(turn, choice);
            } else {
                let base = next.equity_for(turn.seat(), 0.0);
                self.listed.push(Listed { choice, base, sign: 1.0 - 2.0 * base });
                self.searches.push(self.solution.search(&next));
            }
        }
    }

    /// For a choice that leads to no position in the table.
    #[cold]
    fn expect_unlisted(&mut self, turn: &Turn<'_>, choice: Choice) {
        self.listed.push(Listed { choice, base: (&self.solution).worth(turn, choice), sign: 0.0 });
        self.searches.push(self.solution.search(turn.position()));
    }

    /// Turns that were expected must come in the same order. Of equals it takes the first, as any
    /// evaluator does.
    #[inline(always)]
    pub fn choose(&mut self, turn: &Turn<'_>) -> Choice {
        if self.used == 0 {
            self.look_up(turn);
        }
        let options = self.used..self.used + turn.choices().count();
        let mut best = (Choice::PASS, f64::NEG_INFINITY);
        for (listed, share) in
            self.listed[options.clone()].iter().zip(&self.shares[options.clone()])
        {
            let worth = listed.base + listed.sign * share;
            best = (select_unpredictable(worth > best.1, listed.choice, best.0), worth.max(best.1));
        }
        self.used = options.end;
        if self.used == self.listed.len() {
            self.listed.clear();
            self.used = 0;
        }
        best.0
    }

    #[inline(never)]
    fn look_up(&mut self, turn: &Turn<'_>) {
        if self.listed.is_empty() {
            self.expect(turn);
        }
        self.shares.clear();
        self.solution.read_all(&mut self.searches, &mut self.shares);
        self.searches.clear();
    }
}
