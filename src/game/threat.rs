//! What a side could do with its next throw: capture, earn another roll, or nothing.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::generator::Steps;
use super::quad::Quad;
use super::{Cup, Landings, LandingsRoom, Position, Roll, Rules, Seat, Step, StepSet};
use crate::bits;
use crate::simd::{self, dispatch_narrow};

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
impl<S: Simd> Landings<'_, S> {
    /// The steps on which a roll can capture.
    #[inline(always)]
    fn targets(&self, roll: Roll) -> StepSet {
        self.of(roll) & self.position.sides[self.seat].enemies
    }

    #[inline(always)]
    pub fn threat(&self) -> Threat {
        let Self { simd, rules, position, seat, .. } = *self;
        let cup = rules.next_cup(position, seat);
        let mut hits = u64x4::splat(simd, 0);
        let mut steps = hits;
        for row in 0..rules.roll_rows() {
            let mut victims = self.row(row) & Quad::each(simd, position.sides[seat].enemies);
            if !rules.tracks[seat].is_in_step {
                victims = Quad::new(
                    simd,
                    victims.sets().map(|targets| rules.victims(position, seat, targets)),
                );
            }
            let weights = cup.weights_in(simd, row) & u64::from(u32::MAX);
            hits += victims.weigh(weights);
            steps += victims.last_steps() * weights;
        }
        let mut sums = Threat { chance: total(hits), steps: total(steps) };
        if rules.has_coin() {
            sums = self.with_gambles(cup, sums);
        }
        let tickets = f64::from(cup.tickets());
        let threat = Threat { chance: sums.chance / tickets, steps: sums.steps / tickets };
        if rules.has_hand() { self.threat_of_hand(threat) } else { threat }
    }

    /// Adds what gambling gives the rolls that have no target of their own.
    #[inline(never)]
    fn with_gambles(self, cup: &Cup, direct: Threat) -> Threat {
        let Self { rules, position, seat, .. } = self;
        let mut hits = 0;
        let mut steps = 0;
        for roll in bits::members(rules.gambles.bits()).map(Roll::thrown) {
            let weight = i64::from(cup.dice().weight(roll));
            let targets =
                self.targets(rules.gambled(roll, true)).when(self.targets(roll).is_empty());
            hits += weight * i64::from(!targets.is_empty());
            steps += weight * i64::from(rules.leading_victim(position, seat, targets));
        }
        let chance = rules.gamble_die.chance;
        Threat {
            chance: direct.chance + hits as f64 * chance,
            steps: direct.steps + steps as f64 * chance,
        }
    }

    /// `each` is the threat of one throw. Two rolls that could be played one after the other count
    /// only apart.
    #[inline(never)]
    fn threat_of_hand(self, each: Threat) -> Threat {
        let Self { rules, position, seat, .. } = self;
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
        let Self { simd, rules, position, seat, track, .. } = *self;
        let cup = rules.next_cup(position, seat);
        let rewarded =
            track.extra_roll | position.sides[seat].enemies.when(track.capture_extra_roll);
        let mut extra_roll = u64x4::splat(simd, 0);
        let mut moving = extra_roll;
        for row in 0..rules.roll_rows() {
            let landings = self.row(row);
            let again = landings
                & (landings.fixed(rewarded) | Quad::with_rolls(simd, row, rules.repeat_rolls));
            moving += landings.weigh(cup.weights_in(simd, row));
            extra_roll += again.weigh(cup.weights_in(simd, row));
        }
        let tickets = f64::from(cup.tickets());
        Prospects { extra_roll: total(extra_roll) / tickets, stuck: 1.0 - total(moving) / tickets }
    }
}

#[inline(always)]
fn total<S: Simd>(weights: u64x4<S>) -> f64 {
    weights.reduce_sum() as i64 as f64
}

impl Rules {
    /// The chance that this side could capture if it threw next.
    #[inline(never)]
    pub(crate) fn capture_chance(&self, position: &Position, seat: Seat) -> f64 {
        if position.over {
            return 0.0;
        }
        let room = &mut LandingsRoom::default();
        dispatch_narrow!(simd::level(), simd => self.landings::<_, true>(simd, position, seat, room).threat().chance)
    }

    /// The steps of a side's pieces that the opponent's next throw could capture.
    pub(crate) fn within_reach(&self, position: &Position, seat: Seat) -> StepSet {
        if position.over {
            return StepSet::EMPTY;
        }
        let hunter = seat.other();
        let thrown = self.next_cup(position, hunter).rolls().map(|(roll, _)| roll);
        let thrown = thrown.chain(position.held(hunter).map(Roll::thrown));
        let rolls = thrown.flat_map(|roll| [roll, self.gambled(roll, true)]);
        let targets = dispatch_narrow!(simd::level(), simd => {
            let room = &mut LandingsRoom::default();
            let landings = self.landings::<_, true>(simd, position, hunter, room);
            rolls.map(|roll| landings.targets(roll)).collect()
        });
        self.victims(position, hunter, targets)
    }

    /// The steps of the opponent's pieces on the squares of these steps of a seat.
    #[inline(always)]
    fn victims(&self, position: &Position, seat: Seat, steps: StepSet) -> StepSet {
        self.seen_by_opponent(seat, steps) & position.sides[seat.other()].occupied
    }

    /// The step of the opponent's most advanced piece on the squares of these steps of a seat, or 0 if there is none.
    #[inline(always)]
    pub(crate) fn leading_victim(&self, position: &Position, seat: Seat, steps: StepSet) -> u8 {
        (self.victims(position, seat, steps) | StepSet::of(Step::WAITING))
            .last()
            .map_or(0, Step::get)
    }
}
