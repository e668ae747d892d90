//! An evaluator's review of a recorded game: each roll's luck and each choice's cost.

use serde_json::{Value, json};

use super::{Record, adviser};
use crate::error::Result;
use crate::game::{BySeat, Choice, Seat};
use crate::measures::Ledger;
use crate::report::charts::{Axis, Chart, Heading, Trace};
use crate::sim::Evaluator;
use crate::strategy::Expert;

/// A choice that costs less is not called a blunder.
pub const BLUNDER: f64 = 0.01;
const MAX_BLUNDERS: usize = 5;

pub struct Review<'a> {
    pub record: &'a Record,
    pub basis: &'static str,
    pub notes: Vec<Note>,
    /// Light's chance of winning at the start and after each turn.
    pub chances: Vec<f64>,
}

/// One turn's luck and cost, measured in the mover's chance of winning.
pub struct Note {
    pub seat: Seat,
    pub luck: f64,
    pub cost: f64,
    /// The best choice, in words.
    pub best: String,
    pub best_choice: Choice,
}

impl<'a> Review<'a> {
    pub fn new(record: &'a Record, mut expert: &Expert) -> Self {
        let rules = record.rules();
        let mut ledger = Ledger::default();
        let mut notes = Vec::new();
        let mut chances = vec![expert.equity(rules, &rules.start(), Seat::Light)];
        for (turn, choice) in record.turns() {
            let entry = ledger.enter(&mut expert, &turn, choice);
            chances.push(turn.position().equity_for(Seat::Light, entry.best_worth - entry.cost));
            let best = turn.in_words(entry.best);
            notes.push(Note {
                seat: turn.seat(),
                luck: entry.luck,
                cost: entry.cost,
                best,
                best_choice: entry.best,
            });
        }
        Self { record, basis: adviser::basis(expert), notes, chances }
    }

    /// The costliest turns, worst first.
    pub fn blunders(&self) -> Vec<usize> {
        let mut turns: Vec<usize> =
            (0..self.notes.len()).filter(|&index| self.notes[index].cost >= BLUNDER).collect();
        turns.sort_by(|&a, &b| self.notes[b].cost.total_cmp(&self.notes[a].cost));
        turns.truncate(MAX_BLUNDERS);
        turns
    }

    pub fn totals(&self, figure: impl Fn(&Note) -> f64) -> BySeat<f64> {
        BySeat::from_fn(|seat| {
            self.notes.iter().filter(|note| note.seat == seat).map(&figure).sum()
        })
    }

    pub fn chart(&self) -> Result<Chart> {
        let trace = Trace {
            values: self.chances.clone(),
            marked: self.blunders().iter().map(|index| index + 1).collect(),
            x: Axis::whole("Turn"),
            y: Axis::percent("Light's chance of winning").covering(0.0, 1.0).marked(0.5),
        };
        trace.draw(Heading {
            data: "",
            name: "chance".into(),
            title: format!(
                "{} against {}",
                self.record.who(Seat::Light),
                self.record.who(Seat::Dark)
            ),
            note: format!("Markers are the worst blunders. Chances are {}.", self.basis),
        })
    }

    /// The record's JSON, annotated. Turns count from 1.
    pub fn to_json(&self) -> Value {
        let mut json = self.record.to_json();
        for (index, note) in self.notes.iter().enumerate() {
            let turn = &mut json["turns"][index];
            turn["luck"] = note.luck.into();
            turn["cost"] = note.cost.into();
            turn["best"] = note.best.as_str().into();
            turn["light_win"] = self.chances[index + 1].into();
        }
        let by_seat = |BySeat([light, dark]): BySeat<f64>| json!({ "light": light, "dark": dark });
        json["basis"] = self.basis.into();
        json["light_win"] = self.chances[0].into();
        json["luck"] = by_seat(self.totals(|note| note.luck));
        json["cost"] = by_seat(self.totals(|note| note.cost));
        json["blunders"] = self.blunders().iter().map(|index| index + 1).collect();
        json
    }
}
