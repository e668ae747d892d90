//! One item of `prefer`: a word, with any condition.

use std::fmt;

use super::Condition;
use crate::game::{Action, Choice, MoveProperty, Turn};
use crate::text::{folded, joined, quoted, suggestion};

/// A word of `prefer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Is(MoveProperty),
    Not(MoveProperty),
    Move,
    Front,
    Back,
    LeastRisk,
    Counters,
    HighRoll,
    LowRoll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tip {
    pub word: Preference,
    pub condition: Option<Condition>,
}

impl Preference {
    pub fn all() -> impl Iterator<Item = Self> {
        let [is, not] = [Self::Is, Self::Not].map(|word| MoveProperty::ALL.map(word));
        let others = [
            Self::Move,
            Self::Front,
            Self::Back,
            Self::LeastRisk,
            Self::Counters,
            Self::HighRoll,
            Self::LowRoll,
        ];
        is.into_iter().chain(others).chain(not)
    }

    /// How well a choice suits the word. A word that ranks moves puts the other choices below
    /// them all.
    #[inline(always)]
    pub fn score(self, turn: &Turn<'_>, choice: Choice, action: Action) -> i64 {
        match (self, action) {
            (Self::Is(wanted), action) => wanted.holds(action).into(),
            (Self::Not(unwanted), action) => (!unwanted.holds(action)).into(),
            (Self::Move, Action::Move(_)) => 0,
            (Self::Front, Action::Move(played)) => played.from.into(),
            (Self::Back, Action::Move(played)) => -i64::from(played.from),
            (Self::Counters, Action::Move(played)) => played.counters.into(),
            (Self::LeastRisk, Action::Move(_)) => -risk(turn, choice),
            (Self::HighRoll, Action::Move(_)) => turn.roll_of(choice).value().into(),
            (Self::LowRoll, Action::Move(_)) => -i64::from(turn.roll_of(choice).value()),
            _ => i64::MIN,
        }
    }

    /// The score of a choice that fails the condition. A word neither seeks it nor, with `not`,
    /// avoids it.
    #[inline(always)]
    pub fn score_if_unmet(self) -> i64 {
        match self {
            Self::Is(_) => 0,
            Self::Not(_) => 1,
            _ => i64::MIN,
        }
    }

    fn in_words(self) -> String {
        use MoveProperty::*;
        match self {
            Self::Not(property) => return format!("do not {}", Self::Is(property).in_words()),
            Self::Is(Capture) => "capture",
            Self::Is(Rosette) => "land on a rosette",
            Self::Is(ExtraRoll) => "earn another roll",
            Self::Is(Enter) => "bring a new piece on",
            Self::Is(Exit) => "bear a piece off",
            Self::Is(Safe) => "move to safety",
            Self::Is(LeaveSafe) => "give up a safe shared square",
            Self::Is(Gamble) => "gamble",
            Self::Is(Pass) => "pass",
            Self::Is(Reroll) => "spend a reroll",
            Self::Is(MissTurn) => "land on a square that costs a turn",
            Self::Is(SentForward) => "land on a square that sends the piece ahead",
            Self::Is(SentBack) => "land on a square that sends the piece back",
            Self::Move => "move a piece",
            Self::Front => "move the most advanced piece",
            Self::Back => "move the least advanced piece",
            Self::LeastRisk => "make the move that leaves you least likely to be captured",
            Self::HighRoll => "play your highest roll",
            Self::LowRoll => "play your lowest roll",
            Self::Counters => "make the move that wins the most counters",
        }
        .into()
    }
}

/// Ordered as the chance of a capture is: a float that is not negative orders as its bits do.
#[inline(always)]
fn risk(turn: &Turn<'_>, choice: Choice) -> i64 {
    let after = turn.rules().after(turn.position(), turn.roll(), choice);
    turn.rules().capture_chance(&after, turn.seat().other()).to_bits() as i64
}

impl Tip {
    #[inline(always)]
    pub fn score(self, turn: &Turn<'_>, choice: Choice, action: Action) -> i64 {
        match self.condition {
            Some(condition) if !condition.holds(turn, choice, action) => self.word.score_if_unmet(),
            _ => self.word.score(turn, choice, action),
        }
    }

    /// Whether its score takes next to no work, and is a number of steps or less.
    #[inline(always)]
    pub fn is_simple(self) -> bool {
        self.condition.is_none()
            && !matches!(self.word, Preference::LeastRisk | Preference::Counters)
    }

    /// The error is what is wrong, and how to mend it.
    pub fn parse(text: &str) -> Result<Self, [String; 2]> {
        let spaced = joined(folded(text).split_whitespace(), " ");
        let parts = spaced.split_once(" if ");
        let name = parts.map_or(&*spaced, |(name, _)| name);
        let word = Preference::all().find(|word| word.to_string() == name).ok_or_else(|| {
            let known: Vec<String> = Preference::all().map(|word| word.to_string()).collect();
            let typed = if parts.is_some() { name } else { text };
            [format!("{} is not a word of `prefer`", quoted(typed)), suggestion(typed, &known)]
        })?;
        let condition = parts.map(|(_, condition)| Condition::parse(condition)).transpose()?;
        Ok(Self { word, condition })
    }

    /// A sentence of advice.
    pub fn in_words(self) -> String {
        let advice = self.word.in_words();
        let is_ranking =
            !matches!(self.word, Preference::Is(_) | Preference::Not(_) | Preference::Move);
        let sentence = match self.condition.map(Condition::in_words) {
            None => advice,
            Some(clause) if is_ranking => format!("of the moves where {clause}, {advice}"),
            Some(clause) => format!("{advice} if {clause}"),
        };
        format!("{}{}.", sentence[..1].to_uppercase(), &sentence[1..])
    }
}

impl fmt::Display for Preference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Is(wanted) => f.write_str(wanted.name()),
            Self::Not(unwanted) => write!(f, "not-{}", Self::Is(unwanted)),
            Self::Move => f.write_str("move"),
            Self::Front => f.write_str("front"),
            Self::Back => f.write_str("back"),
            Self::LeastRisk => f.write_str("least-risk"),
            Self::HighRoll => f.write_str("high-roll"),
            Self::LowRoll => f.write_str("low-roll"),
            Self::Counters => f.write_str("counters"),
        }
    }
}

impl fmt::Display for Tip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.word.fmt(f)?;
        self.condition.map_or(Ok(()), |condition| write!(f, " if {condition}"))
    }
}
