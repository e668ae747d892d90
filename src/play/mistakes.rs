//! Where players lose, over many games.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Record;
use crate::game::{Choice, MoveProperty, Turn};
use crate::sim::Evaluator;
use crate::stats::{Estimate, Ratio};
use crate::strategy::Expert;

const WORST_KEPT: usize = 5;
/// Choices this close are equally good. It only absorbs the order of a sum.
const TIE: f64 = 1e-9;

/// A mistake is of the first kind here whose property the best choice has and the one made lacks,
/// or the other way round.
const KINDS: [(MoveProperty, &str, &str); 9] = [
    (MoveProperty::Gamble, "did not gamble", "gambled"),
    (MoveProperty::Reroll, "kept a token", "spent a token"),
    (MoveProperty::Pass, "did not pass", "passed"),
    (MoveProperty::Capture, "missed a capture", "captured"),
    (MoveProperty::LeaveSafe, "held a safe square", "left a safe square"),
    (MoveProperty::ExtraRoll, "missed an extra roll", "took an extra roll"),
    (MoveProperty::Exit, "did not bear off", "bore off"),
    (MoveProperty::Enter, "did not enter a piece", "entered a piece"),
    (MoveProperty::Safe, "did not move to safety", "moved to safety"),
];
const OTHER_KIND: &str = "moved the wrong piece";

/// One player's choices. Costs are in its chance of winning, from 0 to 1.
#[derive(Clone, Default)]
pub struct PlayerMistakes {
    pub games: u64,
    pub decisions: u64,
    best: Ratio,
    cost: Ratio,
    /// How often each kind of mistake was made, and what they cost in all.
    kinds: BTreeMap<&'static str, (u64, f64)>,
    /// Worst first.
    pub worst: Vec<Mistake>,
}

#[derive(Clone, Serialize)]
pub struct Mistake {
    pub game: String,
    /// Counted from 1, as `replay` does.
    pub turn: usize,
    pub position: String,
    pub roll: u8,
    pub played: String,
    pub best: String,
    pub cost: f64,
}

#[derive(Serialize)]
pub struct MistakeKind {
    pub kind: &'static str,
    pub count: u64,
    pub cost: f64,
    /// Its share of all that the player's choices cost.
    pub share: f64,
}

/// Every player, and all of them together.
#[derive(Default)]
pub struct Mistakes {
    pub players: BTreeMap<String, PlayerMistakes>,
    pub all: PlayerMistakes,
}

/// One decision of a game.
struct Decision<'a> {
    player: &'a str,
    /// Its kind and details, unless it was the best choice.
    mistake: Option<(&'static str, Mistake)>,
}

fn kind_of(turn: &Turn<'_>, [best, made]: [Choice; 2]) -> &'static str {
    let kind = |&(property, lacking, having): &(MoveProperty, _, _)| match [best, made]
        .map(|choice| property.holds(turn.action(choice)))
    {
        [true, false] => Some(lacking),
        [false, true] => Some(having),
        _ => None,
    };
    KINDS.iter().find_map(kind).unwrap_or(OTHER_KIND)
}

impl Mistakes {
    /// `name` says which game it is.
    pub fn add(&mut self, name: &str, record: &Record, mut expert: &Expert) {
        let mut decisions = Vec::new();
        for (number, (turn, choice)) in
            (1..).zip(record.turns()).filter(|(_, (turn, _))| !turn.choices().is_forced())
        {
            let (best, worth) = expert.best(&turn);
            let cost = worth - expert.worth(&turn, choice);
            let mistake = || Mistake {
                game: name.into(),
                turn: number,
                position: record.rules().notation(turn.position()),
                roll: turn.roll().value(),
                played: turn.in_words(choice),
                best: turn.in_words(best),
                cost,
            };
            let mistake = (cost > TIE).then(|| (kind_of(&turn, [best, choice]), mistake()));
            decisions.push(Decision { player: &record.players[turn.seat()], mistake });
        }
        for player in crate::text::distinct(&record.players.0) {
            let own = decisions.iter().filter(|decision| decision.player == player);
            self.players.entry(player.clone()).or_default().add_game(own);
        }
        self.all.add_game(decisions.iter());
    }
}

impl PlayerMistakes {
    fn add_game<'a>(&mut self, decisions: impl Iterator<Item = &'a Decision<'a>>) {
        let mut count = 0_u32;
        let mut best = 0_u32;
        let mut cost = 0.0;
        for decision in decisions {
            count += 1;
            best += u32::from(decision.mistake.is_none());
            if let Some((kind, mistake)) = &decision.mistake {
                let (times, total) = self.kinds.entry(kind).or_default();
                *times += 1;
                *total += mistake.cost;
                cost += mistake.cost;
                self.keep_if_among_worst(mistake);
            }
        }
        self.games += 1;
        self.decisions += u64::from(count);
        self.best.add(best.into(), count.into());
        self.cost.add(cost, count.into());
    }

    /// A bot makes the same mistake in the same position again and again, and it is listed once.
    fn keep_if_among_worst(&mut self, mistake: &Mistake) {
        if self
            .worst
            .iter()
            .all(|other| (&other.position, &other.played) != (&mistake.position, &mistake.played))
        {
            let place = self.worst.partition_point(|other| other.cost >= mistake.cost);
            self.worst.insert(place, mistake.clone());
            self.worst.truncate(WORST_KEPT);
        }
    }

    /// Intervals are over games. `None` where there was no decision.
    pub fn best_share(&self) -> Option<Estimate> {
        self.best.fraction()
    }

    pub fn cost_mean(&self) -> Option<Estimate> {
        self.cost.amount()
    }

    /// The costliest first.
    pub fn kinds(&self) -> Vec<MistakeKind> {
        let total: f64 = self.kinds.values().map(|(_, cost)| cost).sum();
        let kind = |(&kind, &(count, cost))| MistakeKind { kind, count, cost, share: cost / total };
        let mut kinds: Vec<MistakeKind> = self.kinds.iter().map(kind).collect();
        kinds.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        kinds
    }
}
