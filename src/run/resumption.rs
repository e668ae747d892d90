//! Whether two manifests are of the same run, as resuming and merging need.

use super::Manifest;
use crate::strategy::FREE_KEYS;
use crate::text::{joined, listed, quoted};
use crate::tournament::Entrant;

impl Manifest {
    /// What the other one changes, besides the number of games and the shard.
    pub fn changes(&self, other: &Self) -> Option<String> {
        let old = self.settings;
        let mut changes = Vec::new();
        let new = other.settings;
        let mut compare = |what: &str, old: String, new: String| {
            if old != new {
                changes.push(format!("{what} ({} before, {} now)", quoted(&old), quoted(&new)));
            }
        };
        compare("the command", self.kind.clone(), other.kind.clone());
        compare("the seed", old.seed.to_string(), new.seed.to_string());
        compare("--max-rolls", old.max_rolls.to_string(), new.max_rolls.to_string());
        let [variants, others] = [self, other]
            .map(|run| joined(run.variants.iter().map(|variant| variant.label()), " "));
        compare("the variants", variants, others);
        let [bots, others] =
            [self, other].map(|run| joined(run.entrants.iter().map(|entrant| &entrant.label), " "));
        compare("the bots", bots, others);
        for option in self
            .options
            .keys()
            .chain(other.options.keys().filter(|key| !self.options.contains_key(*key)))
        {
            // A design's search is retraced from its games, so it may try more or fewer.
            if option == "--candidates" {
                continue;
            }
            let [old, new] = [self, other]
                .map(|run| run.options.get(option).cloned().unwrap_or("not given".into()));
            compare(option, old, new);
        }
        for (old, new) in self
            .variants
            .iter()
            .zip(&other.variants)
            .filter(|(old, new)| old.label() == new.label())
        {
            changes.extend(
                changed_keys(&old.rules().to_table(), &new.rules().to_table())
                    .map(|keys| format!("the rules of {} ({keys})", old.label())),
            );
        }
        for (old, Entrant { label, keys }) in
            self.entrants.iter().zip(&other.entrants).filter(|(old, new)| old.label == new.label)
        {
            changes.extend(
                changed_keys(&old.keys, keys).map(|keys| format!("the bot {label} ({keys})")),
            );
        }
        (!changes.is_empty()).then(|| listed(changes, "and"))
    }
}

fn changed_keys(old: &toml::Table, new: &toml::Table) -> Option<String> {
    let keys = crate::text::distinct(old.keys().chain(new.keys())).into_iter();
    let changed =
        keys.filter(|&key| !FREE_KEYS.contains(&key.as_str()) && old.get(key) != new.get(key));
    Some(joined(changed.map(|key| quoted(key)), ", ")).filter(|keys| !keys.is_empty())
}
