//! The rolls that a side holds, and what becomes of them after it has chosen one.

use std::hint::select_unpredictable;

use itertools::Itertools;

use super::{Position, Roll, Rules, Seat, Unused};

pub const MAX_HAND: usize = 3;

/// A side's rolls in hand, and how far it is with its turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand {
    /// Each roll's value plus one, descending, and then zeros.
    rolls: [u8; MAX_HAND],
    /// The rolls that it has played this turn and will not throw again, or else `FIRST`.
    stage: u8,
}

impl Hand {
    const FIRST: u8 = MAX_HAND as u8;
    /// Light's before the first throw, where that has dice of its own.
    pub(super) const BEFORE_FIRST: Self = Self { rolls: [0; MAX_HAND], stage: Self::FIRST };

    pub(super) fn new(values: impl IntoIterator<Item = u8>, played: u8) -> Self {
        values.into_iter().fold(Self { stage: played, ..Self::default() }, Self::with)
    }

    /// Ascending.
    #[inline(always)]
    pub fn values(self) -> impl Iterator<Item = u8> + Clone {
        self.rolls.into_iter().rev().filter_map(|roll| roll.checked_sub(1))
    }

    /// A bit for each value.
    #[inline(always)]
    pub(super) fn set(self) -> u64 {
        crate::bits::of(self.rolls) >> 1
    }

    #[inline(always)]
    pub(super) fn len(self) -> u8 {
        self.rolls.iter().map(|&roll| u8::from(roll > 0)).sum()
    }

    #[inline(always)]
    pub(super) fn is_first(self) -> bool {
        self.stage == Self::FIRST
    }

    #[inline(always)]
    pub(super) fn played(self) -> u8 {
        self.stage % Self::FIRST
    }

    /// It must not be full.
    #[inline(always)]
    pub(super) fn with(self, value: u8) -> Self {
        let [high, low, _] = self.rolls;
        let new = value + 1;
        Self { rolls: [high.max(new), low.max(new.min(high)), low.min(new)], stage: self.played() }
    }

    #[inline(always)]
    pub(super) fn without(self, value: u8) -> Self {
        let [high, middle, low] = self.rolls;
        let first = select_unpredictable(value + 1 == high, middle, high);
        let second = select_unpredictable(value + 1 >= middle, low, middle);
        Self { rolls: [first, second, 0], ..self }
    }
}

impl Position {
    /// The rolls that a side holds, ascending.
    pub fn held(&self, seat: Seat) -> impl Iterator<Item = u8> + Clone + use<> {
        self.sides[seat].hand.values()
    }

    /// The mover's and the opponent's.
    #[inline(always)]
    pub(crate) fn hands(&self) -> [Hand; 2] {
        [self.mover, self.mover.other()].map(|seat| self.sides[seat].hand)
    }

    #[inline(always)]
    pub(crate) fn with_hands(mut self, [own, other]: [Hand; 2]) -> Self {
        self.sides[self.mover].hand = own;
        self.sides[self.mover.other()].hand = other;
        self
    }
}

impl Rules {
    /// Whether the mover chooses among several rolls.
    #[inline(always)]
    pub(crate) fn has_hand(&self) -> bool {
        self.setup.hand > 1
    }

    /// The throws that the mover has to make before it chooses a move.
    #[inline(always)]
    pub(crate) fn throws_due(&self, position: &Position) -> u8 {
        let hand = position.sides[position.mover].hand;
        self.setup.hand - hand.played() - hand.len()
    }

    /// The mover's rolls in hand, with the one just thrown.
    #[inline(always)]
    pub(super) fn filled_hand(&self, position: &Position, roll: Roll) -> Hand {
        let hand = position.sides[position.mover].hand;
        if roll.is_thrown() { hand.with(roll.value()) } else { hand }
    }

    /// Whether the mover and the opponent can have these hands between two turns.
    pub(super) fn allows_hands(&self, [own, other]: [Hand; 2]) -> bool {
        let size = self.setup.hand;
        if own.is_first() {
            return self.setup.first_dice.is_some() && other == Hand::default();
        }
        let is_kept =
            self.setup.unused == Unused::Keep && other.len() == size - 1 && other.stage == 0;
        let fits = match size.checked_sub(own.played() + own.len()) {
            Some(due) if own.played() == 0 => due > 0,
            Some(due) => self.setup.unused == Unused::Play && due <= 1 && due + own.len() > 0,
            None => false,
        };
        fits && (other == Hand::default() || is_kept)
    }

    /// Every way in which the mover's and the opponent's hands can stand. Stored tables depend on
    /// this order.
    pub(crate) fn hand_states(&self) -> Vec<[Hand; 2]> {
        let faces = self.thrown_rolls();
        let sets = (0..self.setup.hand.into())
            .flat_map(|count| faces.iter().copied().combinations_with_replacement(count));
        let hands = sets
            .cartesian_product(0..self.setup.hand)
            .map(|(values, played)| Hand::new(values, played));
        let hands: Vec<Hand> = hands.chain([Hand::BEFORE_FIRST]).collect();
        let pairs = hands.iter().copied().cartesian_product(hands.iter().copied());
        pairs.map(<[Hand; 2]>::from).filter(|&pair| self.allows_hands(pair)).collect()
    }

    /// How many yes-or-no facts describe a side's hand to a network.
    pub(crate) fn hand_facts(&self) -> usize {
        match self.has_hand() || self.setup.first_dice.is_some() {
            true => MAX_HAND + (MAX_HAND - 1) * super::ROLLS,
            false => 0,
        }
    }

    /// Ends the play of one roll, which has left the hand already, and deals with the others.
    #[inline(always)]
    pub(super) fn end_roll_of_hand(&self, position: &mut Position, rolls_again: bool) {
        let seat = position.mover;
        let mut rest = std::mem::take(&mut position.sides[seat].hand);
        if position.over {
            position.sides[seat.other()].hand = Hand::default();
            return;
        }
        let can_play = |value: u8| self.has_move(position, Roll::thrown(value));
        let plays_on =
            self.setup.unused == Unused::Play && (rolls_again || rest.values().any(can_play));
        position.end_roll::<true>(rolls_again || plays_on);
        match self.setup.unused {
            Unused::Keep => position.sides[seat].hand = rest,
            Unused::Give => position.sides[position.mover].hand = rest,
            Unused::Play if plays_on => {
                rest.stage += u8::from(!rolls_again);
                position.sides[seat].hand = rest;
            }
            Unused::Play | Unused::Drop => {}
        }
    }
}

impl Hand {
    /// Reports the number of each of [`Rules::hand_facts`] that holds.
    #[inline(always)]
    pub fn facts(self, mut report: impl FnMut(usize)) {
        if self == Self::default() {
            return;
        }
        self.stage.checked_sub(1).into_iter().for_each(|stage| report(stage.into()));
        let mut last = None;
        for value in self.values() {
            // A second roll of one value has a fact of its own.
            let copy = usize::from(last.replace(value) == Some(value));
            report(MAX_HAND + copy * super::ROLLS + usize::from(value));
        }
    }
}
