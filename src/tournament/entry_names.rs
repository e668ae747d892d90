//! The numbers by which a tournament's journal names its variants and bots.
//!
//! They are the places of entry, until a run grows. Its old entries then keep their numbers and the
//! new ones follow, wherever the command lists them.

use serde::{Deserialize, Serialize};

use super::RoundRobin;
use super::round_robin::Meeting;

use crate::journal::Journal;

const NOTE: &str = "roster";

/// The labels, in the order of their numbers.
#[derive(Default, Serialize, Deserialize)]
struct Labels {
    variants: Vec<String>,
    bots: Vec<String>,
}

/// The number of each variant and bot, by its place of entry.
pub struct EntryNames {
    variants: Vec<usize>,
    bots: Vec<usize>,
}

/// Each label's place in the list, to which it is added if need be.
fn numbers(list: &mut Vec<String>, labels: impl Iterator<Item = String>) -> Vec<usize> {
    let number = |label: String| {
        list.iter().position(|known| *known == label).unwrap_or_else(|| {
            list.push(label);
            list.len() - 1
        })
    };
    labels.map(number).collect()
}

impl Labels {
    fn enter(&mut self, round_robin: RoundRobin<'_>) -> EntryNames {
        EntryNames {
            variants: numbers(
                &mut self.variants,
                round_robin.variants.iter().map(|variant| variant.label().into()),
            ),
            bots: numbers(
                &mut self.bots,
                round_robin.entrants.iter().map(|bot| match round_robin.settings.is_contest {
                    // An entrant that is replaced gets a new number, and so new games.
                    true => format!("{} {}", bot.label, bot.fingerprint()),
                    false => bot.label.clone(),
                }),
            ),
        }
    }
}

impl EntryNames {
    pub fn of(round_robin: RoundRobin<'_>, journal: &Journal) -> Self {
        journal.noted::<Labels>(NOTE).unwrap_or_default().enter(round_robin)
    }

    /// Fixes the numbers of a run that is about to grow. This must be saved before its manifest
    /// changes.
    #[cfg(feature = "reports")]
    pub fn grow(journal: &Journal, old: RoundRobin<'_>, new: RoundRobin<'_>) -> crate::Result<()> {
        let mut labels = journal.noted::<Labels>(NOTE).unwrap_or_default();
        labels.enter(old);
        labels.enter(new);
        journal.note(NOTE, &labels)
    }

    /// `what` is `play` or `exact`.
    pub fn meeting(&self, what: &str, Meeting { variant, bots }: Meeting) -> String {
        format!("{what}/{}/{}/{}", self.variants[variant], self.bots[bots[0]], self.bots[bots[1]])
    }

    pub fn skill(&self, variant: usize, bot: usize, rate: f64) -> String {
        format!("skill/{}/{}/{rate}", self.variants[variant], self.bots[bot])
    }

    pub fn conduct(&self, variant: usize, bot: usize) -> String {
        format!("conduct/{}/{}", self.variants[variant], self.bots[bot])
    }

    pub fn faults(&self, variant: usize) -> String {
        format!("faults/{}", self.variants[variant])
    }
}
