//! The games at the browser's table, and what the page can do to one.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::App;
use super::job::Job;
use crate::error::{Error, Result};
use crate::game::{BySeat, Choice, Seat};
use crate::play::{Adviser, Session};
use crate::progress::locked;
use crate::sim::Bot;
use crate::strategy::Player;
use crate::variant::Variant;

/// Beyond this, the game that has been left alone longest is forgotten.
const MAX_GAMES: usize = 32;

/// The games by id. The one that was used most recently is last.
#[derive(Default)]
pub struct Games(Mutex<Vec<(String, Arc<Mutex<Game>>)>>);

#[derive(Clone)]
pub struct SeatedBot {
    /// Its name in the menu.
    pub name: String,
    pub player: Arc<Job<Player>>,
}

pub struct Game {
    pub id: String,
    /// Counts changes, so that a click on a stale page changes nothing.
    pub revision: u64,
    pub session: Session,
    /// The bot in each seat, or `None` for a person.
    pub bots: BySeat<Option<SeatedBot>>,
    pub adviser: Option<Arc<Job<Adviser>>>,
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
    /// Starts getting the adviser ready.
    Advise,
}

impl Games {
    pub fn add(
        &self,
        id: u64,
        session: Session,
        bots: BySeat<Option<SeatedBot>>,
        opening: String,
    ) -> Arc<Mutex<Game>> {
        let id = format!("{id:016x}");
        let game =
            Game { id, revision: 0, session, bots, adviser: None, opening, ending_turn: None };
        let mut games = locked(&self.0);
        if games.len() == MAX_GAMES {
            games.remove(0);
        }
        let (_, game) = games.push_mut((game.id.clone(), Arc::new(Mutex::new(game))));
        Arc::clone(game)
    }

    pub fn find(&self, id: &str) -> Result<Arc<Mutex<Game>>> {
        let mut games = locked(&self.0);
        let place = games.iter().position(|(other, _)| other == id);
        let place = place
            .ok_or_else(|| Error::input("the server no longer has this game: start a new one"))?;
        let game = Arc::clone(&games[place].1);
        games[place..].rotate_left(1);
        Ok(game)
    }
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

    /// The bot whose turn it is.
    pub fn bot(&self) -> Option<&Arc<Job<Player>>> {
        self.bots[self.seat()?].as_ref().map(|bot| &bot.player)
    }

    pub fn ready_adviser(&self) -> Option<&Adviser> {
        self.adviser.as_ref()?.value()
    }

    fn choose(&mut self, place: usize, piece: Option<usize>) -> Result<()> {
        let seat = self.seat();
        let choice = self.session.turn().and_then(|turn| turn.choices().iter().nth(place));
        let choice =
            choice.ok_or_else(|| Error::input(format!("this turn has no choice {place}")))?;
        self.session.choose_piece(choice, piece)?;
        // Passing is itself the way to end a turn.
        let hands_over = choice != Choice::PASS && self.session.mover() == seat.map(Seat::other);
        self.ending_turn = seat.filter(|_| hands_over);
        Ok(())
    }
}

impl App {
    pub(super) fn act(&self, shared: &Mutex<Game>, request: Request) -> Result<()> {
        let Request { revision, act } = request;
        let mut game = locked(shared);
        match (act, game.phase(), game.bot().cloned()) {
            (Act::Advise, ..) => {
                game.adviser = Some(self.adviser(game.session.record().variant.clone())?);
                return Ok(());
            }
            _ if revision != game.revision => return Ok(()),
            (Act::Roll, Phase::Roll, None) | (Act::Bot, Phase::Roll, Some(_)) => {
                game.session.roll();
            }
            (Act::Choose { choice, piece }, Phase::Choose, None) => game.choose(choice, piece)?,
            (Act::EndTurn, Phase::EndTurn, _) => game.ending_turn = None,
            (Act::Undo, ..) => {
                let people = game.people();
                if !game.session.undo(&people) {
                    return Err(Error::input("there is nothing to undo"));
                }
                game.ending_turn = None;
            }
            (Act::Bot, Phase::Choose, Some(bot)) => {
                let (Some(player), Some(seat)) = (bot.result(), game.seat()) else { return Ok(()) };
                // The bot works on a copy, so that the game is unlocked while it thinks.
                let session = game.session.clone();
                let mut bot = player.map_err(Error::clone)?.seat();
                drop(game);
                bot.begin(session.record().rules(), seat);
                let choice = session.ask(&mut bot).map_err(|fault| session.blame(&fault))?;
                game = locked(shared);
                if revision != game.revision {
                    return Ok(());
                }
                game.session.choose(choice)?;
            }
            _ => return Err(Error::input("that cannot be done at this point of the game")),
        }
        game.revision += 1;
        Ok(())
    }

    fn adviser(&self, variant: Variant) -> Result<Arc<Job<Adviser>>> {
        let key = variant.rules().cache_key(true);
        let budget = self.budget;
        let cache = self.cache.clone();
        self.advisers
            .obtain(&*self.host, key, move |job| Adviser::new(&variant, budget, &cache, job))
    }
}
