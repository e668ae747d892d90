//! What the stakes do to people, and to experts who play for them.

use super::betting::{self, LEAST_COUNTERS};
use super::duel::{DuelSpec, DuelTallies, Role, Seats, Setting, Watching};
use super::measure::{Games, Measure, Topic};
use super::meters::Notes;
use super::people::PEOPLE;
use super::purses::{AHEAD, BUST, NET, NET_SQUARED};
use super::watcher::Observer;
use crate::game::{Choice, Rules, Seat, Turn};
use crate::sim::Outcome;
use crate::stats::{Estimate, Sample};

/// The bot that plays for counters against itself.
pub const GAMBLERS: DuelSpec = DuelSpec {
    seats: Seats::SwappedUnlessAlike,
    watching: Watching::Stakes,
    ..DuelSpec::new("gamblers", Setting::None, [Role::ForCounters(0.0); 2])
};

pub static NET_MEAN: Measure = Measure::amount(
    "played_net_mean",
    "Strong player's counters a game",
    Topic::PeoplesStakes,
    |duels| duels.of(PEOPLE)?.meters.mean(NET),
)
.decimals(2)
.least(LEAST_COUNTERS)
.from(Games::People);

pub static NET_SPREAD: Measure = Measure::amount(
    "played_net_spread",
    "Standard deviation of counters",
    Topic::PeoplesStakes,
    net_spread,
)
.decimals(1)
.from(Games::People)
.compared(
    "a wider spread of counters between people",
    "a narrower spread of counters between people",
);

pub static BUST_RATE: Measure = Measure::rate(
    "played_bust_rate",
    "Evenings that end in a bust",
    Topic::PeoplesStakes,
    |duels| duels.of(PEOPLE)?.meters.share(BUST),
)
.from(Games::People)
.compared("more evenings that end in a bust", "fewer evenings that end in a bust");

pub static STRONG_AHEAD: Measure = Measure::rate(
    "played_strong_ahead",
    "Evenings that the strong player ends ahead",
    Topic::PeoplesStakes,
    |duels| duels.of(PEOPLE)?.meters.share(AHEAD),
)
.even_at(0.5)
.from(Games::People);

pub static GAMBLER_ROLLS_MEAN: Measure =
    Measure::amount("gambler_rolls_mean", "Rolls a game", Topic::Gamblers, |duels| {
        Some(Sample::mean(&[duels.of(GAMBLERS)?.rolls()]))
    })
    .decimals(1)
    .from(Games::Gamblers);

pub static GAMBLER_NET_SPREAD: Measure = Measure::amount(
    "gambler_net_spread",
    "Standard deviation of counters",
    Topic::Gamblers,
    |duels| duels.of(GAMBLERS)?.net_spread(),
)
.decimals(1)
.from(Games::Gamblers);

pub static GAMBLER_WINNER_LOSES_COUNTERS: Measure = Measure::rate(
    "gambler_winner_loses_counters",
    "Winner loses counters",
    Topic::Gamblers,
    |duels| duels.of(GAMBLERS)?.meters.share(betting::WINNER_PAYS),
)
.from(Games::Gamblers);

/// The mean's own error is small beside that of the mean square.
fn net_spread(duels: &DuelTallies) -> Option<Estimate> {
    let meters = &duels.of(PEOPLE)?.meters;
    let mean = meters.mean(NET)?.value;
    Some(meters.mean(NET_SQUARED)?.mapped(|square| (square - mean * mean).max(0.0).sqrt()))
}

pub(super) struct StakesObserver;

impl Observer for StakesObserver {
    fn turn(&mut self, _: &Turn<'_>, _: Choice, _: &mut Notes) {}

    fn end(&self, rules: &Rules, outcome: &Outcome, _: Seat, notes: &mut Notes) {
        betting::note_purses(rules, outcome, notes);
    }
}
