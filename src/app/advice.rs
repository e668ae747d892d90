//! The chances of a game and its review. They are asked for apart from the game, so that play
//! never waits for the adviser.

use serde::Deserialize;

use super::game::Game;
use super::{App, view};
use crate::error::Result;
use crate::game::Seat;
use crate::play::{Adviser, Basis};
use crate::sim::Evaluator;
use crate::text::joined;

#[derive(Deserialize)]
pub struct Request {
    saved: String,
    /// Whether to judge every turn so far.
    #[serde(default)]
    review: bool,
}

impl App {
    pub(super) fn advise(&self, Request { saved, review }: Request) -> Result<view::Advice> {
        let game = Game::read(saved.as_bytes(), || self.seed())?;
        let variant = game.session.record().variant.clone();
        let key = variant.rules().cache_key(true);
        let budget = self.budget;
        let cache = self.cache.clone();
        let job = self
            .advisers
            .obtain(&self.host, key, move |job| Adviser::new(&variant, budget, &cache, job))?;
        Ok(match job.result() {
            None => view::Advice { note: job.progress(), is_waiting: true, ..Default::default() },
            Some(Err(error)) => view::Advice { note: error.to_string(), ..Default::default() },
            Some(Ok(adviser)) => view::Advice {
                review: review.then(|| view::review(&game, adviser)),
                ..chances(&game, adviser)
            },
        })
    }
}

fn chances(game: &Game, adviser: &Adviser) -> view::Advice {
    let position = game.session.record().position();
    let basis = adviser.basis_at(position);
    let fault = adviser.fault().filter(|_| basis == Basis::Unknown);
    let note = joined([format!("Chances are {basis}.")].into_iter().chain(fault), " ");
    let Some(turn) = game.session.turn() else {
        let light = adviser.chance(position, Seat::Light);
        return view::Advice { note, light, ..Default::default() };
    };
    let worths =
        turn.choices().iter().filter_map(|choice| Some(adviser.at(position)?.worth(&turn, choice)));
    let light = adviser.rank(&turn).map(|ranked| ranked[0].light_value);
    view::Advice { note, light, worths: worths.collect(), ..Default::default() }
}
