//! What a side could do with its next throw: capture, earn another roll, or nothing.

use super::{Landings, Position, Roll, Rules, Seat, Step, StepSet};

/// The danger that one side's next throw puts the other in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threat {
    /// The chance that it offers a capture, gambling where that is the only way.
    pub chance: f64,
    /// The mean of the steps that the most advanced piece within reach has made.
    pub steps: f64,
}

/// What else a side's next throw offers it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prospects {
    /// The chance of a move that earns another roll.
    pub extra_roll: f64,
    /// The chance that no piece can move.
    pub stuck: f64,
}

// Weights stay whole until the end, so that equal chances compare equal.
impl Landings<'_> {
    /// The steps on which a roll can capture.
    #[inline(always)]
    fn targets(&self, roll: Roll) -> StepSet {
        self.of(roll) & self.position.sides[self.seat].enemies
    }

    /// Adds a roll's weight to the first sum if it has targets, and its share of the victim's steps
    /// to the second.
    #[inline(always)]
    fn add(&self, sums: &mut [i64; 2], weight: i64, targets: StepSet) {
        sums[0] += weight * i64::from(!targets.is_empty());
        sums[1] += weight * i64::from(self.rules.leading_victim(self.position, self.seat, targets));
    }

    #[inline(always)]
    pub fn threat(&self) -> Threat {
        let Self { rules, position, seat, .. } = *self;
        let cup = rules.next_cup(position, seat);
        let mut direct = [0; 2];
        for &(roll, weight) in cup.moving_weights() {
            self.add(&mut direct, weight, self.targets(roll));
        }
        let mut sums = direct.map(|sum| sum as f64);
        if let Some(chance) = rules.gamble_chance() {
            let mut gambled = [0; 2];
            for &(roll, weight) in cup.moving_weights().iter().chain(&[(Roll::thrown(0), cup.blanks())]) {
                let targets = self.targets(rules.gambled(roll, true));
                self.add(&mut gambled, weight, targets.when(self.targets(roll).is_empty()));
            }
            sums = [0, 1].map(|part| sums[part] + gambled[part] as f64 * chance);
        }
        let [chance, steps] = sums.map(|sum| sum / f64::from(cup.tickets()));
        let threat = Threat { chance, steps };
        if rules.has_hand() { self.threat_of_hand(threat) } else { threat }
    }

    /// `each` is the threat of one throw. Two rolls that could be played one after the other count
    /// only apart.
    fn threat_of_hand(&self, each: Threat) -> Threat {
        let Self { rules, position, seat, .. } = *self;
        let held = position.held(seat).map(|value| self.targets(Roll::thrown(value)));
        let victim = rules.leading_victim(position, seat, held.collect());
        let throws = rules.throws_due(&position.with_mover(seat));
        let misses: f64 = (0..throws).map(|_| 1.0 - each.chance).product();
        let steps = if each.chance > 0.0 { each.steps / each.chance * (1.0 - misses) } else { 0.0 };
        Threat {
            chance: if victim > 0 { 1.0 } else { 1.0 - misses },
            steps: steps.max(victim.into()),
        }
    }

    #[inline(always)]
    pub fn prospects(&self) -> Prospects {
        let Self { rules, position, seat, track, .. } = *self;
        let cup = rules.next_cup(position, seat);
        let rewarded = track.extra_roll | position.sides[seat].enemies.when(track.capture_extra_roll);
        let mut extra_roll = 0;
        let mut moving = 0;
        for &(roll, weight) in cup.moving_weights() {
            let landings = self.of(roll);
            let again = landings & rewarded | landings.when(rules.repeat_rolls.contains(roll));
            moving += weight * i64::from(!landings.is_empty());
            extra_roll += weight * i64::from(!again.is_empty());
        }
        let chance = |weight: i64| weight as f64 / f64::from(cup.tickets());
        Prospects { extra_roll: chance(extra_roll), stuck: 1.0 - chance(moving) }
    }
}

impl Rules {
    /// The chance that this side could capture if it threw next.
    #[inline(always)]
    pub(crate) fn capture_chance(&self, position: &Position, seat: Seat) -> f64 {
        match self.is_general {
            _ if position.over => 0.0,
            true => self.landings::<true>(position, seat).threat().chance,
            false => self.landings::<false>(position, seat).threat().chance,
        }
    }

    /// The steps of a side's pieces that the opponent's next throw could capture.
    pub(crate) fn within_reach(&self, position: &Position, seat: Seat) -> StepSet {
        if position.over {
            return StepSet::EMPTY;
        }
        let hunter = seat.other();
        let landings = self.landings::<true>(position, hunter);
        let thrown = self.next_cup(position, hunter).rolls().map(|(roll, _)| roll);
        let thrown = thrown.chain(position.held(hunter).map(Roll::thrown));
        let rolls = thrown.flat_map(|roll| [roll, self.gambled(roll, true)]);
        let targets = rolls.map(|roll| landings.targets(roll)).collect();
        self.seen_by_opponent(hunter, targets) & position.sides[seat].occupied
    }

    /// The step of the opponent's most advanced piece on the squares of these steps of a seat, or 0 if there is none.
    #[inline(always)]
    pub(crate) fn leading_victim(&self, position: &Position, seat: Seat, steps: StepSet) -> u8 {
        let victims = self.seen_by_opponent(seat, steps) & position.sides[seat.other()].occupied;
        (victims | StepSet::of(Step::WAITING)).last().map_or(0, Step::get)
    }
}
