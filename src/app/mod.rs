//! The browser front end: a server on the loopback address, and the page that is embedded in it.

#![cfg(feature = "cli")]
#![allow(missing_docs)]

mod comparison;
mod edit;
mod faults;
mod figures;
mod games;
mod guard;
mod menu;
mod pending;
mod routes;
mod saved;
mod state;
mod view;
mod workshop;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

pub use menu::Menu;

use self::state::ServerState;
use crate::error::{Error, Remedy, Result};
use crate::play::Adviser;
use crate::progress::locked;

/// A fixed port lets the browser find its settings again.
const USUAL_PORT: u16 = 8742;
/// This many requests are worked on at once, and any others wait.
const WORKERS: usize = 16;

pub struct Server {
    listener: TcpListener,
    port: u16,
    state: Arc<ServerState>,
}

impl Server {
    pub fn bind(port: Option<u16>, menu: Menu, adviser: Adviser) -> Result<Self> {
        let bind = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let bound = match port {
            Some(port) => bind(port),
            None => bind(USUAL_PORT).or_else(|_| bind(0)),
        };
        let (port, listener) = bound
            .and_then(|listener| Ok((listener.local_addr()?.port(), listener)))
            .map_err(|cause| {
                let port = port.unwrap_or(USUAL_PORT);
                Error::failure(format!("cannot listen on port {port}: {cause}."))
                    .with_remedy(Remedy::AnyPort)
            })?;
        Ok(Self { listener, port, state: Arc::new(ServerState::new(menu, adviser)) })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    pub fn run(self) -> Result<()> {
        let serve = || {
            let runtime = tokio::runtime::Builder::new_current_thread()
                .max_blocking_threads(WORKERS)
                .enable_all()
                .build()?;
            self.listener.set_nonblocking(true)?;
            runtime.block_on(async {
                let listener = tokio::net::TcpListener::from_std(self.listener)?;
                axum::serve(listener, routes::router(self.state, self.port)).await
            })
        };
        serve()
            .map_err(|cause: std::io::Error| Error::failure(format!("the server stopped: {cause}")))
    }
}
