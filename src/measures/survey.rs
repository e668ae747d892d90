//! The duels that a study plays on one variant, and their tallies.

use serde::{Deserialize, Serialize};

use super::Tally;

pub const BLUNDER_RATES: [f64; 8] = [0.0, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0];
const LEDGER_PAIRINGS: [[Level; 2]; 6] = {
    use Level::{Casual, Expert, Novice};
    [
        [Novice, Novice],
        [Casual, Novice],
        [Casual, Casual],
        [Expert, Novice],
        [Expert, Casual],
        [Expert, Expert],
    ]
};

/// The yardstick at a named rate of blunders. Stored runs hold the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Level {
    Novice = 0,
    Casual = 1,
    Expert = 2,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Novice => "novice",
            Self::Casual => "casual",
            Self::Expert => "expert",
        }
    }

    pub fn blunder_rate(self) -> f64 {
        match self {
            Self::Novice => 1.0,
            Self::Casual => 0.2,
            Self::Expert => 0.0,
        }
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level as Self
    }
}

impl TryFrom<u8> for Level {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        let levels = [Self::Novice, Self::Casual, Self::Expert];
        levels.into_iter().find(|&level| level as u8 == number).ok_or("there is no such level")
    }
}

/// One of a survey's duels, before it has players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DuelSpec {
    /// The yardstick against itself, watched in detail.
    SelfPlay,
    /// The yardstick against itself at this blunder rate.
    Curve(f64),
    /// One rung of the skill ladder: two neighbouring blunder rates.
    Gap([f64; 2]),
    Ledger([Level; 2]),
    /// A bot that plays for counters against the yardstick.
    Counters,
}

impl DuelSpec {
    /// Every duel that [`Survey::gather`] asks for.
    pub fn all(has_counters: bool) -> Vec<Self> {
        let mut specs = Vec::new();
        Survey::gather(None, has_counters, |spec| {
            specs.push(spec);
            Some(Tally::default())
        });
        specs
    }

    /// With the blunder rates, this names its journal entry and keys its dice. So it never changes.
    pub fn kind(self) -> &'static str {
        match self {
            Self::SelfPlay => "self",
            Self::Curve(_) => "curve",
            Self::Gap(_) => "gap",
            Self::Ledger(_) => "ledger",
            Self::Counters => "counters",
        }
    }

    pub fn blunder_rates(self) -> [f64; 2] {
        match self {
            Self::SelfPlay | Self::Counters => [0.0; 2],
            Self::Curve(rate) => [0.0, rate],
            Self::Gap(rates) => rates,
            Self::Ledger(levels) => levels.map(Level::blunder_rate),
        }
    }

    /// Whether each set of dice is played twice with the seats swapped. Like players need not be.
    pub fn is_paired(self) -> bool {
        match self {
            Self::SelfPlay => false,
            Self::Ledger([first, second]) => first != second,
            Self::Curve(_) | Self::Gap(_) | Self::Counters => true,
        }
    }

    /// Its games, in a study that has this many for a duel. Watched games are slow, and need fewer.
    pub fn games(self, usual: u64) -> u64 {
        if let Self::Ledger(_) = self { (usual / 8).max(4).next_multiple_of(2) } else { usual }
    }
}

/// A duel that only some surveys have. Stored runs hold these names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extra {
    /// The strong player against the weak one.
    People,
    /// The same games again, watched as closely as the expert's.
    PeopleInDetail,
    /// `human` against itself, twice on each set of dice.
    SameDice,
    /// The bot that plays for counters against its copy at this blunder rate.
    Counters(f64),
    /// The yardstick against its copy at this temperature.
    Temperature(f64),
    /// The yardstick against a tree search with this many iterations a choice.
    Search(u32),
    /// The yardstick against the bot in this place of the user's ladder.
    Ladder(u32),
    /// A tree search against one with this many iterations a choice, which is half its own.
    Trace(u32),
}

impl Extra {
    /// Its games, in a study that has this many for a duel. Searches are slow, and get fewer.
    pub fn games(self, usual: u64) -> u64 {
        let divisor = match self {
            Self::Search(_) => 8,
            Self::Trace(_) => 20,
            _ => 1,
        };
        (usual / divisor).max(4).next_multiple_of(2)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    /// Light's chance, where it is solved.
    pub solved: Option<f64>,
    pub self_play: Tally,
    /// By the opponent's blunder rate.
    pub(super) curve: Vec<(f64, Tally)>,
    pub(super) gaps: Vec<Tally>,
    pub(super) ledger: Vec<([Level; 2], Tally)>,
    pub(super) for_counters: Option<Tally>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) extras: Vec<(Extra, Tally)>,
}

impl Survey {
    /// `None` unless there is a tally of every duel.
    pub fn gather(
        solved: Option<f64>,
        has_counters: bool,
        mut tally: impl FnMut(DuelSpec) -> Option<Tally>,
    ) -> Option<Self> {
        let self_play = tally(DuelSpec::SelfPlay)?;
        let curve = BLUNDER_RATES.iter().map(|&rate| Some((rate, tally(DuelSpec::Curve(rate))?)));
        let curve = curve.collect::<Option<_>>()?;
        let gaps = BLUNDER_RATES.array_windows().map(|&rates| tally(DuelSpec::Gap(rates)));
        let gaps = gaps.collect::<Option<_>>()?;
        let ledger =
            LEDGER_PAIRINGS.iter().map(|&levels| Some((levels, tally(DuelSpec::Ledger(levels))?)));
        let ledger = ledger.collect::<Option<_>>()?;
        let for_counters = if has_counters { Some(tally(DuelSpec::Counters)?) } else { None };
        Some(Self { solved, self_play, curve, gaps, ledger, for_counters, extras: Vec::new() })
    }

    pub fn with_extras(self, extras: Vec<(Extra, Tally)>) -> Self {
        Self { extras, ..self }
    }

    pub fn extra(&self, duel: Extra) -> Option<&Tally> {
        self.extras.iter().find(|(other, _)| *other == duel).map(|(_, tally)| tally)
    }

    /// The expert against a player of this level.
    pub(super) fn expert_against(&self, level: Level) -> Option<&Tally> {
        self.curve.iter().find(|(rate, _)| *rate == level.blunder_rate()).map(|(_, tally)| tally)
    }

    pub(super) fn ledger_of(&self, levels: [Level; 2]) -> Option<&Tally> {
        self.ledger.iter().find(|(other, _)| *other == levels).map(|(_, tally)| tally)
    }

    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        let curve = self.curve.iter().map(|(_, tally)| tally);
        let ledger = self.ledger.iter().map(|(_, tally)| tally);
        let extras = self.extras.iter().map(|(_, tally)| tally);
        curve
            .chain(extras)
            .chain(&self.gaps)
            .chain(ledger)
            .chain([&self.self_play])
            .chain(&self.for_counters)
    }
}
