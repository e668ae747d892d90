//! The versions of the training algorithm.
//!
//! The inputs of the older ones are kept, with `game/danger.rs` for the second.

use serde::{Deserialize, Serialize};

use crate::store::Cache;

/// Add one whenever the same settings would train other weights. Only the newest can be trained. The
/// bots of the others are still read, since stored runs replay with them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recipe {
    First = 1,
    /// It has inputs for the danger that pieces are in.
    Second = 2,
    /// It has inputs for pairs of pieces instead, and its hidden units are squared.
    #[default]
    Third = 3,
}

impl Recipe {
    pub const NEWEST: Self = Self::Third;

    /// That of a stored run which does not say.
    pub fn unstated() -> Self {
        Self::First
    }

    /// That of the run which this cache serves.
    pub fn of(cache: &Cache) -> Self {
        let earlier = cache.copies.as_deref().and_then(|copies| copies.earlier.as_ref());
        let is_used = |&recipe: &Self| earlier.is_some_and(|run| run.recipe == recipe as u8);
        [Self::First, Self::Second].into_iter().find(is_used).unwrap_or(Self::NEWEST)
    }
}
