//! Which choices a roll gives.

use std::hint::select_unpredictable;

use super::{
    Backward, Blocked, Choice, Choices, Position, Roll, Rules, Seat, Side, Step, StepSet, Track,
};
use crate::bits;

/// The legal moves of one roll.
struct Moves {
    /// The steps that a forward move leaves.
    forward: StepSet,
    backward: StepSet,
    /// The steps where a named piece may launch, or an identical one enter by `enter_step`.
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
        let track = self.movers_track::<GENERAL>(position);
        let side = &position.sides[position.mover];
        let sheltered = self.sheltered::<GENERAL>(position);
        let closed = sheltered | if GENERAL { side.friends & !track.stack } else { side.friends };
        let mut moves = Moves {
            forward: side.in_play() & track.sources[roll.index()] & !closed.behind(roll.value()),
            backward: StepSet::EMPTY,
            launches: launches(track, side, roll) & !closed,
        };
        if GENERAL && self.has_irregular_moves {
            self.add_irregular(track, side, roll, sheltered, &mut moves);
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
        if GENERAL && self.setup.must_capture {
            choices = self.captures_if_any(position, roll, choices);
        }
        if GENERAL && self.setup.pass {
            choices.offer(Choice::PASS, !choices.is_empty());
        }
        if GENERAL && self.may_coincide(track, side, roll, &moves) && !choices.is_forced() {
            choices = self.distinct(position, roll, choices);
        }
        if !roll.is_converted() {
            choices.offer(Choice::GAMBLE, self.gambles.contains(roll));
        }
        choices.ahead =
            select_unpredictable(choices.is_empty(), bits::bit(Choice::PASS.0), choices.ahead);
        if GENERAL {
            choices.offer(Choice::REROLL, side.rerolls > 0 && !roll.is_converted());
        }
        choices
    }

    /// The mover's steps whose square holds an enemy that cannot be captured.
    #[inline(always)]
    pub(super) fn sheltered<const GENERAL: bool>(&self, position: &Position) -> StepSet {
        let on_safe = position.sides[position.mover].enemies & self.tracks[position.mover].safe;
        if GENERAL && self.setup.guard {
            let opponent = position.mover.other();
            on_safe | self.seen_by_opponent(opponent, self.guarded(position, opponent))
        } else {
            on_safe
        }
    }

    /// The steps of a side's pieces that a neighbour protects.
    #[inline(always)]
    pub(crate) fn guarded(&self, position: &Position, seat: Seat) -> StepSet {
        let occupied = position.sides[seat].occupied;
        (occupied & (occupied.ahead(1) | occupied.behind(1))).when(self.setup.guard)
    }

    /// The steps of a side's pieces that an enemy may land on.
    #[inline(always)]
    pub(crate) fn exposed_pieces(&self, position: &Position, seat: Seat) -> StepSet {
        let track = &self.tracks[seat];
        let guarded = self.guarded(position, seat).iter().map(|step| track.same_square(step));
        position.sides[seat].occupied & track.exposed() & !guarded.collect::<StepSet>()
    }

