//! The versions of the training algorithm.

use serde::{Deserialize, Serialize};

/// Add one whenever the same settings would train other weights. Only the newest can be trained. The
/// bots of the others are still read, since stored runs replay with them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recipe {
    First = 1,
    /// It has inputs for the danger that pieces are in.
    #[default]
    Second = 2,
}

impl Recipe {
    pub const NEWEST: Self = Self::Second;

    /// That of a stored run which does not say.
    pub fn unstated() -> Self {
        Self::First
    }

    pub fn numbered(number: u8) -> Self {
        if number == Self::First as u8 { Self::First } else { Self::Second }
    }
}
