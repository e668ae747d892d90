//! Keeping other sites out. Any page that the user has open can send requests to a loopback port.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Host stops a name that was rebound to this machine, and Origin a page from elsewhere.
fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let suffix = if port == 80 { String::new() } else { format!(":{port}") };
    ["127.0.0.1", "localhost"].into_iter().any(|name| {
        headers.get(header::HOST).is_some_and(|host| *host == format!("{name}{suffix}"))
            && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{name}{suffix}"))
    })
}

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_own(request.headers(), port) {
        let refusal = format!("urlab answers only its own page, at http://127.0.0.1:{port}/");
        return (StatusCode::FORBIDDEN, refusal).into_response();
    }
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
