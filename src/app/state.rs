//! Everything that the server keeps between requests.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex};

use serde::Deserialize;

use super::comparison::Comparison;
use super::games::{Game, SeatedBot};
use super::menu::Source;
use super::pending::{JobCache, Pending};
use super::saved::Saved;
use super::{Menu, locked};
use crate::error::{Error, Result};
use crate::game::{BySeat, Seat};
use crate::input::parse_count;
use crate::play::{Adviser, Opening, Record, Session, fresh_seed, player_names};
use crate::solver::{DEFAULT_TOLERANCE, SolveLimit, SolveTask, Solver};
use crate::store::Cache;
use crate::strategy::{Expert, Kind, Player, Strategy};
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
    experts: JobCache<Expert>,
}

#[derive(Deserialize)]
pub struct NewGame {
    rules: Source,
    players: [String; 2],
    /// Whether the first player starts. An opening throw decides if it is absent.
    starts: Option<bool>,
    /// It is text because a JavaScript number cannot hold every seed.
    seed: Option<String>,
    /// What `perfect` does on rules that take long to solve: solve them, or have the game refused.
    /// If this is absent, the game starts and the bot says that it cannot play.
    solve: Option<bool>,
}

impl ServerState {
    pub fn new(menu: Menu, adviser: Adviser) -> Self {
        Self {
            menu,
            adviser,
            comparison: Mutex::default(),
            games: Mutex::default(),
            bots: JobCache::new(),
            experts: JobCache::new(),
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
        let [first, second] = strategies
            .map(|bot| bot.map(|strategy| self.bot(strategy, &variant, request.solve)).transpose());
        let words = opening.in_words(&names);
        let bots = opening.seated([first?, second?]);
        let record = Record::from_turns(variant, opening.seated(names).0, &[]);
        Ok(self.add_game(Session::new(record, seed), bots, words))
    }

    /// Opens a record. A seat goes to the bot that had it if the menu offers that, and otherwise to a
    /// person.
    pub fn open(&self, bytes: &[u8]) -> Result<SharedGame> {
        let record = Record::from_bytes("the file", bytes)?;
        let Saved { seed, light_bot, dark_bot, has_rolled } = Saved::read(bytes);
        let seed = seed.and_then(|seed| seed.parse().ok());
        let mut opening = String::from("Opened from a record.");
        if seed.is_none() {
            opening += " It has no seed, so the dice from here on are new.";
        }
        let is_over = record.now().position.is_over();
        let [light, dark] = [light_bot, dark_bot].map(|name| {
            let seat = |bot: &Strategy| self.bot(bot, &record.variant, Some(false));
            let name = name.filter(|_| !is_over)?;
            let bot = self.menu.player(&name).and_then(|bot| bot.map(seat).transpose());
            bot.unwrap_or_else(|cause| {
                opening += &format!(" A person takes a bot's seat, since {cause}");
                None
            })
        });
        let mut session = Session::new(record, seed.unwrap_or_else(fresh_seed));
        if has_rolled && seed.is_some() {
            session.roll();
        }
        Ok(self.add_game(session, BySeat([light, dark]), opening))
    }

    fn add_game(
        &self,
        session: Session,
        bots: BySeat<Option<SeatedBot>>,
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

    fn bot(
        &self,
        strategy: &Strategy,
        variant: &Variant,
        solve: Option<bool>,
    ) -> Result<SeatedBot> {
        let name = strategy.label().to_owned();
        let cache = Cache::default();
        if let Kind::Priority(_) = strategy.kind {
            let player = Pending::ready(Player::new(strategy, variant, &cache, &()));
            return Ok(SeatedBot { name, player });
        }
        let solve = solve.filter(|_| matches!(strategy.kind, Kind::Perfect));
        if let Some(may_take_long) = solve {
            let limit = if may_take_long {
                SolveLimit::Unlimited { memory: None }
            } else {
                SolveLimit::Quick
            };
            SolveTask::best_play(variant, strategy.objective, DEFAULT_TOLERANCE)?
                .or_finer(&cache)
                .check_unless_solved(&cache, limit)?;
        }
        let key = format!("{name}\n{}", variant.rules().cache_key(true));
        let strategy = strategy.clone();
        let variant = variant.clone();
        let player = self.bots.obtain(key, move |progress| {
            let task = SolveTask::best_play(&variant, strategy.objective, DEFAULT_TOLERANCE)?;
            if solve == Some(true) && task.cached(&cache).is_none() {
                // A pool of its own keeps a long solve from holding up the other games.
                Solver::new(&variant)
                    .objective(strategy.objective)
                    .threads(0)
                    .solve_with(progress)?;
            }
            Player::new(&strategy, &variant, &cache, progress)
        })?;
        Ok(SeatedBot { name, player })
    }

    pub fn expert(&self, variant: &Variant) -> Result<Arc<Pending<Expert>>> {
        let key = variant.rules().cache_key(true);
        let adviser = self.adviser;
        let variant = variant.clone();
        self.experts
            .obtain(key, move |progress| adviser.expert(&variant, &Cache::default(), progress))
    }
}
