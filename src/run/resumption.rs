//! Whether two manifests are of the same run, or one has grown from the other.

use super::options::Options;
use super::{Manifest, RunKind};
use crate::strategy::{Strategy, deciding_keys};
use crate::text::{distinct, first_few, joined, listed, printable, quoted};
use crate::tournament::Entrant;

/// The most labels that a message names.
const MOST_NAMED: usize = 5;

impl Manifest {
    /// The labels of the variants and of the bots.
    pub fn entries(&self) -> [Vec<&str>; 2] {
        [
            self.variants.iter().map(|variant| variant.label()).collect(),
            self.entrants.iter().map(|entrant| entrant.label.as_str()).collect(),
        ]
    }

    /// What the other one changes, besides the number of games and the shard.
    pub fn changes(&self, other: &Self) -> Option<String> {
        let mut changes = self.changed_settings(other, [&self.options, &other.options]);
        let lists = ["variants", "bots"].into_iter().zip(self.entries()).zip(other.entries());
        for ((noun, old), new) in lists.filter(|((_, old), new)| old != new) {
            let parts = [("without", lacking(&new, &old)), ("with", lacking(&old, &new))];
            let parts =
                parts.into_iter().filter_map(|(word, labels)| Some(format!("{word} {}", labels?)));
            changes.push(match listed(parts, "and") {
                parts if parts.is_empty() => format!("the order of the {noun}"),
                parts => format!("the {noun} ({parts})"),
            });
        }
        (!changes.is_empty()).then(|| listed(changes, "and"))
    }

    /// Keeps the recipe of training, and the list of each bot's files, that the run began with.
    pub fn continuing(mut self, earlier: &Self) -> Self {
        if earlier.may_train() {
            self.settings.recipe = earlier.settings.recipe;
        }
        for old in earlier
            .entrants
            .iter()
            .filter(|old| !old.files.is_empty() && !earlier.settings.is_contest)
        {
            for new in self.entrants.iter_mut().filter(|new| new.label == old.label) {
                // A file that was not there at first is the bot's own output.
                new.files.retain(|name, _| old.files.contains_key(name));
            }
        }
        self
    }

    /// Gives a built-in bot of habits the weights that it has in this run, which may be those of
    /// another version.
    pub fn restore(&self, bot: &mut Strategy) {
        let is_built_in = bot.habits().is_some() && bot.habits() == Strategy::human().habits();
        let stored = self.entrants.iter().find(|entrant| entrant.label == bot.label());
        let stored = stored.and_then(|entrant| entrant.strategy().ok());
        let is_named =
            ["human", "beginner"].contains(&bot.name().split('+').next().unwrap_or_default());
        if let Some(stored) =
            stored.filter(|stored| is_built_in && is_named && stored.habits().is_some())
        {
            *bot = stored;
        }
    }

    /// Whether the other one, which may continue it, has games or results that this one lacks.
    pub fn is_outgrown_by(&self, other: &Self) -> bool {
        self.changes(other).is_some()
            || self.settings.games != other.settings.games
            || self.options != other.options
            || self.settings.is_contest
    }

    /// Why this run cannot be continued as the other one, if it cannot.
    pub fn obstacle_to_growing(&self, other: &Self) -> Option<String> {
        let changing = |changes: String| format!("this command changes {changes}");
        if self.settings.shard != other.settings.shard {
            return Some(changing("the shard".into()));
        }
        if self.settings.is_contest != other.settings.is_contest {
            return Some(changing("whether it is a contest, with --entrants".into()));
        } else if self.settings.is_contest && !self.entrants.is_empty() {
            // Its bots may come, change and go.
            return Self { entrants: Vec::new(), ..self.clone() }.obstacle_to_growing(other);
        }
        let strict = self.changes(other);
        if self.kind == RunKind::Design && strict.is_some() {
            return strict.map(changing);
        }
        let options = [self, other].map(|run| run.options.without_growth());
        let changes = self.changed_settings(other, options.each_ref());
        let lists = ["variants", "bots"].into_iter().zip(self.entries()).zip(other.entries());
        let mut dropped = lists.filter_map(|((noun, old), new)| {
            Some(format!(
                "a run can only grow, and this command changes the {noun}: it lacks {}",
                lacking(&new, &old)?
            ))
        });
        let [before, now] = [self, other].map(|run| run.settings.games);
        if !changes.is_empty() {
            Some(changing(listed(changes, "and")))
        } else if let Some(dropped) = dropped.next() {
            Some(dropped)
        } else if before > now {
            Some(changing(format!("--games to fewer ({before} before, {now} now)")))
        } else {
            let strict = strict.filter(|_| self.settings.shard.is_some());
            strict.map(|changes| {
                format!(
                    "{}, and a shard cannot grow: merge the run, and then grow that",
                    changing(changes)
                )
            })
        }
    }

