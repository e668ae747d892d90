//! Where a piece can come to rest. The solver numbers only positions made of those steps.

use super::{
    BySeat, Captured, Demand, Roll, Rules, Seat, Setup, Side, Step, StepSet, Turn, Unused,
};

impl Rules {
    /// The steps where a piece can be between rolls, waiting and home included. It may name more,
    /// but never fewer.
    pub(crate) fn reach(&self, seat: Seat, piece: u8) -> StepSet {
        if self.demands(Demand::LeavesLonePaths) {
            return self.resting_steps()[seat];
        }
        let piece = if self.has_named() { piece } else { 0 };
        closure(&self.lone_ends(seat, piece), Step::WAITING)
    }

    /// Whether a side's pieces can ever be waiting. In Senet they cannot.
    pub(crate) fn can_wait(&self, seat: Seat) -> bool {
        self.resting_steps()[seat].contains(Step::WAITING)
    }

    /// Every step but those that always send a piece on, and then whatever a piece can be sent to.
    pub(super) fn resting_steps(&self) -> BySeat<StepSet> {
        let mut steps = BySeat::from_fn(|seat| {
            let track = &self.tracks[seat];
            let always_sends = track.sends & !(track.stays | track.optional);
            let targets = track.sends.iter().map(|step| self.falls(seat, track.place(step).target));
            self.start().sides[seat].in_play()
                | track.board & !always_sends
                | StepSet::of(track.home)
                | targets.collect()
        });
        loop {
            let mut more = BySeat::from_fn(|seat| steps[seat] | self.victims_steps(seat, &steps));
            if self.has_like_seats() {
                // Like seats share one index, which must hold what either can reach.
                more = BySeat([more[Seat::Light] | more[Seat::Dark]; 2]);
            }
            if more == steps {
                return steps;
            }
            steps = more;
        }
    }

    /// Where a side's captured pieces can end up, if pieces rest on these steps.
    fn victims_steps(&self, seat: Seat, resting: &BySeat<StepSet>) -> StepSet {
        let victims = resting[seat].iter();
        match self.setup.captured {
            Captured::Waiting => StepSet::of(Step::WAITING),
            Captured::Back(distance) => victims
                .map(|step| self.falls(seat, Step::new(step.get().saturating_sub(distance))))
                .collect(),
            Captured::Step(target) => {
                victims.map(|step| self.falls(seat, step.min(Step::new(target)))).collect()
            }
            Captured::Swap => {
                let captor = &self.tracks[seat.other()];
                let swapped = |from: Step| {
                    let target = captor.place(from).enemy_steps.iter().next();
                    let target = target.unwrap_or(Step::WAITING);
                    // The square that the captor left is empty, unless pieces stack.
                    if self.has_stacks { self.falls(seat, target) } else { StepSet::of(target) }
                };
                (resting[seat.other()] & StepSet::before(captor.home)).iter().map(swapped).collect()
            }
        }
    }

    /// Where a piece that is sent to `target` can end up. Each other piece can push it down a step,
    /// or several where the route revisits a square.
    fn falls(&self, seat: Seat, target: Step) -> StepSet {
        let track = &self.tracks[seat];
        let others: u32 =
            self.tracks.0.iter().map(|track| u32::from(track.pieces)).sum::<u32>() - 1;
        let visits = track.board.iter().map(|step| track.same_square(step).len()).max();
        let lowest = u32::from(target.get()).saturating_sub(others * visits.unwrap_or(1));
        StepSet::before(target.ahead(1)) & !StepSet::before(Step::new(lowest as u8))
    }

    /// By step, where one roll can take a piece that is alone in the game and not behind.
    pub(super) fn lone_ends(&self, seat: Seat, piece: u8) -> Vec<StepSet> {
        if self.has_hand() {
            let single = Setup { hand: 1, unused: Unused::Drop, ..self.setup.clone() };
            return Self::unchecked(single).lone_ends(seat, piece);
        }
        let home = self.home_step(seat);
        let rolls = self.setup.for_seat(seat).playable_rolls();
        let ends_from = |step: u8| {
            let mut steps = vec![home; self.setup.piece.len().max(1)];
            steps[usize::from(piece)] = step;
            let mut sides = BySeat::<Side>::default();
            sides[seat] = self.side(seat, &steps);
            let position = self.arrange(sides, seat);
            let turns = rolls.iter().map(|&roll| Turn::new(self, &position, Roll::converted(roll)));
            turns.flat_map(Turn::moves).map(|played| played.end()).collect()
        };
        (0..home).map(ends_from).collect()
    }
}

/// The steps that any number of moves lead to, given by step where one move does.
pub fn closure(ends: &[StepSet], from: Step) -> StepSet {
    let mut seen = StepSet::of(from);
    for _ in ends {
        seen |= seen.iter().filter_map(|step| ends.get(step.index()).copied()).collect();
    }
    seen
}
