//! An expert's review of a recorded game: each roll's luck and each choice's cost.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Adviser, Basis, Record};
use crate::game::{Choice, Seat};
use crate::measures::Ledger;

/// A choice that costs no more than this is as good as the best.
const NEGLIGIBLE: f64 = 5e-4;
const MAX_BLUNDERS: usize = 5;

/// The luck and the cost of each turn of a game.
///
/// ```
/// use urlab::play::{Adviser, Record, Review, Session};
/// # let folder = tempfile::tempdir().unwrap();
/// # let cache = urlab::Cache::from(folder.path());
/// let variant = urlab::Variant::load("finkel+pieces=2")?;
/// let adviser = Adviser::new(&variant, None, &cache, &())?;
/// let mut session = Session::new(Record::new(variant, ["Ann", "Bob"]), 1);
/// while let Some(turn) = session.roll() {
///     let best = adviser.rank(&turn).unwrap()[0].choice;
///     session.choose(best)?;
/// }
/// assert!(Review::new(session.record(), &adviser).blunders().is_empty());
/// # Ok::<(), urlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review<'a> {
    /// The game.
    pub record: &'a Record,
    /// Where the figures come from.
    pub basis: Basis,
    /// Why some are left out, if they are.
    pub fault: Option<String>,
    /// One for each turn. It is `None` where the adviser leaves the chances out.
    pub notes: Vec<Option<Note>>,
    /// Light's chance of winning at the start and after each turn, likewise.
    pub chances: Vec<Option<f64>>,
}

/// One turn's luck and cost, measured in the mover's chance of winning.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Note {
    /// The mover.
    pub seat: Seat,
    /// Whether the roll had more than one choice.
    pub is_decision: bool,
    /// What the roll gave, beyond the average roll.
    pub luck: f64,
    /// How much less the choice was worth than the best.
    pub cost: f64,
    /// Whether these figures come from a solved table.
    pub is_exact: bool,
    /// The best choice.
    pub best: Choice,
}

/// How one side played.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Performance {
    /// Its rolls with more than one choice.
    pub decisions: usize,
    /// The decisions in which it made no mistake.
    pub best: usize,
    /// The sum of its turns' luck.
    pub luck: f64,
    /// The sum of its turns' costs.
    pub cost: f64,
}

impl Note {
    /// Whether the choice cost more than a twentieth of a point.
    pub fn is_mistake(&self) -> bool {
        self.cost > NEGLIGIBLE
    }
}

impl<'a> Review<'a> {
    /// The least cost of a blunder.
    pub const BLUNDER: f64 = 0.01;

    /// Goes through a game with an adviser for its variant.
    pub fn new(record: &'a Record, adviser: &Adviser) -> Self {
        let mut ledger = Ledger::default();
        let mut notes = Vec::new();
        let mut chances = vec![adviser.chance(&record.rules().start(), Seat::Light)];
        for (turn, choice) in record.turns() {
            let entry = adviser
                .at(turn.position())
                .map(|mut expert| ledger.enter(&mut expert, &turn, choice));
            let for_light = |chance: f64| turn.position().equity_for(Seat::Light, chance);
            chances.push(entry.map(|entry| for_light(entry.best_worth - entry.cost)));
            notes.push(entry.map(|entry| Note {
                seat: turn.seat(),
                is_decision: !turn.choices().is_forced(),
                luck: entry.luck,
                cost: entry.cost,
                is_exact: adviser.basis_at(turn.position()) == Basis::Exact,
                best: entry.best,
            }));
        }
        let has_exact = notes.iter().flatten().any(|note| note.is_exact);
        let basis = match adviser.basis() {
            Basis::ExactInEndgame if !has_exact => Basis::Estimated,
            Basis::OnlyInEndgame if !has_exact => Basis::Unknown,
            basis => basis,
        };
        Self { record, basis, fault: adviser.fault(), notes, chances }
    }

    /// The turns that have a note, counted from 0.
    pub fn rated(&self) -> impl Iterator<Item = (usize, &Note)> {
        self.notes.iter().enumerate().filter_map(|(index, note)| Some((index, note.as_ref()?)))
    }

    /// Says which of its figures are exact, and which are left out.
    pub fn basis_in_words(&self) -> String {
        let first_exact = self.rated().find(|(_, note)| note.is_exact).map(|(index, _)| index + 1);
        let basis = match (self.basis, first_exact) {
            (Basis::ExactInEndgame, Some(turn)) => {
                format!("exact from turn {turn}, and {} before it", Basis::Estimated)
            }
            (Basis::OnlyInEndgame, Some(turn)) => {
                format!("exact from turn {turn}, and the turns before it are not reviewed")
            }
            (basis, _) => basis.to_string(),
        };
        let fault = self.fault.as_ref().map(|fault| format!(" {fault}"));
        format!("Chances are {basis}.{}", fault.unwrap_or_default())
    }

    /// The turns of the five worst blunders, counted from 0, with their notes, worst first.
    pub fn blunders(&self) -> Vec<(usize, Note)> {
        self.blunders_of(&Seat::BOTH)
    }

    pub(crate) fn blunders_of(&self, seats: &[Seat]) -> Vec<(usize, Note)> {
        let own = self.rated().filter(|(_, note)| seats.contains(&note.seat));
        let blunders = own.filter(|(_, note)| note.cost >= Self::BLUNDER);
        let mut turns: Vec<_> = blunders.map(|(index, &note)| (index, note)).collect();
        turns.sort_by(|(_, a), (_, b)| b.cost.total_cmp(&a.cost));
        turns.truncate(MAX_BLUNDERS);
        turns
    }

    /// A side's totals over the turns that have a note.
    pub fn performance(&self, seat: Seat) -> Performance {
        let notes = || self.notes.iter().flatten().filter(|note| note.seat == seat);
        Performance {
            decisions: notes().filter(|note| note.is_decision).count(),
            best: notes().filter(|note| note.is_decision && !note.is_mistake()).count(),
            luck: notes().map(|note| note.luck).sum(),
            cost: notes().map(|note| note.cost).sum(),
        }
    }

    /// The record's JSON, annotated. Turns count from 1.
    pub fn to_json(&self) -> Value {
        let mut json = self.record.to_json();
        for (index, note) in self.rated() {
            let turn = &mut json["turns"][index];
            turn["luck"] = note.luck.into();
            turn["cost"] = note.cost.into();
            turn["exact"] = note.is_exact.into();
            turn["best"] = self.record.turn(index).0.in_words(note.best).into();
            turn["light_win"] = self.chances[index + 1].into();
        }
        let [light, dark] = Seat::BOTH.map(|seat| self.performance(seat));
        json["basis"] = self.basis.to_string().into();
        json["light_win"] = self.chances[0].into();
        if self.basis != Basis::Unknown {
            json["luck"] = json!({ "light": light.luck, "dark": dark.luck });
            json["cost"] = json!({ "light": light.cost, "dark": dark.cost });
        }
        json["blunders"] = self.blunders().iter().map(|(index, _)| index + 1).collect();
        json
    }
}