    /// Whether any of its games can depend on a trained bot.
    fn may_train(&self) -> bool {
        let mut strategies = self.entrants.iter().flat_map(Entrant::strategy);
        self.kind != RunKind::Tournament
            || self.settings.luck_adjust
            || strategies.any(|bot| bot.is_trained())
    }

    /// What differs apart from which variants and bots there are. `options` are those of each
    /// run that count.
    fn changed_settings(&self, other: &Self, options: [&Options; 2]) -> Vec<String> {
        let mut changes = Vec::new();
        let mut compare = |what: &str, [old, new]: [String; 2]| {
            if old != new {
                changes.push(format!(
                    "{what} (`{}` before, `{}` now)",
                    printable(&old),
                    printable(&new)
                ));
            }
        };
        let runs = [self, other];
        compare("the command", runs.map(|run| run.kind.to_string()));
        compare("the seed", runs.map(|run| run.settings.seed.to_string()));
        if runs.iter().all(|run| run.may_train()) {
            compare(
                "the recipe of training",
                runs.map(|run| (run.settings.recipe as u8).to_string()),
            );
        }
        compare("--max-rolls", runs.map(|run| run.settings.max_rolls.to_string()));
        for (option, values) in options[0].changes(options[1]) {
            compare(&option, values);
        }
        for old in &self.variants {
            let new = other.variants.iter().find(|new| new.label() == old.label());
            let keys =
                new.and_then(|new| changed_keys(&old.rules().to_table(), &new.rules().to_table()));
            changes.extend(keys.map(|keys| format!("the rules of {} ({keys})", old.label())));
        }
        for old in &self.entrants {
            let new = other.entrants.iter().find(|new| new.label == old.label);
            let keys = new.and_then(|new| changed_keys(&old.resolved_keys(), &new.resolved_keys()));
            changes.extend(keys.map(|keys| format!("the bot {} ({keys})", old.label)));
            for (name, sum) in &old.files {
                if new.and_then(|new| new.files.get(name)).is_some_and(|now| now != sum) {
                    changes.push(format!("the bot {} ({} was edited)", old.label, quoted(name)));
                }
            }
        }
        changes
    }
}

/// The `wanted` labels that a list lacks, in words.
fn lacking(list: &[&str], wanted: &[&str]) -> Option<String> {
    let missing = wanted.iter().filter(|label| !list.contains(label));
    let labels: Vec<String> = missing.map(|label| format!("`{label}`")).collect();
    (!labels.is_empty()).then(|| first_few(labels, MOST_NAMED))
}

fn changed_keys(old: &toml::Table, new: &toml::Table) -> Option<String> {
    let [old, new] = [old, new].map(|keys| deciding_keys(keys.clone()));
    let keys = distinct(old.keys().chain(new.keys())).into_iter();
    let changed = keys.filter(|&key| old.get(key) != new.get(key));
    Some(joined(changed.map(|key| quoted(key)), ", ")).filter(|keys| !keys.is_empty())
}

impl Entrant {
    /// Its keys as this version writes them, so that a key which was added since is no change.
    fn resolved_keys(&self) -> toml::Table {
        self.strategy().map_or_else(|_| self.keys.clone(), |bot| bot.to_table())
    }
}

impl Options {
    /// Without those that only add variants or bots, which are compared themselves, or only order the results.
    fn without_growth(&self) -> Self {
        Self { knobs: None, ladder: None, rank_by: None, ..self.clone() }
    }

    /// The key of each option that differs, with its value here and in the other.
    fn changes(&self, other: &Self) -> Vec<(String, [String; 2])> {
        // A design's search is retraced from its games, so it may try more candidates or fewer.
        let [old, new] = [self, other].map(|options| {
            toml::Table::try_from(Self { candidates: None, ..options.clone() })
                .expect("options are plain data")
        });
        let change = |key: &String| {
            let [old, new] = [&old, &new].map(|table| table.get(key).and_then(toml::Value::as_str));
            (old != new)
                .then(|| (key.clone(), [old, new].map(|value| value.unwrap_or("not given").into())))
        };
        distinct(old.keys().chain(new.keys())).into_iter().filter_map(change).collect()
    }
}
