//! The game table and the rule workshop, as a function from a request to a response.
//!
//! [`App`] opens no socket and starts no thread. A transport brings it the page's requests, and its
//! [`Host`] runs the long jobs. `urlab serve` is one such transport, and the page of `urlab share` another.
//!
//! The page owns its games and drafts and sends one with each request. So a request can be
//! repeated, and the engine keeps only work that it could do again. A page that is opened from a
//! file has no shared memory, so each kind of long job has its own worker, which is ended to cancel
//! it.
//!
//! `WORDINGS` in `game/action.rs` gives every front end the name and the key of each choice that is
//! no move.

mod advice;
mod comparison;
mod edit;
mod faults;
mod figures;
mod game;
mod job;
mod lobby;
mod menu;
mod routes;
mod saved;
mod view;
mod workshop;

use std::sync::Arc;

pub use routes::Response;

use self::job::Jobs;
use self::menu::Menu;
use crate::play::Adviser;
use crate::strategy::Player;
use crate::{Cache, Report, Result, Strategy, Variant};

/// What an [`App`] needs from the program that it runs in.
pub trait Host: Send + Sync {
    /// A number that is new each time, for a game's seed.
    fn random(&self) -> u64;

    /// Runs a long job, such as training a bot. By default it is done at once, within its request.
    /// A host that has threads can return first, and the page then shows the job's progress.
    fn run(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }

    /// Hears how far a job is, as a sentence. A host that does jobs within their requests can pass
    /// this on, since the page cannot ask meanwhile.
    fn tell(&self, _progress: &str) {}
}

/// The table and the workshop. Each request brings its game or its draft, so all that is kept between
/// them is work that could be done again.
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
    host: Arc<dyn Host>,
    budget: Option<u64>,
    bots: Jobs<Player>,
    advisers: Jobs<Adviser>,
    comparisons: Jobs<Report>,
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
            host: Arc::new(host),
            budget: None,
            bots: Jobs::new(),
            advisers: Jobs::new(),
            comparisons: Jobs::new(),
        })
    }

    /// Sets the training budget of each [`Adviser`].
    pub fn budget(self, budget: Option<u64>) -> Self {
        Self { budget, ..self }
    }
}
