//! Requests to stop: Ctrl-C, and on Unix also SIGTERM and a hang-up.

use crate::error::{Error, Result};

/// Calls `handler` on a thread of its own at each request to stop, in place of ending the process.
/// A command may call this once.
pub fn on_stop(handler: impl FnMut() + Send + 'static) -> Result<()> {
    listen(handler).map_err(|cause| Error::failure(format!("cannot listen for Ctrl-C: {cause}")))
}

#[cfg(unix)]
fn listen(mut handler: impl FnMut() + Send + 'static) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut wanted = vec![SIGINT, SIGTERM];
    if !ignores_hang_ups() {
        wanted.push(SIGHUP);
    }
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler()))?;
    Ok(())
}

/// Whether this process was started under `nohup` or the like, whose choice a handler would undo.
///
/// Asking the system takes `unsafe`. A child inherits an ignored signal, so a shell that hangs up
/// on itself shows it.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    let probe = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).output();
    probe.is_ok_and(|probe| probe.status.success())
}

#[cfg(not(unix))]
fn listen(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(handler)
}
