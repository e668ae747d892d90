//! The game as people would play it: the strong player against the weak one.

use serde::{Deserialize, Serialize};

use super::drama::{self, DramaWatcher};
use super::duel::{DuelSpec, DuelTallies, Need, Role, Seats, Setting, Watching};
use super::ledger::Ledger;
use super::measure::{Games, Measure, Topic};
use super::meters::{Meter, Notes};
use super::tally::Tally;
use super::watcher::{Observer, Watcher};
use super::{balance, pace, purses, wins};
use crate::game::{BySeat, Choice, Rules, Seat, Turn};
use crate::sim::Outcome;
use crate::stats::{Estimate, Sample};
use crate::strategy::{Draw, Expert};

const TIME: Meter = Meter("minutes");

pub const PEOPLE: DuelSpec = DuelSpec {
    seats: Seats::SwappedUnlessAlike,
    watching: Watching::People,
    need: Some(Need::LightWin),
    shows_moves: true,
    ..DuelSpec::new("people", Setting::None, [Role::Strong, Role::Weak])
};

/// The first of the same games again, watched as closely as the expert's.
pub const PEOPLE_IN_DETAIL: DuelSpec = DuelSpec {
    name: "people_in_detail",
    watching: Watching::Details,
    dice_of: Some(PEOPLE.name),
    need: None,
    shows_moves: false,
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
        Some(duels.of(PEOPLE)?.light_win())
    })
    .even_at(0.5)
    .like(&balance::LIGHT_WIN);

pub static LEAD_CHANGES: Measure =
    Measure::amount("played_lead_changes", "Lead changes", Topic::People, |duels| {
        duels.of(PEOPLE)?.meters.mean(drama::CHANGES)
    })
    .decimals(1)
    .least(0.1)
    .like(&drama::LEAD_CHANGES)
    .rated();

pub static COMEBACK_RATE: Measure =
    Measure::rate("played_comeback_rate", "Winner had trailed", Topic::People, |duels| {
        duels.of(PEOPLE)?.meters.share(drama::TRAILED)
    })
    .like(&drama::COMEBACK_RATE);

pub static WEAK_WIN: Measure =
    Measure::rate("played_weak_win", "Weak player wins", Topic::PeopleBySeat, |duels| match duels
        .strong_seat
    {
        Some(seat) => weak_wins_as(duels, seat.other()),
        None => Some(unequal_games(duels)?.win_rate(1)),
    })
    .from(Games::People);

pub static WEAK_WIN_AS_LIGHT: Measure = Measure::rate(
    "played_weak_win_as_light",
    "Weak player wins as light",
    Topic::PeopleBySeat,
    |duels| weak_wins_as(duels, Seat::Light),
)
.from(Games::People);

pub static WEAK_WIN_AS_DARK: Measure = Measure::rate(
    "played_weak_win_as_dark",
    "Weak player wins as dark",
    Topic::PeopleBySeat,
    |duels| weak_wins_as(duels, Seat::Dark),
)
.from(Games::People);

/// Whether people's games give it with no table or training. Only the expert can say who leads.
pub fn is_cheap(measure: &Measure) -> bool {
    measure.is_of_people() && !measure.depends_on_expert()
}

fn weak_wins_as(duels: &DuelTallies, seat: Seat) -> Option<Estimate> {
    match duels.strong_seat {
        // Where the seats are kept, the duel's first bot is light.
        Some(strong) => {
            duels.of(PEOPLE).filter(|_| strong != seat).map(|tally| tally.win_rate(seat as usize))
        }
        None => Some(unequal_games(duels)?.seconds_win_rate_as(seat)),
    }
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

impl Clock {
    pub fn seconds(self, turn: &Turn<'_>) -> f64 {
        match turn.choices().is_forced() {
            // People throw a hand's dice together.
            true if turn.is_held() => 0.0,
            true => self.roll,
            false => self.roll + self.choice,
        }
    }
}

/// How the strong and the weak player sit at their game.
#[derive(Clone, Copy, Debug)]
pub struct Sitting {
    pub clock: Clock,
    /// Without one, unlike players swap seats.
    pub strong_seat: Option<Seat>,
    pub are_alike: bool,
}

pub(super) struct PeopleObserver<'a> {
    sitting: Sitting,
    expert: Option<&'a Expert>,
    draws: BySeat<&'a Draw>,
    ledger: Ledger,
    drama: DramaWatcher,
    seconds: f64,
}

impl<'a> PeopleObserver<'a> {
    pub fn new(sitting: Sitting, expert: Option<&'a Expert>, draws: BySeat<&'a Draw>) -> Self {
        Self {
            sitting,
            expert,
            draws,
            ledger: Ledger::default(),
            drama: DramaWatcher::default(),
            seconds: 0.0,
        }
    }
}

impl Observer for PeopleObserver<'_> {
    fn turn(&mut self, turn: &Turn<'_>, choice: Choice, _: &mut Notes) {
        self.seconds += self.sitting.clock.seconds(turn);
        let entry = self.expert.map(|mut expert| self.ledger.enter(&mut expert, turn, choice));
        self.ledger.enter_draw(turn, self.draws[turn.seat()]);
        if turn.starts_play() {
            self.drama.see(turn.position(), entry.map(|entry| entry.before));
        }
    }

    fn end(&self, rules: &Rules, outcome: &Outcome, first: Seat, notes: &mut Notes) {
        if self.expert.is_some() {
            wins::note_adjusted(&self.ledger, outcome, first, notes);
        }
        let strong = [self.sitting.strong_seat.unwrap_or(first)];
        let is_either = self.sitting.are_alike && self.sitting.strong_seat.is_none();
        purses::note_net(rules, outcome, if is_either { &Seat::BOTH } else { &strong }, notes);
        if !outcome.forfeit {
            notes.count(TIME, self.seconds / 60.0);
            self.drama.end(rules, outcome, notes);
        }
    }
}
