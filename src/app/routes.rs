//! The addresses that the page uses. A refusal is plain text, with status 400 for bad input and 409
//! for rules that must be solved first.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;

use super::comparison::Comparison;
use super::menu::Source;
use super::saved::Saved;
use super::state::{NewGame, ServerState, SharedGame};
use super::workshop::{self, Draft};
use super::{games, guard, locked, view};
use crate::error::{Error, Remedy, Result};
use crate::report::print::{Paper, PrintAndPlay};

/// A request's body has the same limit as a file.
const MAX_BODY_BYTES: usize = 1 << 20;

macro_rules! embedded {
    ($($name:literal),+ $(,)?) => {
        [$((concat!("/", $name), include_str!(concat!("page/", $name)))),+]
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

type AppState = State<Arc<ServerState>>;

#[derive(Deserialize)]
struct Pair {
    original: Source,
    draft: Source,
}

pub fn router(state: Arc<ServerState>, port: u16) -> Router {
    let files = PAGE.iter().fold(Router::new(), |router, &(name, text)| {
        let path = if name == "/index.html" { "/" } else { name };
        router.route(path, get(move || async move { with_content_type(name, text) }))
    });
    files
        .route("/api/menu", get(|State(state): AppState| async move { Json(state.menu.view()) }))
        .route("/api/games", post(start))
        .route("/api/records", post(open))
        .route("/api/games/{id}", get(show).post(act))
        .route("/api/games/{id}/history", get(history))
        .route("/api/games/{id}/record", get(record))
        .route("/api/drafts", post(check))
        .route("/api/figures", post(figures))
        .route("/api/print", post(print))
        .route("/api/comparison", get(comparison).post(compare).delete(cancel))
        .route("/api/comparison/charts/{place}", get(chart))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .with_state(state)
}

fn with_content_type<T: IntoResponse>(name: &str, body: T) -> impl IntoResponse + use<T> {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("pdf") => "application/pdf",
        _ => "text/plain; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], body)
}

/// Does the work off the thread that takes connections, so that a slow request holds up no other.
async fn answer<T: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Response {
    let joined = tokio::task::spawn_blocking(work).await;
    match joined.unwrap_or_else(|cause| Err(Error::failure(cause.to_string()))) {
        Ok(body) => body.into_response(),
        Err(error) if matches!(error.remedy(), Some(Remedy::SolveFirst(_))) => {
            (StatusCode::CONFLICT, error.to_string()).into_response()
        }
        Err(error) if error.is_bad_input() => {
            (StatusCode::BAD_REQUEST, error.to_string()).into_response()
        }
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

fn game_view(game: SharedGame) -> Json<view::Game> {
    Json(view::game(&locked(&game)))
}

async fn start(State(state): AppState, Json(request): Json<NewGame>) -> Response {
    answer(move || state.start(&request).map(game_view)).await
}

async fn open(State(state): AppState, bytes: Bytes) -> Response {
    answer(move || state.open(&bytes).map(game_view)).await
}

async fn show(State(state): AppState, Path(id): Path<String>) -> Response {
    answer(move || state.game(&id).map(game_view)).await
}

async fn act(
    State(state): AppState,
    Path(id): Path<String>,
    Json(request): Json<games::Request>,
) -> Response {
    answer(move || {
        let game = state.game(&id)?;
        games::act(&state, &game, request)?;
        Ok(game_view(game))
    })
    .await
}

async fn history(State(state): AppState, Path(id): Path<String>) -> Response {
    answer(move || state.game(&id).map(|game| Json(view::history(&locked(&game))))).await
}

async fn record(State(state): AppState, Path(id): Path<String>) -> Response {
    answer(move || {
        let game = state.game(&id)?;
        let game = locked(&game);
        Ok(game.session.record().to_toml_with(&Saved::of(&game)))
    })
    .await
}

async fn figures(State(state): AppState, Json(source): Json<Source>) -> Response {
    answer(move || super::figures::of(state.menu.variant(&source)?).map(Json)).await
}

async fn print(State(state): AppState, Json(source): Json<Source>) -> Response {
    answer(move || {
        let game = PrintAndPlay::new(&state.menu.variant(&source)?, Paper::A4);
        Ok(with_content_type("pdf", game.to_pdf("the game".as_ref())?))
    })
    .await
}

async fn check(State(state): AppState, Json(draft): Json<Draft>) -> Response {
    answer(move || workshop::check(&state.menu, draft).map(Json)).await
}

fn status(comparison: &Option<Comparison>) -> Json<view::Comparison> {
    Json(match comparison {
        Some(comparison) => comparison.status(),
        None => view::Comparison::None { log: Vec::new() },
    })
}

async fn comparison(State(state): AppState) -> Response {
    answer(move || Ok(status(&locked(&state.comparison)))).await
}

async fn compare(State(state): AppState, Json(pair): Json<Pair>) -> Response {
    answer(move || {
        let variants = [state.menu.variant(&pair.original)?, state.menu.variant(&pair.draft)?];
        let mut comparison = locked(&state.comparison);
        if comparison.as_ref().is_some_and(Comparison::is_running) {
            return Err(Error::input("a comparison is running already: wait for it, or cancel it"));
        }
        *comparison = Some(Comparison::start(variants));
        Ok(status(&comparison))
    })
    .await
}

async fn cancel(State(state): AppState) -> Response {
    answer(move || {
        drop(locked(&state.comparison).take());
        Ok(status(&None))
    })
    .await
}

async fn chart(State(state): AppState, Path(place): Path<usize>) -> Response {
    answer(move || match &*locked(&state.comparison) {
        Some(comparison) => comparison.chart(place).map(|svg| with_content_type("svg", svg)),
        None => Err(Error::input("there is no comparison")),
    })
    .await
}
