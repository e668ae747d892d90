//! Finding a short list of tips for a `priority` bot.
//!
//! Each decision is first boiled down to sets of its choices, one bit each, so that trying a list
//! on it takes a few instructions a tip.

use rayon::prelude::*;

use super::{Found, Practice, built_ins};
use crate::error::Result;
use crate::game::{Rules, Turn};
use crate::progress::check_cancelled;
use crate::strategy::{Condition, Decision, Kind, Player, Preference, Priority, Strategy, Tip};
use crate::text::distinct;

const ROUNDS: u64 = 3;
/// Every tip is tried on a fifth of this many decisions, the better ones on this many, and only a
/// shortlist on all.
const SCREENED: usize = 2500;
const SHORTLIST: usize = 60;
/// Each thing to remember must save this share of the cost: a word, a condition, and its number.
const LEAST_SAVING: f64 = 0.008;
/// Of a turn with more choices than a set holds, the rest are left out.
const MOST_CHOICES: usize = Set::BITS as usize;

/// Some of a decision's choices.
type Set = u32;

/// A tip, by the places of its word and its condition in a [`Drill`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Item {
    word: usize,
    condition: usize,
}

/// Decisions, with what each word and condition makes of them. Words and conditions that never apply
/// are left out, as is a condition that agrees with an earlier one throughout.
struct Drill<'a> {
    decisions: &'a [Decision],
    /// By decision, the choices from the best suited to the least, in sets that suit equally.
    words: Vec<(Preference, Vec<Vec<Set>>)>,
    /// By decision, the choices that meet it. The first is no condition.
    conditions: Vec<(Option<Condition>, Vec<Set>)>,
}

fn set_of(members: impl Iterator<Item = bool>) -> Set {
    (0..MOST_CHOICES).zip(members).map(|(place, is_in)| Set::from(is_in) << place).sum()
}

/// Drops each thing whose findings equal an earlier one's.
fn first_of_equals<K, V: PartialEq>(all: Vec<(K, V)>) -> Vec<(K, V)> {
    let mut kept: Vec<(K, V)> = Vec::new();
    for (key, findings) in all {
        if kept.iter().all(|(_, earlier)| *earlier != findings) {
            kept.push((key, findings));
        }
    }
    kept
}

