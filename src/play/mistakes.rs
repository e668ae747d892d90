//! Where players lose, over many games.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Adviser, Record};
use crate::game::{Choice, MoveProperty, Turn};
use crate::sim::Evaluator;
use crate::stats::{Estimate, Ratio};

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

/// Where each player loses, over many games. Costs are in the chance of winning, from 0 to 1.
///
/// ```
/// use urlab::play::{Adviser, Mistakes, Record, Session};
/// # let folder = tempfile::tempdir().unwrap();
/// # let cache = urlab::Cache::from(folder.path());
/// let variant = urlab::Variant::load("finkel+pieces=2")?;
/// let adviser = Adviser::new(&variant, None, &cache, &())?;
/// let mut session = Session::new(Record::new(variant, ["Ann", "Bob"]), 1);
/// while let Some(turn) = session.roll() {
///     let first = turn.choices().first();
///     session.choose(first)?;
/// }
/// let mut mistakes = Mistakes::default();
/// mistakes.add("Monday", session.record(), &adviser);
/// assert_eq!(mistakes.all.worst[0].game, "Monday");
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Mistakes {
    /// Each player, by name.
    pub players: BTreeMap<String, PlayerMistakes>,
    /// All of them together.
    pub all: PlayerMistakes,
}

/// One player's choices.
#[derive(Clone, Default)]
pub struct PlayerMistakes {
    /// The games that it played in.
    pub games: u64,
    /// Its rolls with more than one choice.
    pub decisions: u64,
    /// Its five costliest mistakes, worst first.
    pub worst: Vec<Mistake>,
    best: Ratio,
    cost: Ratio,
    /// How often each kind of mistake was made, and what they cost in all.
    kinds: BTreeMap<&'static str, (u64, f64)>,
}

/// A choice that was not the best.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The name that the game was added under.
    pub game: String,
    /// Counted from 1, as `replay` does.
    pub turn: usize,
    /// The position before the move, as text.
    pub position: String,
    /// The roll that was played.
    pub roll: u8,
    /// The choice that was made, in words.
    pub played: String,
    /// The best choice, in words.
    pub best: String,
    /// The difference between the two.
    pub cost: f64,
    /// What sort of mistake it was, such as "missed a capture".
    #[serde(skip)]
    pub kind: &'static str,
}

/// A player's mistakes of one sort.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MistakeKind {
    /// The sort, as in [`Mistake::kind`].
    pub kind: &'static str,
    /// How many there were.
    pub count: u64,
    /// What they cost in all.
    pub cost: f64,
    /// Its share of all that the player's choices cost.
    pub share: f64,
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
    /// Adds a game, with an adviser for its variant. `name` says which game it is. Turns
    /// whose chances the adviser leaves out are passed over.
    pub fn add(&mut self, name: &str, record: &Record, adviser: &Adviser) {
        let mut decisions = Vec::new();
        for (number, (turn, choice)) in
            (1..).zip(record.turns()).filter(|(_, (turn, _))| !turn.choices().is_forced())
        {
            let Some(mut expert) = adviser.at(turn.position()) else { continue };
            let (best, worth) = expert.best(&turn);
            let cost = worth - expert.worth(&turn, choice);
            let mistake = (cost > TIE).then(|| Mistake {
                game: name.into(),
                turn: number,
                position: record.rules().notation(turn.position()),
                roll: turn.roll().value(),
                played: turn.in_words(choice),
                best: turn.in_words(best),
                cost,
                kind: kind_of(&turn, [best, choice]),
            });
            decisions.push((record.player(turn.seat()), mistake));
        }
        for player in crate::text::distinct(&record.players.0) {
            let own = decisions.iter().filter(|(mover, _)| mover == player);
            self.players.entry(player.clone()).or_default().add_game(own.map(|(_, made)| made));
        }
        self.all.add_game(decisions.iter().map(|(_, made)| made));
    }
}

impl PlayerMistakes {
    /// Each decision is a mistake, or `None` for the best choice.
    fn add_game<'a>(&mut self, decisions: impl Iterator<Item = &'a Option<Mistake>> + Clone) {
        let count = decisions.clone().count();
        let mut best = count;
        let mut cost = 0.0;
        for mistake in decisions.flatten() {
            let (times, total) = self.kinds.entry(mistake.kind).or_default();
            *times += 1;
            *total += mistake.cost;
            best -= 1;
            cost += mistake.cost;
            self.keep_if_among_worst(mistake);
        }
        self.games += 1;
        self.decisions += count as u64;
        self.best.add(best as f64, count as f64);
        self.cost.add(cost, count as f64);
    }

    /// A bot makes the same mistake in the same position again and again, and it is listed once.
    fn keep_if_among_worst(&mut self, mistake: &Mistake) {
        let is_same =
            |other: &Mistake| other.position == mistake.position && other.played == mistake.played;
        if !self.worst.iter().any(is_same) {
            let place = self.worst.partition_point(|other| other.cost >= mistake.cost);
            self.worst.insert(place, mistake.clone());
            self.worst.truncate(WORST_KEPT);
        }
    }

    /// Its share of best choices, with an interval over games. `None` if it had no decision.
    pub fn best_share(&self) -> Option<Estimate> {
        self.best.fraction()
    }

    /// The mean cost of a decision, likewise.
    pub fn cost_mean(&self) -> Option<Estimate> {
        self.cost.amount()
    }

    /// Its sorts of mistake, the costliest first.
    pub fn kinds(&self) -> Vec<MistakeKind> {
        let total: f64 = self.kinds.values().map(|(_, cost)| cost).sum();
        let kind = |(&kind, &(count, cost))| MistakeKind { kind, count, cost, share: cost / total };
        let mut kinds: Vec<MistakeKind> = self.kinds.iter().map(kind).collect();
        kinds.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        kinds
    }
}
