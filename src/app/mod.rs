//! The game table and the rule workshop, as a function from a request to a response.
//!
//! [`App`] opens no socket and starts no thread. A transport brings it the page's requests, and its
//! [`Host`] runs the long jobs. `urlab serve` is one such transport.

mod comparison;
mod edit;
mod faults;
mod figures;
mod games;
mod job;
mod lobby;
mod menu;
mod routes;
mod view;
mod workshop;

use std::sync::{Arc, Mutex};

pub use routes::Response;

use self::games::Games;
use self::job::{Job, Jobs};
use self::menu::Menu;
use crate::play::Adviser;
use crate::strategy::Player;
use crate::{Cache, Report, Result, Strategy, Variant};

/// What an [`App`] needs from the program that it runs in.
pub trait Host: Send + Sync {
    /// A number that is new each time, for a game's id or its seed.
    fn random(&self) -> u64;

    /// Runs a long job, such as training a bot. By default it is done at once, within its request.
    /// A host that has threads can return first, and the page then shows the job's progress.
    fn run(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }
}

/// The table and the workshop, with all that they keep between requests.
///
/// ```
/// use urlab::app::{App, Host};
///
/// struct Plain;
///
/// impl Host for Plain {
///     fn random(&self) -> u64 {
///         std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
///     }
/// }
///
/// let app = App::new(Vec::new(), Vec::new(), urlab::Cache::default(), Plain)?;
/// let game = r#"{ "rules": { "name": "finkel" }, "players": ["human", "greedy"] }"#;
/// let response = app.respond("POST", "/api/games", game.as_bytes());
/// assert_eq!((response.status, response.content_type), (200, "application/json"));
/// # Ok::<(), urlab::Error>(())
/// ```
pub struct App {
    menu: Menu,
    cache: Cache,
    host: Box<dyn Host>,
    budget: Option<u64>,
    games: Games,
    bots: Jobs<Player>,
    advisers: Jobs<Adviser>,
    /// There is one at a time, since it takes every core.
    comparison: Mutex<Option<Arc<Job<Report>>>>,
}

impl App {
    /// The page offers these variants and bots first, and then the built-ins.
    ///
    /// # Errors
    /// If a built-in cannot be loaded.
    pub fn new(
        variants: Vec<Variant>,
        strategies: Vec<Strategy>,
        cache: Cache,
        host: impl Host + 'static,
    ) -> Result<Self> {
        Ok(Self {
            menu: Menu::new(variants, strategies)?,
            cache,
            host: Box::new(host),
            budget: None,
            games: Games::default(),
            bots: Jobs::new(),
            advisers: Jobs::new(),
            comparison: Mutex::default(),
        })
    }

    /// Sets the training budget of each [`Adviser`].
    pub fn budget(self, budget: Option<u64>) -> Self {
        Self { budget, ..self }
    }
}
