//! What happens on each square, and what a piece there is worth.

use std::collections::BTreeMap;

use super::breakdown::{Breakdown, KeyKind, Unit};
use super::meters::{Meter, Notes};
use super::watcher::{Seen, Watcher};
use crate::game::{BySeat, Rules, Seat, Step, StepSet};
use crate::sim::{Evaluator, Outcome};

/// Pieces' worths take several evaluations, and change little from roll to roll.
const ROLLS_BETWEEN_WORTHS: u32 = 7;
const FARTHEST_THREAT: u8 = 8;

pub static PRESSURE: Breakdown = Breakdown {
    name: "pressure",
    title: "Pressure from behind",
    axis: "Exposed pieces captured at the next roll",
    keys: KeyKind::Numbers("Steps back to the nearest enemy"),
    unit: Unit::Share,
    meter: Meter("captured_by_distance"),
};

pub static OCCUPANCY: Breakdown = Breakdown {
    name: "occupancy",
    title: "Occupancy",
    axis: "Rolls with a piece on the square",
    keys: KeyKind::Squares,
    unit: Unit::Share,
    meter: Meter("occupancy"),
};

pub static LANDINGS: Breakdown = Breakdown {
    name: "landings",
    title: "Landings",
    axis: "Moves a game that land on the square",
    keys: KeyKind::Squares,
    unit: Unit::Count,
    meter: Meter("square_landings"),
};

/// The chart of landings shows these too.
pub static RIDES: Breakdown = Breakdown {
    name: "rides",
    title: "Rides",
    axis: "Pieces a game that the square sends on",
    keys: KeyKind::Squares,
    unit: Unit::Count,
    meter: Meter("square_rides"),
};

pub static CAPTURES: Breakdown = Breakdown {
    name: "captures",
    title: "Captures",
    axis: "Captures a game",
    keys: KeyKind::Squares,
    unit: Unit::Count,
    meter: Meter("square_captures"),
};

pub static WORTH: Breakdown = Breakdown {
    name: "worth",
    title: "The worth of a piece on each square",
    axis: "Chance lost if it were waiting",
    keys: KeyKind::Squares,
    unit: Unit::Chance,
    meter: Meter("square_worth"),
};

pub static STAYS: Breakdown = Breakdown {
    name: "stays",
    title: "Staying put",
    axis: "Kept there when free to move",
    keys: KeyKind::Squares,
    unit: Unit::Share,
    meter: Meter("square_stays"),
};

pub static PIECE_WORTH: Breakdown = Breakdown {
    name: "piece-worth",
    title: "The worth of each piece on the board",
    axis: "Chance of winning lost if it were waiting instead",
    keys: KeyKind::Pieces,
    unit: Unit::Chance,
    meter: Meter("piece_worth"),
};

#[derive(Clone, Copy, Default)]
struct Traffic {
    /// The rolls before which a piece stood there.
    held: u32,
    captures: u32,
    landings: u32,
    rides: u32,
    /// Whether the square sends pieces on.
    sends: bool,
}

pub(super) struct SquaresWatcher {
    by_step: BySeat<[Traffic; 64]>,
    rolls: u32,
}

impl Default for SquaresWatcher {
    fn default() -> Self {
        Self { by_step: BySeat([[Traffic::default(); 64]; 2]), rolls: 0 }
    }
}

impl Watcher for SquaresWatcher {
    fn turn(&mut self, seen: &Seen<'_>, notes: &mut Notes) {
        if seen.starts_roll() {
            self.rolls += 1;
            for seat in Seat::BOTH {
                let occupied = seen.turn.position().side(seat).occupied();
                occupied.iter().for_each(|step| self.by_step[seat][step.index()].held += 1);
            }
            if self.rolls.is_multiple_of(ROLLS_BETWEEN_WORTHS) {
                note_worths(seen, notes);
            }
        }
        if !seen.choice.throws_again() && !seen.choice.is_hold() {
            note_pressure(seen, notes);
            note_stays(seen, notes);
        }
        if let Some(played) = seen.played {
            let traffic = &mut self.by_step[seen.turn.seat()][played.landing().index()];
            traffic.captures += u32::from(played.captures);
            traffic.landings += 1;
            traffic.rides += u32::from(played.to != played.lands);
        }
    }

    fn end(&self, rules: &Rules, _: &Outcome, notes: &mut Notes) {
        let mut by_square = BTreeMap::<usize, Traffic>::new();
        for seat in Seat::BOTH {
            for (step, square) in rules.route(seat).steps() {
                let traffic = self.by_step[seat][usize::from(step)];
                let sums = by_square.entry(KeyKind::of_square(rules, square)).or_default();
                sums.held += traffic.held;
                sums.captures += traffic.captures;
                sums.landings += traffic.landings;
                sums.rides += traffic.rides;
                sums.sends |= rules.sent_to(seat, step).is_some();
            }
        }
        for (square, traffic) in by_square {
            notes.add(OCCUPANCY.meter, square, traffic.held.into(), self.rolls.into());
            notes.count_for(CAPTURES.meter, square, traffic.captures);
            notes.count_for(LANDINGS.meter, square, traffic.landings);
            if traffic.sends {
                notes.count_for(RIDES.meter, square, traffic.rides);
            }
        }
    }
}

/// `None` for waiting and home.
fn square_key(rules: &Rules, seat: Seat, step: Step) -> Option<usize> {
    Some(KeyKind::of_square(rules, rules.route(seat).square(step.get())?))
}

fn note_pressure(&Seen { turn, played, .. }: &Seen<'_>, notes: &mut Notes) {
    let side = turn.position().side(turn.seat());
    for target in (side.enemies() & turn.rules().track(turn.seat()).exposed()).iter() {
        let Some(nearest) = (side.in_play() & StepSet::before(target)).last() else { continue };
        let distance = target.get() - nearest.get();
        if distance <= FARTHEST_THREAT {
            notes.count_for(
                PRESSURE.meter,
                distance,
                played.is_some_and(|played| played.landing() == target),
            );
        }
    }
}

fn note_stays(&Seen { turn, played, .. }: &Seen<'_>, notes: &mut Notes) {
    if turn.choices().is_forced() {
        return;
    }
    let movable: StepSet = turn.moves().map(|option| option.start()).collect();
    for from in movable.iter() {
        if let Some(square) = square_key(turn.rules(), turn.seat(), from) {
            notes.count_for(
                STAYS.meter,
                square,
                played.is_none_or(|played| played.start() != from),
            );
        }
    }
}

/// For each piece of the side that is not to move, the chance that it would lose if the piece were
/// waiting.
fn note_worths(&Seen { turn, mut expert, .. }: &Seen<'_>, notes: &mut Notes) {
    let rules = turn.rules();
    let position = turn.position();
    let seat = turn.seat().other();
    if !rules.can_wait(seat) {
        return;
    }

    let steps = rules.steps(position, seat);
    let with_piece = expert.equity(rules, position, seat);
    for (piece, &step) in steps.iter().enumerate() {
        let Some(square) = square_key(rules, seat, Step::new(step)) else { continue };
        let mut others = steps.clone();
        others[piece] = 0;
        let worth =
            with_piece - expert.equity(rules, &rules.with_steps(position, seat, &others), seat);
        notes.count_for(WORTH.meter, square, worth);
        if rules.has_named() {
            notes.count_for(PIECE_WORTH.meter, piece, worth);
        }
    }
}
