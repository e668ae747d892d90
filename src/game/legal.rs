//! Which choices a roll gives.

use std::hint::select_unpredictable;

use super::mask::{self, below, between, bit, has};
use super::{Backward, Choice, Choices, Position, Roll, Rules, Side, Track};

/// Legal moves as masks over steps.
struct Moves {
    /// The steps that a forward move leaves.
    forward: u64,
    backward: u64,
    /// The steps where a named piece may launch.
    launches: u64,
}

impl Rules {
    #[inline(always)]
    pub(crate) fn choices(&self, position: &Position, roll: Roll) -> Choices {
        if self.has_house { self.house_choices(position, roll) } else { self.find_choices::<false>(position, roll) }
    }

    /// Out of line, so that variants without such rules do not pay for them in registers and code.
    #[inline(never)]
    fn house_choices(&self, position: &Position, roll: Roll) -> Choices {
        self.find_choices::<true>(position, roll)
    }

    #[inline(always)]
    pub(super) fn find_choices<const HOUSE: bool>(&self, position: &Position, roll: Roll) -> Choices {
        let (track, side) = (&self.tracks[position.mover], &position.sides[position.mover]);
        let steps = roll.value();
        let closed = if HOUSE { closed_steps(track, side) } else { side.own | side.foe & track.safe };
        let mut moves = Moves {
            forward: movers(side) & track.sources[usize::from(steps)] & !(closed >> steps),
            backward: 0,
            launches: launches(track, side, steps) & !closed,
        };
        if HOUSE && self.irregular {
            self.add_irregular(track, side, steps, &mut moves);
        }
        let mut choices = Choices { ahead: moves.forward | moves.launches, behind: moves.backward };
        if HOUSE && self.by_piece {
            choices = Choices {
                ahead: by_piece(side, moves.forward) | moves.launches,
                behind: by_piece(side, moves.backward),
            };
        }
        if HOUSE && self.setup.house.pass {
            choices.ahead |= u64::from(choices.ahead | choices.behind != 0) << Choice::PASS.0;
        }
        if HOUSE && self.stacking && side.at & track.bounces[usize::from(steps)] != 0 {
            choices.ahead &= !self.repeated(position, roll, choices.ahead);
        }
        if !roll.is_converted() {
            choices.ahead |= (self.gambles >> steps & 1) << Choice::GAMBLE.0;
        }
        choices.ahead = select_unpredictable(choices.ahead | choices.behind == 0, bit(Choice::PASS.0), choices.ahead);
        choices
    }

    #[inline(always)]
    fn add_irregular(&self, track: &Track, side: &Side, steps: u8, moves: &mut Moves) {
        let (house, closed) = (&self.setup.house, closed_steps(track, side));
        if house.slide {
            let slides = side.foe & track.safe & !(closed >> 1);
            moves.forward |= movers(side) & track.sources[usize::from(steps)] & slides >> steps;
            moves.launches |= (launches(track, side, steps) & slides) << 1;
        }
        let targets = match house.backward {
            Backward::Never => 0,
            Backward::Always => track.board,
            Backward::ToCapture => side.foe,
        };
        moves.backward = select_unpredictable(steps > 0, side.at & (targets & !closed) << steps, 0);
        if house.no_overtaking {
            moves.forward &= !smear(side.at, steps, |at, by| at >> by);
            moves.backward &= !smear(side.at, steps, |at, by| at << by);
            moves.launches &= side.at ^ side.at.wrapping_sub(1);
        }
        for from in mask::steps(movers(side) & track.bounces[usize::from(steps)]) {
            let to = 2 * track.home - from - steps;
            let overtakes = house.no_overtaking && between(from, to) & side.at != 0;
            moves.forward |= u64::from(!has(closed, to) && !overtakes) << from;
        }
    }

    /// The choices that lead where a later one does. Only a piece that bounces back onto its own stack can be one.
    #[cold]
    fn repeated(&self, position: &Position, roll: Roll, ahead: u64) -> u64 {
        let after = |slot: u8| self.after(position, roll, Choice(slot));
        let is_repeated = |&slot: &u8| mask::steps(ahead).any(|later| later > slot && after(later) == after(slot));
        mask::of(mask::steps(ahead).filter(is_repeated))
    }
}

#[inline(always)]
fn closed_steps(track: &Track, side: &Side) -> u64 {
    side.own & !track.stack | side.foe & track.safe
}

#[inline(always)]
fn movers(side: &Side) -> u64 {
    side.at | u64::from(side.waiting > 0)
}

#[inline(always)]
fn launches(track: &Track, side: &Side, steps: u8) -> u64 {
    let is_waiting = side.named[usize::from(track.launched[usize::from(steps)] & 7)] == 0;
    select_unpredictable(is_waiting, track.launches[usize::from(steps)], 0)
}

/// The choices of the named pieces that stand on these steps.
#[inline(always)]
fn by_piece(side: &Side, steps: u64) -> u64 {
    let pieces =
        (0..).zip(side.named).fold(0, |pieces, (piece, step): (u8, u8)| pieces | u64::from(has(steps, step)) << piece);
    (pieces & below(8)) * bit(Choice::NAMED)
}

/// The steps from which a move of this length would pass over one of `at`.
#[inline(always)]
fn smear(at: u64, steps: u8, shift: impl Fn(u64, u8) -> u64) -> u64 {
    // The first rolls are unrolled without a branch, since the length is random.
    let near = (1..4).fold(0, |passed, by| passed | (shift(at, by) * u64::from(by < steps)));
    (4..steps).fold(near, |passed, by| passed | shift(at, by))
}
