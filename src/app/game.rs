//! A game at the browser's table, and what the page can do to one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::job::Job;
use super::{App, view};
use crate::error::{Error, Result};
use crate::game::{BySeat, Seat};
use crate::play::Session;
use crate::sim::Bot;
use crate::strategy::Player;

pub struct Game {
    pub session: Session,
    /// The menu's name for the bot in each seat, or `None` for a person.
    pub bots: BySeat<Option<String>>,
    /// How it began, as a sentence.
    pub opening: String,
    /// The seat of a person who has moved and has yet to end the turn.
    pub ending_turn: Option<Seat>,
}

/// The bot in each seat, while the game goes on.
pub type Players = BySeat<Option<Arc<Job<Player>>>>;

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
    saved: String,
    /// Without one, it only asks how the game stands.
    action: Option<Act>,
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
}

impl Game {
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

    pub fn people(&self) -> Vec<Seat> {
        Seat::BOTH.into_iter().filter(|&seat| self.bots[seat].is_none()).collect()
    }

    fn choose(&mut self, place: usize, piece: Option<usize>) -> Result<()> {
        let seat = self.seat();
        let choice = self.session.turn().and_then(|turn| turn.choices().iter().nth(place));
        let choice =
            choice.ok_or_else(|| Error::input(format!("this turn has no choice {place}")))?;
        self.session.choose_piece(choice, piece)?;
        // Passing is itself the way to end a turn.
        let hands_over = !choice.is_pass() && self.session.mover() == seat.map(Seat::other);
        self.ending_turn = seat.filter(|_| hands_over);
        Ok(())
    }

    fn let_choose(&mut self, player: &Player) -> Result<()> {
        let session = &mut self.session;
        let mut bot = player.seat();
        bot.begin(session.record().rules(), session.record().position().mover());
        let choice = session.ask(&mut bot).map_err(|fault| session.blame(&fault))?;
        session.choose(choice)
    }

    fn act(&mut self, act: Act, players: &Players) -> Result<()> {
        let bot = self.seat().and_then(|seat| players[seat].as_ref());
        match (act, self.phase(), bot) {
            (Act::Roll, Phase::Roll, None) | (Act::Bot, Phase::Roll, Some(_)) => {
                self.session.roll();
            }
            (Act::Choose { choice, piece }, Phase::Choose, None) => self.choose(choice, piece)?,
            (Act::EndTurn, Phase::EndTurn, _) => self.ending_turn = None,
            (Act::Undo, ..) => {
                if !self.session.undo(&self.people()) {
                    return Err(Error::input("there is nothing to undo"));
                }
                self.ending_turn = None;
            }
            // The view tells of a bot that is not ready.
            (Act::Bot, Phase::Choose, Some(bot)) => {
                bot.value().map_or(Ok(()), |player| self.let_choose(player))?;
            }
            _ => return Err(Error::input("that cannot be done at this point of the game")),
        }
        Ok(())
    }
}

impl App {
    pub(super) fn play(&self, Request { saved, action }: Request) -> Result<view::Game> {
        let mut game = Game::read(saved.as_bytes(), || self.seed())?;
        let players = self.players(&game);
        action.map_or(Ok(()), |act| game.act(act, &players))?;
        Ok(view::game(game, &players))
    }
}
