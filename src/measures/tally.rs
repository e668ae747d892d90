//! Whole-number totals of a duel's games. They are all that a run keeps, so memory does not grow
//! with its length.

use serde::{Deserialize, Serialize};

use super::meters::{Meter, Meters};
use crate::game::{Choice, Seat};
use crate::sim::Outcome;
use crate::stats::{Estimate, Histogram, Sample, Sums};

/// The games of some consecutive units of a duel.
pub struct Played {
    pub first_unit: u64,
    /// Each unit's game with the first player as light, and where paired, with the second.
    pub seatings: [Vec<Outcome>; 2],
    pub meters: Meters,
    /// By game, in order, where they are to be kept.
    pub choices: Vec<Vec<Choice>>,
}

impl Played {
    /// Each game in order.
    pub fn games(&self) -> impl Iterator<Item = Outcome> {
        (0..self.seatings[0].len())
            .flat_map(|unit| self.seatings.iter().filter_map(move |games| games.get(unit).copied()))
    }
}

/// The games with one bot as light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    pub games: u64,
    /// Light's and dark's.
    pub wins: [u64; 2],
    /// The games that each lost by a fault.
    pub faults: [u64; 2],
    pub rolls: u64,
    pub captures: u64,
    pub light_net: i64,
    /// The forfeited games, which `rolls` and `captures` leave out. A stored run without
    /// this count has them in those totals.
    #[serde(default, skip_serializing_if = "is_zero")]
    cut_short: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Seating {
    pub fn unfinished(&self) -> u64 {
        self.games - self.wins[0] - self.wins[1]
    }

    /// The games that count towards lengths and captures.
    pub fn played_out(&self) -> u64 {
        self.games - self.cut_short
    }

    #[inline]
    fn add(&mut self, game: &Outcome) {
        self.games += 1;
        if let Some(winner) = game.winner {
            self.wins[winner as usize] += 1;
            self.faults[winner.other() as usize] += u64::from(game.forfeit);
        }
        self.light_net += i64::from(game.light_net);
        if game.forfeit {
            self.cut_short += 1;
        } else {
            self.rolls += u64::from(game.rolls);
            self.captures += u64::from(game.captures);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.games += other.games;
        for seat in 0..2 {
            self.wins[seat] += other.wins[seat];
            self.faults[seat] += other.faults[seat];
        }
        self.rolls += other.rolls;
        self.cut_short += other.cut_short;
        self.captures += other.captures;
        self.light_net += other.light_net;
    }
}

/// A unit is what is independent: a pair, or one game where a bot plays itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// With the first bot as light, and with the second. Self-play has only the first.
    pub seatings: [Seating; 2],
    /// Units by the winner of each game: light, dark, or neither.
    endings: [[u64; 3]; 3],
    /// Totals over each unit.
    rolls: Sums,
    captures: Sums,
    light_net: Sums,
    first_net: Sums,
    /// The units with a forfeit, which `rolls` and `captures` leave out.
    #[serde(default, skip_serializing_if = "is_zero")]
    cut_short: u64,
    pub lengths: Histogram,
    #[serde(default, skip_serializing_if = "Meters::is_empty")]
    pub meters: Meters,
}

const WINNERS: [Option<Seat>; 3] = [Some(Seat::Light), Some(Seat::Dark), None];

impl Tally {
    pub fn of(played: &Played) -> Self {
        let mut tally = Self { meters: played.meters.clone(), ..Self::default() };
        let unplayed = Outcome::default();
        for (unit, first) in played.seatings[0].iter().enumerate() {
            let second = played.seatings[1].get(unit);
            for (seating, game) in
                tally.seatings.iter_mut().zip([Some(first), second].into_iter().flatten())
            {
                seating.add(game);
                if !game.forfeit {
                    tally.lengths.add(game.rolls, 1);
                }
            }
            let second = second.unwrap_or(&unplayed);
            let [row, column] =
                [first, second].map(|game| game.winner.map_or(2, |winner| winner as usize));
            tally.endings[row][column] += 1;
            if first.forfeit || second.forfeit {
                tally.cut_short += 1;
            } else {
                tally.rolls.add(i64::from(first.rolls) + i64::from(second.rolls));
                tally.captures.add(i64::from(first.captures) + i64::from(second.captures));
            }
            tally.light_net.add((first.light_net + second.light_net).into());
            tally.first_net.add((first.light_net - second.light_net).into());
        }
        tally
    }

    pub fn merge(&mut self, other: &Self) {
        self.seatings
            .iter_mut()
            .zip(&other.seatings)
            .for_each(|(seating, other)| seating.merge(other));
        self.endings
            .as_flattened_mut()
            .iter_mut()
            .zip(other.endings.as_flattened())
            .for_each(|(count, other)| *count += other);
        self.rolls.merge(&other.rolls);
        self.cut_short += other.cut_short;
        self.captures.merge(&other.captures);
        self.light_net.merge(&other.light_net);
        self.first_net.merge(&other.first_net);
        self.lengths.merge(&other.lengths);
        self.meters.merge(&other.meters);
    }

