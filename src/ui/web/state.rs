//! Everything that the server keeps between requests.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex};

use serde::Deserialize;

use super::comparison::Comparison;
use super::games::Game;
use super::menu::Source;
use super::pending::{JobCache, Pending};
use super::{Menu, locked};
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::game::{BySeat, Seat};
use crate::input::parse_count;
use crate::strategy::{Judge, Kind, Player, Strategy};
use crate::ui::{Adviser, Opening, Record, Session, fresh_seed, player_names};
use crate::variant::Variant;

/// Beyond this, the game that has been left alone longest is forgotten.
const MAX_GAMES: usize = 32;

pub type SharedGame = Arc<Mutex<Game>>;

pub struct ServerState {
    pub menu: Menu,
    /// There is one at a time, since it takes every core.
    pub comparison: Mutex<Option<Comparison>>,
    adviser: Adviser,
    /// The games by id. The one that was used most recently is last.
    games: Mutex<VecDeque<(String, SharedGame)>>,
    bots: JobCache<Player>,
    judges: JobCache<Judge>,
}

#[derive(Deserialize)]
pub struct NewGame {
    rules: Source,
    players: [String; 2],
    /// Whether the first player starts. An opening throw decides if it is absent.
    starts: Option<bool>,
    /// It is text because a JavaScript number cannot hold every seed.
    seed: Option<String>,
}

impl ServerState {
    pub fn new(menu: Menu, adviser: Adviser) -> Self {
        Self {
            menu,
            adviser,
            comparison: Mutex::default(),
            games: Mutex::default(),
            bots: JobCache::new(),
            judges: JobCache::new(),
        }
    }

    pub fn start(&self, request: &NewGame) -> Result<SharedGame> {
        let variant = self.menu.variant(&request.rules)?;
        let seed = request.seed.as_deref().map_or(Ok(fresh_seed()), parse_count);
        let seed = seed.map_err(|cause| Error::input(cause).within("the seed"))?;
        let strategies =
            [self.menu.player(&request.players[0])?, self.menu.player(&request.players[1])?];
        let names = player_names(strategies.map(|bot| bot.map(Strategy::label)));
        let opening = match request.starts {
            Some(starts) => Opening::agreed(if starts { Seat::Light } else { Seat::Dark }),
            None => Opening::throw(variant.rules(), seed),
        };
        let [first, second] =
            strategies.map(|bot| bot.map(|strategy| self.bot(strategy, &variant)).transpose());
        let words = opening.in_words(&names);
        let bots = opening.seated([first?, second?]);
        let record = Record::from_turns(variant, opening.seated(names).0, &[]);
        Ok(self.add_game(Session::new(record, seed), bots, words))
    }

    /// Opens a record. People take both seats, whoever played it.
    pub fn open(&self, bytes: &[u8]) -> Result<SharedGame> {
        let session = Session::new(Record::from_bytes("the file", bytes)?, fresh_seed());
        Ok(self.add_game(session, BySeat([None, None]), "Opened from a record.".into()))
    }

    fn add_game(
        &self,
        session: Session,
        bots: BySeat<Option<Arc<Pending<Player>>>>,
        opening: String,
    ) -> SharedGame {
        let id = format!("{:016x}", RandomState::new().hash_one(()));
        let game = Arc::new(Mutex::new(Game::new(id.clone(), session, bots, opening)));
        let mut games = locked(&self.games);
        if games.len() == MAX_GAMES {
            games.pop_front();
        }
        games.push_back((id, Arc::clone(&game)));
        game
    }

    pub fn game(&self, id: &str) -> Result<SharedGame> {
        let mut games = locked(&self.games);
        let found =
            games.iter().position(|(other, _)| other == id).and_then(|place| games.remove(place));
        let (id, game) = found
            .ok_or_else(|| Error::input("the server no longer has this game: start a new one"))?;
        games.push_back((id, Arc::clone(&game)));
        Ok(game)
    }

    fn bot(&self, strategy: &Strategy, variant: &Variant) -> Result<Arc<Pending<Player>>> {
        if let Kind::Priority(_) = strategy.kind {
            return Ok(Pending::ready(Player::new(strategy, variant, &Cache::default(), &())));
        }
        let key = format!("{}\n{}", strategy.label(), variant.rules().cache_key(true));
        let strategy = strategy.clone();
        let variant = variant.clone();
        self.bots.obtain(key, move |progress| {
            Player::new(&strategy, &variant, &Cache::default(), progress)
        })
    }

    pub fn judge(&self, variant: &Variant) -> Result<Arc<Pending<Judge>>> {
        let key = variant.rules().cache_key(true);
        let adviser = self.adviser;
        let variant = variant.clone();
        self.judges
            .obtain(key, move |progress| adviser.judge(&variant, &Cache::default(), progress))
    }
}
