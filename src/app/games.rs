//! One game at the browser's table, and what the page can do to it.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::locked;
use super::pending::Pending;
use super::state::ServerState;
use crate::error::{Error, Result};
use crate::game::{BySeat, Choice, Seat};
use crate::play::Session;
use crate::sim::Bot;
use crate::strategy::{Expert, Player};

#[derive(Clone)]
pub struct SeatedBot {
    /// Its name in the menu.
    pub name: String,
    pub player: Arc<Pending<Player>>,
}

pub struct Game {
    pub id: String,
    /// Counts changes, so that a click on a stale page changes nothing.
    pub revision: u64,
    pub session: Session,
    /// The bot in each seat, or `None` for a person.
    pub bots: BySeat<Option<SeatedBot>>,
    pub expert: Option<Arc<Pending<Expert>>>,
    pub opening: String,
    /// The seat of a person who has moved and has yet to end the turn.
    ending_turn: Option<Seat>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Roll,
    Choose,
    EndTurn,
    Over,
}

#[derive(Deserialize)]
pub struct Request {
    revision: u64,
    #[serde(flatten)]
    act: Act,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "act", rename_all = "kebab-case")]
enum Act {
    Roll,
    /// `choice` is a place in the list of the turn's choices.
    Choose {
        choice: usize,
        piece: Option<usize>,
    },
    EndTurn,
    Undo,
    /// The bot to move rolls, or plays its roll.
    Bot,
    /// Starts getting the evaluator ready.
    Advise,
}

impl Game {
    pub fn new(
        id: String,
        session: Session,
        bots: BySeat<Option<SeatedBot>>,
        opening: String,
    ) -> Self {
        Self { id, revision: 0, session, bots, expert: None, opening, ending_turn: None }
    }

    /// Whose turn it is, as the table shows it.
    pub fn seat(&self) -> Option<Seat> {
        self.ending_turn.or(self.session.mover())
    }

    pub fn phase(&self) -> Phase {
        match (self.ending_turn, self.session.mover(), self.session.turn()) {
            (Some(_), ..) => Phase::EndTurn,
            (_, None, _) => Phase::Over,
            (.., None) => Phase::Roll,
            _ => Phase::Choose,
        }
    }

    pub fn people(&self) -> BySeat<bool> {
        BySeat::from_fn(|seat| self.bots[seat].is_none())
    }

    /// The bot whose turn it is.
    pub fn bot(&self) -> Option<&Arc<Pending<Player>>> {
        self.bots[self.seat()?].as_ref().map(|bot| &bot.player)
    }

    pub fn ready_judge(&self) -> Option<&Expert> {
        self.expert.as_ref()?.get()?.as_ref().ok()
    }

    fn choose(&mut self, place: usize, piece: Option<usize>) -> Result<()> {
        let seat = self.seat();
        let choice = self.session.turn().and_then(|turn| turn.choices().iter().nth(place));
        let choice =
            choice.ok_or_else(|| Error::input(format!("this turn has no choice {place}")))?;
        self.session.choose(choice, piece)?;
        // Passing is itself the way to end a turn.
        let hands_over = choice != Choice::PASS && self.session.mover() == seat.map(Seat::other);
        self.ending_turn = seat.filter(|_| hands_over);
        Ok(())
    }
}

pub fn act(
    state: &ServerState,
    shared: &Mutex<Game>,
    Request { revision, act }: Request,
) -> Result<()> {
    let mut game = locked(shared);
    match (act, game.phase(), game.bot().cloned()) {
        (Act::Advise, ..) => {
            game.expert = Some(state.expert(&game.session.record().variant)?);
            return Ok(());
        }
        _ if revision != game.revision => return Ok(()),
        (Act::Roll, Phase::Roll, None) | (Act::Bot, Phase::Roll, Some(_)) => game.session.roll(),
        (Act::Choose { choice, piece }, Phase::Choose, None) => game.choose(choice, piece)?,
        (Act::EndTurn, Phase::EndTurn, _) => game.ending_turn = None,
        (Act::Undo, ..) => {
            let people = game.people();
            if !game.session.undo(people) {
                return Err(Error::input("there is nothing to undo"));
            }
            game.ending_turn = None;
        }
        (Act::Bot, Phase::Choose, Some(bot)) => {
            let (Some(player), Some(seat)) = (bot.get(), game.seat()) else { return Ok(()) };
            // The bot works on a copy, so that the game is unlocked while it thinks.
            let session = game.session.clone();
            let mut bot = player.as_ref().map_err(Error::clone)?.seat();
            drop(game);
            bot.begin(session.record().rules(), seat);
            let choice = session.ask(&mut bot)?;
            game = locked(shared);
            if revision != game.revision {
                return Ok(());
            }
            game.session.choose(choice, None)?;
        }
        _ => return Err(Error::input("that cannot be done at this point of the game")),
    }
    game.revision += 1;
    Ok(())
}