    /// A count over both seatings.
    pub fn total(&self, count: impl Fn(&Seating) -> u64) -> u64 {
        self.seatings.iter().map(count).sum()
    }

    pub fn games(&self) -> u64 {
        self.total(|seating| seating.games)
    }

    fn units(&self) -> u64 {
        self.seatings[0].games
    }

    /// What one game weighs in its unit.
    fn game_weight(&self) -> f64 {
        if self.seatings[1].games == 0 { 1.0 } else { 0.5 }
    }

    /// Each way that a unit can end, with how often it did.
    fn endings(&self) -> impl Iterator<Item = ([Option<Seat>; 2], f64)> {
        (0..9).map(|cell| {
            ([WINNERS[cell / 3], WINNERS[cell % 3]], self.endings[cell / 3][cell % 3] as f64)
        })
    }

    /// Each bot's wins in a unit, with how often that came.
    pub fn unit_wins(&self) -> impl Iterator<Item = ([f64; 2], f64)> {
        self.endings().map(|([first, second], times)| {
            (
                Seat::BOTH.map(|seat| {
                    f64::from(first == Some(seat)) + f64::from(second == Some(seat.other()))
                }),
                times,
            )
        })
    }

    /// The share of each unit that the first bot (0) or the second (1) won.
    pub fn scores(&self, bot: usize) -> Sample {
        Sample::of(self.unit_wins().map(|(wins, times)| (wins[bot] * self.game_weight(), times)))
    }

    /// As [`Self::scores`], with an unfinished game as half a win.
    pub fn points(&self, bot: usize) -> Sample {
        Sample::of(self.unit_wins().map(|(wins, times)| {
            (0.5 + (wins[bot] - wins[1 - bot]) * self.game_weight() / 2.0, times)
        }))
    }

    /// Two values with the mean and the spread of a luck-adjusted score, each with half the units.
    /// `None` if the games were not watched.
    pub fn adjusted(&self, meter: Meter, key: usize) -> Option<[(f64, f64); 2]> {
        let ratio = self.meters.get(meter, key);
        let (mean, variance) = ratio.moments()?;
        let units = ratio.units() as f64;
        let deviation = (variance * (units - 1.0)).sqrt();
        Some([mean - deviation, mean + deviation].map(|score| (score, units / 2.0)))
    }

    pub fn light_scores(&self) -> Sample {
        let light_wins = |winners: [Option<Seat>; 2]| {
            winners.iter().filter(|&&winner| winner == Some(Seat::Light)).count()
        };
        Sample::of(
            self.endings()
                .map(|(winners, times)| (light_wins(winners) as f64 * self.game_weight(), times)),
        )
    }

    /// For pairs of like players on the same dice: the product of how far each game's win for light
    /// is from the mean. Its mean is the variance of light's chance from one set of dice to
    /// another.
    pub fn twin_products(&self) -> Sample {
        let mean = self.total(|seating| seating.wins[0]) as f64 / self.games() as f64;
        let deviation = |winner: Option<Seat>| f64::from(winner == Some(Seat::Light)) - mean;
        Sample::of(
            self.endings()
                .map(|([first, second], times)| (deviation(first) * deviation(second), times)),
        )
    }

    pub fn rolls(&self) -> Sample {
        self.rolls.sample(self.units() - self.cut_short, self.game_weight())
    }

    pub fn captures(&self) -> Sample {
        self.captures.sample(self.units() - self.cut_short, self.game_weight())
    }

    pub fn light_net(&self) -> Sample {
        self.light_net.sample(self.units(), self.game_weight())
    }

    /// The standard deviation of light's counters over the finished games of self-play.
    pub fn net_spread(&self) -> Option<Estimate> {
        // The value comes from the sums, because a stored histogram may have rounded the purses.
        let finished = self.meters.purses.total();
        let exact = self.light_net.sample(finished, 1.0).scatter() / finished as f64;
        let variance = self.meters.purses.variance()?.centred_on(exact);
        Some(variance.mapped(|variance| variance.max(0.0).sqrt()))
    }

    /// The win rate of the first bot (0) or the second (1) in one seat.
    pub fn win_rate_as(&self, bot: usize, seat: Seat) -> Estimate {
        let seating = &self.seatings[if seat == Seat::Light { bot } else { 1 - bot }];
        Sample::proportion(seating.wins[seat as usize], seating.games)
    }

    /// Counters a game won by the first bot (0) or the second (1).
    pub fn net(&self, bot: usize) -> Sample {
        self.first_net
            .sample(self.units(), if bot == 0 { self.game_weight() } else { -self.game_weight() })
    }
}
