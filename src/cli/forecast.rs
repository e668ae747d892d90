//! Playtests beside what urlab predicts for them: `human` in each person's seat, against the same
//! opponent under the same rules.

use itertools::Itertools;
use serde::Serialize;

use crate::game::{BySeat, Seat};
use crate::play::seating::HUMAN_BOT;
use crate::play::{Playtest, Record, Session};
use crate::report::Table;
use crate::report::phrase::amount;
use crate::stats::{Estimate, Sample};
use crate::strategy::{CATALOGUE, Player};
use crate::text::grouped;
use crate::{Bot, Cache, Result, Strategy};

const GAMES: u64 = 400;

#[derive(Serialize)]
pub struct Forecast {
    variant: String,
    /// The bot that the person met, or `None` between two people.
    opponent: Option<String>,
    played: Means,
    predicted: Means,
}

#[derive(Serialize)]
struct Means {
    games: u64,
    rolls_mean: Estimate,
    captures_mean: Estimate,
    /// Those of the person, or between two people those of light.
    wins: u64,
}

impl Means {
    /// Each game comes with the seat whose wins count.
    fn of(games: &[(&Record, Seat)]) -> Self {
        let mean = |count: fn(&Record) -> u32| {
            let counts = games.iter().map(|(record, _)| (count(record).into(), 1.0));
            let mean = Sample::mean(&[Sample::of(counts)]);
            Estimate { low: mean.low.max(0.0), ..mean }
        };
        Self {
            games: games.len() as u64,
            rolls_mean: mean(Record::rolls),
            captures_mean: mean(|record| {
                record.turns().map(|(turn, choice)| u32::from(turn.captures(choice))).sum()
            }),
            wins: games.iter().filter(|&&(record, seat)| record.winner() == Some(seat)).count()
                as u64,
        }
    }
}

/// The built-in bot that a record's name stands for, unless it takes long to get ready or to play.
fn quick_bot(name: &str) -> Option<Strategy> {
    let name = if name == HUMAN_BOT { "human" } else { name };
    let bot = CATALOGUE
        .built_ins
        .iter()
        .any(|&(own, _)| own == name)
        .then(|| Strategy::built_in(name))?;
    (!["learned", "learned-search", "mcts", "rollout"].contains(&name)).then_some(bot)
}

impl Forecast {
    /// One for each set of rules and opponent among the finished games that were timed. `people`
    /// says who was a person in each.
    pub fn all(games: &[Playtest], people: &[BySeat<bool>]) -> Result<Vec<Self>> {
        let finished = games.iter().zip(people).filter(|(game, _)| {
            !game.seconds.is_empty() && game.record.position().winner().is_some()
        });
        let seated = finished.filter_map(|(Playtest { record, .. }, people)| {
            let seat = Seat::BOTH.into_iter().find(|&seat| people[seat])?;
            let opponent = (!people[seat.other()]).then(|| record.player(seat.other()));
            Some((
                (record.variant().label(), record.rules().cache_key(true), opponent),
                (record, seat),
            ))
        });
        let groups = seated.into_group_map().into_iter().sorted_by(|a, b| a.0.cmp(&b.0));
        groups
            .filter_map(|((.., opponent), games)| Self::new(opponent, &games).transpose())
            .collect()
    }

    /// `None` if the opponent cannot be had at once.
    fn new(opponent: Option<&str>, games: &[(&Record, Seat)]) -> Result<Option<Self>> {
        let variant = games[0].0.variant();
        let bot = opponent.map_or(Some(Strategy::human()), quick_bot);
        let Some(Ok(other)) = bot.map(|bot| Player::new(&bot, variant, &Cache::default(), &()))
        else {
            return Ok(None);
        };
        let person = Player::of(&Strategy::human());
        let play = |(seed, &(_, seat)): (u64, &(&Record, Seat))| {
            let mut session = Session::new(Record::new(variant.clone(), ["", ""]), seed);
            let mut bots = BySeat::from_fn(|own| {
                let mut bot = if own == seat { person.seat() } else { other.seat() };
                bot.begin(variant.rules(), own);
                bot
            });
            while let Some(mover) = session.roll().map(|turn| turn.seat()) {
                let choice =
                    session.ask(&mut bots[mover]).map_err(|fault| session.blame(&fault))?;
                session.choose(choice)?;
            }
            Ok((session.record().clone(), seat))
        };
        let trials = (0..GAMES).zip(games.iter().cycle()).map(play).collect::<Result<Vec<_>>>()?;
        let trials: Vec<_> = trials.iter().map(|(record, seat)| (record, *seat)).collect();
        Ok(Some(Self {
            variant: variant.label().into(),
            opponent: opponent.map(str::to_owned),
            played: Means::of(games),
            predicted: Means::of(&trials),
        }))
    }

    pub fn table(all: &[Self]) -> Option<Table> {
        let rows = all.iter().flat_map(|forecast| {
            let opponent = forecast.opponent.as_deref().unwrap_or("a person");
            let title = format!("{} against {opponent}", forecast.variant);
            [(title, &forecast.played), ("  predicted".into(), &forecast.predicted)].map(
                |(title, means)| {
                    let wins = format!("{:.0}%", 100.0 * means.wins as f64 / means.games as f64);
                    vec![
                        title,
                        grouped(means.games),
                        amount(means.rolls_mean, 1),
                        amount(means.captures_mean, 1),
                        wins,
                    ]
                },
            )
        });
        let caption = "The finished playtests, beside `human` in the person's seat. Between two people, the wins are light's";
        (!all.is_empty()).then(|| {
            Table::new(
                caption,
                1,
                &["Playtests", "Games", "Rolls a game", "Captures a game", "Wins"],
                rows,
            )
        })
    }
}
