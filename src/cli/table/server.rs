//! Carrying the browser's requests to the app, on the loopback address.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::Request;
use axum::http::{HeaderMap, header};

use crate::app::{App, Host, Response};
use crate::error::{Error, Remedy, Result};

/// A fixed port lets the browser find its games and drafts again.
pub const USUAL_PORT: u16 = 8742;
/// This many requests are worked on at once, and any others wait.
const WORKERS: usize = 16;
/// A request's body has the same limit as a file.
const MAX_BODY_BYTES: usize = 1 << 20;

/// Gives each job a pool of threads of its own, so that it holds up no other job or request.
pub struct Threads;

impl Host for Threads {
    fn random(&self) -> u64 {
        super::random()
    }

    fn run(&self, job: Box<dyn FnOnce() + Send>) {
        std::thread::spawn(|| match rayon::ThreadPoolBuilder::new().build() {
            Ok(pool) => pool.install(job),
            Err(_) => job(),
        });
    }
}

/// The listener, and the page's address.
pub fn listen(port: Option<u16>) -> Result<(TcpListener, String)> {
    let bind = |port: u16| {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.local_addr().map(|address| (listener, format!("http://{address}/")))
    };
    // The next free port is the same each time, so that what was kept there is found again too.
    let first_free = || (USUAL_PORT..USUAL_PORT + 100).find_map(|port| bind(port).ok());
    let bound = port.map_or_else(|| first_free().map_or_else(|| bind(0), Ok), bind);
    bound.map_err(|cause| {
        let port = port.unwrap_or(USUAL_PORT);
        Error::failure(format!("cannot listen on port {port}: {cause}."))
            .with_remedy(Remedy::AnyPort)
    })
}

pub fn run(listener: TcpListener, url: &str, app: App) -> std::io::Result<()> {
    let app = Arc::new(app);
    let refusal = Response::refusal(403, format!("urlab answers only its own page, at {url}"));
    // Any page that the user has open can send requests to a loopback port.
    let handler = move |request: Request| async move {
        to_http(if is_own(request.headers()) { answer(app, request).await } else { refusal })
    };
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    listener.set_nonblocking(true)?;
    runtime.max_blocking_threads(WORKERS).enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        axum::serve(listener, axum::Router::new().fallback(handler)).await
    })
}

/// Does the work off the thread that takes connections, so that a slow request holds up no other.
async fn answer(app: Arc<App>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let Ok(body) = axum::body::to_bytes(body, MAX_BODY_BYTES).await else {
        return Response::refusal(413, "the request is larger than the limit of 1 MiB");
    };
    let work = move || app.respond(head.method.as_str(), head.uri.path(), &body);
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|cause| Response::refusal(500, cause))
}

fn to_http(Response { status, content_type, headers, body }: Response) -> axum::response::Response {
    let head =
        axum::http::Response::builder().status(status).header(header::CONTENT_TYPE, content_type);
    let head = headers.iter().fold(head, |head, &(name, value)| head.header(name, value));
    head.body(body.into()).expect("the app's headers are valid")
}

/// Any port will do, since a tunnel such as `ssh -L` gives the browser another one than the
/// server's.
fn is_loopback(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|loopback| name.eq_ignore_ascii_case(loopback))
}

/// Checking `Host` stops a site whose name was rebound to the loopback address. Checking `Origin`
/// stops a page from elsewhere, even from another local port.
fn is_own(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else {
        return false;
    };
    let own_origin = format!("http://{host}");
    is_loopback(host) && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own_origin)
}
