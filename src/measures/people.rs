//! The game as people would play it: the strong player against the weak one.

use serde::{Deserialize, Serialize};

use super::drama::{self, DramaWatcher};
use super::duel::{DuelSpec, DuelTallies, Role, Seats, Setting, Watching};
use super::measure::{Games, Measure, Topic};
use super::meters::{Meter, Notes};
use super::tally::Tally;
use super::watcher::{Observer, Watcher};
use super::{balance, pace};
use crate::game::{Choice, Rules, Seat, Turn};
use crate::sim::{Evaluator, Outcome};
use crate::stats::Sample;
use crate::strategy::Expert;

const TIME: Meter = Meter("minutes");

pub const PEOPLE: DuelSpec = DuelSpec {
    seats: Seats::SwappedUnlessAlike,
    watching: Watching::People,
    keeps_games: true,
    ..DuelSpec::new("people", Setting::None, [Role::Strong, Role::Weak])
};

/// The same games again, watched as closely as the expert's.
pub const PEOPLE_IN_DETAIL: DuelSpec = DuelSpec {
    name: "people_in_detail",
    watching: Watching::Details,
    dice_of: Some(PEOPLE.name),
    keeps_games: false,
    ..PEOPLE
};

pub static ROLLS_MEAN: Measure =
    Measure::amount("played_rolls_mean", "Rolls a game", Topic::People, |duels| {
        Some(Sample::mean(&[duels.of(PEOPLE)?.rolls()]))
    })
    .decimals(1)
    .like(&pace::ROLLS_MEAN);

pub static MINUTES: Measure =
    Measure::amount("played_minutes", "Minutes a game", Topic::People, |duels| {
        duels.of(PEOPLE)?.meters.mean(TIME)
    })
    .decimals(1)
    .from(Games::People);

pub static CAPTURES_MEAN: Measure =
    Measure::amount("played_captures_mean", "Captures a game", Topic::People, |duels| {
        Some(Sample::mean(&[duels.of(PEOPLE)?.captures()]))
    })
    .decimals(1)
    .least(0.2)
    .like(&pace::CAPTURES_MEAN);

pub static LIGHT_WIN: Measure =
    Measure::rate("played_light_win", "First mover wins", Topic::People, |duels| {
        Some(Sample::rate(&[duels.of(PEOPLE)?.light_scores()]))
    })
    .even_at(0.5)
    .like(&balance::LIGHT_WIN);

pub static LEAD_CHANGES: Measure =
    Measure::amount("played_lead_changes", "Lead changes", Topic::People, |duels| {
        duels.of(PEOPLE)?.meters.mean(drama::CHANGES)
    })
    .decimals(1)
    .least(0.1)
    .like(&drama::LEAD_CHANGES);

pub static COMEBACK_RATE: Measure =
    Measure::rate("played_comeback_rate", "Winner had trailed", Topic::People, |duels| {
        duels.of(PEOPLE)?.meters.share(drama::TRAILED)
    })
    .like(&drama::COMEBACK_RATE);

pub static WEAK_WIN: Measure =
    Measure::rate("played_weak_win", "Weak player wins", Topic::PeopleBySeat, |duels| {
        Some(Sample::rate(&[unequal_games(duels)?.scores(1)]))
    })
    .from(Games::People);

pub static WEAK_WIN_AS_LIGHT: Measure = Measure::rate(
    "played_weak_win_as_light",
    "Weak player wins as light",
    Topic::PeopleBySeat,
    |duels| Some(unequal_games(duels)?.win_rate_as(1, Seat::Light)),
)
.from(Games::People);

pub static WEAK_WIN_AS_DARK: Measure = Measure::rate(
    "played_weak_win_as_dark",
    "Weak player wins as dark",
    Topic::PeopleBySeat,
    |duels| Some(unequal_games(duels)?.win_rate_as(1, Seat::Dark)),
)
.from(Games::People);

/// Whether people's games give it with no table or training. Only the expert can say who leads.
pub fn is_cheap(measure: &Measure) -> bool {
    measure.is_of_people() && *measure != LEAD_CHANGES
}

/// Like players do not swap seats.
fn unequal_games(duels: &DuelTallies) -> Option<&Tally> {
    duels.of(PEOPLE).filter(|tally| tally.seatings[1].games > 0)
}

/// The seconds that people are assumed to take. No timed games stand behind the defaults.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    /// For each throw, the gamble die's included, and its move.
    pub roll: f64,
    /// More, where there are several choices.
    pub choice: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { roll: 4.0, choice: 3.0 }
    }
}

pub(super) struct PeopleObserver<'a> {
    clock: Clock,
    expert: Option<&'a Expert>,

    drama: DramaWatcher,
    seconds: f64,
}

impl<'a> PeopleObserver<'a> {
    pub fn new(clock: Clock, expert: Option<&'a Expert>) -> Self {
        Self { clock, expert, drama: DramaWatcher::default(), seconds: 0.0 }
    }
}

impl Observer for PeopleObserver<'_> {
    fn turn(&mut self, turn: &Turn<'_>, _: Choice, _: &mut Notes) {
        self.seconds +=
            self.clock.roll + if turn.choices().is_forced() { 0.0 } else { self.clock.choice };
        if turn.roll().starts_roll() {
            let chance =
                self.expert.map(|mut expert| expert.movers_equity(turn.rules(), turn.position()));
            self.drama.see(turn.position(), chance);
        }
    }

    fn end(&self, rules: &Rules, outcome: &Outcome, _: Seat, notes: &mut Notes) {
        if !outcome.forfeit {
            notes.count(TIME, self.seconds / 60.0);
            self.drama.end(rules, outcome, notes);
        }
    }
}
