//! Who wins.

use super::duel::DuelTallies;
use super::measure::{Games, LEAST_EDGE, Measure, Topic};
use super::tally::Seating;
use crate::stats::{Estimate, Sample};

pub static LIGHT_WIN: Measure =
    Measure::rate("light_win", "First mover wins", Topic::Headline, light_win)
        .least(LEAST_EDGE)
        .even_at(0.5)
        .exact_if(|duels| duels.solved.is_some())
        .compared("a higher chance for the first mover", "a lower chance for the first mover");

pub static UNFINISHED: Measure =
    Measure::rate("unfinished", "Unfinished", Topic::Headline, unfinished).least(0.001);

pub static EXPERT_CHECK: Measure =
    Measure::rate("expert_check", "Expert wins against perfect play", Topic::Headline, |duels| {
        match duels.check {
            Some(check) => Some(check.trial?.wins),
            None => duels.solved.map(|_| Estimate::exact(0.5)),
        }
    })
    .exact_if(|duels| duels.solved.is_some())
    .from(Games::Check);

fn light_win(duels: &DuelTallies) -> Option<Estimate> {
    duels.solved.map(Estimate::exact).or_else(|| Some(duels.self_play()?.light_win()))
}

fn unfinished(duels: &DuelTallies) -> Option<Estimate> {
    let tally = duels.self_play()?;
    Some(Sample::proportion(tally.total(Seating::unfinished), tally.games()))
}
