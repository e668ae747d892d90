//! The addresses that the page uses. A refusal is plain text, with status 400 for bad input.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use serde_json::{Value, json};

use super::comparison::Comparison;
use super::hall::{Hall, NewGame, Shared};
use super::menu::Source;
use super::workshop::{self, Draft};
use super::{games, guard, locked, view};
use crate::error::{Error, Result};

/// The same as for a file.
const MOST_BYTES: usize = 1 << 20;

macro_rules! embedded {
    ($($name:literal),+ $(,)?) => { [$((concat!("/", $name), include_str!(concat!("page/", $name)))),+] };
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
];

type Held = State<Arc<Hall>>;

#[derive(Deserialize)]
struct Pair {
    original: Source,
    draft: Source,
}

pub fn router(hall: Arc<Hall>, port: u16) -> Router {
    let files = PAGE.iter().fold(Router::new(), |router, &(name, text)| {
        router.route(if name == "/index.html" { "/" } else { name }, get(move || async move { typed(name, text) }))
    });
    files
        .route("/api/menu", get(|State(hall): Held| async move { Json(hall.menu.to_json()) }))
        .route("/api/games", post(start))
        .route("/api/records", post(open))
        .route("/api/games/{id}", get(show).post(act))
        .route("/api/games/{id}/history", get(history))
        .route("/api/games/{id}/record", get(record))
        .route("/api/drafts", post(check))
        .route("/api/comparison", get(comparison).post(compare).delete(cancel))
        .route("/api/comparison/charts/{place}", get(chart))
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .with_state(hall)
}

fn typed<T: IntoResponse>(name: &str, body: T) -> impl IntoResponse + use<T> {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], body)
}

/// Off the thread that takes connections, so that a slow request holds up no other.
async fn answer<T: IntoResponse + Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Response {
    match tokio::task::spawn_blocking(work).await.unwrap_or_else(|cause| Err(Error::failure(cause.to_string()))) {
        Ok(body) => body.into_response(),
        Err(error) if error.is_bad_input() => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

fn shown(game: Shared) -> Json<Value> {
    Json(view::game(&locked(&game)))
}

async fn start(State(hall): Held, Json(request): Json<NewGame>) -> Response {
    answer(move || hall.start(&request).map(shown)).await
}

async fn open(State(hall): Held, bytes: Bytes) -> Response {
    answer(move || hall.open(&bytes).map(shown)).await
}

async fn show(State(hall): Held, Path(id): Path<String>) -> Response {
    answer(move || hall.game(&id).map(shown)).await
}

async fn act(State(hall): Held, Path(id): Path<String>, Json(request): Json<games::Request>) -> Response {
    answer(move || hall.game(&id).and_then(|game| games::act(&hall, &game, request).map(|()| shown(game)))).await
}

async fn history(State(hall): Held, Path(id): Path<String>) -> Response {
    answer(move || hall.game(&id).map(|game| Json(view::history(&locked(&game))))).await
}

async fn record(State(hall): Held, Path(id): Path<String>) -> Response {
    answer(move || hall.game(&id).map(|game| locked(&game).session.record().to_toml())).await
}

async fn check(State(hall): Held, Json(draft): Json<Draft>) -> Response {
    answer(move || workshop::check(&hall.menu, draft).map(Json)).await
}

fn status(comparison: &mut Option<Comparison>) -> Json<Value> {
    Json(comparison.as_mut().map_or(json!({ "state": "none", "log": [] }), Comparison::status))
}

async fn comparison(State(hall): Held) -> Response {
    answer(move || Ok(status(&mut locked(&hall.comparison)))).await
}

async fn compare(State(hall): Held, Json(pair): Json<Pair>) -> Response {
    answer(move || {
        let variants = [hall.menu.variant(&pair.original)?, hall.menu.variant(&pair.draft)?];
        let mut comparison = locked(&hall.comparison);
        if comparison.as_mut().is_some_and(Comparison::is_running) {
            return Err(Error::input("a comparison is running already: wait for it, or cancel it"));
        }
        *comparison = Some(Comparison::start(variants)?);
        Ok(status(&mut comparison))
    })
    .await
}

async fn cancel(State(hall): Held) -> Response {
    answer(move || {
        drop(locked(&hall.comparison).take());
        Ok(status(&mut None))
    })
    .await
}

async fn chart(State(hall): Held, Path(place): Path<usize>) -> Response {
    answer(move || match &*locked(&hall.comparison) {
        Some(comparison) => comparison.chart(place).map(|svg| typed("svg", svg)),
        None => Err(Error::input("there is no comparison")),
    })
    .await
}