    /// Adds and removes the moves that a plain shift forward does not cover.
    #[inline(always)]
    fn add_irregular(
        &self,
        track: &Track,
        side: &Side,
        roll: Roll,
        sheltered: StepSet,
        moves: &mut Moves,
    ) {
        let setup = &self.setup;
        let distance = roll.value();
        let closed = sheltered | side.friends & !track.stack;
        let obstacles = self.obstacles(track, side);
        if setup.blocked == Blocked::Slide {
            let slides = sheltered & !closed.behind(1) & !obstacles;
            moves.forward |= side.in_play() & track.sources[roll.index()] & slides.behind(distance);
            moves.launches |= (launches(track, side, roll) & slides).ahead(1);
        }
        let targets = match setup.backward {
            Backward::Never => StepSet::EMPTY,
            Backward::Always | Backward::WhenStuck => track.board,
            Backward::ToCapture => side.enemies,
        };
        let retreats = side.occupied & track.retreats;
        moves.backward = (retreats & (targets & !closed).ahead(distance)).when(distance > 0);
        if self.has_obstacles {
            moves.forward &= !passing_over(obstacles, distance, StepSet::behind);
            moves.backward &= !passing_over(obstacles, distance, StepSet::ahead);
            moves.launches &= obstacles.up_to_first();
        }
        for from in (side.in_play() & track.bounces[roll.index()]).iter() {
            let to = track.bounced(from.ahead(distance));
            let is_clear = (StepSet::between(from, to) & obstacles).is_empty();
            moves.forward |= StepSet::of(from).when(!closed.contains(to) && is_clear);
        }
        if setup.enter_step.is_some() {
            // An identical piece is chosen by the step that it leaves, even where that is waiting.
            let enters = !std::mem::take(&mut moves.launches).is_empty() && side.waiting > 0;
            moves.forward |= StepSet::of(Step::WAITING).when(enters);
        }
        if setup.launch_order {
            let is_next = side.piece_at(Step::WAITING) == track.launched[roll.index()];
            moves.launches = moves.launches.when(is_next);
        }
        if setup.backward == Backward::WhenStuck {
            moves.backward = moves.backward.when((moves.forward | moves.launches).is_empty());
        }
    }

    /// The steps that no move may pass over.
    #[inline(always)]
    fn obstacles(&self, track: &Track, side: &Side) -> StepSet {
        if !self.has_obstacles {
            return StepSet::EMPTY;
        }
        side.occupied.when(!self.setup.overtake) | track.stops | self.blockades(side.enemies)
    }

    /// Those of these pieces that stand in a row too long to pass.
    #[inline(always)]
    pub(crate) fn blockades(&self, pieces: StepSet) -> StepSet {
        self.setup.blockade.map_or(StepSet::EMPTY, |length| {
            let firsts = (0..length).fold(pieces, |run, by| run & pieces.behind(by));
            (0..length).map(|by| firsts.ahead(by)).collect()
        })
    }

    /// Whether pieces on neighbouring steps help each other.
    #[inline(always)]
    pub(crate) fn has_formations(&self) -> bool {
        self.setup.guard || self.setup.blockade.is_some()
    }

    /// The moves that capture, or all of them if none does.
    fn captures_if_any(&self, position: &Position, roll: Roll, moves: Choices) -> Choices {
        let captures =
            moves.filtered(|choice| self.landing::<true>(position, roll, choice).captures);
        if captures.is_empty() { moves } else { captures }
    }

    /// Whether two choices could lead to one position. That takes a bounce onto the piece's own
    /// stack, or a square that sends a piece on.
    #[inline(always)]
    fn may_coincide(&self, track: &Track, side: &Side, roll: Roll, moves: &Moves) -> bool {
        let bounces = !(side.in_play() & track.bounces[roll.index()]).is_empty();
        if track.sends.is_empty() {
            return self.has_stacks && bounces;
        }
        let reached = moves.forward.ahead(roll.value()) | track.launches[roll.index()];
        let slid = reached.ahead(1).when(self.setup.blocked == Blocked::Slide);
        let landings = reached | slid | moves.backward.behind(roll.value());
        bounces || !(landings & track.sends).is_empty()
    }

    /// Drops each choice that leads where a later one does.
    #[cold]
    fn distinct(&self, position: &Position, roll: Roll, choices: Choices) -> Choices {
        let outcomes: Vec<Position> =
            choices.iter().map(|choice| self.after(position, roll, choice)).collect();
        let mut rest = &outcomes[..];
        choices.filtered(|_| {
            let outcome = rest.split_off_first().expect("each choice has an outcome");
            !rest.contains(outcome)
        })
    }
}

impl Track {
    /// Where a move ends that would go past home to this step, and walks the excess back.
    #[inline(always)]
    pub(super) fn bounced(&self, beyond: Step) -> Step {
        self.home.behind(beyond.get() - self.home.get())
    }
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
