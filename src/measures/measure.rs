//! A single figure of a variant, and all that is needed to name, show and compare it.

use super::duel::DuelTallies;
use crate::stats::Estimate;

/// The least edge in a chance of winning that is worth naming: one game in 2,000.
pub const LEAST_EDGE: f64 = 0.0005;

/// The table of a report that a measure stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Headline,
    Length,
    Rolls,
    Skill,
    Seats,
    Drama,
    Counters,
    Stakes,
    Gamblers,
    PeoplesStakes,
    People,
    PeopleBySeat,
    Depth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Rate,
    Amount { decimals: usize },
}

/// Whose games a figure comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Games {
    SelfPlay,
    /// Copies of the expert at neighbouring blunder rates.
    BlunderSteps,
    ExpertAgainstCasual,
    /// The expert against the `habits` bot that is tuned to the variant.
    ExpertAgainstTuned,
    /// The expert against this player, as a sentence names it.
    ExpertAgainst(&'static str),
    /// They involve the bot that plays for counters, which is trained even beside a perfect expert.
    ForCounters,
    /// That bot against itself.
    Gamblers,
    /// The strong player against the weak one.
    People,
    /// The built-in `human` against itself, twice on each set of dice.
    SameDice,
    /// Tree searches against each other.
    Searches,
    /// A bot that is trained as the expert is, against perfect play.
    Check,
}

/// The least difference that is worth naming, however surely it is measured.
#[derive(Clone, Copy, Debug)]
enum Least {
    Absolute(f64),
    /// A share of the larger figure.
    Relative(f64),
}

/// `None` where the measure does not apply, or too few games show it.
type Reading = fn(&DuelTallies) -> Option<Estimate>;

/// What a column of `balance.csv` is.
///
/// ```
/// let measure = urlab::Measure::named("played_minutes").unwrap();
/// assert_eq!(measure.caption(), "Minutes a game, people");
/// assert!(urlab::Measure::all().contains(&measure));
/// ```
#[derive(Debug)]
pub struct Measure {
    /// Its column in CSV files, and its name in `--want`.
    pub name: &'static str,
    /// What it is, without whose games it is of.
    pub title: &'static str,
    pub(crate) topic: Topic,
    pub(crate) form: Form,
    /// The value that a chart marks as even.
    pub even: Option<f64>,
    /// What a variant has if it has more of this, and if it has less. Findings compare only these.
    pub comparatives: Option<[&'static str; 2]>,
    /// The measure of the expert's games that means the same, for a measure of people's.
    pub namesake: Option<&'static Measure>,
    pub(crate) games: Games,
    /// Whether it rests on the expert's chances, though the games are of other players.
    is_rated: bool,
    least: Least,
    reading: Reading,
    is_exact: fn(&DuelTallies) -> bool,
}

/// Building one. A rate's least notable difference starts as one point, and an amount's as 2%.
impl Measure {
    pub(super) const fn rate(
        name: &'static str,
        title: &'static str,
        topic: Topic,
        reading: Reading,
    ) -> Self {
        Self {
            name,
            title,
            topic,
            form: Form::Rate,
            even: None,
            comparatives: None,
            namesake: None,
            games: Games::SelfPlay,
            is_rated: false,
            least: Least::Absolute(0.01),
            reading,
            is_exact: |_| false,
        }
    }

    pub(super) const fn amount(
        name: &'static str,
        title: &'static str,
        topic: Topic,
        reading: Reading,
    ) -> Self {
        Self {
            form: Form::Amount { decimals: 0 },
            least: Least::Relative(0.02),
            ..Self::rate(name, title, topic, reading)
        }
    }

    pub(super) const fn decimals(self, decimals: usize) -> Self {
        Self { form: Form::Amount { decimals }, ..self }
    }

    pub(super) const fn least(self, difference: f64) -> Self {
        Self { least: Least::Absolute(difference), ..self }
    }

    pub(super) const fn from(self, games: Games) -> Self {
        Self { games, ..self }
    }

    pub(super) const fn even_at(self, value: f64) -> Self {
        Self { even: Some(value), ..self }
    }

    pub(super) const fn compared(self, more: &'static str, less: &'static str) -> Self {
        Self { comparatives: Some([more, less]), ..self }
    }

    pub(super) const fn like(self, namesake: &'static Measure) -> Self {
        Self { namesake: Some(namesake), games: Games::People, ..self }
    }

    pub(super) const fn rated(self) -> Self {
        Self { is_rated: true, ..self }
    }

    pub(super) const fn exact_if(self, is_exact: fn(&DuelTallies) -> bool) -> Self {
        Self { is_exact, ..self }
    }
}

impl Measure {
    pub(crate) fn of(&self, duels: &DuelTallies) -> Option<Estimate> {
        let figure = match self.form {
            _ if !self.depends_on_expert() => (self.reading)(duels),
            Form::Rate => duels.covered_share(self.reading),
            Form::Amount { .. } => duels.covered(self.reading),
        };
        Some(duels.across_stated_choices(figure?, self.reading))
    }

    /// With an interval that covers only the dice.
    pub(super) fn sampled(&self, duels: &DuelTallies) -> Option<Estimate> {
        (self.reading)(duels)
    }

    /// Whether a weak expert would bias it. Taking luck out biases nothing.
    pub(crate) fn depends_on_expert(&self) -> bool {
        self.is_rated
            || !matches!(
                self.games,
                Games::People | Games::SameDice | Games::Searches | Games::Check | Games::Gamblers
            )
    }

    pub(crate) fn is_exact(&self, duels: &DuelTallies) -> bool {
        (self.is_exact)(duels)
    }

    /// Its caption on an axis or over a column.
    pub fn caption(&self) -> String {
        match self.topic {
            Topic::People | Topic::PeoplesStakes => format!("{}, people", self.title),
            Topic::Gamblers => format!("{}, gamblers", self.title),
            Topic::Counters => format!("{}, racers", self.title),
            _ => self.title.into(),
        }
    }

    /// Its caption, with the players where that does not name them.
    pub fn full_title(&self) -> String {
        match self.games {
            Games::SelfPlay if self.topic != Topic::Counters => {
                format!("{}, expert play", self.title)
            }
            _ => self.caption(),
        }
    }

    /// Whether it comes from the games of the strong player against the weak one.
    pub fn is_of_people(&self) -> bool {
        self.games == Games::People
    }

    pub(crate) fn needs_counters_bot(&self) -> bool {
        matches!(self.games, Games::ForCounters | Games::Gamblers)
    }

    /// Whether two values are further apart than the noise, and by enough to matter.
    pub fn is_notable(&self, first: Estimate, second: Estimate) -> bool {
        let least = match self.least {
            Least::Absolute(difference) => difference,
            Least::Relative(share) => share * first.value.abs().max(second.value.abs()),
        };
        first.differs(&second) && (first.value - second.value).abs() >= least
    }
}

impl PartialEq for Measure {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
