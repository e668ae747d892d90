//! The one error type.

use std::fmt::Display;
use std::path::Path;

/// A result whose error is urlab's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. Its message is complete and fit to show to a user.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    kind: ErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ErrorKind {
    BadInput,
    Unsolvable,
    Failure,
}

impl Error {
    /// Whether the cause is in what was asked for (a file, a name, a position) rather than in the machine.
    pub fn is_bad_input(&self) -> bool {
        self.kind != ErrorKind::Failure
    }

    pub(crate) fn is_unsolvable(&self) -> bool {
        self.kind == ErrorKind::Unsolvable
    }

    /// For rules that have no exact value, because their games need not end.
    pub(crate) fn unsolvable(message: impl Into<String>) -> Self {
        Self { message: message.into(), kind: ErrorKind::Unsolvable }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self { message: message.into(), kind: ErrorKind::BadInput }
    }

    /// The same error, saying what it came up in.
    pub(crate) fn within(self, context: &str) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }

    /// The same error, with a way round it.
    pub(crate) fn advised(self, advice: &str) -> Self {
        Self { message: format!("{}{advice}", self.message), ..self }
    }

    /// The cause alone, without the lines that show where it is.
    pub(crate) fn headline(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }

    pub(crate) fn failure(message: impl Into<String>) -> Self {
        Self { message: message.into(), kind: ErrorKind::Failure }
    }
}

/// Adds the verb and the path that an I/O error leaves out.
pub(crate) trait FileContext<T> {
    fn cannot(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T, E: Display> FileContext<T> for Result<T, E> {
    fn cannot(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::failure(format!("cannot {verb} {}: {cause}", path.display())))
    }
}
