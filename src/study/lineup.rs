//! Who plays in a study besides its yardstick, and the duels that they add.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::measures::Extra;
use crate::measures::depth::TRACE_BUDGETS;
use crate::measures::people::Clock;
use crate::measures::weakness::{self, Weakness};
use crate::strategy::Strategy;
use crate::text::joined;

const MOST_SECONDS: f64 = 3600.0;

#[derive(Clone, Debug, Default)]
pub struct Lineup {
    /// Each is `human` unless it is given.
    pub strong: Option<Strategy>,
    pub weak: Option<Strategy>,
    /// Bots for the yardstick to meet.
    pub ladder: Vec<Strategy>,
    pub weaknesses: Vec<Weakness>,
    pub skill_trace: bool,
    pub played_details: bool,
    pub clock: Clock,
}

/// A lineup as a run stores it. Nothing can be played or started from one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Billing {
    pub strong: String,
    pub weak: String,
    /// Whether those two play the same way.
    pub are_alike: bool,
    pub ladder: Vec<String>,
    pub weaknesses: Vec<Weakness>,
    pub skill_trace: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub played_details: bool,
    pub clock: Clock,
    /// How many times a duel's usual games the strong and the weak player have.
    pub multiple: u64,
    /// A hash of the bots and the clock, which names their games in a journal.
    pub fingerprint: String,
    /// The fingerprint of each bot of the ladder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rungs: Vec<String>,
}

impl Lineup {
    /// The strong player and the weak one.
    pub fn people(&self) -> [Strategy; 2] {
        [&self.strong, &self.weak].map(|given| given.clone().unwrap_or_else(Strategy::human))
    }

    /// The bots that the user named.
    pub fn named(&self) -> impl Iterator<Item = &Strategy> {
        self.strong.iter().chain(&self.weak).chain(&self.ladder)
    }

    pub fn check(&self) -> Result<()> {
        if [self.clock.roll, self.clock.choice]
            .iter()
            .all(|seconds| (0.0..=MOST_SECONDS).contains(seconds))
        {
            return Ok(());
        }
        Err(Error::input("the seconds for a roll and for a choice must be from 0 to 3,600"))
    }

    pub fn billing(&self) -> Billing {
        let [strong, weak] = self.people();
        let identities = joined([&strong, &weak, &Strategy::human()].map(Strategy::identity), "\n");
        let hash = |text: String| format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()));
        let key = format!("{identities}{} {}", self.clock.roll, self.clock.choice);
        Billing {
            strong: strong.label().into(),
            weak: weak.label().into(),
            are_alike: strong.identity() == weak.identity(),
            ladder: self.ladder.iter().map(|bot| bot.label().into()).collect(),
            weaknesses: self.weaknesses.clone(),
            skill_trace: self.skill_trace,
            played_details: self.played_details,
            clock: self.clock,
            multiple: 1,
            fingerprint: hash(key),
            rungs: self.ladder.iter().map(Strategy::identity).map(hash).collect(),
        }
    }
}

impl Billing {
    pub fn duels(&self, has_counters: bool) -> Vec<Extra> {
        let mut duels = vec![Extra::People, Extra::SameDice];
        duels.extend(self.played_details.then_some(Extra::PeopleInDetail));
        duels.extend(weakness::counters_duels().into_iter().filter(|_| has_counters));
        duels.extend(self.weaknesses.iter().flat_map(|weakness| weakness.duels()));
        duels.extend((0..self.ladder.len() as u32).map(Extra::Ladder));
        duels.extend(TRACE_BUDGETS.map(Extra::Trace).into_iter().filter(|_| self.skill_trace));
        duels
    }

    /// It says "bot", since a reader of a chart might take `human` for people.
    pub fn in_words(&self) -> String {
        match self.are_alike {
            true => format!("the bot “{}” against itself", self.strong),
            false => format!("the bot “{}” against “{}”", self.strong, self.weak),
        }
    }

    /// A guess at the work that a game of a study's duels comes with, on Finkel's rules.
    pub fn core_seconds_a_game(&self) -> f64 {
        let cost = |duel: Extra| match duel {
            Extra::Search(iterations) => 5e-4 * f64::from(iterations) / 8.0,
            Extra::Trace(iterations) => 1.5e-3 * f64::from(iterations) / 20.0,
            _ => 1e-4,
        };
        self.duels(false).into_iter().map(cost).sum()
    }
}
