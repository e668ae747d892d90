//! One side's pieces.

use super::{Hand, MAX_NAMED, Markers, Step, StepSet};

/// Every set here is of this side's own steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Side {
    pub(super) occupied: StepSet,
    pub(super) friends: StepSet,
    pub(super) enemies: StepSet,
    /// Four bits for each step: how many pieces stand there besides the first.
    pub(super) piles: [u64; 3],
    /// Each named piece's step.
    pub(super) named: [u8; MAX_NAMED],
    pub(super) waiting: u8,
    pub(super) home: u8,
    pub(super) markers: Markers,
    pub(super) hand: Hand,
}

impl Side {
    /// The steps on the board that hold a piece.
    #[inline(always)]
    pub fn occupied(&self) -> StepSet {
        self.occupied
    }

    /// The steps whose square holds one of this side's pieces. A route that revisits a square has
    /// more of these than occupied ones.
    #[inline(always)]
    pub fn friends(&self) -> StepSet {
        self.friends
    }

    /// The steps whose square holds an enemy.
    #[inline(always)]
    pub fn enemies(&self) -> StepSet {
        self.enemies
    }

    /// The occupied steps, and waiting if a piece waits.
    #[inline(always)]
    pub fn in_play(&self) -> StepSet {
        self.occupied | StepSet::of(Step::WAITING).when(self.waiting > 0)
    }

    #[inline(always)]
    pub fn waiting(&self) -> u8 {
        self.waiting
    }

    #[inline(always)]
    pub fn home(&self) -> u8 {
        self.home
    }

    /// Each named piece's step number, and zeros after the last.
    #[inline(always)]
    pub fn named(&self) -> [u8; MAX_NAMED] {
        self.named
    }

    /// The pieces at a step on the board.
    #[inline]
    pub fn count(&self, step: Step) -> u8 {
        let (word, shift) = pile_place(step);
        u8::from(self.occupied.contains(step)) + (self.piles[word] >> shift & 15) as u8
    }

    /// The step of each piece on the board, ascending.
    pub fn on_board(&self) -> impl Iterator<Item = Step> {
        self.occupied.iter().flat_map(|step| std::iter::repeat_n(step, self.count(step).into()))
    }

    /// The same pieces, with enemies on the squares of these steps.
    #[inline(always)]
    pub fn facing(self, enemies: StepSet) -> Self {
        Self { enemies, ..self }
    }

    /// Sends the pieces on these steps back to waiting, and tells how many they were.
    /// `victims` must have all the steps of its squares, as `Captures` gives them.
    #[inline(always)]
    pub fn lose(&mut self, victims: StepSet) -> u8 {
        let mut lost = 0;
        for step in (self.occupied & victims).iter() {
            while self.occupied.contains(step) {
                self.lift(step);
                lost += 1;
            }
        }
        if lost > 0 {
            self.forget_names(victims);
        }
        self.friends &= !victims;
        self.waiting += lost;
        lost
    }

    /// Marks the named pieces on these steps as waiting.
    #[inline(always)]
    pub(super) fn forget_names(&mut self, victims: StepSet) {
        self.named = self.named.map(|step| step * u8::from(!victims.contains(Step::new(step))));
    }

    /// Adds a piece to a step on the board, leaving `friends` and `enemies` to the caller.
    #[inline]
    pub(super) fn put(&mut self, step: Step) {
        let (word, shift) = pile_place(step);
        self.piles[word] += u64::from(self.occupied.contains(step)) << shift;
        self.occupied |= StepSet::of(step);
    }

    /// The reverse of [`Self::put`].
    #[inline]
    pub(super) fn lift(&mut self, step: Step) {
        let (word, shift) = pile_place(step);
        let is_piled = self.piles[word] >> shift & 15 != 0;
        self.piles[word] -= u64::from(is_piled) << shift;
        self.occupied ^= StepSet::of(step).when(!is_piled);
    }

    #[inline(always)]
    pub(super) fn step_of(&self, piece: u8) -> Step {
        Step::new(self.named[usize::from(piece) % MAX_NAMED])
    }

    /// The first named piece at a step, or 8 if there is none. All eight bytes are compared at
    /// once.
    #[inline(always)]
    pub(super) fn piece_at(&self, step: Step) -> u8 {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let differences = u64::from_le_bytes(self.named) ^ (ONES * u64::from(step.get()));
        let zero_bytes = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        (zero_bytes.trailing_zeros() / 8) as u8
    }

    /// Writes all eight bytes, since reading them together just after writing one stalls the
    /// processor.
    #[inline(always)]
    pub(super) fn set_step(&mut self, piece: u8, step: Step) {
        let shift = piece % 8 * 8;
        let others = u64::from_le_bytes(self.named) & !(0xff << shift);
        self.named = (others | u64::from(step.get()) << shift).to_le_bytes();
    }
}

/// The word of `piles` that counts a step's pieces, and the place of the count in it.
#[inline(always)]
fn pile_place(step: Step) -> (usize, u32) {
    let square = step.get() - 1;
    (usize::from(square) / 16, u32::from(square) % 16 * 4)
}
