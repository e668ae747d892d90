//! The one error type.

use std::fmt::Display;
use std::path::Path;

/// A result whose error is urlab's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. Its message is complete and fit to show to a user.
///
/// ```
/// let error = urlab::Variant::load("finkel+pieces=99").unwrap_err();
/// assert_eq!(error.kind(), urlab::ErrorKind::BadInput);
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    kind: ErrorKind,
    remedy: Option<Box<Remedy>>,
    places: Vec<Place>,
}

/// One of an error's causes, with where in a file it is.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the workshop shows it"))]
pub(crate) struct Place {
    pub file: String,
    /// In bytes of the tidied text.
    pub offset: usize,
    pub cause: String,
}

/// The sort of an [`Error`], for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, a name, a position or a setting is wrong.
    BadInput,
    /// The rules have no exact value, because their games need not end.
    Unsolvable,
    /// The solve does not fit the memory, the disk or the time allowed.
    TooLarge,
    /// [`Progress::is_cancelled`](crate::Progress::is_cancelled) stopped the work.
    Cancelled,
    /// The machine failed: a file could not be written, or a thread could not start.
    Failure,
}

/// A way round an error. The command line words it with its own options.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command line words it"))]
pub(crate) enum Remedy {
    /// Use a learned expert, which needs no table.
    LearnedExpert,
    /// Replace the file that is in the way.
    Reuse,
    /// Resume or replace the run that is in the folder.
    ReuseFolder,
    /// Let the system pick the port.
    AnyPort,
    /// Solve with this command first.
    SolveFirst(String),
    /// Continue the run with this command.
    Continue(String),
}

impl Error {
    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether the cause is in what was asked for (a file, a name, a position) rather than in the
    /// machine.
    pub fn is_bad_input(&self) -> bool {
        matches!(self.kind, ErrorKind::BadInput | ErrorKind::Unsolvable | ErrorKind::TooLarge)
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { message: message.into(), kind, remedy: None, places: Vec::new() }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadInput, message)
    }

    pub(crate) fn unsolvable(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsolvable, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    pub(crate) fn failure(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Failure, message)
    }

    /// The same error, saying what it came up in.
    pub(crate) fn within(self, context: &str) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }

    pub(crate) fn with_remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(Box::new(remedy)), ..self }
    }

    pub(crate) fn at(self, places: Vec<Place>) -> Self {
        Self { places, ..self }
    }

    #[cfg(feature = "app")]
    pub(crate) fn places(&self) -> &[Place] {
        &self.places
    }

    #[cfg(feature = "app")]
    pub(crate) fn remedy(&self) -> Option<&Remedy> {
        self.remedy.as_deref()
    }

    /// The cause alone, without the lines that show where it is.
    pub(crate) fn headline(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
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
