//! Where the pieces and counters are, and whose turn it is.

use super::{BySeat, Seat, Side};

/// A moment between rolls. It means something only with the [`Rules`](super::Rules) that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) sides: BySeat<Side>,
    pub(super) purses: BySeat<u16>,
    pub(super) pot: u16,
    /// The winner, once the game is over.
    pub(super) mover: Seat,
    pub(super) over: bool,
}

impl Position {
    /// The side that rolls next, or `None` when the game is over.
    #[inline]
    pub fn turn(&self) -> Option<Seat> {
        (!self.over).then_some(self.mover)
    }

    /// The side that has won, if one has.
    #[inline]
    pub fn winner(&self) -> Option<Seat> {
        self.over.then_some(self.mover)
    }

    /// How many of a side's pieces are waiting to enter.
    #[inline]
    pub fn waiting(&self, seat: Seat) -> u8 {
        self.sides[seat].waiting
    }

    /// How many of a side's pieces are home.
    #[inline]
    pub fn home(&self, seat: Seat) -> u8 {
        self.sides[seat].home
    }

    #[inline(always)]
    pub(crate) fn homes(&self) -> BySeat<u8> {
        BySeat::from_fn(|seat| self.home(seat))
    }

    /// A side's counters; 0 without betting.
    #[inline]
    pub fn purse(&self, seat: Seat) -> u32 {
        self.purses[seat].into()
    }

    /// The counters in the pot; 0 without betting.
    #[inline]
    pub fn pot(&self) -> u32 {
        self.pot.into()
    }

    #[inline(always)]
    pub(crate) fn side(&self, seat: Seat) -> &Side {
        &self.sides[seat]
    }

    /// The side to move, or the winner once the game is over.
    #[inline(always)]
    pub(crate) fn mover(&self) -> Seat {
        self.mover
    }

    #[inline(always)]
    pub(crate) fn is_over(&self) -> bool {
        self.over
    }

    #[inline(always)]
    pub(crate) fn with_mover(self, mover: Seat) -> Self {
        Self { mover, ..self }
    }

    /// Each side must already be [facing](Side::facing) the other.
    #[inline(always)]
    pub(crate) fn with_side(mut self, seat: Seat, side: Side) -> Self {
        self.sides[seat] = side;
        self
    }

    /// Moves counters between a purse and the pot, until the purse holds this many.
    pub(crate) fn with_purse(mut self, seat: Seat, purse: u16) -> Self {
        // The pot may be overdrawn between setting one purse and the other.
        self.pot = self.pot.wrapping_add(self.purses[seat]).wrapping_sub(purse);
        self.purses[seat] = purse;
        self
    }

    /// The side to move gives up the game, and with it the pot.
    pub(crate) fn forfeit(&mut self) {
        self.mover = self.mover.other();
        self.over = true;
        self.purses[self.mover] += std::mem::take(&mut self.pot);
    }
}
