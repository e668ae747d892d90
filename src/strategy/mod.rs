//! Strategies: the files that describe bots, and the bots that they make.

mod batched;
mod checkup;
mod condition;
mod costs;
mod draw;
mod entry;
mod expert;
mod expert_check;
mod external;
mod features;
mod fit;
mod habits;
mod keys;
mod mcts;
mod perfect;
mod player;
mod priority;
mod read;
mod rollout;
#[cfg(feature = "cli")]
mod score;
mod search;
mod tip;
mod write;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub use checkup::{Finding, Grade};
pub(crate) use condition::Condition;
pub(crate) use costs::{Costs, Decision, Trials};
pub use fit::{Fit, FittedWeight, Fitter};
pub(crate) use habits::{ByHabit, HABITS, Habit, Habits};
pub(crate) use player::{BotInstance, Player};
pub(crate) use priority::Priority;
pub(crate) use tip::{Preference, Tip};

pub(crate) use draw::Draw;
pub(crate) use entry::{Entry, entries};
pub use expert::YardstickKind;
pub(crate) use expert::{Expert, ExpertSpec, PERFECT_POSITIONS};
#[cfg(feature = "reports")]
pub(crate) use expert_check::LEAST_WINS;
pub(crate) use expert_check::{Checked, EARLY_TRY, ExpertCheck};
pub(crate) use external::{Conduct, External};
#[cfg(feature = "cli")]
pub(crate) use read::SECONDS;
#[cfg(feature = "cli")]
pub(crate) use score::Predictor;

use crate::error::Result;
use crate::game::{Choice, Objective, Turn};
use crate::input::{Catalogue, Document, built_in};
use crate::learn::Training;
use crate::sim::{Bot, Fault};
use crate::text::{printable, told_apart};

/// Keys that change no game, and that a user may well want to change before resuming a run.
const FREE_KEYS: [&str; 6] =
    ["description", "timeout", "start_timeout", "max_faults", SECONDS_KEYS[0], SECONDS_KEYS[1]];
pub(crate) const SECONDS_KEYS: [&str; 2] = ["seconds_per_roll", "seconds_per_choice"];
pub(crate) const MOST_SECONDS: f64 = 3600.0;

/// Those of a strategy's keys that decide how it plays.
pub(crate) fn deciding_keys(mut keys: toml::Table) -> toml::Table {
    keys.retain(|key, _| !FREE_KEYS.contains(&key));
    keys
}

pub(crate) const CATALOGUE: Catalogue = Catalogue {
    noun: "strategy",
    folder: "strategies",
    built_ins: built_in!("strategies":
        "random", "rearguard", "runner", "greedy", "anchor", "cautious", "banker",
        "human", "beginner", "mcts", "expectimax", "rollout", "learned", "learned-search", "perfect",
    ),
    merged_tables: &["weights"],
    growing_lists: &[],
};