impl<'a> Drill<'a> {
    fn new(rules: &Rules, decisions: &'a [Decision]) -> Self {
        let turns = || decisions.iter().map(|decision| decision.turn(rules));
        let ranks = |word: Preference| {
            let of_turn = |turn: Turn<'_>| {
                let score = |choice| word.score(&turn, choice, turn.action(choice));
                let scores: Vec<i64> = turn.choices().iter().map(score).collect();
                let mut levels = scores.clone();
                levels.retain(|&score| score != word.score_if_unmet());
                levels.sort_unstable_by(|a, b| b.cmp(a));
                levels.dedup();
                levels
                    .iter()
                    .map(|level| set_of(scores.iter().map(|score| score == level)))
                    .collect()
            };
            (word, turns().map(of_turn).collect::<Vec<Vec<Set>>>())
        };
        let meeting = |condition: Option<Condition>| {
            let of_turn = |turn: Turn<'_>| {
                let holds = |choice| {
                    condition
                        .is_none_or(|condition| condition.holds(&turn, choice, turn.action(choice)))
                };
                set_of(turn.choices().iter().map(holds))
            };
            (condition, turns().map(of_turn).collect::<Vec<Set>>())
        };
        let mut words: Vec<_> =
            Preference::all().collect::<Vec<_>>().into_par_iter().map(ranks).collect();
        words.retain(|(word, _)| {
            rules.has_hand() || !matches!(word, Preference::HighRoll | Preference::LowRoll)
        });
        words.retain(|(_, ranks)| ranks.iter().any(|ranks| !ranks.is_empty()));
        let conditions: Vec<_> =
            [None].into_iter().chain(Condition::all(rules).into_iter().map(Some)).collect();
        let mut conditions: Vec<_> = conditions.into_par_iter().map(meeting).collect();
        conditions
            .retain(|(condition, sets)| condition.is_none() || sets.iter().any(|&set| set != 0));
        Self { decisions, words, conditions: first_of_equals(conditions) }
    }

    fn tip(&self, item: Item) -> Tip {
        Tip { word: self.words[item.word].0, condition: self.conditions[item.condition].0 }
    }

    /// `None` if it is among those that were left out.
    fn item(&self, tip: Tip) -> Option<Item> {
        Some(Item {
            word: self.words.iter().position(|&(word, _)| word == tip.word)?,
            condition: self
                .conditions
                .iter()
                .position(|&(condition, _)| condition == tip.condition)?,
        })
    }

    /// As [`Priority::narrow`] does for one tip.
    #[inline(always)]
    fn narrow(&self, item: Item, decision: usize, kept: Set) -> Set {
        let (word, ranks) = &self.words[item.word];
        let met = kept & self.conditions[item.condition].1[decision];
        let suited =
            ranks[decision].iter().map(|rank| rank & met).find(|&set| set != 0).unwrap_or(0);
        let left = if let Preference::Not(_) = word { kept & !suited } else { suited };
        if left == 0 { kept } else { left }
    }

    #[inline(always)]
    fn follow(&self, list: &[Item], decision: usize, kept: Set) -> Set {
        list.iter().fold(kept, |kept, &item| {
            if kept.is_power_of_two() { kept } else { self.narrow(item, decision, kept) }
        })
    }

    /// That of drawing lots among some choices.
    #[inline(always)]
    fn cost(&self, decision: usize, kept: Set) -> f64 {
        let costs = &self.decisions[decision].costs;
        let total: f64 =
            crate::bits::members(kept.into()).map(|place| costs[usize::from(place)]).sum();
        total / f64::from(kept.count_ones())
    }

    fn all_of(&self, decision: usize) -> Set {
        self.conditions[0].1[decision]
    }

    /// A list's total cost, made larger by each thing in it that has to be remembered.
    fn burden(&self, list: &[Item]) -> f64 {
        let costs = (0..self.decisions.len()).map(|decision| {
            self.cost(decision, self.follow(list, decision, self.all_of(decision)))
        });
        let parts = list.iter().map(|&item| match self.tip(item).condition {
            None => 1.0,
            Some(Condition::Fact(..)) => 2.0,
            Some(Condition::Count(..)) => 3.0,
        });
        costs.sum::<f64>() * (1.0 + LEAST_SAVING * parts.sum::<f64>())
    }

    /// The few tips that seem to save most in this place of a list.
    fn shortlist(&self, list: &[Item], place: usize) -> Vec<Item> {
        let (before, after) = list.split_at(place);
        let open = (0..self.decisions.len()).filter_map(|decision| {
            let kept = self.follow(before, decision, self.all_of(decision));
            let cost = self.cost(decision, self.follow(after, decision, kept));
            (!kept.is_power_of_two()).then_some((decision, kept, cost))
        });
        let open: Vec<_> = open.collect();
        let best = |items: Vec<Item>, sample: usize, count: usize| {
            let stride = open.len().div_ceil(sample).max(1);
            let change = |item: &Item| {
                let changes = open.iter().step_by(stride).map(|&(decision, kept, cost)| match self
                    .narrow(*item, decision, kept)
                {
                    left if left == kept => 0.0,
                    left => self.cost(decision, self.follow(after, decision, left)) - cost,
                });
                (changes.sum::<f64>(), *item)
            };
            let mut changes: Vec<_> = items.par_iter().map(change).collect();
            changes.sort_by(|a, b| a.0.total_cmp(&b.0));
            changes.into_iter().take(count).map(|(_, item)| item).collect::<Vec<_>>()
        };
        let with_word =
            |word| (0..self.conditions.len()).map(move |condition| Item { word, condition });
        let all = (0..self.words.len()).flat_map(with_word).collect();
        let likely = best(best(all, SCREENED / 5, 8 * SHORTLIST), SCREENED, SHORTLIST);
        let mut few = best(likely, usize::MAX, 2);
        few.extend(few.clone().into_iter().map(|item| Item { condition: 0, ..item }));
        few
    }

    /// The list with one tip more, in any of these places.
    fn lengthened(&self, list: &[Item], places: impl IntoIterator<Item = usize>) -> Vec<Vec<Item>> {
        let with = |place: usize| {
            let items = self.shortlist(list, place).into_iter();
            items.map(move |item| inserted(list, place, item))
        };
        places.into_iter().flat_map(with).collect()
    }

    /// The least burden of all these lists. A tie goes to the first.
    fn best(&self, lists: Vec<Vec<Item>>) -> Vec<Item> {
        let weighed: Vec<_> =
            lists.into_par_iter().map(|list| (self.burden(&list), list)).collect();
        weighed.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a list").1
    }

    /// Adds tips while they help, and then tries to do better without each in turn.
    fn improve(
        &self,
        mut list: Vec<Item>,
        most: usize,
        practice: &Practice<'_>,
    ) -> Result<Vec<Item>> {
        for _ in list.len()..most {
            check_cancelled(practice.progress)?;
            let longer =
                self.best([vec![list.clone()], self.lengthened(&list, 0..=list.len())].concat());
            if longer == list {
                break;
            }
            list = longer;
        }
        for item in list.clone() {
            check_cancelled(practice.progress)?;
            let rest: Vec<Item> = list.iter().copied().filter(|&other| other != item).collect();
            let Some(place) = list.iter().position(|&other| other == item) else { continue };
            let others = self.lengthened(&rest, distinct([place, rest.len()]));
            let moved = (0..=rest.len()).map(|place| inserted(&rest, place, item)).collect();
            list = self.best([vec![list, rest], moved, others].concat());
        }
        Ok(list)
    }
}

