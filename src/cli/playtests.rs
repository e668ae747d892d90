//! What playtests say besides their moves: how long people took, and what they thought.

use serde::Serialize;

use crate::game::BySeat;
use crate::play::Playtest;
use crate::report::{Table, terminal};
use crate::stats::{Estimate, Ratio};
use crate::text::{distinct, joined};

/// A turn that took longer was broken off.
const LONGEST_TURN: f64 = 120.0;
/// Fewer turns of a kind say too little.
const FEWEST_TURNS: usize = 10;

/// The seconds that people took, with intervals over games.
#[derive(Clone, Copy, Serialize)]
pub struct Pace {
    /// For a turn with no choice.
    pub seconds_per_roll: Estimate,
    /// More, for a turn with one.
    pub seconds_per_choice: Estimate,
}

impl Pace {
    /// `seats` says whose turns count in each game.
    pub fn of(games: &[Playtest], seats: &[BySeat<bool>]) -> Option<Self> {
        let mean = |is_choice: bool| {
            let of_game = |(game, seats): (&Playtest, &BySeat<bool>)| {
                let timed = game.record.turns().zip(&game.seconds);
                let meant = timed.filter(|((turn, _), _)| {
                    seats[turn.seat()] && turn.choices().is_forced() != is_choice
                });
                let times: Vec<f64> = meant
                    .filter_map(|(_, time)| time.filter(|&time| time <= LONGEST_TURN))
                    .collect();
                (times.iter().sum::<f64>(), times.len() as f64)
            };
            let mut ratio = Ratio::default();
            let mut turns = 0.0;
            for (seconds, count) in
                games.iter().zip(seats).map(of_game).filter(|&(_, count)| count > 0.0)
            {
                ratio.add(seconds, count);
                turns += count;
            }
            ratio.amount().filter(|_| turns >= FEWEST_TURNS as f64)
        };
        let forced = mean(false)?;
        let more = Estimate::sum([mean(true)?, forced.negated()].into_iter());
        Some(Self { seconds_per_roll: forced, seconds_per_choice: more })
    }

    /// As a strategy file has them: to a tenth of a second, and never negative.
    pub fn rounded(self) -> [f64; 2] {
        [self.seconds_per_roll, self.seconds_per_choice]
            .map(|seconds| (10.0 * seconds.value.max(0.0)).round() / 10.0)
    }
}

/// A rating or a remark.
#[derive(Serialize)]
pub struct Opinion {
    game: String,
    variant: String,
    rating: Option<u8>,
    remark: String,
}

impl Opinion {
    pub fn of(name: &str, game: &Playtest) -> Option<Self> {
        (game.rating.is_some() || !game.remark.is_empty()).then(|| Self {
            game: crate::text::printable(name),
            variant: game.record.variant().label().into(),
            rating: game.rating,
            remark: game.remark.clone(),
        })
    }

    /// Each variant's ratings, and then the remarks. `None` if there are neither.
    pub fn in_words(all: &[Self]) -> Option<String> {
        let row = |variant: &String| {
            let own = || all.iter().filter(|opinion| opinion.variant == *variant);
            let count =
                |rating| own().filter(|opinion| opinion.rating == Some(rating)).count().to_string();
            [variant.clone()].into_iter().chain((1..=5).map(count)).collect()
        };
        let rated = distinct(
            all.iter().filter(|opinion| opinion.rating.is_some()).map(|opinion| &opinion.variant),
        );
        let header = ["Variant", "1 (poor)", "2", "3", "4", "5 (great)"];
        let table = (!rated.is_empty()).then(|| {
            terminal::table(&Table::new(
                "Games by their rating",
                1,
                &header,
                rated.into_iter().map(row),
            ))
        });
        let remarks = all.iter().filter(|opinion| !opinion.remark.is_empty()).map(|opinion| {
            terminal::paragraph(
                "- ",
                &format!("On {}, in {}: “{}”", opinion.variant, opinion.game, opinion.remark),
            )
        });
        (!all.is_empty()).then(|| joined(table.into_iter().chain(remarks), "\n"))
    }
}
