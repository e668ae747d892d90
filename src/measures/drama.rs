//! How a game's fortunes swing.

use super::breakdown::{Breakdown, KeyKind, Unit};
use super::measure::{Measure, Topic};
use super::meters::{Meter, Notes};
use super::watcher::{Seen, Watcher};
use crate::game::{BySeat, Position, Rules, Seat};
use crate::sim::Outcome;

/// A side leads once its chance is this far above even, so that hovering at 50% changes no lead.
const LEAD: f64 = 0.05;
/// A game is decided once the winner's chance stays above this.
const DECIDED: f64 = 0.75;

pub(super) const CHANGES: Meter = Meter("lead_changes");
const LOWEST: Meter = Meter("winners_lowest");
const DECISION: Meter = Meter("decided_at");
pub(super) const TRAILED: Meter = Meter("winner_trailed");

pub static LEAD_CHANGES: Measure =
    Measure::amount("lead_changes", "Lead changes", Topic::Drama, |duels| {
        duels.self_play()?.meters.mean(CHANGES)
    })
    .decimals(1)
    .least(0.1)
    .compared("more changes of lead", "fewer changes of lead");

pub static WINNER_LOWEST: Measure =
    Measure::rate("winner_lowest", "Winner's lowest chance", Topic::Drama, |duels| {
        duels.self_play()?.meters.share(LOWEST)
    });

pub static DECIDED_AT: Measure =
    Measure::rate("decided_at", "Share played when decided", Topic::Drama, |duels| {
        duels.self_play()?.meters.share(DECISION)
    });

pub static COMEBACK_RATE: Measure =
    Measure::rate("comeback_rate", "Winner had trailed", Topic::Drama, |duels| {
        duels.self_play()?.meters.share(TRAILED)
    });

pub static COMEBACKS: Breakdown = Breakdown {
    name: "comebacks",
    title: "Winning after falling behind",
    axis: "The share of those sides that won",
    keys: KeyKind::Numbers("Sides that at some time were at least this many pieces home behind"),
    unit: Unit::Share,
    meter: Meter("comebacks"),
};

pub static WINS_BY_SCORE: Breakdown = Breakdown {
    name: "wins-by-score",
    title: "Winning from behind",
    axis: "Wins by the trailer at this score",
    keys: KeyKind::Scores,
    unit: Unit::Share,
    meter: Meter("wins_by_score"),
};

/// How often the lead changed hands, given light's chance before each roll of a finished game.
pub fn lead_changes(chances: &[f64], winner: Seat) -> u32 {
    let leads = chances.iter().filter(|&&chance| (chance - 0.5).abs() > LEAD);
    let mut light_leads: Vec<bool> =
        leads.map(|&chance| chance > 0.5).chain([winner == Seat::Light]).collect();
    light_leads.dedup();
    light_leads.len() as u32 - 1
}

#[derive(Default)]
pub(super) struct DramaWatcher {
    /// Light's chance before each roll.
    chances: Vec<f64>,
    /// The pieces home, each time that they change.
    scores: Vec<BySeat<usize>>,
}

impl Watcher for DramaWatcher {
    fn turn(&mut self, seen: &Seen<'_>, _: &mut Notes) {
        if seen.starts_roll() {
            self.see(seen.turn.position(), Some(seen.entry.before));
        }
    }

    fn end(&self, _: &Rules, outcome: &Outcome, notes: &mut Notes) {
        if let Some(winner) = outcome.winner {
            if !self.chances.is_empty() {
                self.note_swings(winner, notes);
            }
            self.note_deficits(winner, notes);
        }
    }
}

impl DramaWatcher {
    /// Called before each roll, with the mover's chance if there is an expert to give it.
    pub(super) fn see(&mut self, position: &Position, chance: Option<f64>) {
        self.chances.extend(chance.map(|chance| position.equity_for(Seat::Light, chance)));
        let score = BySeat::from_fn(|seat| position.home(seat).into());
        if self.scores.last() != Some(&score) {
            self.scores.push(score);
        }
    }

    fn note_swings(&self, winner: Seat, notes: &mut Notes) {
        let for_winner = |&light: &f64| if winner == Seat::Light { light } else { 1.0 - light };
        let chances: Vec<f64> = self.chances.iter().map(for_winner).collect();
        notes.count(CHANGES, lead_changes(&self.chances, winner));
        notes.count(LOWEST, chances.iter().copied().fold(1.0, f64::min));
        let open_rolls =
            chances.iter().rposition(|&chance| chance < DECIDED).map_or(0, |last| last + 1);
        notes.count(DECISION, open_rolls as f64 / chances.len() as f64);
    }

    fn note_deficits(&self, winner: Seat, notes: &mut Notes) {
        for seat in Seat::BOTH {
            let mut worst = 0;
            for score in self.scores.iter().filter(|score| score[seat] < score[seat.other()]) {
                notes.count_for(
                    WINS_BY_SCORE.meter,
                    KeyKind::of_score(score[seat], score[seat.other()]),
                    seat == winner,
                );
                worst = worst.max(score[seat.other()] - score[seat]);
            }
            (1..=worst)
                .for_each(|deficit| notes.count_for(COMEBACKS.meter, deficit, seat == winner));
            if seat == winner {
                notes.count(TRAILED, worst > 0);
            }
        }
    }
}
