//! `run.toml`: what was run, whole enough to be understood without the files that it named.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize, Serializer};
use toml::{Table, Value};

use super::options::Options;
use crate::error::{Error, Result};
use crate::text::printable;
use crate::tournament::{Entrant, RoundRobin, Settings};
use crate::variant::{Variant, Varied};

/// The version of a run's folder. Raise it only with a reader for every older one.
pub const FORMAT: u32 = 1;
pub const TALLIES: &str = "tallies.json";

/// What a run is, which decides what its tallies hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunKind {
    Tournament,
    Compare,
    Sweep,
    Design,
    /// It has only its report and its table, since it plays no games that could be continued.
    Explain,
    /// A dossier's page, which has no tallies of its own.
    Publish,
}

impl fmt::Display for RunKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug)]
pub struct Manifest {
    /// The program version that made the run.
    pub version: String,
    pub kind: RunKind,
    /// The command that remakes the run. It is empty unless the caller gave one.
    pub command: String,
    pub settings: Settings,
    pub variants: Vec<Variant>,
    pub entrants: Vec<Entrant>,

    pub options: Options,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    version: String,
    kind: RunKind,
    command: String,
    #[serde(flatten)]
    settings: Settings,
    #[serde(default)]
    options: Options,
    variant: Vec<StoredVariant>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    strategy: Vec<Entrant>,
    /// Last, so that a file that was cut short lacks it.
    tallies: TalliesEntry,
}

#[derive(Serialize, Deserialize)]
struct StoredVariant {
    label: String,
    varied: Option<Varied>,
    #[serde(flatten)]
    keys: Table,
}

#[derive(Serialize, Deserialize)]
struct TalliesEntry {
    file: String,
}

impl Manifest {
    pub fn round_robin(&self) -> RoundRobin<'_> {
        RoundRobin { settings: self.settings, variants: &self.variants, entrants: &self.entrants }
    }

    pub fn from_toml(text: &str, path: &Path) -> Result<Self> {
        let damaged = |cause: &str| {
            Error::input(format!(
                "{} is damaged or cut short: {}",
                path.display(),
                printable(cause)
            ))
        };
        let table: Table =
            text.parse().map_err(|error: toml::de::Error| damaged(error.message()))?;
        if let Some(format) =
            table.get("format").and_then(Value::as_integer).filter(|&format| format > FORMAT.into())
        {
            let path = path.display();
            return Err(Error::input(format!(
                "{path} has format {format}, and this urlab reads up to {FORMAT}: use a newer \
                 urlab"
            )));
        }
        let stored: Stored =
            table.try_into().map_err(|error: toml::de::Error| damaged(error.message()))?;
        let variant = |StoredVariant { label, varied, keys }: &StoredVariant| {
            Ok(Variant::from_saved(label, &keys.to_string())?.with_varied(varied.clone()))
        };
        let entrant = |entrant: Entrant| Entrant { label: printable(&entrant.label), ..entrant };
        if stored.settings.gauntlet.is_some_and(|bot| bot >= stored.strategy.len()) {
            return Err(damaged("the gauntlet's bot is not listed"));
        }
        Ok(Self {
            options: stored.options,
            version: printable(&stored.version),
            kind: stored.kind,
            command: printable(&stored.command),
            settings: stored.settings,
            variants: stored.variant.iter().map(variant).collect::<Result<_>>()?,
            entrants: stored.strategy.into_iter().map(entrant).collect(),
        })
    }
}

impl Serialize for Manifest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let variant = |variant: &Variant| StoredVariant {
            label: variant.label().into(),
            varied: variant.varied().cloned(),
            keys: variant.to_table(),
        };
        let stored = Stored {
            format: FORMAT,
            version: self.version.clone(),
            kind: self.kind,
            command: self.command.clone(),
            settings: self.settings,
            options: self.options.clone(),
            variant: self.variants.iter().map(variant).collect(),
            strategy: self.entrants.clone(),
            tallies: TalliesEntry { file: TALLIES.into() },
        };
        stored.serialize(serializer)
    }
}
