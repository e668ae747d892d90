//! Keeping other sites out. Any page that the user has open can send requests to a loopback port.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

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

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_own(request.headers()) {
        let refusal = format!("urlab answers only its own page, at http://127.0.0.1:{port}/");
        return (StatusCode::FORBIDDEN, refusal).into_response();
    }
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
