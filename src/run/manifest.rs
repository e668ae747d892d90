//! `run.toml`: what was run, whole enough to be understood without the files that it named.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::options::Options;
use crate::error::{Error, Result};
use crate::learn::Recipe;
use crate::study::{Kind, Planned};
use crate::text::{printable, shell_word};
use crate::tournament::{Entrant, RoundRobin, Settings, Tournament};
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
    /// A dossier's page, which has no tallies of its own.
    Publish,
}

impl fmt::Display for RunKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl PartialEq<&str> for RunKind {
    fn eq(&self, name: &&str) -> bool {
        self.to_string() == *name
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
    /// A string where it is too large for TOML's integers.
    seed: Value,
    games: u64,
    max_rolls: u32,
    skill_curve: bool,
    #[serde(default)]
    exact: bool,
    #[serde(default)]
    luck_adjust: bool,
    #[serde(default)]
    games_csv: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    moves_csv: bool,
    /// The place of the only bot whose pairings are played.
    gauntlet: Option<usize>,
    shard: Option<String>,
    #[serde(default = "Recipe::unstated")]
    recipe: Recipe,
    #[serde(default)]
    options: Options,
    variant: Vec<Labelled>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    strategy: Vec<Labelled>,
    /// Last, so that a file that was cut short lacks it.
    tallies: TalliesEntry,
}

#[derive(Serialize, Deserialize)]
struct Labelled {
    label: String,
    varied: Option<Varied>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, String>,
    #[serde(flatten)]
    keys: Table,
}

#[derive(Serialize, Deserialize)]
struct TalliesEntry {
    file: String,
}

impl Manifest {
    pub fn new(
        kind: RunKind,
        settings: Settings,
        variants: Vec<Variant>,
        entrants: Vec<Entrant>,
    ) -> Self {
        let version = env!("CARGO_PKG_VERSION").into();
        Self {
            version,
            kind,
            command: String::new(),
            settings,
            variants,
            entrants,
            options: Options::default(),
        }
    }

    pub fn of_tournament(tournament: &Tournament) -> Self {
        let Tournament { settings, variants, strategies, .. } = tournament;
        let entrants = strategies.iter().map(Entrant::from).collect();
        let manifest = Self::new(RunKind::Tournament, *settings, variants.clone(), entrants);
        Self { options: Options::of_tournament(tournament), ..manifest }
    }

    pub fn of_study(planned: &Planned<'_>) -> Self {
        let Planned { study, plan, .. } = planned;
        let kind = match study.kind {
            Kind::Compare => RunKind::Compare,
            Kind::Sweep(_) => RunKind::Sweep,
            Kind::Design { .. } => RunKind::Design,
        };
        let settings = Settings {
            games: plan.games,
            seed: plan.seed,
            max_rolls: plan.max_rolls,
            shard: study.shard,
            games_csv: study.request.games_csv,
            moves_csv: study.request.moves_csv,
            ..Settings::default()
        };
        let entrants = study.request.players.named().map(Entrant::from).collect();
        let manifest = Self::new(kind, settings, study.variants().into(), entrants);
        Self { options: Options::of_study(planned), ..manifest }
    }

    /// The command that continues the run in this folder, if the run has a command.
    pub fn resume_command(&self, folder: &Path) -> Option<String> {
        let shard =
            self.settings.shard.map(|shard| format!(" --shard {shard}")).unwrap_or_default();
        let folder = shell_word(&folder.to_string_lossy());
        (!self.command.is_empty())
            .then(|| format!("{}{shard} --out {folder} --resume", self.command))
    }

    pub fn bracket(&self) -> RoundRobin<'_> {
        RoundRobin { settings: self.settings, variants: &self.variants, entrants: &self.entrants }
    }

    pub fn to_toml(&self) -> Result<String> {
        let Settings {
            games,
            seed,
            max_rolls,
            skill_curve,
            exact,
            luck_adjust,
            games_csv,
            moves_csv,
            gauntlet,
            shard,
            recipe,
        } = self.settings;
        let stored = Stored {
            format: FORMAT,
            version: self.version.clone(),
            kind: self.kind,
            command: self.command.clone(),
            seed: i64::try_from(seed).map_or_else(|_| seed.to_string().into(), Value::from),
            games,
            max_rolls,
            skill_curve,
            exact,
            luck_adjust,
            games_csv,
            moves_csv,
            gauntlet,
            shard: shard.map(|shard| shard.to_string()),
            recipe,
            options: self.options.clone(),
            variant: self
                .variants
                .iter()
                .map(|variant| Labelled {
                    label: variant.label().into(),
                    varied: variant.varied().cloned(),
                    files: BTreeMap::new(),
                    keys: variant.to_table(),
                })
                .collect(),
            strategy: self
                .entrants
                .iter()
                .cloned()
                .map(|Entrant { label, keys, files }| Labelled { label, varied: None, files, keys })
                .collect(),
            tallies: TalliesEntry { file: TALLIES.into() },
        };
        toml::to_string(&stored)
            .map_err(|cause| Error::failure(format!("cannot describe the run: {cause}")))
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
        let seed = stored.seed.as_str().map_or_else(|| stored.seed.to_string(), str::to_owned);
        let seed = seed.parse().map_err(|_| damaged("the seed is not a whole number"))?;
        let variant = |Labelled { label, varied, keys, .. }: &Labelled| {
            Ok(Variant::from_saved(label, &keys.to_string())?.with_varied(varied.clone()))
        };
        if stored.gauntlet.is_some_and(|bot| bot >= stored.strategy.len()) {
            return Err(damaged("the gauntlet's bot is not listed"));
        }
        Ok(Self {
            options: stored.options,
            version: printable(&stored.version),
            kind: stored.kind,
            command: printable(&stored.command),
            settings: Settings {
                games: stored.games,
                seed,
                max_rolls: stored.max_rolls,
                skill_curve: stored.skill_curve,
                exact: stored.exact,
                luck_adjust: stored.luck_adjust,
                games_csv: stored.games_csv,
                moves_csv: stored.moves_csv,
                gauntlet: stored.gauntlet,
                recipe: stored.recipe,
                shard: stored
                    .shard
                    .map(|shard| shard.parse())
                    .transpose()
                    .map_err(|cause: String| damaged(&cause))?,
            },
            variants: stored.variant.iter().map(variant).collect::<Result<_>>()?,
            entrants: stored
                .strategy
                .into_iter()
                .map(|Labelled { label, keys, files, .. }| Entrant {
                    label: printable(&label),
                    keys,
                    files,
                })
                .collect(),
        })
    }
}
