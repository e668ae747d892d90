//! How long a game is, and what its rolls offer.

use super::breakdown::{Breakdown, KeyKind, Unit};
use super::measure::{Measure, Topic};
use super::meters::{Meter, Notes};
use super::watcher::{Seen, Watcher};
use crate::game::{Choice, Rules, Step, StepSet};
use crate::sim::Outcome;
use crate::stats::Sample;

/// A choice matters if the next best loses this much of the chance of winning.
const TELLING: f64 = 0.01;
const OPENING_STEPS: u8 = 4;
const ENDING_STEPS: u8 = 2;

const MOVES: Meter = Meter("moves");
const LOST: Meter = Meter("lost_turns");
const IDLE: Meter = Meter("idle_rolls");
const BRANCHES: Meter = Meter("branching");
const REAL: Meter = Meter("real_choices");
const TELLS: Meter = Meter("telling_choices");

pub static ROLLS_MEAN: Measure =
    Measure::amount("rolls_mean", "Rolls a game", Topic::Headline, |duels| {
        Some(Sample::mean(&[duels.self_play()?.rolls()]))
    })
    .decimals(1)
    .compared("longer games", "shorter games");

pub static ROLLS_P05: Measure =
    Measure::amount("rolls_p05", "Rolls: 5% point", Topic::Length, |duels| {
        Some(duels.self_play()?.lengths.quantile_estimate(0.05))
    });

pub static ROLLS_MEDIAN: Measure =
    Measure::amount("rolls_median", "Rolls: median", Topic::Length, |duels| {
        Some(duels.self_play()?.lengths.quantile_estimate(0.5))
    });

pub static ROLLS_P95: Measure =
    Measure::amount("rolls_p95", "Rolls: 95% point", Topic::Length, |duels| {
        Some(duels.self_play()?.lengths.quantile_estimate(0.95))
    });

pub static MOVES_P05: Measure =
    Measure::amount("moves_p05", "Moves: 5% point", Topic::Length, |duels| {
        Some(duels.self_play()?.meters.moves.quantile_estimate(0.05))
    });

pub static MOVES_MEDIAN: Measure =
    Measure::amount("moves_median", "Moves: median", Topic::Length, |duels| {
        Some(duels.self_play()?.meters.moves.quantile_estimate(0.5))
    });

pub static MOVES_P95: Measure =
    Measure::amount("moves_p95", "Moves: 95% point", Topic::Length, |duels| {
        Some(duels.self_play()?.meters.moves.quantile_estimate(0.95))
    });

pub static MOVES_MEAN: Measure =
    Measure::amount("moves_mean", "Moves a game", Topic::Rolls, |duels| {
        duels.self_play()?.meters.mean(MOVES)
    })
    .decimals(1);

pub static CAPTURES_MEAN: Measure =
    Measure::amount("captures_mean", "Captures a game", Topic::Rolls, |duels| {
        Some(Sample::mean(&[duels.self_play()?.captures()]))
    })
    .decimals(1)
    .least(0.2)
    .compared("more captures", "fewer captures");

pub static LOST_TURNS: Measure =
    Measure::rate("lost_turns", "Rolls with no move or gamble", Topic::Rolls, |duels| {
        duels.self_play()?.meters.share(LOST)
    });

pub static IDLE_ROLLS: Measure =
    Measure::rate("idle_rolls", "Rolls that move nothing", Topic::Rolls, |duels| {
        duels.self_play()?.meters.share(IDLE)
    });

pub static REAL_CHOICES: Measure =
    Measure::rate("real_choices", "Rolls with a choice", Topic::Rolls, |duels| {
        duels.self_play()?.meters.share(REAL)
    });

pub static TELLING_CHOICES: Measure =
    Measure::rate("telling_choices", "Rolls whose choice matters", Topic::Rolls, |duels| {
        duels.self_play()?.meters.share(TELLS)
    });

pub static BRANCHING: Measure =
    Measure::amount("branching", "Choices a roll", Topic::Depth, |duels| {
        duels.self_play()?.meters.mean(BRANCHES)
    })
    .decimals(2);

pub static BLOCKED_BY_OPENING: Breakdown = Breakdown {
    name: "blocked-by-opening",
    title: "Shutting out",
    axis: "Rolls above 0 with no move or gamble",
    keys: KeyKind::Numbers("The opponent's pieces on its first four steps"),
    unit: Unit::Share,
    meter: Meter("blocked_by_opening"),
};

pub static BLOCKED_BY_ENDING: Breakdown = Breakdown {
    name: "blocked-by-ending",
    title: "Clogging the exit",
    axis: "Rolls above 0 with no move or gamble",
    keys: KeyKind::Numbers("The mover's pieces on its last two steps"),
    unit: Unit::Share,
    meter: Meter("blocked_by_ending"),
};

pub static GAMBLES: Breakdown = Breakdown {
    name: "gambles",
    title: "Taking the gamble",
    axis: "Gambles taken when there is a move too",
    keys: KeyKind::Numbers("The roll"),
    unit: Unit::Share,
    meter: Meter("gambles_taken"),
};

#[derive(Default)]
pub(super) struct PaceWatcher {
    moves: u32,
}

impl Watcher for PaceWatcher {
    fn turn(&mut self, seen: &Seen<'_>, notes: &mut Notes) {
        self.moves += u32::from(seen.played.is_some());
        if !seen.starts_roll() {
            return;
        }
        let Seen { turn, entry, .. } = seen;
        notes.count(BRANCHES, turn.choices().count() as f64);
        notes.count(LOST, turn.is_lost());
        notes.count(REAL, entry.second_worth.is_some());
        notes.count(
            TELLS,
            entry.second_worth.is_some_and(|second| entry.best_worth - second >= TELLING),
        );
        if turn.roll().value() > 0 {
            note_blocking(seen, notes);
        }
        if turn.choices().contains(Choice::GAMBLE) && entry.second_worth.is_some() {
            notes.count_for(GAMBLES.meter, turn.roll().value(), seen.choice == Choice::GAMBLE);
        }
    }

    fn end(&self, _: &Rules, outcome: &Outcome, notes: &mut Notes) {
        notes.count(MOVES, self.moves);
        notes.meters.moves.add(self.moves, 1);
        notes.add(IDLE, 0, (outcome.rolls - self.moves).into(), outcome.rolls.into());
    }
}

fn note_blocking(&Seen { turn, .. }: &Seen<'_>, notes: &mut Notes) {
    let seat = turn.seat();
    let opening = StepSet::before(Step::FIRST.ahead(OPENING_STEPS));
    let ending =
        !StepSet::before(Step::new(turn.rules().home_step(seat).saturating_sub(ENDING_STEPS)));
    let held =
        |seat, steps: StepSet| (turn.position().side(seat).occupied() & steps).len() as usize;
    notes.count_for(BLOCKED_BY_OPENING.meter, held(seat.other(), opening), turn.is_lost());
    notes.count_for(BLOCKED_BY_ENDING.meter, held(seat, ending), turn.is_lost());
}
