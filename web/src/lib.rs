//! Carries the shared page's requests to [`App`], inside a worker. worker.js is the other end.
//!
//! Bytes cross in one buffer that this side owns, so no pointer from the script is ever trusted.

#![cfg(target_family = "wasm")]

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use serde::Deserialize;
use urlab::app::{App, Host};
use urlab::{Cache, Variant};

static APP: OnceLock<urlab::Result<App>> = OnceLock::new();
static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

// SAFETY: the script supplies these with these types, and only reads the bytes that it is shown.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn random() -> u32;
    safe fn progress(text: *const u8, length: usize);
    safe fn answer(status: u32, body: *const u8, length: usize);
}

struct Worker;

impl Host for Worker {
    fn random(&self) -> u64 {
        u64::from(random()) << 32 | u64::from(random())
    }

    fn tell(&self, text: &str) {
        progress(text.as_ptr(), text.len());
    }
}

/// A variant that `urlab share` put in the page.
#[derive(Deserialize)]
struct Shared {
    label: String,
    toml: String,
}

fn buffer() -> MutexGuard<'static, Vec<u8>> {
    BUFFER.lock().unwrap_or_else(PoisonError::into_inner)
}

fn reply(status: u16, body: &[u8]) {
    answer(status.into(), body.as_ptr(), body.len());
}

/// Makes room for the input of the next call, and tells where.
// SAFETY: no other symbol of the module has this name, nor those of the two below.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    let mut buffer = buffer();
    buffer.resize(length, 0);
    buffer.as_mut_ptr()
}

/// The input is a JSON list of the variants to offer first.
#[unsafe(no_mangle)]
pub extern "C" fn start() {
    std::panic::set_hook(Box::new(|panic| reply(500, panic.to_string().as_bytes())));
    let shared: Vec<Shared> = serde_json::from_slice(&buffer()).expect("`share` wrote this");
    APP.get_or_init(|| {
        let variants = shared.iter().map(|each| Variant::from_toml(&each.label, &each.toml));
        App::new(variants.collect::<Result<_, _>>()?, Vec::new(), Cache::in_memory(), Worker)
    });
}

/// The input is a line such as `POST /api/games`, and then the body.
#[unsafe(no_mangle)]
pub extern "C" fn respond() {
    let request = std::mem::take(&mut *buffer());
    let mut parts = request.splitn(3, u8::is_ascii_whitespace);
    let [method, path, body] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    let [method, path] = [method, path].map(String::from_utf8_lossy);
    match APP.get().expect("`start` comes first") {
        Ok(app) => {
            let response = app.respond(&method, &path, body);
            reply(response.status, &response.body);
        }
        Err(error) => reply(500, error.to_string().as_bytes()),
    }
}