fn inserted(list: &[Item], place: usize, item: Item) -> Vec<Item> {
    [&list[..place], &[item], &list[place..]].concat()
}

pub fn bot(tips: impl IntoIterator<Item = Tip>) -> Strategy {
    Strategy::of_kind("tips", Kind::Priority(Priority::new(tips)))
}

impl Practice<'_> {
    /// Starts from the games of the best built-in bot that has no more words. `label` names the variant
    /// to the user.
    pub fn best_tips(&self, most: usize, label: &str) -> Result<Found> {
        self.progress.begin(&format!("Finding tips for {label}"), ROUNDS, "rounds");
        let is_short =
            |kind: &Kind| matches!(kind, Kind::Priority(words) if words.tips().len() <= most);
        let built_in = self.best_of(built_ins(is_short))?;
        let mut found = vec![built_in.clone()];
        let mut decisions = Vec::new();
        for round in 0..ROUNDS {
            let latest = &found[found.len() - 1];
            decisions.extend(self.decisions(&Player::of(latest), &format!("round {round}"))?);
            let drill = Drill::new(self.rules, &decisions);
            let known = latest.tips().iter().filter_map(|&tip| drill.item(tip)).collect();
            // Once there are games of a fair list, one that starts afresh may do better.
            let starts = if round == 1 { vec![known, Vec::new()] } else { vec![known] };
            let lists = starts.into_iter().map(|start| drill.improve(start, most, self));
            let list = drill.best(lists.collect::<Result<_>>()?);
            found.push(bot(list.into_iter().map(|item| drill.tip(item))));
        }
        Ok(Found { bot: self.best_of(found)?, built_in })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Cache;
    use crate::strategy::ExpertSpec;

    #[test]
    fn a_drill_narrows_as_a_bot_does_and_each_tip_reads_back() {
        let name = "finkel+pieces=2+rerolls=1+gamble={chance=0.4,becomes={1=5}}";
        let variant = crate::Variant::load(name).unwrap();
        let rules = variant.rules();
        let expert =
            &ExpertSpec::new(true, None).expert(&variant, &Cache::in_memory(), &()).unwrap();
        let practice =
            Practice { rules, expert, seed: 1, rolls: 160, max_rolls: 1000, progress: &() };
        let decisions = practice.decisions(&Player::of(&bot([])), "").unwrap();
        let drill = Drill::new(rules, &decisions);
        assert!(drill.words.len() > 15 && drill.conditions.len() > 100);
        for word in 0..drill.words.len() {
            for item in (0..drill.conditions.len()).map(|condition| Item { word, condition }) {
                let tip = drill.tip(item);
                assert_eq!(Tip::parse(&tip.to_string()), Ok(tip));
                let priority = Priority::new([tip]);
                for (place, decision) in decisions.iter().enumerate().step_by(5) {
                    let turn = decision.turn(rules);
                    let kept = priority.narrow(&turn);
                    let kept = set_of(turn.choices().iter().map(|choice| kept.contains(choice)));
                    assert_eq!(drill.narrow(item, place, drill.all_of(place)), kept, "{tip}");
                }
            }
        }
    }
}
