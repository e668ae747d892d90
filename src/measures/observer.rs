//! Watching a run of games through an evaluator's eyes.

use super::ledger::Entry;
use super::meters::{Meters, Notes};
use super::people::{Clock, PeopleObserver};
use super::{Ledger, balance, luck};
use crate::game::{Action, Choice, Move, Rules, Seat, Turn};
use crate::sim::Outcome;
use crate::strategy::Expert;

/// What a duel's games are watched for.
#[derive(Clone, Debug)]
pub enum Watch {
    /// The ledger, and perhaps every measure of the expert's games.
    Judged(Box<ObserverConfig>),
    /// The measures of people's games. Without a judge, changes of lead are left out.
    People { clock: Clock, expert: Option<Box<Expert>> },
}

impl Watch {
    pub fn judged(config: ObserverConfig) -> Self {
        Self::Judged(Box::new(config))
    }

    pub fn observer(&self) -> Box<dyn Observer + '_> {
        match self {
            Self::Judged(config) => Box::new(JudgedObserver::new(config)),
            Self::People { clock, expert } => {
                Box::new(PeopleObserver::new(*clock, expert.as_deref()))
            }
        }
    }
}

/// One thread's watcher of a run of games.
pub trait Observer {
    /// Called before the choice is played.
    fn turn(&mut self, turn: &Turn<'_>, choice: Choice);

    /// `first` is the seat of the duel's first bot.
    fn end_game(&mut self, rules: &Rules, outcome: &Outcome, first: Seat);

    fn notes(&mut self) -> &mut Notes;

    /// After a pair, or a game that has no twin.
    fn end_unit(&mut self) {
        self.notes().end_unit();
    }

    fn finish(&mut self) -> Meters {
        std::mem::take(&mut self.notes().meters)
    }
}

/// What judges the games.
#[derive(Clone, Debug)]
pub struct ObserverConfig {
    pub expert: Expert,
    /// Whether to measure more than the ledger.
    pub detailed: bool,
    pub for_counters: Option<Expert>,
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
        self.turn.roll().starts_roll()
    }
}

/// Collects one theme's measures over one game.
pub trait Watcher {
    /// Called before the choice is played.
    fn turn(&mut self, seen: &Seen<'_>, notes: &mut Notes);

    fn end(&self, rules: &Rules, outcome: &Outcome, notes: &mut Notes);
}

struct JudgedObserver<'a> {
    config: &'a ObserverConfig,
    notes: Notes,
    ledger: Ledger,
    watchers: Vec<Box<dyn Watcher>>,
}

impl<'a> JudgedObserver<'a> {
    fn new(config: &'a ObserverConfig) -> Self {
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
}

impl Observer for JudgedObserver<'_> {
    fn turn(&mut self, turn: &Turn<'_>, choice: Choice) {
        let entry = self.ledger.enter(&mut &self.config.expert, turn, choice);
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

    fn end_game(&mut self, rules: &Rules, outcome: &Outcome, first: Seat) {
        balance::note_adjusted_wins(&self.ledger, outcome, first, &mut self.notes);
        luck::note_ledger(&self.ledger, outcome, &mut self.notes);
        for watcher in &self.watchers {
            watcher.end(rules, outcome, &mut self.notes);
        }
        self.begin_game();
    }

    fn notes(&mut self) -> &mut Notes {
        &mut self.notes
    }
}
