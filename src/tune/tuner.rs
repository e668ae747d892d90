//! Tuning as a library user asks for it.

use super::{Found, Practice, tips};
use crate::error::{Error, Result};
use crate::game::{Choice, Position, Roll};
use crate::host::on_threads;
use crate::journal::Journal;
use crate::measures::Watch;
use crate::progress::Progress;
use crate::rng::Key;
use crate::stats::Estimate;
use crate::store::Cache;
use crate::strategy::{
    Decision, Expert, ExpertSpec, PERFECT_POSITIONS, Player, Priority, Strategy, Tip, YardstickKind,
};
use crate::text::{joined, printable};
use crate::tournament::{DEFAULT_SEED, Duel, Fixture, play_all};
use crate::variant::Variant;

/// The rolls of each round's games.
const ROLLS: u64 = 100_000;
/// Tips have fewer numbers to settle than weights, and each round takes longer.
const ROLLS_FOR_TIPS: u64 = 50_000;
const MAX_ROLLS: u32 = 10_000;
/// The games that measure the finished bot.
const GAMES: u64 = 4000;

/// Finds the best `habits` bot for a variant, or the best short list of rules of thumb. The result
/// is the same on any machine and thread count.
///
/// ```
/// let variant = urlab::Variant::load("finkel+pieces=2")?;
/// let tuned = urlab::Tuner::new(&variant).tips(2).cache(urlab::Cache::in_memory()).tune()?;
/// assert!(tuned.wins.value > 0.4);
/// println!("{}", tuned.tips[0].words);
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuner {
    variant: Variant,
    tips: Option<usize>,
    yardstick: YardstickKind,
    budget: Option<u64>,
    seed: u64,
    threads: Option<usize>,
    cache: Cache,
}

/// What a [`Tuner`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TunedBot {
    /// The bot, which is labelled `tuned`.
    pub strategy: Strategy,
    /// Whether the expert played perfectly. Otherwise it was a trained bot that passed its check.
    pub has_perfect_expert: bool,
    /// Its share of wins against the expert, in games on fresh dice with luck taken out.
    pub wins: Estimate,
    /// The label of the best built-in bot of its kind, and that one's wins.
    pub built_in: (String, Estimate),
    /// Its rules of thumb in order, if those were asked for.
    pub tips: Vec<TunedTip>,
}

/// One rule of thumb.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TunedTip {
    /// As an item of `prefer`.
    pub rule: String,
    /// As a sentence.
    pub words: String,
    /// The share of wins against the expert that the list loses without it.
    pub worth: Estimate,
    /// `None` if no game had a turn where it alone found the best choice.
    pub example: Option<Example>,
}

/// A turn where a tip finds the expert's choice, and the list without it does not.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Example {
    /// The position before the move.
    pub position: Position,
    /// The roll to play.
    pub roll: Roll,
    /// What the tip picks.
    pub choice: Choice,
    /// What the other tips would pick.
    pub instead: Choice,
    /// The chance of winning that this would cost.
    pub cost: f64,
}

impl Tuner {
    /// The most tips in a list.
    pub const MAX_TIPS: usize = 12;

    /// A tuner of the weights of a `habits` bot.
    pub fn new(variant: &Variant) -> Self {
        Self {
            variant: variant.clone(),
            tips: None,
            yardstick: YardstickKind::Automatic,
            budget: None,
            seed: DEFAULT_SEED,
            threads: None,
            cache: Cache::default(),
        }
    }

    /// Finds at most this many ordered rules for a `priority` bot instead.
    pub fn tips(self, most: usize) -> Self {
        Self { tips: Some(most), ..self }
    }

    /// The kind of expert whose costs it tunes against.
    pub fn yardstick(self, yardstick: YardstickKind) -> Self {
        Self { yardstick, ..self }
    }

    /// The positions that a learned expert trains on.
    pub fn budget(self, positions: u64) -> Self {
        Self { budget: Some(positions), ..self }
    }

    /// The seed of all dice. The default is 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many threads work. The default, and 0, is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Where tables and trained bots are kept: a folder, or any [`Cache`].
    pub fn cache(self, cache: impl Into<Cache>) -> Self {
        Self { cache: cache.into(), ..self }
    }

    /// Tunes.
    ///
    /// # Errors
    /// If a setting is out of range, or no expert can be made that passes its check.
    pub fn tune(&self) -> Result<TunedBot> {
        self.tune_with(&())
    }

    /// As [`Self::tune`], reporting progress.
    ///
    /// # Errors
    /// As [`Self::tune`], or if it is cancelled.
    pub fn tune_with(&self, progress: &dyn Progress) -> Result<TunedBot> {
        if self.tips.is_some_and(|most| !(1..=Self::MAX_TIPS).contains(&most)) {
            return Err(Error::input(format!("a list has from 1 to {} tips", Self::MAX_TIPS)));
        }
        self.budget.map(crate::learn::check_budget).transpose()?;
        on_threads(self.threads, || self.search(&self.expert(progress)?, progress))
    }

