//! Who wins.

use super::duel::DuelTallies;
use super::ledger::Ledger;
use super::measure::{LEAST_EDGE, Measure, Topic};
use super::meters::{Meter, Notes};
use super::tally::Seating;
use crate::game::Seat;
use crate::sim::Outcome;
use crate::stats::{Estimate, Sample};

/// Wins less what the dice gave, keyed by the duel's first bot (0) and its second (1).
pub const ADJUSTED_WINS: Meter = Meter("adjusted_wins");
pub const ADJUSTED_LIGHT_WINS: Meter = Meter("adjusted_light_wins");

pub static LIGHT_WIN: Measure =
    Measure::rate("light_win", "First mover wins", Topic::Headline, light_win)
        .least(LEAST_EDGE)
        .even_at(0.5)
        .exact_if(|duels| duels.solved.is_some())
        .compared("a higher chance for the first mover", "a lower chance for the first mover");

pub static UNFINISHED: Measure =
    Measure::rate("unfinished", "Unfinished", Topic::Headline, unfinished).least(0.001);

fn light_win(duels: &DuelTallies) -> Option<Estimate> {
    duels
        .solved
        .map(Estimate::exact)
        .or_else(|| duels.self_play()?.meters.share(ADJUSTED_LIGHT_WINS))
}

fn unfinished(duels: &DuelTallies) -> Option<Estimate> {
    let tally = duels.self_play()?;
    Some(Sample::proportion(tally.total(Seating::unfinished), tally.games()))
}

/// `first` is the seat of the duel's first bot.
pub(super) fn note_adjusted_wins(
    ledger: &Ledger,
    outcome: &Outcome,
    first: Seat,
    notes: &mut Notes,
) {
    let adjusted = |seat: Seat| {
        let luck = if seat == Seat::Light { ledger.luck } else { -ledger.luck };
        f64::from(outcome.winner == Some(seat)) - luck
    };
    notes.count(ADJUSTED_LIGHT_WINS, adjusted(Seat::Light));
    notes.count_for(ADJUSTED_WINS, 0_u8, adjusted(first));
    notes.count_for(ADJUSTED_WINS, 1_u8, adjusted(first.other()));
}
