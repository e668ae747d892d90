//! What is measured of each roll and each choice.

use super::ledger::Entry;
use super::meters::{Measure, Notes};
use crate::game::mask::{self, below, has};
use crate::game::{Action, Choice, Move, Position, Rules, Seat, Turn};
use crate::play::Evaluator;
use crate::strategy::Judge;

/// A choice matters if the next best loses this much of the chance of winning.
const TELLING: f64 = 0.01;
/// Playing for counters changes a choice if it gains this share of all counters. Less could be two evaluators' noise.
const WORTH_CHANGING: f64 = 0.002;
const FARTHEST_THREAT: u8 = 8;

/// A square's key among the board's, row by row.
fn square_key(rules: &Rules, seat: Seat, step: u8) -> Option<usize> {
    let square = rules.setup.routes[seat].square(step)?;
    Some(usize::from(square.row) * usize::from(rules.setup.board.columns()) + usize::from(square.column))
}

/// A throw of the main dice.
pub fn note_roll(notes: &mut Notes, turn: &Turn<'_>, choice: Choice, entry: &Entry) {
    let (position, seat, is_lost) = (turn.position, turn.seat(), turn.choices.is_forced() && choice == Choice::PASS);
    notes.count(Measure::LostTurns, 0_u8, is_lost);
    notes.count(Measure::RealChoices, 0_u8, entry.second.is_some());
    notes.count(Measure::TellingChoices, 0_u8, entry.second.is_some_and(|second| entry.best.1 - second >= TELLING));
    if turn.roll.value() > 0 {
        let opening = position.sides[seat.other()].at & below(5);
        let ending = position.sides[seat].at & !below(turn.rules.tracks[seat].home.saturating_sub(2));
        notes.count(Measure::BlockedByOpening, opening.count_ones() as u8, is_lost);
        notes.count(Measure::BlockedByEnding, ending.count_ones() as u8, is_lost);
    }
    if turn.choices.contains(Choice::GAMBLE) && entry.second.is_some() {
        notes.count(Measure::GamblesTaken, turn.roll.value(), choice == Choice::GAMBLE);
    }
}

/// The last choice of a roll, which is not a gamble.
pub fn note_play(notes: &mut Notes, turn: &Turn<'_>, choice: Choice) -> Option<Move> {
    let (rules, seat) = (turn.rules, turn.seat());
    let (side, track) = (&turn.position.sides[seat], &rules.tracks[seat]);
    let played = if let Action::Move(played) = turn.action(choice) { Some(played) } else { None };
    for target in mask::steps(side.foe & !track.safe) {
        let nearest = mask::steps((side.at | u64::from(side.waiting > 0)) & below(target)).last();
        if let Some(distance) = nearest.map(|step| target - step).filter(|&distance| distance <= FARTHEST_THREAT) {
            notes.count(Measure::CapturedByDistance, distance, played.is_some_and(|played| played.to == target));
        }
    }
    if !turn.choices.is_forced() {
        for from in mask::steps(mask::of(turn.moves().map(|option| option.from))) {
            let stays = played.is_none_or(|played| played.from != from);
            square_key(rules, seat, from)
                .into_iter()
                .for_each(|square| notes.count(Measure::SquareStays, square, stays));
        }
    }
    played
}

pub fn note_counters_choice(notes: &mut Notes, mut for_counters: &Judge, turn: &Turn<'_>, choice: Choice) {
    if !turn.choices.is_forced() {
        let gain = for_counters.best(turn).1 - for_counters.worth(turn, choice);
        notes.count(Measure::CountersChangeChoice, 0_u8, gain >= WORTH_CHANGING);
    }
}

/// What each piece of the side that has just played is worth: the chance that it would lose if it were waiting instead.
pub fn note_worths(notes: &mut Notes, mut judge: &Judge, rules: &Rules, position: &Position) {
    let seat = position.mover.other();
    let (steps, with) = (rules.steps(position, seat), judge.share(rules, position, seat));
    for (piece, &step) in steps.iter().enumerate().filter(|&(_, &step)| has(rules.tracks[seat].board, step)) {
        let (mut others, mut sides) = (steps.clone(), position.sides);
        others[piece] = 0;
        sides[seat] = rules.side(seat, &others);
        let worth = with - judge.share(rules, &rules.arrange(sides, position.mover), seat);
        square_key(rules, seat, step).into_iter().for_each(|square| notes.count(Measure::SquareWorth, square, worth));
        if rules.has_named() {
            notes.count(Measure::PieceWorth, piece, worth);
        }
    }
}

/// What happens on each square and to each named piece in one game.
pub struct Traffic {
    /// By seat and step: the rolls that it was held for, and the captures made there.
    steps: [[[u32; 2]; 64]; 2],
    counters: [i32; 8],
}

impl Default for Traffic {
    fn default() -> Self {
        Self { steps: [[[0; 2]; 64]; 2], counters: [0; 8] }
    }
}

impl Traffic {
    pub fn roll(&mut self, position: &Position) {
        for (steps, side) in self.steps.iter_mut().zip(&position.sides.0) {
            mask::steps(side.at).for_each(|step| steps[usize::from(step)][0] += 1);
        }
    }

    pub fn play(&mut self, turn: &Turn<'_>, played: &Move) {
        self.steps[turn.seat() as usize][usize::from(played.to)][1] += u32::from(played.captures);
        // The pot that comes with the last piece home is the race's prize, not that piece's.
        if let Some(piece) = played.piece.filter(|_| !played.exits || played.counters < 0) {
            self.counters[usize::from(piece)] += played.counters;
        }
    }

    pub fn end(self, rules: &Rules, rolls: u32, notes: &mut Notes) {
        let mut squares = std::collections::BTreeMap::<usize, [u32; 2]>::new();
        for (seat, steps) in Seat::BOTH.into_iter().zip(self.steps) {
            for (square, [held, captures]) in
                (0..).zip(steps).filter_map(|(step, counts)| Some((square_key(rules, seat, step)?, counts)))
            {
                let sums = squares.entry(square).or_default();
                *sums = [sums[0] + held, sums[1] + captures];
            }
        }
        for (square, [held, captures]) in squares {
            notes.add(Measure::Occupancy, square, held.into(), rolls.into());
            notes.count(Measure::SquareCaptures, square, captures);
        }
        for piece in (0..rules.setup.named.len()).filter(|_| rules.counters() > 0) {
            notes.add(Measure::PieceCounters, piece, self.counters[piece].into(), 2.0);
        }
    }
}
