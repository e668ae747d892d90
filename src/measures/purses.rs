//! Counting what people win and lose, in a game and over an evening.

use super::meters::{Meter, Notes};
use crate::game::{BySeat, Rules, Seat};
use crate::rng::Key;
use crate::sim::{Bot, GameLoop, Outcome};

pub(super) const NET: Meter = Meter("strong_net");
pub(super) const NET_SQUARED: Meter = Meter("strong_net_squared");
pub(super) const BUST: Meter = Meter("evening_bust");
pub(super) const AHEAD: Meter = Meter("evening_strong_ahead");

/// Counts a game for the strong player in each of these seats. Like players have both.
pub(super) fn note_net(rules: &Rules, outcome: &Outcome, seats: &[Seat], notes: &mut Notes) {
    if rules.counters() == 0 || outcome.winner.is_none() {
        return;
    }
    // Both totals are divided by this, which keeps their squares in range.
    let scale = f64::from(rules.counters().next_power_of_two());
    for &seat in seats {
        let net =
            f64::from(if seat == Seat::Light { outcome.light_net } else { -outcome.light_net });
        notes.count(NET, net);
        notes.add(NET_SQUARED, 0, net * net / scale, 1.0 / scale);
    }
}

/// Some games in a row between the strong and the weak player, with the purses carried over.
#[derive(Clone, Copy, Debug)]
pub struct Evening {
    pub games: u32,
    /// Without one, the players take turns to start.
    pub strong_seat: Option<Seat>,
}

impl Evening {
    /// A duel has one for each of its first so many units, which gives its shares to about a point.
    pub const MOST: u64 = 4000;

    /// `number` tells the evenings of a duel apart. The strong player is the first of the `bots`.
    pub fn play(
        self,
        rules: &Rules,
        (key, number): (Key, u64),
        game: &mut GameLoop,
        [strong, weak]: [&mut dyn Bot; 2],
        notes: &mut Notes,
    ) {
        let brought = rules.counters() / 2;
        let mut strongs = brought;
        for place in 0..u64::from(self.games) {
            let seat = self.strong_seat.unwrap_or(Seat::BOTH[(number + place) as usize % 2]);
            let lights =
                |purse: u16| if seat == Seat::Light { purse } else { rules.counters() - purse };
            let Some(start) = rules.start_with(lights(strongs)) else { break };
            let mut bots = BySeat::<&mut dyn Bot>([&mut *strong, &mut *weak]);
            bots.0.rotate_left(seat as usize);
            let key = key.other().numbered(number * u64::from(self.games) + place);
            let outcome = game.play_from(rules, &start, key, bots, &mut |_, _| {});
            // The stakes of a game that is called off go back.
            if outcome.winner.is_some() {
                strongs = lights(brought.saturating_add_signed(outcome.light_net as i16));
            }
        }
        notes.count(BUST, rules.start_with(strongs).is_none());
        notes.count(AHEAD, strongs > brought);
    }
}
