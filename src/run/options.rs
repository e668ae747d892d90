//! The choices that decide a run's results and that its other settings do not hold.
//!
//! They are the `[options]` of `run.toml`, which stores each as text under a fixed key. A message
//! about a change names it by that key.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::measures::people::Clock;
use crate::strategy::{Strategy, YardstickKind};
use crate::study::{Kind, Planned};
use crate::text::joined;
use crate::tournament::Tournament;

/// Each is `None` where it has its default. Bots are held by their labels, so that their files may
/// move before a run is resumed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    #[serde(rename = "--budget")]
    budget: Option<AsText<u64>>,
    #[serde(rename = "--candidates")]
    candidates: Option<AsText<usize>>,
    #[serde(rename = "--exact")]
    exact: Option<On>,
    #[serde(rename = "--games-csv")]
    games_csv: Option<On>,
    #[serde(rename = "--gauntlet")]
    gauntlet: Option<String>,
    #[serde(rename = "--ladder")]
    ladder: Option<String>,
    #[serde(rename = "--luck-adjust")]
    luck_adjust: Option<On>,
    #[serde(rename = "--maximize")]
    maximize: Option<String>,
    #[serde(rename = "--minimize")]
    minimize: Option<String>,
    #[serde(rename = "--moves-csv")]
    moves_csv: Option<On>,
    #[serde(rename = "--no-skill-curve")]
    no_skill_curve: Option<On>,
    #[serde(rename = "--played-details")]
    played_details: Option<On>,
    #[serde(rename = "--quick")]
    quick: Option<On>,
    #[serde(rename = "--seconds-per-choice")]
    seconds_per_choice: Option<AsText<f64>>,
    #[serde(rename = "--seconds-per-roll")]
    seconds_per_roll: Option<AsText<f64>>,
    #[serde(rename = "--skill-trace")]
    skill_trace: Option<On>,
    #[serde(rename = "--strong")]
    strong: Option<String>,
    #[serde(rename = "--vary")]
    knobs: Option<String>,
    #[serde(rename = "--want")]
    wants: Option<String>,
    #[serde(rename = "--weak")]
    weak: Option<String>,
    #[serde(rename = "--weakness")]
    weaknesses: Option<String>,
    #[serde(rename = "--yardstick")]
    expert: Option<YardstickKind>,
    /// Those of a newer urlab. They still keep this one from continuing the run.
    #[serde(flatten)]
    unknown: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum On {
    Given,
}

/// A number that is stored as text.
#[derive(Clone, Copy, Debug, PartialEq)]
struct AsText<T>(T);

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

fn on(is_on: bool) -> Option<On> {
    is_on.then_some(On::Given)
}

fn list(items: impl IntoIterator<Item: Display>) -> Option<String> {
    Some(joined(items, " ").trim().to_owned()).filter(|text| !text.is_empty())
}

impl Options {
    pub fn of_tournament(tournament: &Tournament) -> Self {
        let Tournament { settings, strategies, knobs, .. } = tournament;
        Self {
            expert: Some(tournament.expert).filter(|&kind| kind != YardstickKind::Automatic),
            budget: tournament.budget.map(AsText),
            knobs: list(knobs),
            gauntlet: list(settings.gauntlet.map(|bot| strategies[bot].label())),
            games_csv: on(settings.games_csv),
            moves_csv: on(settings.moves_csv),
            no_skill_curve: on(!settings.skill_curve),
            exact: on(settings.exact),
            luck_adjust: on(settings.luck_adjust),
            ..Self::default()
        }
    }

    pub fn of_study(Planned { study, search, .. }: &Planned<'_>) -> Self {
        let request = &study.request;
        let players = &request.players;
        let goal = search.as_ref().map(|search| &search.goal);
        let pushed =
            |up: bool| list(goal.filter(|goal| goal.maximize == up).map(|goal| &goal.figure));
        let unusual = |seconds: f64, usual: f64| (seconds != usual).then_some(AsText(seconds));
        Self {
            expert: Some(request.expert).filter(|&kind| kind != YardstickKind::Automatic),
            budget: request.budget.map(AsText),
            knobs: match &study.kind {
                Kind::Compare => None,
                Kind::Sweep(grid) => list(&grid.knobs),
                Kind::Design { knobs, .. } => list(knobs),
            },
            quick: on(request.quick),
            strong: list(players.strong.iter().map(Strategy::label)),
            weak: list(players.weak.iter().map(Strategy::label)),
            ladder: list(players.ladder.iter().map(Strategy::label)),
            seconds_per_roll: unusual(players.clock.roll, Clock::default().roll),
            seconds_per_choice: unusual(players.clock.choice, Clock::default().choice),
            weaknesses: list(players.optional.weaknesses.iter().map(|weakness| weakness.name())),
            skill_trace: on(players.optional.skill_trace),
            played_details: on(players.optional.played_details),
            games_csv: on(request.games_csv),
            moves_csv: on(request.moves_csv),
            wants: list(goal.iter().flat_map(|goal| &goal.wants).map(|want| &want.text)),
            maximize: pushed(true),
            minimize: pushed(false),
            candidates: search.as_ref().map(|search| AsText(search.candidates)),
            ..Self::default()
        }
    }

    /// Without those that only add variants or bots, which are compared themselves.
    pub fn without_growth(&self) -> Self {
        Self { knobs: None, ladder: None, ..self.clone() }
    }

    /// The key of each option that differs, with its value here and in the other.
    pub fn changes(&self, other: &Self) -> Vec<(String, [String; 2])> {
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
        crate::text::distinct(old.keys().chain(new.keys())).into_iter().filter_map(change).collect()
    }
}
