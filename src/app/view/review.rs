//! Making the view of a game's review.

use super::game::choice;
use super::{Note, Performance};
use crate::game::Seat;
use crate::play::{Record, Review};
use crate::strategy::Expert;

/// A choice that costs no more than this is as good as the best.
const NEGLIGIBLE: f64 = 5e-4;

pub fn review(record: &Record, expert: &Expert) -> super::Review {
    let review = Review::new(record, expert);
    let noted_turns = || record.turns().map(|(turn, _)| turn).zip(&review.notes);
    let performance = |seat: Seat| {
        let decisions =
            || noted_turns().filter(|(turn, _)| turn.seat() == seat && !turn.choices().is_forced());
        Performance {
            decisions: decisions().count(),
            best: decisions().filter(|(_, note)| note.cost <= NEGLIGIBLE).count(),
            luck: review.totals(|note| note.luck)[seat],
            cost: review.totals(|note| note.cost)[seat],
        }
    };
    let notes = noted_turns().enumerate().map(|(index, (turn, note))| {
        let best = choice(record.moment(index), &turn, note.best_choice, None);
        Note {
            luck: note.luck,
            cost: note.cost,
            best: note.best.clone(),
            better: (note.cost > NEGLIGIBLE).then_some(best),
        }
    });
    super::Review {
        chances: review.chances.clone(),
        notes: notes.collect(),
        blunders: review.blunders(),
        players: Seat::BOTH.map(performance),
    }
}
