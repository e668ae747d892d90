//! The addresses that the page uses.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::game::Game;
use super::{App, figures, view, workshop};
use crate::error::{Error, Remedy, Result};
use crate::report::print::{PrintAndPlay, Style};

const HEADERS: &[(&str, &str)] = &[
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

macro_rules! embedded {
    ($($name:literal),+ $(,)?) => {
        [$(($name, include_str!(concat!("page/", $name)))),+]
    };
}

#[rustfmt::skip]
const PAGE: &[(&str, &str)] = &embedded![
    "index.html", "rosette.svg", "board.css", "lobby.css", "page.css", "table.css", "workshop.css",
    "advice.js", "api.js", "board.js", "canvas.js", "comparison.js", "dice.js", "dom.js",
    "drafts.js", "effects.js", "faults.js", "figures.js", "form.js", "games.js", "lessons.js",
    "links.js", "lobby.js", "main.js", "panels.js", "playtests.js", "replay.js", "route.js",
    "shared.js", "storage.js", "table.js", "workers.js", "workshop.js",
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
        Ok(match (method, path) {
            ("GET" | "HEAD", []) => page_file("index.html"),
            ("GET" | "HEAD", [name]) => page_file(name),
            ("GET", ["api", "menu"]) => json(self.menu.view()),
            ("POST", ["api", "games"]) => json(self.start(&parsed(body)?)?),
            ("POST", ["api", "records"]) => json(self.open(body)?),
            ("POST", ["api", "game"]) => json(self.play(parsed(body)?)?),
            ("POST", ["api", "history"]) => json(view::history(Game::read(body, || self.seed())?)),
            ("POST", ["api", "advice"]) => json(self.advise(parsed(body)?)?),
            ("POST", ["api", "drafts"]) => json(workshop::check(&self.menu, parsed(body)?)?),
            ("POST", ["api", "figures"]) => json(figures::of(variant()?, &self.cache)?),
            ("POST", ["api", "print"]) => {
                let game = PrintAndPlay::new(&variant()?, Style::default(), &self.cache, &())?;
                Response::of("pdf", game.to_pdf("the game".as_ref())?)
            }
            ("POST", ["api", "comparison"]) => json(self.compare(&parsed(body)?)?),
            ("DELETE", ["api", "comparison"]) => json(self.cancel_comparison(&parsed(body)?)?),
            _ => not_found(),
        })
    }
}

fn page_file(wanted: &str) -> Response {
    // In a browser the page is there already, and a second copy would only swell it.
    let files = if cfg!(target_family = "wasm") { &[] } else { PAGE };
    let file = files.iter().find(|(name, _)| *name == wanted);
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
