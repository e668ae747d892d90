//! Ending all that a bot has started, even when urlab itself is killed.

use std::io::{self, Write};
use std::process::{Child, Command};

/// A shell that waits for its input to end, which happens however this process ends, and then kills
/// the bot's processes. There is none outside Unix.
pub struct Warden(Option<Child>);

impl Warden {
    /// The process group of the bot.
    pub fn group(&self) -> Option<u32> {
        self.0.as_ref().filter(|_| cfg!(unix)).map(Child::id)
    }

    /// Puts the bot that `bot` will start in the warden's process group. A child can leave a group,
    /// as `timeout` does, so the bot also gets a unique environment variable, which its descendants
    /// inherit.
    #[cfg(unix)]
    pub fn start(bot: &mut Command) -> io::Result<Self> {
        use std::hash::{BuildHasher, RandomState};
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mark =
            format!("URLAB_BOT_{}_{:016X}", std::process::id(), RandomState::new().hash_one(()));
        let shell = Command::new("/bin/sh")
            .args(["-c", include_str!("warden.sh"), "urlab-warden", &mark])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        bot.process_group(shell.id() as i32).env(mark, "1");
        Ok(Self(Some(shell)))
    }

    #[cfg(not(unix))]
    pub fn start(_: &mut Command) -> io::Result<Self> {
        Ok(Self(None))
    }

    /// Names the bot's own process, once it has started.
    pub fn watch(&mut self, bot: &Child) -> io::Result<()> {
        match self.0.as_mut().and_then(|shell| shell.stdin.as_mut()) {
            Some(input) => input.write_all(format!("{}\n", bot.id()).as_bytes()),
            None => Ok(()),
        }
    }

    /// Returns when the bot's processes have been killed.
    pub fn kill_all(&mut self) {
        if let Some(mut shell) = self.0.take() {
            // Waiting closes its input. It fails only if the shell is gone already.
            let _ = shell.wait();
        }
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        self.kill_all();
    }
}
