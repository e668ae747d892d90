//! Starting a game, saving it, and opening it again.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use toml::Table;

use super::App;
use super::games::{Game, SeatedBot};
use super::job::Job;
use super::menu::Source;
use crate::error::{Error, Result};
use crate::game::{BySeat, Seat};
use crate::input::parse_count;
use crate::play::seating::{Opening, player_names, short_seed};
use crate::play::{Record, Session, foreign};
use crate::solver::{DEFAULT_TOLERANCE, SolveLimit, SolveTask, Solver};
use crate::strategy::{Kind, Player, Strategy};
use crate::variant::Variant;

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

/// What a saved game needs, beyond its record, to go on as it was. It is kept in the record's
/// `[end]`, where other readers pass over it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    /// It is text because TOML's integers cannot hold every seed.
    seed: Option<String>,
    light_bot: Option<String>,
    dark_bot: Option<String>,
    /// Whether the side to move has thrown. The seed decides what.
    has_rolled: bool,
}

impl Saved {
    fn read(record: &[u8]) -> Option<Self> {
        let mut keys: Table = foreign::decode("", record).ok()?.parse().ok()?;
        keys.remove("end")?.try_into().ok()
    }
}

impl Game {
    pub fn to_toml(&self) -> String {
        let [light_bot, dark_bot] = self.bots.0.clone().map(|bot| Some(bot?.name));
        let seed = Some(self.session.seed().to_string());
        let saved = Saved { seed, light_bot, dark_bot, has_rolled: self.session.turn().is_some() };
        self.session.record().to_toml_with(&Table::try_from(saved).expect("these are plain keys"))
    }
}

impl App {
    pub(super) fn start(&self, request: &NewGame) -> Result<Arc<Mutex<Game>>> {
        let variant = self.menu.variant(&request.rules)?;
        let seed = request.seed.as_deref().map_or(Ok(short_seed(self.host.random())), parse_count);
        let seed = seed.map_err(|cause| Error::input(cause).within("the seed"))?;
        let strategies =
            [self.menu.player(&request.players[0])?, self.menu.player(&request.players[1])?];
        let names = player_names(strategies.map(|bot| bot.map(Strategy::label)));
        let seat = request.starts.map(|starts| if starts { Seat::Light } else { Seat::Dark });
        let opening = Opening::new(variant.rules(), seed, seat);
        let [first, second] = strategies
            .map(|bot| bot.map(|strategy| self.bot(strategy, &variant, request.solve)).transpose());
        let words = opening.in_words(&names);
        let bots = opening.seated([first?, second?]);
        let session = Session::new(Record::new(variant, opening.seated(names).0), seed);
        Ok(self.games.add(self.host.random(), session, bots, words))
    }

    /// Opens a record. A seat goes to the bot that had it if the menu offers that, and otherwise to a
    /// person.
    pub(super) fn open(&self, bytes: &[u8]) -> Result<Arc<Mutex<Game>>> {
        let record = Record::from_bytes("the file", bytes)?;
        let saved = Saved::read(bytes).unwrap_or_default();
        let seed = saved.seed.and_then(|seed| seed.parse().ok());
        let mut opening = String::from("Opened from a record.");
        if seed.is_none() {
            opening += " It has no seed, so the dice from here on are new.";
        }
        let bots = [saved.light_bot, saved.dark_bot].map(|name| {
            let seat = |bot: &Strategy| self.bot(bot, &record.variant, Some(false));
            let name = name.filter(|_| !record.position().is_over())?;
            let bot = self.menu.player(&name).and_then(|bot| bot.map(seat).transpose());
            bot.unwrap_or_else(|cause| {
                opening += &format!(" A person takes a bot's seat, since {cause}");
                None
            })
        });
        let mut session = Session::new(record, seed.unwrap_or(short_seed(self.host.random())));
        if saved.has_rolled && seed.is_some() {
            session.roll();
        }
        Ok(self.games.add(self.host.random(), session, BySeat(bots), opening))
    }

    /// `solve` is as in [`NewGame`].
    fn bot(
        &self,
        strategy: &Strategy,
        variant: &Variant,
        solve: Option<bool>,
    ) -> Result<SeatedBot> {
        let name = strategy.label().to_owned();
        let cache = self.cache.clone();
        if let Kind::Priority(_) = strategy.kind {
            let player = Job::done(Player::new(strategy, variant, &cache, &()));
            return Ok(SeatedBot { name, player });
        }
        let mut solver = None;
        if let (Kind::Perfect, Some(may_take_long)) = (&strategy.kind, solve) {
            let unlimited = SolveLimit::Unlimited { memory: None };
            let limit = if may_take_long { unlimited } else { SolveLimit::Quick };
            let task = SolveTask::best_play(variant, strategy.objective, DEFAULT_TOLERANCE)?;
            task.or_finer(&cache).check_unless_solved(&cache, limit)?;
            if may_take_long && task.cached(&cache).is_none() {
                solver =
                    Some(Solver::new(variant).objective(strategy.objective).cache(cache.clone()));
            }
        }
        let key = format!("{name}\n{}", variant.rules().cache_key(true));
        let strategy = strategy.clone();
        let variant = variant.clone();
        let player = self.bots.obtain(&*self.host, key, move |progress| {
            if let Some(solver) = solver {
                solver.solve_with(progress)?;
            }
            Player::new(&strategy, &variant, &cache, progress)
        })?;
        Ok(SeatedBot { name, player })
    }
}
