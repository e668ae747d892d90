//! Where players lose, over many games.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Adviser, Record};
use crate::game::{Choice, MoveProperty, Position, Roll, Seat, Turn};
use crate::sim::Evaluator;
use crate::stats::{Estimate, Ratio};
use crate::variant::{OwnRule, Variant};

const WORST_KEPT: usize = 5;
/// Choices this close are equally good. It only absorbs the order of a sum.
const TIE: f64 = 1e-9;

/// What tells two choices apart.
#[derive(Clone, Copy)]
enum Sign {
    Has(MoveProperty),
    Backward,
    /// Any rule that Finkel's game lacks comes into play.
    OwnRule,
}

/// A mistake is of the first kind here whose sign the best choice has and the one made lacks, or the
/// other way round.
const KINDS: [(Sign, &str, &str); 14] = [
    (Sign::Has(MoveProperty::Gamble), "did not gamble", "gambled"),
    (Sign::Has(MoveProperty::Reroll), "kept a token", "spent a token"),
    (Sign::Has(MoveProperty::Pass), "did not pass", "passed"),
    (Sign::Backward, "did not move back", "moved back"),
    (Sign::Has(MoveProperty::SentForward), "missed a ride ahead", "took a ride ahead"),
    (Sign::Has(MoveProperty::SentBack), "avoided being sent back", "was sent back"),
    (Sign::Has(MoveProperty::MissTurn), "avoided losing a turn", "lost a turn"),
    (Sign::Has(MoveProperty::Capture), "missed a capture", "captured"),
    (Sign::OwnRule, "did not use the rule", "used the rule"),
    (Sign::Has(MoveProperty::LeaveSafe), "held a safe square", "left a safe square"),
    (Sign::Has(MoveProperty::ExtraRoll), "missed an extra roll", "took an extra roll"),
    (Sign::Has(MoveProperty::Exit), "did not bear off", "bore off"),
    (Sign::Has(MoveProperty::Enter), "did not enter a piece", "entered a piece"),
    (Sign::Has(MoveProperty::Safe), "did not move to safety", "moved to safety"),
];
/// The thirds of a game, by how far the leader has come towards winning.
const PHASES: [&str; 3] = ["opening", "middle game", "ending"];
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
    /// By a variant's cache key, the rules in which it differs from Finkel's.
    own_rules: BTreeMap<String, Vec<OwnRule>>,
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
    kinds: BTreeMap<(&'static str, Option<String>), (u64, f64)>,
    /// The decisions of each phase, and what they cost in all.
    phases: [(u64, f64); PHASES.len()],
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
    /// The rule that it is about, where its sort is "used the rule" or "did not use the rule".
    #[serde(skip)]
    pub rule: Option<String>,
    /// The variant, the turn, and the best choice and the one played, by which it can be drawn.
    #[serde(skip)]
    #[cfg_attr(not(feature = "reports"), allow(dead_code, reason = "reports draw it"))]
    pub(crate) scene: (Variant, Position, Roll, [Choice; 2]),
}

/// What a player's choices cost in a third of the game, by how far the leader had come.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Phase {
    /// It is "opening", "middle game" or "ending".
    pub phase: &'static str,
    /// Its rolls with more than one choice.
    pub decisions: u64,
    /// What they cost in all.
    pub cost: f64,
    /// Its share of all that the player's choices cost.
    pub share: f64,
}

/// A player's mistakes of one sort.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MistakeKind {
    /// The sort, as in [`Mistake::kind`].
    pub kind: &'static str,
    /// As in [`Mistake::rule`].
    pub rule: Option<String>,
    /// How many there were.
    pub count: u64,
    /// What they cost in all.
    pub cost: f64,
    /// Its share of all that the player's choices cost.
    pub share: f64,
}

