//! Where the pieces and counters are, and whose turn it is.

use super::mask::{self, bit, has};
use super::{BySeat, MAX_NAMED, Seat};

/// One side's pieces. Masks run over this side's steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Side {
    /// Steps on the board that hold a piece.
    pub at: u64,
    /// Steps whose square holds one of this side's pieces. It is wider than `at` where the route revisits a square.
    pub own: u64,
    /// Steps whose square holds an enemy.
    pub foe: u64,
    /// Four bits for each step: how many pieces stand there besides the first.
    pub piles: [u64; 3],
    /// Each named piece's step.
    pub named: [u8; MAX_NAMED],
    pub waiting: u8,
    pub home: u8,
}

impl Side {
    fn pile_place(step: u8) -> (usize, u32) {
        (usize::from(step - 1) / 16, u32::from(step - 1) % 16 * 4)
    }

    /// The pieces at a step on the board.
    #[inline]
    pub fn count(&self, step: u8) -> u8 {
        let (word, shift) = Self::pile_place(step);
        u8::from(has(self.at, step)) + (self.piles[word] >> shift & 15) as u8
    }

    /// Adds a piece to a step on the board, leaving `own` and `foe` to the caller.
    #[inline]
    pub fn put(&mut self, step: u8) {
        let (word, shift) = Self::pile_place(step);
        self.piles[word] += u64::from(has(self.at, step)) << shift;
        self.at |= bit(step);
    }

    /// The reverse of [`Self::put`].
    #[inline]
    pub fn lift(&mut self, step: u8) {
        let (word, shift) = Self::pile_place(step);
        let piled = self.piles[word] >> shift & 15 != 0;
        self.piles[word] -= u64::from(piled) << shift;
        self.at ^= u64::from(!piled) << step;
    }

    /// The first named piece at a step, or 8 if there is none. All eight bytes are compared at once.
    #[inline(always)]
    pub fn piece_at(&self, step: u8) -> u8 {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let differences = u64::from_le_bytes(self.named) ^ (ONES * u64::from(step));
        ((differences.wrapping_sub(ONES) & !differences & ONES << 7).trailing_zeros() / 8) as u8
    }

    /// Writes all eight bytes, since reading them together just after writing one would stall the processor.
    #[inline(always)]
    pub fn set_step(&mut self, piece: u8, step: u8) {
        let shift = piece % 8 * 8;
        self.named = (u64::from_le_bytes(self.named) & !(0xff << shift) | u64::from(step) << shift).to_le_bytes();
    }

    /// The step of each piece on the board, ascending.
    pub fn on_board(&self) -> impl Iterator<Item = u8> {
        mask::steps(self.at).flat_map(|step| std::iter::repeat_n(step, self.count(step).into()))
    }
}

/// A moment between rolls. It means something only with the [`Rules`](super::Rules) that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) sides: BySeat<Side>,
    pub(crate) purses: BySeat<u16>,
    pub(crate) pot: u16,
    /// The winner, once the game is over.
    pub(crate) mover: Seat,
    pub(crate) over: bool,
}

impl Position {
    /// The side that rolls next, or `None` when the game is over.
    pub fn turn(&self) -> Option<Seat> {
        (!self.over).then_some(self.mover)
    }

    /// The side that has won, if one has.
    pub fn winner(&self) -> Option<Seat> {
        self.over.then_some(self.mover)
    }

    /// How many of a side's pieces are waiting to enter.
    pub fn waiting(&self, seat: Seat) -> u8 {
        self.sides[seat].waiting
    }

    /// How many of a side's pieces are home.
    pub fn home(&self, seat: Seat) -> u8 {
        self.sides[seat].home
    }

    /// A side's counters; 0 without betting.
    pub fn purse(&self, seat: Seat) -> u32 {
        self.purses[seat].into()
    }

    /// The counters in the pot; 0 without betting.
    pub fn pot(&self) -> u32 {
        self.pot.into()
    }
}
