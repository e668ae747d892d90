//! The one move generator. It works on a set of steps, or on a vector with a set in each lane.

use std::ops::{BitAnd, BitOr, Not};

use super::{Backward, Blocked, Rules, Step, StepSet, Track};

/// One set of steps or several, on which everything is done without a branch.
pub(super) trait Steps:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// A roll's value for each set.
    type Distance: Copy;

    /// These steps in place of each set.
    fn fixed(self, steps: StepSet) -> Self;
    fn ahead(self, steps: u8) -> Self;
    fn behind(self, steps: u8) -> Self;
    fn ahead_by(self, distance: Self::Distance) -> Self;
    fn behind_by(self, distance: Self::Distance) -> Self;
    /// Nothing unless the distance is more than so many steps.
    fn if_beyond(self, distance: Self::Distance, steps: u8) -> Self;
    /// Nothing unless `other` is empty.
    fn if_empty(self, other: Self) -> Self;
    /// The steps up to and including the first of these, or every step if there is none.
    fn up_to_first(self) -> Self;
}

/// What a roll's moves depend on. Every set is of the mover's steps.
pub(super) struct Situation<M: Steps> {
    pub distance: M::Distance,
    /// No distance is more than this.
    pub longest: u8,
    pub occupied: M,
    /// The occupied steps, and waiting if a piece waits.
    pub in_play: M,
    pub enemies: M,
    /// The steps with an enemy that cannot be captured.
    pub sheltered: M,
    /// The steps that no move may end on.
    pub closed: M,
    /// The roll's entries in the track's tables, with no launch for a piece that is not waiting.
    pub sources: M,
    pub launches: M,
}

/// The legal moves of one roll.
pub(super) struct Moves<M> {
    /// The steps that a forward move leaves.
    pub forward: M,
    pub backward: M,
    /// The steps where a named piece may launch.
    pub launches: M,
}

impl<M: Steps> Situation<M> {
    /// The moves under rules where each is a plain shift forward.
    #[inline(always)]
    pub fn plain_moves(&self) -> Moves<M> {
        Moves {
            forward: self.in_play & self.sources & !self.closed.behind_by(self.distance),
            backward: self.in_play.fixed(StepSet::EMPTY),
            launches: self.launches & !self.closed,
        }
    }

    /// The steps where these moves land, unless one bounces. No launch may be among the forward ones.
    #[inline(always)]
    pub fn landings(&self, moves: &Moves<M>) -> M {
        let reached = moves.forward.ahead_by(self.distance);
        // A legal move reaches a sheltered enemy only to slide past it.
        let forward = reached & !self.sheltered | (reached & self.sheltered).ahead(1);
        forward | moves.launches | moves.backward.behind_by(self.distance)
    }

    /// The steps from which the roll would pass over one of `obstacles`, forward and backward.
    #[inline(always)]
    fn passing_over(&self, obstacles: M) -> [M; 2] {
        let mut barred = [obstacles.fixed(StepSet::EMPTY); 2];
        // The distance is random, so the usual ones take the same number of steps.
        for by in 1..self.longest.max(4) {
            let passed = obstacles.if_beyond(self.distance, by);
            barred = [barred[0] | passed.behind(by), barred[1] | passed.ahead(by)];
        }
        barred
    }
}

impl Rules {
    /// The moves under any rules. `bounces` has the steps that a legal bounce leaves. `is_plain`
    /// says that the pieces have no launch rolls.
    #[inline(always)]
    pub(super) fn irregular_moves<M: Steps>(
        &self,
        track: &Track,
        at: &Situation<M>,
        obstacles: M,
        bounces: M,
        is_plain: bool,
    ) -> Moves<M> {
        let setup = &self.setup;
        let none = obstacles.fixed(StepSet::EMPTY);
        let Moves { mut forward, mut launches, .. } = at.plain_moves();
        if setup.blocked == Blocked::Slide {
            let slides = at.sheltered & !at.closed.behind(1) & !obstacles;
            forward = forward | at.in_play & at.sources & slides.behind_by(at.distance);
            launches = launches | (at.launches & slides).ahead(1);
        }
        let targets = match setup.backward {
            Backward::Never => none,
            Backward::Always | Backward::WhenStuck => none.fixed(track.board),
            Backward::ToCapture => at.enemies,
        };
        let retreats = (at.occupied & none.fixed(track.retreats)).if_beyond(at.distance, 0);
        let mut backward = retreats & (targets & !at.closed).ahead_by(at.distance);
        if self.has_obstacles {
            let [barred_forward, barred_backward] = at.passing_over(obstacles);
            forward = forward & !barred_forward;
            backward = backward & !barred_backward;
            launches = launches & obstacles.up_to_first();
        }
        forward = forward | bounces;
        if is_plain && setup.enter_step.is_some() {
            // An identical piece is chosen by the step that it leaves, even where that is waiting.
            let waiting = at.in_play & none.fixed(StepSet::of(Step::WAITING));
            forward = forward | waiting & !waiting.if_empty(launches);
            launches = none;
        }
        if setup.backward == Backward::WhenStuck {
            backward = backward.if_empty(forward | launches);
        }
        Moves { forward, backward, launches }
    }

    /// The steps that no move may pass over.
    #[inline(always)]
    pub(super) fn obstacles<M: Steps>(&self, track: &Track, at: &Situation<M>) -> M {
        let stops = at.occupied.fixed(track.stops);
        if !self.has_obstacles {
            return stops;
        }
        let fixed = if self.setup.overtake { stops } else { stops | at.occupied };
        fixed | self.runs(at.enemies)
    }

    /// Those of these pieces that stand in a row too long to pass.
    #[inline(always)]
    pub(super) fn runs<M: Steps>(&self, pieces: M) -> M {
        let mut runs = pieces.fixed(StepSet::EMPTY);
        let Some(length) = self.setup.blockade else { return runs };
        let mut firsts = pieces;
        for by in 1..length {
            firsts = firsts & pieces.behind(by);
        }
        for by in 0..length {
            runs = runs | firsts.ahead(by);
        }
        runs
    }
}

/// Those of these pieces that have another on the next or the previous step.
#[inline(always)]
pub(super) fn with_neighbour<M: Steps>(pieces: M) -> M {
    pieces & (pieces.ahead(1) | pieces.behind(1))
}

impl Steps for StepSet {
    type Distance = u8;

    #[inline(always)]
    fn fixed(self, steps: StepSet) -> Self {
        steps
    }

    #[inline(always)]
    fn ahead(self, steps: u8) -> Self {
        Self::ahead(self, steps)
    }

    #[inline(always)]
    fn behind(self, steps: u8) -> Self {
        Self::behind(self, steps)
    }

    #[inline(always)]
    fn ahead_by(self, distance: u8) -> Self {
        Self::ahead(self, distance)
    }

    #[inline(always)]
    fn behind_by(self, distance: u8) -> Self {
        Self::behind(self, distance)
    }

    #[inline(always)]
    fn if_beyond(self, distance: u8, steps: u8) -> Self {
        self.when(distance > steps)
    }

    #[inline(always)]
    fn if_empty(self, other: Self) -> Self {
        self.when(other.is_empty())
    }

    #[inline(always)]
    fn up_to_first(self) -> Self {
        Self::up_to_first(self)
    }
}
