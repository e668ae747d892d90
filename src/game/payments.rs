//! Every payment that a move can bring, in the order of the rules.

use super::{Betting, Move, Position, Rules, Step, StepSet};

/// The mover's purse, the opponent's, and the pot.
#[derive(Clone, Copy)]
struct Counters {
    own: u32,
    other: u32,
    pot: u32,
}

/// Moves counters if `applies`, but no more than the payer has. It masks rather than branches,
/// since the dice decide.
#[inline(always)]
fn transfer(applies: bool, amount: impl Into<u32>, payer: &mut u32, payee: &mut u32) {
    let paid = amount.into().min(*payer) & u32::from(applies).wrapping_neg();
    *payer -= paid;
    *payee += paid;
}

impl Rules {
    /// Makes the payments for a move whose pieces have come to rest. Returns the mover's gain.
    #[inline(always)]
    pub(super) fn pay<const FULL: bool>(
        &self,
        position: &mut Position,
        played: &Move,
        captures: u8,
    ) -> i32 {
        let Some(betting) = &self.setup.betting else { return 0 };
        let seat = position.mover;
        let Counters { own, other, pot } =
            self.settled::<FULL>(betting, position, played, captures, position.over);
        let gain = own as i32 - position.purse(seat) as i32;
        position.purses[seat] = own as u16;
        if FULL {
            position.purses[seat.other()] = other as u16;
        }
        position.pot = pot as u16;
        gain
    }

    /// What a move that is not yet played would gain, under rules with no aftermath.
    #[inline(always)]
    pub(super) fn gain(&self, position: &Position, played: &Move) -> i32 {
        let Some(betting) = &self.setup.betting else { return 0 };
        let seat = position.mover;
        let wins = played.exits & (position.sides[seat].home + 1 == self.tracks[seat].to_win);
        self.settled::<false>(betting, position, played, 0, wins).own as i32
            - position.purse(seat) as i32
    }

    /// Without `FULL`, it leaves out the payments that demand the aftermath.
    #[inline(always)]
    fn settled<const FULL: bool>(
        &self,
        betting: &Betting,
        position: &Position,
        played: &Move,
        captures: u8,
        wins: bool,
    ) -> Counters {
        let seat = position.mover;
        let track = &self.tracks[seat];
        let stake = self.stakes[usize::from(played.piece.unwrap_or(0) & 7)];
        let landing = track.place(played.landing());
        let passed = StepSet::between(played.start(), played.landing()) & track.rosettes;
        let is_charged = (played.start() != Step::WAITING)
            & (betting.skip_on_exit | !landing.is_home)
            & !landing.is_rosette
            & !passed.is_empty();
        let times = if FULL && betting.skip_each { passed.len() } else { 1 };
        let [mut own, mut other] = [seat, seat.other()].map(|seat| position.purse(seat));
        let mut pot = position.pot();
        transfer(landing.is_rosette, stake.land, &mut pot, &mut own);
        transfer(FULL && landing.is_rosette, betting.fine, &mut other, &mut pot);
        transfer(is_charged, u32::from(stake.skip) * times, &mut own, &mut pot);
        transfer(FULL, u32::from(betting.capture) * u32::from(captures), &mut other, &mut own);
        if wins {
            let left = self.tracks[seat.other()].pieces - position.sides[seat.other()].home;
            transfer(FULL, u32::from(betting.left) * u32::from(left), &mut other, &mut own);
            own += std::mem::take(&mut pot);
        }
        Counters { own, other, pot }
    }
}
