//! Who plays in a study besides its expert.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::game::Seat;
use crate::measures::people::Clock;
use crate::measures::{OptionalMeasures, Role};

use crate::strategy::{Draw, Habit, MOST_SECONDS, Strategy};
use crate::text::joined;

const USUAL_EVENING: u32 = 5;
pub const LONGEST_EVENING: u32 = 100;

#[derive(Clone, Debug, Default)]
pub struct Players {
    /// Each is `human` unless it is given.
    pub strong: Option<Strategy>,
    pub weak: Option<Strategy>,
    /// Bots for the expert to meet.
    pub ladder: Vec<Strategy>,
    pub optional: OptionalMeasures,
    pub seconds_per_roll: Option<f64>,
    pub seconds_per_choice: Option<f64>,
    /// The seat that the strong player keeps. Without one, unlike players swap.
    pub strong_seat: Option<Seat>,
    /// The games of an evening, where that is not the usual number.
    pub evening: Option<u32>,
    /// A stated weight of people's stand-ins, with what it is multiplied by.
    pub restated: Option<(Habit, f64)>,
}

/// The players as a run stores them. Nothing can be played or started from this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerRecord {
    pub strong: String,
    pub weak: String,
    /// Whether those two play the same way.
    pub are_alike: bool,
    pub ladder: Vec<String>,
    #[serde(flatten)]
    pub optional: OptionalMeasures,
    pub clock: Clock,
    /// How many times a duel's usual games the strong and the weak player have.
    pub multiple: u64,
    /// A hash of the bots and how they sit, which names their games in a journal.
    pub fingerprint: String,
    /// The fingerprint of each bot of the ladder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rungs: Vec<String>,
    /// The strong player's and the weak one's.
    #[serde(default)]
    pub draws: [Draw; 2],
    /// Those of `human` and `beginner`. `None` in a stored run in which they did not meet the expert.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub built_in_draws: Option<[Draw; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strong_seat: Option<Seat>,
    /// The games of an evening. `None` in a stored run that has no evenings, no games between
    /// gamblers and no check of single rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evening: Option<u32>,
}

impl Players {
    /// The strong player and the weak one.
    pub fn people(&self) -> [Strategy; 2] {
        [Role::Strong, Role::Weak].map(|role| self.stand_in(role))
    }

    /// The bot of one of [`Role::STAND_INS`].
    pub fn stand_in(&self, role: Role) -> Strategy {
        let bot = match role {
            Role::Strong => self.strong.clone(),
            Role::Weak => self.weak.clone(),
            Role::Beginner => Some(Strategy::built_in("beginner")),
            _ => None,
        };
        let bot = bot.unwrap_or_else(Strategy::human);
        match self.restated {
            Some((habit, factor)) => bot.restated(habit, factor),
            None => bot,
        }
    }

    /// The bots that the user named.
    #[cfg(feature = "reports")]
    pub fn named(&self) -> impl Iterator<Item = &Strategy> {
        self.strong.iter().chain(&self.weak).chain(&self.ladder)
    }

    /// Whether a bot that the user named for this role may think for long.
    pub fn is_slow(&self, role: Role) -> bool {
        let named = match role {
            Role::Strong => self.strong.as_ref(),
            Role::Weak => self.weak.as_ref(),
            Role::Ladder(place) => self.ladder.get(place as usize),
            _ => None,
        };
        named.is_some_and(Strategy::is_slow)
    }

    /// The seconds that were given, or else the mean of those that the two players' files have, or
    /// else the usual ones.
    fn clock(&self) -> Clock {
        let of_players = |place: usize| {
            let own: Vec<f64> = self.people().iter().filter_map(|bot| bot.seconds[place]).collect();
            (!own.is_empty()).then(|| own.iter().sum::<f64>() / own.len() as f64)
        };
        let usual = Clock::default();
        Clock {
            roll: self.seconds_per_roll.or(of_players(0)).unwrap_or(usual.roll),
            choice: self.seconds_per_choice.or(of_players(1)).unwrap_or(usual.choice),
        }
    }

    pub fn check(&self) -> Result<()> {
        if self.evening.is_some_and(|games| !(1..=LONGEST_EVENING).contains(&games)) {
            return Err(Error::input(format!("an evening has from 1 to {LONGEST_EVENING} games")));
        }
        if [self.seconds_per_roll, self.seconds_per_choice]
            .iter()
            .flatten()
            .all(|seconds| (0.0..=MOST_SECONDS).contains(seconds))
        {
            return Ok(());
        }
        Err(Error::input("the seconds for a roll and for a choice must be from 0 to 3,600"))
    }

    pub fn record(&self) -> PlayerRecord {
        let [strong, weak] = self.people();
        let identities = joined(Role::STAND_INS.map(|role| self.stand_in(role).identity()), "\n");
        let hash = |text: String| format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()));
        let evening = self.evening.unwrap_or(USUAL_EVENING);
        let clock = self.clock();
        let key =
            format!("{identities}{} {} {evening} {:?}", clock.roll, clock.choice, self.strong_seat);
        PlayerRecord {
            strong: strong.label().into(),
            weak: weak.label().into(),
            are_alike: strong.identity() == weak.identity(),
            ladder: self.ladder.iter().map(|bot| bot.label().into()).collect(),
            optional: self.optional.clone(),
            clock,
            draws: [&strong, &weak].map(Draw::of),
            built_in_draws: Some(
                [Role::Human, Role::Beginner].map(|role| Draw::of(&self.stand_in(role))),
            ),
            strong_seat: self.strong_seat,
            evening: Some(evening),
            multiple: 1,
            fingerprint: hash(key),
            rungs: self.ladder.iter().map(Strategy::identity).map(hash).collect(),
        }
    }
}
