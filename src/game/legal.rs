//! Which choices a roll gives.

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
        let (track, side) = (&self.tracks[position.mover], &position.sides[position.mover]);
        let steps = roll.value();
        let closed = closed_steps(track, side);
        let mut moves = Moves {
            forward: movers(side) & track.sources[usize::from(steps)] & !(closed >> steps),
            backward: 0,
            launches: 0,
        };
        if self.has_named() {
            moves.launches = launches(track, side, steps) & !closed;
        }
        if self.irregular && steps > 0 {
            self.add_irregular(track, side, steps, &mut moves);
        }
        let mut choices = Choices { ahead: moves.forward, behind: moves.backward };
        if self.has_named() {
            choices.ahead = moves.launches | by_piece(side, moves.forward);
            choices.behind = if moves.backward == 0 { 0 } else { by_piece(side, moves.backward) };
        }
        if self.irregular && self.setup.house.pass && choices.ahead | choices.behind != 0 {
            self.add_pass(position, roll, &mut choices);
        }
        choices.ahead |= u64::from(has(self.gambles, steps) & !roll.is_converted()) << Choice::GAMBLE.0;
        choices.ahead |= u64::from(choices.ahead | choices.behind == 0) << Choice::PASS.0;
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
        moves.backward = side.at & (targets & !closed) << steps;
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

    /// A piece that bounces back onto its own stack square may change nothing, and is then the same choice as passing.
    #[inline(always)]
    fn add_pass(&self, position: &Position, roll: Roll, choices: &mut Choices) {
        if self.stacking && self.tracks[position.mover].bounces[usize::from(roll.value())] != 0 {
            choices.ahead &= !self.moves_like_passing(position, roll, choices.ahead);
        }
        choices.insert(Choice::PASS);
    }

    #[cold]
    fn moves_like_passing(&self, position: &Position, roll: Roll, ahead: u64) -> u64 {
        let passed = self.after(position, roll, Choice::PASS);
        mask::of(mask::steps(ahead).filter(|&slot| self.after(position, roll, Choice(slot)) == passed))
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
    track.launches[usize::from(steps)] * u64::from(is_waiting)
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