    fn expert(&self, progress: &dyn Progress) -> Result<Expert> {
        let Self { variant, cache, .. } = self;
        let is_perfect =
            self.yardstick.is_perfect(std::slice::from_ref(variant), PERFECT_POSITIONS);
        let spec = ExpertSpec::new(is_perfect, self.budget);
        if is_perfect {
            return spec.expert(variant, cache, progress);
        }
        let checked = spec.checked(variant, cache, progress)?;
        match checked.check.fault(variant) {
            None => Ok(checked.expert),
            Some(fault) => Err(Error::failure(format!(
                "{} has no expert to tune against: {fault}. Tune it with fewer pieces, where it can be solved",
                variant.label()
            ))),
        }
    }

    fn search(&self, expert: &Expert, progress: &dyn Progress) -> Result<TunedBot> {
        let rules = self.variant.rules();
        let practice = Practice {
            rules,
            expert,
            seed: self.seed,
            rolls: if self.tips.is_some() { ROLLS_FOR_TIPS } else { ROLLS },
            max_rolls: MAX_ROLLS,
            progress,
        };
        let label = self.variant.label();

        let Found { bot: found, built_in } = match self.tips {
            Some(most) => practice.best_tips(most, label)?,
            None => practice.best_habits(label)?,
        };
        let [wins, built_ins_wins] = practice.measure([&found, &built_in])?;
        Ok(TunedBot {
            tips: practice.explain(found.tips())?,
            strategy: found.labelled("tuned"),
            has_perfect_expert: matches!(expert, Expert::Table(_)),
            wins,
            built_in: (built_in.label().into(), built_ins_wins),
        })
    }
}

impl Practice<'_> {
    /// Each bot's wins against the expert. Unlike costs, these owe nothing to a trained expert's
    /// errors of judgement.
    fn measure(&self, bots: [&Strategy; 2]) -> Result<[Estimate; 2]> {
        let fixtures = [0, 1].map(|place| {
            let players = [Player::of(bots[place]), self.expert.clone().into()];
            let key = Key::new(self.seed, &["tuned"]);
            let duel = Duel {
                watch: Some(Watch::Ledger(self.expert)),
                ..Duel::new(self.rules, players, key, GAMES, self.max_rolls)
            };
            Fixture { name: place.to_string(), duel }
        });
        let journal = Journal::default();
        play_all(&fixtures, None, &journal, "Measuring the bot", self.progress)?;
        Ok(fixtures.map(|fixture| journal.tally(&fixture.name).win_rate(0)))
    }

    /// Each tip of a list, with its worth and an example.
    pub fn explain(&self, list: &[Tip]) -> Result<Vec<TunedTip>> {
        const ROUNDS: u64 = 20;
        if list.is_empty() {
            return Ok(Vec::new());
        }
        let bot = tips::bot(list.iter().copied());
        let wins = self.wins(&bot, "worth", ROUNDS)?;
        let decisions = self.decisions(&Player::of(&bot), "examples")?;
        let explain = |&tip: &Tip| {
            let others = list.iter().copied().filter(|&other| other != tip);
            let without = self.wins(&tips::bot(others.clone()), "worth", ROUNDS)?;
            let lists = [Priority::new(list.iter().copied()), Priority::new(others)];
            Ok(TunedTip {
                rule: tip.to_string(),
                words: tip.in_words(),
                worth: Estimate::sum([wins, without.negated()].into_iter()),
                example: self.example(&decisions, &lists),
            })
        };
        list.iter().map(explain).collect()
    }

    /// A turn where the first list is right and the second wrong, with as few choices as any, and a
    /// cost that is high but not freakish.
    fn example(&self, decisions: &[Decision], [with, without]: &[Priority; 2]) -> Option<Example> {
        let example = |decision: &Decision| {
            let turn = decision.turn(self.rules);
            let kept = with.narrow(&turn);
            let choice = kept.is_forced().then(|| kept.first())?;
            let costs = || turn.choices().iter().zip(decision.costs.iter().copied());
            costs().find(|&(other, cost)| other == choice && cost == 0.0)?;
            let others = without.narrow(&turn);
            let (instead, cost) =
                costs().find(|&(other, cost)| others.contains(other) && cost > 0.0)?;
            let example =
                Example { position: *turn.position(), roll: turn.roll(), choice, instead, cost };
            Some((decision.costs.len(), example))
        };
        let mut examples: Vec<_> = decisions.iter().filter_map(example).collect();
        let fewest = examples.iter().map(|&(choices, _)| choices).min()?;
        examples.retain(|&(choices, _)| choices == fewest);
        examples.sort_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
        Some(examples[3 * examples.len() / 4].1)
    }
}

impl TunedBot {
    /// A strategy file that plays it.
    pub fn to_toml(&self, description: &str) -> String {
        let description = toml::Value::from(printable(description));
        let head = format!("# Written by `urlab tune`.\ndescription = {description}\n");
        if self.strategy.habits().is_some() {
            let mut keys = self.strategy.to_table();
            keys.retain(|key, _| ["kind", "foresight", "temperature", "weights"].contains(&key));
            return format!("{head}{keys}");
        }
        let lines = self.tips.iter().map(|tip| format!("    \"{}\", # {}\n", tip.rule, tip.words));
        format!("{head}kind = \"priority\"\nprefer = [\n{}]\n", joined(lines, ""))
    }
}