/// A named way to play any variant. Cloning one is cheap.
///
/// ```
/// let sloppy = urlab::Strategy::load("greedy+blunder=0.1")?;
/// let own = urlab::Strategy::from_toml("hunter", "prefer = ['capture', 'front']")?;
/// assert_eq!([sloppy.label(), own.label()], ["greedy+blunder=0.1", "hunter"]);
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Strategy {
    label: String,
    /// What loads it, where that is more than the label: a whole path.
    name: Option<String>,
    description: String,
    pub(crate) blunder: f64,
    pub(crate) objective: Objective,
    /// How loosely it follows its scores or its values.
    temperature: f64,
    /// The seconds that the people whom it stands for took a roll, and more for a choice.
    pub(crate) seconds: [Option<f64>; 2],
    pub(crate) kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Priority(Priority),
    Search(search::Search),
    Rollout(rollout::Rollout),
    Learned(Training),
    Perfect,
    /// With the habits whose weights are stated choices, which no games stand behind.
    Habits(Box<Habits>, Vec<Habit>),
    Mcts {
        iterations: u32,
    },
    External(external::External),
    Custom(Factory),
    Batched(batched::Chooser),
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
    /// The JSON Schema of a strategy file.
    pub fn schema() -> String {
        keys::schema()
    }

    /// Loads a built-in, a path, or the stem of a file in `./strategies`, with any `+key=value`
    /// overrides.
    ///
    /// # Errors
    /// If it cannot be found or read, or a key or value is wrong.
    pub fn load(name: &str) -> Result<Self> {
        Ok(Self { name: Some(name.into()), ..read::strategy(&Document::load(&CATALOGUE, name)?)? })
    }

    /// Reads the text of a strategy file.
    ///
    /// # Errors
    /// As [`Self::load`].
    pub fn from_toml(label: &str, text: &str) -> Result<Self> {
        read::strategy(&Document::parse(&CATALOGUE, label, text)?)
    }

    /// A program's own [`Bot`]. `make` is called on each thread that plays, for each batch of
    /// games.
    pub fn custom<B: Bot + 'static>(
        label: &str,
        make: impl Fn() -> B + Send + Sync + 'static,
    ) -> Self {
        let description = "A bot compiled into the program that ran the games".into();
        Self { description, ..Self::of_kind(label, Kind::Custom(Factory::new(make))) }
    }

    /// A program's own bot that chooses for several turns in one call, with a choice for each in order.
    /// Where games cannot be played side by side, it gets one turn at a time.
    pub fn batched(
        label: &str,
        choose: impl Fn(&[Turn<'_>]) -> Result<Vec<Choice>, Fault> + Send + Sync + 'static,
    ) -> Self {
        Self::of_kind(label, Kind::Batched(batched::Chooser(Arc::new(choose))))
    }

    /// What outputs call it.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The built-in of this name, whatever files of that name there are.
    pub(crate) fn built_in(name: &str) -> Self {
        let read =
            Document::built_in(&CATALOGUE, name).and_then(|document| read::strategy(&document));
        read.expect("a built-in is valid")
    }

    pub(crate) fn human() -> Self {
        Self::built_in("human")
    }

    pub(crate) fn habits(&self) -> Option<&Habits> {
        if let Kind::Habits(habits, _) = &self.kind { Some(habits) } else { None }
    }

    /// The habits whose weights are stated choices.
    pub(crate) fn stated(&self) -> &[Habit] {
        if let Kind::Habits(_, stated) = &self.kind { stated } else { &[] }
    }

    /// The same strategy with a weight multiplied, if that weight is a stated choice.
    pub(crate) fn restated(mut self, habit: Habit, factor: f64) -> Self {
        if let Kind::Habits(habits, stated) = &mut self.kind
            && stated.contains(&habit)
        {
            let mut weights = *habits.weights();
            weights[habit.place()] *= factor;
            **habits = Habits::new(weights, habits.has_foresight());
        }
        self
    }

    /// Empty unless it is a `priority` bot.
    pub(crate) fn tips(&self) -> &[Tip] {
        if let Kind::Priority(priority) = &self.kind { priority.tips() } else { &[] }
    }

    /// The `habits` bot that always makes the choice with the best score.
    pub(crate) fn tuned(weights: ByHabit) -> Self {
        Self::of_kind("tuned", Kind::Habits(Box::new(Habits::new(weights, true)), Vec::new()))
    }

    /// A bot of this kind that follows its scores or its words strictly.
    pub(crate) fn of_kind(label: &str, kind: Kind) -> Self {
        Self {
            label: printable(label),
            name: None,
            description: String::new(),
            blunder: 0.0,
            objective: Objective::Win,
            temperature: 0.0,
            seconds: [None; 2],
            kind,
        }
    }

    pub(crate) fn labelled(&self, label: &str) -> Self {
        Self { label: label.into(), ..self.clone() }
    }

    /// The same strategies, labelled by their paths where their labels are equal.
    pub(crate) fn told_apart(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let all: Vec<Self> = all.into_iter().collect();
        let entries: Vec<_> = all.iter().map(|bot| [bot.label(), bot.name()]).collect();
        all.iter().zip(told_apart(&entries)).map(|(bot, label)| bot.labelled(&label)).collect()
    }

    /// Text that differs for strategies that play differently.
    pub(crate) fn identity(&self) -> String {
        let keys = deciding_keys(self.to_table());
        let is_opaque = matches!(self.kind, Kind::Custom(_) | Kind::Batched(_) | Kind::External(_));
        format!("{}\n{keys}", if is_opaque { self.label() } else { "" })
    }

    /// The checksum of each file that an outside bot's command names.
    pub(crate) fn files(&self) -> BTreeMap<String, String> {
        let Kind::External(external) = &self.kind else { return BTreeMap::new() };
        external.files().collect()
    }

    pub(crate) fn is_outside(&self) -> bool {
        matches!(self.kind, Kind::External(_))
    }

    /// What to type for it in a command.
    pub(crate) fn name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.label)
    }

    /// The file's `description`.
    pub fn description(&self) -> &str {
        &self.description
    }
}
