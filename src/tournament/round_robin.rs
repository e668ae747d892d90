//! Who meets whom in a round robin, and its results as read from a journal. Nothing here needs a
//! bot.

use super::contest::{ContestTallies, LEFT_OUT};
use super::results::{PairingTally, SkillTallies};
use super::{Entrant, EntryNames, KeptDuel, Results, Settings, VariantTallies};
use crate::journal::Journal;
use crate::measures::BLUNDER_RATES;
use crate::rng::Key;
use crate::strategy::Conduct;
use crate::variant::Variant;

#[derive(Clone, Copy)]
pub struct RoundRobin<'a> {
    pub settings: Settings,
    pub variants: &'a [Variant],
    pub entrants: &'a [Entrant],
}

/// Two bots on one variant, all by their places of entry.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub variant: usize,
    pub bots: [usize; 2],
}

pub const EXPERT: &str = "yardstick";

/// The games at each point of a skill curve, in a tournament of this many a pairing.
pub fn skill_games(games: u64) -> u64 {
    (games / 4).clamp(games.min(200), 5000).next_multiple_of(2)
}

impl Meeting {
    pub fn is_paired(self) -> bool {
        self.bots[0] != self.bots[1]
    }
}

impl<'a> RoundRobin<'a> {
    /// The first of two bots is the one whose label sorts first, so the order of entry changes no
    /// game.
    pub fn meetings(self) -> Vec<Meeting> {
        let ordered = |a: usize, b: usize| {
            if self.entrants[a].label < self.entrants[b].label { [a, b] } else { [b, a] }
        };
        let pairs = self.settings.pairings(self.entrants.len());
        let pairs: Vec<[usize; 2]> = pairs.into_iter().map(|[a, b]| ordered(a, b)).collect();
        (0..self.variants.len())
            .flat_map(|variant| pairs.iter().map(move |&bots| Meeting { variant, bots }))
            .collect()
    }

    pub fn labels(self, meeting: Meeting) -> [&'a str; 2] {
        meeting.bots.map(|bot| self.entrants[bot].label.as_str())
    }

    pub fn key(self, meeting: Meeting) -> Key {
        Key::new(self.settings.seed, &self.labels(meeting))
    }

    /// Whether a shard's journal has all that the shard was to play and solve.
    #[cfg(feature = "reports")]
    pub fn is_complete(self, shard: crate::journal::Shard, journal: &Journal) -> bool {
        let Settings { games, exact, luck_adjust, skill_curve, .. } = self.settings;
        let names = EntryNames::of(self, journal);
        let has_note = |name: &str| journal.noted::<serde::de::IgnoredAny>(name).is_some();
        let has_meeting = |(job, meeting): (usize, Meeting)| {
            let units = if meeting.is_paired() { games / 2 } else { games };
            let lacks_solution =
                exact && shard.takes(job) && !has_note(&names.meeting("exact", meeting));
            !lacks_solution && journal.holds(&names.meeting("play", meeting), shard.range(units))
        };
        let has_curves = |variant: usize| {
            let pairs = shard.range(skill_games(games) / 2);
            let mut curves = (0..self.entrants.len())
                .flat_map(|bot| BLUNDER_RATES.map(|rate| names.skill(variant, bot, rate)));
            curves.all(|name| journal.holds(&name, pairs.clone()))
        };
        self.meetings().into_iter().enumerate().all(has_meeting)
            && (!skill_curve || (0..self.variants.len()).all(has_curves))
            && (!luck_adjust || has_note(EXPERT))
    }

    /// `stopped` says why the journal may lack games.
    pub fn results(self, journal: &Journal, stopped: Option<&str>) -> Results {
        let names = EntryNames::of(self, journal);
        let mut tallies = vec![VariantTallies::default(); self.variants.len()];
        let exact: Option<Vec<[f64; 2]>> = self
            .meetings()
            .into_iter()
            .map(|meeting| journal.noted(&names.meeting("exact", meeting)))
            .collect();
        for (place, meeting) in self.meetings().into_iter().enumerate() {
            let tally = journal.tally(&names.meeting("play", meeting));
            let exact = exact.as_ref().map(|exact| exact[place]);
            tallies[meeting.variant].pairings.push(PairingTally {
                bots: meeting.bots,
                tally,
                exact,
            });
        }
        for (variant, tallies) in tallies.iter_mut().enumerate() {
            tallies.faults = journal.noted(&names.faults(variant)).unwrap_or_default();
            if self.settings.is_contest {
                let conduct = |bot| journal.noted(&names.conduct(variant, bot)).unwrap_or_default();
                let conduct: Vec<Conduct> = (0..self.entrants.len()).map(conduct).collect();
                tallies.faults = conduct
                    .iter()
                    .flat_map(|own| &own.faults)
                    .map(|[words, _]| words.clone())
                    .collect();
                tallies.contest = Some(ContestTallies {
                    left_out: journal.noted(LEFT_OUT).unwrap_or_default(),
                    conduct,
                });
            }
            tallies.expert = journal.noted(EXPERT);
            tallies.stopped = stopped.map(str::to_owned);
        }
        let results = |tallies| {
            Results::new(self.settings, self.variants.into(), self.entrants.into(), tallies)
        };
        let standings = results(tallies.clone());
        for (variant, (tallies, standings)) in
            tallies.iter_mut().zip(standings.variants()).enumerate()
        {
            let bot = standings.best();
            let points =
                BLUNDER_RATES.map(|rate| (rate, journal.tally(&names.skill(variant, bot, rate))));
            tallies.skill = points
                .iter()
                .all(|(_, tally)| tally.seatings[0].games > 0)
                .then(|| SkillTallies { bot, points: points.into() });
        }
        results(tallies)
    }

    /// Each meeting's duel, in the order in which games are numbered.
    pub fn kept_duels(self, journal: &Journal) -> Vec<KeptDuel<'a>> {
        let names = EntryNames::of(self, journal);
        let duel = |(before, meeting): (u64, Meeting)| KeptDuel {
            name: names.meeting("play", meeting),
            in_study: None,
            variant: &self.variants[meeting.variant],
            labels: self.labels(meeting).map(str::to_owned),
            key: self.key(meeting),
            is_paired: meeting.is_paired(),
            max_rolls: self.settings.max_rolls,
            first_number: before * self.settings.games + 1,
            expert: journal.noted(EXPERT),
        };
        (0..).zip(self.meetings()).map(duel).collect()
    }
}
