//! Watching a duel's games, usually with the expert's ratings of each turn.

use super::ledger::Ledger;
use super::meters::Notes;
use super::people::{PeopleObserver, Sitting};
use super::stakes::StakesObserver;
use super::watcher::{Observer, Seen, Watcher};
use super::{betting, drama, luck, pace, squares, wins};
use crate::game::{BySeat, Choice, Rules, Seat, Turn};
use crate::sim::Outcome;
use crate::strategy::{Draw, Expert};

/// What a duel's games are watched for, and by whom.
#[derive(Clone, Copy, Debug)]
pub enum Watch<'a> {
    Ledger(&'a Expert),
    Details {
        expert: &'a Expert,
        for_counters: Option<&'a Expert>,
    },
    /// Without an expert, changes of lead are left out and luck is left in.
    People {
        sitting: Sitting,
        expert: Option<&'a Expert>,
    },
    Stakes,
}

/// The watchers of one game that is measured in detail.
fn watchers() -> Vec<Box<dyn Watcher>> {
    vec![
        Box::<pace::PaceWatcher>::default(),
        Box::<drama::DramaWatcher>::default(),
        Box::<squares::SquaresWatcher>::default(),
        Box::<betting::BettingWatcher>::default(),
    ]
}

impl<'a> Watch<'a> {
    /// An observer for one game.
    pub fn observer(self, draws: BySeat<&'a Draw>) -> Box<dyn Observer + 'a> {
        let (expert, for_counters, watchers) = match self {
            Self::Ledger(expert) => (expert, None, Vec::new()),
            Self::Details { expert, for_counters } => (expert, for_counters, watchers()),
            Self::Stakes => return Box::new(StakesObserver),
            Self::People { sitting, expert } => {
                return Box::new(PeopleObserver::new(sitting, expert, draws));
            }
        };
        Box::new(ExpertObserver {
            expert,
            for_counters,
            draws,
            ledger: Ledger::default(),
            watchers,
        })
    }
}

struct ExpertObserver<'a> {
    expert: &'a Expert,
    for_counters: Option<&'a Expert>,
    draws: BySeat<&'a Draw>,
    ledger: Ledger,
    watchers: Vec<Box<dyn Watcher>>,
}

impl Observer for ExpertObserver<'_> {
    fn turn(&mut self, turn: &Turn<'_>, choice: Choice, notes: &mut Notes) {
        let Self { mut expert, for_counters, .. } = *self;
        let entry = self.ledger.enter(&mut expert, turn, choice);
        self.ledger.enter_draw(turn, self.draws[turn.seat()]);
        if self.watchers.is_empty() {
            return;
        }
        let played = turn.action(choice).as_move();
        let seen = Seen { turn, choice, played, entry, expert, for_counters };
        self.watchers.iter_mut().for_each(|watcher| watcher.turn(&seen, notes));
    }

    fn end(&self, rules: &Rules, outcome: &Outcome, first: Seat, notes: &mut Notes) {
        wins::note_adjusted(&self.ledger, outcome, first, notes);
        luck::note_ledger(&self.ledger, outcome, notes);
        self.watchers.iter().for_each(|watcher| watcher.end(rules, outcome, notes));
    }
}
