//! The addresses that the page uses.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::games::Game;
use super::{App, figures, view, workshop};
use crate::error::{Error, Remedy, Result};
use crate::progress::locked;
use crate::report::print::{Paper, PrintAndPlay};

const HEADERS: &[(&str, &str)] = &[
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

macro_rules! embedded {
    ($($name:literal),+ $(,)?) => {
        [$(($name, include_str!(concat!("page/", $name)))),+]
    };
}

const PAGE: &[(&str, &str)] = &embedded![
    "index.html",
    "rosette.svg",
    "page.css",
    "table.css",
    "board.css",
    "workshop.css",
    "main.js",
    "api.js",
    "dom.js",
    "board.js",
    "dice.js",
    "panels.js",
    "table.js",
    "replay.js",
    "lobby.js",
    "workshop.js",
    "canvas.js",
    "form.js",
    "comparison.js",
    "drafts.js",
    "effects.js",
    "faults.js",
    "figures.js",
    "keeping.js",
    "lessons.js",
    "route.js",
    "lobby.css",
];

/// The answer to a request. A refusal is plain text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Response {
    /// As in HTTP. It is 400 for bad input, and 409 for rules that must be solved first.
    pub status: u16,
    /// The media type of the body.
    pub content_type: &'static str,
    /// The other headers, with their names in lower case.
    pub headers: &'static [(&'static str, &'static str)],
    /// The content.
    pub body: Vec<u8>,
}

impl Response {
    /// Content of the kind that this file name or extension stands for.
    fn of(name: &str, body: impl Into<Vec<u8>>) -> Self {
        let content_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("json") => "application/json",
            Some("svg") => "image/svg+xml",
            Some("pdf") => "application/pdf",
            _ => "text/plain; charset=utf-8",
        };
        Self { status: 200, content_type, headers: HEADERS, body: body.into() }
    }

    pub(crate) fn refusal(status: u16, reason: impl ToString) -> Self {
        Self { status, ..Self::of("txt", reason.to_string()) }
    }
}

impl App {
    /// Answers a request of the page, such as `GET /` or `POST /api/games`. It may be called from
    /// several threads at once. No request can name a file or a program.
    pub fn respond(&self, method: &str, path: &str, body: &[u8]) -> Response {
        let path = path.split('?').next().unwrap_or_default();
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
        self.route(method, &parts, body).unwrap_or_else(|error| {
            let status = match error.remedy() {
                Some(Remedy::SolveFirst(_)) => 409,
                _ if error.is_bad_input() => 400,
                _ => 500,
            };
            Response::refusal(status, error)
        })
    }

    fn route(&self, method: &str, path: &[&str], body: &[u8]) -> Result<Response> {
        let variant = || self.menu.variant(&parsed(body)?);
        let shown = |game: &Game| json(view::game(game));
        Ok(match (method, path) {
            ("GET" | "HEAD", []) => page_file("index.html"),
            ("GET" | "HEAD", [name]) => page_file(name),
            ("GET", ["api", "menu"]) => json(self.menu.view()),
            ("POST", ["api", "games"]) => shown(&locked(&*self.start(&parsed(body)?)?)),
            ("POST", ["api", "records"]) => shown(&locked(&*self.open(body)?)),
            ("GET", ["api", "games", id]) => shown(&locked(&*self.games.find(id)?)),
            ("POST", ["api", "games", id]) => {
                let game = self.games.find(id)?;
                self.act(&game, parsed(body)?)?;
                shown(&locked(&game))
            }
            ("GET", ["api", "games", id, "history"]) => {
                json(view::history(&locked(&*self.games.find(id)?)))
            }
            ("GET", ["api", "games", id, "record"]) => {
                Response::of("toml", locked(&*self.games.find(id)?).to_toml())
            }
            ("POST", ["api", "drafts"]) => json(workshop::check(&self.menu, parsed(body)?)?),
            ("POST", ["api", "figures"]) => json(figures::of(variant()?, &self.cache)?),
            ("POST", ["api", "print"]) => {
                let game = PrintAndPlay::new(&variant()?, Paper::A4);
                Response::of("pdf", game.to_pdf("the game".as_ref())?)
            }
            ("GET", ["api", "comparison"]) => json(self.comparison()),
            ("POST", ["api", "comparison"]) => json(self.compare(&parsed(body)?)?),
            ("DELETE", ["api", "comparison"]) => json(self.close_comparison()),
            ("GET", ["api", "comparison", "charts", place]) => {
                self.chart(place).map_or_else(not_found, |svg| Response::of("svg", svg))
            }
            _ => not_found(),
        })
    }
}

fn page_file(wanted: &str) -> Response {
    let file = PAGE.iter().find(|(name, _)| *name == wanted);
    file.map_or_else(not_found, |&(name, text)| Response::of(name, text))
}

fn not_found() -> Response {
    Response::refusal(404, "there is nothing at this address")
}

fn json(view: impl Serialize) -> Response {
    Response::of("json", serde_json::to_vec(&view).expect("views are plain data"))
}

fn parsed<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body)
        .map_err(|cause| Error::input(format!("cannot read the request: {cause}")))
}
