//! Strategies: the files that describe bots, and the bots that they make.

pub(crate) mod checkup;
mod external;
mod features;
mod perfect;
mod player;
mod priority;
mod read;
mod rollout;
mod search;
mod write;
mod yardstick;

use std::fmt;
use std::sync::Arc;

pub(crate) use player::Player;
pub(crate) use priority::{Priority, Trait, Word};

pub(crate) use yardstick::{Judge, PERFECT_POSITIONS, Yardstick};

use crate::error::Result;
use crate::game::Objective;
use crate::input::{Catalogue, Document, built_in};
use crate::learn::Training;
use crate::play::Bot;
use crate::text::printable;

pub(crate) const CATALOGUE: Catalogue = Catalogue {
    noun: "strategy",
    folder: "strategies",
    built_ins: built_in!("strategies": "random", "rearguard", "runner", "greedy", "anchor", "cautious", "banker", "expectimax", "rollout", "learned", "learned-search", "perfect"),
    merged_tables: &["weights"],
};

/// A named way to play any variant. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Strategy {
    label: String,
    description: String,
    pub(crate) blunder: f64,
    pub(crate) objective: Objective,
    pub(crate) kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Priority(Priority),
    Search(search::Search),
    Rollout(rollout::Rollout),
    Learned(Training),
    Perfect,
    External(external::External),
    Custom(Factory),
}

/// Makes a bot for each thread that needs one.
#[derive(Clone)]
pub(crate) struct Factory(Arc<dyn Fn() -> Box<dyn Bot> + Send + Sync>);

impl Factory {
    pub fn new<B: Bot + 'static>(make: impl Fn() -> B + Send + Sync + 'static) -> Self {
        Self(Arc::new(move || Box::new(make())))
    }
}

impl fmt::Debug for Factory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Factory")
    }
}

impl Strategy {
    /// Loads a built-in, a path, or the stem of a file in `./strategies`, with any `+key=value` overrides.
    ///
    /// # Errors
    /// If it cannot be found or read, or a key or value is wrong.
    pub fn load(name: &str) -> Result<Self> {
        read::strategy(&Document::load(&CATALOGUE, name)?)
    }

    /// Reads the text of a strategy file.
    ///
    /// # Errors
    /// As [`Self::load`].
    pub fn from_toml(label: &str, text: &str) -> Result<Self> {
        read::strategy(&Document::parse(&CATALOGUE, label, text)?)
    }

    /// A program's own [`Bot`]. `make` is called on each thread that plays, for each batch of games.
    pub fn custom<B: Bot + 'static>(label: &str, make: impl Fn() -> B + Send + Sync + 'static) -> Self {
        let description = "A bot compiled into the program that ran the games".into();
        Self {
            label: printable(label),
            description,
            blunder: 0.0,
            objective: Objective::Win,
            kind: Kind::Custom(Factory::new(make)),
        }
    }

    /// What outputs call it.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The file's `description`.
    pub fn description(&self) -> &str {
        &self.description
    }
}
