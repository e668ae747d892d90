//! The two seats, and a value for each.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A side of the board. Light always moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    /// The first mover.
    Light,
    /// The second mover.
    Dark,
}

impl Seat {
    /// Light, then dark.
    pub const BOTH: [Self; 2] = [Self::Light, Self::Dark];

    /// The opponent's seat.
    #[inline(always)]
    pub fn other(self) -> Self {
        if self == Self::Light { Self::Dark } else { Self::Light }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Light { "light" } else { "dark" })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySeat<T>(pub [T; 2]);

impl<T> BySeat<T> {
    pub fn from_fn(value: impl FnMut(Seat) -> T) -> Self {
        Self(Seat::BOTH.map(value))
    }

    /// This seat's value and the opponent's.
    #[inline(always)]
    pub fn split_mut(&mut self, seat: Seat) -> (&mut T, &mut T) {
        let [light, dark] = &mut self.0;
        if seat == Seat::Light { (light, dark) } else { (dark, light) }
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    #[inline(always)]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}
