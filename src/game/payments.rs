//! Every payment that a move can bring, in the order of the rules.

use super::{Move, Position, Rules, StepSet};

/// Moves counters, but no more than the payer has.
fn transfer(amount: u32, payer: &mut u16, payee: &mut u16) {
    let paid = amount.min((*payer).into()) as u16;
    *payer -= paid;
    *payee += paid;
}

impl Rules {
    /// Makes the payments for a move whose pieces have come to rest. Returns the mover's gain.
    #[inline(always)]
    pub(super) fn pay(&self, position: &mut Position, played: &Move, captures: u8) -> i32 {
        let Some(betting) = &self.setup.betting else { return 0 };
        let seat = position.mover;
        let track = &self.tracks[seat];
        let stake = self.stakes[usize::from(played.piece.unwrap_or(0))];
        let (purse, other_purse) = position.purses.split_mut(seat);
        let pot = &mut position.pot;
        let before = *purse;
        if track.rosettes.contains(played.landing()) {
            transfer(stake.land.into(), pot, purse);
            transfer(betting.fine.into(), other_purse, pot);
        } else if played.from != 0 && (betting.skip_on_exit || played.landing() != track.home) {
            let passed =
                (StepSet::between(played.start(), played.landing()) & track.rosettes).len();
            let charged = if betting.skip_each { passed } else { passed.min(1) };
            transfer(u32::from(stake.skip) * charged, purse, pot);
        }
        transfer(u32::from(betting.capture) * u32::from(captures), other_purse, purse);
        if position.over {
            let left = self.tracks[seat.other()].pieces - position.sides[seat.other()].home;
            transfer(u32::from(betting.left) * u32::from(left), other_purse, purse);
            *purse += std::mem::take(pot);
        }
        i32::from(*purse) - i32::from(before)
    }
}
