//! Which choices a roll gives.

use std::hint::select_unpredictable;

use super::generator::{Moves, Situation, with_neighbour};
use super::{
    Blocked, Choice, Choices, Marker, Position, ROLLS, Roll, Rules, Seat, Side, Step, StepSet,
    Track,
};
use crate::bits;
use crate::simd::{self, dispatch_narrow};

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
        dispatch_narrow!(simd::level(), _simd => self.inlined_choices(position, roll))
    }

    /// As [`Self::choices`], for a hot loop that mostly has general rules.
    #[inline(always)]
    pub(crate) fn inlined_choices(&self, position: &Position, roll: Roll) -> Choices {
        match self.widths {
            Some(widths) => self.wide_choices(widths, position, roll),
            None => self.find_choices::<true>(position, roll),
        }
    }

    /// The choices of a roll as if it were the only one, and no ride could be declined.
    #[inline(never)]
    pub(super) fn narrow_choices(&self, position: &Position, roll: Roll) -> Choices {
        self.find_choices::<true>(position, roll)
    }

    #[inline(always)]
    pub(super) fn find_choices<const GENERAL: bool>(
        &self,
        position: &Position,
        roll: Roll,
    ) -> Choices {
        let track = self.track_at::<GENERAL>(position, position.mover);
        let side = &position.sides[position.mover];
        let at = self.situation::<GENERAL>(track, position, position.mover, roll);
        let moves = if GENERAL && self.has_irregular_moves {
            let obstacles = self.obstacles(track, &at);
            self.irregular_moves(track, &at, obstacles, track.legal_bounces(&at, obstacles), true)
        } else {
            at.plain_moves()
        };
        let mut choices = if GENERAL && self.powers.are_apart {
            self.moves_apart(track, side, roll, &at)
        } else if GENERAL && self.chooses_by_name {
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
        if GENERAL && !self.backward_rolls.contains(roll) {
            choices.behind = 0;
        }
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
            choices
                .offer(Choice::REROLL, side.markers[Marker::Rerolls] > 0 && !roll.is_converted());
        }
        choices
    }

    #[inline(always)]
    pub(super) fn situation<const GENERAL: bool>(
        &self,
        track: &Track,
        position: &Position,
        seat: Seat,
        roll: Roll,
    ) -> Situation<StepSet> {
        let side = &position.sides[seat];
        let sheltered = self.sheltered::<GENERAL>(position, seat);
        Situation {
            distance: roll.value(),
            longest: roll.value(),
            occupied: side.occupied,
            in_play: side.in_play(),
            enemies: side.enemies,
            sheltered,
            closed: sheltered | if GENERAL { side.friends & !track.joins } else { side.friends },
            sources: track.sources[roll.index()],
            launches: self.launches::<GENERAL>(track, side, roll),
        }
    }

    /// The steps where this roll launches a named piece, if that piece is waiting and may go.
    #[inline(always)]
    pub(super) fn launches<const GENERAL: bool>(
        &self,
        track: &Track,
        side: &Side,
        roll: Roll,
    ) -> StepSet {
        let piece = track.launched[roll.index()];
        let mut may_go = side.step_of(piece) == Step::WAITING;
        if GENERAL && self.setup.launch_order {
            may_go &= side.piece_at(Step::WAITING) == piece;
        }
        select_unpredictable(may_go, track.launches[roll.index()], StepSet::EMPTY)
    }

    /// A side's steps whose square holds an enemy that cannot be captured.
    #[inline(always)]
    pub(super) fn sheltered<const GENERAL: bool>(
        &self,
        position: &Position,
        seat: Seat,
    ) -> StepSet {
        let on_safe = position.sides[seat].enemies & self.tracks[seat].safe;
        if GENERAL && self.has_protection() {
            let opponent = seat.other();
            on_safe | self.seen_by_opponent(opponent, self.protected(position, opponent))
        } else {
            on_safe
        }
    }

    /// The steps of a side's pieces that a neighbour protects.
    #[inline(always)]
    pub(crate) fn guarded(&self, position: &Position, seat: Seat) -> StepSet {
        with_neighbour(position.sides[seat].occupied).when(self.setup.guard)
    }

    /// Whether a piece can be safe on a square that is not.
    #[inline(always)]
    pub(super) fn has_protection(&self) -> bool {
        self.setup.guard || self.has_immune()
    }

    /// The steps of a side's pieces that are safe wherever they stand.
    #[inline(always)]
    fn protected(&self, position: &Position, seat: Seat) -> StepSet {
        self.guarded(position, seat) | self.immune(position, seat)
    }

    /// The steps of a side's pieces that an enemy may land on.
    #[inline(always)]
    pub(crate) fn exposed_pieces(&self, position: &Position, seat: Seat) -> StepSet {
        let track = &self.tracks[seat];
        let exposed = position.sides[seat].occupied & track.exposed();
        if !self.has_protection() {
            return exposed;
        }
        let protected = self.protected(position, seat);
        if track.is_in_step {
            return exposed & !protected;
        }
        exposed & !protected.iter().map(|step| track.same_square(step)).collect::<StepSet>()
    }

    /// Those of these pieces that stand in a row too long to pass.
    #[inline(always)]
    pub(crate) fn blockades(&self, pieces: StepSet) -> StepSet {
        self.runs(pieces)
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
    fn may_coincide(&self, track: &Track, side: &Side, roll: Roll, moves: &Moves<StepSet>) -> bool {
        if self.widths.is_some() {
            return false;
        } else if self.powers.are_apart {
            return true;
        }
        let bounces = !(side.in_play() & track.bounces[roll.index()]).is_empty();
        if track.sends.is_empty() {
            return self.has_stacks && bounces;
        }
        let reached = moves.forward.ahead(roll.value()) | track.launches[roll.index()];
        if !self.has_irregular_moves && !self.has_named() && !self.setup.pass {
            // Each piece has one move, so two agree only if both pieces are sent to where they were.
            return (reached & track.sends).len() > 1;
        }
        let slid = reached.ahead(1).when(self.setup.blocked == Blocked::Slide);
        let landings = reached | slid | moves.backward.behind(roll.value());
        bounces || !(landings & track.sends).is_empty()
    }

    /// Drops each choice that leads where a later one does.
    #[cold]
    pub(super) fn distinct(&self, position: &Position, roll: Roll, choices: Choices) -> Choices {
        let outcome =
            |choice: Choice| (!choice.throws_again()).then(|| self.after(position, roll, choice));
        let outcomes: Vec<Option<Position>> = choices.iter().map(outcome).collect();
        let mut rest = &outcomes[..];
        choices.filtered(|choice| {
            let outcome = rest.split_off_first().expect("each choice has an outcome");
            choice.throws_again() || !rest.contains(outcome)
        })
    }
}

impl Track {
    /// The steps from which the roll bounces a piece off home to where it may land.
    #[inline(always)]
    pub(super) fn legal_bounces(&self, at: &Situation<StepSet>, obstacles: StepSet) -> StepSet {
        let is_legal = |from: Step| {
            let to = self.bounced(from.ahead(at.distance));
            !at.closed.contains(to) && (StepSet::between(from, to) & obstacles).is_empty()
        };
        let bouncing = at.in_play & self.bounces[usize::from(at.distance) % ROLLS];
        bouncing.iter().map(|from| StepSet::of(from).when(is_legal(from))).collect()
    }

    /// Where a move ends that would go past home to this step, and walks the excess back.
    #[inline(always)]
    pub(super) fn bounced(&self, beyond: Step) -> Step {
        self.home.behind(beyond.get() - self.home.get())
    }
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
