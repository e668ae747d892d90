//! The steps of a game that are chance: which dice are due, and what they can give.

use super::{Choice, Choices, Position, Roll, Rules, Seat, Turn};
use crate::rng::Odds;

/// The dice that are due. Most throws are of the mover's usual dice, and start a roll. A choice can
/// also call for a *follow-up*, which is another throw in the same position and the same roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Throw {
    /// The roll that is gambled, if the gamble die is due.
    gambled: Option<Roll>,
}

/// A die that says yes or no.
#[derive(Clone, Copy, Debug)]
pub struct Coin {
    /// That of yes.
    pub chance: f64,
    pub odds: Odds,
}

/// Where a game's randomness comes from. Each caller has its own, because its stored results depend
/// on exactly how it draws.
pub trait DiceSource {
    /// A throw of the dice that the mover has in this position.
    fn throw(&mut self, rules: &Rules, position: &Position) -> Roll;

    /// Whether a coin that this seat tosses says yes.
    fn toss(&mut self, coin: Coin, seat: Seat) -> bool;
}

impl Throw {
    /// The mover's usual dice.
    pub const USUAL: Self = Self { gambled: None };

    /// Whether it is no follow-up.
    #[inline(always)]
    pub fn starts_roll(self) -> bool {
        self.gambled.is_none()
    }
}

impl Roll {
    /// Whether it came from a throw that [starts a roll](Throw::starts_roll).
    #[inline(always)]
    pub fn starts_roll(self) -> bool {
        !self.is_converted()
    }
}

impl Choice {
    /// The only choice that calls for a follow-up, so that a turn has at most one.
    pub(crate) const FOLLOW_UP: Self = Self::GAMBLE;

    /// The throw that is due after this choice of a roll.
    #[inline(always)]
    pub(crate) fn next_throw(self, roll: Roll) -> Throw {
        Throw { gambled: (self == Self::GAMBLE).then_some(roll) }
    }

    #[inline(always)]
    pub(crate) fn is_hold(self) -> bool {
        self == Self::HOLD
    }

    /// Whether the mover throws again in place of playing its roll.
    pub(crate) fn throws_again(self) -> bool {
        self == Self::GAMBLE || self == Self::REROLL
    }
}

impl Choices {
    #[inline(always)]
    pub(crate) fn can_throw_again(self) -> bool {
        self.contains(Choice::GAMBLE) || self.contains(Choice::REROLL)
    }

    /// Those that play the roll as it is, or else passing.
    pub(crate) fn without_throwing_again(self) -> Self {
        let again = crate::bits::of([Choice::GAMBLE.0, Choice::REROLL.0]);
        let mut kept = Self { ahead: self.ahead & !again, ..self };
        kept.offer(Choice::PASS, kept.is_empty());
        kept
    }

    /// Those that lead to a position, and whether there is one that calls for a follow-up instead.
    #[inline(always)]
    pub(crate) fn split_follow_up(self) -> (Self, bool) {
        let ahead = self.ahead & !crate::bits::bit(Choice::FOLLOW_UP.0);
        (Self { ahead, ..self }, ahead != self.ahead)
    }
}

impl Turn<'_> {
    /// The throw that a choice calls for in this same position, if it leads to no other.
    #[inline(always)]
    pub fn follow_up(&self, choice: Choice) -> Option<Throw> {
        choice.follow_up(self.roll)
    }
}

impl Choice {
    #[inline(always)]
    pub(crate) fn follow_up(self, roll: Roll) -> Option<Throw> {
        Some(self.next_throw(roll)).filter(|throw| !throw.starts_roll())
    }
}

impl Rules {
    /// Each roll that a throw can give, with its probability.
    #[inline(always)]
    pub fn outcomes(
        &self,
        position: &Position,
        throw: Throw,
    ) -> impl ExactSizeIterator<Item = (Roll, f64)> + Clone + use<'_> {
        let outcomes = match throw.gambled {
            None => self.cup_at(position).outcomes(),
            Some(roll) => &self.gamble_outcomes[roll.index()],
        };
        outcomes.iter().copied()
    }

    /// Makes a throw.
    #[inline(always)]
    pub(crate) fn draw(
        &self,
        position: &Position,
        throw: Throw,
        dice: &mut impl DiceSource,
    ) -> Roll {
        match throw.gambled {
            None => dice.throw(self, position),
            Some(roll) => self.gambled(roll, dice.toss(self.gamble_die, position.mover)),
        }
    }

    /// Whether any throw is of a [`Coin`].
    #[inline(always)]
    pub(crate) fn has_coin(&self) -> bool {
        self.setup.gamble.is_some()
    }
}
