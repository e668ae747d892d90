//! Bots that narrow their choices word by word.

use std::fmt;
use std::sync::Arc;

use crate::game::lanes::{Filter, LaneRules};
use crate::game::{Action, Choice, Choices, MoveProperty, Seat, Turn};

/// A word of `prefer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Is(MoveProperty),
    Not(MoveProperty),
    Front,
    Back,
    LeastRisk,
    Counters,
}

impl Preference {
    pub fn all() -> impl Iterator<Item = Self> {
        let [is, not] = [Self::Is, Self::Not].map(|word| MoveProperty::ALL.map(word));
        is.into_iter().chain([Self::Front, Self::Back, Self::LeastRisk, Self::Counters]).chain(not)
    }

    /// How well a choice suits the word. A word that ranks moves puts the other choices below
    /// them all.
    #[inline(always)]
    fn score<const GENERAL: bool>(self, turn: &Turn<'_>, choice: Choice) -> i64 {
        let rules = turn.rules();
        match (self, rules.action_with::<GENERAL>(turn.position(), turn.roll(), choice)) {
            (Self::Is(wanted), action) => wanted.holds(action).into(),
            (Self::Not(unwanted), action) => (!unwanted.holds(action)).into(),
            (Self::Front, Action::Move(played)) => played.from.into(),
            (Self::Back, Action::Move(played)) => -i64::from(played.from),
            (Self::Counters, Action::Move(played)) => played.counters.into(),
            (Self::LeastRisk, Action::Move(_)) => -risk(turn, choice),
            _ => i64::MIN,
        }
    }
}

/// Ordered as the chance of a capture is: a float that is not negative orders as its bits do.
fn risk(turn: &Turn<'_>, choice: Choice) -> i64 {
    let after = turn.rules().after(turn.position(), turn.roll(), choice);
    turn.rules().capture_chance(&after, turn.seat().other()).to_bits() as i64
}

impl fmt::Display for Preference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Is(wanted) => f.write_str(wanted.name()),
            Self::Not(unwanted) => write!(f, "not-{}", Self::Is(unwanted)),
            Self::Front => f.write_str("front"),
            Self::Back => f.write_str("back"),
            Self::LeastRisk => f.write_str("least-risk"),
            Self::Counters => f.write_str("counters"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Priority {
    words: Arc<[Preference]>,
}

impl Priority {
    /// A word narrows nothing the second time, so repeats are dropped.
    pub fn new(words: impl IntoIterator<Item = Preference>) -> Self {
        Self { words: crate::text::distinct(words).into() }
    }

    pub fn words(&self) -> &[Preference] {
        &self.words
    }

    /// The words as filters of vector lanes. `None` if one of them has no such form.
    pub fn filters(&self, rules: &LaneRules<'_>, seat: Seat) -> Option<Vec<Filter>> {
        let mut filters = Vec::new();
        for &word in self.words() {
            match word {
                Preference::Is(property) => filters.extend(rules.filter(seat, property, true)),
                Preference::Not(property) => filters.extend(rules.filter(seat, property, false)),
                Preference::Front => filters.push(Filter::Front),
                Preference::Back => filters.push(Filter::Back),
                Preference::Counters if !rules.rules().has_betting() => filters.push(Filter::MOVES),
                Preference::LeastRisk if !rules.has_extras() => filters.push(Filter::LeastRisk),
                Preference::Counters | Preference::LeastRisk => return None,
            }
        }
        Some(filters)
    }

    /// The choices that the words leave, among which the bot picks uniformly.
    #[inline(always)]
    pub fn narrow(&self, turn: &Turn<'_>) -> Choices {
        if turn.rules().is_general() {
            self.narrow_general(turn)
        } else {
            self.narrow_with::<false>(turn)
        }
    }

    #[inline(never)]
    fn narrow_general(&self, turn: &Turn<'_>) -> Choices {
        self.narrow_with::<true>(turn)
    }

    #[inline(always)]
    fn narrow_with<const GENERAL: bool>(&self, turn: &Turn<'_>) -> Choices {
        let mut kept = turn.choices();
        for word in self.words.iter() {
            if kept.is_forced() {
                break;
            }
            let mut best = i64::MIN;
            let mut suited = Choices::default();
            for choice in kept.iter() {
                let score = word.score::<GENERAL>(turn, choice);
                let mut with_this = if score > best { Choices::default() } else { suited };
                with_this.insert(choice);
                (best, suited) = std::hint::select_unpredictable(
                    score >= best,
                    (score, with_this),
                    (best, suited),
                );
            }
            kept = suited;
        }
        kept
    }
}

#[cfg(test)]
mod tests {
    use crate::strategy::Player;
    use crate::{Action, Strategy, Variant};

    /// The choices that the words keep, as `FROM>TO`.
    fn kept(variant: &str, position: &str, roll: u8, words: &str) -> String {
        let variant = Variant::load(variant).unwrap();
        let strategy = Strategy::load(&format!("random+prefer={words}")).unwrap();
        let position = variant.rules().parse_position(position).unwrap();
        let turn = variant.rules().turn(&position, variant.rules().roll(roll).unwrap()).unwrap();
        let name = |choice| match turn.action(choice) {
            Action::Move(played) => format!("{}>{}", played.from, played.to),
            other => format!("{other:?}"),
        };
        crate::text::joined(
            Player::of(&strategy).priority().unwrap().narrow(&turn).iter().map(name),
            " ",
        )
    }

    #[test]
    fn each_word_keeps_what_the_manual_says() {
        for (words, expected) in [
            ("capture", "5>7"),
            ("rosette", "2>4"),
            ("extra-roll", "2>4"),
            ("exit", "13>15"),
            ("safe", "1>3 2>4 13>15"),
            ("leave-safe", "8>10"),
            ("not-safe", "5>7 8>10"),
            ("front", "13>15"),
            ("back", "1>3"),
            ("enter", "1>3 2>4 5>7 8>10 13>15"),
            ("not-exit,not-leave-safe,gamble,front", "5>7"),
        ] {
            assert_eq!(
                kept("finkel+pieces=6", "0,1,2,5,8,13/0,0,0,0,0,7/L", 2, words),
                expected,
                "{words}"
            );
        }
        assert_eq!(kept("blitz+pieces=3", "0,2,5/0,0,7/L", 2, "extra-roll"), "2>4 5>7");
        assert_eq!(kept("finkel+pieces=2", "0,5/0,0/L", 2, "enter"), "0>2");
    }

    #[test]
    fn least_risk_weighs_the_opponents_rolls() {
        // Moving to 7 puts a piece two ahead of the enemy (6 in 16). Staying at 6 leaves it one
        // ahead (4 in 16).
        assert_eq!(kept("finkel+pieces=2", "0,6/5,15/L", 1, "least-risk"), "0>1");
        assert_eq!(kept("finkel+pieces=2", "0,7/5,15/L", 2, "least-risk"), "7>9");
    }

    #[test]
    fn gambling_and_passing_are_choices_but_not_moves() {
        let position = "0,7,0,0,0/0,0,0,0,0/L/15,15,20";
        assert_eq!(kept("tablet", position, 2, "gamble"), "Gamble");
        assert_eq!(kept("tablet", position, 2, "not-enter"), "7>9 Gamble");
        assert_eq!(kept("tablet", position, 2, "counters"), "0>3 0>11 0>15");
        assert_eq!(kept("tablet", position, 2, "front"), "7>9");
        assert_eq!(kept("finkel+pieces=1+pass=true", "3/0/L", 2, "pass"), "Pass");
    }
}
