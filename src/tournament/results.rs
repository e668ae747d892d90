//! What a tournament leaves: its settings, its entries and its tallies.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::contest::ContestTallies;
use super::{Kept, VariantResults};
use crate::journal::Shard;
use crate::learn::Recipe;
use crate::measures::Tally;
use crate::store::RunCopies;
use crate::strategy::{ExpertSpec, Strategy, deciding_keys};
use crate::variant::Variant;

/// They are stored in `run.toml`, in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    #[serde(serialize_with = "write_seed", deserialize_with = "read_seed")]
    pub seed: u64,
    pub games: u64,
    pub max_rolls: u32,
    pub skill_curve: bool,
    #[serde(default)]
    pub exact: bool,
    #[serde(default)]
    pub luck_adjust: bool,
    #[serde(default)]
    pub games_csv: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub moves_csv: bool,
    /// Whether a variant with counters ranks its bots by those.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ranks_by_counters: bool,
    /// Whether bots may be left out, withdrawn and replaced.
    #[serde(default, rename = "contest", skip_serializing_if = "std::ops::Not::not")]
    pub is_contest: bool,
    /// The place of the only bot whose pairings are played.
    pub gauntlet: Option<usize>,
    pub shard: Option<Shard>,
    /// How its bots are trained.
    #[serde(default = "Recipe::unstated")]
    pub recipe: Recipe,
}

/// It is a string where it is too large for TOML's integers.
fn write_seed<S: Serializer>(&seed: &u64, to: S) -> Result<S::Ok, S::Error> {
    if i64::try_from(seed).is_ok() { to.serialize_u64(seed) } else { to.collect_str(&seed) }
}

fn read_seed<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    let stored = toml::Value::deserialize(from)?;
    let text = stored.as_str().map_or_else(|| stored.to_string(), str::to_owned);
    text.parse().map_err(|_| serde::de::Error::custom("the seed is not a whole number"))
}

impl Settings {
    /// Which of this many bots meet.
    pub fn pairings(&self, bots: usize) -> Vec<[usize; 2]> {
        let pairs = (0..bots).flat_map(|a| (a + 1..bots).map(move |b| [a, b]));
        let is_played = |pair: &[usize; 2]| self.gauntlet.is_none_or(|bot| pair.contains(&bot));
        if bots == 1 { vec![[0, 0]] } else { pairs.filter(is_played).collect() }
    }

    /// What the journal must keep of each game, for the CSV files that are asked for.
    pub fn kept(&self, has_expert: bool) -> Kept {
        match (self.moves_csv, self.games_csv) {
            (true, _) => Kept::Choices,
            (_, true) if has_expert => Kept::Choices,
            (_, true) => Kept::Outcomes,
            _ => Kept::Totals,
        }
    }
}

/// A strategy as a record. Nothing can be played or started from one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub label: String,

    /// The checksum of each file that an outside bot's command names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
    #[serde(flatten)]
    pub keys: toml::Table,
}

impl Entrant {
    /// A hash of all that decides how it plays.
    pub fn fingerprint(&self) -> String {
        let keys = deciding_keys(self.keys.clone());
        let text = format!("{keys}{:?}", self.files);
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
    }
}

impl From<&Strategy> for Entrant {
    fn from(strategy: &Strategy) -> Self {
        Self { label: strategy.label().into(), keys: strategy.to_table(), files: strategy.files() }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct VariantTallies {
    pub pairings: Vec<PairingTally>,
    pub skill: Option<SkillTallies>,
    /// Why the run ended before all its games were played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
    /// What measured the luck that was taken out.
    #[serde(default, rename = "yardstick", skip_serializing_if = "Option::is_none")]
    pub expert: Option<ExpertSpec>,
    /// What went wrong in outside bots.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<ContestTallies>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PairingTally {
    pub bots: [usize; 2],
    pub tally: Tally,
    /// Light's exact chance in each seating.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exact: Option<[f64; 2]>,
}

impl PairingTally {
    /// Whether it has any result, which in a stopped run it may not.
    pub fn is_known(&self) -> bool {
        self.exact.is_some() || self.tally.games() > 0
    }

    /// The exact chance of the first bot (0) or the second (1) over both seatings.
    pub fn exact_score(&self, side: usize) -> Option<f64> {
        let is_self_play = self.bots[0] == self.bots[1];
        self.exact.map(
            |light| if is_self_play { 0.5 } else { (light[side] + 1.0 - light[1 - side]) / 2.0 },
        )
    }

    pub fn exact_light_win(&self) -> Option<f64> {
        self.exact.map(|light| {
            if self.bots[0] == self.bots[1] { light[0] } else { (light[0] + light[1]) / 2.0 }
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SkillTallies {
    pub bot: usize,
    /// By the second player's blunder rate.
    pub points: Vec<(f64, Tally)>,
}

/// The results of a [`Tournament`](super::Tournament).
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) settings: Settings,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) tallies: Vec<VariantTallies>,
    /// The trained bots, for a folder that it is saved into.
    pub(crate) copies: Arc<RunCopies>,
    pub(super) variants: Vec<VariantResults>,
}

impl Results {
    pub(crate) fn new(
        settings: Settings,
        variants: Vec<Variant>,
        entrants: Vec<Entrant>,
        tallies: Vec<VariantTallies>,
    ) -> Self {
        let variants = variants.into_iter().zip(&tallies).map(|(variant, tallies)| {
            VariantResults::new(variant, &entrants, tallies, settings.ranks_by_counters)
        });
        Self { settings, variants: variants.collect(), entrants, tallies, copies: Arc::default() }
    }

    /// As [`Self::new`] for tallies from a file: `None` unless they are those of this round robin.
    pub(crate) fn checked(
        settings: Settings,
        variants: Vec<Variant>,
        entrants: Vec<Entrant>,
        tallies: Vec<VariantTallies>,
    ) -> Option<Self> {
        let bots = entrants.len();
        let is_whole = |VariantTallies { pairings, skill, stopped, .. }: &VariantTallies| {
            let games = if stopped.is_some() { 0 } else { settings.games }..=settings.games;
            let fits = |PairingTally { bots: pair, tally, .. }: &PairingTally| {
                pair.iter().all(|&bot| bot < bots) && games.contains(&tally.games())
            };
            pairings.len() == settings.pairings(bots).len()
                && pairings.iter().all(fits)
                && skill.as_ref().is_none_or(|skill| skill.bot < bots)
        };
        (tallies.len() == variants.len() && tallies.iter().all(is_whole))
            .then(|| Self::new(settings, variants, entrants, tallies))
    }

    /// Why the run ended early, if it did. The results are then those of the games that were
    /// played.
    pub fn stopped(&self) -> Option<&str> {
        self.tallies.iter().find_map(|tallies| tallies.stopped.as_deref())
    }

    /// The seed that its games were played with.
    pub fn seed(&self) -> u64 {
        self.settings.seed
    }

    /// Each strategy's label, in the order entered.
    pub fn strategies(&self) -> impl Iterator<Item = &str> {
        self.entrants.iter().map(|entrant| entrant.label.as_str())
    }

    /// The results on each variant, in the order entered.
    pub fn variants(&self) -> &[VariantResults] {
        &self.variants
    }
}
