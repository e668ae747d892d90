//! Which choices a roll gives.

use std::hint::select_unpredictable;

use super::{
    Backward, Blocked, Choice, Choices, Position, Roll, Rules, Side, Step, StepSet, Track,
};
use crate::bits;

/// The legal moves of one roll.
struct Moves {
    /// The steps that a forward move leaves.
    forward: StepSet,
    backward: StepSet,
    /// The steps where a named piece may launch.
    launches: StepSet,
}

impl Rules {
    #[inline(always)]
    pub(crate) fn choices(&self, position: &Position, roll: Roll) -> Choices {
        if self.is_general {
            self.general_choices(position, roll)
        } else {
            self.find_choices::<false>(position, roll)
        }
    }

    /// Out of line, so that plain variants do not pay for the other rules in registers and code.
    #[inline(never)]
    fn general_choices(&self, position: &Position, roll: Roll) -> Choices {
        self.find_choices::<true>(position, roll)
    }

    #[inline(always)]
    pub(super) fn find_choices<const GENERAL: bool>(
        &self,
        position: &Position,
        roll: Roll,
    ) -> Choices {
        let track = &self.tracks[position.mover];
        let side = &position.sides[position.mover];
        let distance = roll.value();
        let closed = if GENERAL {
            closed_steps(track, side)
        } else {
            side.friends | side.enemies & track.safe
        };
        let mut moves = Moves {
            forward: side.in_play() & track.sources[roll.index()] & !closed.behind(distance),
            backward: StepSet::EMPTY,
            launches: launches(track, side, roll) & !closed,
        };
        if GENERAL && self.has_irregular_moves {
            self.add_irregular(track, side, roll, &mut moves);
        }
        let mut choices = if GENERAL && self.chooses_by_name {
            Choices {
                ahead: by_name(side, moves.forward) | moves.launches.bits(),
                behind: by_name(side, moves.backward),
            }
        } else {
            Choices {
                ahead: (moves.forward | moves.launches).bits(),
                behind: moves.backward.bits(),
            }
        };
        if GENERAL && self.setup.pass {
            choices.offer(Choice::PASS, !choices.is_empty());
        }
        if GENERAL && self.has_stacks && !(side.occupied & track.bounces[roll.index()]).is_empty() {
            choices.ahead &= !self.duplicates(position, roll, choices.ahead);
        }
        if !roll.is_converted() {
            choices.offer(Choice::GAMBLE, self.gambles.contains(roll));
        }
        choices.ahead =
            select_unpredictable(choices.is_empty(), bits::bit(Choice::PASS.0), choices.ahead);
        choices
    }

    /// Adds and removes the moves that a plain shift forward does not cover.
    #[inline(always)]
    fn add_irregular(&self, track: &Track, side: &Side, roll: Roll, moves: &mut Moves) {
        let setup = &self.setup;
        let distance = roll.value();
        let closed = closed_steps(track, side);
        if setup.blocked == Blocked::Slide {
            let slides = side.enemies & track.safe & !closed.behind(1);
            moves.forward |= side.in_play() & track.sources[roll.index()] & slides.behind(distance);
            moves.launches |= (launches(track, side, roll) & slides).ahead(1);
        }
        let targets = match setup.backward {
            Backward::Never => StepSet::EMPTY,
            Backward::Always => track.board,
            Backward::ToCapture => side.enemies,
        };
        moves.backward = (side.occupied & (targets & !closed).ahead(distance)).when(distance > 0);
        if !setup.overtake {
            moves.forward &= !passing_over(side.occupied, distance, StepSet::behind);
            moves.backward &= !passing_over(side.occupied, distance, StepSet::ahead);
            moves.launches &= side.occupied.up_to_first();
        }
        for from in (side.in_play() & track.bounces[roll.index()]).iter() {
            let to = track.bounced(from.ahead(distance));
            let overtakes =
                !setup.overtake && !(StepSet::between(from, to) & side.occupied).is_empty();
            moves.forward |= StepSet::of(from).when(!closed.contains(to) && !overtakes);
        }
    }

    /// The choices that lead where a later one does. Only a bounce onto the piece's own stack can.
    #[cold]
    fn duplicates(&self, position: &Position, roll: Roll, choices: u64) -> u64 {
        let after = |code: u8| self.after(position, roll, Choice(code));
        let is_duplicate = |&code: &u8| {
            bits::members(choices).any(|later| later > code && after(later) == after(code))
        };
        bits::of(bits::members(choices).filter(is_duplicate))
    }
}

impl Track {
    /// Where a move ends that would go past home to this step, and walks the excess back.
    #[inline(always)]
    pub(super) fn bounced(&self, beyond: Step) -> Step {
        self.home.behind(beyond.get() - self.home.get())
    }
}

/// The steps that no move may end on.
#[inline(always)]
fn closed_steps(track: &Track, side: &Side) -> StepSet {
    side.friends & !track.stack | side.enemies & track.safe
}

/// The steps where this roll launches a named piece, if that piece is waiting.
#[inline(always)]
fn launches(track: &Track, side: &Side, roll: Roll) -> StepSet {
    let is_waiting = side.step_of(track.launched[roll.index()]) == Step::WAITING;
    select_unpredictable(is_waiting, track.launches[roll.index()], StepSet::EMPTY)
}

/// The choices of the named pieces that stand on these steps.
#[inline(always)]
fn by_name(side: &Side, steps: StepSet) -> u64 {
    let mut pieces = 0;
    for (piece, step) in side.named.into_iter().enumerate() {
        pieces |= u64::from(steps.contains(Step::new(step))) << piece;
    }
    pieces << Choice::NAMED
}

/// The steps from which a move of this distance would pass over one of `obstacles`.
/// `towards_start` shifts a set against the direction of the move.
#[inline(always)]
fn passing_over(
    obstacles: StepSet,
    distance: u8,
    towards_start: impl Fn(StepSet, u8) -> StepSet,
) -> StepSet {
    // The distance is random, so the usual ones are unrolled without a branch.
    let near: StepSet = (1..4).map(|by| towards_start(obstacles, by).when(by < distance)).collect();
    (4..distance).fold(near, |steps, by| steps | towards_start(obstacles, by))
}
