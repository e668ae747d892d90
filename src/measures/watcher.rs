//! What a measure implements to see the turns of a game.

use super::ledger::Entry;
use super::meters::Notes;
use crate::game::{Choice, Move, Rules, Seat, Turn};
use crate::sim::Outcome;
use crate::strategy::Expert;

/// Follows one game of a duel.
pub trait Observer {
    /// Called before the choice is played.
    fn turn(&mut self, turn: &Turn<'_>, choice: Choice, notes: &mut Notes);

    /// `first` is the seat of the duel's first bot.
    fn end(&self, rules: &Rules, outcome: &Outcome, first: Seat, notes: &mut Notes);
}

/// A turn as watchers see it. One roll can have several turns.
pub struct Seen<'a> {
    pub turn: &'a Turn<'a>,
    pub choice: Choice,
    /// The choice, if it is a move.
    pub played: Option<Move>,
    pub entry: Entry,
    pub expert: &'a Expert,
    pub for_counters: Option<&'a Expert>,
}

impl Seen<'_> {
    /// Whether the turn comes from the main dice, and so starts a roll.
    pub fn starts_roll(&self) -> bool {
        self.turn.starts_play()
    }
}

/// Collects one theme's measures over one game that the expert rates.
pub trait Watcher {
    /// Called before the choice is played.
    fn turn(&mut self, seen: &Seen<'_>, notes: &mut Notes);

    fn end(&self, rules: &Rules, outcome: &Outcome, notes: &mut Notes);
}
