//! Watching a run of games through an evaluator's eyes.

use super::ledger::Entry;
use super::meters::{Meters, Notes};
use super::{Ledger, balance, luck};
use crate::game::{Action, Choice, Move, Rules, Seat, Turn};
use crate::sim::Outcome;
use crate::strategy::Judge;

/// What games are watched with.
#[derive(Clone, Debug)]
pub struct ObserverConfig {
    pub judge: Judge,
    /// Whether to measure more than the ledger.
    pub detailed: bool,
    pub for_counters: Option<Judge>,
}

/// A turn as watchers see it. A gamble makes two turns of one roll.
pub struct Seen<'a> {
    pub turn: &'a Turn<'a>,
    pub choice: Choice,
    /// The choice, if it is a move.
    pub played: Option<Move>,
    pub entry: Entry,
    pub config: &'a ObserverConfig,
}

impl Seen<'_> {
    /// Whether the turn comes from the main dice, and so starts a roll.
    pub fn starts_roll(&self) -> bool {
        !self.turn.roll().is_converted()
    }
}

/// Collects one theme's measures over one game.
pub trait Watcher {
    /// Called before the choice is played.
    fn turn(&mut self, seen: &Seen<'_>, notes: &mut Notes);

    fn end(&self, rules: &Rules, outcome: &Outcome, notes: &mut Notes);
}

/// One thread's watcher of a run of games.
pub struct Observer<'a> {
    config: &'a ObserverConfig,
    notes: Notes,
    ledger: Ledger,
    watchers: Vec<Box<dyn Watcher>>,
}

impl<'a> Observer<'a> {
    pub fn new(config: &'a ObserverConfig) -> Self {
        let mut observer = Self {
            config,
            notes: Notes::default(),
            ledger: Ledger::default(),
            watchers: Vec::new(),
        };
        observer.begin_game();
        observer
    }

    fn begin_game(&mut self) {
        self.ledger = Ledger::default();
        if self.config.detailed {
            self.watchers = super::watchers();
        }
    }

    pub fn turn(&mut self, turn: &Turn<'_>, choice: Choice) {
        let entry = self.ledger.enter(&mut &self.config.judge, turn, choice);
        if self.watchers.is_empty() {
            return;
        }
        let played =
            if let Action::Move(played) = turn.action(choice) { Some(played) } else { None };
        let seen = Seen { turn, choice, played, entry, config: self.config };
        for watcher in &mut self.watchers {
            watcher.turn(&seen, &mut self.notes);
        }
    }

    /// `first` is the seat of the duel's first bot.
    pub fn end_game(&mut self, rules: &Rules, outcome: &Outcome, first: Seat) {
        balance::note_adjusted_wins(&self.ledger, outcome, first, &mut self.notes);
        luck::note_ledger(&self.ledger, outcome, &mut self.notes);
        for watcher in &self.watchers {
            watcher.end(rules, outcome, &mut self.notes);
        }
        self.begin_game();
    }

    /// After a pair, or a game that has no twin.
    pub fn end_unit(&mut self) {
        self.notes.end_unit();
    }

    pub fn finish(self) -> Meters {
        self.notes.meters
    }
}
