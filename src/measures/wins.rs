//! Win rates, with luck taken out where the expert watched the games.
//!
//! The luck of a draw is the chance after the choice that was made, less its mean over the odds by
//! which the bot draws. Each win rate is the adjusted one or the plain one, whichever has the
//! narrower interval.

use super::ledger::Ledger;
use super::meters::{Meter, Notes};
use super::tally::{Seating, Tally};
use crate::game::Seat;
use crate::sim::Outcome;
use crate::stats::{Estimate, Sample};

/// Wins less what luck gave, keyed by the duel's first bot (0) and its second (1).
pub const ADJUSTED_WINS: Meter = Meter("adjusted_wins");
pub const ADJUSTED_LIGHT_WINS: Meter = Meter("adjusted_light_wins");
/// The second bot's, keyed by its seat.
const ADJUSTED_WINS_BY_SEAT: Meter = Meter("adjusted_wins_by_seat");

impl Tally {
    /// Luck is judged by chances between experts. So between very unequal players, the plain
    /// figure can be the more precise.
    fn sharper(&self, plain: Estimate, meter: Meter, key: usize) -> Estimate {
        let adjusted = self.meters.get(meter, key).share();
        adjusted.filter(|adjusted| adjusted.margin() < plain.margin()).unwrap_or(plain)
    }

    /// The wins of the first bot (0) or the second (1).
    pub fn win_rate(&self, bot: usize) -> Estimate {
        self.sharper(Sample::rate(&[self.scores(bot)]), ADJUSTED_WINS, bot)
    }

    /// The first bot's wins, with an unfinished game as half a win.
    pub fn score(&self) -> Estimate {
        match self.total(Seating::unfinished) {
            0 => self.win_rate(0),
            _ => Sample::rate(&[self.points(0)]),
        }
    }

    pub fn light_win(&self) -> Estimate {
        self.sharper(Sample::rate(&[self.light_scores()]), ADJUSTED_LIGHT_WINS, 0)
    }

    /// The second bot's wins in one seat.
    pub fn seconds_win_rate_as(&self, seat: Seat) -> Estimate {
        self.sharper(self.win_rate_as(1, seat), ADJUSTED_WINS_BY_SEAT, seat as usize)
    }
}

/// `first` is the seat of the duel's first bot.
pub(super) fn note_adjusted(ledger: &Ledger, outcome: &Outcome, first: Seat, notes: &mut Notes) {
    let adjusted = |seat: Seat| {
        let lights_luck = ledger.luck + ledger.draws;
        let luck = if seat == Seat::Light { lights_luck } else { -lights_luck };
        f64::from(outcome.winner == Some(seat)) - luck
    };
    let second = first.other();
    notes.count(ADJUSTED_LIGHT_WINS, adjusted(Seat::Light));
    notes.count_for(ADJUSTED_WINS, 0_u8, adjusted(first));
    notes.count_for(ADJUSTED_WINS, 1_u8, adjusted(second));
    notes.count_for(ADJUSTED_WINS_BY_SEAT, second as usize, adjusted(second));
}
