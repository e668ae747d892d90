//! Who meets whom in a round robin, and its results as read from a journal. Nothing here needs a
//! bot.

use serde::de::IgnoredAny;

use super::results::{PairingTally, SkillTallies};
use super::{Entrant, Results, Settings, VariantTallies};
use crate::error::Result;
use crate::journal::{Journal, Shard};
use crate::measures::BLUNDER_RATES;
use crate::rng::Key;
use crate::sim::Outcome;
use crate::variant::Variant;

#[derive(Clone, Copy)]
pub struct Bracket<'a> {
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

/// One game of a round robin.
pub struct GameRow<'a> {
    /// Counted from 1 over the whole run.
    pub number: u64,
    pub variant: &'a Variant,
    pub light: &'a str,
    pub dark: &'a str,
    /// Which of its pairing's dice it was played on.
    pub unit: u64,
    pub outcome: Outcome,
}

pub const YARDSTICK: &str = "yardstick";

pub fn skill_name(variant: usize, bot: usize, rate: f64) -> String {
    format!("skill/{variant}/{bot}/{rate}")
}

/// The games at each point of a skill curve, in a tournament of this many a pairing.
pub fn skill_games(games: u64) -> u64 {
    (games / 4).clamp(games.min(200), 5000).next_multiple_of(2)
}

pub fn faults_name(variant: usize) -> String {
    format!("faults/{variant}")
}

impl Meeting {
    pub fn name(self, what: &str) -> String {
        format!("{what}/{}/{}/{}", self.variant, self.bots[0], self.bots[1])
    }

    pub fn is_paired(self) -> bool {
        self.bots[0] != self.bots[1]
    }

    /// The unit of its game of this number, counted from 0, and which bot is light in that.
    pub fn place(self, game: u64) -> (u64, usize) {
        if self.is_paired() { (game / 2, (game % 2) as usize) } else { (game, 0) }
    }
}

impl<'a> Bracket<'a> {
    /// The first of two bots is the one whose label sorts first, so the order of entry changes no
    /// game.
    pub fn meetings(self) -> Vec<Meeting> {
        let ordered = |a: usize, b: usize| {
            if self.entrants[a].label < self.entrants[b].label { [a, b] } else { [b, a] }
        };
        let pairs: Vec<[usize; 2]> = match self.entrants.len() {
            1 => vec![[0, 0]],
            count => (0..count).flat_map(|a| (a + 1..count).map(move |b| ordered(a, b))).collect(),
        };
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
    pub fn is_complete(self, shard: Shard, journal: &Journal) -> bool {
        let Settings { games, exact, luck_adjust, skill_curve, .. } = self.settings;
        let has_note = |name: &str| journal.noted::<IgnoredAny>(name).is_some();
        let has_meeting = |(job, meeting): (usize, Meeting)| {
            let units = if meeting.is_paired() { games / 2 } else { games };
            let lacks_solution = exact && shard.takes(job) && !has_note(&meeting.name("exact"));
            !lacks_solution && journal.holds(&meeting.name("play"), shard.range(units))
        };
        let has_curves = |variant: usize| {
            let pairs = shard.range(skill_games(games) / 2);
            let mut names = (0..self.entrants.len())
                .flat_map(|bot| BLUNDER_RATES.map(|rate| skill_name(variant, bot, rate)));
            names.all(|name| journal.holds(&name, pairs.clone()))
        };
        self.meetings().into_iter().enumerate().all(has_meeting)
            && (!skill_curve || (0..self.variants.len()).all(has_curves))
            && (!luck_adjust || has_note(YARDSTICK))
    }

    /// `stopped` says why the journal may lack games.
    pub fn results(self, journal: &Journal, stopped: Option<&str>) -> Results {
        let mut tallies = vec![VariantTallies::default(); self.variants.len()];
        let exact: Option<Vec<[f64; 2]>> =
            self.meetings().iter().map(|meeting| journal.noted(&meeting.name("exact"))).collect();
        for (place, meeting) in self.meetings().into_iter().enumerate() {
            let tally = journal.tally(&meeting.name("play"));
            let exact = exact.as_ref().map(|exact| exact[place]);
            tallies[meeting.variant].pairings.push(PairingTally {
                bots: meeting.bots,
                tally,
                exact,
            });
        }
        for (variant, tallies) in tallies.iter_mut().enumerate() {
            tallies.faults = journal.noted(&faults_name(variant)).unwrap_or_default();
            (tallies.yardstick, tallies.stopped) =
                (journal.noted(YARDSTICK), stopped.map(str::to_owned));
        }
        let results = |tallies| {
            Results::new(self.settings, self.variants.into(), self.entrants.into(), tallies)
        };
        let standings = results(tallies.clone());
        for (variant, (tallies, standings)) in
            tallies.iter_mut().zip(standings.variants()).enumerate()
        {
            let bot = standings.order[0];
            let points =
                BLUNDER_RATES.map(|rate| (rate, journal.tally(&skill_name(variant, bot, rate))));
            tallies.skill = points
                .iter()
                .all(|(_, tally)| tally.seatings[0].games > 0)
                .then(|| SkillTallies { bot, points: points.into() });
        }
        results(tallies)
    }

    /// Each game that the journal kept, in order.
    pub fn rows(
        self,
        journal: &Journal,
        mut take: impl FnMut(&GameRow<'_>) -> Result<()>,
    ) -> Result<()> {
        (0..).zip(self.meetings()).try_for_each(|(before, meeting): (u64, Meeting)| {
            let labels = self.labels(meeting);
            let variant = &self.variants[meeting.variant];
            let mut read = 0;
            journal.rows(&meeting.name("play"), |first_unit, row| {
                let game = first_unit * (1 + u64::from(meeting.is_paired())) + read;
                let (unit, light) = meeting.place(game);
                let number = before * self.settings.games + game + 1;
                read += 1;
                take(&GameRow {
                    number,
                    variant,
                    light: labels[light],
                    dark: labels[1 - light],
                    unit,
                    outcome: row.outcome,
                })
            })
        })
    }
}
