//! What is wrong with a game.

use serde::{Deserialize, Serialize};

/// A sign that a variant is broken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flaw {
    /// Which sort it is.
    pub kind: FlawKind,
    /// A sentence that says what was seen.
    pub text: String,
}

/// A sort of [`Flaw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FlawKind {
    /// A rule made no difference to any turn.
    NeverApplies,
    /// Experts play far longer than people, or do not finish.
    Stalling,
    /// An option is next to never worth taking.
    Trap,
    /// An option is next to always worth taking, and so is no choice.
    AlwaysTaken,
}
