//! Starting a game or opening one, and getting its bots ready.

use std::sync::Arc;

use serde::Deserialize;

use super::game::{Game, Phase, Players};
use super::job::Job;
use super::menu::{Source, shown_name};
use super::{App, view};
use crate::error::{Error, Result};
use crate::game::{BySeat, Seat};
use crate::input::parse_count;
use crate::play::seating::{Opening, player_names, short_seed};
use crate::play::{Record, Session};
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

impl App {
    pub(super) fn seed(&self) -> u64 {
        short_seed(self.host.random())
    }

    pub(super) fn start(&self, request: &NewGame) -> Result<view::Game> {
        let variant = self.menu.variant(&request.rules)?;
        let seed = request.seed.as_deref().map_or(Ok(self.seed()), parse_count);
        let seed = seed.map_err(|cause| Error::input(cause).within("the seed"))?;
        let strategies =
            [self.menu.player(&request.players[0])?, self.menu.player(&request.players[1])?];
        let labels = strategies.map(|bot| bot.map(Strategy::label));
        let names = player_names(labels);
        let seat = request.starts.map(|starts| if starts { Seat::Light } else { Seat::Dark });
        let opening = Opening::new(variant.rules(), seed, seat);
        let [first, second] = strategies
            .map(|bot| bot.map(|strategy| self.bot(strategy, &variant, request.solve)).transpose());
        let game = Game {
            opening: opening.in_words(&names.each_ref().map(|name| shown_name(name))),
            bots: opening.seated(labels.map(|label| label.map(str::to_owned))),
            session: Session::new(Record::new(variant, opening.seated(names).0), seed),
            ending_turn: None,
        };
        Ok(view::game(game, &opening.seated([first?, second?])))
    }

    /// Opens a record from a file. A person takes the seat of a bot that cannot play on here.
    pub(super) fn open(&self, bytes: &[u8]) -> Result<view::Game> {
        let mut game = Game::read(bytes, || self.seed())?;
        let is_over = game.phase() == Phase::Over;
        for seat in Seat::BOTH {
            let name = game.bots[seat].as_ref().filter(|_| !is_over);
            let bot = name.map(|name| self.named_bot(name, &game, Some(false)));
            if let Some(Err(cause)) = bot {
                game.opening += &format!(" A person takes a bot's seat, since {cause}");
                game.bots[seat] = None;
            }
        }
        let players = self.players(&game);
        Ok(view::game(game, &players))
    }

    /// A finished game gets no bot ready.
    pub(super) fn players(&self, game: &Game) -> Players {
        BySeat::from_fn(|seat| {
            let name = game.bots[seat].as_ref().filter(|_| game.phase() != Phase::Over)?;
            let bot = self.named_bot(name, game, None);
            bot.unwrap_or_else(|cause| Some(Job::done(Err(cause))))
        })
    }

    fn named_bot(
        &self,
        name: &str,
        game: &Game,
        solve: Option<bool>,
    ) -> Result<Option<Arc<Job<Player>>>> {
        let variant = &game.session.record().variant;
        self.menu.player(name)?.map(|strategy| self.bot(strategy, variant, solve)).transpose()
    }

    /// `solve` is as in [`NewGame`].
    fn bot(
        &self,
        strategy: &Strategy,
        variant: &Variant,
        solve: Option<bool>,
    ) -> Result<Arc<Job<Player>>> {
        let cache = self.cache.clone();
        if let Kind::Priority(_) | Kind::Habits(..) = strategy.kind {
            return Ok(Job::done(Player::new(strategy, variant, &cache, &())));
        }
        let key = format!("{}\n{}", strategy.label(), variant.rules().cache_key(true));
        // A new game does not take over an earlier failure.
        let is_usable =
            |job: &Arc<Job<Player>>| solve.is_none() || !matches!(job.result(), Some(Err(_)));
        if let Some(job) = self.bots.find(&key).filter(is_usable) {
            return Ok(job);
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
        let strategy = strategy.clone();
        let variant = variant.clone();
        self.bots.obtain(&self.host, key, move |progress| {
            if let Some(solver) = solver {
                solver.solve_with(progress)?;
            }
            Player::new(&strategy, &variant, &cache, progress)
        })
    }
}
