//! A draft's figures for people, quickly enough to follow each edit.

use super::view;
use crate::error::Result;
use crate::{Cache, Strategy, Tournament, Variant};

/// A first few games tell how many fit in the rolls that are allowed.
const TRIAL_GAMES: u64 = 20;
const MOST_GAMES: u64 = 4000;
const ROLLS: f64 = 500_000.0;
const MAX_ROLLS: u32 = 3000;

pub fn of(variant: Variant, cache: &Cache) -> Result<view::Figures> {
    let tournament = Tournament::new([variant], [Strategy::human()]);
    let tournament = tournament.skill_curve(false).max_rolls(MAX_ROLLS).cache(cache.clone());
    let play = |games: u64| tournament.clone().games(games).run();
    let length =
        play(TRIAL_GAMES)?.variants()[0].rolls.map_or(MAX_ROLLS.into(), |rolls| rolls.value);
    let results = play(((ROLLS / length) as u64).clamp(TRIAL_GAMES, MOST_GAMES))?;
    let results = &results.variants()[0];
    Ok(view::Figures {
        games: results.games,
        unfinished: results.unfinished,
        rolls: results.rolls.map(view::Figure::from),
        light_win: results.rolls.map(|_| results.light_win.into()),
        captures: results.captures.map(view::Figure::from),
    })
}
