//! Expectimax over any evaluator.

use super::features::Feature;
use crate::game::{Choices, Objective, Position, Rules, Turn};
use crate::learn::Training;
use crate::sim::{Evaluator, Prospect};

pub const MAX_DEPTH: u8 = 6;

#[derive(Clone, Debug)]
pub struct Search {
    /// Moves looked ahead, the bot's own included. Each roll is one, whoever throws it.
    pub depth: u8,
    /// Choices that look worse than the best by more than this are not searched. 1 prunes none.
    pub margin: f64,
    pub leaves: Leaves,
}

/// What values the positions where a search ends.
#[derive(Clone, Debug)]
pub enum Leaves {
    Features(Vec<(Feature, f64)>),
    Learned(Training),
}

pub struct Lookahead<E> {
    leaves: E,
    /// Rolls still to look through.
    rolls: u8,
    margin: f64,
}

impl Search {
    pub fn over<E>(&self, leaves: E) -> Lookahead<E> {
        Lookahead { leaves, rolls: self.depth - 1, margin: self.margin }
    }
}

impl<E> Lookahead<E> {
    /// It values a position by the mean over its rolls of the best choice's worth.
    pub fn of_one_roll(leaves: E) -> Self {
        Self { leaves, rolls: 1, margin: 1.0 }
    }
}

impl<E: Evaluator> Evaluator for Lookahead<E> {
    fn objective(&self) -> Objective {
        self.leaves.objective()
    }

    fn movers_equity(&mut self, rules: &Rules, position: &Position) -> f64 {
        if self.rolls == 0 {
            return self.leaves.movers_equity(rules, position);
        }
        self.rolls -= 1;
        let share = self.expected(rules, position, rules.rolls_at(position));
        self.rolls += 1;
        share
    }

    fn rate(&mut self, rules: &Rules, position: &Position, prospects: &mut [Prospect]) {
        if self.rolls == 0 {
            return self.leaves.rate(rules, position, prospects);
        }
        prospects.iter_mut().for_each(|prospect| prospect.rate(self, rules, position));
    }

    fn contenders<'a>(&mut self, turn: &Turn<'a>) -> Turn<'a> {
        if self.rolls == 0 || self.margin >= 1.0 || turn.choices().is_forced() {
            return *turn;
        }
        let prospects = self.leaves.rated(turn);
        let least = Prospect::best(&prospects).1 - self.margin;
        let mut kept = Choices::default();
        for prospect in prospects.iter().filter(|prospect| prospect.worth >= least) {
            kept.insert(prospect.choice);
        }
        Turn::with_choices(turn.rules(), turn.position(), turn.roll(), kept)
    }
}
