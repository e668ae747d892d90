//! Reroll tokens that are earned in play.

use super::{Earning, Marker, Move, Position, Rules, Seat};

impl Rules {
    /// Gives the tokens for a move, or with `None` for a choice that moves nothing.
    #[inline(always)]
    pub(super) fn earn(&self, position: &mut Position, played: Option<&Move>) {
        let seat = position.mover;
        for earning in &self.setup.earn_rerolls {
            let (applies, earner) = match (earning, played) {
                (Earning::NoMove, _) => (played.is_none(), seat),
                (Earning::Capture, Some(played)) => (played.captures, seat),
                (Earning::Captured, Some(played)) => (played.captures, seat.other()),
                (Earning::Rosette, Some(played)) => {
                    (self.tracks[seat].rosettes.contains(played.landing()), seat)
                }
                (Earning::Exit, Some(played)) => (played.exits, seat),
                (_, None) => (false, seat),
            };
            self.add_token(position, earner, applies && !position.over);
        }
    }

    fn add_token(&self, position: &mut Position, seat: Seat, is_earned: bool) {
        let tokens = &mut position.sides[seat].markers[Marker::Rerolls];
        *tokens = (*tokens + u8::from(is_earned)).min(self.tracks[seat].most_rerolls);
    }
}
