//! The rules and the dice that a side has in a position, which a catch-up rule, a hand or the game's
//! first throw can change.

use super::{BySeat, Cup, Position, Rules, Seat, Track};

/// The rules of a mover that has at least `by` fewer pieces home.
#[derive(Clone, Debug)]
pub(super) struct CatchUp {
    pub by: u8,
    pub tracks: BySeat<Track>,
    pub has_own_dice: bool,
}

impl CatchUp {
    #[inline(always)]
    fn applies(&self, position: &Position, seat: Seat) -> bool {
        position.home(seat) + self.by <= position.home(seat.other())
    }
}

impl Rules {
    /// The rules that a side has now. Only the general code can meet a catch-up rule.
    #[inline(always)]
    pub(super) fn track_at<const GENERAL: bool>(&self, position: &Position, seat: Seat) -> &Track {
        let Some(rule) = self.catch_up.as_deref().filter(|_| GENERAL) else {
            return &self.tracks[seat];
        };
        let is_behind = rule.applies(position, seat);
        &std::hint::select_unpredictable(is_behind, &rule.tracks, &self.tracks)[seat]
    }

    /// A seat's usual dice.
    #[inline(always)]
    pub(crate) fn cup(&self, seat: Seat) -> &Cup {
        &self.tracks[seat].cup
    }

    /// The dice that the mover has now.
    #[inline(always)]
    pub(crate) fn cup_at(&self, position: &Position) -> &Cup {
        self.other_cup(position).unwrap_or(self.cup(position.mover))
    }

    /// The mover's dice, if they are not its usual ones.
    #[inline(always)]
    pub(crate) fn other_cup(&self, position: &Position) -> Option<&Cup> {
        match self.has_other_cups {
            false => None,
            true if self.throws_due(position) == 0 => Some(&self.empty_cup),
            true => self.other_dice(position, position.mover),
        }
    }

    /// The dice of a side's next throw, even if none is due yet.
    #[inline(always)]
    pub(super) fn next_cup(&self, position: &Position, seat: Seat) -> &Cup {
        let other = self.has_other_cups.then(|| self.other_dice(position, seat));
        other.flatten().unwrap_or(self.cup(seat))
    }

    #[inline(always)]
    fn other_dice(&self, position: &Position, seat: Seat) -> Option<&Cup> {
        if position.sides[seat].hand.is_first() {
            return self.first_cup.as_ref();
        }
        let rule = self.catch_up.as_deref().filter(|rule| rule.has_own_dice)?;
        rule.applies(position, seat).then(|| &rule.tracks[seat].cup)
    }

    pub(crate) fn has_other_cups(&self) -> bool {
        self.has_other_cups
    }
}
