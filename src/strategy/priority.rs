//! Bots that narrow their choices word by word.

use std::fmt;
use std::sync::Arc;

use crate::game::{Action, Choice, Choices, Turn};

/// Something that a choice does or does not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    Capture,
    Rosette,
    ExtraRoll,
    Enter,
    Exit,
    Safe,
    LeaveSafe,
    Gamble,
    Pass,
}

const TRAITS: [(Trait, &str); 9] = [
    (Trait::Capture, "capture"),
    (Trait::Rosette, "rosette"),
    (Trait::ExtraRoll, "extra-roll"),
    (Trait::Enter, "enter"),
    (Trait::Exit, "exit"),
    (Trait::Safe, "safe"),
    (Trait::LeaveSafe, "leave-safe"),
    (Trait::Gamble, "gamble"),
    (Trait::Pass, "pass"),
];

impl Trait {
    #[inline(always)]
    fn holds(self, action: Action) -> bool {
        match (self, action) {
            (Self::Capture, Action::Move(played)) => played.captures,
            (Self::Rosette, Action::Move(played)) => played.rosette,
            (Self::ExtraRoll, Action::Move(played)) => played.extra_roll,
            (Self::Enter, Action::Move(played)) => played.from == 0,
            (Self::Exit, Action::Move(played)) => played.exits,
            (Self::Safe, Action::Move(played)) => played.safe,
            (Self::LeaveSafe, Action::Move(played)) => played.leaves_safe,
            (Self::Gamble, Action::Gamble) | (Self::Pass, Action::Pass) => true,
            _ => false,
        }
    }
}

/// A word of `prefer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Is(Trait),
    Not(Trait),
    Front,
    Back,
    LeastRisk,
    Counters,
}

impl Word {
    pub fn all() -> impl Iterator<Item = Self> {
        let [is, not] = [Self::Is, Self::Not].map(|word| TRAITS.map(|(wanted, _)| word(wanted)));
        is.into_iter().chain([Self::Front, Self::Back, Self::LeastRisk, Self::Counters]).chain(not)
    }

    /// How well a choice suits the word. A word that ranks moves puts gambling and passing below them all.
    #[inline(always)]
    fn score<const HOUSE: bool>(self, turn: &Turn<'_>, choice: Choice) -> i64 {
        let rules = turn.rules;
        match (self, rules.action_with::<HOUSE>(turn.position, turn.roll, choice)) {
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
    let after = turn.rules.after(turn.position, turn.roll, choice);
    turn.rules.capture_chance(&after, turn.seat().other()).to_bits() as i64
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Is(wanted) => f.write_str(TRAITS[wanted as usize].1),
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
    words: Arc<[Word]>,
}

impl Priority {
    /// A word narrows nothing the second time, so repeats are dropped.
    pub fn new(words: impl IntoIterator<Item = Word>) -> Self {
        Self { words: crate::text::distinct(words).into() }
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// The choices that the words leave, among which the bot picks uniformly.
    #[inline(always)]
    pub fn narrow(&self, turn: &Turn<'_>) -> Choices {
        if turn.rules.has_house { self.narrow_house(turn) } else { self.narrow_with::<false>(turn) }
    }

    #[inline(never)]
    fn narrow_house(&self, turn: &Turn<'_>) -> Choices {
        self.narrow_with::<true>(turn)
    }

    #[inline(always)]
    fn narrow_with<const HOUSE: bool>(&self, turn: &Turn<'_>) -> Choices {
        let mut kept = turn.choices;
        for word in self.words.iter() {
            if kept.is_forced() {
                break;
            }
            let (mut best, mut suited) = (i64::MIN, Choices::default());
            for choice in kept.iter() {
                let score = word.score::<HOUSE>(turn, choice);
                let mut with_this = if score > best { Choices::default() } else { suited };
                with_this.insert(choice);
                (best, suited) = std::hint::select_unpredictable(score >= best, (score, with_this), (best, suited));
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
        let (variant, strategy) =
            (Variant::load(variant).unwrap(), Strategy::load(&format!("random+prefer={words}")).unwrap());
        let position = variant.rules().parse_position(position).unwrap();
        let turn = variant.rules().turn(&position, variant.rules().roll(roll).unwrap()).unwrap();
        let name = |choice| match turn.action(choice) {
            Action::Move(played) => format!("{}>{}", played.from, played.to),
            other => format!("{other:?}"),
        };
        crate::text::joined(Player::of(&strategy).priority().unwrap().narrow(&turn).iter().map(name), " ")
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
            assert_eq!(kept("finkel+pieces=6", "0,1,2,5,8,13/0,0,0,0,0,7/L", 2, words), expected, "{words}");
        }
        assert_eq!(kept("blitz+pieces=3", "0,2,5/0,0,7/L", 2, "extra-roll"), "2>4 5>7");
        assert_eq!(kept("finkel+pieces=2", "0,5/0,0/L", 2, "enter"), "0>2");
    }

    #[test]
    fn least_risk_weighs_the_opponents_rolls() {
        // Moving to 7 puts a piece two ahead of the enemy (6 in 16). Staying at 6 leaves it one ahead (4 in 16).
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
