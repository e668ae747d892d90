//! The choices that decide a run's results and that its other settings do not hold.
//!
//! They are the `[options]` of `run.toml`, which stores each as text under a fixed key. A message
//! about a change names it by that key.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::strategy::YardstickKind;

/// Each is `None` where it has its default. Bots are held by their labels, so that their files may
/// move before a run is resumed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    #[serde(rename = "--budget")]
    pub budget: Option<AsText<u64>>,
    #[serde(rename = "--candidates")]
    pub candidates: Option<AsText<usize>>,
    #[serde(rename = "--evening")]
    pub evening: Option<AsText<u32>>,
    #[serde(rename = "--exact")]
    pub exact: Option<On>,
    #[serde(rename = "--games-csv")]
    pub games_csv: Option<On>,
    #[serde(rename = "--gauntlet")]
    pub gauntlet: Option<String>,
    #[serde(rename = "--ladder")]
    pub ladder: Option<String>,
    #[serde(rename = "--luck-adjust")]
    pub luck_adjust: Option<On>,
    #[serde(rename = "--maximize")]
    pub maximize: Option<String>,
    #[serde(rename = "--minimize")]
    pub minimize: Option<String>,
    #[serde(rename = "--moves-csv")]
    pub moves_csv: Option<On>,
    #[serde(rename = "--no-skill-curve")]
    pub no_skill_curve: Option<On>,
    #[serde(rename = "--played-details")]
    pub played_details: Option<On>,
    #[serde(rename = "--quick")]
    pub quick: Option<On>,
    #[serde(rename = "--rank-by")]
    pub rank_by: Option<String>,
    #[serde(rename = "--seconds-per-choice")]
    pub seconds_per_choice: Option<AsText<f64>>,
    #[serde(rename = "--seconds-per-roll")]
    pub seconds_per_roll: Option<AsText<f64>>,
    #[serde(rename = "--skill-trace")]
    pub skill_trace: Option<On>,
    #[serde(rename = "--strong")]
    pub strong: Option<String>,
    #[serde(rename = "--strong-seat")]
    pub strong_seat: Option<String>,
    #[serde(rename = "--vary")]
    pub knobs: Option<String>,
    #[serde(rename = "--want")]
    pub wants: Option<String>,
    #[serde(rename = "--weak")]
    pub weak: Option<String>,
    #[serde(rename = "--weakness")]
    pub weaknesses: Option<String>,
    #[serde(rename = "--yardstick")]
    pub expert: Option<YardstickKind>,
    /// Those of a newer urlab. They still keep this one from continuing the run.
    #[serde(flatten)]
    pub unknown: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum On {
    Given,
}

/// A number that is stored as text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AsText<T>(pub T);

impl<T: Display> Serialize for AsText<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for AsText<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}
