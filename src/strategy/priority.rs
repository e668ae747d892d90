//! Bots that narrow their choices word by word.

use std::sync::Arc;

use super::{Preference, Tip};
use crate::game::lanes::{Filter, LaneRules};
use crate::game::{Choices, Seat, Turn};
use crate::simd::{self, dispatch_narrow};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Priority {
    tips: Arc<[Tip]>,
    /// The tips, in runs that are each applied in one pass over the choices.
    passes: Arc<[Box<[Tip]>]>,
}

/// The scores of a run of simple tips are the digits of one number, in this base.
const BASE: i64 = 128;
const MOST_DIGITS: usize = 8;

impl Priority {
    /// A tip narrows nothing the second time, so repeats are dropped.
    pub fn new(tips: impl IntoIterator<Item = Tip>) -> Self {
        let tips = crate::text::distinct(tips);
        let runs = tips.chunk_by(|a, b| a.is_simple() && b.is_simple());
        let passes = runs.flat_map(|run| run.chunks(MOST_DIGITS)).map(Box::from).collect();
        Self { tips: tips.into(), passes }
    }

    pub fn tips(&self) -> &[Tip] {
        &self.tips
    }

    /// The words as filters of vector lanes. `None` if one of them has no such form.
    pub fn filters(&self, rules: &LaneRules<'_>, seat: Seat) -> Option<Vec<Filter>> {
        let mut filters = Vec::new();
        for tip in self.tips() {
            match tip.word {
                _ if tip.condition.is_some() => return None,
                Preference::Move | Preference::HighRoll | Preference::LowRoll => {
                    filters.push(Filter::MOVES)
                }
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
        dispatch_narrow!(simd::level(), _simd => self.narrow_with::<true>(turn))
    }

    #[inline(always)]
    fn narrow_with<const GENERAL: bool>(&self, turn: &Turn<'_>) -> Choices {
        let mut kept = turn.choices();
        for tips in self.passes.iter() {
            if kept.is_forced() {
                break;
            }
            let mut best = i64::MIN;
            let mut suited = Choices::default();
            for choice in kept.iter() {
                let action =
                    turn.rules().action_with::<GENERAL>(turn.position(), turn.roll(), choice);
                let mut score = 0;
                for tip in tips {
                    let own = tip.score(turn, choice, action);
                    score = if tips.len() == 1 { own } else { BASE * score + own.max(-BASE / 2) };
                }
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
    fn a_condition_limits_the_choices_that_a_word_speaks_of() {
        // Dark's piece on 7 can reach light's on 9, and any that ends on 10 or 11.
        for (words, expected) in [
            ("capture if from >= 5", "5>7"),
            ("capture if from >= 6", "1>3 2>4 5>7 9>11 13>15"),
            ("capture if victim = 7", "5>7"),
            ("not-safe if to <= 4", "5>7 9>11 13>15"),
            ("front if not-exit", "9>11"),
            ("back if from != 1, front", "2>4"),
            ("move if threatened", "9>11"),
            ("move if risky, front", "9>11"),
            ("exit if roll = 2", "13>15"),
            ("exit if not-ahead, back", "1>3"),
            ("exit if waiting=1", "13>15"),
            ("exit  IF enemy_waiting <= 0, back", "1>3"),
        ] {
            let position = "0,1,2,5,9,13/0,0,0,0,0,7/L";
            assert_eq!(kept("finkel+pieces=6", position, 2, words), expected, "{words}");
        }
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
