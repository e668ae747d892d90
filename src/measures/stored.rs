//! A variant's tallies as `tallies.json` lays them out. The duels between experts have fields of
//! their own, and every other duel is listed under `extras`.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::duel::{DuelSpec, DuelTallies, SELF_PLAY, Setting};
use super::skill::{self, BLUNDER_RATES, SkillLevel};
use super::tally::Tally;
use super::{Flaw, betting, luck};
use crate::game::Seat;
use crate::strategy::ExpertCheck;

#[derive(Serialize, Deserialize)]
struct Stored {
    solved: Option<f64>,
    /// It is empty in a study with no expert.
    self_play: Tally,
    curve: Vec<(f64, Tally)>,
    gaps: Vec<Tally>,
    ledger: Vec<([SkillLevel; 2], Tally)>,
    for_counters: Option<Tally>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    extras: Vec<(Label, Tally)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    check: Option<ExpertCheck>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    trial: Option<Box<[DuelTallies; 2]>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    varied: Vec<DuelTallies>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rule_flaws: Vec<Flaw>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    strong_seat: Option<Seat>,
}

/// As in `"people"` and `{"search": 4}`.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Label {
    Plain(String),
    WithSetting(BTreeMap<String, Setting>),
}

impl Serialize for DuelTallies {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tally = |duel: DuelSpec| self.of(duel).cloned();
        let point = |&rate: &f64| Some((rate, tally(skill::curve_duel(rate))?));
        let ledger = |&levels: &[SkillLevel; 2]| Some((levels, tally(luck::ledger_duel(levels))?));
        let extra = |(name, setting, tally): &(String, Setting, Tally)| {
            let label = match setting {
                Setting::Blunders(_) => return None,
                Setting::None => Label::Plain(name.clone()),
                _ => Label::WithSetting([(name.clone(), *setting)].into()),
            };
            Some((label, tally.clone()))
        };
        let stored = Stored {
            solved: self.solved,
            self_play: tally(SELF_PLAY).unwrap_or_default(),
            curve: BLUNDER_RATES.iter().filter_map(point).collect(),
            gaps: skill::gap_duels().filter_map(tally).collect(),
            ledger: luck::PAIRINGS.iter().filter_map(ledger).collect(),
            for_counters: tally(betting::FOR_COUNTERS),
            extras: self.duels.iter().filter_map(extra).collect(),
            check: self.check,
            trial: self.trial.clone(),
            varied: self.varied.clone(),
            rule_flaws: self.rule_flaws.clone(),
            strong_seat: self.strong_seat,
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DuelTallies {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored {
            solved,
            self_play,
            curve,
            gaps,
            ledger,
            for_counters,
            extras,
            check,
            trial,
            varied,
            rule_flaws,
            strong_seat,
        } = Stored::deserialize(deserializer)?;
        let between_experts = (self_play.games() > 0)
            .then_some((SELF_PLAY, self_play))
            .into_iter()
            .chain(curve.into_iter().map(|(rate, tally)| (skill::curve_duel(rate), tally)))
            .chain(skill::gap_duels().zip(gaps))
            .chain(ledger.into_iter().map(|(levels, tally)| (luck::ledger_duel(levels), tally)))
            .chain(for_counters.map(|tally| (betting::FOR_COUNTERS, tally)));
        let mut all =
            Self { solved, check, trial, varied, rule_flaws, strong_seat, duels: Vec::new() };
        between_experts.for_each(|(duel, tally)| all.add(duel, tally));
        for (label, tally) in extras {
            let (name, setting) = match label {
                Label::Plain(name) => (name, Setting::None),
                Label::WithSetting(mut entry) => {
                    entry.pop_first().ok_or(serde::de::Error::custom("a duel has no name"))?
                }
            };
            all.duels.push((name, setting, tally));
        }
        Ok(all)
    }
}