/// A mistake's kind, with the rule that it is about if the kind does not say.
fn kind_of(
    turn: &Turn<'_>,
    choices: [Choice; 2],
    rules: &[OwnRule],
) -> (&'static str, Option<String>) {
    let kind = |&(sign, lacking, having): &(Sign, _, _)| {
        let words = |signs: [bool; 2]| {
            (signs[0] != signs[1]).then_some(if signs[0] { lacking } else { having })
        };
        let of_rule = |rule: &OwnRule| {
            let touched = turn.beside(rule.without.as_ref()?.rules())?.touched;
            Some((words(choices.map(|choice| touched.contains(choice)))?, Some(rule.name.clone())))
        };
        match sign {
            Sign::Has(property) => {
                Some((words(choices.map(|choice| property.holds(turn.action(choice))))?, None))
            }
            Sign::Backward => Some((words(choices.map(Choice::is_backward))?, None)),
            Sign::OwnRule => rules.iter().find_map(of_rule),
        }
    };
    KINDS.iter().find_map(kind).unwrap_or((OTHER_KIND, None))
}

/// Its place in [`PHASES`].
fn phase_of(turn: &Turn<'_>) -> usize {
    let rules = turn.rules();
    let share =
        |seat: Seat| rules.progress(turn.position(), seat) / f64::from(rules.track(seat).to_win());
    let thirds = PHASES.len() as f64 * share(Seat::Light).max(share(Seat::Dark));
    (thirds as usize).min(PHASES.len() - 1)
}

impl Mistakes {
    /// Adds a game, with an adviser for its variant. `name` says which game it is. Turns
    /// whose chances the adviser leaves out are passed over.
    pub fn add(&mut self, name: &str, record: &Record, adviser: &Adviser) {
        let variant = record.variant();
        let own_rules = (self.own_rules.entry(record.rules().cache_key(true)))
            .or_insert_with(|| variant.own_rules(&Variant::finkel()));
        let mut decisions = Vec::new();
        for (number, (turn, choice)) in
            (1..).zip(record.turns()).filter(|(_, (turn, _))| !turn.choices().is_forced())
        {
            let Some(mut expert) = adviser.at(turn.position()) else { continue };
            let (best, worth) = expert.best(&turn);
            let cost = worth - expert.worth(&turn, choice);
            let sort = (cost > TIE).then(|| kind_of(&turn, [best, choice], own_rules));
            let mistake = sort.map(|(kind, rule)| Mistake {
                game: name.into(),
                turn: number,
                position: record.rules().notation(turn.position()),
                roll: turn.roll().value(),
                played: turn.in_words(choice),
                best: turn.in_words(best),
                cost,
                kind,
                rule,
                scene: (variant.clone(), *turn.position(), turn.roll(), [best, choice]),
            });
            decisions.push((record.player(turn.seat()), (phase_of(&turn), mistake)));
        }
        for player in crate::text::distinct(&record.players.0) {
            let own = decisions.iter().filter(|(mover, _)| mover == player);
            self.players.entry(player.clone()).or_default().add_game(own.map(|(_, made)| made));
        }
        self.all.add_game(decisions.iter().map(|(_, made)| made));
    }
}

impl PlayerMistakes {
    /// Each decision has its phase, and is a mistake unless it was the best choice.
    fn add_game<'a>(
        &mut self,
        decisions: impl Iterator<Item = &'a (usize, Option<Mistake>)> + Clone,
    ) {
        let count = decisions.clone().count();
        let mut best = count;
        let mut cost = 0.0;
        for (phase, mistake) in decisions {
            self.phases[*phase].0 += 1;
            let Some(mistake) = mistake else { continue };
            self.phases[*phase].1 += mistake.cost;
            let (times, total) =
                self.kinds.entry((mistake.kind, mistake.rule.clone())).or_default();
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

    /// What its choices cost in each phase of the game.
    pub fn phases(&self) -> Vec<Phase> {
        let total = self.phases.iter().map(|(_, cost)| cost).sum::<f64>().max(f64::MIN_POSITIVE);
        let phase =
            |(phase, (decisions, cost))| Phase { phase, decisions, cost, share: cost / total };
        PHASES.into_iter().zip(self.phases).map(phase).collect()
    }

    /// Its sorts of mistake, the costliest first.
    pub fn kinds(&self) -> Vec<MistakeKind> {
        let total: f64 = self.kinds.values().map(|(_, cost)| cost).sum();
        let kind = |((kind, rule), &(count, cost)): (&(&'static str, Option<String>), _)| {
            MistakeKind { kind, rule: rule.clone(), count, cost, share: cost / total }
        };
        let mut kinds: Vec<MistakeKind> = self.kinds.iter().map(kind).collect();
        kinds.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        kinds
    }
}
