//! The part of a game that a table covers.

use std::fmt;

use itertools::{Itertools, iproduct};

use crate::game::{BySeat, MAX_PIECES, Position, Rules, Seat};

/// The positions with enough pieces home. Pieces never leave home, so play never leaves an endgame,
/// and it can be solved without the rest of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endgame {
    /// By light's pieces home, the fewest that dark may have home.
    least: [u8; MAX_PIECES as usize],
}

impl Endgame {
    pub const WHOLE_GAME: Self = Self { least: [0; _] };
    pub const EMPTY: Self = Self { least: [MAX_PIECES; _] };

    /// The pieces home of each seat in an unfinished game.
    pub fn all_homes(rules: &Rules) -> impl Iterator<Item = BySeat<u8>> + use<> {
        let [light, dark] = Seat::BOTH.map(|seat| 0..rules.track(seat).to_win());
        iproduct!(light, dark).map(|homes| BySeat(homes.into()))
    }

    /// It and all that can follow these pieces home. Where the seats are mirrored, a table holds a
    /// position and its mirror image in one cell.
    pub fn with(mut self, BySeat([light, dark]): BySeat<u8>, is_mirrored: bool) -> Self {
        for [light, dark] in
            [[light, dark], [dark, light]].into_iter().take(1 + usize::from(is_mirrored))
        {
            self.least.iter_mut().skip(light.into()).for_each(|least| *least = dark.min(*least));
        }
        self
    }

    pub fn has(&self, BySeat([light, dark]): BySeat<u8>) -> bool {
        self.least.get(usize::from(light)).is_none_or(|&least| dark >= least)
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.least.iter().zip(other.least).all(|(&own, other)| own <= other)
    }

    /// Reads what it is displayed as.
    pub fn parse(text: &str) -> Option<Self> {
        text.split(" or ").try_fold(Self::EMPTY, |endgame, corner| {
            let (light, dark) = corner.split_once('-')?;
            Some(endgame.with(BySeat([light.parse().ok()?, dark.parse().ok()?]), false))
        })
    }

    pub fn contains(&self, position: &Position) -> bool {
        position.is_over() || self.has(position.homes())
    }

    /// The fewest pieces that a seat has home in any of its positions.
    pub fn least_home(&self, rules: &Rules, seat: Seat) -> u8 {
        let homes = Self::all_homes(rules).filter(|&homes| self.has(homes));
        homes.map(|homes| homes[seat]).min().unwrap_or(0)
    }
}

/// The pieces home at which it starts, as in "4-5 or 5-4".
impl fmt::Display for Endgame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let corners = (0..).zip(self.least).dedup_by(|a, b| a.1 == b.1);
        let corners = corners.filter(|&(_, dark)| dark < MAX_PIECES);
        f.write_str(&corners.map(|(light, dark): (u8, u8)| format!("{light}-{dark}")).join(" or "))
    }
}
